"""The GM's overrides: how one is declared, read and applied, and those that every game has."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from tiltdodge.core import forms, grammar
from tiltdodge.core.events import EVERYONE, GM_ONLY
from tiltdodge.core.game import IN_RESERVE, Game, Piece, Side
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.names import fold, tidy


class Override(NamedTuple):
    """All of one override. Its reading, completion, button and form come from this."""

    syntax: str
    apply: Callable[..., None]
    """Takes the game, then the value of each slot by name."""
    title: str = ""
    """Of its button: on each sheet if it begins with a unit, and on each side if with several."""
    labels: Mapping[str, str] = {}
    """For the fields that it calls otherwise than `Overrides.fields` does."""
    suits: Callable[[Any], bool] = lambda view: True
    """Whether a piece's sheet has the button."""
    for_players: bool = False
    """They may use it on their own units."""

    @property
    def name(self) -> str:
        return forms.name_of(self.syntax)

    @property
    def slots(self) -> list[str]:
        return grammar.all_slots(self.syntax)

    @property
    def required(self) -> list[str]:
        return grammar.slots_in(grammar.pattern(self.syntax))


class Field(NamedTuple):
    """A slot on a form. One that takes names is a list to pick from, unless it is `typed`."""

    label: str = ""
    example: str = ""
    """On a list, what it means to pick nothing."""
    typed: bool = False


class Overrides:
    """A game's overrides, for someone who knows of the pieces `present`."""

    declared: ClassVar[Sequence[Override]]
    fields: ClassVar[Mapping[str, Field]] = {"number": Field("value"), "text": Field("order")}

    def __init__(self, game: Game, present: Sequence[Piece], slots: Mapping[str, Slot]) -> None:
        self.game, self._present = game, present
        self._slots: dict[str, Slot] = {
            "units": self._units,
            "side": lambda r, at, _: r.named(at, "a side", [(s.name, s) for s in game.sides]),
            "name": lambda reader, at, _: reader.new_name(at),
            "text": _anything,
            **slots,
        }

    def reader(self, text: str) -> Reader:
        """It has the slots of an order too."""
        return forms.reader_for(text, self._slots)

    def allowed(self, for_gm: bool) -> list[Override]:
        return [override for override in self.declared if for_gm or override.for_players]

    def match(self, reader: Reader, for_gm: bool = True) -> tuple[Override, Values] | None:
        for override in self.allowed(for_gm):
            values = reader.read(override.syntax)
            if values is not None:
                return override, values
        return None

    def apply(self, text: str) -> None:
        """The text has been checked, though perhaps by a version that let a name be anything."""
        reader = self.reader(text)
        former = {"name": _anything, "label": _anything, "side": _any_side}
        found = self.match(reader) or self.match(forms.reader_for(text, self._slots | former))
        if found is None:
            raise reader.error()
        self.run(*found)

    def run(self, override: Override, values: Values) -> None:
        override.apply(self.game, **values)

    def choices(self, words: Mapping[str, str], slot: str) -> list[str]:
        """The names that a slot could hold, given the `words` of some before it."""
        values: Values = {}
        for before, text in words.items():
            field = Reader(text, self._slots, one_field=True)
            read = field.read(f"{{{before}}}", 0, values)
            if read is None:
                raise field.error()
            values = read
        blank = Reader("", self._slots)
        blank.read(f"{{{slot}}}", 0, values)
        return [name for _, name in blank.completions()]

    def _units(self, reader: Reader, at: int, values: Values) -> Readings:
        present = self._present
        groups = [(piece.name, [piece]) for piece in present]
        for side in dict.fromkeys(piece.side for piece in present):
            groups.append((side.name, [piece for piece in present if piece.side is side]))
        groups.append(("all", list(present)))
        lists = reader.several(at, values, lambda r, at, _: r.named(at, "a unit or a side", groups))
        for found, end in lists:
            yield [piece for group in found for piece in group], end


def _anything(reader: Reader, at: int, values: Values) -> Readings:
    return reader.free(at, "more")


def _any_side(reader: Reader, at: int, values: Values) -> Readings:
    return ((Side(-1, name), end) for name, end in reader.free(at, "a side"))


def note(
    game: Game,
    text: str,
    unit: Piece | None = None,
    what: str = "",
    figures: str = "",
    audience: str = EVERYONE,
) -> None:
    game.tell(
        "GM", f"The GM {text}", unit, what=what, figures=figures, audience=audience, kind="override"
    )


def flag(
    attribute: str, value: bool, text: str, audience: str = GM_ONLY
) -> Callable[[Game, list[Piece]], None]:
    def apply(game: Game, units: list[Piece]) -> None:
        for unit in units:
            setattr(unit, attribute, value)
            note(game, text, unit, audience=audience)

    return apply


def assign(game: Game, units: list[Piece], name: str) -> None:
    for unit in units:
        unit.player = "" if fold(name) in ("gm", "nobody") else tidy(name)
        unit.bot = False
        note(game, "assigns {unit} to {what}", unit, unit.player or "no player")


def hand_to_bot(game: Game, units: Sequence[Piece], level: str = "") -> None:
    for unit in units:
        unit.bot = True
        unit.bot_level = level or unit.bot_level
        note(game, "hands {unit} to a bot ({what})", unit, unit.bot_level, audience=GM_ONLY)
    for reserve in _reserves_behind(game, units):
        reserve.bot, reserve.bot_level = True, level or reserve.bot_level


def _take_from_bot(game: Game, units: list[Piece]) -> None:
    flag("bot", False, "takes {unit} back from its bot")(game, units)
    for reserve in _reserves_behind(game, units):
        reserve.bot = False


def _reserves_behind(game: Game, units: Sequence[Piece]) -> list[Piece]:
    """No one can name those yet to come, so they go with all the rest of the GM's side."""
    named = {unit.id for unit in units}
    unplayed = [piece for piece in game.pieces() if not piece.player]
    whole = {unit.side.index for unit in units if not unit.player} - {
        piece.side.index for piece in unplayed if not piece.out and piece.id not in named
    }
    return [piece for piece in unplayed if piece.out == IN_RESERVE and piece.side.index in whole]


def _end(contest: str, game: Game, side: Side | None = None) -> None:
    note(game, f"ends the {contest}")
    game.end(side, "GM", "the GM rules it one")


def endings(contest: str) -> tuple[Override, ...]:
    """`contest` is what the game calls one: a fight, a battle."""
    end = partial(_end, contest)
    return (
        Override("force winner {side}", end, "Declare a winner"),
        Override("force draw", end, "Declare a draw"),
    )


ASSIGN = Override("assign {units} to {name}", assign, "assign", {"name": "player, or nobody"})
MANUAL = Override("manual {units}", _take_from_bot, "manual", suits=lambda view: view.bot)
