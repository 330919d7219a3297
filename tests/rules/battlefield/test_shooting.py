import pytest

import rig
from map_rig import FLYER, WALKER, depot, on_map, piece
from rig import CANNON, MISSILES, Rig
from tiltdodge import GM, IllegalOrderError, InputError, Viewer, fight_odds
from tiltdodge.mecha.table import map_previews

WALL = piece("building", 880, 400, 890, 600, name="Wall", height=7, mdc=50)
BOMBER = {"weapons": [CANNON, MISSILES | {"blast": 30}]}


@pytest.mark.rule("BF-7")
@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        ([depot(height=10)], True),
        ([depot(height=11)], False),
        ([piece("woods", 400, 0, 499, 1000)], True),
        ([piece("woods", 400, 0, 500, 1000)], False),
        ([piece("woods", 400, 0, 460, 1000), piece("smoke", 600, 0, 640, 1000)], False),
        ([piece("woods", 200, 0, 800, 1000, height=9)], True),
        ([piece("water", 200, 0, 800, 1000)], True),
    ],
)
def test_sight_runs_from_top_to_top_and_holds_both_ways(terrain, seen):
    r = Rig(**on_map(*terrain, between={"position": [300, 500], "height": 90}))
    assert r.fight.space.sees(r.ash, r.pod) == r.fight.space.sees(r.pod, r.ash) == seen


@pytest.mark.rule("BF-6")
def test_no_one_sees_over_an_asteroid():
    high = FLYER | {"altitude": 90_000}
    r = Rig(**on_map(piece("rock", 450, 450, 550, 550), ash=high, pod=high, environment="space"))
    r.refuses("Ash fire cannon at Pod", "cannot see")


@pytest.mark.rule("BF-8")
def test_only_guided_missiles_can_use_an_allys_sight():
    rockets = MISSILES | {"name": "rockets", "size": "mini"}
    ash = {"weapons": [CANNON, MISSILES, rockets, rig.PUNCH]}
    r = Rig(**on_map(depot(), ash=ash, wren={"side": "Skull", "position": [100, 510]}))
    r.refuses("Ash fire missiles at Pod", "cannot see")
    r.gm("place Wren at 900, 100")
    for weapon in ("cannon", "rockets", "punch"):
        r.refuses(f"Ash fire {weapon} at Pod", "cannot see")
    r.do("Ash fire missiles at Pod", "strike 10, damage 3")
    assert r.left("pod") == 220
    assert not any("simultaneous" in text for text in r.offered[0])


@pytest.mark.rule("BF-9")
@pytest.mark.parametrize("rules", ["classic", "frontiers"])
def test_a_target_in_cover_needs_twelve_and_a_lesser_hit_strikes_the_cover(rules):
    r = Rig(rules, **on_map(WALL))
    r.do("Ash fire cannon at Pod", "strike 4")
    r.do("Ash fire cannon at Pod", "strike 11, damage 2")
    assert (r.left("pod"), r.fight.map.ruin.left) == (250, [30])
    r.do("Ash fire cannon at Pod aim head", "strike 12, damage 2")
    assert (r.left("pod", "head"), r.fight.map.ruin.left) == (55, [30])
    r.do("Pod fire cannon at Ash", "strike 5, damage 1")
    assert r.left("ash") == 240


@pytest.mark.rule("BF-9", "PC-101")
def test_under_perfect_the_terrain_takes_what_strikes_a_hidden_part():
    r = Rig("perfect", **on_map(WALL, ash={"attacks": 12, "position": [800, 500]}))
    r.do("Ash fire cannon at Pod", "strike 10, location 1, damage 2")
    assert (r.left("pod", "head"), r.fight.map.ruin.left) == (55, [50])
    r.do("Ash fire cannon at Pod", "strike 10, location 6, damage 6")
    assert (r.left("pod"), r.fight.map.ruin.left) == (240, [0])


@pytest.mark.rule("BF-10")
def test_a_blast_catches_friend_foe_and_terrain_but_not_through_a_building():
    near = {"wren": {"side": "Skull", "position": [900, 530]}, "far": {"position": [900, 469]}}
    r = Rig(
        **on_map(
            piece("building", 905, 490, 910, 510, mdc=99),
            ash=BOMBER,
            behind={"position": [915, 500]},
            **near,
        )
    )
    r.do("Ash fire missiles at Pod", "strike 15, damage 4")
    assert [r.left(name) for name in ("pod", "wren", "far", "behind")] == [210, 230, 250, 250]
    assert r.fight.map.ruin.left == [79]


@pytest.mark.rule("BF-10")
def test_a_spray_is_shared_with_whoever_is_near():
    gun = {"name": "gun", "kind": "gun", "range": 900, "bursts": {"long": {"damage": "1D6x10"}}}
    others = {"near": {"position": [900, 520]}, "far": {"position": [900, 479]}}
    r = Rig("perfect", **on_map(ash={"weapons": [gun], "position": [800, 500]}, **others))
    r.do("Ash spray gun at Pod", "strike 15, damage 4, free autododge 1")
    assert [r.left(name) for name in ("pod", "near", "far")] == [230, 230, 250]


