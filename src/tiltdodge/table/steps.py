"""Runs one command against a fight's stored state, and stores what comes of it."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from tiltdodge.core.events import Event
from tiltdodge.core.game import Piece
from tiltdodge.dice.secret import read_faces
from tiltdodge.errors import TiltdodgeError
from tiltdodge.games import game_named
from tiltdodge.table.commitments import HIDDEN_BASE, Drawn, commitments, ever_drawn
from tiltdodge.table.dice_owners import DiceOwners
from tiltdodge.table.referee import Command, Referee
from tiltdodge.table.seen_dice import earlier_attempts, leads_on
from tiltdodge.table.sight import GM, Viewer
from tiltdodge.table.store import Changes, State, Step, Store, changed, difference
from tiltdodge.table.tape import ROLL_FOR_ME, Entry, Question, Tape, Waiting, departure, die_key

OWN_DICE = "own dice"
REROLL = Event("GM", "The GM calls for a reroll", "override")
_DESK = "desk"


class Pending(msgspec.Struct):
    """A step that waits for an answer. The stored state is as far as it has got."""

    command: Command
    opener: int
    rewind: Changes
    """What turns the stored state back into the step's start."""
    tape: list[Entry]
    told: int
    """How many of its events are stored."""
    question: Question


class Desk(msgspec.Struct):
    """The table's own share of the state. Undo restores it."""

    drawn: Drawn = Drawn()
    """Dice numbered higher were drawn only by undone steps, which may be taken again."""
    pending: Pending | None = None


class Present:
    """A fight as it stands, in memory."""

    def __init__(self, referee: Referee, state: State, desk: Desk, store: Store) -> None:
        self.referee = referee
        self.state = state
        self.desk = desk
        self.revision = store.revision()
        self.stamp = store.stamp()

    @classmethod
    def load(cls, store: Store, past: State | None = None) -> "Present":
        """The fight as it stands or, given a state from `Store.history`, as it stood."""
        state = dict(past or store.state())
        try:
            desk = msgspec.msgpack.decode(state.pop(_DESK), type=Desk)
            referee = game_named(store.fact("game")).referee().restore(state)
        except (LookupError, TypeError, ValueError) as error:
            raise store.damaged(error) from None
        return cls(referee, state, desk, store)

    @property
    def question(self) -> Question | None:
        return None if self.desk.pending is None else self.desk.pending.question

    @property
    def asked(self) -> Piece | None:
        return None if self.question is None else self.referee.game.pieces()[self.question.unit]

    def at_start_of_step(self) -> Referee:
        """A referee of its own for the state from which the waiting step runs, or the next one."""
        rewind = {} if self.desk.pending is None else self.desk.pending.rewind
        return type(self.referee).restore(changed(self.state, rewind))


class Manner(msgspec.Struct, frozen=True):
    """Who takes a step, and with what dice."""

    viewer: Viewer = GM
    faces: Sequence[int] = ()
    agent: str = ""
    """What spoke, if no person did: a bot, or posted orders."""
    all_bots: bool = False
    fresh_dice: bool = False
    """Never the dice that it had before an undo: a reroll."""

    @property
    def by(self) -> str:
        return self.agent or str(self.viewer)


