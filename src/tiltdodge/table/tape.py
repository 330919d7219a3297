"""Waiting for a person.

A step that needs an answer stops, and runs again from its start when the answer comes. The tape
holds every die, answer and override so far, each under a key of rule, piece and purpose, so that
the rerun either takes the same course or is caught departing from it.
"""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from msgspec import Struct

from tiltdodge.core.choices import Chooser, Prompt
from tiltdodge.core.events import literal
from tiltdodge.core.game import Game, Piece
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.record import Die, Roll
from tiltdodge.dice.roller import NOBODY, Purpose, RecordingRoller
from tiltdodge.dice.secret import SecretRoller, digest, screen_number, typed_die
from tiltdodge.errors import SaveError
from tiltdodge.names import fold, pick
from tiltdodge.table.commitments import HIDDEN_BASE, Drawn
from tiltdodge.table.dice_owners import DiceOwners

T = TypeVar("T")
ROLL_FOR_ME = "auto"


class Entry(Struct, frozen=True, omit_defaults=True):
    kind: Literal["die", "own roll", "answer", "override"]
    key: str = ""
    text: str = ""
    by: str = ""
    die: Die | None = None


def die_key(rule: str, who: int, purpose: str, sides: int) -> str:
    return f"{rule} {who} {purpose} D{sides}"


class Option(Struct, frozen=True):
    text: str
    cost: int = 0
    rule: str = ""
    syntax: str = ""
    """Its wording in the terms of `core.grammar`, which shows the details that could be added."""
    words: dict[str, str] = {}
    """The text of each slot that it fills, so that a front end can group options."""


class Question(Struct, omit_defaults=True):
    """`text` is a template over {unit} and {target}, the attacker."""

    rule: str
    purpose: str
    unit: int
    text: str
    options: list[Option]
    target: int = NOBODY
    for_gm: bool = False
    id: int = 0
    dice: str = ""
    """Set when the answer is the faces of physical dice."""
    faces: int = 0

    @property
    def key(self) -> str:
        return f"{self.rule} {self.unit} {self.purpose}"


class OwnRolls(Struct):
    """What a player's post says that they rolled for an attack. Each counts once."""

    who: int
    strike: int
    dice: str
    damage: int


class Waiting(Exception):  # noqa: N818 - not an error
    def __init__(self, question: Question) -> None:
        self.question = question


