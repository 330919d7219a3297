"""A pilot's finished totals."""

from sys import intern
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.events import Modifier
from tiltdodge.mecha.engine.specs import Blueprint, PilotSpec, Totals
from tiltdodge.names import fold

STRIKE: Final = 0
DODGE: Final = 1
PARRY: Final = 2
ROLL: Final = 3
INITIATIVE: Final = 4
PILOTING: Final = 5
SENSORS: Final = 6
ATTACKS: Final = 7
CRITICAL: Final = 8
"""The lowest natural roll that is a critical strike."""

STATS: Final = (
    "strike",
    "dodge",
    "parry",
    "roll",
    "initiative",
    "piloting",
    "sensors",
    "attacks",
    "critical",
)
# For totals that a file leaves out: no bonuses, and a novice's attacks and piloting (CL-28, CL-30).
_UNSTATED: Final = {"piloting": 60, "attacks": 2, "critical": 20}


@final
class Pilot:
    def __init__(self, spec: PilotSpec, seat: Blueprint | None = None) -> None:
        self.spec = spec
        self.stated = _stated(spec, seat)
        """Totals that are used as they are given (CA-2)."""
        totals = ({"critical": 20} if spec.is_sheet else _UNSTATED) | self.stated
        self.totals = vec[i64]([totals.get(stat, 0) for stat in STATS])
        self.skills = {intern(fold(skill.name)) for skill in spec.all_skills}
        self.trained = not spec.is_sheet or self.stated.get("attacks", 0) > 1
        """Trained in hand to hand or mecha combat (CL-8)."""
        self.gunnery: i64 = 0
        """A bonus to strike with built-in guns and beams (CL-29)."""
        self.workings: list[tuple[str, Modifier]] = []
        """How each total was reached from the sheet."""
        if spec.is_sheet:
            self.workings = [(s, Modifier("stated", "CA-2", n)) for s, n in self.stated.items()]

    def grant(self, stat: int, value: int, label: str, rule: str) -> None:
        if value and STATS[stat] not in self.stated:
            self.totals[stat] += value
            self.workings.append((STATS[stat], Modifier(label, rule, value)))


def _stated(spec: PilotSpec, seat: Blueprint | None) -> dict[str, int]:
    """Of those that hold where the pilot now is, the most particular has the last word."""
    layers: list[Totals | None] = [spec]
    if seat is not None and seat.mecha.person is not None:
        layers.append(spec.on_foot)
    elif seat is not None and spec.in_machine:
        given = {fold(machine): totals for machine, totals in spec.in_machine.items()}
        names = ["any", seat.mecha.training or "", *seat.mecha.aliases, seat.unit.mecha]
        layers += [given.get(fold(name)) for name in names]
    values = [(stat, getattr(layer, stat)) for layer in layers if layer for stat in STATS]
    return {stat: value for stat, value in values if value is not None}