def take_step(
    store: Store, present: Present, command: Command, manner: Manner
) -> tuple[Present, list[int]]:
    """Returns the new present and the faces left over. The old present is spent, even on error."""
    pending, id = present.desk.pending, store.next_id()
    if pending is None:
        referee, start, opening, opener = present.referee, present.state, command, id
    else:
        referee, start = present.at_start_of_step(), changed(present.state, pending.rewind)
        opening, opener = pending.command, pending.opener
    tape = _tape(store, present.desk, command, manner)
    tape.owners = DiceOwners(referee.game, manner.viewer, store.record(OWN_DICE, list[str], []))
    # An undo past a reveal must not bring back dice that everyone can now work out.
    spent = present.desk.drawn.at_least(commitments(store)[-1].after)
    retracing = spent != tape.drawn and not manner.fresh_dice
    attempts = earlier_attempts(store, command) if retracing else []
    tape.seen.extend(next(filter(None, (_dice_of(store, old, spent) for old in attempts)), ()))
    question = _run(referee, opening, tape)

    state, events = referee.save(), referee.game.log or []
    if pending is not None:
        _check_lines(store, opener, events[: pending.told])
    desk = Desk(spent.including(entry.die for entry in tape.entries if entry.die is not None))
    if question is not None:
        question.id = pending.question.id if pending else 0
        # A question that an override leaves as it was keeps its id, and its players' buttons.
        if pending is None or command.kind != "override" or question != pending.question:
            question.id = _question_id(store, referee.game.pieces()[question.unit])
        rewind = difference(state, start)
        desk.pending = Pending(opening, opener, rewind, tape.entries, len(events), question)
    news = [REROLL] * manner.fresh_dice + events[pending.told if pending else 0 :]
    stops_at = opener if command.kind == "answer" else id
    step = Step(id, 0, stops_at, command.kind, command.text, manner.by, news)
    if leads_on(step) and not attempts:
        desk.drawn = tape.drawn
    store.append(step, with_desk(present.state, present.desk), with_desk(state, desk))
    store.set_record("dice drawn", tape.drawn)
    return Present(referee, state, desk, store), list(tape.faces)


def _question_id(store: Store, asked: Piece) -> int:
    """Hidden pieces have a series of their own, or the gaps in the other would count them."""
    series, base = ("questions", 0) if asked.known_to_all() else ("hidden questions", HIDDEN_BASE)
    id = int(store.fact(series, base)) + 1
    store.set_fact(series, id)
    return id


def with_desk(state: State, desk: Desk) -> State:
    return {**state, _DESK: msgspec.msgpack.encode(desk)}


def _tape(store: Store, desk: Desk, command: Command, manner: Manner) -> Tape:
    commitment, pending = commitments(store)[-1], desk.pending
    drawn = ever_drawn(store)
    tape = Tape(commitment.secret, drawn.open, manner.faces, pending.tape if pending else ())
    tape.screen.drawn, tape.hidden.drawn = drawn.screened, drawn.hidden
    tape.all_bots = manner.all_bots
    if pending is not None and pending.question.dice:
        tape.called_for = pending.question.key
        if command.text != ROLL_FOR_ME:
            tape.faces.extendleft(reversed(read_faces(command.text)))
    elif pending is not None and command.text:
        kind: Literal["override", "answer"] = "override" if command.kind == "override" else "answer"
        tape.reply = Entry(kind, "", command.text, manner.by)
    return tape


def _dice_of(store: Store, step: Step, spent: Drawn) -> list[Entry]:
    """The numbered dice of an undone step that no other has used since, in order."""
    desk = store.changed_by(step.id).get(_DESK)
    pending = None if desk is None else msgspec.msgpack.decode(desk, type=Desk).pending
    logged = [
        Entry("die", die_key(roll.rule, roll.who, roll.purpose, die.sides), die=die)
        for event in step.events
        for roll in event.rolls
        for die in roll.dice
    ]
    # A step that stopped to ask may have rolled more than it had logged.
    entries = logged if pending is None else pending.tape
    return [each for each in entries if each.die and spent.including([each.die]) != spent]


def _check_lines(store: Store, opener: int, again: list[Event]) -> None:
    """A rerun may word the lines already shown differently, but must keep to their figures."""
    shown = [event for step in store.steps(opener - 1) for event in step.events if event != REROLL]
    if list(map(_figures, shown)) != list(map(_figures, again)):
        raise departure()


def _figures(event: Event) -> tuple[object, ...]:
    return (
        *(event.unit, event.target, event.n, event.total, event.against, event.outcome),
        [roll.value for roll in event.rolls],
        sorted((modifier.plus, modifier.times, modifier.over) for modifier in event.modifiers),
    )


def _run(referee: Referee, command: Command, tape: Tape) -> Question | None:
    referee.attach(tape)
    question = None
    try:
        referee.perform(command)
    except Waiting as waiting:
        question = waiting.question
    except TiltdodgeError:
        # What was accepted the first time is refused now.
        if not tape.replaying:
            raise
    tape.finish()
    return question
