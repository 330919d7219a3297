"""Mecha, pilots and units as files describe them; docs/files.md explains each key.

Not compiled, since msgspec types would lose their validation.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from tiltdodge import limits
from tiltdodge.core.missions.specs import Arrives
from tiltdodge.core.specs import Amount, Measure, Percent, Positive, Signed, Spec

Mobility = Literal["ground", "jump", "air"]
Role = Literal[
    "main body",
    "head",
    "arm",
    "hand",
    "leg",
    "wing",
    "tail",
    "thruster",
    "shield",
    "barrier",
    "pilot",
    "other",
]
Attribute = Annotated[int, Meta(ge=1, le=60)]
ATTRIBUTES = ("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd")
TOP_LEVEL = 30
_PICTURE = r"\A(data:image/(png|jpeg|webp|gif);base64,[A-Za-z0-9+/=]+)?\Z"


class Changes(Spec):
    """What is added to a pilot's totals."""

    attacks: Annotated[int, Meta(ge=-limits.ATTACKS, le=limits.ATTACKS)] = 0
    strike: Signed = 0
    dodge: Signed = 0
    parry: Signed = 0
    roll: Signed = 0
    initiative: Signed = 0
    piloting: Signed = 0
    sensors: Signed = 0

    def by_stat(self) -> dict[str, int]:
        return {stat: by for stat in self.__struct_fields__ if (by := getattr(self, stat))}


class LossSpec(Spec):
    """What losing a part does, besides all that follows from its role (G17)."""

    changes: Changes | None = None
    bans: list[str] = []
    speed: Annotated[int, Meta(ge=0, le=100)] = 100
    modes: list[str] = []
    """Those in which the three above are felt; all, if none is named."""
    kills_pilot: bool = False
    destroys: bool = False


class PartSpec(Spec):
    mdc: Amount = 0
    sdc: Amount = 0
    role: Role | None = None
    penalty: Signed = 0
    weight: Amount | None = None
    size: Literal["servo", "location", "instrument"] | None = None
    adjoins: list[str] | None = None
    if_lost: LossSpec | None = None


class PersonSpec(Spec):
    hit_points: Amount = 0
    sdc: Amount = 0
    mdc: Amount = 0
    """Of their own body, in place of hit points and S.D.C."""
    armor: Amount = 0
    armor_sdc: Amount = 0


class BurstSpec(Spec):
    damage: str | int
    rounds: Positive = 1


class WeaponSpec(Spec):
    name: str
    kind: Literal["beam", "gun", "missile", "blow", "blade"]
    damage: str | int | None = None
    range: Measure | None = None
    ammo: Amount | None = None
    bursts: dict[str, BurstSpec] = {}
    magazine: Annotated[int, Meta(ge=1, le=limits.MAGAZINE)] | None = None
    per_melee: Positive | None = None
    strike: Signed = 0
    part: str | None = None
    modes: list[str] = []
    traits: list[str] = []
    size: Literal["mini", "short", "medium", "long"] = "short"
    warhead: str = "high explosive"
    volley: Annotated[int, Meta(ge=1, le=limits.VOLLEY)] = limits.VOLLEY
    blast: Measure | None = None
    speed: Measure | None = None
    mdc: Amount | None = None
    kilotons: Measure = 0
    aliases: Annotated[list[str], Meta(max_length=30)] = []
    """What players may call it in their posts."""


class ModeSpec(Spec):
    speed: Measure | None = None
    mobility: Mobility | None = None
    dodge: Signed = 0


class ConditionSpec(Spec):
    name: str
    rule: str = "GM"
    changes: dict[str, Signed] = {}
    bans: list[str] = []
    speed: Percent = 100
    secret: bool = False
    timed: bool = False
    until: Signed = 0
    amount: Amount = 0
    other: Annotated[int, Meta(ge=-1, lt=limits.UNITS)] = -1
    item: Annotated[int, Meta(ge=-1, lt=2**60)] = -1


class WearSpec(Spec):
    """What a unit brings from earlier fights."""

    parts: dict[str, Amount] = {}
    ammo: dict[str, Amount] = {}
    disabled: list[str] = []
    conditions: list[ConditionSpec] = []
    tallies: dict[str, Amount] = {}
    figures: dict[str, int] = {}
    """Numbers that the GM has set, as `set` names them: "main body maximum"."""
    damage: dict[str, str] = {}


class Totals(Spec):
    attacks: Annotated[int, Meta(ge=1, le=limits.ATTACKS)] | None = None
    strike: Signed | None = None
    dodge: Signed | None = None
    parry: Signed | None = None
    roll: Signed | None = None
    initiative: Signed | None = None
    piloting: Percent | None = None
    sensors: Percent | None = None
    critical: Annotated[int, Meta(ge=2, le=20)] | None = None


class SkillSpec(Spec):
    name: str
    percent: Percent | None = None
    """As it is now, with every bonus."""
    step: Percent = 0
    """What each new level adds."""


