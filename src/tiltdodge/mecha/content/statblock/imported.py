"""A stat block as it was understood: a mecha, and all that its reader should check."""

from msgspec import Struct

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.files.reading import within
from tiltdodge.mecha.content.hangar_writer import check_mecha
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.mecha.content.statblock.combat import read_blows, read_bonuses
from tiltdodge.mecha.content.statblock.frame import Frame
from tiltdodge.mecha.content.statblock.movement import read_movement
from tiltdodge.mecha.content.statblock.naming import read_name
from tiltdodge.mecha.content.statblock.outline import Outline
from tiltdodge.mecha.content.statblock.parts import ListedPart, read_parts
from tiltdodge.mecha.content.statblock.passage import Block, Passage, cleaned
from tiltdodge.mecha.content.statblock.several import blocks_in
from tiltdodge.mecha.content.statblock.sheet.telling import is_sheet
from tiltdodge.mecha.content.statblock.weapons import give_named_bonuses, read_weapon
from tiltdodge.mecha.content.statblock.words import BULLET, ORDINAL, unique
from tiltdodge.mecha.engine.missiles import Missile
from tiltdodge.mecha.engine.specs import MechaSpec, WeaponSpec
from tiltdodge.names import fold

_MOST_AT_ONCE = 50


class ImportedMecha(Struct):
    name: str
    mecha: MechaSpec
    """Ready to fight, or to correct and save."""
    parts: list[ListedPart]
    """As the block lists them: two arms are one entry here, and two parts of the mecha."""
    guesses: list[str]
    unread: list[str]
    """The lines, or sentences of a line, that were not used or not in full."""

    def remarks(self) -> list[str]:
        """What a hangar entry has no key for, to keep beside it."""
        return [
            *(f"Guessed: {guess}" for guess in self.guesses),
            *(f"{part.name}: {part.footnote}" for part in self.parts if part.footnote),
            *(f"Not used, or only in part: {line}" for line in self.unread),
        ]


def read_stat_block(text: str, untitled: str = "Imported mecha") -> ImportedMecha:
    """Raises InputError if the text is not one mecha with parts, or is past a limit."""
    first, *others = read_stat_blocks(text, untitled)
    if others:
        raise InputError("this holds two mecha or more, which `read_stat_blocks` reads")
    return first


def read_stat_blocks(text: str, untitled: str = "Imported mecha") -> list[ImportedMecha]:
    """Every mecha in a paste, each under a name of its own. One that is refused stops them all."""
    if is_sheet(text):
        raise InputError("this is a character's sheet, and no mecha. Paste it into a campaign")
    blocks = blocks_in(cleaned(text))
    if len(blocks) == 1:
        return [_read(Block(blocks[0]), untitled)]
    if len(blocks) > _MOST_AT_ONCE:
        raise InputError(f"one paste can hold at most {_MOST_AT_ONCE} mecha")
    every: list[ImportedMecha] = []
    taken: set[str] = set()
    for number, each in enumerate(blocks, 1):
        with within(f"mecha {number} of {len(blocks)}"):
            every.append(_read(Block(each), untitled))
        every[-1].name = unique(every[-1].name, taken)
    return every


def _read(block: Block, untitled: str) -> ImportedMecha:
    outline = Outline(block)
    parts = _parts(block, outline)
    frame = Frame(block, parts)
    mecha = MechaSpec(parts=frame.parts, source="an imported stat block")
    name = read_name(block, outline, untitled)
    read_movement(block, outline, mecha)
    _arm(block, outline, frame, mecha)
    read_bonuses(block, [statement.whole for statement in outline.about("combat")], mecha)
    mecha.stand_ins = block.stand_ins
    check_mecha(name, mecha)
    return ImportedMecha(
        name, mecha, parts, list(dict.fromkeys(block.guesses)), _unread(block, outline)
    )


def damage_of(weapon: WeaponSpec) -> str:
    """All of its dice, such as "3D6 / 6D6". A missile that states none has the chart's."""
    listed = [weapon.damage, *(burst.damage for burst in weapon.bursts.values())]
    stated = " / ".join(str(dice) for dice in listed if dice is not None)
    return stated or str(Missile(weapon, load_rulebook("classic")).damage)


def _parts(block: Block, outline: Outline) -> list[ListedPart]:
    listed = read_parts(
        outline.about("parts"), [*outline.about("footnotes"), *outline.about("note")]
    )
    parts = [part for part in listed if 0 < part.mdc + part.sdc <= limits.NUMBER]
    for part in listed:
        if not 0 < part.mdc + part.sdc <= limits.NUMBER:
            block.guess(f"{part.name} is left out: a part has from 1 to {limits.NUMBER:,} points.")
    if not parts:
        raise InputError('no parts were found. A stat block needs a line like "Main Body - 250"')
    if len(parts) > limits.PARTS:
        raise InputError(f"a mecha can have at most {limits.PARTS} parts")
    return parts


def _arm(block: Block, outline: Outline, frame: Frame, mecha: MechaSpec) -> None:
    modes = list(mecha.modes)
    weapons = [weapon for each in outline.armaments if (weapon := read_weapon(each, modes))]
    weapons += read_blows([statement.whole for statement in outline.about("combat")], modes)
    if len(weapons) > limits.WEAPONS:
        raise InputError(f"a mecha can have at most {limits.WEAPONS} weapons")
    taken: set[str] = set()
    for weapon in weapons:
        weapon.name = unique(weapon.name, taken)
        mount = frame.mount_for(weapon.name)
        if mount is not None and fold(mount) != fold(weapon.name):
            weapon.part = mount
            block.guess(f'{weapon.name}: taken to be lost with the part "{mount}".')
        if weapon.kind in ("blow", "blade") and "fighter" in modes and not weapon.modes:
            weapon.modes = [mode for mode in modes if mode != "fighter"]
            block.guess("Blows and blades are taken to be of no use in fighter mode.")
    give_named_bonuses(Passage(block, 0, len(block.plain)), weapons)
    if not weapons:
        block.guess("No weapons were found, so it cannot attack.")
    mecha.weapons = weapons


def _unread(block: Block, outline: Outline) -> list[str]:
    unread = []
    for statement in outline.statements:
        whole = statement.whole
        heading = statement.key in (
            "weapons",
            "combat",
            "speed",
            "note",
            "other",
            "bonus",
            "damage",
        )
        if whole.touched() or (heading and not statement.body.find(r"\w")):
            statement.label.use()
            whole.use(whole.begins(rf"{BULLET}(?:{ORDINAL})?"))
        for rest in whole.left_over():
            labelled = statement.key and rest.start > whole.start and statement.key != "parts"
            unread.append(f"{statement.label}: {rest}" if labelled else str(rest))
    return unread
