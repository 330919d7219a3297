"""What every rule set's way of shooting at missiles has in common."""

from typing import Final

from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import INTERCEPT, Defense, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import best_weapon, weapon_refusal
from tiltdodge.mecha.engine.weapons import REACH, Weapon

SHOT: Final = Purpose("CL-24", "shoot")


class Interception(Defense):
    syntax = ["shoot [down] [with {weapon}] [{burst}]"]
    offers = ["weapon"]
    stage = INTERCEPT
    repeatable = True

    def suits(self, unit: Unit) -> bool:
        return any(not weapon.melee for weapon in unit.weapons)

    def weapon_for(self, order: Order) -> Weapon | None:
        """The weapon named, or else the best gun: missiles are spent only when asked for."""
        return order.weapon or best_weapon(order.unit, REACH + 1, False)

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.weapon.missile is None or attack.incoming == 0:
            return "only missiles can be shot down (CL-24)"
        weapon = self.weapon_for(order)
        if weapon is None or weapon.melee:
            return "{unit} needs a gun, or must name its missiles, to shoot with (CL-24)"
        return weapon_refusal(order.unit, weapon, order.burst or weapon.shot, order.count_or(1))

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return order.firing_cost()

    def shot_at(self, attack: Attack, order: Order) -> Attack | None:
        """None if the unit has nothing to shoot with."""
        weapon = self.weapon_for(order)
        if weapon is None:
            return None
        shot = Attack(
            order.unit, attack.unit, weapon, order.burst or weapon.shot, order.count_or(1), 0
        )
        shot.intercepting = True
        return shot

    def aim(self, fight: Fight, attack: Attack, order: Order) -> Attack:
        """Spend the ammunition for a shot at the volley."""
        shot = self.shot_at(attack, order)
        assert shot is not None
        attack.intercepts += 1
        pipeline.load(fight, shot)
        return shot

    def shoot(self, fight: Fight, attack: Attack, order: Order) -> Attack:
        """Aim and roll to strike. The shot has missed if nothing of it is `incoming`."""
        shot = self.aim(fight, attack, order)
        pipeline.strike(fight, shot, SHOT, "{unit} shoots at the volley with {what}")
        return shot

    def bring_down(self, fight: Fight, attack: Attack, count: int) -> None:
        count = min(count, attack.untried)
        attack.untried -= count
        attack.destroy(count)
        if fight.log is not None:
            lost, left = "{n} of the missiles", f"leaving {attack.incoming}"
            if attack.incoming == 0:
                lost = {1: "the missile", 2: "both missiles"}.get(count, "all {n} missiles")
                left = ""
            text = "{unit} destroys " + lost
            fight.tell(self.rule_id, text, attack.target, n=count, outcome=left)
