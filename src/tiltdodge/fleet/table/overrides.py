"""The GM's overrides in a battle, and how they are worded. docs/fleet.md lists them."""

from collections.abc import Callable
from typing import NamedTuple

from tiltdodge import limits
from tiltdodge.core.events import EVERYONE, GM_ONLY
from tiltdodge.core.game import Side
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.fleet.engine import damage, hangars, sequence
from tiltdodge.fleet.engine.battle import PLOTTING, Battle
from tiltdodge.fleet.engine.geometry import COURSES, Body
from tiltdodge.fleet.engine.groups import ABOARD, BATTLOID, MODES, SPACE, Group
from tiltdodge.fleet.engine.helm import plot_objection
from tiltdodge.fleet.engine.ships import REMOVED, Ship, System
from tiltdodge.fleet.engine.specs import FASTEST
from tiltdodge.fleet.orders import wording
from tiltdodge.names import fold, tidy


def _note(
    battle: Battle, text: str, piece: Body | None = None, what: str = "", to: str = EVERYONE
) -> None:
    battle.tell("GM", f"The GM {text}", piece, what=what, audience=to, kind="override")


def _in_play(piece: Body) -> None:
    if piece.out:
        raise IllegalOrderError(f"{piece.name} is {piece.out}. Undo brings it back.")


def _figures(battle: Battle, piece: Body) -> dict[str, tuple[int, int]]:
    """What can be set, each with its least and greatest value."""
    if isinstance(piece, Ship):
        return {"hull": (1, piece.full_hull), "velocity": (0, FASTEST), "course": (1, COURSES)}
    assert isinstance(piece, Group)
    elsewhere = sum(g.craft for g in battle.groups if g.origin == piece.origin and g is not piece)
    size, endurance = battle.numbers.group_size - elsewhere, battle.numbers.endurance
    return {"craft": (1, size), "endurance": (0, endurance), "course": (1, COURSES)}


def _set(battle: Battle, piece: Body, figure: str, number: int) -> None:
    _in_play(piece)
    least, most = _figures(battle, piece)[figure]
    if not least <= number <= most:
        raise InputError(f"{piece.name}'s {figure} must be from {least} to {most}.")
    setattr(piece, figure, number)
    if isinstance(piece, Group) and figure == "endurance":
        piece.deadline = battle.turn + battle.numbers.return_turns if number == 0 else 0
    if isinstance(piece, Group) and figure == "craft":
        piece.bloodied = number < most
        piece.saboteurs = min(piece.saboteurs, number)
    _note(battle, f"sets {{unit}}'s {figure} to {number}", piece)


def _set_mode(battle: Battle, piece: Body, mode: int) -> None:
    if not isinstance(piece, Group) or not piece.mecha:
        raise IllegalOrderError("Only mecha have modes (FT-7).")
    piece.mode, piece.transforming = mode, False
    _note(battle, "sets {unit}'s mode to {what}", piece, MODES[mode])


def _place(battle: Battle, piece: Body, point: tuple[float, float]) -> None:
    _in_play(piece)
    piece.x, piece.y = point
    if isinstance(piece, Group):
        piece.station = SPACE
        piece.assaulting = piece.leaving = False
    _note(battle, "places {unit} at {what}", piece, f"{piece.x:g}, {piece.y:g}")


def _place_aboard(battle: Battle, piece: Body, ship: Ship) -> None:
    _in_play(piece)
    _in_play(ship)
    if not isinstance(piece, Group) or not piece.mecha or piece.side is ship.side:
        raise IllegalOrderError("Only mecha go aboard, and only aboard an enemy ship (FT-12).")
    piece.new_turn()
    piece.mode = BATTLOID
    hangars.put_inside(battle, piece, ship, ABOARD)
    _note(battle, "places {unit} aboard {what}", piece, ship.name)


def _damage(battle: Battle, piece: Body, number: int) -> None:
    _in_play(piece)
    _note(battle, f"deals {number} damage to {{unit}}", piece)
    if isinstance(piece, Ship):
        damage.damage_ship(battle, piece, number)
    elif isinstance(piece, Group):
        damage.kill(battle, piece, number)


def _disable(battle: Battle, ship: Ship, system: System) -> None:
    _in_play(ship)
    if system.left == 0:
        raise IllegalOrderError(f"{ship.name} has already lost {system.name}.")
    _note(battle, "knocks out {unit}'s {what}", ship, system.name)
    damage.knock_out(battle, ship, system, "GM")


