"""CL-11: the defender strikes back instead of defending, and neither side may defend."""

from typing import Final

from tiltdodge.mecha.engine import pipeline, turns
from tiltdodge.mecha.engine.attack import Attack, Mark
from tiltdodge.mecha.engine.conditions import NO_ATTACKS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import CLOSED, INTERCEPT, Defense, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import attack_from, attack_refusal, best_weapon

TRADED: Final = Mark("answered with an attack, or itself such an answer")


class SimultaneousAttack(Defense):
    syntax = [
        "simultaneous [attack] [with {weapon}] [{burst}]",
        "simultaneous [attack] with {count} {weapon}",
    ]
    offers = ["weapon"]
    rule = "CL-11"
    stage = INTERCEPT
    banned_by = NO_ATTACKS

    def suits(self, unit: Unit) -> bool:
        return len(unit.weapons) > 0

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.defenses > 0:
            return "a simultaneous attack takes the place of every defense (CL-11)"
        reply = _reply(fight, attack, order)
        if reply is None or not attack.unit.active:
            return "{unit} has nothing to strike back with, or at (CL-11)"
        return attack_refusal(reply) or turns.forbidden(fight, reply)

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return order.firing_cost()

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        reply = _reply(fight, attack, order)
        assert reply is not None
        fight.tell("CL-11", "{unit} strikes back at the same moment", order.unit)
        counterattack = attack_from(reply)
        attack.stage = counterattack.stage = CLOSED
        attack.mark(TRADED)
        pipeline.launch(fight, counterattack)


def _reply(fight: Fight, attack: Attack, order: Order) -> Order | None:
    """The defender's attack as an ordinary order, so that every rule on firing judges it."""
    weapon = order.weapon or best_weapon(order.unit, attack.meters, False)
    fire = fight.rules.maneuver("fire")
    if weapon is None or fire is None:
        return None
    reply = Order(fire, order.unit)
    reply.target = attack.unit
    reply.weapon = weapon
    reply.burst = order.burst
    reply.count = order.count
    # A guided missile may come from out of sight, and stating the range would overrule that.
    if attack.weapon.missile is None or fight.space.sees(order.unit, attack.unit):
        reply.range = attack.meters
    return reply


RULES: Final = (SimultaneousAttack,)
