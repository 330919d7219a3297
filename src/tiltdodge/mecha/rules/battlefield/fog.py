"""BF-12: in fog a side knows only the enemies that it or an ally sees.

Ruling: an attacker stays in view of its target's side until it next moves.
"""

from typing import Final

from tiltdodge.dice.roller import NOBODY
from tiltdodge.mecha.engine import fog
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit


class Fog(Rule):
    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return fight.map is not None and fight.map.fog

    def unit_joins(self, fight: Fight, unit: Unit) -> None:
        fog.refresh(fight)

    def turn_begins(self, fight: Fight, unit: Unit) -> None:
        fog.refresh(fight)

    def order_done(self, fight: Fight, order: Order) -> None:
        fog.refresh(fight)

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if not attack.intercepting and attack.target.id != NOBODY:
            fog.expose(fight, attack.unit, attack.target.side)


RULES: Final = (Fog,)
