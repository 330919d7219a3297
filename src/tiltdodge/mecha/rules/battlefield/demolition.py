"""BF-11: terrain with M.D.C. can be attacked, and at 0 it is rough ground.

Ruling: it is struck as a target that stands still, by the usual roll. What happens to it is plain
to everyone, in fog too.
"""

from typing import Final

from tiltdodge.core.game import NEUTRAL, Side
from tiltdodge.dice.roller import NOBODY
from tiltdodge.mecha.engine import damage, fog, pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.blast_reach import in_blast
from tiltdodge.mecha.engine.conditions import NO_ATTACKS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, Maneuver, Order
from tiltdodge.mecha.engine.shapes import BERTH, whole
from tiltdodge.mecha.engine.specs import Blueprint, MechaSpec, UnitSpec
from tiltdodge.mecha.engine.terrain import Terrain
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import weapon_refusal
from tiltdodge.mecha.rules.battlefield import falls
from tiltdodge.mecha.rules.classic.blast import Blast

_WALL: Final = Blueprint(
    unit=UnitSpec(name="terrain", side="terrain", mecha="terrain"),
    mecha=MechaSpec(parts={"main body": 1}),
)


def harm(fight: Fight, terrain: Terrain, amount: int, by: Unit | None) -> None:
    """`amount` is in M.D."""
    field = fight.map
    assert field is not None
    left = field.ruin.left[terrain.index]
    if left > 0 and amount > 0:
        if fight.log is not None:
            fight.tell("BF-11", "{what} takes {n} M.D.", by, what=terrain.name, n=amount)
        set_left(fight, terrain, max(0, left - amount))


def set_left(fight: Fight, terrain: Terrain, mdc: int) -> None:
    field = fight.map
    assert field is not None
    stood = field.ruin.stands(terrain)
    field.ruin = field.ruin.with_left(terrain, mdc)
    if stood and mdc == 0:
        fight.tell("BF-11", "{what} is destroyed", what=terrain.name)
        field.review()
        fight.recount = True
        fog.refresh(fight)
        falls.settle(fight)


def point_struck(fight: Fight, field: Map, unit: Unit, terrain: Terrain) -> Unit:
    """A unit that stands for its nearest wall, since the rules of striking want one."""
    wall = field.wall or Unit(NOBODY, Side(NEUTRAL, ""), _WALL, fight.rules.book, field)
    field.wall = wall
    east, north = terrain.shape.nearest(float(unit.position), float(unit.north), BERTH)
    wall.position = max(0, min(field.ground.width, whole(east)))
    wall.north = max(0, min(field.ground.depth, whole(north)))
    wall.altitude = min(unit.altitude, terrain.height)
    return wall


class Demolish(Maneuver):
    syntax = [
        "demolish {terrain} with [{count}] {weapon} [{burst}] [range {range}]",
        "fire [{count}] {weapon} [{burst}] at {terrain} [range {range}]",
        "strike {terrain} with {weapon} [range {range}]",
        "shoot [at] {terrain} with [{count}] {weapon} [{burst}] [range {range}]",
    ]
    rule = "BF-11"
    banned_by = NO_ATTACKS
    on_a_map = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        field, unit, weapon, terrain = fight.map, order.unit, order.weapon, order.terrain
        assert field is not None and weapon is not None and terrain is not None
        burst = order.burst or weapon.shot
        if field.ruin.left[terrain.index] <= 0:
            return "that terrain has no M.D.C. to lose (BF-11)"
        if burst.damage.sdc:
            return "S.D.C. damage cannot harm terrain (CL-16)"
        if weapon.spec.kilotons > 0:
            return "a nuclear missile must be fired at a unit (PC-80)"
        measured = order.range == ACTUAL_RANGE
        if (field.distance_to_terrain(unit, terrain) if measured else order.range) > weapon.range:
            return "{weapon} can reach only {reach} m, and that is farther (CL-14)"
        if measured and not field.sees_terrain(field.top(unit), unit.position, unit.north, terrain):
            return "{unit} has no line of sight to that (BF-8)"
        return weapon_refusal(unit, weapon, burst, order.count_or(1))

    def cost(self, fight: Fight, order: Order) -> int:
        return order.firing_cost()

    def perform(self, fight: Fight, order: Order) -> None:
        field, unit, weapon, terrain = fight.map, order.unit, order.weapon, order.terrain
        assert field is not None and weapon is not None and terrain is not None
        wall = point_struck(fight, field, unit, terrain)
        measured = order.range == ACTUAL_RANGE
        meters = field.distance_to_terrain(unit, terrain) if measured else order.range
        attack = Attack(unit, wall, weapon, order.burst or weapon.shot, order.count_or(1), meters)
        fight.tell("BF-11", "{unit} takes aim at {what}", unit, what=terrain.name)
        pipeline.load(fight, attack)
        text = "{unit} strikes with {what}" if weapon.melee else "{unit} fires {what}"
        pipeline.strike(fight, attack, pipeline.STRIKE_ROLL, text)
        if attack.incoming == 0:
            return
        amount = damage.roll_damage(fight, attack, attack.incoming)
        wall.taken += amount
        if weapon.missile is not None and weapon.missile.blast > 0:
            attack.others = in_blast(field, wall, weapon.missile.blast)
        harm(fight, terrain, amount, unit)
        for rule in fight.rules.attack_ends.rules:
            if isinstance(rule, Blast):
                rule.attack_ends(fight, attack)


RULES: Final = (Demolish,)
