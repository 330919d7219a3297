"""CA-6: a stunt in the player's own words costs an action, and the GM rules on it."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.core.events import literal
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.tallies import PER_FIGHT, Tally
from tiltdodge.mecha.engine.unit import Unit

STUNTS: Final = Tally("stunts pulled off", PER_FIGHT)
# The last is the GM's `check`, which leaves the question waiting.
RULINGS: Final = ["succeeds", "partly succeeds", "fails", "check piloting"]


class Stunt(Maneuver):
    syntax = ["try [to] {stunt}"]
    rule = "CA-6"
    gives_way = True

    def offered(self, unit: Unit) -> bool:
        return unit.player != ""

    def perform(self, fight: Fight, order: Order) -> None:
        unit = order.unit
        fight.tell("CA-6", '{unit} tries a stunt: "{what}"', unit, what=order.choice)
        asked = f'{{unit}} tries "{literal(order.choice)}"'
        ruling = fight.ask(unit, Prompt("CA-6", asked, RULINGS, True))
        unit.tallies[STUNTS] += int(ruling != "fails")
        fight.tell("CA-6", "{unit}'s stunt {what}", unit, what=ruling)


RULES: Final = (Stunt,)
