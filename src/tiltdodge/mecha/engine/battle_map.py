"""BF-2 to BF-9: a map as a kind of `Space`. It only measures; the battlefield's rules act on it."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.grids import Crowd
from tiltdodge.mecha.engine.moves import CLOSING, MEASURED, TO_A_PLACE, Order
from tiltdodge.mecha.engine.places import LEVEL, LastSeen, Place, Zone, whereabouts
from tiltdodge.mecha.engine.routes import ON_FOOT, Graph, Router
from tiltdodge.mecha.engine.shapes import whole
from tiltdodge.mecha.engine.sightings import Sightings
from tiltdodge.mecha.engine.space import Space
from tiltdodge.mecha.engine.specs import MapSpec, TerrainSpec
from tiltdodge.mecha.engine.spotters import Spotters
from tiltdodge.mecha.engine.terrain import Ground, Ruin, Terrain, gap, point
from tiltdodge.mecha.engine.travel import FIGHTER, FLYER, Travel, Trip, away_from, router_for
from tiltdodge.names import fold

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.unit import Unit
    from tiltdodge.mecha.engine.weapons import Weapon

ARMS_LENGTH: Final = 5
"""The meters at which a unit stops when it goes to another."""
# How the fog stands, since it was last worked out.
FRESH: Final = 0
STIRRED: Final = 1
"""Units have only moved or fallen."""
STALE: Final = 2
_ROW: Final = 41
SQUARES: Final = _ROW * _ROW
"""The map's longer side is cut into forty, and its far edge may begin one more."""
_TALLEST_UNIT: Final = 10_000.0


def off_the_map(spec: MapSpec) -> str:
    return f"off the map, which runs from 0, 0 to {spec.size[0]:g}, {spec.size[1]:g}"


def _square(x: i64, y: i64, altitude: i64, other: Unit) -> i64:
    east, north, up = other.position - x, other.north - y, other.altitude - altitude
    return east * east + north * north + up * up


