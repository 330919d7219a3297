"""CL-10: a fall, whose damage the GM states, can be rolled with."""

from typing import Final

from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order


class Fall(Maneuver):
    syntax = ["fall {dice}", "falls {dice}"]
    rule = "CL-10"
    for_gm = True
    any_time = True

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        assert order.dice is not None
        fight.tell("CL-10", "{unit} falls", order.unit)
        pipeline.follow_through(fight, pipeline.impact(fight, order.unit, "a fall", order.dice))


RULES: Final = (Fall,)
