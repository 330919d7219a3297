"""PC-101, PC-102: a hit on a covered location strikes the cover first (A29).

The GM states what the cover can take, as M.D.C. or with "S.D.C.", and what it covers: everything,
if nothing is listed. It stays until it is destroyed or the GM clears it.
"""

from typing import Final

from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import THIS_FIGHT, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.unit import Unit

# The condition's amount is what the cover has left, and its item has a bit for each location.
HARD_COVER: Final = Effect("cover", "PC-101")
LIGHT_COVER: Final = Effect("light cover", "PC-101")
EVERYTHING: Final = -1
MOST_LOCATIONS: Final = 60


def stated_cover(unit: Unit) -> Condition | None:
    return unit.condition(HARD_COVER) or unit.condition(LIGHT_COVER)


class Shelter(Maneuver):
    syntax = ["shelter behind {dice} [over {guards}]"]
    rule = "PC-101"
    for_gm = True
    any_time = True

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return stated_cover(unit) is not None

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if any(order.unit.locations.index(part) >= MOST_LOCATIONS for part in order.guards or []):
            return "only a unit's first 60 parts can be covered one by one (PC-101)"
        return None

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        unit, dice = order.unit, order.dice
        assert dice is not None
        former = stated_cover(unit)
        if former is not None:
            unit.remove_condition(former)
        covered = sum({1 << unit.locations.index(part) for part in order.guards or []})
        strength = max(1, round(dice.mean))
        effect = LIGHT_COVER if dice.sdc else HARD_COVER
        unit.add_condition(Condition(effect, THIS_FIGHT, strength, item=covered or EVERYTHING))
        fight.rules.wake(self)
        fight.tell(
            "PC-101", "{unit} is behind {what}", unit, what=effect.name, figures=f"{strength} left"
        )

    def shelters(self, fight: Fight, attack: Attack, part: Part, amount: int) -> int:
        unit, cover = attack.target, stated_cover(attack.target)
        if cover is None or part not in unit.locations or attack.unit is unit:
            return amount
        if not cover.item >> unit.locations.index(part) & 1:
            return amount
        sdc, hard = attack.burst.damage.sdc, cover.effect.name == HARD_COVER.name
        # CL-16: S.D.C. cannot harm hard cover, and each M.D. takes 100 of light cover.
        each = 0 if sdc and hard else 1 if sdc or hard else damage.SDC_IN_MD
        held = min(amount, -(-cover.amount // each)) if each else amount
        left = max(0, cover.amount - held * each)
        unit.remove_condition(cover)
        if left > 0:
            unit.add_condition(Condition(cover.effect, THIS_FIGHT, left, item=cover.item))
        fight.tell("PC-101", "{unit}'s cover takes {n}", unit, n=held, figures=f"{left} left")
        return amount - held

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        attack.scattered = attack.scattered or (
            stated_cover(attack.target) is not None and attack.unit is not attack.target
        )


RULES: Final = (Shelter,)
