"""Brings a waiting step back to its question many times over, for analysis to go on from there.

Only the table's tape knows how to replay a step. It does so once, and a rerun remembers its
replies, since reading them afresh would cost many times more than the attack being weighed.
"""

from collections.abc import Callable
from typing import Final, TypeVar, cast, final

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

T = TypeVar("T")
_DEPARTED: Final = "an override has changed the course of this attack, so it cannot be weighed"


@final
class Memo:
    """Each reply, with what asked for it and for whom."""

    def __init__(self) -> None:
        self.replies: list[tuple[object, int, object]] = []
        self.used = -1
        """How many this run has had. It is negative while the tape plays."""

    def note(self, why: object, who: int, reply: T) -> T:
        self.replies.append((why, who, reply))
        return reply

    def recall(self, why: object, who: int) -> object:
        if self.used < len(self.replies):
            asked, whose, reply = self.replies[self.used]
            self.used += 1
            if asked is why and whose == who:
                return reply
        raise InputError(_DEPARTED)


@final
class Rerun(Tactic):
    """Made on a `game` that has a tape attached, before the step is played from it.

    `opening` begins the step, and says whether that ends a turn. At the question the fight becomes
    `present`, if that is set: the GM may have made an override since, or figures may be masked.
    """

    def __init__(self, game: Fight, start: Fight, opening: Callable[[], bool], asked: int) -> None:
        self.game = game
        self.start = start
        self._asked = asked
        self.present: Fight | None = None
        self.overridden = False
        self.attack: Attack | None = None
        """The one that waits, once a run has reached it."""
        self.late = False
        """It comes after the order, as when missiles turn back at the start of the next turn."""
        self._opening = opening
        self._memo = Memo()
        self._units: list[Unit] = []
        self._defender = game.units[0].tactic
        self._rolls = _Rolls(game.roller, self._memo)
        self._choices = _Choices(game.chooser, self._memo)
        self._roller, self._chooser = game.roller, game.chooser
        game.roller, game.chooser = self._rolls, self._choices
        for unit in game.units:
            unit.tactic = self
        self._tactics: list[Tactic] = []

    @property
    def asked(self) -> Unit:
        return self.game.units[self._asked]

    def leave_out(self, override: Callable[[str], None], text: str) -> None:
        """Let the tape play an override, and forget what it rolled: `present` holds its effects."""
        self.overridden = True
        before = len(self._memo.replies)
        override(text)
        del self._memo.replies[before:]

    def run(self, whole: bool) -> None:
        """From the step's start. After the question, `game` has its own dice and tactics again.

        Unless the run is `whole`, the turn is not passed on.
        """
        game = self.game
        game.log = None
        if self.present is not None:
            _take_figures(game, self.start)
        self.attack = None
        self.late = False
        self._memo.used = 0
        self._roller, game.roller = game.roller, self._rolls
        self._chooser, game.chooser = game.chooser, self._choices
        self._tactics = [unit.tactic for unit in self._units]
        for unit in self._units:
            unit.tactic = self
        turn_over = self._opening()
        self.late = not self._arrived()
        if whole or self.late:
            turns.advance(game, turn_over)
        if not self._arrived():
            raise InputError(_DEPARTED)

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        memo, unit = self._memo, attack.target
        if memo.used < 0:
            self._units += [] if unit in self._units else [unit]
            return memo.note(self, unit.id, self._defender.defend(fight, attack))
        if memo.used < len(memo.replies) or unit.id != self._asked:
            return cast("Order | None", memo.recall(self, unit.id))
        self.attack = attack
        fight.roller, fight.chooser = self._roller, self._chooser
        for index in range(len(self._units)):
            self._units[index].tactic = self._tactics[index]
        if self.present is not None:
            fight.copy_from(self.present)
            _take_figures(fight, self.present)
        return unit.tactic.defend(fight, attack)

    def _arrived(self) -> bool:
        return self.attack is not None


@final
class _Rolls(Roller):
    def __init__(self, tape: Roller, memo: Memo) -> None:
        self.tape = tape
        self.memo = memo

    def die(self, why: Purpose, who: int, sides: int) -> int:
        if self.memo.used < 0:
            return self.memo.note(why, who, self.tape.die(why, who, sides))
        return cast(int, self.memo.recall(why, who))

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        if self.memo.used < 0:
            return self.memo.note(why, who, self.tape.successes(why, who, count, sides, low, high))
        return cast(int, self.memo.recall(why, who))

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        if self.memo.used < 0:
            return self.memo.note(why, who, self.tape.total(why, who, dice, repeats))
        return cast(int, self.memo.recall(why, who))


@final
class _Choices(Chooser):
    def __init__(self, tape: Chooser, memo: Memo) -> None:
        self.tape = tape
        self.memo = memo

    def choose(self, game: Game, piece: Piece, prompt: Prompt) -> str:
        if self.memo.used < 0:
            return self.memo.note(self, piece.id, self.tape.choose(game, piece, prompt))
        return cast(str, self.memo.recall(self, piece.id))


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
