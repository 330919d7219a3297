"""PC-80 to PC-86: nuclear blasts, by yield and distance.

Ruling: a nuclear missile bursts where its target was, and one that evaded it is an action's move
away by then. The GM may also detonate one at a range from a unit, off to one side of everyone.
"""

import math
from functools import lru_cache
from typing import Final

from tiltdodge import limits
from tiltdodge.core.choices import Prompt
from tiltdodge.core.events import GM_ONLY
from tiltdodge.dice.exact import loop_begins, loop_scatters
from tiltdodge.dice.notation import dice_of
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.mecha.engine import damage, pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.battlefield.demolition import harm
from tiltdodge.mecha.rules.classic.smart_missiles import SECOND

YIELD_ROLL: Final = Purpose("PC-80", "blast", secret=True)
SECRET_STRIKE: Final = Purpose("PC-86", "strike", secret=True)
PACKET: Final = 50
MOST_PACKETS: Final = 1_000
"""Past so many, the rest strikes the main body as one. If that would destroy it, all does."""
EXPOSED: Final = Prompt(
    "PC-82",
    "How many square meters of {unit} face the blast",
    ["100", "1000", "10000"],
    for_gm=True,
)


def _strength(kilotons: float, meters: float, in_space: bool) -> float:
    """For each point of the die."""
    air = 1.0 if in_space else math.exp(-meters / 750)
    return kilotons * 1e4 / max(1.0, meters) ** 2 * air


@lru_cache(maxsize=256)
def nuclear_reach(kilotons: float, in_space: bool) -> float:
    """The meters beyond which even the strongest burst does a mecha no harm, to within 1%."""
    meters = 1.0
    while _strength(kilotons, meters, in_space) * 4 * 100 >= 1:
        meters *= 1.01
    return meters


class Blast:
    def __init__(self, fight: Fight, kilotons: float, strike: Attack | None, area: int) -> None:
        self.everyone = fight.rules.book.flag("nukes_reach_all")
        self.area = area
        self.kilotons = kilotons
        self.strike = strike
        self.die = fight.roller.die(YIELD_ROLL, NOBODY, 4)
        fight.tell("PC-86", "The strength of the blast", audience=GM_ONLY)

    def burst(
        self, fight: Fight, target: Unit, named: list[Unit] | None, off: int, clear: int
    ) -> None:
        """It is `off` meters to one side of the target, which then gets `clear` farther."""
        field = fight.map
        caught = fight.units if self.everyone and (field is None or named is None) else named or []
        terrain = [] if field is None else field.ground.terrain
        gaps = [] if field is None else [field.distance_to_terrain(target, t) for t in terrain]
        ranges = {target: float(off + clear)}
        for unit in caught:
            ranges.setdefault(unit, math.hypot(off, unit.distance_to(target)))
        for unit, meters in ranges.items():
            before = unit.taken
            if unit.active:
                self._reach(fight, unit, meters, unit is target)
            if unit.taken > before and self.strike is not None:
                damage.blame(unit, self.strike)
        for each, gap in zip(terrain, gaps, strict=True):
            strength = _strength(self.kilotons, math.hypot(off, gap), fight.in_space) * self.die
            harm(fight, each, int(min(strength * 100, float(limits.NUMBER))), target)

    def _reach(self, fight: Fight, unit: Unit, meters: float, aimed_at: bool) -> None:
        strength = _strength(self.kilotons, meters, fight.in_space) * self.die
        ship = "spacecraft" in unit.traits
        most = 10 * (self.area or int(EXPOSED.options[-1])) if ship else 100
        if self.everyone and strength * most < 1:
            if aimed_at:
                fight.tell("A24", "{unit} is too far from the blast to be harmed", unit)
            return
        fight.tell("PC-80", "{unit} is {n} m from a nuclear blast", unit, n=round(meters))
        if meters < 1 and (unit.on_foot or not self.everyone):
            damage.wound(fight, unit, unit.body, unit.body.left, None, not unit.body.mega)
        elif unit.on_foot:
            fight.tell("A24", "What becomes of {unit} is for the GM to say", unit)
        else:
            scale = 10 * (self.area or int(fight.ask(unit, EXPOSED))) if ship else 100
            self._scorch(fight, unit, min(strength * scale, limits.NUMBER), ship)

    def _scorch(self, fight: Fight, unit: Unit, exact: float, ship: bool) -> None:
        if exact < 1:
            return
        wave = pipeline.impact(fight, unit, "the blast", dice_of("0"))
        if self.strike is not None:
            wave.share_strike(self.strike)
        if not ship:
            pipeline.close_in(fight, wave)
        left = math.ceil(exact * int(wave.times) / int(wave.over) - 0.5) if wave.incoming else 0
        overwhelming = left >= MOST_PACKETS * PACKET + unit.body.left
        packets = 0 if ship or overwhelming else min(MOST_PACKETS, -(-left // PACKET))
        loop = loop_begins(fight.roller, unit.id)
        while packets > 0 and unit.active:
            loop_scatters(fight.roller, loop, unit.id, packets, left)
            packet = min(left, PACKET)
            damage.wound(fight, unit, damage.random_part(fight, unit), packet, None)
            packets, left = packets - 1, left - packet
        if left > 0 and unit.active:
            damage.wound(fight, unit, unit.body, left, None)


class Detonate(Maneuver):
    syntax = [
        "detonate {amount} kilotons at {target} [range {range}] [catching {others}]"
        " [exposing {meters}]"
    ]
    rule = "PC-80"
    for_gm = True
    any_time = True

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return any(weapon.secret_strike is SECRET_STRIKE for weapon in unit.weapons)

    def equip(self, unit: Unit) -> None:
        for weapon in unit.weapons:
            if weapon.spec.kilotons > 0:
                weapon.secret_strike = SECRET_STRIKE

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        assert order.target is not None
        blast = Blast(fight, order.amount, None, order.meters)
        blast.burst(fight, order.target, order.others, max(0, order.range), 0)

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if attack.weapon.secret_strike is SECRET_STRIKE:
            count = attack.incoming + attack.blocked
            attack.incoming = attack.blocked = 0
            _explode(fight, attack, count, 0)

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        """A24: warheads that were evaded burst all the same, unless they are coming round again."""
        missile = attack.weapon.missile
        if attack.weapon.secret_strike is not SECRET_STRIKE or attack.evaded == 0:
            return
        returning = missile is not None and missile.smart and not attack.has(SECOND)
        if fight.rules.book.flag("nukes_reach_all") and not returning:
            _explode(fight, attack, attack.evaded, max(1, attack.target.stride()))


def _explode(fight: Fight, attack: Attack, count: int, clear: int) -> None:
    blast = Blast(fight, attack.weapon.spec.kilotons * count, attack, 0)
    blast.burst(fight, attack.target, attack.others, 0, clear)


RULES: Final = (Detonate,)
