"""Sorts a block's statements by subject, and joins those that were wrapped."""

from dataclasses import dataclass, field

from tiltdodge.mecha.content.statblock.figures import DICE, DISTANCE, MDC, SPEED
from tiltdodge.mecha.content.statblock.parts import lists_a_part
from tiltdodge.mecha.content.statblock.passage import Block, Passage
from tiltdodge.mecha.content.statblock.statements import Statement, statements
from tiltdodge.mecha.content.statblock.words import (
    BULLET,
    BURST,
    KINDS,
    MODE,
    NATURAL,
    ORDINAL,
    PROSE,
    WEAPON,
)

FIELDS = ("damage", "range", "rate", "payload", "warhead", "blast", "purpose")
_SECTIONS = ("parts", "weapons", "combat", "speed", "other")
_UNARMED = ("combat", "parts", "footnotes")
"""Sections after which a damage label lists blows, and is no weapon's."""
_NUMBERED = rf"{BULLET}{ORDINAL}(?=\w)"
_OWN_LABEL = rf"{BULLET}[^\W\d][^:\n]{{0,40}}:"
_TITLE_END = (
    rf"(?::|\||\s-\s|\.\.\.|(?<=[a-z)]{{3}})\.(?=\s|$)|{DICE}|\n)(?![^()]{{0,60}}\))|\((?={DICE})"
)
_FIGURE_ALONE = rf"[-:(]? ?[\d,]+\)? ?(?:{MDC})? ?(?:each|ea)?\W*$"
_SET_OFF = r"(?: -|\) ?[-:]|\.\.\.) ?\d"
_LONGEST_LINE = 100
_LONGEST_TITLE = 10
_LONGEST_DESCRIPTION = 25


@dataclass
class Armament:
    """What a block says of one weapon."""

    title: Passage
    description: list[Passage]
    fields: dict[str, list[Statement]] = field(default_factory=dict)

    def says(self, *keys: str) -> list[Passage]:
        return [statement.whole for key in keys for statement in self.fields.get(key, [])]


