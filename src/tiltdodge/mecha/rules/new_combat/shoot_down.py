"""NC-50 to NC-53: a shot that beats the volley's strike destroys six of it (B5)."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.interception import Interception
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.rules.classic.smart_missiles import slips_past

MOST_TRIES: Final = 2
TOO_LATE: Final = "at most two actions can be spent on shooting a volley down (NC-50)"


class ShootDown(Interception):
    rule = "NC-52"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.kills = book.number("kills_per_hit")

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.intercepts + self.cost(fight, attack, order) > MOST_TRIES:
            return TOO_LATE
        if order.weapon is not None and order.weapon.missile is not None:
            return "missiles meet missiles in a guard or a counter volley (NC-54)"
        return super().refusal(fight, attack, order)

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        shot = self.shot_at(attack, order)
        if shot is None:
            return 0
        return prospects.to_strike(fight, shot, attack.total + 1)

    def hits_met(self, attack: Attack, order: Order) -> int:
        return min(attack.incoming, self.kills)

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        shot = self.shoot(fight, attack, order)
        attack.intercepts += paid - 1
        if shot.incoming > 0 and shot.total <= attack.total:
            fight.tell(
                "NC-51", "{unit}'s shot does not beat the volley's {n}", shot.unit, n=attack.total
            )
        elif shot.incoming > 0 and not slips_past(fight, attack, shot):
            self.bring_down(fight, attack, self.kills)


RULES: Final = (ShootDown,)
