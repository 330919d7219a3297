"""Standing orders: a list of defenses, of which the first legal one is made each time."""

from __future__ import annotations

from typing import final

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.circumstances import UNBOUNDED, Test, actions_left, any_holds
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import BLOCK, Order
from tiltdodge.mecha.engine.pipeline import defense_cost, defense_refusal
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit


def _late(order: Order) -> int:
    defense = order.defense
    return defense.rank if defense is not None and defense.rank >= BLOCK else 0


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

    def asks(self, fight: Fight, attack: Attack) -> bool:
        """Whether the orders leave this choice to whoever plays the unit."""
        return False


@final
class Response:
    def __init__(self, order: Order, shots: int = UNBOUNDED) -> None:
        move = order.defense
        assert move is not None
        self.order = order
        self.defense = move
        self.late = _late(order)
        self.shots = shots
        """The most times to shoot at one volley."""
        self.fewer: Order | None = None
        """For a defense that left its count open, a copy in which to state one."""

    def within(self, fight: Fight, attack: Attack, keep: int) -> Order | None:
        """The defense, cut down if need be, unless it is illegal or spends a kept action."""
        order, fewer = self.order, self.fewer
        if attack.intercepts >= self.shots or defense_refusal(fight, attack, order) is not None:
            return None
        if keep == 0:
            return order
        spare = max(0, actions_left(fight, order.unit) - keep)
        if defense_cost(fight, attack, self.defense, order) <= spare:
            return order
        if fewer is not None:
            for count in range(min(spare, attack.untried), 0, -1):
                fewer.count = count
                affordable = defense_cost(fight, attack, self.defense, fewer) <= spare
                if affordable and defense_refusal(fight, attack, fewer) is None:
                    return fewer
        return None


@final
class Clause:
    def __init__(self) -> None:
        self.cases: list[list[Test]] = []
        """It applies when all the tests of any one case hold, or if there is no case."""
        self.negated = False
        self.instead_of: list[Clause] = []
        """For an "otherwise": the clauses of which none may apply."""
        self.always = False
        self.responses: list[Response] = []
        self.stops = False
        """After it, only the clauses marked `always` count."""
        self.asks = False

    def applies(self, fight: Fight, attack: Attack) -> bool:
        for other in self.instead_of:
            if other.met(fight, attack):
                return False
        return not self.cases or self.met(fight, attack)

    def met(self, fight: Fight, attack: Attack) -> bool:
        return any_holds(self.cases, fight, attack.target, attack) != self.negated


@final
class ConditionalOrders(StandingOrders):
    """The list is that of every clause that applies to the attack."""

    def __init__(self, clauses: list[Clause], keep: int, pilot: Tactic) -> None:
        super().__init__([], pilot)
        self.clauses = clauses
        self.keep = keep
        self._asking = False

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        order = self._choose(fight, attack)
        return self.pilot.defend(fight, attack) if self._asking else order

    def asks(self, fight: Fight, attack: Attack) -> bool:
        self._choose(fight, attack)
        return self._asking

    def _choose(self, fight: Fight, attack: Attack) -> Order | None:
        self._asking = stopped = False
        last_resort: Order | None = None
        latest = UNBOUNDED
        for clause in self.clauses:
            if (stopped and not clause.always) or not clause.applies(fight, attack):
                continue
            for response in clause.responses:
                order = response.within(fight, attack, self.keep)
                if order is not None and response.late == 0:
                    return order
                if order is not None and response.late < latest:
                    last_resort, latest = order, response.late
            if clause.asks:
                self._asking = True
                return None
            stopped = stopped or clause.stops
        return last_resort
