"""The tables of `airframe`, checked before the fight and rolled for the GM's eyes only.

A pilot learns just the symptoms, so a fault that has none cannot be told from no failure (E9, E12).
"""

from typing import Final, final

from tiltdodge.core.events import GM_ONLY
from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.conditions import Effect, bans_named
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import fold, hint

CHANGED: Final = ("strike", "dodge", "parry", "roll", "initiative", "piloting")


@final
class Chart:
    """A table that is rolled in secret. Its `column` must hold one of `words`."""

    def __init__(
        self, book: Rulebook, table: str, sides: int, column: str, words: list[str]
    ) -> None:
        rows = book.spans(table, 1, sides)
        self.listed = {row: _word_in(row, column, words) for row in dict.fromkeys(rows)}
        self.words = [self.listed[row] for row in rows]
        self.why = Purpose(book.tables[table].rule, column, True)
        self.timers: dict[str, Dice] = {}

    def time(self, words: list[str]) -> None:
        """The rows of these words must each give their `rounds`, as a number or as dice."""
        for row, word in self.listed.items():
            if word in words:
                dice = row.dice("rounds")
                if dice.low < 1:
                    raise InputError(f"{row.where}: `rounds` must be at least 1")
                if str(self.timers.setdefault(word, dice)) != str(dice):
                    raise InputError(f'{row.where}: "{word}" already has other `rounds`')

    def roll(self, fight: Fight, unit: Unit) -> str:
        return self.read(fight, unit, fight.roller.die(self.why, unit.id, len(self.words)))

    def read(self, fight: Fight, unit: Unit, face: int) -> str:
        word = self.words[face - 1]
        if fight.log is not None:
            text, row = "{unit} rolls on the " + self.why.name + " table", f'which gives "{word}"'
            fight.tell(self.why.rule, text, unit, total=face, outcome=row, audience=GM_ONLY)
        return word

    def roll_among(self, fight: Fight, unit: Unit, left: list[str]) -> str:
        """E5: what is already lost is rolled again. Empty if nothing on the table is `left`."""
        if not any(word in self.words for word in left):
            return ""
        while True:
            word = self.roll(fight, unit)
            if word in left:
                return word

    def rounds(self, fight: Fight, unit: Unit, word: str) -> int:
        """0, a timer that never runs out, if the table has no such row."""
        dice = self.timers.get(word)
        if dice is None or not dice.terms:
            return 0 if dice is None else dice.low
        rounds = fight.roller.total(Purpose(self.why.rule, "rounds", True), unit.id, dice, 1)
        text = "{unit} rolls for how many rounds that will take"
        fight.tell(self.why.rule, text, unit, total=rounds, audience=GM_ONLY)
        return rounds


def _word_in(row: Cells, column: str, words: list[str]) -> str:
    word = fold(row.text(column))
    if word not in words:
        raise InputError(f'{row.where}: there is no {column} "{word}".{hint(word, words)}')
    return word


def listed_effect(book: Rulebook, name: str, rule: str) -> Effect:
    """A fault whose author gave it no figures takes ours, from the table `airframe_effects`."""
    for row in book.rows("airframe_effects"):
        if fold(row.text("fault")) == name:
            changes = {stat: row.number(stat, 0) for stat in CHANGED}
            return Effect(name, rule, changes, bans_named(row.words("bans")))
    raise InputError(f'table `airframe_effects`: a gap, as "{name}" has no row')
