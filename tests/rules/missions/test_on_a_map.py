import pytest

import rig
from mission_rig import BUSES, TOWN, end_melee, progress, result, scenario, table
from properties import play_at_random
from tiltdodge import InputError, Table, load_scenario


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north]]


# 96 km/h is 100 m for each of four actions.
ASH = {"speed": 96, "position": [250, 500]}
IDLE = {"weapons": [], "position": [900, 900], "parts": {"main body": 90_000}}
ZONES = [{"name": "Gate", "shape": box(600, 450, 700, 550)}]
TANK = {"name": "Tank 1", "kind": "building", "mdc": 60, "shape": box(400, 100, 450, 150)}


def on_map(*terrain, **keys):
    field = {"size": [1000, 1000], "zones": ZONES, "terrain": list(terrain)}
    return {"top": {"map": field}, "ash": ASH, "pod": IDLE} | keys


@pytest.mark.rule("MS-7")
@pytest.mark.parametrize(("exits", "actions", "place"), [([], 3, 0), (["Gate"], 4, 650)])
def test_a_unit_leaves_on_reaching_the_edge_or_its_sides_exit(exits, actions, place):
    fight = table(**on_map(sides={"Skull": {"exits": exits}}))
    for _ in range(actions):
        assert rig.unit(fight, "Ash").out is None
        fight.do("now Ash withdraw")
    ash = rig.unit(fight, "Ash")
    assert (ash.out, list(ash.position)) == ("withdrawn", [place, 500])


@pytest.mark.rule("MS-7")
def test_a_unit_that_is_walled_off_from_its_exit_may_fight_on():
    wall = {"kind": "rock", "height": 500, "shape": box(500, 0, 520, 1000)}
    near = IDLE | {"position": [350, 500]}
    fight = table(**on_map(wall, sides={"Skull": {"exits": "Gate"}}, pod=near))
    fight.do("Ash withdraw")
    assert "no way out" in rig.told(fight) and list(rig.unit(fight, "Ash").position) == [150, 500]
    fight.do("now Ash fire cannon at Pod", rolls=[1])


@pytest.mark.rule("MS-3", "MS-14")
def test_a_bot_goes_to_a_zone_and_holds_it():
    fight = table({"hold": "gate", "melees": 2}, **on_map())
    end_melee(fight)
    assert progress(fight) == ["0 of 2 melees"]
    fight.auto()
    assert (result(fight), fight.status().moment) == ("Skull", "Melee 3")


@pytest.mark.rule("MS-14", "CL-R11")
def test_a_bot_at_its_post_reloads_while_the_enemy_is_out_of_range():
    gun = {"name": "gun", "kind": "gun", "damage": "1D6", "range": 100, "ammo": 5, "magazine": 1}
    ash = ASH | {"position": [650, 500], "weapons": [gun]}
    fight = table({"hold": "gate", "melees": 9}, **on_map(ash=ash, options={"reloading": True}))
    fight.do("Ash fire gun at Pod range 50", rolls=[1])
    fight.auto(4)
    assert "Ash reloads its gun" in rig.told(fight)


@pytest.mark.rule("MS-3", "MS-14")
def test_a_bot_destroys_the_terrain_that_its_objective_names():
    fight = table({"destroy": "Tank"}, **on_map(TANK))
    fight.auto()
    assert (result(fight), progress(fight)) == ("Skull", ["1 of 1 down"])
    assert rig.unit(fight, "Pod").parts["main body"] == 90_000


@pytest.mark.rule("MS-11")
def test_a_unit_arrives_at_a_zone():
    fight = table(**on_map(wave={"arrives": {"melee": 2, "at": "Gate"}}))
    end_melee(fight)
    assert list(rig.unit(fight, "Wave").position) == [650, 500]


@pytest.mark.rule("MS-2", "MS-14")
def test_a_convoy_follows_its_route_out_and_its_escort_keeps_up():
    bus = BUSES | {"count": 1, "position": [200, 500], "route": [[200, 100], "900, 100"]}
    fight = table({"escape": "Bus"}, **on_map(sides=TOWN, bus=bus))
    fight.auto()
    ash, bus = (rig.unit(fight, name).position for name in ("Ash", "Bus"))
    assert result(fight) == "Skull" and "Bus moves to 200, 100" in rig.told(fight)
    # The enemy is to the north, and the bus is as fast as its escort.
    assert bus[0] == 1000 and ash[0] > 500 and ash[1] < 350


@pytest.mark.rule("MS-2")
def test_on_the_line_a_route_is_positions():
    fight = table(sides=TOWN, bus=BUSES | {"count": 1, "position": 0, "route": [150, 100]})
    stops = []
    for _ in range(3):
        fight.do("now Bus proceed")
        stops.append(rig.unit(fight, "Bus").position)
    assert stops == [100, 150, 100]


@pytest.mark.parametrize(
    ("objectives", "keys", "complaint"),
    [
        ([], {"bus": {"route": ["Gait"]}}, 'route.*Did you mean "Gate"'),
        ([], {"bus": {"route": [[5, 5000]]}}, "off the map"),
        ([], {"bus": {"route": [300]}}, r"a zone, or \[x, y\]"),
        ([], {"sides": {"Skull": {"exits": "Door"}}}, 'no zone "Door"'),
        ([{"escape": "Pod"}], {}, '"Pod" cannot move'),
        ([{"escape": "Tank"}], {}, '"Tank 1" cannot move'),
    ],
)
def test_what_the_map_lacks_is_refused(objectives, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        scenario(*objectives, **on_map(TANK, **keys))


def ends_by_the_rules(fight):
    status = fight.status()
    ours = [o.state for o in status.objectives if o.side == "Skull" and not o.optional]
    if status.winner == "Skull":
        assert set(ours) == {"met"}
    elif not status.over:
        assert "failed" not in ours and set(ours) != {"met"}
    assert not {each.name for each in status.arrivals} & {unit.name for unit in status.units}


@pytest.mark.parametrize("name", ["last-convoy", "hive-raid", "rearguard", "downed-bird"])
def test_random_play_of_a_bundled_mission_survives_reopening_and_ends_by_the_rules(name):
    mission = load_scenario(name)
    assert Table.create(mission).status().briefing
    play_at_random(mission, 1, ends_by_the_rules, steps=40)
