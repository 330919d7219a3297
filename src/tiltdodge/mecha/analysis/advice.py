"""Ranks a unit's options by how often its side goes on to win."""

from math import inf

from tiltdodge.analysis.advice import Advice, Choice, check_playouts, gain_over
from tiltdodge.analysis.estimates import Estimate, share
from tiltdodge.analysis.simulation import origin_of
from tiltdodge.analysis.variants import group_of
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.analysis.rerun import Reply, Rerun
from tiltdodge.mecha.bots import shortlist
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.bots.lookahead import Lookahead, Option
from tiltdodge.mecha.content import muster
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording

SHORTLIST = 8
_UNIT_PLAYOUTS = 6_000
"""By default, an option's playouts times the fight's units."""
_SCREENING = 10
"""The share of the playouts, as a divisor, that each candidate gets before the list is cut."""
_ORDERS = 1_000_000
"""By default, the most orders that bots give in all the playouts. Only a long fight needs more."""
_CROWD = 150
"""With more units than this, the most rises in proportion."""
_SCREENING_ORDERS = 0.4
"""The share of those orders that may be spent before the list is cut."""


def rank_orders(game: Fight, start: Fight, unit: Unit, playouts: int | None, seed: int) -> Advice:
    """The ace's shortlist for a unit of `game`, one of each other maneuver, and more if few."""
    usual = Crew(game).regular(unit).act(game, unit)
    orders = shortlist.orders(game, unit, usual)
    legal = legality.maneuvers(game, unit, for_gm=False)
    legal.sort(key=lambda order: order.target is not usual.target)
    for order in legal:
        if all(order.move is not listed.move for listed in orders):
            orders.append(order)
    for order in legal:
        if len(orders) < SHORTLIST and all(_kind(order) != _kind(listed) for listed in orders):
            orders.append(order)
    options = {wording.spell_in_full(order): Option(order) for order in orders}
    return _rank(game, start, unit, options, playouts, seed)


def rank_answers(rerun: Rerun, answers: list[str], playouts: int | None, seed: int) -> Advice:
    """After each answer, the unit goes on defending as its bot would."""
    game, unit = rerun.game, rerun.asked
    unit.tactic = noted = _Noted(Crew(game).regular(unit))
    game.copy_from(rerun.start)
    game.roller = FastRoller()
    rerun.run(False)
    options: dict[str, Option] = {
        text: Reply(rerun, wording.read_defense(game, unit, text))
        for text in (noted.answers[0], *answers)
    }
    return _rank(game, rerun.start, unit, options, playouts, seed)


def _kind(order: Order) -> object:
    return order.move, order.weapon, order.target and group_of(order.target.name)


class _Noted(Tactic):
    """Notes what a bot would answer, and answers nothing."""

    def __init__(self, bot: Tactic) -> None:
        self.bot = bot
        self.answers: list[str] = []

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        order = self.bot.defend(fight, attack)
        self.answers.append(wording.NO_DEFENSE if order is None else wording.spell(order))
        return None


def _rank(
    game: Fight,
    start: Fight,
    unit: Unit,
    options: dict[str, Option],
    playouts: int | None,
    seed: int,
) -> Advice:
    """The first option is the usual one."""
    budget = inf
    if playouts is None:
        budget = _ORDERS * max(1, len(game.units) / _CROWD)
        playouts = max(40, min(2_000, _UNIT_PLAYOUTS // len(game.units)))
    check_playouts(playouts)
    muster.hand_to_quick_bots(game)
    lookahead, side, origin = Lookahead(game, start), unit.side.index, origin_of(seed) >> 16
    usual, *rivals = options.values()
    # With other dice than the ranking's, or luck here would flatter a survivor there.
    trial, allowed = playouts // _SCREENING + 10, budget * _SCREENING_ORDERS
    _play_rounds(lookahead, [usual, *rivals], side, origin + playouts, trial, allowed)
    distinct: dict[object, Option] = {}
    for option in (usual, *rivals):
        # "shoot with gun pod" is only "shoot" by another name if every playout ends alike.
        distinct.setdefault((option.order and option.order.move, *option.scores), option)
    rivals = sorted(list(distinct.values())[1:], key=lambda option: -option.total)[: SHORTLIST - 1]
    playouts = _play_rounds(lookahead, [usual, *rivals], side, origin, playouts, budget)
    choices = [
        Choice(text, share(option.wins / playouts, playouts), _gain(option, usual), option is usual)
        for text, option in sorted(options.items(), key=lambda o: (-o[1].wins, -o[1].total))
        if option is usual or option in rivals
    ]
    return Advice(unit.name, unit.side.name, playouts, choices)


def _play_rounds(
    lookahead: Lookahead, options: list[Option], side: int, seed: int, most: int, budget: float
) -> int:
    """Play each option out afresh, equally often, and return how often.

    It stops short of `most` if one more round like the last would pass the `budget` of orders.
    A playout is never cut short, since that would bias the chance of winning.
    """
    for option in options:
        option.forget()
    for count in range(1, most + 1):
        before = lookahead.orders
        for option in options:
            lookahead.play(option, side, seed, count)
        if lookahead.orders + (lookahead.orders - before) > budget:
            return count
    return most


def _gain(option: Option, usual: Option) -> Estimate:
    return gain_over(*([score > 0 for score in each.scores] for each in (usual, option)))
