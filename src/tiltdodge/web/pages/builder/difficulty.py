"""How hard the fight being built is, worked out again after each edit."""

from functools import partial

import msgspec
from msgspec.structs import replace

from tiltdodge.analysis.balancing import FIGHTS, Difficulty, difficulty
from tiltdodge.analysis.simulation import ACE_COST
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import TiltdodgeError
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import estimate, note, percent
from tiltdodge.web.pages.builder.base import Builder
from tiltdodge.web.workers import SLOW, Latest

_NOTABLE = 0.05


def _risks(found: Difficulty) -> str:
    return ", ".join(f"{each.name} {percent(each.dies.value)}" for each in found.characters)


class Gauge:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._rated = b""
        self._found: Difficulty | TiltdodgeError | None = None
        self._worker = Latest[Difficulty](SLOW, self._take)

    def draw(self, scenario: Scenario) -> Child:
        key = msgspec.msgpack.encode(replace(scenario, title="", about=""))
        if key != self._rated:
            self._rated, self._found = key, None
        aces = any(piece.bot_level == "ace" for piece in scenario.build(Roller()).pieces())
        fights = min(FIGHTS, self._builder.effort // len(scenario.members()))
        fights //= ACE_COST if aces else 1
        self._worker.want(key, partial(difficulty, scenario, fights=max(fights, 4)))
        found = self._found
        if isinstance(found, TiltdodgeError):
            return note(str(found), kind="warn")
        if found is None:
            return el(".difficulty", el("h3", "Rating…"), role="status")
        # The words are for players who expect to win, and would call an even match desperate.
        label = found.label if self._builder.target > 0.5 else ""
        return el(
            f".difficulty.{label}",
            el("h3", label or "Win chance"),
            estimate(found.win),
            note(
                f"The chance that {found.side} wins, from {found.fights:,} fights between bots. ",
                f"It loses {found.losses:.1f} {self._builder.pieces} on average.",
                found.draws >= _NOTABLE and f" {percent(found.draws)} are draws.",
            ),
            bool(found.characters) and note("Chance of dying: ", _risks(found), "."),
            role="status",
        )

    def _take(self, found: Difficulty | TiltdodgeError) -> None:
        self._found = found
        self._builder.draw()
