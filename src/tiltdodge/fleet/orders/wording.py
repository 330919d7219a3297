"""How orders to ships and groups are read and written. docs/fleet.md lists them."""

import re
from collections.abc import Callable

from tiltdodge.core import grammar
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.errors import InputError
from tiltdodge.fleet.engine import orders
from tiltdodge.fleet.engine.battle import TABLETOP, Battle
from tiltdodge.fleet.engine.geometry import COURSES, MEASURED, Body
from tiltdodge.fleet.engine.groups import ABOARD, CORRIDORS, MODES, REJOINED, Group
from tiltdodge.fleet.engine.helm import spell_plot
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import KINDS, Ship, System
from tiltdodge.fleet.engine.specs import FARTHEST, MOST_PIECES

_ROUTES = (
    "to {point} [facing {course}]",
    "{toward|to} {target} [stop {gap}] [facing {course}]",
)
_AIMED = "{target} [aim {system}] [range {range}]"
_LEAVING = {orders.WITHDRAW: ["withdraw"], orders.STAY: ["stay"]}
FOR_SHIPS = {
    orders.PLOT: ["plot {plot}"],
    orders.FIRE: [f"fire [{{weapons}}] at {_AIMED}"],
    orders.COUNTERATTACK: ["counterattack"],
    orders.HOLD: ["hold", "pass"],
    **_LEAVING,
    orders.REVEAL: ["reveal"],
}
FOR_GROUPS = {
    orders.MOVE: [*(f"move {route}" for route in _ROUTES), "face {course}"],
    orders.LAUNCH: ["launch [facing {course}]", *(f"launch {route}" for route in _ROUTES)],
    orders.TRANSFORM: [f"transform [to] {{mode}} {way}" for way in ("[facing {course}]", *_ROUTES)],
    orders.LAND: ["land on {ship} [range {range}]", "land {ship} [range {range}]", "land"],
    orders.DIVERT: ["divert"],
    orders.ATTACK: [f"attack {_AIMED}"],
    orders.BOARD: ["board {ship} [range {range}]"],
    orders.SABOTAGE: ["sabotage [{ship}] {system} [with {count}]"],
    orders.ASSAULT: ["assault [{ship}]"],
    orders.LEAVE: ["leave"],
    orders.HOLD: ["hold", "pass"],
    **_LEAVING,
}
_PLOT = re.compile(r"(?:(p|port|s|stbd|starboard)([0-9]{1,2}))?(?:,?([+-][0-9]{1,3}))?")
_DECIMAL = re.compile(r'([+-]?(?:[0-9]{1,9}\.?[0-9]*|\.[0-9]+))(?:"|in)?')


Knows = Callable[[Body], bool]


def everyone(body: Body) -> bool:
    return True


def present(battle: Battle, knows: Knows = everyone) -> list[Body]:
    return [
        body for body in battle.bodies() if body.exists() and body.out != REJOINED and knows(body)
    ]


def syntaxes(piece: Body) -> dict[int, list[str]]:
    return FOR_SHIPS if isinstance(piece, Ship) else FOR_GROUPS


def match(
    reader: Reader,
    battle: Battle,
    understood: Body | None,
    only: Callable[[Body, int, bool], bool] | None = None,
) -> Order | None:
    """An order with no name is for `understood`. With "now" first, it is out of sequence.

    `only` says whether to try a verb for a piece, with "now" or without.
    """
    for start in (0, 1) if reader.words[:1] == ("now",) else (0,):
        readings = list(reader.slot("piece", start))
        for piece, at in readings + ([(understood, start)] if understood else []):
            for verb, wordings in syntaxes(piece).items():
                for syntax in wordings if only is None or only(piece, verb, start == 1) else ():
                    values = reader.read(syntax, at, {"piece": piece})
                    if values is not None:
                        return _order(battle, verb, values, now=start == 1)
    return None


def verbs(wordings: dict[int, list[str]]) -> list[str]:
    return [each[0].split()[0] for each in wordings.values()]


def refuse_others_verb(reader: Reader) -> None:
    """Explain a ship's order that was given to a group, or the reverse."""
    for piece, at in reader.slot("piece", 0):
        own, kind = verbs(syntaxes(piece)), "ship" if isinstance(piece, Ship) else "group"
        word = "".join(reader.words[at : at + 1])
        if word not in own and word in verbs(FOR_SHIPS | FOR_GROUPS):
            raise InputError(f"{piece.name} is a {kind}, whose orders are: {', '.join(own)}.")


def _order(battle: Battle, verb: int, values: Values, now: bool) -> Order:
    piece = values["piece"]
    order = Order(verb, piece, values.get("target", values.get("ship")))
    if verb == orders.LAND and order.target is None:
        order.target = _home(battle, piece)
    order.turning, order.burn = values.get("plot", (0, 0))
    order.to_point = "point" in values
    order.x, order.y = values.get("point", (0.0, 0.0))
    order.gap = values.get("gap", MEASURED)
    order.facing = values.get("course", 0)
    order.mode = values.get("mode", 0)
    order.weapons = values.get("weapons")
    order.system = values.get("system")
    order.count = values.get("count", 0)
    order.range = values.get("range", MEASURED)
    order.at_once = now or "range" in values or battle.phase == TABLETOP
    return order


def _home(battle: Battle, group: Group) -> Ship | None:
    """Where "land" means: the ship that it is in, or else the nearest of its side's with bays."""
    if group.station == CORRIDORS:
        return battle.ship(group.host)
    ours = [
        ship for ship in battle.ships if ship.side is group.side and not (ship.out or ship.hidden)
    ]
    return min(ours, key=lambda ship: (ship.bays == 0, group.range_to(ship)), default=None)


