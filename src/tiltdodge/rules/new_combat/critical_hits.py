"""NC-14 to NC-22, NC-40: what causes a critical hit, and the roll on the table."""

from typing import Final, final

from tiltdodge.combat import damage, pipeline
from tiltdodge.combat.attack import Attack, rounded
from tiltdodge.combat.conditions import LASTING, NO_ATTACKS, Condition, Effect
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Maneuver, Order
from tiltdodge.combat.parts import Part
from tiltdodge.combat.rule import Rule
from tiltdodge.combat.tallies import Tally
from tiltdodge.combat.unit import Unit
from tiltdodge.combat.weaponry import attack_from, attack_refusal
from tiltdodge.core.bonus import Bonus
from tiltdodge.core.choices import Prompt
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.errors import InputError
from tiltdodge.rules.new_combat.critical_effects import Result, apply, extra_damage

TAKEN: Final = Tally("critical hits")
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


def thresholds(part: Part, had: int, amount: int) -> int:
    """B2: one critical for NC-17 or NC-18, and another for NC-19."""
    left, whole = had - amount, part.maximum
    half = amount * 2 >= whole or left * 2 <= whole < had * 2
    quarter = part.role == "main body" and left * 4 <= whole < had * 4
    return int(half) + int(quarter)


def disabled(unit: Unit, part: Part) -> bool:
    return any(c.effect.rule == "B16" and unit.parts[c.item] is part for c in unit.conditions)


@final
class CriticalTable:
    def __init__(self, book: Rulebook) -> None:
        self.in_use = book.flag("critical_hits")
        ap = book.number("ap_per_action")
        self.results = [Result(row, ap) for row in book.spans("critical_hits", 3, 18)]
        if all(result.kind == "three more" for result in self.results[5:11]):
            raise InputError("table `critical_hits`: 8 to 13 cannot all call for more rolls")

    def covers(self, unit: Unit) -> bool:
        return self.in_use and not unit.on_foot

    def inflict(self, fight: Fight, attack: Attack, part: Part, amount: int, due: int) -> None:
        """Roll the criticals `due` from a strike of `amount`, and any that they lead to."""
        unit, had, times, more = attack.target, part.had, 1, 0
        crossed = thresholds(part, had, amount)
        due += crossed
        while due + more > 0 and unit.active and unit.body.left > 0:
            result = self._roll(fight, unit, more > 0) if part is unit.body else None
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
                extra_damage(fight, attack, INSTEAD, 1, "NC-39", "That cannot apply to {unit}")
            unit.tallies[TAKEN] += 1
            if unit.tallies[TAKEN] >= SHUTDOWN and unit.active:
                fight.take_out(unit, "shut down")
                fight.tell("NC-40", "{unit} shuts down after five critical hits", unit)

    def _roll(self, fight: Fight, unit: Unit, no_cascade: bool) -> Result:
        result = self.results[fight.roller.total(TABLE_ROLL, unit.id, THREE_D6, 1) - 3]
        while no_cascade and result.kind == "three more":
            result = self.results[fight.roller.total(TABLE_ROLL, unit.id, THREE_D6, 1) - 3]
        fight.tell(
            result.rule, "A critical hit on {unit}", unit, what=result.name, outcome="{what}"
        )
        return result


def _multiplied(attack: Attack, amount: int, times: int) -> int:
    return rounded(attack.unrounded(amount) * times, attack.over)


def _disable(fight: Fight, attack: Attack, part: Part) -> None:
    unit = attack.target
    fight.tell("NC-21", "A critical hit on {unit}'s {what}", unit, what=part.name)
    if part.left == 0:
        return
    if disabled(unit, part):
        extra_damage(fight, attack, INSTEAD, 1, "NC-39", "That part of {unit} is already disabled")
    elif fight.ask(unit, ELSEWHERE) == "disable":
        effect = Effect(f"{part.name} disabled", "B16")
        unit.add_condition(Condition(effect, LASTING, item=unit.parts.index(part)))
        for weapon in unit.weapons:
            weapon.working = weapon.working and weapon.part is not part
        fight.tell("B16", "{unit}'s {what} is disabled", unit, what=part.name)


class CriticalHits(Rule):
    slot = "critical strikes"

    def __init__(self, book: Rulebook) -> None:
        self.table = CriticalTable(book)

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        """B4: the table takes the place of double damage."""
        attack.telling = attack.telling or attack.natural == 20
        if attack.telling and not attack.intercepting and not self.table.covers(attack.target):
            attack.raise_critical(2, "CL-6")

    def part_settled(self, fight: Fight, attack: Attack, part: Part, amount: int) -> None:
        if (
            amount > 0
            and self.table.covers(attack.target)
            and part.role not in ("shield", "barrier")
        ):
            telling, attack.telling = attack.telling, False
            if telling or thresholds(part, part.had, amount):
                self.table.inflict(fight, attack, part, amount, int(telling))

    def surcharge(self, fight: Fight, order: Order) -> int:
        """NC-32."""
        actions = 0
        if order.move.launches or (order.weapon is not None and order.weapon.missile is not None):
            for condition in order.unit.conditions:
                result = self._result(condition)
                actions = max(actions, 0 if result is None else result.volley_surcharge)
        return actions

    def unit_joins(self, fight: Fight, unit: Unit) -> None:
        """Damage carried from space into air, or back, is as bad as it would be here."""
        for condition in unit.conditions:
            result = self._result(condition)
            if result is not None:
                unit.remove_condition(condition)
                unit.add_condition(Condition(result.effect(fight), LASTING, result.roll))

    def check_bonus(self, fight: Fight, unit: Unit, stat: int, bonus: Bonus) -> None:
        """B19."""
        if fight.in_space or unit.mode.fighter:
            return
        for condition in unit.conditions:
            result = self._result(condition)
            if (
                result is not None
                and result.unless_aerodynamic
                and "aerodynamic" not in unit.traits
            ):
                bonus.add(result.in_air.changes[stat], result.name, result.rule)

    def _result(self, condition: Condition) -> Result | None:
        if 3 <= condition.amount <= 18:
            result = self.table.results[condition.amount - 3]
            if result.name == condition.effect.name:
                return result
        return None


class CalledCritical(Maneuver):
    """NC-14, NC-15, B15: it needs 18, or 20 away from the main body, or it misses outright."""

    syntax = ["critical {weapon} [{burst}] at {target} [aim {aim}] [range {range}]"]
    rule = "NC-14"
    banned_by = NO_ATTACKS

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.in_use = book.flag("critical_hits")

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if not self.in_use:
            return "critical strikes can be called only with the critical hit table (NC-14)"
        if order.weapon is not None and order.weapon.missile is not None:
            return "missiles cannot make called shots (NC-73)"
        return attack_refusal(order)

    def cost(self, fight: Fight, order: Order) -> int:
        return 1 if order.burst is None else order.burst.actions(order.unit)

    def perform(self, fight: Fight, order: Order) -> None:
        attack = attack_from(order)
        attack.telling = True
        attack.lowest_total = 18 if attack.aim is None or attack.aim is attack.target.body else 20
        pipeline.load(fight, attack)
        pipeline.resolve(fight, attack, "{unit} calls a critical strike on {target} with {what}")


RULES: Final = (CriticalHits, CalledCritical)
