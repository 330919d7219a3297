"""NC-9, NC-10: a shot held for an ally's, so that the two arrive as one volley (B9).

Ruling: "combine" spends the action now. The shot goes with the next ordinary attack that an ally
makes on that target, or alone at the end of the melee.
"""

from typing import Final

from tiltdodge.core.events import OWN_SIDE
from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack, Mark
from tiltdodge.mecha.engine.conditions import NO_ATTACKS, THIS_FIGHT, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import attack_refusal, weapon_refusal

# On the target. The condition's other unit is the firer, its item the weapon, its amount the burst.
HELD_SHOT: Final = Effect("a shot is held for it", "NC-10", secret=True)
COMBINED: Final = Mark("arriving with an ally's shots")


def is_volley(attack: Attack) -> bool:
    return attack.weapon.missile is not None or attack.has(COMBINED)


class Combine(Maneuver):
    syntax = ["combine {weapon} [{burst}] at {target}"]
    rule = "NC-10"
    banned_by = NO_ATTACKS

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return unit.condition(HELD_SHOT) is not None

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if order.weapon is None or not order.weapon.shoots:
            return "only guns and beams combine; missiles are a volley already (NC-9)"
        if fight.friends(order.unit.side) < 2:
            return "{unit} has no ally to combine with (NC-10)"
        return attack_refusal(order)

    def cost(self, fight: Fight, order: Order) -> int:
        return order.firing_cost()

    def perform(self, fight: Fight, order: Order) -> None:
        unit, target, weapon = order.unit, order.target, order.weapon
        assert target is not None and weapon is not None
        fight.rules.wake(self)
        burst = weapon.bursts.index(order.burst or weapon.shot)
        target.add_condition(Condition(HELD_SHOT, THIS_FIGHT, burst, unit.id, weapon.index))
        text = "{unit} holds {what} for a volley at {target}"
        fight.tell("NC-10", text, unit, target, what=weapon.name, audience=OWN_SIDE)

    def attack_nears(self, fight: Fight, attack: Attack) -> None:
        if attack.target.condition(HELD_SHOT) and _awaited(fight, attack.unit, attack.target):
            attack.mark(COMBINED)

    def order_done(self, fight: Fight, order: Order) -> None:
        unit, target = order.unit, order.target
        if target is not None and target.condition(HELD_SHOT) and order.move is not self:
            if order.move.attacks and _awaited(fight, unit, target):
                for held in _held(target):
                    if fight.units[held.other].side.backs(unit.side):
                        _release(fight, target, held, combined=True)

    def melee_ends(self, fight: Fight) -> None:
        for target in fight.order:
            if target.condition(HELD_SHOT):
                for held in _held(target):
                    _release(fight, target, held, combined=False)


def _held(target: Unit) -> list[Condition]:
    return [c for c in target.conditions if c.effect.name == HELD_SHOT.name and c.other >= 0]


def _awaited(fight: Fight, unit: Unit, target: Unit) -> bool:
    """Whether an ally of `unit` is holding a shot at the target."""
    firers = [fight.units[held.other] for held in _held(target)]
    return any(firer is not unit and firer.side.backs(unit.side) for firer in firers)


def _release(fight: Fight, target: Unit, held: Condition, combined: bool) -> None:
    unit = fight.units[held.other]
    target.remove_condition(held)
    weapon = unit.weapons[held.item]
    burst, meters = weapon.bursts[held.amount], unit.distance_to(target)
    able = unit.active and not unit.bans & NO_ATTACKS and meters <= weapon.range
    if able and target.active and weapon_refusal(unit, weapon, burst, 1) is None:
        attack = Attack(unit, target, weapon, burst, 1, meters)
        attack.mark(COMBINED, combined)
        pipeline.launch(fight, attack)


RULES: Final = (Combine,)
