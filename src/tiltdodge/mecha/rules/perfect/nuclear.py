"""PC-80 to PC-86: nuclear blasts, by yield and distance.

Ruling: a nuclear missile that hits bursts on its target. For any other burst the GM detonates one
at a range from a unit, off to the side of the line on which the units stand.
"""

import math
from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.core.events import GM_ONLY
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.mecha.engine import damage, pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit

YIELD_ROLL: Final = Purpose("PC-80", "blast", secret=True)
SECRET_STRIKE: Final = Purpose("PC-86", "strike", secret=True)
PACKET: Final = 50
MOST_PACKETS: Final = 1_000
"""Past so many, the rest strikes the main body as one."""
EXPOSED: Final = Prompt(
    "PC-82",
    "How many square meters of {unit} face the blast",
    ["100", "1000", "10000"],
    for_gm=True,
)


class Blast:
    def __init__(self, fight: Fight, kilotons: float, strike: Attack | None) -> None:
        self.kilotons = kilotons
        self.strike = strike
        self.die = fight.roller.die(YIELD_ROLL, NOBODY, 4)
        fight.tell("PC-86", "The strength of the blast", audience=GM_ONLY)

    def reach(self, fight: Fight, unit: Unit, meters: float, area: int) -> None:
        if not unit.active:
            return
        fight.tell("PC-80", "{unit} is {n} m from a nuclear blast", unit, n=round(meters))
        if meters < 1:
            damage.wound(fight, unit, unit.body, unit.body.left, None, not unit.body.mega)
        elif unit.on_foot:
            fight.tell("A24", "What becomes of {unit} is for the GM to say", unit)
        else:
            ship = "spacecraft" in unit.traits
            scale = 10 * (area or int(fight.ask(unit, EXPOSED))) if ship else 100
            air = 1.0 if fight.in_space else math.exp(-meters / 750)
            self._scorch(
                fight, unit, self.kilotons * 1e4 / meters**2 * air * self.die * scale, ship
            )

    def _scorch(self, fight: Fight, unit: Unit, exact: float, ship: bool) -> None:
        if exact < 1:
            return
        wave = pipeline.impact(fight, unit, "the blast", Dice("0"))
        if self.strike is not None:
            wave.share_strike(self.strike)
        if not ship:
            pipeline.close_in(fight, wave)
        left = math.ceil(exact * int(wave.times) / int(wave.over) - 0.5) if wave.incoming else 0
        packets = 0
        while left > 0 and unit.active:
            packets += 1
            whole = ship or packets > MOST_PACKETS
            packet = left if whole else min(left, PACKET)
            damage.wound(
                fight, unit, unit.body if whole else damage.random_part(fight, unit), packet, None
            )
            left -= packet


def _burst(
    fight: Fight, blast: Blast, target: Unit, meters: int, order: Order | Attack, area: int
) -> None:
    blast.reach(fight, target, meters, area)
    for other in dict.fromkeys(order.others or []):
        if other is not target:
            blast.reach(fight, other, math.hypot(meters, other.distance_to(target)), area)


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
        _burst(
            fight,
            Blast(fight, order.amount, None),
            order.target,
            max(0, order.range),
            order,
            order.meters,
        )

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if attack.weapon.secret_strike is SECRET_STRIKE:
            kilotons = attack.weapon.spec.kilotons * int(attack.incoming + attack.blocked)
            attack.incoming = attack.blocked = 0
            _burst(fight, Blast(fight, kilotons, attack), attack.target, 0, attack, 0)


RULES: Final = (Detonate,)