class Outline:
    def __init__(self, block: Block) -> None:
        self.statements: list[Statement] = []
        """All of them, once joined."""
        self.subjects: dict[str, list[Statement]] = {}
        self.armaments: list[Armament] = []
        self._section = "top"
        self._weapon: Armament | None = None
        self._unsorted = statements(block)
        self._has_parts_heading = any(each.key == "parts" for each in self._unsorted)
        for at, statement in enumerate(self._unsorted):
            if statement.key:
                self._labelled(statement, at)
            else:
                self._unlabelled(statement, at)

    def about(self, subject: str) -> list[Statement]:
        return self.subjects.get(subject, [])

    def _file(self, statement: Statement, subject: str) -> None:
        self.statements.append(statement)
        self.subjects.setdefault(subject, []).append(statement)

    def _labelled(self, statement: Statement, at: int) -> None:
        key, weapon = statement.key, self._weapon
        if weapon is not None and self._is_field(statement, weapon, at):
            weapon.fields.setdefault(key, []).append(statement)
            self._file(statement, "fields")
        elif key == "bonus" or (key == "damage" and self._section in _UNARMED):
            self._section, self._weapon = "combat", None
            self._file(statement, "combat")
        elif key in _SECTIONS:
            self._section, self._weapon = key, None
            self._file(statement, key)
            if key == "weapons" and statement.body.find(WEAPON):
                self._begin_weapon(statement.body.cut(statement.body.start + 1))
        elif key == "note" and self._section == "parts":
            self._section = "footnotes"
            self._file(statement, "footnotes")
        else:
            if self._section in ("parts", "footnotes") or key == "height":
                self._section, self._weapon = "other", None
            self._file(statement, key)

    def _is_field(self, statement: Statement, weapon: Armament, at: int) -> bool:
        if statement.key == "bonus":
            general = statement.whole.find("parry|dodge|roll|initiative|attacks")
            blade = weapon.title.find(KINDS["blade"]) and not statement.whole.find("dodge")
            return bool(not general or blade or self._fields_after(at)[1])
        if statement.key == "speed":
            return bool(weapon.title.find(KINDS["missile"]) and self.about("speed"))
        return statement.key in FIELDS

    def _unlabelled(self, statement: Statement, at: int) -> None:
        line = statement.whole
        outside = self._section in ("top", "other", "speed")
        if outside and not self._has_parts_heading and self._begins_parts(at):
            self._section, self._has_parts_heading = "parts", True
        if self._names_weapon(statement, at):
            self._file(statement, "titles")
            self._begin_weapon(line)
        elif self._continues(statement):
            last = self.statements[-1]
            last.whole = last.whole.cut(end=line.end)
            if self._weapon is not None and not last.key:
                self._weapon.description[-1] = self._weapon.description[-1].cut(end=line.end)
        elif self._weapon is not None:
            self._weapon.description.append(line)
            self._file(statement, "descriptions")
        elif outside and line.begins(_OWN_LABEL) and line.find(SPEED):
            self._file(statement, "speed")
        else:
            self._file(statement, self._section)

    def _begins_parts(self, at: int) -> bool:
        """With no heading, "Wheels - 8" is a part only in a list with one that surely is."""
        for each in self._unsorted[at : at + _LONGEST_DESCRIPTION]:
            if not each.key and lists_a_part(each.whole, surely=True):
                return True
            if each.key or not each.whole.find(_SET_OFF) or not lists_a_part(each.whole):
                break
        return False

    def _begin_weapon(self, line: Passage) -> None:
        title = title_of(line)
        self._section = "weapons"
        self._weapon = Armament(title, [line.cut(title.end)])
        self.armaments.append(self._weapon)

    def _continues(self, statement: Statement) -> bool:
        if not self.statements:
            return False
        last, line = self.statements[-1], statement.whole
        if last.key in (*FIELDS, "height") and self._section != "combat":
            label = line.begins(_OWN_LABEL)
            qualifies = label and line.cut(end=label.end()).find(f"{BURST}|{MODE}")
            return bool(not label or qualifies or (last.key == "damage" and line.find(DICE)))
        tail = last.whole.cut(max(last.whole.start, last.whole.end - _LONGEST_LINE))
        if self._section == "top" and not tail.find(PROSE):
            return False
        if last.key not in ("parts", "weapons", "combat") and tail.find(r":\Z"):
            return bool(line.begins(r"(?:\d(?!\d?[.)] )|mach\b)"))
        if tail.find(r"(?:[,-]|\.\.\.|\([^()]*|\b(?:to|and|or|in|of|at|the|an?|is|are))\Z"):
            return not line.begins(r"[*(\u2020]")
        if self._section == "parts" and not last.key and not lists_a_part(tail):
            # The rest of a footnote or of a long name, or a table pasted a cell to a line.
            return bool(line.begins(rf"(?-i:[a-z])|{_FIGURE_ALONE}"))
        wrapped = r"each\b|ea\b" if self._section == "parts" else r"(?-i:[a-z])|\(\d+[^\d)]"
        return bool(line.begins(wrapped)) and not line.begins(_OWN_LABEL)

    def _names_weapon(self, statement: Statement, at: int) -> bool:
        line = statement.whole
        title = title_of(line)
        words = len(title.plain.split())
        if not title.find(r"[^\W\d]{2}") or words > _LONGEST_TITLE or title.find(PROSE):
            return False
        if self._section == "parts" and lists_a_part(line):
            return False
        if self._section == "weapons" and line.begins(_NUMBERED):
            return True
        if self._section == "combat" and line.begins(_NUMBERED):
            return bool(title.find(WEAPON) or self._fields_after(at)[0])
        if line.find(DICE):
            return self._is_whole_weapon(line, title)
        return self._heads_fields(statement, title, at)

    def _is_whole_weapon(self, line: Passage, title: Passage) -> bool:
        """As in "Laser: 4D6 M.D., 2,000 ft". Under a damage label, it may be a kind of shot."""
        armed, ranged = title.find(WEAPON), line.find(DISTANCE)
        in_damage = self.statements and self.statements[-1].key == "damage"
        if in_damage or self._section == "combat":
            return bool(armed and ranged and not title.find(KINDS["blow"]))
        named = (str(title).istitle() or title.find(NATURAL)) and not title.find(BURST)
        after_dice = self._weapon and any(each.find(DICE) for each in self._weapon.description)
        return bool(armed or (self._section == "weapons" and (ranged or (named and after_dice))))

    def _heads_fields(self, statement: Statement, title: Passage, at: int) -> bool:
        """A title is told from a description or a wrapped line by its looks and what follows."""
        weapon, armed = self._weapon, title.find(WEAPON) is not None
        coming, adjacent = self._fields_after(at)
        capitals = str(title).istitle() or str(title).isupper()
        like_a_title = (armed or capitals) and not title.begins("(?-i:[a-z])")
        following = [each.key for each in self._unsorted[at + 1 : at + 2]]
        if weapon and weapon.fields and capitals and following == ["bonus"]:
            return armed and not title.find(r"\d")
        if not coming or not (adjacent or like_a_title):
            return False
        if weapon is None:
            in_weapons = self._section == "weapons"
            return in_weapons or (armed and bool({"damage", "warhead"} & coming))
        if not weapon.fields and not any(line.find(DICE) for line in weapon.description):
            set_apart = statement.whole.find(r":\Z") is not None
            return armed and (not weapon.title.find(WEAPON) or (set_apart and capitals))
        return bool(coming & set(weapon.fields)) or (armed and not weapon.fields)

    def _fields_after(self, at: int) -> tuple[set[str], bool]:
        """The next run of a weapon's fields, and whether it starts at once."""
        keys: set[str] = set()
        following = self._unsorted[at + 1 : at + _LONGEST_DESCRIPTION]
        for other in following:
            if other.key in FIELDS and other.key not in keys - {"purpose"}:
                keys.add(other.key)
            elif other.key not in ("", "note", "aside", "bonus") or other.whole.begins(_NUMBERED):
                break
            if keys and not other.key and _is_heading(other.whole):
                break
        return keys, bool(following) and following[0].key in FIELDS


def _is_heading(line: Passage) -> bool:
    title = title_of(line)
    return bool(title.find(WEAPON)) and not title.find(f"{PROSE}|{DICE}|{BURST}")


def title_of(line: Passage) -> Passage:
    """The name at the head of a line, without its bullet or number."""
    lead = line.begins(rf"{BULLET}\**+ *(?:{ORDINAL})?")
    rest = line.cut(lead.end() if lead else None)
    end = rest.find(_TITLE_END)
    return rest.cut(end=end.start() if end else None)
