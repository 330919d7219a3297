"""CL-3: a sneak attack goes first, and its first strike cannot be defended."""

from typing import Final

from tiltdodge.mecha.engine import initiative
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import THIS_FIGHT, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import CLOSED
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit

SNEAKING: Final = Effect("sneak attack", "CL-3")


class SneakAttack(Rule):
    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return "sneak attack" in unit.traits or unit.condition(SNEAKING) is not None

    def cues(self) -> int:
        return SNEAKING.mark

    def unit_joins(self, fight: Fight, unit: Unit) -> None:
        if "sneak attack" in unit.traits:
            unit.add_condition(Condition(SNEAKING, THIS_FIGHT))

    def melee_begins(self, fight: Fight) -> None:
        sneaks = [unit for unit in fight.order if unit.condition(SNEAKING) is not None]
        if sneaks:
            initiative.put_first(fight, sneaks)
        for unit in sneaks:
            fight.tell("CL-3", "{unit} wins initiative with a sneak attack", unit)

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        sneaking = attack.unit.condition(SNEAKING)
        if sneaking is not None and not attack.intercepting:
            attack.unit.remove_condition(sneaking)
            attack.stage = CLOSED
            attack.remark = attack.remark or ("by surprise" if attack.incoming else "")


RULES: Final = (SneakAttack,)