def words_of(order: Order) -> dict[str, str]:
    target = "" if order.target is None else order.target.name
    words = {
        "piece": order.piece.name,
        "target": target,
        "ship": target,
        "toward|to": target and "toward",
        "plot": spell_plot(order.turning, order.burn) if order.verb == orders.PLOT else "",
        "point": f"{_inches(order.x)}, {_inches(order.y)}" if order.to_point else "",
        "gap": _inches(order.gap) if order.gap >= 0 else "",
        "course": str(order.facing or ""),
        "mode": MODES[order.mode] if order.verb == orders.TRANSFORM else "",
        "weapons": ", ".join(weapon.name for weapon in order.weapons or ()),
        "system": "" if order.system is None else order.system.name,
        "count": "all" if order.count == orders.POOLED else str(order.count or ""),
        "range": _inches(order.range) if order.range >= 0 else "",
    }
    return {slot: text for slot, text in words.items() if text}


def spell(order: Order) -> str:
    text = grammar.spell(syntaxes(order.piece)[order.verb], words_of(order))
    return f"{'now ' * (order.at_once and order.range < 0)}{order.piece.name} {text}"


def _inches(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def slots(battle: Battle, knows: Knows = everyone) -> dict[str, Slot]:
    bodies = [(body.name, body) for body in present(battle, knows)]
    ships = [(name, body) for name, body in bodies if isinstance(body, Ship)]

    def system(reader: Reader, at: int, values: Values) -> Readings:
        piece, owner = values.get("piece"), values.get("target", values.get("ship"))
        if owner is None and isinstance(piece, Group) and piece.station == ABOARD:
            owner = battle.ship(piece.host)
        if isinstance(owner, Ship):
            yield from reader.named(at, "a system", [(each.name, each) for each in owner.systems])
            for alike, end in _of_a_kind(reader, at, owner.systems):
                yield next((each for each in alike if each.left), alike[0]), end
        else:
            reader.expect(at, "a system of a ship that it is aboard or names", [])

    def weapon(reader: Reader, at: int, values: Values) -> Readings:
        fitted = list(dict.fromkeys(values["piece"].guns + values["piece"].flak))
        yield from reader.named(at, "a weapon", [(each.name, [each]) for each in fitted])
        for alike, end in _of_a_kind(reader, at, fitted):
            yield (
                [each for each in alike if each.left and each.fired_in != battle.turn] or alike,
                end,
            )

    def weapons(reader: Reader, at: int, values: Values) -> Readings:
        for lists, end in reader.several(at, values, weapon):
            yield list(dict.fromkeys(each for alike in lists for each in alike)), end

    def count(reader: Reader, at: int, values: Values) -> Readings:
        yield from reader.number(at, 1, MOST_PIECES * 24)
        if "piece" in values:
            yield from reader.named(at, '"all"', [("all", orders.POOLED)])

    return {
        "piece": lambda reader, at, _: reader.named(at, "a ship or a group", bodies),
        "target": lambda reader, at, _: reader.named(at, "a ship or a group", bodies),
        "ship": lambda reader, at, _: reader.named(at, "a ship", ships),
        "system": system,
        "weapons": weapons,
        "count": count,
        "plot": _plot,
        "point": _point,
        "gap": _distance,
        "range": _distance,
        "course": lambda reader, at, _: reader.number(at, 1, COURSES),
        "mode": lambda r, at, _: r.named(at, "a mode", [(m, MODES.index(m)) for m in MODES]),
    }


def _of_a_kind(reader: Reader, at: int, systems: list[System]) -> Readings:
    """Systems named without their numbers: "PDAF", or "B" for the B batteries."""
    kinds: dict[str, list[System]] = {}
    for system in systems:
        name = KINDS[system.kind] if system.battery is None else system.battery.name
        for spelling in (name, f"{name}s"):
            kinds.setdefault(spelling, []).append(system)
    return reader.among(at, kinds.items())


def _plot(reader: Reader, at: int, values: Values) -> Readings:
    """P2+4, also as people space it: "port 2, +4"."""
    reader.expect(at, "a plot such as P2+4", ["steady"])
    for end in range(min(len(reader.words), at + 5), at, -1):
        text = "".join(reader.words[at:end])
        found = _PLOT.fullmatch(text)
        if text in ("steady", "0"):
            yield (0, 0), end
        elif found:
            side = -1 if text.startswith("p") else 1
            yield (side * int(found[2] or 0), int(found[3] or 0)), end


def _decimal(reader: Reader, at: int, kind: str) -> Readings:
    reader.expect(at, kind, [])
    found = _DECIMAL.fullmatch(reader.words[at].strip("()")) if at < len(reader.words) else None
    if found and abs(float(found[1])) <= FARTHEST * 100:
        yield round(float(found[1]), 6), at + 1


def _distance(reader: Reader, at: int, values: Values) -> Readings:
    for inches, end in _decimal(reader, at, "a distance in inches"):
        if inches >= 0:
            yield from reader.among(end, [("inches", inches), ("inch", inches), ("in", inches)])
            yield inches, end


def _point(reader: Reader, at: int, values: Values) -> Readings:
    for x, end in _decimal(reader, at, "a point such as 4, -2.5"):
        comma = reader.words[end : end + 1] == (",",)
        for y, after in _decimal(reader, end + comma, "the point's second number"):
            yield (x, y), after
