"""CA-15: what a new level changes."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import IllegalOrderError
from tiltdodge.mecha.campaign.records import Character, Machine
from tiltdodge.mecha.campaign.roster import Roster
from tiltdodge.mecha.content.characters import USUAL_HIT_POINTS
from tiltdodge.mecha.engine.pilot import ATTACKS, STATS, Pilot
from tiltdodge.mecha.engine.specs import TOP_LEVEL, PilotSpec, SkillSpec, Totals

T = TypeVar("T", bound=Totals)

HIT_DIE = 6
_BEST_SKILL = 98


class Gain(Struct):
    name: str
    before: int
    after: int


class NewLevel(Struct):
    level: int
    earned: bool
    gains: list[Gain]
    hit_points: str = f"1D{HIT_DIE}"
    """What is added to them: the die until the level is taken, and then its face."""

    def in_words(self) -> list[str]:
        gains = [f"{gain.name}: {gain.before} to {gain.after}" for gain in self.gains]
        return [*gains, f"hit points: +{self.hit_points}"]


def experience_for(book: Rulebook, level: int) -> int | None:
    """None for a level that the table lacks."""
    return {row.number("level"): row.number("xp") for row in book.rows("levels")}.get(level)


def next_level_at(book: Rulebook, character: Character) -> int | None:
    due = experience_for(book, (character.sheet.level or 1) + 1)
    return None if due is None else max(0, due - character.head_start)


def has_earned(book: Rulebook, character: Character) -> bool:
    due = next_level_at(book, character)
    return due is not None and character.sheet.xp >= due and character.fate != "dead"


def preview(roster: Roster, character: Character) -> NewLevel:
    old, new, gains = character.sheet, _promoted(roster, character), []
    machine = roster.machine_of(character)
    for seat in [None, machine] if machine else [None]:
        where = f"in {seat.name}" if seat else "on foot"
        before, after = _totals(roster, old, seat), _totals(roster, new, seat)
        shown = [stat for stat in STATS if seat or stat not in ("piloting", "sensors")]
        gains += [Gain(f"{stat} {where}", before[stat], after[stat]) for stat in shown]
    skills = zip(old.all_skills, new.all_skills, strict=True)
    gains += [Gain(was.name, was.percent or 0, now.percent or 0) for was, now in skills]
    changed = [gain for gain in gains if gain.before != gain.after]
    return NewLevel(new.level or 1, has_earned(roster.book, character), changed)


def take(roster: Roster, character: Character, face: int) -> NewLevel:
    """`face` is that of the die for hit points. A body of M.D.C. gains those instead."""
    taken, sheet = preview(roster, character), _promoted(roster, character)
    if sheet.mdc:
        sheet.mdc += face
    else:
        sheet.hit_points = (sheet.hit_points or USUAL_HIT_POINTS) + face
    layer = "M.D.C." if sheet.mdc else "hit points"
    if sheet.wear and layer in sheet.wear.parts:
        sheet.wear.parts[layer] += face
    character.sheet = sheet
    return replace(taken, hit_points=str(face))


def _promoted(roster: Roster, character: Character) -> PilotSpec:
    """A stated total rises by as much as it would have if it were derived."""
    old, machine = character.sheet, roster.machine_of(character)
    level = old.level or 1
    if level == TOP_LEVEL:
        raise IllegalOrderError(f"{old.name} is at level {TOP_LEVEL}, which is the highest.")
    if not old.is_sheet:
        # With a level it becomes a sheet, for which the rules would derive these anew.
        old = replace(old, attacks=Pilot(old).totals[ATTACKS], sensors=old.sensors or 0)
    new = replace(old, level=level + 1, skills=[_practiced(skill) for skill in old.skills])

    def growth(seat: Machine | None) -> dict[str, int]:
        before = _totals(roster, _unstated(replace(old, level=level)), seat)
        after = _totals(roster, _unstated(new), seat)
        return {stat: after[stat] - before[stat] for stat in STATS}

    afoot, seated = growth(None), growth(machine)
    new = _raised(new, afoot if old.in_machine else seated)
    new.on_foot = old.on_foot and _raised(old.on_foot, afoot)
    new.in_machine = {name: _raised(totals, seated) for name, totals in old.in_machine.items()}
    return new


def _practiced(skill: str | SkillSpec) -> str | SkillSpec:
    if isinstance(skill, str) or skill.percent is None:
        return skill
    return replace(skill, percent=max(skill.percent, min(skill.percent + skill.step, _BEST_SKILL)))


def _totals(roster: Roster, sheet: PilotSpec, seat: Machine | None) -> dict[str, int]:
    return dict(zip(STATS, roster.build(sheet, seat).pilot.totals, strict=True))


def _unstated(sheet: PilotSpec) -> PilotSpec:
    return replace(sheet, **dict.fromkeys(STATS), on_foot=None, in_machine={})


def _raised(totals: T, growth: dict[str, int]) -> T:
    stated = {stat: getattr(totals, stat) for stat in STATS if getattr(totals, stat) is not None}
    if stated.get("sensors") == 0:
        del stated["sensors"]
    return replace(totals, **{stat: value + growth[stat] for stat, value in stated.items()})
