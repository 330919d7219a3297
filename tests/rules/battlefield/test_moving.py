import pytest

import rig
from map_rig import FLYER, JUMPER, VERITECH, WALKER, at, box, depot, on_map, piece, scenario
from rig import Rig
from tiltdodge import IllegalOrderError, InputError, Table, Viewer
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.rules.airframe.faults import put
from tiltdodge.mecha.rules.airframe.systems import NO_AIR

BRIDGE = {"name": "Bridge", "shape": box(140, 480, 180, 520)}


@pytest.mark.rule("BF-1")
def test_a_fight_with_no_map_is_on_the_line():
    table = rig.table(ash=WALKER)
    assert table.status().map is None and rig.unit(table, "Pod").position == 500
    with pytest.raises(InputError):
        table.do("Ash move to 300, 450")


@pytest.mark.rule("BF-2")
def test_range_is_straight_through_the_air():
    r = Rig(**on_map(pod=FLYER | {"position": [400, 900], "altitude": 1200}))
    assert r.ash.distance_to(r.pod) == 1300
    r.refuses("Ash fire cannon at Pod", "1,300 m away")


@pytest.mark.rule("BF-3")
@pytest.mark.parametrize(
    ("order", "end"),
    [
        ("move to 160, 580", (160, 580)),
        ("moves to (160,580)", (160, 580)),
        ("go to 160 580", (160, 580)),
        ("move to the Bridge", (160, 500)),
        ("move to Pod", (200, 500)),
        ("move to 100, 900 by 30", (100, 530)),
        ("close on Pod", (200, 500)),
        ("open from Pod", (0, 500)),
    ],
)
def test_a_unit_moves_to_a_place_a_zone_or_a_unit(order, end):
    r = Rig(**on_map(zones=[BRIDGE]))
    r.do(f"Ash {order}")
    assert at(r.ash) == (*end, 0) and r.ash.actions == 3


@pytest.mark.rule("BF-3")
def test_told_to_go_farther_it_goes_as_far_as_it_can_and_says_so():
    r = Rig(**on_map())
    r.do("Ash move to 100, 900")
    assert "Ash gets as far as 100, 600" in r.said()
    r.refuses("Ash move to 100, 1001", "off the map")
    r.refuses("Ash climb 20", "cannot fly")


@pytest.mark.rule("BF-3")
def test_a_climb_counts_toward_the_distance():
    r = Rig(**on_map(ash=FLYER))
    r.do("Ash move to 700, 500 climbing to 800")
    assert at(r.ash) == (400, 500, 400)
    r.do("Ash dive 150")
    assert at(r.ash) == (400, 500, 250)


@pytest.mark.rule("BF-3")
def test_an_attack_is_made_from_where_the_move_ends():
    table = rig.table(
        **on_map(depot(), ash=WALKER | {"position": [440, 545]}, pod={"position": [900, 560]})
    )
    with pytest.raises(IllegalOrderError, match="no line of sight"):
        table.do("Ash fire cannon at Pod")
    table.do("Ash fire cannon at Pod from 440, 600", rolls=[2])
    assert rig.unit(table, "Ash").position == (440, 600) and rig.unit(table, "Ash").actions == 3


@pytest.mark.rule("BF-4")
@pytest.mark.parametrize("kind", ["rough", "woods", "water"])
def test_bad_ground_costs_a_walker_double(kind):
    r = Rig(**on_map(piece(kind, 120, 0, 900, 1000)))
    r.do("Ash move to 800, 500")
    assert at(r.ash) == (160, 500, 0)


@pytest.mark.rule("BF-4")
@pytest.mark.parametrize(
    ("mover", "height", "over"),
    [
        (WALKER, 1, False),
        (JUMPER, 20, True),
        (JUMPER, 21, False),
        (WALKER | {"mobility": "air", "altitude": 50}, 50, True),
        (WALKER | {"mobility": "air", "altitude": 50}, 51, False),
    ],
)
def test_what_is_not_cleared_is_gone_round(mover, height, over):
    r = Rig(**on_map(piece("building", 140, 460, 160, 900, height=height), ash=mover))
    r.do("Ash move to 200, 500")
    assert (at(r.ash)[:2] == (200, 500)) == over
    assert over or (r.ash.position > 160 and r.ash.north < 500)


@pytest.mark.rule("BF-4", "BF-6")
def test_a_move_ends_on_a_roof_or_at_the_wall_and_never_inside():
    low = piece("building", 140, 400, 260, 600, height=15)
    walker, jumper = Rig(**on_map(low)), Rig(**on_map(low, ash=JUMPER))
    for r in (walker, jumper):
        r.do("Ash move to 150, 500")
    assert at(jumper.ash) == (150, 500, 15)
    assert 137 < walker.ash.position < 140 and walker.ash.altitude == 0
    jumper.do("Ash move to 100, 500")
    assert at(jumper.ash) == (100, 500, 0)


@pytest.mark.rule("BF-4")
def test_no_one_slips_between_two_walls_that_touch():
    halves = [piece("rock", 140, 0, 150, 500), piece("rock", 140, 500, 150, 1000)]
    r = Rig(**on_map(*halves))
    r.do("Ash move to 200, 500")
    assert r.ash.position < 140
    r.refuses("Ash fire cannon at Pod", "cannot see")


