"""A pilot's finished totals."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.events import Modifier
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.specs import PilotSpec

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
    def __init__(self, spec: PilotSpec) -> None:
        stated = {stat: getattr(spec, stat) for stat in STATS if getattr(spec, stat) is not None}
        if stated and spec.is_sheet:
            raise InputError(f"a pilot is given as totals (`{next(iter(stated))}`) or as a sheet")
        totals = {"critical": 20} if spec.is_sheet else _UNSTATED | stated
        self.spec = spec
        self.totals = vec[i64]([totals.get(stat, 0) for stat in STATS])
        self.skills = set(spec.skills)
        self.trained = not spec.is_sheet
        """Trained in hand to hand or mecha combat (CL-8)."""
        self.gunnery: i64 = 0
        """A bonus to strike with built-in guns and beams (CL-29)."""
        self.workings: list[tuple[str, Modifier]] = []
        """How each total was reached from the sheet."""

    def grant(self, stat: int, value: int, label: str, rule: str) -> None:
        if value:
            self.totals[stat] += value
            self.workings.append((STATS[stat], Modifier(label, rule, value)))
