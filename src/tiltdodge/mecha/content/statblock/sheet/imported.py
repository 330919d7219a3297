"""A character sheet as it was understood, and all that its reader should check."""

from msgspec import Struct

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.mecha.content.statblock.passage import Block, Passage, cleaned
from tiltdodge.mecha.content.statblock.sheet import gear, person, skills
from tiltdodge.mecha.content.statblock.sheet.labels import LABEL
from tiltdodge.mecha.content.statblock.sheet.lines import Line, lines_of
from tiltdodge.mecha.content.statblock.sheet.tables import untabled
from tiltdodge.mecha.content.statblock.sheet.telling import is_sheet
from tiltdodge.mecha.content.statblock.sheet.totals import read_totals
from tiltdodge.mecha.engine.specs import PilotSpec

_LONGEST_NOTES = 100_000


class ImportedCharacter(Struct):
    character: PilotSpec
    """Its name is empty if the sheet gives none. Its notes keep what was not read."""
    guesses: list[str]
    unread: list[str]
    """The lines, or sentences of a line, that were not used or not in full."""


def read_sheet(text: str) -> ImportedCharacter:
    """Raises InputError if the text is no character's sheet, or is past a limit."""
    if not is_sheet(text):
        raise InputError(
            "this does not read as a character's sheet, which needs lines like "
            '"Level: 3", "P.P.: 14" or "Hit Points: 20". A mecha\'s stat block goes in the hangar'
        )
    block = Block(untabled(cleaned(text)))
    lines = lines_of(block)
    stated = gear.read_armor(lines) | person.read_figures(lines) | read_totals(block, lines)
    stated |= person.read_names(block, lines)
    stated |= skills.read_training(block, lines, stated.get("occ", ""))
    stated |= gear.read_weapons(block, lines) | skills.read_skills(lines)
    unread = [str(rest).strip("| ") for line in lines for rest in _left_over(line)]
    stated["notes"] = "\n".join(unread)[:_LONGEST_NOTES]
    character = convert({k: v for k, v in stated.items() if v is not None}, PilotSpec)
    return ImportedCharacter(character, list(dict.fromkeys(block.guesses)), unread)


def _left_over(line: Line) -> list[Passage]:
    for blank in line.whole.find_all(rf"{LABEL} ?:(?: ?(?:n/a|none|-))?(?=\W*$| +{LABEL} ?:)"):
        line.whole.use(blank)
    if not line.whole.touched():
        return list(line.whole.left_over())
    fields = line.whole.split(rf"\||(?<=[\w.)]) +(?={LABEL}:)")
    return [rest for field in fields for rest in field.left_over(words_passed_over=0)]
