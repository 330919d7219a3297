"""CA-7 to CA-9: climbing down, climbing back in, and picking up a friend."""

from typing import Final

from tiltdodge.mecha.engine import initiative
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.on_foot import PICKED_UP
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import REACH
from tiltdodge.mecha.rules.campaign import reach

PARKED: Final = "parked"


class Dismount(Maneuver):
    syntax = ["dismount"]
    rule = "CA-7"
    gives_way = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        unit = order.unit
        if unit.on_foot:
            return "{unit} is in no machine (CA-7)"
        if unit.pilot_on_foot is None:
            return "{unit}'s pilot is no character; give it a player or a sheet (CA-7)"
        if fight.in_space or not fight.space.on_ground(unit):
            return "{unit} is not on the ground (CA-7)"
        return None

    def perform(self, fight: Fight, order: Order) -> None:
        fight.take_out(order.unit, PARKED)
        order.unit.fate = "dismounted"
        fight.tell("CA-7", "{unit}'s pilot climbs out", order.unit)


class Mount(Maneuver):
    """The machine has whatever actions its pilot had left."""

    syntax = ["mount"]
    rule = "CA-7"
    gives_way = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        machine = order.unit.machine
        if machine is None or machine.out != PARKED:
            return "{unit} has no parked machine to get into (CA-7)"
        if order.unit.distance_to(machine) > REACH:
            return "{unit} must be within 15 m of the machine (CA-7)"
        return None

    def perform(self, fight: Fight, order: Order) -> None:
        pilot, machine = order.unit, order.unit.machine
        assert machine is not None
        fight.bring_back(machine)
        fight.rules.sequence.forfeit(machine)
        machine.actions, machine.initiative = pilot.actions, pilot.initiative
        initiative.place(fight, machine)
        fight.tell("CA-7", "{unit}'s pilot climbs back in", machine)


class PickUp(Maneuver):
    syntax = ["pick up {target} [{heading}]", "pick {target} up [{heading}]"]
    offers = ["heading"]
    rule = "CA-9"
    for_friends = True
    gives_way = True

    def offered(self, unit: Unit) -> bool:
        return not unit.on_foot

    def refusal(self, fight: Fight, order: Order) -> str | None:
        unit, target = order.unit, order.target
        assert target is not None
        if target.machine is None or not target.side.backs(unit.side):
            return "{target} is no friendly pilot on foot (CA-9)"
        if unit.on_foot:
            return "it takes a machine to carry a pilot away (CA-9)"
        return reach.refusal(order)

    def perform(self, fight: Fight, order: Order) -> None:
        unit, target = order.unit, reach.approach(fight, order)
        fight.tell("CA-9", "{unit} picks up {target}", unit, target)
        fight.take_out(target, PICKED_UP)
        target.carried_by = unit.id


RULES: Final = (Dismount, Mount, PickUp)