@final
class Map(Space):
    """Each fight has its own. Its terrain is replaced, not edited, so copies share that."""

    def __init__(self, spec: MapSpec, book: Rulebook, in_space: bool) -> None:
        self.spec: Final = spec
        self.book: Final = book
        self.in_space: Final = in_space
        self.zones: Final = [Zone(zone) for zone in spec.zones]
        self.cruise: Final[i64] = book.number("fighter_altitude")
        self._leap: Final[i64] = book.number("leap_heights")
        self._mecha_height: Final = float(book.number("mecha_height"))
        self._person_height: Final = float(book.number("person_height"))
        self.spray: Final[i64] = book.number("spray_reach")
        self.units: list[Unit] = []
        self.wall: Unit | None = None
        """Stands for terrain that is being attacked."""
        self.router: Router = router_for(spec, spec.terrain, book)
        self.ground: Ground = self.router.ground
        self.ruin: Ruin = self.ground.intact
        self._square_side: Final = -(-max(self.ground.width, self.ground.depth) // (_ROW - 1))
        self._sightings = Sightings(self.ground, True)
        self._covers = Sightings(self.ground, False)
        self._travel = Travel(self.router)
        self.crowd: Final = Crowd()
        self.spotters: Final = Spotters()
        self.exits: list[list[Zone]] = []
        """By side: the zones that `exits_listed` names."""
        self.exits_listed: object = None
        self.fog = spec.fog
        self.marks: dict[tuple[int, int], LastSeen] = {}
        """By the index of a side and the id of a unit."""
        self.exposed: dict[int, int] = {}
        """By the id of a unit: a bit for each side that will see it until it moves."""
        self.outlook: i64 = STALE
        self.departures: Final[dict[int, Place]] = {}
        """Where each unit was when the fog was last worked out, if it has stirred since."""

    def twin(self) -> Space:
        twin = Map(self.spec, self.book, self.in_space)
        twin.copy_from(self)
        return twin

    def copy_from(self, other: Map) -> None:
        self._start_over(other.router)
        self.ruin = other.ruin
        self.fog = other.fog
        if self.marks or self.exposed or other.marks or other.exposed:
            self.marks, self.exposed = other.marks.copy(), other.exposed.copy()
        self.outlook = FRESH if other.outlook == FRESH else STALE
        self.departures.clear()

    def lay(self, specs: list[TerrainSpec], left: list[int]) -> None:
        """Put other terrain on it, with the M.D.C. that each piece has left."""
        self._start_over(router_for(self.spec, specs, self.book))
        self.ruin = self.ground.ruined(left)
        self.outlook = STALE

    def _start_over(self, router: Router) -> None:
        """Units have been put in place behind its back, and the terrain may be another."""
        self.crowd.forget()
        self.spotters.forget()
        if router is not self.router:
            self.router, self.ground = router, router.ground
            self._sightings = Sightings(router.ground, True)
            self._covers, self._travel = Sightings(router.ground, False), Travel(router)

    def stir(self, unit: Unit) -> None:
        """It is about to move or to fall."""
        if self.fog:
            self.departures.setdefault(unit.id, self.spot(unit))
            self.outlook = max(self.outlook, STIRRED)

    def review(self) -> None:
        """A unit has come in or changed sides, or the GM has been at work."""
        self.outlook = STALE
        self.spotters.forget()

    def spot(self, unit: Unit) -> Place:
        return Place(unit.position, unit.north, unit.altitude)

    def put(self, unit: Unit, x: i64, y: i64, altitude: i64) -> None:
        if self.fog:
            self.stir(unit)
            self.exposed.pop(unit.id, 0)
        self.spotters.moved(unit)
        self.crowd.shift(unit, x, y)
        unit.position, unit.north, unit.altitude = x, y, altitude

    def put_beside(self, unit: Unit, other: Unit) -> None:
        altitude = other.altitude if self.in_space else self.floor(other)
        self.put(unit, other.position, other.north, altitude)

    def stature(self, height: float, on_foot: bool) -> float:
        if height > 0.0:
            return min(height, _TALLEST_UNIT)
        return self._person_height if on_foot else self._mecha_height

    def flies(self, unit: Unit) -> bool:
        return self.in_space or unit.flies()

    def leap(self, unit: Unit) -> i64:
        """The height that it clears without flying."""
        return self._leap * unit.eye_level // 10 if unit.jumps() else i64(ON_FOOT)

    def floor(self, unit: Unit) -> i64:
        """The altitude of the ground or the roof beneath it."""
        return self.ground.floor(unit.position, unit.north, self.ruin)

    def aloft(self, unit: Unit) -> bool:
        return unit.altitude > self.floor(unit)

    def on_ground(self, unit: Unit) -> bool:
        return not self.aloft(unit)

    def zone(self, name: str) -> Zone | None:
        for zone in self.zones:
            if zone.name == name:
                return zone
        return next((zone for zone in self.zones if name and fold(zone.name) == fold(name)), None)

    def in_zone(self, unit: Unit, zone: Zone) -> bool:
        return zone.shape.covers(float(unit.position), float(unit.north))

    def zone_of(self, unit: Unit) -> Zone | None:
        """Of several, the smallest."""
        found: Zone | None = None
        for zone in self.zones:
            if self.in_zone(unit, zone) and (not found or zone.shape.radius < found.shape.radius):
                found = zone
        return found

    def square_of(self, unit: Unit) -> i64:
        """Its number among the `SQUARES`."""
        return unit.position // self._square_side * _ROW + unit.north // self._square_side

    def middle_of(self, square: i64) -> tuple[i64, i64]:
        side = self._square_side
        return square // _ROW * side + side // 2, square % _ROW * side + side // 2

    def where(self, unit: Unit) -> str:
        zone = self.zone_of(unit)
        return whereabouts(unit.position, unit.north, unit.altitude, zone.name if zone else "")

    def heart(self, zone: Zone) -> Place:
        return zone.heart(self.ground, self.ruin)

    def distance(self, unit: Unit, other: Unit) -> i64:
        return self.distance_from(unit.position, unit.north, unit.altitude, other)

    def remoteness(self, unit: Unit, other: Unit) -> i64:
        return _square(unit.position, unit.north, unit.altitude, other)

    def distance_from(self, x: i64, y: i64, altitude: i64, other: Unit) -> i64:
        return i64(sqrt(float(_square(x, y, altitude, other))) + 0.5)

    def reaches(self, x: i64, y: i64, altitude: i64, other: Unit, meters: i64) -> bool:
        """Whether `distance_from` is no more than that, which it can tell with no square root."""
        return _square(x, y, altitude, other) <= meters * (meters + 1)

    def is_within(self, unit: Unit, other: Unit, meters: i64, level: bool = False) -> bool:
        """On the `level`, their altitudes are left out."""
        altitude = other.altitude if level else unit.altitude
        return self.reaches(unit.position, unit.north, altitude, other, meters)

    def distance_to_terrain(self, unit: Unit, terrain: Terrain) -> i64:
        return whole(gap(terrain, unit.position, unit.north, unit.altitude))

    def eye(self, unit: Unit, x: i64, y: i64, altitude: i64) -> i64:
        """The `point` of its top, were it there."""
        return point(x, y, altitude * 10 + unit.eye_level)

    def top(self, unit: Unit) -> i64:
        return self.eye(unit, unit.position, unit.north, unit.altitude)

    def middle(self, unit: Unit) -> i64:
        return self.waist(unit, unit.position, unit.north, unit.altitude)

    def waist(self, unit: Unit, x: i64, y: i64, altitude: i64) -> i64:
        return point(x, y, altitude * 10 + (unit.eye_level >> 1))

    def obstacle(self, start: i64, end: i64) -> Terrain | None:
        """What keeps one `point` from the sight of another: of several, the nearest to `end`."""
        return self._covers.obstacle(start, end, self.ruin)

    def sees(self, unit: Unit, other: Unit) -> bool:
        return self.sees_from(self.top(unit), other)

    def sees_from(self, eye: i64, other: Unit) -> bool:
        """The line is always traced in one direction, so that no rounding can make it one-sided."""
        top = self.top(other)
        return self._sightings.clear(min(eye, top), max(eye, top), self.ruin)

    def cover_from(self, eye: i64, target: Unit) -> Terrain | None:
        """BF-9: what hides its middle, if its top is seen."""
        cover = self.obstacle(eye, self.middle(target))
        return cover if cover is not None and self.sees_from(eye, target) else None

    def sees_terrain(self, eye: i64, x: i64, y: i64, terrain: Terrain) -> bool:
        """From x, y: whether the top of its nearest wall is in sight."""
        east, north = terrain.shape.nearest(float(x), float(y), 0.0)
        wall = point(whole(east), whole(north), min(terrain.height, limits.MAP_METERS) * 10)
        return self.ground.trace(eye, wall, self.ruin.with_left(terrain, 0)) is None

    def can_aim(self, order: Order, target: Unit) -> bool:
        unit, weapon = order.unit, order.weapon
        if order.heading == 0:
            eye = self.top(unit)
        else:
            trip = self.trip_of(order, target, order.heading)
            eye = self.eye(unit, trip.x, trip.y, trip.altitude)
        if order.cover != MEASURED or self.sees_from(eye, target):
            return True
        return weapon is not None and self._guided_to(unit, weapon, target)

    def has_sight(self, unit: Unit, weapon: Weapon, target: Unit) -> bool:
        return self.sees(unit, target) or self._guided_to(unit, weapon, target)

    def _guided_to(self, unit: Unit, weapon: Weapon, target: Unit) -> bool:
        missile = weapon.missile
        guided = missile is not None and missile.guided
        return guided and self.spotters.see(self, unit.side, target, unit)

    def might_reach(self, unit: Unit, target: Unit, meters: i64) -> bool:
        if self.in_space or target.altitude - unit.altitude <= meters:
            return True
        return unit.can_fly() or target.altitude - self.leap(unit) <= meters

    def breakable_near(self, center: Unit, meters: float) -> list[Terrain]:
        x, y, altitude = center.position, center.north, center.altitude
        return self.ground.breakable_near(x, y, altitude, meters, self.ruin)

    def distance_after(self, order: Order, target: Unit, heading: i64) -> i64:
        trip = self.trip_of(order, target, heading)
        return self.distance_from(trip.x, trip.y, trip.altitude, target)

    def move(self, order: Order, target: Unit, heading: i64) -> None:
        trip = self.trip_of(order, target, heading)
        self.put(order.unit, trip.x, trip.y, trip.altitude)

    def trip_of(self, order: Order, target: Unit, heading: i64) -> Trip:
        unit, place = order.unit, order.place
        meters = order.meters or unit.stride()
        if heading != TO_A_PLACE or place is None:
            place = (
                self.beside(unit, target)
                if heading == CLOSING
                else away_from(unit, target, meters, self.ground)
            )
        return self.trip(unit, place, meters)

    def beside(self, unit: Unit, other: Unit, words: str = "") -> Place:
        """A fighter in the air does not dive unless it is told to."""
        level = unit.mode.fighter and not self.in_space and other.altitude < unit.altitude
        altitude = other.altitude if self.flies(unit) and not level else LEVEL
        short: i64 = ARMS_LENGTH
        for weapon in unit.weapons:
            short = min(short, max(0, weapon.range - 2))
        return Place(other.position, other.north, altitude, words, short)

    def refusal(self, unit: Unit, place: Place) -> str | None:
        if not self.ground.holds(place.x, place.y):
            return f"{place.x}, {place.y} is {off_the_map(self.spec)} (BF-3)"
        if place.altitude != LEVEL and not self.flies(unit):
            return "{unit} cannot fly, so it cannot climb or dive (BF-3)"
        return None

    def graph(self, unit: Unit) -> Graph:
        """For its moves, while it keeps its altitude."""
        return self.router.graph(unit.altitude if self.flies(unit) else self.leap(unit))

    def gait(self, unit: Unit) -> i64:
        if not self.flies(unit):
            return self.leap(unit)
        return FIGHTER if unit.mode.fighter and not self.in_space else FLYER

    def trip(self, unit: Unit, place: Place, meters: i64) -> Trip:
        """BF-3, BF-4: toward the place, for so many meters at most."""
        return self._travel.trip(unit, self.gait(unit), place, meters, self.ruin)