@pytest.mark.rule("BF-11")
def test_a_destroyed_building_is_rough_ground_and_whoever_stood_on_it_falls():
    roof = {"position": [460, 500], "altitude": 40}
    r = Rig(**on_map(depot(mdc=70), sniper=roof, ash=WALKER | {"position": [430, 500]}))
    r.refuses("Ash fire cannon at Pod", "cannot see")
    r.do("Ash fire cannon at Depot", "strike 10, damage 6")
    r.do("Ash fire cannon at the Depot", "strike 10, damage 1" + ", damage 3" * 4)
    assert (r.sniper.altitude, r.left("sniper")) == (0, 238)
    r.do("Ash fire cannon at Pod", "strike 2")
    r.refuses("Ash fire cannon at Depot", "no M.D.C.")
    r.do("Ash move to 500, 500")
    assert (r.ash.position, r.ash.north) == (490, 500)


@pytest.mark.rule("BF-14")
def test_the_gm_alone_overrules_range_sight_cover_and_who_is_caught():
    keys = on_map(depot(), ash=BOMBER | {"player": "kim"}, near={"position": [900, 510]})
    r = Rig(**keys)
    r.do("Ash fire cannon at Pod range 100", "strike 10, damage 1")
    r.do("Ash fire cannon at Pod in cover", "strike 11")
    r.do("Ash fire missiles at Pod in the open catching no one", "strike 10, damage 1")
    assert (r.left("pod"), r.left("near")) == (230, 250)
    table = rig.table(**keys)
    for ruling in ("range 5", "in the open", "catching no one"):
        with pytest.raises(IllegalOrderError, match="Only the GM"):
            table.do(f"Ash fire missiles at Pod {ruling}", Viewer("kim"))


@pytest.mark.rule("BF-9", "BF-10")
def test_the_odds_count_cover_and_say_who_would_be_caught():
    pod = {"defense": "none"}
    table = rig.table(**on_map(WALL, ash=BOMBER | FLYER, pod=pod, near={"position": [900, 520]}))
    here = table.kind.option_odds(table, GM, ["Ash fire cannon at Pod", "Ash fire missiles at Pod"])
    cannon, missiles = here.values()
    assert cannon.exact and cannon.hit == pytest.approx(9 / 20)
    assert "It would also catch Near." in missiles.notes
    above = map_previews.odds_from(table, GM, "Ash", "100, 500 climbing to 500", "Pod")
    assert above["Ash fire cannon at Pod from 100, 500 climbing to 500"].hit == pytest.approx(
        16 / 20
    )
    caught = map_previews.caught(table, GM, "Ash fire missiles at Pod")
    assert (caught.units, caught.friends, caught.terrain) == (["Near"], [], ["Wall"])


def test_a_move_can_be_looked_at_before_it_is_made():
    table = rig.table(**on_map(depot(), ash=WALKER | {"position": [400, 510]}))
    route = map_previews.route(table, GM, "Ash", "600, 510")
    assert not route.arrives and route.rest[-1] == (600, 510) and 225 < route.meters < 235
    (line,) = map_previews.sight_lines(table, GM, "Ash")
    assert (line.seen, line.blocked_by, line.meters) == (False, "Depot", 500)
    assert map_previews.sight_lines(table, GM, "Ash", "400, 610")[0].seen
    outline = map_previews.reach(table, GM, "Ash")
    assert (300, 510) in outline and not any(
        450 <= x <= 550 and 450 <= y <= 550 for x, y in outline
    )
    table.do(route.order)
    assert rig.unit(table, "Ash").position == route.path[-1]


@pytest.mark.rule("BF-10", "PC-80")
def test_a_nuclear_burst_reaches_terrain_by_its_distance():
    r = Rig(
        "perfect",
        environment="space",
        **on_map(piece("rock", 0, 0, 100, 10, mdc=50), pod={"position": [50, 510]}),
    )
    r.do("Ash detonate 1 kilotons at Pod range 0 catching no one", "blast 2")
    assert r.fight.map.ruin.left == [50 - 2 * 100 * 10_000 // 500**2]


@pytest.mark.rule("BF-10", "BF-11")
@pytest.mark.parametrize("viewer", [GM, Viewer("kim")])
def test_an_attack_on_terrain_has_odds_and_says_who_would_be_caught(viewer):
    wren = {"side": "Skull", "position": [870, 500]}
    keys = on_map(WALL, ash=BOMBER | {"player": "kim"}, wren=wren, crowd={"count": 3})
    table = rig.table(**keys)
    offered = table.kind.option_odds(table, viewer, [o.text for o in table.options(viewer)])
    cannon, missiles = (
        offered[f"Ash demolish Wall with {name}"] for name in ("cannon", "missiles")
    )
    # It hits on 5 or more. The wall's 50 takes a 5 or 6 on the die; or doubled, a 3 or more.
    assert cannon.exact and (cannon.hit, cannon.critical) == pytest.approx((16 / 20, 1 / 20))
    assert cannon.mean == pytest.approx(35 * 17 / 20)
    assert cannon.destroyed == pytest.approx(15 / 20 * 2 / 6 + 1 / 20 * 4 / 6)
    assert not cannon.masked and missiles.notes == ["It would also catch Wren."]
    assert fight_odds(table, "Ash fire cannon at Wall", viewer=viewer) == [cannon]
    with pytest.raises(InputError, match="terrain makes no defense"):
        fight_odds(table, "Ash fire cannon at Wall", "dodge", viewer)
    assert map_previews.caught(table, viewer, "Ash fire missiles at Wall").friends == ["Wren"]
