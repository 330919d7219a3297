"""The turns of units that lie in wait.

A pause would give such a unit away, so the fight goes past it and owes it the turn. Whoever
commands it is offered that turn first, and may take it until the unit's next comes round.
"""

import msgspec

from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.conditions import NO_ACTIONS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import lies_in_wait
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.table.store import State

_KEY = "owed turns"


class OwedTurns:
    def __init__(self, fight: Fight, saved: State) -> None:
        self._fight = fight
        self._moments = msgspec.json.decode(saved.get(_KEY, b"{}"), type=dict[int, str])
        """When each unit's turn went by, the earliest first."""

    def save(self) -> State:
        return {_KEY: msgspec.json.encode(self._moments)} if self._moments else {}

    @property
    def units(self) -> list[Unit]:
        fight = self._fight
        owed = [] if fight.over else [fight.units[id] for id in self._moments]
        return [unit for unit in owed if unit.actions and _able(unit) and unit is not fight.turn]

    def play(self, order: Order) -> None:
        """The present turn stays where it is."""
        fight, unit = self._fight, order.unit
        if order.move.verb == "pass" and self._moments[unit.id] != self._now():
            # The action that it would spend has lapsed already.
            fight.tell("CL-2", "{unit} passes", unit)
            del self._moments[unit.id]
        elif turns.carry_out(fight, order):
            del self._moments[unit.id]
        turns.advance(fight, False)

    def go_past(self) -> bool:
        """Owe the present turn, if it is one to keep secret. Returns whether it was."""
        fight, unit = self._fight, self._fight.turn
        secret = unit is not None and _unseen(fight, unit) and not unit.bot
        # With only bots left to play on, nothing would stop the fight.
        if not secret or not any(
            _able(u) and not (u.bot or _unseen(fight, u)) for u in fight.units
        ):
            self._moments = {each.id: self._moments[each.id] for each in self.units}
            return False
        assert unit is not None
        if self._moments.get(unit.id) == self._now():
            unit.actions -= 1
        self._moments[unit.id] = self._now()
        turns.advance(fight, True)
        return True

    def _now(self) -> str:
        return self._fight.rules.sequence.moment(self._fight)


def _unseen(fight: Fight, unit: Unit) -> bool:
    """In fog, so is any unit of the GM's that some player's side cannot see (BF-12)."""
    if unit.fogged and not unit.player:
        if any(other.player and unit.fogged >> other.side.index & 1 for other in fight.units):
            return True
    return lies_in_wait(unit)


def _able(unit: Unit) -> bool:
    return unit.active and not unit.bans & NO_ACTIONS
