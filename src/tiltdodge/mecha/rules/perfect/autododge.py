"""PC-8 to PC-11: each autododge is 2 worse than the last, until a module that resets it."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.events import OWN_SIDE
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tallies import PER_FIGHT, Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.perfect.dodge import FREELY_DODGED, Dodge, guided

ATTEMPTS: Final = Tally("autododges since the reset", PER_FIGHT)
FIRST_RESET: Final = Tally("first autododge reset")
SECOND_RESET: Final = Tally("second autododge reset")
RESET_ROLL: Final = Purpose("PC-10", "reset")


class DecayingDodge(Dodge):
    """Free, and never against more than three guided missiles (PC-49)."""

    syntax = ["autododge [{count}]"]
    rule = "PC-9"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.check = Check(self.rule, "autododge", "{unit} autododges")

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return self.suits(unit)

    def penalty(self, earlier_attempts: int) -> int:
        raise NotImplementedError

    def most(self, attack: Attack) -> int:
        return min(attack.incoming, FREELY_DODGED) if guided(attack) else attack.incoming

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0

    def bonus(self, fight: Fight, attack: Attack, order: Order) -> Bonus:
        bonus = super().bonus(fight, attack, order)
        bonus.add(self.penalty(order.unit.tallies[ATTEMPTS]), "autododge", self.rule_id)
        return bonus

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        super().resolve(fight, attack, order, paid)
        order.unit.tallies[ATTEMPTS] += 1


class Autododge(DecayingDodge):
    def suits(self, unit: Unit) -> bool:
        return unit.autododges

    def penalty(self, earlier_attempts: int) -> int:
        return -(2 * earlier_attempts)

    def melee_begins(self, fight: Fight) -> None:
        modules = fight.rules.sequence.modules
        for unit in fight.order:
            if not unit.autododges:
                continue
            first = second = 1
            if modules > 1 and fight.melee > 1:
                first = second = fight.roller.die(RESET_ROLL, unit.id, modules)
            while modules > 1 and second == first:
                second = fight.roller.die(RESET_ROLL, unit.id, modules)
            unit.tallies[FIRST_RESET] = first
            unit.tallies[SECOND_RESET] = second
            if fight.log is not None:
                text, when = "{unit}'s autododge resets", ""
                if first != second:
                    text = "{unit} rolls for its autododge"
                    when = f"so it resets in modules {min(first, second)} and {max(first, second)}"
                fight.tell("PC-10", text, unit, outcome=when, audience=OWN_SIDE)

    def module_begins(self, fight: Fight) -> None:
        for unit in fight.order:
            if unit.autododges and fight.module in (
                unit.tallies[FIRST_RESET],
                unit.tallies[SECOND_RESET],
            ):
                unit.tallies[ATTEMPTS] = 0


RULES: Final = (Autododge,)
