"""How an order names a place on a map: "300, 450", "the Bridge", "Pod 2 climbing to 500"."""

import re
from collections.abc import Iterator
from math import dist
from typing import Any

from tiltdodge import limits
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.moves import IN_COVER, IN_THE_OPEN
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.shapes import whole
from tiltdodge.mecha.engine.terrain import Terrain
from tiltdodge.mecha.engine.unit import Unit

COVERS = {"in cover": IN_COVER, "in the open": IN_THE_OPEN}
_NUMBER = re.compile(r"[(\[]*([+-]?[0-9]{1,9}(?:\.[0-9]{1,20})?)m?[)\]]*;?")
_STEP = "100"
_WAYS = [("climbing", 1), ("diving", -1), ("descending", -1)]


def coordinates(reader: Reader, at: int) -> Iterator[tuple[tuple[int, int], int]]:
    """ "300, 450", "300 450" or "(300, 450)"."""
    reader.expect(at, "a place such as 300, 450", [])
    end = at + 2 + (reader.words[at + 1 : at + 2] == (",",))
    if end <= len(reader.words):
        x, y = _NUMBER.fullmatch(reader.words[at]), _NUMBER.fullmatch(reader.words[end - 1])
        if x and y:
            yield (round(float(x[1])), round(float(y[1]))), end


class Places:
    """The slots of a map, for someone who knows of some `units`."""

    def __init__(self, field: Map, units: list[tuple[str, Unit]]) -> None:
        self._field, self._units = field, units
        self.readers: dict[str, Slot] = {
            "place": self.place,
            "rise": lambda reader, at, values: self._in_place(reader, at, values["unit"], 1),
            "drop": lambda reader, at, values: self._in_place(reader, at, values["unit"], -1),
            "terrain": self._terrain,
            "cover": lambda reader, at, _: reader.named(at, "its cover", COVERS.items()),
        }

    def likely(self, slot: str, unit: Unit) -> list[tuple[str, Any]]:
        """To list as options: each zone, the nearest terrain to break, or a step up or down."""
        if slot == "terrain":
            here = unit.position, unit.north
            near = sorted(self._breakable(), key=lambda t: dist(here, (t.shape.x, t.shape.y)))
            return [(each.name, each) for each in near[:1]]
        if slot != "place":
            steps = self.readers[slot](Reader(_STEP, {}), 0, {"unit": unit})
            return [("", place) for place, _ in steps if place.altitude != unit.altitude]
        hearts = [(zone.name, self._field.heart(zone)) for zone in self._field.zones]
        return [(name, Place(at.x, at.y, words=name)) for name, at in hearts]

    def place(self, reader: Reader, at: int, values: Values) -> Readings:
        unit: Unit | None = values.get("unit")
        for place, end in self._spot(reader, at, unit):
            for (altitude, words), after in _altitude(reader, end, unit):
                lifted = Place(place.x, place.y, altitude, f"{place.words()} {words}")
                yield lifted, after
            yield place, end

    def _spot(self, reader: Reader, at: int, unit: Unit | None) -> Readings:
        field = self._field
        for (x, y), end in coordinates(reader, at):
            yield Place(x, y), end
        zones = [(zone.name, zone) for zone in field.zones]
        terrain = [(each.name, each) for each in field.ground.terrain]
        for start in (at, at + 1) if reader.words[at : at + 1] == ("the",) else (at,):
            for zone, end in reader.named(start, "a zone", zones):
                heart = field.heart(zone)
                yield Place(heart.x, heart.y, words=zone.name), end
            for other, end in reader.named(start, "a unit", self._units):
                yield field.beside(unit or other, other, other.name), end
            for each, end in reader.among(start, terrain):
                yield Place(whole(each.shape.x), whole(each.shape.y), words=each.name), end

    def _in_place(self, reader: Reader, at: int, unit: Unit, way: int) -> Readings:
        for (altitude, words), end in _change(reader, at, unit, way):
            yield Place(unit.position, unit.north, altitude, words), end

    def _terrain(self, reader: Reader, at: int, values: Values) -> Readings:
        terrain = [(each.name, each) for each in self._field.ground.terrain]
        reader.expect(at, "terrain", [each.name for each in self._breakable()])
        return reader.among(at, terrain + [(f"the {name}", each) for name, each in terrain])

    def _breakable(self) -> list[Terrain]:
        field = self._field
        return [each for each in field.ground.terrain if field.ruin.left[each.index] > 0]


def _meters(reader: Reader, at: int) -> Readings:
    for meters, end in reader.number(at, 0, limits.MAP_METERS):
        yield from reader.among(end, [("m", meters), ("meters", meters)])
        yield meters, end


def _altitude(reader: Reader, at: int, unit: Unit | None) -> Readings:
    """Each is an altitude, and the words that state it."""
    at += reader.words[at : at + 1] == (",",)
    for _, end in reader.among(at, [("at altitude", 0), ("altitude", 0)]):
        for meters, after in _meters(reader, end):
            yield (meters, f"at altitude {meters}"), after
    for way, end in reader.among(at, _WAYS) if unit is not None else ():
        assert unit is not None
        for (altitude, words), after in _change(reader, end, unit, way):
            yield (altitude, f"{reader.words[at]} {words}"), after


def _change(reader: Reader, at: int, unit: Unit, way: int) -> Readings:
    """ "to 500", or "200" more or less than now."""
    if reader.words[at : at + 1] == ("to",):
        for meters, end in _meters(reader, at + 1):
            yield (meters, f"to {meters}"), end
    for meters, end in _meters(reader, at + (reader.words[at : at + 1] == ("by",))):
        yield (max(0, min(limits.MAP_METERS, unit.altitude + way * meters)), f"{meters}"), end
