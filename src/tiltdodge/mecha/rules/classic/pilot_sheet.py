"""CL-4, CL-27 to CL-30: a pilot's totals, from level, attributes and training."""

from typing import Final, final

from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.mecha.engine.pilot import (
    ATTACKS,
    CRITICAL,
    DODGE,
    PARRY,
    PILOTING,
    ROLL,
    SENSORS,
    STATS,
    STRIKE,
    Pilot,
)
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import find, fold, pick

BONUSES: Final = (("strike", STRIKE), ("parry", PARRY), ("dodge", DODGE), ("roll", ROLL))
EXCEPTIONAL: Final = 17


@final
class Sheets:
    """The tables that a sheet is read against, for every rule set that derives totals."""

    def __init__(self, book: Rulebook) -> None:
        self.styles = list(book.rows("hand_to_hand"))
        self.trainings = {row.text("training"): row for row in book.rows("mecha_training")}
        self.skills = {row.text("skill"): row for row in book.rows("skills")}

    def hand_to_hand(self, pilot: Pilot) -> None:
        """CL-28: every entry up to the pilot's level counts."""
        if pilot.spec.hand_to_hand is not None:
            style = pick(pilot.spec.hand_to_hand, [r.text("style") for r in self.styles], "style")
            pilot.trained = True
            for row in self.styles:
                if row.text("style") == style and row.number("level") <= _level(pilot):
                    _grant(pilot, row, style, "CL-28")
                    if "critical" not in pilot.stated:
                        pilot.totals[CRITICAL] = row.number("critical", pilot.totals[CRITICAL])
                    pilot.skills.update(row.words("skills"))
        if "boxing" in pilot.skills:
            pilot.grant(ATTACKS, 1, "boxing", "CL-28")

    def mecha_training(self, unit: Unit) -> None:
        """CL-29. Training counts only in the mecha that it is for, if the mecha names one."""
        pilot, wanted = unit.pilot, unit.blueprint.mecha.training
        rows = [find(name, self.trainings, "mecha training") for name in pilot.spec.trainings]
        rows = [row for row in rows if not wanted or fold(row.text("training")) == fold(wanted)]
        if "weapon systems" in pilot.skills:
            pilot.gunnery = 2
        if unit.on_foot or not rows:
            return
        row, label = rows[0], f"{rows[0].text('training')} training"
        pilot.trained = True
        _grant(pilot, row, label, "CL-29")
        pilot.grant(
            ATTACKS, sum(n <= _level(pilot) for n in row.numbers("more_at")), label, "CL-29"
        )
        if "dodge" not in pilot.stated:
            for mode in unit.modes:
                mode.dodge += row.number(f"dodge_{mode.form or 'battloid'}", 0)
        if row.flag("cannot_roll"):
            unit.traits.add("cannot roll")

    def attributes(self, unit: Unit) -> None:
        """CL-27, CL-30. Ruling: whatever can fly is piloted as a jet, the rest as destroids."""
        pilot = unit.pilot
        prowess, wits = pilot.spec.pp or 0, pilot.spec.iq or 0
        if prowess >= EXCEPTIONAL:
            for stat in (STRIKE, PARRY, DODGE):
                pilot.grant(stat, (prowess - 14) // 2, "P.P.", "CL-27")
        built_in = unit.blueprint.mecha.bonuses
        for name, bonus in built_in.by_stat().items() if built_in else ():
            pilot.grant(STATS.index(name), bonus, unit.blueprint.unit.mecha, "NC-4")
        craft = "jet" if unit.can_fly() else "destroid"
        craft = "veritech" if craft == "jet" and len(unit.modes) > 1 else craft
        listed = {fold(skill.name): skill.percent for skill in pilot.spec.all_skills}
        for stat, skill in ((PILOTING, f"{craft} piloting"), (SENSORS, "reading sensors")):
            label = "piloting" if unit.on_foot and stat == PILOTING else skill
            if own := listed.get(skill):
                pilot.grant(stat, own, label, "CA-1")
                continue
            row = find(skill, self.skills, "skill")
            percent = row.number("base") + row.number("per_level") * (_level(pilot) - 1)
            pilot.grant(stat, percent, label, "CL-30")
            pilot.grant(stat, wits - 14 if wits >= EXCEPTIONAL else 0, "I.Q.", "CL-27")


def _level(pilot: Pilot) -> int:
    return pilot.spec.level or 1


def _grant(pilot: Pilot, row: Cells, label: str, rule: str) -> None:
    pilot.grant(ATTACKS, row.number("attacks", 0), label, rule)
    for column, stat in BONUSES:
        pilot.grant(stat, row.number(column, 0), label, rule)


class PilotSheet(Rule):
    slot = "pilot sheets"

    def __init__(self, book: Rulebook) -> None:
        self.sheets = Sheets(book)

    def equip(self, unit: Unit) -> None:
        if unit.pilot.spec.is_sheet:
            self.sheets.hand_to_hand(unit.pilot)
            self.sheets.mecha_training(unit)
            self.sheets.attributes(unit)
            unit.pilot.grant(ATTACKS, 0 if unit.pilot.trained else 1, "untrained", "CL-4")


RULES: Final = (PilotSheet,)
