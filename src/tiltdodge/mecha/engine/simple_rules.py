"""What a house rule written in words can do. Each effect is a rule with one hook."""

from __future__ import annotations

from typing import final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.events import Modifier
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.circumstances import Test, any_holds
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.pilot import INITIATIVE
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit


class Conditional(Rule):
    def __init__(self, cases: list[list[Test]], change: Modifier) -> None:
        self.cases = cases
        self.change = change

    def applies(self, fight: Fight, own: Unit, attack: Attack) -> bool:
        """Only between two units: not to a fall, nor to a shot at missiles."""
        if attack.intercepting or attack.unit is attack.target:
            return False
        return any_holds(self.cases, fight, own, attack)

    def add_to(self, bonus: Bonus) -> None:
        bonus.add(self.change.plus, self.change.label, self.change.rule)


@final
class StrikeBonus(Conditional):
    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if self.applies(fight, attack.unit, attack):
            self.add_to(bonus)


@final
class DefenseBonus(Conditional):
    def __init__(self, cases: list[list[Test]], change: Modifier, stat: int) -> None:
        super().__init__(cases, change)
        self.stat = stat

    def defense_bonus(self, fight: Fight, attack: Attack, stat: int, bonus: Bonus) -> None:
        if stat == self.stat and self.applies(fight, attack.target, attack):
            self.add_to(bonus)


@final
class InitiativeBonus(Conditional):
    def check_bonus(self, fight: Fight, unit: Unit, stat: int, bonus: Bonus) -> None:
        if stat == INITIATIVE and any_holds(self.cases, fight, unit, None):
            self.add_to(bonus)


@final
class DamageChange(Conditional):
    def damage_change(self, fight: Fight, attack: Attack) -> Modifier | None:
        return self.change if self.applies(fight, attack.unit, attack) else None


@final
class Ban(Conditional):
    def __init__(self, cases: list[list[Test]], change: Modifier, verbs: set[str]) -> None:
        super().__init__(cases, change)
        self.verbs = verbs
        # A reason is a template, and the name is the user's text.
        name = change.label.replace("{", "{{").replace("}", "}}")
        self.reason = f'the house rule "{name}" forbids that ({change.rule})'

    def forbids_defense(self, fight: Fight, attack: Attack, verb: str) -> str | None:
        if verb in self.verbs and self.applies(fight, attack.target, attack):
            return self.reason
        return None
