"""BF-5: a fighter is airborne, and whoever has nothing to hold them up falls (CL-10).

Ruling: a drop of no more than a unit's own height, or its leap, does no harm.
"""

from typing import Final, final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.notation import Dice, dice_of
from tiltdodge.mecha.engine import fog, pipeline
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit


@final
class FallDamage:
    def __init__(self, book: Rulebook) -> None:
        self.of_mecha = book.number("mecha_fall")
        self.of_person = book.number("person_fall")
        self.most = book.number("most_fall_dice")

    def dice(self, unit: Unit, meters: int) -> Dice:
        count = min(
            self.most, max(1, meters // (self.of_person if unit.on_foot else self.of_mecha))
        )
        return dice_of(f"{count}D6 S.D.C." if unit.on_foot else f"{count}D6")


def land(fight: Fight, unit: Unit) -> int:
    """Put it on whatever is beneath it, unharmed. Returns the meters that it came down."""
    field = fight.map
    if field is None or fight.in_space or unit.altitude == 0:
        return 0
    meters = unit.altitude - field.floor(unit)
    if meters > 0:
        fog.shift(fight, field, unit, unit.position, unit.north, unit.altitude - meters)
    return meters


def fall(fight: Fight, unit: Unit) -> None:
    field, meters = fight.map, land(fight, unit)
    if field is not None and unit.active and meters > max(field.leap(unit), int(unit.stature)):
        fight.tell("BF-5", "{unit} falls {n} m", unit, n=meters)
        dice = fight.rules.book.parsed(FallDamage).dice(unit, meters)
        pipeline.follow_through(fight, pipeline.impact(fight, unit, "a fall", dice))


def settle(fight: Fight) -> None:
    """After terrain has gone, or the GM has changed something: all who cannot fly come down."""
    for unit in fight.units:
        if unit.altitude > 0 and unit.exists() and not (unit.active and unit.flies()):
            fall(fight, unit)


class Altitude(Rule):
    def __init__(self, book: Rulebook) -> None:
        book.parsed(FallDamage)

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return fight.map is not None and not fight.in_space

    def mode_changed(self, fight: Fight, unit: Unit) -> None:
        field = fight.map
        if field is None or fight.in_space or not unit.active:
            return
        if not unit.flies():
            fall(fight, unit)
        elif unit.mode.fighter and not field.aloft(unit) and unit.altitude < field.cruise:
            fog.shift(fight, field, unit, unit.position, unit.north, field.cruise)
            fight.tell("BF-5", "{unit} takes off, and climbs to {n} m", unit, n=field.cruise)

    def order_done(self, fight: Fight, order: Order) -> None:
        """A wreck comes down only now, so that its blast is measured from where it was hit."""
        target = order.target
        if target is not None and not target.active:
            land(fight, target)

    def melee_ends(self, fight: Fight) -> None:
        if fight.map is not None:
            settle(fight)


RULES: Final = (Altitude,)
