"""CA-4, CA-5: speech, free dice, checks and the GM's notes. None waits for a turn."""

import re
from functools import partial
from typing import NamedTuple

from tiltdodge.core import forms
from tiltdodge.core.events import EVERYONE, GM_ONLY, OWN_SIDE, literal
from tiltdodge.core.grammar import Reader, Readings, Slot, Values, forms_of
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.errors import IllegalOrderError
from tiltdodge.mecha.engine.checks import Check, bonus_for, percentile
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.on_foot import acting_for
from tiltdodge.mecha.engine.pilot import PILOTING, SENSORS
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.slots import Knows, Slots, everyone
from tiltdodge.mecha.table.aftermath import CHECKS_FAILED, CHECKS_PASSED
from tiltdodge.table.overrides import Override, Overrides
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import Sight

SECRET = "secret"
BLIND = "for the GM"
"""A player's secret roll: their side is told that it was made, but not how it fell."""
_IN_SECRET = ("in secret", "secretly", "hidden")
_QUOTED = re.compile('["\u201c]([^"\u201c\u201d]+)["\u201d]')


class Skill(NamedTuple):
    name: str
    """As it is typed."""
    called: str
    percent: int = 0
    stat: int | None = None
    """For one of the totals that the rules derive."""


def skills_of(unit: Unit) -> list[Skill]:
    """Piloting and sensors are the totals in force, with all that now changes them."""
    listed = [Skill(s.name, s.name, s.percent) for s in unit.pilot.spec.all_skills if s.percent]
    totals = (("piloting", PILOTING), ("sensors", SENSORS))
    derived = [Skill(name, name, stat=stat) for name, stat in totals if unit.pilot.totals[stat]]
    own = {skill.name for skill in derived}
    return derived + [skill for skill in listed if skill.name.casefold() not in own]


def _unquoted(text: str) -> str:
    whole = _QUOTED.fullmatch(text)
    return whole[1] if whole else text


def _say(fight: Fight, text: str, unit: Unit | None = None) -> None:
    who = "The GM" if unit is None else "{unit}"
    if unit is not None and unit.known_to_all():
        unit = unit.machine or unit
    fight.tell("CA-5", who + ' says, "{what}"', unit, what=_unquoted(text), kind="speech")


def _note(fight: Fight, text: str, privacy: str = "") -> None:
    said, audience = ("Secret note: {what}", GM_ONLY) if privacy else ("{what}", EVERYONE)
    fight.tell("CA-5", said, what=_unquoted(text), audience=audience, kind="note")


def _roll(
    fight: Fight, dice: Dice, unit: Unit | None = None, text: str = "", privacy: str = ""
) -> None:
    who, thrown = "The GM" if unit is None else "{unit}", str(dice) + " for {what}" * bool(text)
    _announce(fight, "CA-5", f"{who} rolls {thrown}", unit, privacy, text)
    why = Purpose("CA-5", "free dice", bool(privacy))
    total = fight.roller.total(why, NOBODY if unit is None else unit.id, dice, 1)
    said = f"{who} rolls {{n}} on {thrown}" + " in secret" * bool(privacy)
    audience = GM_ONLY if privacy else EVERYONE
    fight.tell("CA-5", said, unit, n=total, what=text, total=total, audience=audience, kind="dice")


def _check(fight: Fight, unit: Unit, skill: Skill, modifier: int = 0, privacy: str = "") -> None:
    said = f"{{unit}} checks {literal(skill.called)}" if skill.called else "{unit} makes a check"
    _announce(fight, "CA-4", said, unit, privacy)
    if skill.stat is None:
        chance = fight.bonus()
        chance.add(skill.percent, "skill" if skill.name == skill.called else "stated", "CA-4")
    else:
        chance = bonus_for(fight, unit, skill.stat)
    chance.add(modifier, "modifier", "G11")
    check = Check("CA-4", "check", said + " in secret" * bool(privacy), bool(privacy))
    unit.tallies[CHECKS_PASSED if percentile(fight, check, unit, chance) else CHECKS_FAILED] += 1


def _announce(
    fight: Fight, rule: str, said: str, unit: Unit | None, privacy: str, what: str = ""
) -> None:
    if privacy == BLIND:
        said += ", and only the GM sees the result"
        fight.tell(rule, said, unit, what=what, audience=OWN_SIDE)


