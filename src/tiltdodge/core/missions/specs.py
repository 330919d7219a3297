"""A mission as a file describes it, and as a save stores it. docs/missions.md explains each key.

Not compiled, since msgspec types would lose their validation.
"""

from typing import Annotated, Final

from msgspec import Meta, Struct

from tiltdodge import limits
from tiltdodge.core.specs import Measure, Spec

DESTROY: Final = "destroy"
PROTECT: Final = "protect"
ESCAPE: Final = "escape"
HOLD: Final = "hold"
SURVIVE: Final = "survive"
KINDS: Final = (DESTROY, PROTECT, ESCAPE, HOLD, SURVIVE)

OPEN: Final = "open"
MET: Final = "met"
FAILED: Final = "failed"

MOST_OBJECTIVES: Final = 100

Period = Annotated[int, Meta(ge=1, le=limits.MELEES)]
"""A melee or, in the fleet game, a turn."""
Names = str | Annotated[list[str], Meta(max_length=limits.UNITS)]


class SideSpec(Spec):
    morale: Annotated[int, Meta(ge=0, le=100)] | None = None
    leader: str = ""
    doctrine: str = ""
    allies: Names = []
    neutral: bool = False
    exits: Names = []


class ObjectiveSpec(Spec):
    side: str
    name: str = ""
    destroy: Names | None = None
    protect: Names | None = None
    escape: Names | None = None
    hold: str | None = None
    survive: Period | None = None
    at_least: Annotated[int, Meta(ge=1, le=limits.UNITS)] | None = None
    melees: Period | None = None
    within: Measure | None = None
    by: Period | None = None
    optional: bool = False
    secret: bool = False


class ArrivalSpec(Spec):
    """Whichever of its occasions comes first."""

    melee: Period | None = None
    out: str = ""
    met: str = ""
    at: str = ""


Arrives = Period | ArrivalSpec | None


class Plan(Spec):
    """The keys that the scenario files of both games share."""

    briefing: str = ""
    sides: dict[str, SideSpec] = {}
    objectives: Annotated[list[ObjectiveSpec], Meta(max_length=MOST_OBJECTIVES)] = []

    def alone(self) -> "Plan":
        """Without the rest of its file."""
        return Plan(briefing=self.briefing, sides=self.sides, objectives=self.objectives)


class ObjectiveState(Struct, frozen=True, omit_defaults=True):
    side: int
    kind: str
    title: str
    pieces: tuple[int, ...] = ()
    """Those that it is about, fixed when it is set. For `hold`, the one to stay near, if any."""
    features: tuple[str, ...] = ()
    """Terrain that it is about, by name."""
    at_least: int = 0
    """0 for all."""
    routs: bool = False
    """To drive a piece off is as good as to destroy it."""
    zone: str = ""
    within: float = 0.0
    periods: int = 0
    by: int = 0
    optional: bool = False
    secret: bool = False
    state: str = OPEN
    run: int = 0
    """The periods for which it has been held or survived."""
    set_aside: bool = False
    """The GM has played on past it, so it decides nothing."""


class ArrivalState(Struct, frozen=True, omit_defaults=True):
    piece: int
    period: int = 0
    out: tuple[int, ...] = ()
    met: str = ""
    zone: str = ""


class MoraleState(Struct, frozen=True, omit_defaults=True):
    side: int
    percent: int
    leaders: tuple[int, ...] = ()
    losses: int = 0
    broken: bool = False


class MissionState(Struct, frozen=True, omit_defaults=True):
    briefing: str = ""
    objectives: tuple[ObjectiveState, ...] = ()
    arrivals: tuple[ArrivalState, ...] = ()
    morale: tuple[MoraleState, ...] = ()
    exits: tuple[tuple[int, str], ...] = ()
    respite: int = 0


def listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else names
