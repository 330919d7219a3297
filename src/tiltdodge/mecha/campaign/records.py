"""What a campaign keeps. A new field needs a default, so that older files still open."""

import datetime
import secrets
from typing import Annotated, Literal

from msgspec import Meta, field

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.specs import Amount, Spec
from tiltdodge.mecha.engine.specs import MechaSpec, PilotSpec, WearSpec
from tiltdodge.mecha.table.aftermath import Fate

Text = Annotated[str, Meta(max_length=100_000)]
Work = Literal["armor", "lost part", "fault", "missile", "round"]


def new_id() -> str:
    return secrets.token_hex(8)


class Character(Spec):
    sheet: PilotSpec
    place: int = 0
    """In the order of the roster."""
    fate: Fate = "fit"
    kills: Amount = 0
    missions: Amount = 0
    head_start: Amount = 0
    """The experience that their level stood for when they joined, if the sheet gave less."""
    standing_orders: str = ""
    to_check: dict[str, list[str]] = {}
    """What the reader of a pasted sheet guessed or left unread, under those headings."""

    @property
    def called(self) -> str:
        """Their name in a fight."""
        return self.sheet.callsign or self.sheet.name

    @property
    def present(self) -> bool:
        return self.fate in ("fit", "wounded")


class Machine(Spec):
    id: str
    name: str
    model: str
    mecha: MechaSpec
    """Its own whole definition, loadout and all, which no later edit of the hangar reaches."""
    place: int = 0
    pilot: str = ""
    """A character's id."""
    wear: WearSpec = field(default_factory=WearSpec)
    age: Amount = 0
    traits: list[str] = []
    stuck_in: str | None = None
    """The mode in which a fault has left it."""


class Job(Spec):
    """So many points, rounds or faults of one part, weapon or condition."""

    machine: str
    work: Work
    name: str
    amount: Amount = 1
    days_done: float = 0


class Chapter(Spec):
    """A mission that lies ahead."""

    scenario: str
    side: str
    text: Text = ""
    """What leads up to it."""
    title: str = ""
    """Its scenario's, by which its debriefing is known."""


class Settings(Spec):
    name: str
    date: datetime.date = datetime.date(2010, 1, 1)
    uses_stores: bool = False
    uses_time: bool = False
    stores: dict[str, Amount] = {}
    queue: list[Job] = []
    ahead: list[Chapter] = []


class Rules(Spec):
    """Kept as a fight keeps its own, so that the same migrations reach them."""

    book: Rulebook


class Deployment(Spec):
    """A fight that has been started and not yet debriefed."""

    fight: str
    title: str
    file: str
    characters: list[str]
    place: int = 0


class Report(Spec):
    """One character's part in a mission."""

    character: str
    name: str
    fate: Fate
    kills: list[str] = []
    xp: Amount = 0
    machine: str = ""
    machine_lost: bool = False


class Entry(Spec):
    """In the journal: a mission, under its fight's id, or the GM's own words."""

    id: str
    place: int
    date: datetime.date
    title: str
    text: Text = ""
    result: str = ""
    reports: list[Report] = []
    gains: list[str] = []
