"""The bots that play units of a saved fight."""

from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Order
from tiltdodge.combat.unit import Unit
from tiltdodge.content.scenario import Battlefield
from tiltdodge.tactics.crew import Crew


def act(field: Battlefield, fight: Fight, unit: Unit) -> Order:
    return Crew(fight).bot(unit).act(fight, unit)
