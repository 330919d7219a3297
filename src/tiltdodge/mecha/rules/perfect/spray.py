"""PC-30 to PC-37: one burst, with one strike roll, shared among all who are in its way."""

from typing import Final

from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import damage, pipeline
from tiltdodge.mecha.engine.attack import Attack, rounded
from tiltdodge.mecha.engine.checks import draw_index
from tiltdodge.mecha.engine.conditions import NO_ATTACKS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, Maneuver, Order
from tiltdodge.mecha.engine.weaponry import attack_from, attack_refusal
from tiltdodge.mecha.rules.battlefield import blasts
from tiltdodge.mecha.rules.perfect.free_autododge import free_autododge

FREE_AUTODODGE: Final = Purpose("PC-36", "free autododge")
NEXT_TARGET: Final = Purpose("PC-34", "next target")


def _plain(order: Order) -> Order:
    """The burst at its first target alone."""
    plain = Order(order.move, order.unit)
    plain.target, plain.weapon, plain.burst = order.target, order.weapon, order.burst
    plain.aim, plain.range, plain.cover = order.aim, order.range, order.cover
    return plain


class Spray(Maneuver):
    syntax = [
        "spray {weapon} [{burst}] at {target} catching {others} [range {range}]",
        "spray {weapon} [{burst}] at {target} [range {range}]",
    ]
    offers = ["burst"]
    rule = "PC-30"
    banned_by = NO_ATTACKS

    def refusal(self, fight: Fight, order: Order) -> str | None:
        weapon, others = order.weapon, order.others or []
        assert weapon is not None
        if order.unit.on_foot or not (order.burst or weapon.shot).name:
            return "only a mecha's burst can be sprayed (PC-30)"
        if not others and fight.map is None:
            return 'say who else is in the spray, with "catching" (PC-34)'
        if order.target in others or order.unit in others or len(set(others)) < len(others):
            return "name each of the others in the spray once (PC-34)"
        if order.range == ACTUAL_RANGE and any(
            order.unit.distance_to(o) > weapon.range for o in others
        ):
            return "{weapon} cannot reach all of them (CL-14)"
        return attack_refusal(_plain(order))

    def cost(self, fight: Fight, order: Order) -> int:
        return order.firing_cost()

    def perform(self, fight: Fight, order: Order) -> None:
        assert order.weapon is not None
        primary = attack_from(_plain(order))
        waiting = list(order.others or [])
        if order.others is None and fight.map is not None:
            waiting = blasts.in_spray(fight.map, order.unit, order.weapon, primary.target)
        shares = [primary] + [primary.at(unit) for unit in waiting]
        for share in shares:
            share.itemize(fight)
            share.shared = True
            share.scale(1, len(shares), "sprayed", "PC-32")
            if share is not primary:
                share.burst.scale(share)
        pipeline.load(fight, primary)
        pipeline.strike(fight, primary, pipeline.STRIKE_ROLL, "{unit} sprays {what} at {target}")
        missed = primary.incoming == 0
        pipeline.close_in(fight, primary)
        if not missed or primary.incoming > 0:
            dice = fight.roller.total(damage.DAMAGE_ROLL, primary.unit.id, primary.burst.damage, 1)
            fight.tell("PC-32", "The whole spray's damage", primary.unit, total=dice)
            for share in shares:
                share.rolled = max(0, dice)
        pipeline.conclude(fight, primary)
        if not missed:
            if fight.map is not None:
                share_of_terrain = rounded(primary.rolled * primary.times, primary.over)
                blasts.harm_terrain(fight, primary, float(fight.map.spray), share_of_terrain)
            _sweep(fight, primary, shares[1:])


def _sweep(fight: Fight, primary: Attack, waiting: list[Attack]) -> None:
    total = primary.total
    while waiting:
        total -= 2
        if total < primary.lowest_total:
            fight.tell(
                "PC-37",
                "The rest of {unit}'s spray falls to {n}, and misses",
                primary.unit,
                n=total,
            )
            return
        share = waiting.pop(draw_index(fight, NEXT_TARGET, primary.unit, len(waiting)))
        share.natural, share.total = primary.natural, total
        fight.tell("PC-35", "The spray reaches {unit} with a strike of {n}", share.target, n=total)
        free_autododge(fight, FREE_AUTODODGE, [share])
        pipeline.conclude(fight, share)


RULES: Final = (Spray,)
