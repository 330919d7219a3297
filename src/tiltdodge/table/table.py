"""A saved fight, and all that can be done to it. Every front end goes through here."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from msgspec import Struct

from tiltdodge.core.game import Piece
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.secret import new_secret
from tiltdodge.errors import IllegalOrderError, InputError, SaveError, StaleAnswerError
from tiltdodge.names import fold, hint, pick
from tiltdodge.table.referee import Command, referee_for
from tiltdodge.table.sight import GM, PUBLIC, Line, Sight, Viewer
from tiltdodge.table.status import Status, question_view
from tiltdodge.table.steps import Desk, Present, take_step
from tiltdodge.table.store import Step, Store
from tiltdodge.table.tape import Option

RECENT_LINES = 20


class Outcome(Struct):
    """What a command brought about, as its giver may read it."""

    log: list[Line]
    left_over: list[int] = []
    """Typed-in faces that no roll needed."""


class Table:
    """Each change is saved before its method returns, and one that is refused changes nothing.

    Several tables, in any threads or processes, may have one file open.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock = threading.RLock()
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
        file = None if path is None else _reserve(Path(path))
        table = cls(Store(file))
        try:
            table._begin(scenario, seed, rolls)
        except BaseException:
            table.close()
            if file is not None:
                file.unlink()
            raise
        return table

    @classmethod
    def open(cls, path: str | Path) -> Self:
        file = Path(path)
        if not file.is_file():
            nearby = map(str, file.parent.glob(f"*{file.suffix}")) if file.suffix else ()
            raise SaveError(f'there is no saved fight "{file}".{hint(str(file), nearby)}')
        table = cls(Store(file))
        with table.store.transaction():
            table.store.check()
        return table

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def do(
        self, text: str, by: Viewer = GM, rolls: Iterable[int] = (), question: int | None = None
    ) -> Outcome:
        """Give an order, an answer or an override. Units that were handed to bots then play on.

        `rolls` are faces from physical dice. With `question`, only that one will be answered.
        """
        with self.session(write=True) as present:
            mark = self.store.next_id() - 1
            asked = present.question
            if question is not None and (asked is None or asked.id != question):
                raise StaleAnswerError(
                    f"Question {question} is stale: it is no longer being asked."
                )
            word, *rest = text.split(maxsplit=1) or [""]
            if by.gm and fold(word) in ("reroll", "restart") and not self._names_piece(text):
                left_over = self._again(fold(word), "".join(rest), rolls)
            else:
                left_over = self._step(self._read(text, by), str(by), rolls)
        self._play_bots(None, False)
        return Outcome(self.log(by, after=mark), left_over)

    def auto(self, steps: int | None = None) -> Outcome:
        """Let bots play every unit, to the end or for so many actions."""
        with self.session(write=True) as present:
            mark = self.store.next_id() - 1
            if present.question is not None:
                self._step(Command("answer"), "bot", all_bots=True)
        self._play_bots(steps, True)
        return Outcome(self.log(after=mark))

    def undo(self) -> str:
        """Take back the last order with its answers, or the last override. Returns its text."""
        with self.session(write=True):
            return self._undo().text

    def redo(self) -> None:
        with self.session(write=True):
            if not self.store.redo():
                raise IllegalOrderError("There is nothing to redo.")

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
            sight, turn, question = Sight(game, viewer), referee.turn(), present.question
            return Status(
                title=self.store.fact("title"),
                game=self.store.fact("game"),
                rules=referee.rules(),
                moment=referee.moment(),
                turn=turn.name if turn is not None and sight.knows(turn) else None,
                waiting=None if question is None else question_view(game, question, sight),
                over=game.over,
                winner=None if game.winner is None else game.winner.name,
                predictable=bool(self.store.fact("predictable")),
                revision=present.revision,
                units=referee.views(sight),
                log=self.log(viewer, last=lines),
            )

    def log(self, viewer: Viewer = GM, after: int = 0, last: int | None = None) -> list[Line]:
        """The log since step `after`, or only its `last` lines."""
        with self.session() as present:
            sight = Sight(present.referee.game, viewer)
            steps = self.store.steps(after, newest_first=True)
            lines = (line for step in steps for line in reversed(sight.lines(step.events)))
            return list(itertools.islice(lines, last))[::-1]

    def options(self, viewer: Viewer = GM) -> list[Option]:
        """What the viewer may say now: the answers to the question, or else the legal orders."""
        with self.session() as present:
            game = present.referee.game
            if present.question is None:
                return present.referee.options(Sight(game, viewer))
            view = question_view(game, present.question, Sight(game, viewer))
            return present.question.options if view is not None and view.options else []

    def completions(self, text: str, viewer: Viewer = GM) -> list[tuple[int, str]]:
        """Ways to continue a half-typed line, each with the offset from which it replaces it."""
        with self.session() as present:
            sight = Sight(present.referee.game, viewer)
            answers = [option.text for option in self.options(viewer)] if present.question else []
            found = [(0, answer) for answer in answers if fold(answer).startswith(fold(text))]
            found += present.referee.completions(text, sight, _asked(present))
            return list(dict.fromkeys(found))

    @contextmanager
    def session(self, write: bool = False) -> Iterator[Present]:
        """One transaction on the fight as it stands. Calls made inside it are part of it."""
        with self._lock:
            try:
                with self.store.transaction(write):
                    yield self._present()
            except BaseException:
                self._cached = None
                raise

    def _present(self) -> Present:
        if self._cached is None or self._cached.revision != self.store.revision():
            self._cached = Present.load(self.store, referee_for(self.store.fact("game")))
        return self._cached

    def _begin(self, scenario: Scenario, seed: int | None, rolls: Iterable[int]) -> None:
        referee = referee_for(scenario.game).start(scenario)
        with self.store.transaction(write=True):
            self.store.lay_out()
            self.store.set_fact("game", scenario.game)
            self.store.set_fact("title", scenario.title)
            self.store.set_fact("secret", new_secret(seed))
            self.store.set_fact("predictable", seed is not None)
            self._cached = Present(referee, referee.save(), Desk(), 0)
            self._step(Command("begin"), str(GM), rolls)
        self._play_bots(None, False)

    def _read(self, text: str, by: Viewer) -> Command:
        if not text.strip():
            raise InputError("The order is empty.")
        present = self._present()
        sight, asked = Sight(present.referee.game, by), _asked(present)
        command = present.referee.read(text.strip(), sight, asked)
        if command.kind == "answer":
            assert asked is not None and present.question is not None
            if not sight.commands(asked) or (present.question.for_gm and not by.gm):
                raise IllegalOrderError("The fight is waiting for someone else's answer.")
        return command

    def _step(
        self,
        command: Command,
        by: str,
        rolls: Iterable[int] = (),
        all_bots: bool = False,
        fresh_dice: bool = False,
    ) -> list[int]:
        present, self._cached = self._present(), None
        self._cached, left_over = take_step(
            self.store, present, command, by, rolls, all_bots, fresh_dice
        )
        return left_over

    def _play_bots(self, steps: int | None, for_anyone: bool) -> None:
        for _ in itertools.count() if steps is None else range(steps):
            with self.session(write=True) as present:
                order = None if present.question else present.referee.bot_order(for_anyone)
                if order is None:
                    return
                self._step(Command("order", order), "bot", all_bots=for_anyone)

    def _undo(self) -> Step:
        last = next(self.store.steps(newest_first=True))
        if last.kind == "begin":
            raise IllegalOrderError("There is nothing to undo.")
        # The fight's first step stays, even if it asked a question.
        first = next(self.store.steps(after=max(last.opener - 1, 1)))
        self.store.undo(first.id)
        return first

    def _again(self, word: str, order: str, rolls: Iterable[int]) -> list[int]:
        """Give `order`, or else the last one over again; for a reroll, with dice never yet seen."""
        if not order:
            pending = self._present().desk.pending
            step = self._undo()
            while pending is not None and step.id > max(2, pending.opener):
                step = self._undo()
            order = step.text
        return self._step(self._read(order, GM), str(GM), rolls, fresh_dice=word == "reroll")

    def _names_piece(self, text: str) -> bool:
        pieces = self._present().referee.game.pieces()
        return any(fold(text).startswith(fold(piece.name) + " ") for piece in pieces)


def _asked(present: Present) -> Piece | None:
    return (
        None if present.question is None else present.referee.game.pieces()[present.question.unit]
    )


def _reserve(path: Path) -> Path:
    try:
        # Private, since it holds the secret of the dice.
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise SaveError(f"{path} already exists; choose another name for the new fight") from None
    except OSError as error:
        raise SaveError(f"{path}: {error.strerror}") from None
    return path
