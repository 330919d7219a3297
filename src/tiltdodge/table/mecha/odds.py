"""Odds and advice in a saved mecha fight, as it stands."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from tiltdodge.analysis.advice import Advice
from tiltdodge.analysis.attacks import Odds
from tiltdodge.dice.roller import NOBODY
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.mecha.analysis.advice import rank_answers, rank_orders
from tiltdodge.mecha.analysis.matchup import AT_A_GLANCE, THOROUGH, Effort, Matchup
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.orders.wording import NO_DEFENSE, read_order
from tiltdodge.mecha.table.lookalikes import first_alike
from tiltdodge.mecha.table.masked_fight import MaskedFight
from tiltdodge.table.sight import GM, Viewer
from tiltdodge.table.table import Table

BY_BOT = "as a bot would"


def fight_odds(
    table: Table, order: str | None = None, defense: str | None = None, viewer: Viewer = GM
) -> list[Odds]:
    """An order against a defense list, or else against each legal defense.

    With no `order`, it is the attack that waits for its defense, from where it has got to.
    """
    masked = MaskedFight(table, viewer)
    matchup = _matchup(masked, order, THOROUGH)
    if masked.reads(matchup.target):
        rows = matchup.compared() if defense is None else [matchup.against(defense)]
    elif defense is None or defense.strip().lower() == NO_DEFENSE:
        rows = [matchup.against(NO_DEFENSE)]
    else:
        raise InputError(f"{matchup.target.name}'s figures are masked, and so are its defenses")
    return _shown(masked, matchup, rows)


def option_odds(
    table: Table, viewer: Viewer = GM, texts: Iterable[str] | None = None
) -> dict[str, Odds]:
    """For each attack or answer that the viewer is offered, or each of `texts` that is a legal one.

    An attack meets the target's standing orders, or else a bot's defense; a masked target makes
    none. An answer is weighed alone, with nothing after it.
    """
    with table.session():
        offered = [option.text for option in table.options(viewer)]
        masked = MaskedFight(table, viewer)
    texts = offered if texts is None else list(texts)
    if masked.waiting:
        answers = [text for text in texts if text in offered]
        if masked.defender is None or not answers:
            return {}
        with suppress(InputError):
            matchup = _matchup(masked, None, AT_A_GLANCE)
            rows = _shown(masked, matchup, [matchup.answered(text) for text in answers])
            return dict(zip(answers, rows, strict=True))
        return {}
    found, crew, alike = {}, Crew(masked.game), first_alike(masked.start)
    weighed: dict[str, Odds] = {}
    for text in texts:
        with suppress(InputError, IllegalOrderError):
            matchup = _matchup(masked, text, AT_A_GLANCE)
            shared = matchup.likeness(alike)
            if shared not in weighed:
                [weighed[shared]] = _shown(masked, matchup, [_as_expected(masked, matchup, crew)])
            found[text] = replace(weighed[shared], order=matchup.spelled())
    return found


def advise(table: Table, playouts: int | None = None, seed: int = 0) -> Advice:
    """Rank the present options by win chance. It draws on every figure, so it is for the GM."""
    masked = MaskedFight(table, GM)
    if masked.defender is not None:
        return rank_answers(masked.rerun(), masked.answers, playouts, seed)
    if masked.waiting:
        raise InputError("advice is for orders and defenses; answer the waiting question first")
    if masked.game.turn is None:
        raise InputError("the fight is over, so there is nothing to advise")
    return rank_orders(masked.game, masked.start, masked.game.turn, playouts, seed)


def _as_expected(masked: MaskedFight, matchup: Matchup, crew: Crew) -> Odds:
    target = matchup.target
    if target.id == NOBODY or not masked.sight.reads(target):
        return matchup.against(NO_DEFENSE)
    if target.standing_orders and masked.sight.commands(target):
        return matchup.against(target.standing_orders)
    return matchup.facing(crew.regular(target), BY_BOT)


def _matchup(masked: MaskedFight, order: str | None, effort: Effort) -> Matchup:
    sight = masked.sight
    if order is not None:
        masked.game.copy_from(masked.start)
        read = read_order(masked.game, order, sight.knows)
        if not sight.reads(read.unit):
            raise IllegalOrderError(f"{read.unit.name}'s figures are masked, and so are its odds.")
        return Matchup(masked.game, masked.start, read, effort)
    if masked.defender is None or not sight.reads(masked.defender):
        raise InputError("no defense of yours is awaited, so name the order to weigh")
    rerun = masked.rerun()
    return Matchup(rerun.game, rerun.start, rerun, effort)


def _shown(masked: MaskedFight, matchup: Matchup, rows: list[Odds]) -> list[Odds]:
    """Blank each figure that was worked out from stand-ins."""
    attack = matchup.attack
    attacker = attack.unit if isinstance(attack, Order) else masked.attacker
    assert attacker is not None
    if not isinstance(attack, Order):
        plain = next((odds for odds in rows if odds.defense == NO_DEFENSE), None)
        undefended = (plain or matchup.answered(NO_DEFENSE)).mean
        for odds in rows:
            odds.share = (odds.mean or 0.0) / undefended if undefended else 0.0
    for odds in rows:
        if not masked.reads(attacker):
            odds.damage, odds.mean, odds.critical = {}, None, None
        if not (masked.reads(attacker) and masked.reads(matchup.target)):
            odds.masked, odds.destroyed = True, None
        odds.intervals = {k: v for k, v in odds.intervals.items() if getattr(odds, k) is not None}
    return rows
