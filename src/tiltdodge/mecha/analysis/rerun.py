"""Runs a waiting step again as far as its question, so that analysis can go on from there."""

from collections.abc import Callable
from typing import final

from tiltdodge.core.choices import Chooser, Prompt
from tiltdodge.core.game import Game, Piece
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.errors import InputError
from tiltdodge.mecha.bots.cloning import copy_figures
from tiltdodge.mecha.bots.lookahead import Answer, Option
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit


def _departure() -> InputError:
    return InputError("an override has changed the course of this attack, so it cannot be weighed")


@final
class PastRolls(Roller):
    def __init__(self, values: list[int]) -> None:
        self.values = values
        self.used = 0

    def die(self, why: Purpose, who: int, sides: int) -> int:
        return self._next()

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        return self._next()

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        return self._next()

    def _next(self) -> int:
        if self.used == len(self.values):
            raise _departure()
        self.used += 1
        return self.values[self.used - 1]


@final
class PastChoices(Chooser):
    def __init__(self, choices: list[str]) -> None:
        self.choices = choices
        self.used = 0

    def choose(self, game: Game, piece: Piece, prompt: Prompt) -> str:
        self.used += 1
        return self.choices[self.used - 1] if self.used <= len(self.choices) else prompt.options[0]


@final
class Rerun(Tactic):
    """`opening` begins the step on `game`, and says whether that ends a turn.

    At the question the fight becomes `present`, if that is not what the step alone has made of it:
    the GM may have made an override since, or some figures may be masked.
    """

    def __init__(
        self,
        game: Fight,
        start: Fight,
        present: Fight | None,
        opening: Callable[[], bool],
        rolls: list[int],
        choices: list[str],
        answers: list[tuple[Unit, Order | None]],
        asked: Unit,
    ) -> None:
        self.game = game
        self.start = start
        self.present = present
        self.asked = asked
        self.attack: Attack | None = None
        """The one that waits, once a run has reached it."""
        self.late = False
        """It comes after the order, as when missiles turn back at the start of the next turn."""
        self._opening = opening
        self._rolls = PastRolls(rolls)
        self._choices = PastChoices(choices)
        self._answers = answers
        self._answered = 0
        self._units = list(dict.fromkeys([asked, *[unit for unit, _ in answers]]))
        self._tactics: list[Tactic] = []
        self._roller = game.roller

    def run(self, whole: bool) -> None:
        """From the step's start. After the question, `game` has its own dice and tactics again.

        Unless the run is `whole`, the turn is not passed on.
        """
        game = self.game
        if self.present is not None:
            _take_figures(game, self.start)
        self.attack = None
        self.late = False
        self._rolls.used = self._choices.used = self._answered = 0
        self._roller, game.roller = game.roller, self._rolls
        game.chooser = self._choices
        self._tactics = [unit.tactic for unit in self._units]
        for unit in self._units:
            unit.tactic = self
        turn_over = self._opening()
        self.late = not self._arrived()
        if whole or self.late:
            turns.advance(game, turn_over)
        if not self._arrived():
            raise _departure()

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        if self._answered < len(self._answers):
            unit, order = self._answers[self._answered]
            self._answered += 1
            if unit is not attack.target:
                raise _departure()
            return order
        if attack.target is not self.asked or self._rolls.used < len(self._rolls.values):
            raise _departure()
        self.attack = attack
        fight.roller = self._roller
        for index in range(len(self._units)):
            self._units[index].tactic = self._tactics[index]
        if self.present is not None:
            fight.copy_from(self.present)
            _take_figures(fight, self.present)
        return attack.target.tactic.defend(fight, attack)

    def _arrived(self) -> bool:
        return self.attack is not None


@final
class Reply(Option):
    """An answer to the question of a rerun."""

    def __init__(self, rerun: Rerun, order: Order | None) -> None:
        super().__init__(order)
        self.rerun = rerun

    def begin(self, game: Fight) -> None:
        unit = self.rerun.asked
        unit.tactic = Answer(self.order, unit.tactic)
        self.rerun.run(True)


def _take_figures(fight: Fight, other: Fight) -> None:
    for unit in fight.units:
        copy_figures(unit, other.units[unit.id])
