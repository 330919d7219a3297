"""A9: the autododge that paired weapons and sprays allow anyone. It costs and counts nothing."""

from functools import partial

from tiltdodge.dice import exact
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import bonus_for, face_needed
from tiltdodge.mecha.engine.conditions import NO_ACTIONS, NO_DODGE
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import CLOSED
from tiltdodge.mecha.engine.pilot import DODGE
from tiltdodge.mecha.engine.pipeline import barred
from tiltdodge.names import fold


def _dodged(hits: list[Attack], bonus: int, face: int) -> list[Attack]:
    return [attack for attack in hits if face >= face_needed(attack, bonus)]


def _count_dodged(hits: list[Attack], bonus: int, face: int) -> int:
    return len(_dodged(hits, bonus, face))


def _dodgeable(fight: Fight, attack: Attack) -> bool:
    return attack.incoming > 0 and attack.stage != CLOSED and not barred(fight, attack, "autododge")


def free_autododge(fight: Fight, why: Purpose, attacks: list[Attack]) -> None:
    """One roll against each of some strikes at one target. Having no cost, it is not asked for."""
    hits = [attack for attack in attacks if _dodgeable(fight, attack)]
    if not hits:
        return
    unit = hits[0].target
    if (
        not unit.active
        or unit.bans & (NO_DODGE | NO_ACTIONS)
        or (unit.standing_orders and fold(unit.standing_orders) == "none")
    ):
        return
    bonus = bonus_for(fight, unit, DODGE, hits[0])
    if exact.forks_for(fight.roller, unit.id):
        exact.only_by(fight.roller, partial(_count_dodged, hits, bonus.total))
    face = fight.roller.die(why, unit.id, 20)
    dodged = _dodged(hits, bonus.total, face)
    for attack in dodged:
        attack.miss()
    if fight.log is not None:
        outcome = f"avoiding {len(dodged)} of {len(hits)}"
        total = face + bonus.total
        fight.tell(
            why.rule,
            "{unit} makes a free autododge",
            unit,
            bonus=bonus,
            total=total,
            outcome=outcome,
        )
