"""PC-14 to PC-29: several guns and beams fired at one target for one attack."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.core.events import literal
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack, Handicap, Mark
from tiltdodge.mecha.engine.conditions import NO_ATTACKS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import CLOSED, Maneuver, Order
from tiltdodge.mecha.engine.weaponry import attack_with, shot_refusal
from tiltdodge.mecha.engine.weapons import Burst, Weapon
from tiltdodge.mecha.rules.classic.simultaneous_attack import TRADED
from tiltdodge.mecha.rules.perfect.free_autododge import free_autododge
from tiltdodge.mecha.rules.perfect.range_bands import Bands

FREE_AUTODODGE: Final = Purpose("PC-22", "free autododge")
PAIRED: Final = Mark("a second weapon hits or misses with it")


def penalty(place: i64, skilled: bool) -> i64:
    """For the weapon at `place`, from 0: 0, 0, -4, -8 with the skill; -2, -4, -8, -12 without."""
    if skilled:
        return -4 * max(0, place - 1)
    return -4 * place if place else -2


def _repeats(guns: list[tuple[Weapon, Burst]]) -> bool:
    for at in range(1, len(guns)):
        for before in range(at):
            if guns[before][0] is guns[at][0]:
                return True
    return False


class PairedWeapons(Maneuver):
    slot = "paired weapons"
    syntax = ["fire {weapons} at {target} [aim {aim}] [range {range}]"]
    rule = "PC-16"
    banned_by = NO_ATTACKS

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.bands = book.parsed(Bands)

    def refusal(self, fight: Fight, order: Order) -> str | None:
        guns = order.weapons or []
        if order.unit.on_foot:
            return "weapons are paired only in mecha combat (PC-14)"
        if len(guns) < 2 or _repeats(guns):
            return "pairing takes two or more different weapons (PC-16)"
        for weapon, burst in guns:
            if (
                not weapon.shoots
                or "fires alone" in weapon.traits
                or burst.actions(order.unit) != 1
            ):
                return "only guns and beams that fire in one action can be paired (PC-15, PC-17)"
            if shot_refusal(order, weapon, burst) is not None:
                return "one of those weapons cannot fire at {target} now (A11)"
        return None

    def perform(self, fight: Fight, order: Order) -> None:
        skilled = "paired weapons" in order.unit.pilot.skills
        shots = [attack_with(order, gun, burst) for gun, burst in order.weapons or []]
        first, further = shots[0], shots[2 if skilled else 1 :]
        rule = "PC-21" if skilled else "PC-26"
        for place, shot in enumerate(shots):
            pipeline.load(fight, shot)
            shot.handicap = Handicap(penalty(place, skilled), "paired", rule)
            if place > 0:
                shot.aim = None
                shot.scattered = True
        text = pipeline.FIRES
        if skilled:
            first.mark(PAIRED)
            if fight.log is not None:
                text = text.replace("{what}", "{what} and " + literal(shots[1].describe()))
        pipeline.strike(fight, first, pipeline.STRIKE_ROLL, text)
        surprised = first.stage == CLOSED
        for shot in further:
            pipeline.strike(fight, shot, pipeline.STRIKE_ROLL, "{unit} adds {what} at {target}")
        pipeline.close_in(fight, first)
        if not surprised and not first.has(TRADED):
            free_autododge(fight, FREE_AUTODODGE, further)
        if skilled:
            self._land_pair(fight, first, shots[1])
        else:
            pipeline.conclude(fight, first)
        for shot in further:
            pipeline.conclude(fight, shot)

    def _land_pair(self, fight: Fight, first: Attack, second: Attack) -> None:
        """PC-18, PC-19: the second shares the first's fate, and if both are close its location."""
        together = all(self.bands.at(shot.weapon, shot.meters).close for shot in (first, second))
        if not together:
            first.location = None
            first.scattered = True
        second.share_fate(first)
        pipeline.conclude(fight, first)
        if together:
            second.location = first.location or first.target.locations[0]
        if second.incoming + second.blocked > 0 and second.target.active:
            fight.tell(
                "PC-18",
                "{unit} hits with {what} on the same roll",
                second.unit,
                what=second.describe(),
            )
        pipeline.conclude(fight, second)


RULES: Final = (PairedWeapons,)
