"""NC-61 to NC-70: a flyer that is faster than the missiles may run from them (B12)."""

from typing import Final

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import BEST_CHANCE, Check, margin, piloting, pilots
from tiltdodge.mecha.engine.conditions import NO_ATTACKS, NO_MOVING, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.new_combat import tailing
from tiltdodge.mecha.rules.new_combat.engagement import disengage

OUTRUN_ROLL: Final = Check("NC-63", "outrun", "{unit} runs from the missiles")
PURSUIT_ROLL: Final = Check("NC-67", "pursuit", "{unit} tries to keep its target in sight")
RUNNING: Final = Effect("running", "NC-68", bans=NO_ATTACKS)
AWAY: Final = Effect("away", "NC-66", {"dodge": 2})
OUT_OF_POSITION: Final = Effect("out of position", "NC-69", {"initiative": -5})


class Outrun(Defense):
    """Ruling: an enemy rolls before each attack, and a failure costs the action but no rounds."""

    syntax = ["outrun"]
    rule = "NC-61"
    banned_by = NO_MOVING

    def suits(self, unit: Unit) -> bool:
        return any(mode.flies and mode.speed > 0 for mode in unit.modes)

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return self.suits(unit)

    def cues(self) -> int:
        return AWAY.mark

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        missile = attack.weapon.missile
        if missile is None or attack.defenses > 0:
            return "only missiles can be outrun, and only as the first response (NC-62)"
        if not order.unit.flies() or order.unit.speed() <= missile.speed:
            return "{unit} is not flying faster than the missiles (NC-61)"
        return None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 2

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        unit = order.unit
        chance = piloting(fight, OUTRUN_ROLL, unit, -25)
        skill = min(chance.total, BEST_CHANCE)
        spare = margin(fight, OUTRUN_ROLL, unit, chance)
        if spare >= 0:
            attack.destroy(attack.incoming)
            unit.renew_condition(Condition(AWAY, fight.melee))
            tailing.throw_off(fight, unit)
        elif -spare * 2 < skill:
            attack.destroy(attack.incoming // 2)
            fight.tell("NC-64", "{unit} is caught by {n} of the missiles", unit, n=attack.incoming)
        unit.renew_condition(Condition(RUNNING, fight.melee))
        unit.renew_condition(Condition(OUT_OF_POSITION, fight.melee + 1))
        tailing.break_off(fight, unit)
        disengage(fight, unit)

    def thwarts(self, fight: Fight, order: Order) -> bool:
        if order.target is None or not order.move.attacks or order.target.condition(AWAY) is None:
            return False
        return not pilots(fight, PURSUIT_ROLL, order.unit, -15)

    def attack_nears(self, fight: Fight, attack: Attack) -> None:
        if attack.weapon.missile is not None and attack.target.condition(AWAY) is not None:
            attack.destroy(attack.incoming)
            fight.tell("NC-65", "{unit} leaves that volley behind too", attack.target)


RULES: Final = (Outrun,)
