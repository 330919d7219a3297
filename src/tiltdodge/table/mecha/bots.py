"""The bots that play units of a saved fight."""

from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Order
from tiltdodge.combat.tactic import Tactic
from tiltdodge.combat.unit import Unit
from tiltdodge.content.scenario import Battlefield
from tiltdodge.table.mecha.defender import Defender
from tiltdodge.tactics.crew import Crew


def act(field: Battlefield, fight: Fight, unit: Unit) -> Order:
    """A replayed fight keeps the simulator's own bots, so that it takes the very same course."""
    crewed = type(unit.tactic) not in (Tactic, Defender)
    return (unit.tactic if crewed else Crew(fight).bot(unit)).act(fight, unit)