def _repair(battle: Battle, ship: Ship, system: System | None = None) -> None:
    _in_play(ship)
    for each in ship.systems if system is None else [system]:
        each.left = each.whole
    if system is None:
        ship.hull, ship.crew_lost = ship.full_hull, 0
    ship.survey()
    text = "repairs {unit}" if system is None else "repairs {unit}'s {what}"
    _note(battle, text, ship, "" if system is None else system.name)


def _remove(battle: Battle, pieces: list[Body]) -> None:
    for piece in pieces:
        _note(battle, "removes {unit}", piece)
        if isinstance(piece, Ship):
            damage.take_out_ship(battle, piece, REMOVED)
        elif isinstance(piece, Group):
            damage.take_out_group(battle, piece, REMOVED)


def _hand_over(bot: bool, text: str) -> Callable[[Battle, list[Body]], None]:
    def apply(battle: Battle, pieces: list[Body]) -> None:
        for piece in pieces:
            piece.bot = bot
            _note(battle, text, piece, to=GM_ONLY)

    return apply


def _assign(battle: Battle, pieces: list[Body], name: str) -> None:
    for piece in pieces:
        piece.player, piece.bot = "" if fold(name) in ("gm", "nobody") else tidy(name), False
        _note(battle, "assigns {unit} to {what}", piece, piece.player or "no player")


def _force_end(battle: Battle, side: Side | None = None) -> None:
    _note(battle, "ends the battle")
    battle.end(side, "GM", "the GM rules it one")


def _next_turn(battle: Battle) -> None:
    if battle.over:
        raise IllegalOrderError("The battle is over (D16).")
    _note(battle, "ends the turn")
    sequence.end_turn(battle)


class Override(NamedTuple):
    syntax: str
    apply: Callable[..., None]
    """Takes the battle, then the value of each slot by name."""
    any_time: bool = False
    """It changes no figure, so it may come in the middle of a roll of the dice."""


OVERRIDES = (
    Override("set {piece} {figure} [to] {number}", _set),
    Override("set {piece} mode [to] {mode}", _set_mode),
    Override("place {piece} at {point}", _place),
    Override("place {piece} aboard {ship}", _place_aboard),
    Override("damage {piece} [by] {number}", _damage),
    Override("disable {ship} {system}", _disable),
    Override("repair {ship} [{system}]", _repair),
    Override("remove {pieces}", _remove),
    Override("bot {pieces}", _hand_over(True, "hands {unit} to a bot"), True),
    Override("manual {pieces}", _hand_over(False, "takes {unit} back from its bot"), True),
    Override("assign {pieces} to {name}", _assign, True),
    Override("force winner {side}", _force_end),
    Override("force draw", _force_end),
    Override("next turn", _next_turn),
)


def match(reader: Reader) -> tuple[Override, Values] | None:
    for override in OVERRIDES:
        values = reader.read(override.syntax)
        if values is not None:
            return override, values
    return None


def apply(battle: Battle, override: Override, values: Values) -> None:
    override.apply(battle, **values)
    if battle.phase != PLOTTING:
        return
    for ship in battle.ships:
        # A plot that the override made illegal has to be written again.
        if not ship.out and plot_objection(ship, ship.turning, ship.burn):
            ship.turning, ship.burn, ship.due = 0, 0, True


def slots(battle: Battle) -> dict[str, Slot]:
    """The slots of an order, and those that only overrides and whole sides use."""
    bodies = wording.present(battle)
    crowds = [(body.name, [body]) for body in bodies]
    crowds += [(side.name, [b for b in bodies if b.side is side]) for side in battle.sides]

    def crowd(reader: Reader, at: int, values: Values) -> Readings:
        return reader.named(at, "a ship, a group or a side", [*crowds, ("all", bodies)])

    def pieces(reader: Reader, at: int, values: Values) -> Readings:
        for lists, end in reader.several(at, values, crowd):
            yield [body for each in lists for body in each], end

    def figure(reader: Reader, at: int, values: Values) -> Readings:
        return reader.named(at, "a figure", [(f, f) for f in _figures(battle, values["piece"])])

    return wording.slots(battle) | {
        "pieces": pieces,
        "figure": figure,
        "side": lambda r, at, _: r.named(at, "a side", [(s.name, s) for s in battle.sides]),
        "number": lambda reader, at, _: reader.number(at, 0, limits.NUMBER),
        "name": lambda reader, at, _: reader.free(at, "a name"),
    }
