"""Every field of a fight is copied and saved, or is listed here as one that need not be."""

import ast
import inspect
from pathlib import Path

import pytest

from rig import MODES, Rig, scenario_data
from tiltdodge import load_scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.bots.cloning import copy_figures
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine.conditions import LASTING, NO_DODGE, Condition, Effect
from tiltdodge.mecha.engine.fight import FIGHT_IN_PLAY, Fight
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.unit import UNIT_IN_PLAY, UNIT_SET_BY_GM, Unit
from tiltdodge.mecha.engine.weapons import WEAPON_IN_PLAY, WEAPON_SET_BY_GM, Weapon
from tiltdodge.mecha.rules.new_combat.critical_table import TAKEN
from tiltdodge.mecha.table import state

SOURCE = Path(__file__).parent.parent / "src"
IN_PLAY = {Fight: FIGHT_IN_PLAY, Unit: UNIT_IN_PLAY, Weapon: WEAPON_IN_PLAY, Part: ("left",)}
SET_BY_GM = {Fight: (), Unit: UNIT_SET_BY_GM, Weapon: WEAPON_SET_BY_GM, Part: ("maximum",)}
# In play too, but no plain values: `upheaval` changes each of them.
COMPOUND = {
    Fight: "order turn winner tallies strength contested",
    Unit: "active out mode conditions bans marks _altered _speed_kept tallies",
}
# Built from the scenario and the rules, and never replaced in play.
DERIVED = {
    Fight: "rules in_space space map pilots units sides mission",
    Unit: "id name side space blueprint traits on_foot height autododges leap pilot parts body "
    "body_weight surface locations arms legs shields barriers modes weapons defenses "
    "machine pilot_on_foot is_object arms_inward crippled route hindering stature eye_level",
    Weapon: "index name spec kind traits melee blunt shoots missile bursts shot volley oversized "
    "per_melee capacity hand_held bans aimed secret_strike linked part modes "
    "limbs limb_bits limbs_needed magazine _mount _limb",
    Part: "name spec role mega penalty weight adjoining carries behind index if_lost bit called_on",
}
# Given by whoever runs the fight, or written before they are read in each step.
PASSING = {
    Fight: "roller chooser log _scratch turn_over involved revision settled recount mustered "
    "_losses",
    Unit: "tactic",
    Part: "had disabling",
}


def fields(kind):
    """Read from the source, since a compiled object does not list its attributes."""
    found = set()
    for base in inspect.getmro(kind)[:-1]:
        tree = ast.parse((SOURCE / f"{base.__module__.replace('.', '/')}.py").read_text("utf-8"))
        (body,) = [n for n in tree.body if isinstance(n, ast.ClassDef) and n.name == base.__name__]
        found |= {
            node.attr
            for node in ast.walk(body)
            if isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and ast.unparse(node.value) == "self"
        }
    return found


def holder(fight, kind):
    unit = fight.units[1]
    return {Fight: fight, Unit: unit, Weapon: unit.weapons[1], Part: unit.parts[1]}[kind]


def twins():
    scenario = read_scenario(scenario_data(pod={"modes": MODES}))
    return scenario.field, scenario.build(FastRoller()), scenario.build(FastRoller())


def reopened(field, fight):
    return state.restore(state.save(field, fight))[1]


def alter(thing, name):
    old = getattr(thing, name)
    setattr(thing, name, not old if type(old) is bool else old + ("x" if type(old) is str else 1))
    return getattr(thing, name)


def each(listed):
    return [pytest.param(k, n, id=f"{k.__name__}.{n}") for k in listed for n in listed[k]]


@pytest.mark.parametrize("kind", IN_PLAY)
def test_every_field_is_accounted_for_once(kind):
    listed = [
        name for names in (COMPOUND, DERIVED, PASSING) for name in names.get(kind, "").split()
    ]
    assert sorted(fields(kind)) == sorted([*IN_PLAY[kind], *SET_BY_GM[kind], *listed])


@pytest.mark.parametrize(("kind", "name"), each(IN_PLAY))
def test_what_play_changes_is_noticed_saved_and_reset(kind, name):
    field, fight, start = twins()
    before = fight.units[1].fingerprint()
    value = alter(holder(fight, kind), name)
    assert kind is Fight or fight.units[1].fingerprint() != before
    assert getattr(holder(reopened(field, fight), kind), name) == value
    fight.copy_from(start)
    assert getattr(holder(fight, kind), name) == getattr(holder(start, kind), name)


@pytest.mark.parametrize(("kind", "name"), each(SET_BY_GM))
def test_what_the_gm_sets_is_saved_and_reaches_a_bots_picture(kind, name):
    field, fight, twin = twins()
    value = alter(holder(fight, kind), name)
    assert getattr(holder(reopened(field, fight), kind), name) == value
    if name not in ("player", "open", "bot", "bot_level", "standing_orders"):
        copy_figures(twin.units[1], fight.units[1])
        assert getattr(holder(twin, kind), name) == value


def upheaval(fight):
    ash, pod = fight.units
    fight.order, fight.turn, fight.winner = [pod, ash], ash, ash.side
    fight.tallies[TAKEN] = pod.tallies[TAKEN] = 2
    pod.mode = pod.modes[2]
    pod.add_condition(Condition(Effect("stuck", "GM", {"attacks": -1}, NO_DODGE, 50), LASTING))
    fight.take_out(pod, "adrift")


def described(value):
    if isinstance(value, list):
        return [described(item) for item in value]
    for way in ("by_name", "to_spec"):
        if hasattr(value, way):
            return getattr(value, way)()
    return getattr(value, "name", value)


def test_compound_fields_are_saved_and_copied():
    field, fight, twin = twins()

    def compound(fight):
        names = [(kind, name) for kind in COMPOUND for name in COMPOUND[kind].split()]
        return [described(getattr(holder(fight, kind), name)) for kind, name in names]

    upheaval(fight)
    assert all(now != was for now, was in zip(compound(fight), compound(twin), strict=True))
    twin.copy_from(fight)
    assert compound(twin) == compound(reopened(field, fight)) == compound(fight)


@pytest.mark.parametrize("name", ["first-contact", "hive-road", "furball", "hold-the-line"])
def test_play_leaves_the_derived_fields_alone(name):
    fight = load_scenario(name).build(FastRoller(1))

    def derived():
        things = [fight, *(t for u in fight.units for t in (u, *u.weapons, *u.parts))]
        values = [getattr(thing, name) for thing in things for name in DERIVED[type(thing)].split()]
        return [value.copy() if isinstance(value, list | set) else value for value in values]

    before = derived()
    fight.play_out()
    assert derived() == before


@pytest.mark.rule("G2")
def test_actions_borrowed_in_one_simulated_fight_are_not_owed_in_the_next():
    rig, start = (Rig(options={"borrow_actions": True}) for _ in range(2))
    rig.gm("set Pod actions 0")
    rig.do("Ash fire cannon at Pod", "strike 10, dodge 15", "dodge")
    assert rig.pod.borrowed == 1
    rig.fight.copy_from(start.fight)
    rig.next_melee()
    assert rig.pod.actions == 4
