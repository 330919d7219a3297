"""AF-25 to AF-27: the computer fails, and the craft does nothing until it is up again (E13)."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.conditions import NO_ACTIONS, Effect, bans_named
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.charts import Chart
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put, report, runs_out, suffer

# The pilot keeps the actions, so as to spend one on the reboot.
CONTROLS: Final = bans_named(
    ["attacks", "weapons", "hands", "dodge", "parry", "roll", "moving", "transforming"]
)
DOWN: Final = Effect("computer down", "AF-26", bans=CONTROLS)
"""Its amount is the length of the reboot to come."""
REBOOTING: Final = Effect("rebooting", "AF-25", bans=CONTROLS | NO_ACTIONS, timed=True)
DEAD: Final = Effect("computer dead", "AF-27", bans=CONTROLS | NO_ACTIONS)
REBOOT_LEFT: Final = "Rounds before {unit}'s computer has rebooted: {n}"


class Computer(Fault):
    results = ["computer"]

    def __init__(self, book: Rulebook) -> None:
        self.chart = Chart(book, "airframe_reboots", 100, "reboot", ["automatic", "manual", "none"])
        self.chart.time(["automatic", "manual"])

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        reboot = self.chart.roll(fight, unit)
        if reboot == "none":
            unit.end_condition(DOWN)
            unit.end_condition(REBOOTING)
            suffer(fight, unit, DEAD, "{unit}'s computer dies, and nothing answers")
            wrecks.lose_control(fight, unit, "AF-27")
        elif not has(unit, DOWN) and not has(unit, REBOOTING):
            rounds = self.chart.rounds(fight, unit, reboot)
            if reboot == "manual":
                suffer(fight, unit, DOWN, "{unit}'s computer fails, and needs a reboot", rounds)
            else:
                report(fight, "AF-25", "{unit}'s computer fails, and restarts itself", unit)
                suffer(fight, unit, REBOOTING, REBOOT_LEFT, rounds)

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        wrecks.ground(fight, unit, DEAD)

    def round_ends(self, fight: Fight, unit: Unit) -> None:
        if runs_out(fight, unit, REBOOTING, REBOOT_LEFT):
            unit.end_condition(REBOOTING)
            report(fight, "AF-25", "{unit}'s computer is up again", unit)


class Reboot(Maneuver):
    syntax = ["reboot [the] [computer]"]
    rule = "AF-26"

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if has(order.unit, DOWN) else "{unit}'s computer needs no reboot (AF-26)"

    def perform(self, fight: Fight, order: Order) -> None:
        down = order.unit.condition(DOWN)
        assert down is not None
        order.unit.end_condition(DOWN)
        put(order.unit, REBOOTING, max(1, down.amount))
        report(fight, "AF-26", REBOOT_LEFT, order.unit, max(1, down.amount))


RULES: Final = (Computer, Reboot)
