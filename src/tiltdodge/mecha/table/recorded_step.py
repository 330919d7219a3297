"""What a waiting step has rolled and been told, in the form in which a rerun takes it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tiltdodge.core.choices import Chooser, Prompt
from tiltdodge.core.game import Game, Piece
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.orders import wording
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.table.steps import Pending
from tiltdodge.table.tape import Tape, Waiting


class RecordedStep:
    """Found by playing the step's tape once, which spends the referee.

    What an override did in the middle of it is left out, since the stored state holds that.
    """

    def __init__(self, referee: MechaReferee, pending: Pending) -> None:
        self.rolls: list[int] = []
        self.choices: list[str] = []
        self.answers: list[tuple[int, str]] = []
        self.overridden = False
        self._fight = fight = referee.game
        tape = Tape(b"", 0, (), pending.tape)
        referee.attach(tape)
        tape.apply_override = partial(self._leave_out, tape.apply_override)
        fight.chooser = _NotedChoices(fight.chooser, self.choices)
        for unit in fight.units:
            unit.tactic = _NotedAnswers(unit.tactic, self.answers)
        with suppress(Waiting):
            referee.perform(pending.command)
        self.rolls += self._new_rolls()

    def _leave_out(self, override: Callable[[str], None], text: str) -> None:
        self.overridden = True
        self.rolls += self._new_rolls()
        choices, answers = len(self.choices), len(self.answers)
        override(text)
        self._new_rolls()
        del self.choices[choices:], self.answers[answers:]

    def _new_rolls(self) -> list[int]:
        events, self._fight.log = self._fight.log or [], []
        rolls = [roll for event in events for roll in event.rolls]
        return [roll.value for roll in rolls + self._fight.roller.take_rolls()]


class _NotedAnswers(Tactic):
    def __init__(self, tactic: Tactic, notes: list[tuple[int, str]]) -> None:
        self.tactic = tactic
        self.notes = notes

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        order = self.tactic.defend(fight, attack)
        text = wording.NO_DEFENSE if order is None else wording.spell(order)
        self.notes.append((attack.target.id, text))
        return order


class _NotedChoices(Chooser):
    def __init__(self, chooser: Chooser, notes: list[str]) -> None:
        self.chooser = chooser
        self.notes = notes

    def choose(self, game: Game, piece: Piece, prompt: Prompt) -> str:
        self.notes.append(self.chooser.choose(game, piece, prompt))
        return self.notes[-1]
