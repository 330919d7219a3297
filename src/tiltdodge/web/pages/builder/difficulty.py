"""How hard the encounter being built is, worked out again after each edit."""

from collections.abc import Callable
from functools import partial

import msgspec

from tiltdodge.analysis.balancing import FIGHTS, Difficulty, difficulty
from tiltdodge.analysis.simulation import ACE_COST
from tiltdodge.errors import TiltdodgeError
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import estimate, note, percent
from tiltdodge.web.workers import SLOW, Latest

# A large encounter is fought fewer times, so that the figure keeps up with the edits.
_UNIT_FIGHTS = 30_000


def _risks(found: Difficulty) -> str:
    return ", ".join(f"{each.name} {percent(each.dies.value)}" for each in found.characters)


class Gauge:
    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._rated = b""
        self._found: Difficulty | TiltdodgeError | None = None
        self._worker = Latest[Difficulty](SLOW, self._take)

    def draw(self, scenario: MechaScenario) -> Child:
        key = msgspec.msgpack.encode((scenario.field, scenario.units, scenario.plan))
        if key != self._rated:
            self._rated, self._found = key, None
        aces = any(blueprint.unit.tactics == "ace" for blueprint in scenario.units)
        fights = min(FIGHTS, _UNIT_FIGHTS // len(scenario.units)) // (ACE_COST if aces else 1)
        self._worker.want(key, partial(difficulty, scenario, fights=max(fights, 4)))
        found = self._found
        if isinstance(found, TiltdodgeError):
            return note(str(found), kind="warn")
        if found is None:
            return el(".difficulty", el("h3", "Rating…"), role="status")
        return el(
            f".difficulty.{found.label}",
            el("h3", found.label),
            estimate(found.win),
            note(
                f"The chance that {found.side} wins, from {found.fights:,} fights between bots. ",
                f"It loses {found.losses:.1f} units on average.",
            ),
            bool(found.characters) and note("Chance of dying: ", _risks(found), "."),
            role="status",
        )

    def _take(self, found: Difficulty | TiltdodgeError) -> None:
        self._found = found
        self._redraw()
