"""Fights one simulated fight again with the log on, and keeps it as a saved fight."""

from pathlib import Path

from tiltdodge import limits
from tiltdodge.analysis.simulation import origin_of
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.record import Die
from tiltdodge.dice.roller import Purpose, RecordingRoller
from tiltdodge.errors import InputError
from tiltdodge.table.table import Table


class SimulatedDice(RecordingRoller):
    """The simulator's own dice, kept for the log."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._fast = FastRoller(seed)

    def draw(self, why: Purpose, who: int, sides: int) -> Die:
        return Die(sides, self._fast.die(why, who, sides), 0)


def replay(scenario: Scenario, seed: int, number: int, path: str | Path | None = None) -> Table:
    """Fight `number`, counted from 1, of the simulation with this `seed`."""
    if not 1 <= number <= limits.FIGHTS:
        raise InputError(f"the fight's number must be from 1 to {limits.FIGHTS:,}")
    return Table.replay(scenario, SimulatedDice(origin_of(seed) + number), path)
