"""NC-14 to NC-16, NC-20: critical hits in place of double damage, and calling for one."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import pipeline, prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import LASTING, NO_ATTACKS, Condition, marks_of
from tiltdodge.mecha.engine.fight import UNFORCED, Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import attack_from, attack_refusal
from tiltdodge.mecha.rules.new_combat.critical_table import TELLING, CriticalTable, thresholds


class CriticalHits(Rule):
    slot = "critical strikes"

    def __init__(self, book: Rulebook) -> None:
        self.table = book.parsed(CriticalTable)

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        """B4: the table takes the place of double damage."""
        if attack.natural == 20:
            attack.mark(TELLING)
        if attack.has(TELLING) and not attack.intercepting and not self.table.covers(attack.target):
            attack.raise_critical(2, "CL-6")

    def part_settled(self, fight: Fight, attack: Attack, part: Part, amount: int) -> None:
        telling = attack.has(TELLING)
        attack.mark(TELLING, False)
        if (telling or thresholds(part, part.had, amount)) and amount > 0:
            if self.table.covers(attack.target) and part.role not in ("shield", "barrier"):
                self.table.inflict(fight, attack, part, amount, int(telling))

    def unit_joins(self, fight: Fight, unit: Unit) -> None:
        """Damage carried from space into air, or back, is as bad as it would be here."""
        for condition in unit.conditions:
            result = self.table.cause_of(condition)
            if result is not None:
                unit.remove_condition(condition)
                unit.add_condition(Condition(result.effect(fight), LASTING, result.roll))


class DearVolleys(Rule):
    """NC-32: with its fire control damaged, a unit pays more for a volley."""

    def __init__(self, book: Rulebook) -> None:
        self.table = book.parsed(CriticalTable)

    def cues(self) -> int:
        return marks_of([each.dormant for each in self.table.results if each.volley_surcharge])

    def surcharge(self, fight: Fight, order: Order) -> int:
        actions = 0
        if order.move.launches or (order.weapon is not None and order.weapon.missile is not None):
            for condition in order.unit.conditions:
                if result := self.table.cause_of(condition):
                    actions = max(actions, result.volley_surcharge)
        return actions


class ForcedCriticals(Rule):
    """B4: a critical that the GM forces is a roll on the table too, and not double damage."""

    def __init__(self, book: Rulebook) -> None:
        self.table = book.parsed(CriticalTable)

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return fight.forced != UNFORCED

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if attack.critical_rule == "GM" and self.table.covers(attack.target):
            attack.critical = 1
            attack.mark(TELLING)


class DamagedVerniers(Rule):
    """NC-34, B19: in air, they matter only while the unit is not aerodynamic."""

    def __init__(self, book: Rulebook) -> None:
        self.table = book.parsed(CriticalTable)

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return not fight.in_space

    def cues(self) -> int:
        return marks_of([each.dormant for each in self.table.results if each.unless_aerodynamic])

    def check_bonus(self, fight: Fight, unit: Unit, stat: int, bonus: Bonus) -> None:
        if not (fight.in_space or unit.mode.fighter):
            for condition in unit.conditions:
                result = self.table.cause_of(condition)
                if result and result.unless_aerodynamic and "aerodynamic" not in unit.traits:
                    bonus.add(result.in_air.changes[stat], result.name, result.rule)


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
        return order.firing_cost()

    def percent_chance(self, fight: Fight, order: Order) -> int:
        return prospects.to_strike(fight, attack_from(order), _needed(order))

    def perform(self, fight: Fight, order: Order) -> None:
        attack = attack_from(order)
        attack.mark(TELLING)
        attack.lowest_total = _needed(order)
        pipeline.load(fight, attack)
        pipeline.resolve(fight, attack, "{unit} calls a critical strike on {target} with {what}")


def _needed(order: Order) -> int:
    assert order.target is not None
    return 18 if order.aim is None or order.aim is order.target.body else 20


RULES: Final = (CriticalHits, DearVolleys, ForcedCriticals, DamagedVerniers, CalledCritical)