SAY = Override("[{unit}] [:] say [:] {text}", _say, for_players=True)
ROLL = Override("[{unit}] [:] roll {dice} [for {text}] [{privacy}]", _roll, for_players=True)
CHECK = Override("[{unit}] [:] check {skill} [{modifier}] [{privacy}]", _check, for_players=True)
SECRET_NOTE = Override("secret note [:] {text}", partial(_note, privacy=SECRET))
NOTE = Override("note [:] {text}", _note)
# Wherever a hurried GM puts the word, the note is not made public.
_SECRET_NOTES = [
    SECRET_NOTE._replace(syntax=syntax)
    for syntax in ("note secret [:] {text}", "note [:] {text} secret")
]


class Talk(Overrides):
    game: Fight
    declared = (SAY, ROLL, CHECK, SECRET_NOTE, *_SECRET_NOTES, NOTE)

    def __init__(self, fight: Fight, knows: Knows = everyone, speaker: Unit | None = None) -> None:
        """`speaker` is the unit that is meant when none is named."""
        self._speaker = speaker
        readers = Slots(fight, knows).readers
        slots: dict[str, Slot] = {
            "unit": readers["unit"],
            "dice": lambda r, at, values: (d for d in readers["dice"](r, at, values) if d[0].terms),
            "skill": self._skill,
            "modifier": _modifier,
            "privacy": _privacy,
        }
        super().__init__(fight, [], slots)

    @classmethod
    def of(cls, fight: Fight, sight: Sight, due: Unit | None) -> "Talk":
        """For one viewer, while the fight waits for the unit `due`."""
        own = [unit for unit in fight.units if unit.exists() and sight.commands(unit)]
        usual = None if sight.viewer.gm else max(own, key=lambda unit: unit.active, default=None)
        return cls(fight, sight.knows, due if due in own else usual)

    def command(self, text: str, sight: Sight) -> Command | None:
        """The line as a step, if it is talk. It is put as a form, so it reads the same again."""
        reader, gm = self.reader(text), sight.viewer.gm
        found = self.match(reader)
        if found is None:
            if _meant_as_talk(reader):
                raise reader.error()
            return None
        override, values = found
        if not (gm or override.for_players):
            raise IllegalOrderError(
                'Only the GM may write a note. Players can "say" a line (CA-5).'
            )
        if override is CHECK or not gm:
            unit = values.setdefault("unit", self._speaker)
            if unit is None:
                raise IllegalOrderError("You have no unit in this fight.")
            if not sight.commands(unit):
                raise IllegalOrderError(f"{unit.name} is not your unit.")
        words = {slot: str(getattr(value, "name", value)) for slot, value in values.items()}
        if "modifier" in values:
            words["modifier"] = f"{values['modifier']:+}"
        if "privacy" in values and not gm:
            words["privacy"] = BLIND
        return Command("override", forms.filled(override.syntax, words))

    def perform(self, text: str) -> bool:
        """Apply the text, if it came from `command`."""
        found = self.match(self.reader(text)) if "\n" in text else None
        if found is not None:
            self.run(*found)
        return found is not None

    def _skill(self, reader: Reader, at: int, values: Values) -> Readings:
        unit = values.get("unit", self._speaker)
        if unit is None:
            reader.advise(at, 'Say whose check it is, as in "Ash check piloting".')
            reader.expect(at, "a skill", [])
            return
        known = [(skill.name, skill) for skill in skills_of(acting_for(unit))]
        yield from reader.named(at, "a skill or a percentage", known)
        reader.advise(at, 'For one that is not on the sheet, give its percentage: "climbing 45%".')
        for end in range(at, len(reader.words)):
            stated = re.fullmatch(r"([0-9]{1,3})(%?)", reader.words[end])
            # After a name, a bare number might as well be a modifier.
            if stated and (stated[2] or end == at):
                called = reader.typed(at, end) if end > at else ""
                yield Skill(f"{called} {stated[1]}%".strip(), called, int(stated[1])), end + 1


def _meant_as_talk(reader: Reader) -> bool:
    """A plain "roll" is a defense."""
    at = max((end for _, end in reader.slot("unit", 0)), default=0)
    verb, after = (*reader.words[at : at + 2], "", "")[:2]
    if verb == "roll":
        return re.match(r"[0-9]|d[0-9%]", after) is not None
    return any(verb in forms_of(word) for word in ("say", "check", "note"))


def _modifier(reader: Reader, at: int, values: Values) -> Readings:
    reader.expect(at, "a modifier such as -20", [])
    word = "".join(reader.words[at : at + 1]).replace("\u2212", "-").replace("\u2013", "-")
    if re.fullmatch(r"[+-][0-9]{1,3}%?|0", word):
        yield int(word.removesuffix("%")), at + 1


def _privacy(reader: Reader, at: int, values: Values) -> Readings:
    yield from reader.named(at, '"secret"', [(SECRET, SECRET)])
    yield from reader.among(at, [(BLIND, BLIND), *((word, SECRET) for word in _IN_SECRET)])
