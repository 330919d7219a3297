"""Dice for tests: a script that fails if a roll is missing, misnamed or left over."""

from collections import deque

from tiltdodge.dice.record import Die
from tiltdodge.dice.roller import Purpose, RecordingRoller


class ScriptError(AssertionError):
    pass


class ScriptedRoller(RecordingRoller):
    def __init__(self) -> None:
        super().__init__()
        self._script: deque[tuple[str, int]] = deque()

    def expect(self, script: str) -> None:
        """Add faces by purpose, in order: "strike 14, dodge 3, damage 6 6 2"."""
        for entry in filter(str.strip, script.split(",")):
            purpose = " ".join(word for word in entry.split() if not word.isdigit())
            self._script.extend((purpose, int(word)) for word in entry.split() if word.isdigit())

    def finish(self) -> None:
        if self._script:
            raise ScriptError(f"never rolled: {list(self._script)}")

    def draw(self, why: Purpose, who: int, sides: int) -> Die:
        purpose, face = self._script.popleft() if self._script else ("nothing", 0)
        if purpose != why.name or not 1 <= face <= sides:
            raise ScriptError(f"{why.rule} rolls {why.name} D{sides}, not {purpose} {face}")
        return Die(sides, face, 0)