class Tape(RecordingRoller):
    """The dice and the answers of one run of one step."""

    def __init__(
        self, secret: bytes, drawn: int, faces: Iterable[int], entries: Iterable[Entry] = ()
    ) -> None:
        super().__init__()
        self.open = SecretRoller(digest(secret), drawn)
        self.screen = SecretRoller(secret)
        self.hidden = SecretRoller(secret, HIDDEN_BASE)
        self.faces = deque(faces)
        self.entries = list(entries)
        self.seen: deque[Entry] = deque()
        """The dice that this step had before it was undone, for as long as it rolls the same."""
        self.reply: Entry | None = None
        """What a person has just said to the question at the end of the tape."""
        self.called_for = ""
        """The key of the question, if it was a call for dice that has just been answered."""
        self.all_bots = False
        """Bots answer for everyone."""
        self.owners: DiceOwners | None = None
        self.own: OwnRolls | None = None
        self.apply_override: Callable[[str], None] = lambda text: None
        self._played = 0
        self._announced = 0
        """Rolls still to come, whose dice have been called for already."""

    @property
    def drawn(self) -> Drawn:
        return Drawn(self.open.drawn, self.screen.drawn, self.hidden.drawn)

    @property
    def replaying(self) -> bool:
        """Whether the run has yet to reach the point at which it last stopped."""
        return self._played < len(self.entries) or self.reply is not None or self.called_for != ""

    def die(self, why: Purpose, who: int, sides: int) -> int:
        own = self.own
        if own and own.strike and (why.name, who, why.secret) == ("strike", own.who, False):
            face, own.strike = own.strike, 0
        else:
            face = 0
        if kept := self._own_roll(why, who, "D20", face):
            self._rolls.append(Roll(why.rule, why.name, who, [Die(sides, kept)], kept, own=True))
            return kept
        self._call_for(why, who, 1, sides)
        return super().die(why, who, sides)

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        self._call_for(why, who, count, sides)
        return super().successes(why, who, count, sides, low, high)

    def score(self, why: Purpose, who: int, count: int, scores: list[int]) -> int:
        self._call_for(why, who, count, len(scores))
        return super().score(why, who, count, scores)

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        own, notation, value = self.own, dice.spell(repeats), 0
        if own and (why.name, who, fold(notation)) == ("damage", own.who, own.dice):
            possible = dice.low * repeats <= own.damage <= dice.high * repeats
            value, own.dice = own.damage * possible, ""
        if kept := self._own_roll(why, who, notation, value):
            self._rolls.append(Roll(why.rule, why.name, who, [], kept, notation, own=True))
            return kept
        self._call_for(why, who, repeats * sum(t.count for t in dice.terms), dice.spell(repeats))
        return super().total(why, who, dice, repeats)

    def announce(self, why: Purpose, who: int, sides: int, names: list[str]) -> None:
        self._call_for(why, who, len(names), sides, f", in order: {literal(', '.join(names))}")
        self._announced = len(names)

    def draw(self, why: Purpose, who: int, sides: int) -> Die:
        key = die_key(why.rule, who, why.name, sides)
        entry = self._play(key)
        if entry is None:
            if self.replaying:
                raise departure()
            entry = self._record(Entry("die", key, die=self._new_die(why, who, sides)))
        assert entry.die is not None
        return entry.die

    def ask(
        self,
        pose: Callable[[], Question | None],
        unasked: Callable[[], tuple[str, str] | None],
        read: Callable[[Entry], T],
    ) -> T | None:
        """Get an answer, or raise Waiting. None means that there is nothing (left) to ask.

        `unasked` gives the answer of a standing order or a bot, and which it was.
        """
        while (question := pose()) is not None:
            entry = self._play(question.key)
            if entry is None and self.reply is not None:
                reply, self.reply = self.reply, None
                entry = self._record(Entry(reply.kind, question.key, reply.text, reply.by))
            if entry is None:
                if self.replaying:
                    raise departure()
                answer = unasked()
                if answer is None:
                    raise Waiting(question)
                entry = self._record(Entry("answer", question.key, *answer))
            if entry.kind == "answer":
                return read(entry)
            self.apply_override(entry.text)
        return None

    def finish(self) -> None:
        if self.replaying:
            raise departure()

    def _own_roll(self, why: Purpose, who: int, notation: str, value: int) -> int:
        """A player's `value`, or the one that the tape has here, or else 0."""
        if self._played < len(self.entries):
            entry = self.entries[self._played]
            own = entry.kind == "own roll" and entry.key == f"{why.rule} {who} {notation}"
            self._played += own
            return int(entry.text) if own else 0
        if value:
            self._record(Entry("own roll", f"{why.rule} {who} {notation}", str(value)))
        return value

    def _typed(self, why: Purpose, who: int) -> bool:
        return bool(self.faces) and (self.owners is None or self.owners.may_type(why, who))

    def _new_die(self, why: Purpose, who: int, sides: int) -> Die:
        if self._typed(why, who):
            return typed_die(why, sides, self.faces.popleft())
        screened = self.owners is not None and self.owners.screened(why, who)
        if self.seen:
            old, key = self.seen.popleft(), die_key(why.rule, who, why.name, sides)
            if old.die is not None and (old.key, old.die.number < 0) == (key, screened):
                return old.die
            self.seen.clear()
        if self.owners is None or not screened:
            return self.open.draw(why, who, sides)
        die = (self.hidden if self.owners.hidden(why, who) else self.screen).draw(why, who, sides)
        return Die(sides, die.face, screen_number(die.number))

    def _call_for(self, why: Purpose, who: int, faces: int, kind: int | str, of: str = "") -> None:
        """Stop for someone who rolls their own dice. The tape keeps the faces, not the call."""
        announced, self._announced = self._announced > 0, max(0, self._announced - 1)
        if faces == 0 or self._played < len(self.entries):
            return
        dice = kind if isinstance(kind, str) else f"{faces if faces > 1 else ''}D{kind}"
        text = f"{{unit}} rolls {dice} for {why.name}{of}"
        call = Question(why.rule, "roll", who, text, [Option(ROLL_FOR_ME)], dice=dice, faces=faces)
        if self.called_for == call.key:
            self.called_for = ""
        elif not (announced or self.replaying or self.all_bots or self._typed(why, who)) and (
            self.owners is not None and self.owners.by_hand(why, who)
        ):
            raise Waiting(call)

    def _play(self, key: str) -> Entry | None:
        if self._played == len(self.entries):
            return None
        entry = self.entries[self._played]
        if entry.key != key:
            raise departure()
        self._played += 1
        return entry

    def _record(self, entry: Entry) -> Entry:
        self.entries.append(entry)
        self._played += 1
        return entry


def departure() -> SaveError:
    return SaveError(
        "The waiting order no longer runs as it did, as can happen after an upgrade. Nothing was "
        'changed. Give the order "restart" to run it again from its beginning.'
    )


class TapeChooser(Chooser):
    """Puts a rule's prompts to the people at the table."""

    def __init__(self, tape: Tape) -> None:
        self._tape = tape

    def moot(self, game: Game, piece: Piece) -> bool:
        """Whether an override has left nothing to ask."""
        return False

    def choose(self, game: Game, piece: Piece, prompt: Prompt) -> str:
        options = [Option(option) for option in prompt.options]
        question = Question(prompt.rule, "choice", piece.id, prompt.text, options)
        question.for_gm = prompt.for_gm

        def unasked() -> tuple[str, str] | None:
            by_bot = self._tape.all_bots or (piece.bot and not (prompt.for_gm and piece.player))
            return (prompt.unattended, "bot") if by_bot else None

        def read(entry: Entry) -> str:
            # The answer may follow the piece's name, as an order would.
            named = entry.text[: len(piece.name) + 1].casefold() == piece.name.casefold() + " "
            return pick(entry.text[len(piece.name) * named :], prompt.options, "option")

        def pose() -> Question | None:
            return None if self.moot(game, piece) else question

        return self._tape.ask(pose, unasked, read) or prompt.options[0]
