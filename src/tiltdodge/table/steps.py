"""Runs one command against a fight's stored state, and stores what comes of it."""

from collections.abc import Iterable

import msgspec

from tiltdodge.core.events import Event
from tiltdodge.table.referee import Command, Referee
from tiltdodge.table.store import Changes, State, Step, Store, changed, difference
from tiltdodge.table.tape import Entry, Question, Tape, Waiting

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
    """The table's own share of the state. Undo restores it, and so repeats the dice."""

    drawn: int = 0
    pending: Pending | None = None


class Present:
    """A fight as it stands, in memory."""

    def __init__(self, referee: Referee, state: State, desk: Desk, revision: int) -> None:
        self.referee = referee
        self.state = state
        self.desk = desk
        self.revision = revision

    @classmethod
    def load(cls, store: Store, kind: type[Referee]) -> "Present":
        state = store.state()
        desk = msgspec.msgpack.decode(state.pop(_DESK), type=Desk)
        return cls(kind.restore(state), state, desk, store.revision())

    @property
    def question(self) -> Question | None:
        return None if self.desk.pending is None else self.desk.pending.question

    def at_start_of_step(self) -> Referee:
        """A referee of its own for the state from which the waiting step runs, or the next one."""
        rewind = {} if self.desk.pending is None else self.desk.pending.rewind
        return type(self.referee).restore(changed(self.state, rewind))


def take_step(
    store: Store,
    present: Present,
    command: Command,
    by: str,
    faces: Iterable[int] = (),
    all_bots: bool = False,
    fresh_dice: bool = False,
) -> tuple[Present, list[int]]:
    """Returns the new present and the faces left over. The old present is spent, even on error."""
    pending, id = present.desk.pending, store.next_id()
    drawn = store.fact("dice drawn", 0) if fresh_dice else present.desk.drawn
    tape = Tape(store.fact("secret"), drawn, faces, pending.tape if pending else ())
    tape.all_bots = all_bots
    if pending is None:
        referee, start, opening, opener = present.referee, present.state, command, id
    else:
        referee, start = present.at_start_of_step(), changed(present.state, pending.rewind)
        opening, opener = pending.command, pending.opener
        if command.text:
            tape.reply = Entry(
                "override" if command.kind == "override" else "answer", "", command.text, by
            )
    referee.attach(tape)
    question = None
    try:
        referee.perform(opening)
    except Waiting as waiting:
        question = waiting.question
    tape.finish()

    state, events = referee.save(), referee.game.log or []
    desk = Desk(tape.drawn)
    if question is not None:
        question.id = pending.question.id if pending else id
        # A question that an override leaves as it was keeps its id, and its players' buttons.
        if pending is None or command.kind != "override" or question != pending.question:
            question.id = id
        rewind = difference(state, start)
        desk.pending = Pending(opening, opener, rewind, tape.entries, len(events), question)
    told = pending.told if pending else 0
    stops_at = opener if command.kind == "answer" else id
    reroll = [Event("GM", "The GM calls for a reroll", "override")] if fresh_dice else []
    step = Step(id, 0, stops_at, command.kind, command.text, by, reroll + events[told:])
    store.append(
        step, _with_desk(present.state, present.desk) if id > 1 else {}, _with_desk(state, desk)
    )
    store.set_fact("dice drawn", max(tape.drawn, store.fact("dice drawn", 0)))
    return Present(referee, state, desk, store.revision()), list(tape.faces)


def _with_desk(state: State, desk: Desk) -> State:
    return {**state, _DESK: msgspec.msgpack.encode(desk)}
