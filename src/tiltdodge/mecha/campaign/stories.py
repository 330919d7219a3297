"""The bundled campaigns: a few characters, and the missions that lie ahead of them."""

from pathlib import Path

from tiltdodge.core.specs import Spec
from tiltdodge.files.library import load_scenario
from tiltdodge.files.reading import convert, read_toml
from tiltdodge.mecha.campaign import sheets
from tiltdodge.mecha.campaign.records import Chapter, new_id
from tiltdodge.mecha.campaign.roster import Roster
from tiltdodge.mecha.content import DATA
from tiltdodge.mecha.engine.specs import PilotSpec
from tiltdodge.names import find


class Member(Spec):
    mecha: str
    machine: str
    pilot: PilotSpec


class Story(Spec):
    title: str
    about: str
    rules: str
    characters: list[Member]
    missions: list[Chapter]


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "campaigns").glob("*.toml"))}


def load(name: str) -> Story:
    return convert(read_toml(find(name, bundled(), "bundled campaign")), Story)


def begin(roster: Roster, story: Story) -> None:
    for member in story.characters:
        character = sheets.enlist(roster, member.pilot)
        sheets.new_machine(roster, member.mecha, member.machine).pilot = character.sheet.id
    for chapter in story.missions:
        chapter.title = load_scenario(chapter.scenario).title
    roster.settings.ahead = story.missions
    roster.new_entry(new_id(), story.title, story.about)
