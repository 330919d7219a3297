"""NC-54 to NC-56: missiles never miss missiles. A guard kills four each, a counter two (B11)."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_ATTACKS, NO_LOCK
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.interception import Interception
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import weapon_refusal
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.classic.simultaneous_attack import TRADED
from tiltdodge.mecha.rules.new_combat.shoot_down import MOST_TRIES, TOO_LATE


class GuardVolley(Interception):
    """With no count, it fires just enough."""

    syntax = ["guard [{count}] [with {weapon}]", "guard with {count} {weapon}"]
    rule = "NC-55"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.launches = True
        self.kills = 4

    def suits(self, unit: Unit) -> bool:
        return any(weapon.missile is not None for weapon in unit.weapons)

    def weapon_for(self, order: Order) -> Weapon | None:
        if order.weapon is not None:
            return order.weapon
        for weapon in order.unit.weapons:
            if (
                weapon.missile is not None
                and weapon_refusal(order.unit, weapon, weapon.shot, 1) is None
            ):
                return weapon
        return None

    def needed(self, attack: Attack) -> int:
        return (attack.incoming + self.kills - 1) // self.kills

    def usual(self, attack: Attack, weapon: Weapon) -> int:
        return min(self.needed(attack), min(weapon.volley, weapon.loaded()))

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        weapon = self.weapon_for(order)
        if weapon is None or weapon.missile is None:
            return "{unit} has no missiles that it can fire (NC-54)"
        if attack.intercepts >= MOST_TRIES:
            return TOO_LATE
        return super().refusal(fight, attack, order)

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        self.launch(fight, attack, order)

    def launch(self, fight: Fight, attack: Attack, order: Order) -> Attack:
        """Returns the missiles that were not needed, as an attack on the firer."""
        unit, weapon = order.unit, self.weapon_for(order)
        assert weapon is not None
        fired = order.count or self.usual(attack, weapon)
        excess = max(0, fired - self.needed(attack))
        weapon.spend(fired)
        attack.intercepts += 1
        if fight.log is not None:
            fight.tell(
                self.rule_id, "{unit} fires a {what} volley of {n}", unit, n=fired, what=self.verb
            )
        self.bring_down(fight, attack, fired * self.kills)
        return Attack(unit, attack.unit, weapon, weapon.shot, excess, attack.meters)


class CounterVolley(GuardVolley):
    """With no count, it fires a whole volley, for the excess to attack the enemy."""

    syntax = ["counter [{count}] [with {weapon}]", "counter with {count} {weapon}"]
    rule = "NC-56"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.kills = 2

    def usual(self, attack: Attack, weapon: Weapon) -> int:
        return min(weapon.volley, weapon.loaded())

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.has(TRADED):
            return "a counter volley cannot be countered (B11)"
        return super().refusal(fight, attack, order)

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        excess = self.launch(fight, attack, order)
        reaches = excess.target.active and excess.meters <= excess.weapon.range
        if excess.count > 0 and reaches and not order.unit.bans & (NO_ATTACKS | NO_LOCK):
            excess.mark(TRADED)
            pipeline.resolve(
                fight, excess, "{unit} sends the rest of the volley, {what}, on at {target}"
            )


RULES: Final = (GuardVolley, CounterVolley)
