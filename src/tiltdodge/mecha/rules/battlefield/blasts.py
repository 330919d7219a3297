"""BF-10: the map says who is caught, unless the GM has. CL-25 and PC-30 say what that does."""

from typing import Final

from tiltdodge.mecha.engine.attack import Attack, Mark, rounded
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.blast_reach import in_blast
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import ON_MISSILES, Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.battlefield.demolition import harm, point_struck
from tiltdodge.mecha.rules.perfect.nuclear import nuclear_reach

BURST: Final = Mark("its blast was measured on the map")


def in_spray(field: Map, unit: Unit, weapon: Weapon, target: Unit) -> list[Unit]:
    """Those near the target whom the gun could also hit."""
    near = field.within(target, field.spray, field.units)
    reached = [o for o in near if o is not unit and field.distance(unit, o) <= weapon.range]
    return [other for other in reached if field.sees(unit, other)]


def blast_of(fight: Fight, order: Order, weapon: Weapon) -> float:
    """In meters, or 0."""
    if _nuclear(weapon):
        return nuclear_reach(weapon.spec.kilotons * int(order.count_or(1)), fight.in_space)
    return 0.0 if weapon.missile is None else weapon.missile.blast


def caught_in(field: Map, weapon: Weapon, target: Unit, meters: float) -> list[Unit]:
    """Nothing shields from a nuclear burst."""
    if _nuclear(weapon):
        return field.within(target, int(meters), field.units)
    return in_blast(field, target, meters)


def _nuclear(weapon: Weapon) -> bool:
    return weapon.secret_strike is not None and weapon.spec.kilotons > 0


def point_aimed_at(fight: Fight, order: Order) -> Unit | None:
    """An order's target, or the unit that stands for its terrain (BF-11)."""
    if order.terrain is None or fight.map is None:
        return order.target
    return point_struck(fight, fight.map, order.unit, order.terrain)


def foreseen(fight: Fight, order: Order) -> tuple[float, list[Unit]] | None:
    """The reach of an order's blast or spray, and who else is within it, if it has either."""
    field, weapon, target = fight.map, order.weapon, point_aimed_at(fight, order)
    if field is None or weapon is None or target is None:
        return None
    if order.move.verb == "spray":
        meters, units = float(field.spray), in_spray(field, order.unit, weapon, target)
    else:
        meters = blast_of(fight, order, weapon)
        if meters == 0.0:
            return None
        units = caught_in(field, weapon, target, meters)
    return meters, units if order.others is None else order.others


def harm_terrain(fight: Fight, attack: Attack, meters: float, amount: int) -> None:
    """All that has M.D.C. within so many meters of the target."""
    if fight.map is not None and not attack.burst.damage.sdc:
        for terrain in fight.map.breakable_near(attack.target, meters):
            harm(fight, terrain, amount, attack.target)


class Blasts(Rule):
    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return fight.map is not None and any(weapon.missile for weapon in unit.weapons)

    def cues(self) -> int:
        return ON_MISSILES

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        field, missile = fight.map, attack.weapon.missile
        if missile is None or field is None or missile.blast == 0.0 or attack.others is not None:
            return
        if attack.weapon.secret_strike is None:
            attack.others = in_blast(field, attack.target, missile.blast)
            attack.mark(BURST)

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        missile = attack.weapon.missile
        if attack.has(BURST) and missile is not None:
            harm_terrain(fight, attack, missile.blast, rounded(attack.rolled, 2))


RULES: Final = (Blasts,)
