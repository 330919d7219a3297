"""NC-17 to NC-19, NC-21, NC-40: the thresholds of a critical hit, and the roll on the table."""

from typing import Final, final

from mypy_extensions import i64

from tiltdodge.core.choices import Prompt
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice import exact
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack, Mark, rounded
from tiltdodge.mecha.engine.conditions import LASTING, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.tallies import Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.new_combat.critical_effects import Result, apply, extra_damage

TAKEN: Final = Tally("critical hits", criticals=True)
TELLING: Final = Mark("a critical hit whatever it rolls")
SHUTDOWN: Final = 5
TABLE_ROLL: Final = Purpose("NC-21", "critical")
THREE_D6: Final = Dice("3D6")
INSTEAD: Final = Dice("1D6x10")
ELSEWHERE: Final = Prompt(
    "B16",
    "A critical hit on a part of {unit} that has no table",
    ["disable", "no effect"],
    for_gm=True,
)


def thresholds(part: Part, had: i64, amount: i64) -> i64:
    """B2: one critical for NC-17 or NC-18, and another for NC-19."""
    left, whole = had - amount, part.maximum
    half = amount * 2 >= whole or left * 2 <= whole < had * 2
    quarter = left * 4 <= whole < had * 4 and part.role == "main body"
    return int(half) + int(quarter)


def disabled(unit: Unit, part: Part) -> bool:
    return any(c.item == part.index and c.effect.rule == "B16" for c in unit.conditions)


@final
class CriticalTable:
    def __init__(self, book: Rulebook) -> None:
        self.in_use = book.flag("critical_hits")
        ap = book.number("ap_per_action")
        self.results = [Result(row, ap) for row in book.spans("critical_hits", 3, 18)]
        if all(result.kind == "three more" for result in self.results[5:11]):
            raise InputError("table `critical_hits`: 8 to 13 cannot all call for more rolls")

    def cause_of(self, condition: Condition) -> Result | None:
        result = self.results[condition.amount - 3] if 3 <= condition.amount <= 18 else None
        return result if result is not None and result.name == condition.effect.name else None

    def covers(self, unit: Unit) -> bool:
        return self.in_use and not (unit.on_foot or unit.is_object)

    def inflict(self, fight: Fight, attack: Attack, part: Part, amount: int, due: int) -> None:
        """Roll the criticals `due` from a strike of `amount`, and any that they lead to."""
        unit, had, times, more = attack.target, part.had, 1, 0
        crossed = thresholds(part, had, amount)
        due += crossed
        loop = exact.loop_begins(fight.roller, unit.id)
        while due + more > 0 and unit.active and unit.body.left > 0:
            exact.loop_turns(fight.roller, loop, due, more, times)
            result = self._roll(fight, unit) if part is unit.body else None
            if result is not None:
                if more and result.kind == "three more":
                    continue
                if fight.log is not None:
                    _announce(fight, unit, result)
            due, more = (due, more - 1) if more else (due - 1, more)
            if result is None:
                _disable(fight, attack, part)
            elif result.kind == "three more":
                more = 3
                continue
            elif result.kind == "multiply" and result.times > times:
                # B17: only the highest counts, and it may reach thresholds that the strike did not.
                before, times = _multiplied(attack, amount, times), result.times
                damage.wound(fight, unit, part, _multiplied(attack, amount, times) - before, attack)
                reached = thresholds(part, had, _multiplied(attack, amount, times))
                due, crossed = due + reached - crossed, reached
            elif result.kind != "multiply" and not apply(fight, attack, result):
                extra_damage(
                    fight,
                    attack,
                    INSTEAD,
                    1,
                    "NC-39",
                    "That result cannot apply, so {unit} takes extra damage",
                )
            unit.tallies[TAKEN] += 1
            if unit.tallies[TAKEN] >= SHUTDOWN and unit.active:
                fight.take_out(unit, "shut down")
                fight.tell("NC-40", "{unit} shuts down after five critical hits", unit)

    def _roll(self, fight: Fight, unit: Unit) -> Result:
        return self.results[fight.roller.total(TABLE_ROLL, unit.id, THREE_D6, 1) - 3]


def _announce(fight: Fight, unit: Unit, result: Result) -> None:
    fight.tell(result.rule, "A critical hit on {unit}", unit, what=result.name, outcome="{what}")


def _multiplied(attack: Attack, amount: int, times: int) -> int:
    return rounded(attack.unrounded(amount) * times, attack.over)


def _disabling(part: Part) -> Condition:
    if part.disabling is None:
        part.disabling = Condition(Effect(f"{part.name} disabled", "B16"), LASTING, item=part.index)
    return part.disabling


def _disable(fight: Fight, attack: Attack, part: Part) -> None:
    unit = attack.target
    if fight.log is not None:
        fight.tell("NC-21", "A critical hit on {unit}'s {what}", unit, what=part.name)
    if part.left == 0:
        return
    if disabled(unit, part):
        extra_damage(
            fight, attack, INSTEAD, 1, "NC-39", "{unit} takes extra damage to a disabled part"
        )
    elif fight.ask(unit, ELSEWHERE) == "disable":
        unit.add_condition(_disabling(part))
        for weapon in unit.weapons:
            weapon.working = weapon.working and weapon.part is not part
        if fight.log is not None:
            fight.tell("B16", "{unit}'s {what} is disabled", unit, what=part.name)
        damage.cripple(fight, unit, part, attack)
