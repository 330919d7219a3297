"""A saved fight, and all that can be done to it. Every front end goes through here."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Self

from msgspec import Struct

from tiltdodge.core.events import Event
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import IllegalOrderError, InputError, StaleAnswerError, TiltdodgeError
from tiltdodge.games import GameKind, game_named
from tiltdodge.names import fold, pick
from tiltdodge.table import reading
from tiltdodge.table.commitments import commitments, first_commitment
from tiltdodge.table.dice_owners import person
from tiltdodge.table.migrations import FIGHT
from tiltdodge.table.missions import arrival_views, objective_views
from tiltdodge.table.referee import Command
from tiltdodge.table.revisions import count_change, revision, turns_shown
from tiltdodge.table.saved import Saved
from tiltdodge.table.seen import name_of, refuse_stale
from tiltdodge.table.sight import GM, PUBLIC, Line, Sight, Viewer
from tiltdodge.table.status import Status, question_view, waits_for
from tiltdodge.table.steps import OWN_DICE, Desk, Manner, Present, take_step, with_desk
from tiltdodge.table.store import Step, Store
from tiltdodge.table.tape import Option

RECENT_LINES = 20
UNDONE = {GM: "undone, as the GM read it", PUBLIC: "undone, as the public read it"}
"""Folders of `Store.copy`."""


class Outcome(Struct):
    """What a command brought about, as its giver may read it."""

    log: list[Line]
    left_over: list[int] = []
    """Typed-in faces that no roll needed."""


class Table(Saved):
    """Each change is saved before its method returns, and one that is refused changes nothing."""

    format = FIGHT

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._cached: Present | None = None

    @classmethod
    def create(
        cls,
        scenario: Scenario,
        path: str | Path | None = None,
        seed: int | None = None,
        rolls: Iterable[int] = (),
    ) -> Self:
        """Start a fight in a new file or, with no path, in memory. A `seed` fixes its dice."""
        with cls._new(scenario, path, seed) as table:
            table.step(Command("begin"), Manner(faces=list(rolls)))
        table.play_on()
        return table

    @classmethod
    def replay(cls, scenario: Scenario, roller: Roller, path: str | Path | None = None) -> Self:
        """Save a whole fight as the simulator's bots fight it with the dice of `roller`."""
        with cls._new(scenario, path, 0) as table:
            store, referee = table.store, game_named(scenario.game).referee().start(scenario)
            store.set_fact("simulated", True)
            referee.game.roller = roller
            orders = (
                Command("order", text, True) for text in iter(lambda: referee.bot_order(True), None)
            )
            state = store.state()
            for id, command in enumerate(itertools.chain([Command("begin")], orders), 1):
                referee.game.log = []
                referee.perform(command)
                old, state = state, with_desk(referee.save(), Desk())
                step = Step(id, 0, id, command.kind, command.text, "bot", referee.game.log)
                store.append(step, old, state)
        return table

    @property
    def kind(self) -> GameKind:
        """The game that is played at it."""
        with self.session():
            return game_named(self.store.fact("game"))

    def do(
        self,
        text: str,
        by: Viewer = GM,
        rolls: Iterable[int] = (),
        question: int | None = None,
        seen: str | None = None,
    ) -> Outcome:
        """Give an order, an answer or an override. Units that were handed to bots then play on.

        `rolls` are faces from physical dice. With `question`, only that one will be answered.
        With `seen`, from a status, it is refused if the fight has moved on since.
        """
        with self.session(write=True) as present:
            mark, asked = self.last_step(), present.question
            if question is not None and (asked is None or asked.id != question):
                raise StaleAnswerError(
                    f"Question {question} is stale: it is no longer being asked."
                )
            self._unchanged_since(seen, by)
            word, rest = reading.table_word(present, text, by)
            left_over = list(rolls)
            if word in ("reroll", "restart"):
                left_over = self._again(rest, Manner(faces=left_over, fresh_dice=word == "reroll"))
            elif not word:
                command = reading.read(self.store, present, text, by)
                left_over = self.step(command, Manner(by, left_over))
        self._play(None, False)
        return Outcome(self.log(by, after=mark), left_over)

    def play_on(self, by: Viewer = GM) -> Outcome:
        """Let posted orders and bots go on, as after an undo, until a person is needed."""
        mark = self.last_step()
        self._play(None, False)
        return Outcome(self.log(by, after=mark))

    def auto(self, steps: int | None = None) -> Outcome:
        """Let bots play every unit, to the end or for so many actions."""
        with self.session(write=True) as present:
            mark = self.last_step()
            if present.question is not None and steps != 0:
                self.step(Command("answer"), Manner(agent="bot", all_bots=True))
        self._play(steps, True)
        return Outcome(self.log(after=mark))

    def undo(self, seen: str | None = None, past_bots: bool = False) -> str:
        """Take back the last order with its answers, or the last override. Returns its text.

        An override made while a question waited stands: only the answers after it go.
        With `past_bots`, it is a person's last step that goes, and all that bots have done since.
        """
        with self.session(write=True):
            self._unchanged_since(seen, GM, every_step=True)
            steps = list(self.store.steps(after=self._opener(past_bots).id - 1))
            # The fight's first step stays too, even if it asked a question.
            kept = [s.id for s in steps[1:] if s.kind == "override"]
            kept += [s.id for s in steps if s.kind == "begin"]
            first = next((step for step in steps if step.id > max(kept, default=0)), steps[0])
            if first.kind == "begin":
                raise IllegalOrderError("There is nothing to undo.")
            self._take_back(first)
            return first.text.partition("\n")[0]

    def redo(self, seen: str | None = None) -> None:
        with self.session(write=True) as before:
            self._unchanged_since(seen, GM, every_step=True)
            last = next(self.store.steps(newest_first=True)).id
            if not self.store.redo():
                raise IllegalOrderError("There is nothing to redo.")
            count_change(self.store, self._events(after=last), self._present(), lambda: before)

    def own_dice(self, viewer: Viewer) -> bool:
        with self.session():
            return person(viewer) in self.store.record(OWN_DICE, list[str], [])

    def set_own_dice(self, viewer: Viewer, on: bool) -> None:
        """Whether to stop and ask this person for the faces of their units' rolls."""
        with self.session(write=True):
            others = set(self.store.record(OWN_DICE, list[str], [])) - {person(viewer)}
            self.store.set_record(OWN_DICE, [*sorted(others), *[person(viewer)] * on])

    def viewer(self, name: str) -> Viewer:
        """A player by name, or "gm", or "public"."""
        with self.session() as present:
            players = [piece.player for piece in present.referee.game.pieces() if piece.player]
        name = pick(name, [*players, "GM", "public"], "player")
        return Viewer(name) if name in players else GM if name == "GM" else PUBLIC

    def status(self, viewer: Viewer = GM, lines: int | None = RECENT_LINES) -> Status:
        """The fight as the viewer may see it, with the last `lines` of the log, or all."""
        with self.session() as present:
            referee, game = present.referee, present.referee.game
            sight, question = Sight(game, viewer), present.question
            turn = referee.turn_for(sight)
            status = Status(
                title=self.store.fact("title"),
                game=self.store.fact("game"),
                rules=referee.rulebook().name,
                moment=referee.moment(),
                turn=None if turn is None else turn.name,
                waiting=None if question is None else question_view(game, question, sight),
                waits_for=waits_for(referee, question, sight),
                holdup="" if question else referee.holdup(sight),
                reminders=[] if game.over else referee.reminders(sight),
                over=game.over,
                winner=None if game.winner is None else game.winner.name,
                predictable=commitments(self.store)[-1].predictable,
                revision=revision(self.store, viewer),
                briefing=game.mission.briefing,
                objectives=objective_views(game, sight),
                arrivals=arrival_views(game, sight),
                units=referee.views(sight),
                map=referee.map(sight),
                log=self.log(viewer, last=lines),
            )
            status.seen = name_of(status, viewer.gm, referee.concurrent())
            return status

    def log(self, viewer: Viewer = GM, after: int = 0, last: int | None = None) -> list[Line]:
        """The log since step `after`, or only its `last` lines."""
        with self.session() as present:
            sight = Sight(present.referee.game, viewer)
            steps = self.store.steps(after, newest_first=True)
            orders = ([*run][::-1] for _, run in itertools.groupby(steps, lambda s: s.opener))
            lines = (line for order in orders for line in reversed(sight.of_step(*order)))
            return list(itertools.islice(lines, last))[::-1]

    def options(self, viewer: Viewer = GM) -> list[Option]:
        """What the viewer may say now: the answers to the question, or else the legal orders."""
        with self.session() as present:
            game = present.referee.game
            if present.question is None:
                return present.referee.options(Sight(game, viewer))
            view = question_view(game, present.question, Sight(game, viewer))
            return present.question.options if view is not None and view.options else []

    def at_any_time(self, name: str, viewer: Viewer = GM) -> list[Option]:
        """The orders for one of the viewer's units that need not wait for its turn."""
        with self.session() as present:
            referee, sight = present.referee, Sight(present.referee.game, viewer)
            own = (p for p in referee.game.pieces() if p.name == name and sight.commands(p))
            return [option for piece in own for option in referee.at_any_time(piece, sight)]

    def refusal(self, text: str, viewer: Viewer = GM) -> str:
        """Why an order would be refused, or nothing. An answer is judged only once it is given."""
        with self.session() as present:
            try:
                reading.read(self.store, present, text, viewer)
            except (InputError, IllegalOrderError, StaleAnswerError) as error:
                return str(error)
            return ""

    def completions(self, text: str, viewer: Viewer = GM) -> list[tuple[int, str]]:
        """Ways to continue a half-typed line, each with the offset from which it replaces it."""
        with self.session() as present:
            sight = Sight(present.referee.game, viewer)
            answers = [option.text for option in self.options(viewer)] if present.question else []
            found = [(0, answer) for answer in answers if fold(answer).startswith(fold(text))]
            found += present.referee.completions(text, sight, present.asked)
            return list(dict.fromkeys(found))

    def last_step(self) -> int:
        """The id of the latest step, for `log(after=...)`."""
        with self.session():
            return self.store.next_id() - 1

    def step(self, command: Command, manner: Manner) -> list[int]:
        """Take one step that has been checked. Returns the faces left over."""
        with self.session(write=True) as present:
            before = with_desk(present.state, present.desk)
            # An idle bot's pass is told to no one.
            turns = turns_shown(present) if command.by_bot else {}
            self._cached = None
            self._cached, left_over = take_step(self.store, present, command, manner)
            events = self._cached.referee.game.log or []
            news = events[present.desk.pending.told :] if present.desk.pending else events
            lacking = partial(Present.load, self.store, before)
            count_change(self.store, news, self._cached, lacking, turns)
            return left_over

    @contextmanager
    def session(self, write: bool = False) -> Iterator[Present]:
        """One transaction on the fight as it stands. Calls made inside it are part of it."""
        with self._lock:
            present = None
            try:
                with self.store.transaction(write):
                    yield (present := self._present())
            except BaseException as error:
                # A refusal that comes before any step has spoiled nothing.
                if self._cached is not present or not isinstance(error, TiltdodgeError):
                    self._cached = None
                raise

    def _unchanged_since(self, seen: str | None, viewer: Viewer, every_step: bool = False) -> None:
        if seen is not None:
            refuse_stale(seen, self.status(viewer, 0).seen, every_step)

    def _present(self) -> Present:
        if self._cached is None or self._cached.stamp != self.store.stamp():
            self._cached = Present.load(self.store)
        return self._cached

    @classmethod
    @contextmanager
    def _new(cls, scenario: Scenario, path: str | Path | None, seed: int | None) -> Iterator[Self]:
        """A fight that has not begun. It gets its file only once the block has succeeded."""
        game = game_named(scenario.game)
        state = with_desk(game.referee().start(scenario).save(), Desk())
        table = cls(
            Store.new(FIGHT, state, game=game.name, sets=game.edition(), title=scenario.title)
        )
        try:
            with table.store.transaction(write=True):
                first_commitment(table.store, seed)
                yield table
            if path is not None:
                table.store.move_to(Path(path))
        except BaseException:
            table.close()
            raise

    def _play(self, steps: int | None, for_anyone: bool) -> None:
        for _ in itertools.count() if steps is None else range(steps):
            with self.session(write=True) as present:
                if present.question is not None:
                    return
                posted = present.referee.posted_order()
                order = posted or present.referee.bot_order(for_anyone)
                if order is None:
                    return
                manner = Manner(agent="posted orders" if posted else "bot", all_bots=for_anyone)
                self.step(Command("order", order, by_bot=not posted), manner)

    def _opener(self, past_bots: bool = False) -> Step:
        """The last step, or if that was an answer, the one that raised its question."""
        steps = self.store.steps(newest_first=True)
        last = next(s for s in steps if not past_bots or s.by != "bot" or s.kind == "begin")
        return next(self.store.steps(after=last.opener - 1))

    def _take_back(self, first: Step) -> None:
        # Put into words now: the pieces that these steps name may go with them.
        for viewer, folder in UNDONE.items():
            sight = Sight(self._present().referee.game, viewer)
            for step in self.store.steps(after=first.id - 1):
                self.store.file_copy(folder, step.id, sight.lines(step.events))
        before, events = self._present(), self._events(after=first.id - 1)
        self.store.undo(first.id)
        count_change(self.store, events, before, self._present)

    def _events(self, after: int) -> list[Event]:
        return [event for step in self.store.steps(after) for event in step.events]

    def _again(self, order: str, manner: Manner) -> list[int]:
        """Give `order`, or else take back the last one and give that, with its interruptions."""
        if order:
            return self.step(reading.read(self.store, self._present(), order, GM), manner)
        pending = self._present().desk.pending
        first, *later = self.store.steps((pending.opener if pending else self._opener().id) - 1)
        if manner.fresh_dice and not any(event.rolls for event in self._events(first.id - 1)):
            raise IllegalOrderError("There is nothing to reroll: the last step rolled no dice.")
        self._take_back(first)
        if first.kind == "order":
            left_over = self._again(first.text, manner)
        else:
            command = Command("begin" if first.kind == "begin" else "override", first.text)
            left_over = self.step(command, manner)
        for step in later:
            if step.kind == "override":
                self.step(Command("override", step.text), Manner(agent=step.by))
        return left_over
