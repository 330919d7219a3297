"""The bots that play units of a saved fight."""

from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.table.defender import Defender


def act(field: Battlefield, fight: Fight, unit: Unit) -> Order:
    """A replayed fight keeps the simulator's own bots, so that it takes the very same course."""
    crewed = type(unit.tactic) not in (Tactic, Defender)
    return (unit.tactic if crewed else Crew(fight).bot(unit)).act(fight, unit)