class PilotSpec(Totals):
    """A character (CA-1), or just a few finished totals.

    From a sheet each rule set derives its own totals, but for those that it states (CA-2).
    """

    id: str = ""
    """Given by a campaign. It outlasts renaming."""
    name: str = ""
    callsign: str = ""
    player: str = ""
    occ: str = ""
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] | None = None
    xp: Amount = 0

    iq: Attribute | None = None
    me: Attribute | None = None
    ma: Attribute | None = None
    ps: Attribute | None = None
    pp: Attribute | None = None
    pe: Attribute | None = None
    pb: Attribute | None = None
    spd: Annotated[int, Meta(ge=1, le=1000)] | None = None

    hit_points: Positive | None = None
    sdc: Amount = 0
    mdc: Amount = 0
    """Of their own body, in place of hit points and S.D.C."""
    armor: Amount = 0
    armor_sdc: Amount = 0
    armor_name: str = ""
    weapons: Annotated[list[WeaponSpec], Meta(max_length=limits.WEAPONS)] = []
    traits: list[str] = []
    """Those that they have on foot."""
    wear: WearSpec | None = None
    """What they have left on foot: of hit points, S.D.C., armor and their own ammunition."""

    hand_to_hand: str | None = None
    training: str | list[str] | None = None
    skills: Annotated[list[str | SkillSpec], Meta(max_length=200)] = []
    """A plain name is one that the rules know, such as "boxing"."""
    on_foot: Totals | None = None
    in_machine: Annotated[dict[str, Totals], Meta(max_length=50)] = {}
    """Totals stated for "any" machine, for those of one training, or for one model."""

    notes: Annotated[str, Meta(max_length=100_000)] = ""
    portrait: Annotated[str, Meta(max_length=500_000, pattern=_PICTURE)] = ""

    @property
    def is_sheet(self) -> bool:
        sheet = (self.level, self.hand_to_hand, self.training, self.pp, self.iq)
        return any(entry is not None for entry in sheet)

    @property
    def trainings(self) -> list[str]:
        return [self.training] if isinstance(self.training, str) else self.training or []

    @property
    def all_skills(self) -> list[SkillSpec]:
        return [SkillSpec(name=s) if isinstance(s, str) else s for s in self.skills]


class MechaSpec(Spec, dict=True):
    based_on: str | None = None
    aliases: list[str] = []
    parts: Annotated[dict[str, Positive | PartSpec], Meta(max_length=limits.PARTS)] = {}
    person: PersonSpec | None = None
    weapons: Annotated[list[WeaponSpec], Meta(max_length=limits.WEAPONS)] = []
    mobility: Mobility = "ground"
    speed: Measure = 0
    modes: Annotated[dict[str, ModeSpec], Meta(max_length=20)] = {}
    height: Measure = 0
    traits: list[str] = []
    training: str | None = None
    bonuses: Changes | None = None
    """Its own, added to what a pilot's sheet gives."""
    leap: Signed = 0
    jamming: Percent = 0
    pilot: PilotSpec | None = None
    source: str = ""
    stand_ins: list[str] = []


TerrainKind = Literal["building", "rock", "woods", "rough", "water", "smoke"]
Point = Annotated[
    list[Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]],
    Meta(min_length=2, max_length=2),
]
Height = Annotated[float, Meta(ge=0, le=limits.MAP_METERS)]


class TerrainSpec(Spec):
    kind: TerrainKind
    shape: list[Point]
    name: str = ""
    height: Height | None = None
    mdc: Positive | None = None


class ZoneSpec(Spec):
    name: str
    shape: list[Point]


class PictureSpec(Spec):
    """Drawn under the terrain. No rule reads it."""

    image: Annotated[str, Meta(pattern=_PICTURE)]
    width: Annotated[float, Meta(gt=0, le=limits.MAP_METERS)]
    """The meters that it spans from west to east, which sets its scale."""
    at: Point = field(default_factory=lambda: [0.0, 0.0])
    """Its south-west corner."""


class MapSpec(Spec):
    size: Annotated[
        list[Annotated[float, Meta(ge=10, le=limits.MAP_METERS)]], Meta(min_length=2, max_length=2)
    ]
    fog: bool = False
    terrain: list[TerrainSpec] = []
    zones: list[ZoneSpec] = []
    picture: PictureSpec | None = None


class UnitSpec(Spec):
    name: str
    side: str
    mecha: str
    count: Annotated[int, Meta(ge=1, le=limits.UNITS)] = 1
    player: str | None = None
    hidden: bool = False
    bot: bool = False
    tactics: Literal["green", "regular", "ace"] = "regular"
    doctrine: str = ""
    defense: str = ""
    pilot: PilotSpec | None = None
    mode: str | None = None
    position: Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)] | Point | None = None
    altitude: Height | None = None
    traits: list[str] = []
    age: Amount = 0
    object: bool = False
    arrives: Arrives = None
    route: Annotated[list[str | float | tuple[float, float]], Meta(max_length=100)] = []
    wear: WearSpec | None = None
    machine: str = ""
    """Its id in the campaign that deployed it."""

    @property
    def unmet(self) -> bool:
        """At the start, players do not know of it."""
        return self.hidden or self.arrives not in (None, 1)


class Blueprint(Spec):
    """All that it takes to build one unit, with nothing left to look up."""

    unit: UnitSpec
    mecha: MechaSpec
    pilot_of: int | None = None
    """If it is a character out of their machine, that unit's id."""

    @property
    def pilot(self) -> PilotSpec:
        return self.unit.pilot or self.mecha.pilot or PilotSpec()

    @property
    def has_character(self) -> bool:
        """Its pilot is someone: it has a player, or a sheet or a name of its own."""
        own = self.unit.pilot
        someone = self.unit.player or (own and (own.is_sheet or own.name or own.id))
        return bool(someone) and not self.unit.object