@pytest.mark.rule("BF-5")
def test_a_fighter_is_airborne_and_falls_if_it_stops_flying():
    r = Rig(**on_map(ash=VERITECH, pod=VERITECH | {"mode": "battloid"}))
    assert (r.ash.altitude, r.pod.altitude) == (300, 0)
    r.do("Ash transform battloid", ", ".join(["damage 4"] * 30))
    assert r.ash.altitude == 0 and r.left("ash") == 130 and "falls 300 m" in r.said()
    r.do("Pod transform fighter")
    assert r.pod.altitude == 300
    r.do("Pod dive to 0")
    r.next_melee()
    r.do("Pod transform battloid")
    assert (r.pod.altitude, r.left("pod")) == (0, 250)


@pytest.mark.rule("BF-13")
def test_the_status_names_the_zone():
    table = rig.table(**on_map(zones=[BRIDGE]))
    assert rig.unit(table, "Ash").zone is None
    table.do("move to Bridge")
    assert rig.unit(table, "Ash").zone == "Bridge"
    assert table.kind.rows(table.status())[0]["At"] == "160, 500 (Bridge)"


@pytest.mark.rule("BF-14")
def test_the_gm_places_units_and_changes_terrain_and_it_is_saved(tmp_path):
    with rig.table(path=tmp_path / "a.fight", **on_map(depot(), ash={"player": "kim"})) as table:
        table.do("place Ash at 500, 500")
        table.do("add terrain smoke as Pall at 600, 400 to 800, 600 height 90")
        table.do("add Pod type to Raiders as Late at 700, 100")
        with pytest.raises(InputError):
            table.do("place Ash at 0, 0", Viewer("kim"))
    with Table.open(tmp_path / "a.fight") as table:
        assert (rig.unit(table, "Ash").position, rig.unit(table, "Ash").altitude) == (
            (500, 500),
            40,
        )
        assert rig.unit(table, "Late").position == (700, 100)
        with pytest.raises(IllegalOrderError, match="cannot see"):
            table.do("Ash fire cannon at Pod")
        table.do("remove terrain Depot")
        assert [t.name for t in table.status().map.terrain] == ["Pall"]
        assert (rig.unit(table, "Ash").altitude, rig.unit(table, "Ash").parts["main body"]) == (
            0,
            250,
        )
        for _ in range(3):
            table.undo()
        assert [t.name for t in table.status().map.terrain] == ["Depot"]


BOW_TIE = [[0, 0], [100, 100], [100, 0], [0, 100]]


@pytest.mark.parametrize(
    ("terrain", "keys", "message"),
    [
        (
            [depot(shape=BOW_TIE)],
            {},
            r'terrain\[1\] \("Depot"\): its outline crosses itself near 50',
        ),
        ([], {"zones": [BRIDGE | {"shape": BOW_TIE}]}, r'"Bridge"\): its outline crosses itself'),
        ([depot(shape=[[0, 0], [5, 5], [9, 9]])], {}, "Depot.*three corners"),
        ([depot(shape=box(0, 0, 50, 1200))], {}, "Depot.*50, 1200 is off the map"),
        ([depot(), depot()], {}, "Depot.*another shape has that name"),
        ([piece("rough", 0, 0, 9, 9)] * 501, {}, "501 shapes, and the limit is 500"),
        ([depot()], {"ash": {"position": [500, 500]}}, "Ash at 500, 500 would be inside Depot"),
        ([], {"ash": {"position": [-1, 500]}}, "Ash at -1, 500 would be off the map"),
        ([], {"ash": {"altitude": 50}}, "Ash cannot fly"),
        ([], {"ash": {"position": 50}}, r"Ash.*a position is \[x, y\]"),
    ],
)
def test_a_bad_map_is_refused_by_name(terrain, keys, message):
    with pytest.raises(InputError, match=message):
        scenario(*terrain, **keys)


def test_units_with_no_position_or_with_the_same_one_stand_apart_in_the_open():
    data = rig.scenario_data(**on_map(depot(shape=box(700, 400, 800, 600)), ash={"count": 9}))
    del data["units"][1]["position"]
    data["units"][1]["count"] = 9
    units = Table.create(read_scenario(data)).status().units
    assert len({unit.position for unit in units}) == 18 and units[0].position == (100, 500)
    assert not any(700 <= u.position[0] <= 800 and 400 <= u.position[1] <= 600 for u in units)


def test_a_walker_that_takes_a_flyers_place_stands_on_what_is_beneath():
    played = scenario(depot(), ash=FLYER | {"position": [500, 500], "altitude": 330})
    played.units[0].mecha = played.units[1].mecha
    assert at(played.build(FastRoller()).units[0]) == (500, 500, 40)


@pytest.mark.rule("BF-5", "AF-23")
@pytest.mark.parametrize(("altitude", "out"), [(2999, ""), (3000, "destroyed")])
def test_with_no_life_support_a_pilot_must_stay_low(altitude, out):
    ash = FLYER | {"altitude": altitude, "traits": ["no TLS", "poorly maintained"]}
    r = Rig(["classic", "airframe"], options={"cabin_air": 2}, **on_map(ash=ash))
    put(r.ash, NO_AIR)
    r.next_melee()
    r.next_melee()
    assert r.ash.out == out
