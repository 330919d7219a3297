"""NC-75, NC-91: missiles fired without a lock each pick any unit in range, friend or foe (B28)."""

from typing import Final

from tiltdodge.core.events import GM_ONLY
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_ATTACKS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.weaponry import weapon_refusal
from tiltdodge.mecha.rules.new_combat.missiles import WILD

WILD_TARGET: Final = Purpose("NC-75", "wild target", secret=True)


class WildFire(Maneuver):
    syntax = ["wildfire [{count}] {weapon}"]
    rule = "NC-75"
    banned_by = NO_ATTACKS

    def refusal(self, fight: Fight, order: Order) -> str | None:
        weapon = order.weapon
        if weapon is None or weapon.missile is None:
            return "only missiles can be fired wild (NC-75)"
        return weapon_refusal(order.unit, weapon, weapon.shot, order.count_or(1))

    def perform(self, fight: Fight, order: Order) -> None:
        unit, weapon, count = order.unit, order.weapon, order.count_or(1)
        assert weapon is not None
        weapon.spend(count)
        fired = Attack(unit, unit, weapon, weapon.shot, count, 0).describe()
        fight.tell("NC-75", "{unit} fires {what} wild", unit, what=fired)
        near = fight.space.within(unit, weapon.range, fight.units)
        if not near:
            return
        drawn = [fight.roller.die(WILD_TARGET, unit.id, len(near)) - 1 for _ in range(count)]
        # The size of the die would tell how many units are hidden.
        fight.tell(
            "NC-75", "Chance picks the targets of {unit}'s wild fire", unit, audience=GM_ONLY
        )
        for index in sorted(set(drawn)):
            target = near[index]
            attack = Attack(
                unit, target, weapon, weapon.shot, drawn.count(index), unit.distance_to(target)
            )
            attack.mark(WILD)
            if target.active:
                pipeline.resolve(fight, attack, "{unit}'s wild fire sends {what} at {target}")


RULES: Final = (WildFire,)
