"""CL-5, G1: an attack is one action and a d20, and hits on 5 or more."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import movement, pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_ATTACKS, NO_STRIKE_BONUS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.pilot import STRIKE
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.weaponry import attack_from, attack_refusal

DETAILS: Final = "[aim {aim}] [range {range}] [catching {others}] [{heading}] [{cover}]"


class Fire(Maneuver):
    syntax = [
        "fire [{count}] {weapon} [{burst}] at {target} " + DETAILS,
        "strike {target} with {weapon} " + DETAILS,
        "shoot [at] {target} with [{count}] {weapon} [{burst}] " + DETAILS,
    ]
    offers = ["burst"]
    rule = "CL-5"
    banned_by = NO_ATTACKS

    def wordings(self, order: Order) -> list[str]:
        return self.syntax[1:] if order.weapon is not None and order.weapon.melee else self.syntax

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return attack_refusal(order)

    def cost(self, fight: Fight, order: Order) -> int:
        return order.firing_cost()

    def perform(self, fight: Fight, order: Order) -> None:
        attack = attack_from(order)
        if order.heading:
            movement.move(fight, order, attack.target, order.heading)
        pipeline.launch(fight, attack)


class StrikeRoll(Rule):
    slot = "hitting"

    def __init__(self, book: Rulebook) -> None:
        self.naturals_miss = book.text("miss_on") == "natural"

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        unit, weapon = attack.unit, attack.weapon
        if weapon.aimed and not unit.bans & NO_STRIKE_BONUS:
            bonus.add(unit.pilot.totals[STRIKE], "pilot", "CL-5")
            if weapon.shoots and not weapon.hand_held:
                bonus.add(unit.pilot.gunnery, "weapon systems", "CL-29")
        bonus.add(weapon.strike, "weapon", "CL-5")

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        too_low = self.naturals_miss and attack.natural < attack.lowest_natural
        if too_low or attack.total < attack.lowest_total:
            attack.miss()
        if too_low and fight.log is not None:
            # The face itself would give away a masked unit's bonus.
            attack.remark = f"a miss on a natural {attack.lowest_natural - 1} or less"


RULES: Final = (Fire, StrikeRoll)
