"""The one filter: what each viewer may know. All that is shown to anyone is built through it."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.core.events import EVERYONE, OWN_SIDE, Event, Modifier
from tiltdodge.core.game import IN_RESERVE, Game, Piece, Side
from tiltdodge.dice.record import PHYSICAL, Roll
from tiltdodge.dice.roller import NOBODY
from tiltdodge.dice.secret import UNNUMBERED
from tiltdodge.names import fold
from tiltdodge.table.store import Step

_PLACEHOLDER = re.compile(r"\{(unit|target|n|what)\}")
UNSEEN = "an unseen attacker"


class Viewer(Struct, frozen=True):
    """The GM, a player by name, or with neither the public: a shared screen or a forum."""

    player: str = ""
    gm: bool = False

    def __str__(self) -> str:
        return "GM" if self.gm else self.player or "the public"


GM = Viewer(gm=True)
PUBLIC = Viewer()


class Line(Struct, omit_defaults=True):
    """An event as one viewer may read it. Its strings are plain text, with users' names in them."""

    text: str
    rule: str
    kind: str = ""
    rolls: list[Roll] = []
    modifiers: list[Modifier] = []
    total: int | None = None
    against: int | None = None
    outcome: str = ""
    figures: str = ""
    aside: bool = False
    """It is only a roll, such as damage or initiative, which an account can do without."""
    opens: bool = False
    """It is the first that the viewer reads of an order or an override."""


class Sight:
    def __init__(self, game: Game, viewer: Viewer) -> None:
        self.viewer = viewer
        self._pieces = game.pieces()
        played = [piece for piece in self._pieces if piece.player]
        sides = {piece.side for piece in played if not viewer.player or self.commands(piece)}
        self.sides = sides or set(game.sides)
        # A player knows what any side of theirs does. The public is read by every side.
        self._among = any if viewer.player and sides else all

    def commands(self, piece: Piece) -> bool:
        return self.viewer.gm or (
            piece.player != "" and fold(piece.player) == fold(self.viewer.player)
        )

    def knows(self, piece: Piece) -> bool:
        return self.commands(piece) or self._among(map(piece.known_to, self.sides))

    def sees(self, piece: Piece) -> bool:
        return piece.exists() and self.knows(piece)

    def reads(self, piece: Piece) -> bool:
        """Whether the viewer may read its figures: M.D.C., ammunition, bonuses."""
        return (self.viewer.gm or piece.open or self.sides_with(piece)) and self.knows(piece)

    def sides_with(self, piece: Piece) -> bool:
        """Whether the viewer shares the secrets of its side."""
        return self.commands(piece) or self.shares(piece.side)

    def shares(self, side: Side) -> bool:
        return self.viewer.gm or self._among(map(side.backs, self.sides))

    def lines(self, events: Iterable[Event]) -> list[Line]:
        return [line for event in events if (line := self.line(event)) is not None]

    def of_step(self, step: Step, *answers: Step) -> list[Line]:
        """An order that stopped for physical dice has its first line in one of its `answers`."""
        lines = self.lines(event for each in (step, *answers) for event in each.events)
        if lines:
            lines[0].opens = step.kind != "answer"
        return lines

    def line(self, event: Event) -> Line | None:
        unit = self._piece(event.unit)
        if not self.viewer.gm and event.audience != EVERYONE:
            ours = unit is not None and self.sides_with(unit)
            if event.audience != OWN_SIDE or not ours:
                return None
        unseen = unit is not None and not self._knew(unit, event)
        target = self._piece(event.target)
        if unseen and not (event.unseen and target is not None and self._knew(target, event)):
            return None
        line = Line(
            self.fill(event.unseen if unseen else event.text, event), event.rule, event.kind
        )
        line.total = _total(event)
        line.outcome = self.fill(event.outcome, event)
        rolled = bool(event.rolls) and event.total is not None
        line.aside = rolled and not (event.kind or event.outcome) and target is None
        secret = not self.viewer.gm and any(roll.secret for roll in event.rolls)
        if secret:
            line.total = None
        elif not unseen and (unit is None or self.reads(unit)):
            line.rolls = [self._shown(roll) for roll in event.rolls if self._may_see(roll)]
            line.modifiers = [self._labeled(modifier) for modifier in event.modifiers]
            line.against = event.against
            line.figures = event.figures
        return line

    def fill(self, template: str, event: Event) -> str:
        """In one pass, so that a name is never read as a placeholder."""

        def word(found: re.Match[str]) -> str:
            if found[1] in ("n", "what"):
                return f"{event.n:,}" if found[1] == "n" else event.what
            piece = self._piece(getattr(event, found[1]))
            if piece is not None and self._knew(piece, event):
                return piece.name
            if found[1] == "target" and event.unseen:
                return "something unseen"
            return UNSEEN.capitalize() if found.start() == 0 else UNSEEN

        return _PLACEHOLDER.sub(word, template)

    def _piece(self, id: int) -> Piece | None:
        return None if id == NOBODY else self._pieces[id]

    def _knew(self, piece: Piece, event: Event) -> bool:
        """What a piece did while hidden stays unknown after it is revealed."""
        seen = self._among((piece.id, side.index) not in event.unseen_by for side in self.sides)
        return self.commands(piece) or (seen and not piece.hidden and piece.id not in event.hidden)

    def _shown(self, roll: Roll) -> Roll:
        """A piece's id, like the number of a die behind the screen, would count hidden units."""
        if self.viewer.gm:
            return roll
        dice = [replace(d, number=UNNUMBERED) if d.number < PHYSICAL else d for d in roll.dice]
        return replace(roll, dice=dice, who=self._places.get(roll.who, NOBODY))

    @cached_property
    def _places(self) -> dict[int, int]:
        known = [piece for piece in self._pieces if piece.out != IN_RESERVE and self.knows(piece)]
        return {piece.id: at for at, piece in enumerate(known)}

    def _labeled(self, modifier: Modifier) -> Modifier:
        """A secret one is still listed, or the total would not add up."""
        if self.viewer.gm or not modifier.secret:
            return modifier
        return Modifier("unknown cause", "GM", modifier.plus, modifier.times, modifier.over)

    def _may_see(self, roll: Roll) -> bool:
        piece = self._piece(roll.who)
        return piece is None or self.reads(piece)


def _total(event: Event) -> int | None:
    """A lone d20 against a strike is rolled as a yes or no, so its total is added up here."""
    if event.total is None and event.against is not None and event.rolls:
        dice = event.rolls[-1].dice
        if len(dice) == 1 and dice[0].sides == 20:
            return dice[0].face + sum(modifier.plus for modifier in event.modifiers)
    return event.total
