"""Standing orders: a list of defenses, of which the first legal one is made each time."""

from typing import final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import BLOCK, Defense, Order
from tiltdodge.combat.pipeline import defense_refusal
from tiltdodge.combat.tactic import Tactic
from tiltdodge.combat.unit import Unit


def _late(order: Order) -> int:
    assert isinstance(order.move, Defense)
    return order.move.rank if order.move.rank >= BLOCK else 0


@final
class StandingOrders(Tactic):
    """Defends by the list, and leaves the unit's own turns to `pilot`."""

    def __init__(self, defenses: list[Order], pilot: Tactic) -> None:
        # Wherever a last resort is listed, it must not shut out the defenses before it (G12).
        self.defenses = sorted(defenses, key=_late)
        self.pilot = pilot

    def act(self, fight: Fight, unit: Unit) -> Order:
        return self.pilot.act(fight, unit)

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        for order in self.defenses:
            if defense_refusal(fight, attack, order) is None:
                return order
        return None
