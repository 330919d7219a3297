"""A mission as a file describes it, and as a game holds it. docs/missions.md explains each key.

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


class Objective(Struct, frozen=True, omit_defaults=True):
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


class Arrival(Struct, frozen=True, omit_defaults=True):
    piece: int
    period: int = 0
    out: tuple[int, ...] = ()
    met: str = ""
    """An objective, by its label."""
    zone: str = ""


class Morale(Struct, frozen=True, omit_defaults=True):
    side: int
    percent: int
    leaders: tuple[int, ...] = ()
    losses: int = 0
    """As the last period ended."""
    broken: bool = False


class Mission(Struct, frozen=True, omit_defaults=True):
    """It is replaced and never changed, so copies of a game share it."""

    briefing: str = ""
    objectives: tuple[Objective, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    """Those still to come."""
    morale: tuple[Morale, ...] = ()
    exits: tuple[tuple[int, str], ...] = ()
    """Sides, each with a zone. A side that has any leaves by no other way."""
    respite: int = 0
    """The GM plays on with no enemy left, until this period has ended."""


NO_MISSION: Final = Mission()


def listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else names
