"""The GM's overrides in a battle, and how they are worded. docs/fleet.md lists them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from tiltdodge import limits
from tiltdodge.core.game import REMOVED
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.fleet.engine import damage, hangars, sequence
from tiltdodge.fleet.engine.battle import PLOTTING, Battle
from tiltdodge.fleet.engine.geometry import COURSES, Body
from tiltdodge.fleet.engine.groups import ABOARD, BATTLOID, MODES, SPACE, Group
from tiltdodge.fleet.engine.helm import plot_objection
from tiltdodge.fleet.engine.ships import Ship, System
from tiltdodge.fleet.engine.specs import FASTEST
from tiltdodge.fleet.orders import wording
from tiltdodge.fleet.table import forces
from tiltdodge.table import mission_overrides
from tiltdodge.table.overrides import (
    ASSIGN,
    MANUAL,
    Field,
    Override,
    Overrides,
    endings,
    note,
)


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
    note(battle, f"sets {{unit}}'s {figure} to {number}", piece)


def _set_mode(battle: Battle, piece: Body, mode: int) -> None:
    if not isinstance(piece, Group) or not piece.mecha:
        raise IllegalOrderError("Only mecha have modes (FT-7).")
    piece.mode, piece.transforming = mode, False
    note(battle, "sets {unit}'s mode to {what}", piece, MODES[mode])


def _place(battle: Battle, piece: Body, point: tuple[float, float]) -> None:
    _in_play(piece)
    piece.x, piece.y = point
    if isinstance(piece, Group):
        piece.station = SPACE
        piece.assaulting = piece.leaving = piece.hidden = False
    note(battle, "places {unit} at {what}", piece, f"{piece.x:g}, {piece.y:g}")


def _place_aboard(battle: Battle, piece: Body, ship: Ship) -> None:
    _in_play(piece)
    _in_play(ship)
    if not isinstance(piece, Group) or not piece.mecha or piece.side.backs(ship.side):
        raise IllegalOrderError("Only mecha go aboard, and only aboard an enemy ship (FT-12).")
    if ship.hidden:
        raise IllegalOrderError(f"{ship.name} is hidden, and has to be revealed first (D20).")
    piece.hidden = False
    piece.new_turn()
    piece.mode = BATTLOID
    hangars.put_inside(battle, piece, ship, ABOARD)
    note(battle, "places {unit} aboard {what}", piece, ship.name)


def _damage(battle: Battle, piece: Body, number: int) -> None:
    _in_play(piece)
    note(battle, f"deals {number} damage to {{unit}}", piece)
    if isinstance(piece, Ship):
        damage.damage_ship(battle, piece, number)
    elif isinstance(piece, Group):
        damage.kill(battle, piece, number)


def _disable(battle: Battle, ship: Ship, system: System) -> None:
    _in_play(ship)
    if system.left == 0:
        raise IllegalOrderError(f"{ship.name} has already lost {system.name}.")
    note(battle, "knocks out {unit}'s {what}", ship, system.name)
    damage.knock_out(battle, ship, system, "GM")


def _repair(battle: Battle, ship: Ship, system: System | None = None) -> None:
    _in_play(ship)
    for each in ship.systems if system is None else [system]:
        each.left = each.whole
    if system is None:
        ship.hull, ship.crew_lost = ship.full_hull, 0
    ship.survey()
    text = "repairs {unit}" if system is None else "repairs {unit}'s {what}"
    note(battle, text, ship, "" if system is None else system.name)


def _remove(battle: Battle, units: list[Body]) -> None:
    for piece in units:
        note(battle, "removes {unit}", piece)
        if isinstance(piece, Ship):
            damage.take_out_ship(battle, piece, REMOVED)
        elif isinstance(piece, Group):
            damage.take_out_group(battle, piece, REMOVED)


def _next_turn(battle: Battle) -> None:
    if battle.over:
        raise IllegalOrderError("The battle is over (D16).")
    note(battle, "ends the turn")
    sequence.end_turn(battle)


def _live(view: Any) -> bool:
    return not view.out


def _ship(view: Any) -> bool:
    return _live(view) and hasattr(view, "hull")


def _mecha(view: Any) -> bool:
    return _live(view) and bool(getattr(view, "mode", None))


NEXT_TURN = Override("next turn", _next_turn, "End the turn")
OVERRIDES = (
    Override(
        "add [{count}] {model} to {side} [as {name}] [at {point}] [facing {course}] [in {due}]"
        " [{secrecy}]",
        forces.add,
        "Reinforcements",
        {"due": "arrives in turn"},
    ),
    Override("set {piece} {figure} [to] {number}", _set),
    Override("set {piece} mode [to] {mode}", _set_mode, "mode", suits=_mecha),
    Override("place {piece} at {point}", _place, "place", suits=_live),
    Override("place {piece} aboard {ship}", _place_aboard, "place aboard", suits=_mecha),
    Override(
        "damage {piece} [by] {number}", _damage, "damage", {"number": "points or craft"}, _live
    ),
    Override("disable {ship} {system}", _disable),
    Override("repair {ship} [{system}]", _repair, "repair", {"system": "only"}, _ship),
    ASSIGN._replace(apply=forces.assign),
    Override("bot {units} [as {level}]", forces.hand_to_bot, "bot", suits=_live),
    MANUAL._replace(apply=forces.take_from_bot),
    Override("hide {units}", forces.hide, "hide", suits=lambda v: _ship(v) and not v.hidden),
    Override("reveal {units}", forces.reveal, "reveal", suits=lambda v: _ship(v) and v.hidden),
    Override("remove {units}", _remove, "remove"),
    NEXT_TURN,
    *mission_overrides.overrides("battle", "turn"),
    *endings("battle"),
)


class FleetOverrides(Overrides):
    game: Battle
    declared = OVERRIDES
    fields: ClassVar[Mapping[str, Field]] = {
        **Overrides.fields,
        **mission_overrides.FIELDS,
        "model": Field("ship or group"),
        "point": Field("position", "4, -2.5"),
        "course": Field(example="1 to 12"),
        "system": Field(example="the whole ship"),
        "level": Field(example="as before"),
        "secrecy": Field("shown", "openly"),
    }

    def __init__(
        self,
        battle: Battle,
        scenario: FleetScenario,
        joined: dict[int, forces.Reinforcement],
        knows: wording.Knows,
    ) -> None:
        self._scenario, self._joined = scenario, joined
        present = wording.present(battle, knows)
        met = [
            body.side for body in battle.bodies() if knows is wording.everyone or body in present
        ]
        sides = {side.name: side for side in met}
        slots: dict[str, Slot] = {
            **mission_overrides.slots(battle),
            "figure": self._figure,
            "model": self._model,
            "number": lambda reader, at, _: reader.number(at, 0, limits.NUMBER),
            "side": lambda reader, at, _: reader.named(at, "a side", sides.items()),
            "level": lambda reader, at, _: reader.slot("regular|ace", at),
            "secrecy": lambda reader, at, _: reader.named(at, '"hidden"', [("hidden", True)]),
        }
        super().__init__(battle, present, wording.slots(battle, knows) | slots)

    def run(self, override: Override, values: Values) -> None:
        super().run(override, values | ({"joined": self._joined} if "model" in values else {}))
        if self.game.phase != PLOTTING:
            return
        for ship in self.game.ships:
            # A plot that the override made illegal has to be written again.
            if not ship.out and plot_objection(ship, ship.turning, ship.burn):
                ship.turning, ship.burn, ship.due = 0, 0, True

    def _model(self, reader: Reader, at: int, values: Values) -> Readings:
        models = forces.models(self._scenario)
        yield from reader.named(at, "a design or a type of group", models.items())
        yield from reader.among(at, [(f"{name}s", model) for name, model in models.items()])

    def _figure(self, reader: Reader, at: int, values: Values) -> Readings:
        return reader.named(at, "a figure", [(f, f) for f in _figures(self.game, values["piece"])])
