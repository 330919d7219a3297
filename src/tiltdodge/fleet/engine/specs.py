"""Ships and groups as files describe them; docs/fleet.md explains each key.

Not compiled, since msgspec types would lose their validation.
"""

from typing import Annotated, Literal

from msgspec import Meta

from tiltdodge.core.missions.specs import Arrives
from tiltdodge.core.specs import Spec

MOST_PIECES = 200
FARTHEST = 10_000
FASTEST = 1_000

Few = Annotated[int, Meta(ge=0, le=50)]
Many = Annotated[int, Meta(ge=0, le=500)]
Count = Annotated[int, Meta(ge=1, le=MOST_PIECES)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]
Inches = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Course = Annotated[int, Meta(ge=1, le=12)]
Kind = Literal["standard", "heavy", "interceptor", "mecha"]


class DesignSpec(Spec):
    mass: Annotated[int, Meta(ge=1, le=1000)]
    thrust: Few
    hull: Annotated[int, Meta(ge=1, le=5000)] | None = None
    batteries: Annotated[list[str], Meta(max_length=50)] = []
    needles: Annotated[list[Literal["fore", "port", "starboard"]], Meta(max_length=50)] = []
    pdaf: Many = 0
    adaf: Many = 0
    screens: Few = 0
    bays: Many = 0
    fire_controls: Few | None = None
    carrier: bool = False
    merchant: bool = False
    points: Points | None = None


class PieceSpec(Spec, kw_only=True):
    name: str
    side: str = ""
    count: Count = 1
    player: str = ""
    bot: bool = False
    tactics: Literal["regular", "ace"] = "regular"
    position: tuple[Inches, Inches] | None = None
    course: Course | None = None
    arrives: Arrives = None


class ShipSpec(PieceSpec, kw_only=True):
    design: str
    velocity: Annotated[int, Meta(ge=0, le=FASTEST)] = 6
    damage: Points = 0
    hidden: bool = False


class GroupSpec(PieceSpec, kw_only=True):
    type: Kind = "standard"
    ship: str = ""
    launched: bool = False
    aboard: str = ""
    craft: Count | None = None
    mode: Literal["fighter", "guardian", "battloid"] = "fighter"
    ace: bool = False
    command_armor: bool = False
