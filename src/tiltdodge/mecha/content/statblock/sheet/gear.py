"""A sheet's body armor and personal weapons."""

from bisect import bisect_right
from typing import Any

from tiltdodge import limits
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content.statblock.figures import DICE, MDC, SDC, WHOLE, whole
from tiltdodge.mecha.content.statblock.outline import FIELDS, Armament, title_of
from tiltdodge.mecha.content.statblock.passage import Block, Passage, pattern
from tiltdodge.mecha.content.statblock.sheet.lines import Line
from tiltdodge.mecha.content.statblock.statements import statements
from tiltdodge.mecha.content.statblock.weapons import read_weapon
from tiltdodge.mecha.content.statblock.words import PROSE, WEAPON, name_from, unique
from tiltdodge.mecha.engine.specs import WeaponSpec

ARMOR = r"(?<!power )\barmou?r\b(?![ -]pierc)|\bcvr\b|flight ?suit|\bvest\b"
_FIGURE = rf"(?<![\w+-])(?P<points>{WHOLE})(?![\w%])"
_UNIT = rf"(?:{MDC}|{SDC})"
_ARMOR_POINTS = (
    rf"(?:main body|torso|chest)[ :=|.-]*(?:{_UNIT}[ :=|-]*)?{_FIGURE}(?: ?{_UNIT})?",
    rf"{_FIGURE}(?:/\d+)? ?{_UNIT}(?! ?:)",
    rf"{_UNIT}[ :=|-]*{_FIGURE}",
    rf"armou?r[ :=|]+{_FIGURE}(?= ?[|,;]|\W*$)",
)
_ARMOR_LEAD = (
    r"\W*(?:.*\b(?:wears?|wearing)(?: an?)? |(?:body )?armou?r(?: type| worn| name)? ?[:|-] ?)?"
)
_GEAR_LEAD = (
    r"\W*(?:and )?(?:(?:weapon|sidearm|equipment|gear)s? ?[:|]|.*\bcarries(?: an?)?|an? )? ?"
)
_NEXT_ITEM = (
    rf"(?:;|(?<=\))(?:,| and)|(?:(?<=[a-z]{{2}})|(?<=[%)]))\.(?= )|,(?=[^,:(]{{0,30}}"
    rf"(?:{WEAPON})))(?![^()]{{0,80}}\))"
)
_OF_A_MACHINE = r"gun ?pod|head lasers?|missiles?|\bgu-?\d"


def read_armor(lines: list[Line]) -> dict[str, Any]:
    for at, line in enumerate(lines):
        for piece in line.whole.split(_NEXT_ITEM + r"|,(?=[^,:(]{0,30}armou?r)"):
            named = piece.find(ARMOR) if line.subject not in ("machine", "story") else None
            if named and (armor := _armor(piece, named.start(), lines[at + 1 : at + 8])):
                return armor
    return {}


def _armor(piece: Passage, mention: int, following: list[Line]) -> dict[str, Any]:
    """Its points are beside its name, or on the lines under that."""
    own = piece.cut(
        max(piece.start, mention - 16)
        if piece.find(rf"{_UNIT} (?:of )?(?:body )?armo")
        else mention
    )
    under = [line.whole for line in following if line.subject == "armor"]
    under += [line.whole for line in following[:1] if line.whole.begins(rf"\W*(?:{MDC}|main body)")]
    for places in ([own], under):
        for place, source in ((p, s) for s in _ARMOR_POINTS for p in places):
            found = place.find(source)
            if found and whole(found["points"]) <= limits.NUMBER:
                place.use(found)
                in_sdc = pattern(SDC).search(found[0])
                if not pattern(_UNIT).search(found[0]) and not any(p.find(MDC) for p in places):
                    piece.block.guess(f"The armor's {found['points']} is taken as M.D.C.")
                name = _armor_name(piece) or (_armor_name(under[0]) if under else "")
                return {
                    "armor_sdc" if in_sdc else "armor": whole(found["points"]),
                    "armor_name": name,
                }
    return {}


def _armor_name(piece: Passage) -> str:
    labelled = piece.find(r"\b(?:body )?armou?r ?:")
    piece = piece.cut(labelled.start() if labelled else None)
    lead = piece.begins(_ARMOR_LEAD)
    rest = piece.cut(lead.end() if lead else None)
    end = rest.find(rf"[(,:|]| - | with |{_UNIT}|main body|{_FIGURE}")
    name = rest.cut(end=end.start() if end else None)
    name.use()
    piece.take(r"(?:body )?armou?r ?:")
    return "" if name.begins(r"(?:body )?armou?r\W*\Z") else name_from(str(name))


def read_weapons(block: Block, lines: list[Line]) -> dict[str, Any]:
    taken: set[str] = set()
    weapons = []
    for armament in _armaments(block, lines)[: limits.WEAPONS]:
        if weapon := read_weapon(armament, []):
            weapon.name = unique(weapon.name, taken)
            _scale(armament, weapon)
            for statement in (each for listed in armament.fields.values() for each in listed):
                statement.label.use()
            weapons.append(plain(weapon))
    return {"weapons": weapons}


def _armaments(block: Block, lines: list[Line]) -> list[Armament]:
    starts = [line.whole.start for line in lines]
    found: list[Armament] = []
    last: Armament | None = None
    for statement in statements(block):
        line = lines[bisect_right(starts, statement.whole.start) - 1]
        if line.subject in ("machine", "story"):
            last = None
        elif statement.key in FIELDS and last is not None:
            last.fields.setdefault(statement.key, []).append(statement)
        else:
            for item in statement.whole.split(_NEXT_ITEM):
                lead = item.begins(_GEAR_LEAD)
                title = title_of(item.cut(lead.end() if lead else None))
                armed = title.find(rf"{WEAPON}|revolver|dagger") or line.subject == "gear"
                barred = title.touched() or title.find(rf"{PROSE}|{_OF_A_MACHINE}|\bw\.?p\b")
                last = None
                if armed and title.find(r"[^\W\d]") and not barred:
                    last = Armament(title, [item.cut(title.end)])
                    found.append(last)
    return [a for a in found if any(s.find(DICE) for s in [*a.description, *a.says("damage")])]


def _scale(armament: Armament, weapon: WeaponSpec) -> None:
    """Unlike a mecha's, a person's weapon seldom does mega-damage without saying so."""
    if any(said.find(_UNIT) for said in [*armament.description, *armament.says("damage")]):
        return
    mega = weapon.kind in ("beam", "missile") or armament.title.find("vibro")
    armament.title.block.guess(f"{weapon.name}: taken to do {'M.D.' if mega else 'S.D.C.'}")
    if not mega:
        weapon.damage = weapon.damage and f"{weapon.damage} S.D.C."
        for burst in weapon.bursts.values():
            burst.damage = f"{burst.damage} S.D.C."
