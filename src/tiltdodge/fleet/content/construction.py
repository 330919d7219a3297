"""D25: what a design's parts weigh and cost."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from tiltdodge.core.game import Side
from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.fleet.content import shipyard
from tiltdodge.fleet.engine import ships
from tiltdodge.fleet.engine.numbers import Numbers
from tiltdodge.fleet.engine.ships import Ship
from tiltdodge.fleet.engine.specs import DesignSpec
from tiltdodge.names import find

_DRIVES = ("escort drives", "cruiser drives", "capital drives", "supership drives")
_MASS_PER_DRIVE_POINT = 4
_MASS_PER_ROOM = {False: 2, True: 10}
"""A warship gives half of its mass to systems, and a merchant a tenth."""


class Item(NamedTuple):
    name: str
    number: int
    mass: int
    points: int


class Bill(NamedTuple):
    ship: Ship
    items: list[Item]
    room: int
    """The mass that its systems may have."""

    @property
    def mass(self) -> int:
        return sum(item.mass for item in self.items)

    @property
    def points(self) -> int:
        return sum(item.points for item in self.items)


def bill(book: Rulebook, design: DesignSpec) -> Bill:
    ship, bare = Ship(0, "", Side(0, "")), Ship(0, "", Side(0, ""))
    numbers = Numbers(book)
    shipyard.build(numbers, ship, design)
    shipyard.build(numbers, bare, DesignSpec(mass=design.mass, thrust=0, merchant=design.merchant))
    costs = {row.text("part"): row for row in book.rows("construction")}

    def cost(part: str) -> Cells:
        return find(part, costs, "price for the part")

    hull = cost("merchant hull" if design.merchant else "hull").number("points") * design.mass
    hull += cost("hull point").number("points") * (ship.hull - bare.hull)
    grade = min(len(_DRIVES) - 1, sum(design.mass > each.mass for each in numbers.hulls))
    drives = cost(_DRIVES[max(grade, 2) if design.merchant else grade]).number("points")
    items = [
        Item("hull", 1, 0, max(hull, 0)),
        Item("drives", 1, 0, ceil(drives * design.mass * design.thrust / _MASS_PER_DRIVE_POINT)),
    ]
    fitted = Counter(
        (f"{each.battery.name} battery", each.arcs.bit_count())
        if each.battery
        else (ships.KINDS[each.kind], 0)
        for each in ship.systems
        if each.kind != ships.DRIVES
    )
    fitted[ships.KINDS[ships.FIRE_CONTROL], 0] -= bare.fire_controls
    for (part, arcs), number in (+fitted).items():
        row = cost(part)
        points = row.number("points") + arcs * row.number("per_arc")
        name = f"{part}, {arcs} arc{'s' * (arcs > 1)}" if arcs else part
        items.append(Item(name, number, number * row.number("mass"), number * points))
    return Bill(ship, items, ceil(design.mass / _MASS_PER_ROOM[design.merchant]))
