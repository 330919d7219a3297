"""Plots, movement, gunnery and damage."""

import pytest
from msgspec.structs import replace

from fleet_rig import Fleet, foe, group, scenario, ship
from tiltdodge.dice.roller import Roller
from tiltdodge.fleet.engine import helm

GUNS = {"guns": {"mass": 48, "thrust": 4, "batteries": ["A", "B", "C"], "needles": ["fore"]}}


def gunship(at=(0, 10), **keys):
    return Fleet("ships fire", designs=GUNS, **{"ark": ship("guns"), "hulk": foe(at=at)} | keys)


@pytest.mark.rule("FB-1")
def test_a_turn_goes_through_its_phases_in_order():
    fleet = Fleet(
        ark=ship("Frigate"),
        wing=group(at=(0, 6)),
        party=group("mecha", aboard="Hulk"),
    )
    seen = []
    while fleet.battle.turn == 1:
        seen.append(fleet.phase)
        fleet.do("ready")
    assert seen == [
        *("plotting", "plotting", "groups move", "groups attack", "ships fire"),
        *("boarders act", "crews repel boarders"),
    ]


@pytest.mark.rule("FB-1")
def test_ships_move_only_when_every_plot_is_in_and_a_plot_can_be_changed_until_then():
    fleet = Fleet()
    fleet.do("Hulk plot +1")
    fleet.do("Hulk plot +3")
    assert (fleet.hulk.y, fleet.due) == (10, ["Ark"])
    fleet.do("Ark plot +2")
    assert (fleet.ark.y, fleet.hulk.y) == (2, 13)


@pytest.mark.rule("FB-1")
def test_sides_alternate_and_the_one_with_more_groups_moves_first():
    far = {"side": "Raiders", "at": (0, 50)}
    fleet = Fleet("groups move", one=group(at=(0, -50)), red=group(**far), blue=group(**far))
    assert fleet.due == ["Red", "Blue"]
    fleet.refuses("One hold", "it is for Raiders to act")
    fleet.do("Blue hold")
    assert fleet.due == ["One"]
    fleet.do("One hold")
    assert fleet.due == ["Red"]


@pytest.mark.rule("FB-1")
def test_the_side_with_more_ships_fires_first_and_damage_counts_at_once():
    raider = foe("Destroyer", course=6)
    fleet = Fleet("ships fire", ark=ship("Frigate"), reserve=ship(at=(0, -90)), hulk=raider,
                  second=foe(at=(0, 90)), third=foe(at=(9, 90)))  # fmt: skip
    assert fleet.due == ["Hulk"]
    fleet.do("Hulk fire at Ark", "beams 6 6 6 1 1")
    assert fleet.ark.out == "destroyed" and fleet.battle.turn == 2


def test_level_sides_roll_for_who_fires_first():
    fleet = Fleet(ark=ship("Frigate"), hulk=foe("Frigate", course=6))
    fleet.do("plot Ark steady, Hulk steady", "precedence 2")
    assert fleet.due == ["Hulk"]


@pytest.mark.rule("FB-3")
@pytest.mark.parametrize(
    ("plot", "course", "velocity"),
    [("P2+2", 10, 7), ("s1-3", 1, 2), ("port 2, +1", 10, 6), ("+4", 12, 9), ("S2 \u22121", 2, 4)],
)
def test_port_subtracts_and_thrust_changes_velocity(plot, course, velocity):
    fleet = Fleet(ark=ship(velocity=5))
    fleet.do(f"Ark plot {plot}")
    fleet.do("ready")
    assert (fleet.ark.course, fleet.ark.velocity) == (course, velocity)


@pytest.mark.rule("FB-3")
def test_a_plot_beyond_the_drives_is_refused():
    fleet = Fleet(ark=ship("odd", velocity=2), designs={"odd": {"mass": 10, "thrust": 5}})
    fleet.refuses("Ark plot P4", r"at most 3 \(FB-3\)")
    fleet.refuses("Ark plot S3+3", "takes 6 thrust")
    fleet.refuses("Ark plot -3", "cannot reverse")
    fleet.do("Ark plot S3-2")


@pytest.mark.rule("FB-4")
def test_a_ship_turns_in_two_halves():
    fleet = Fleet(ark=ship("Frigate", course=3, velocity=10), hulk=foe(at=(0, 99)))
    path = helm.track(fleet.ark, -3, 0)
    fleet.do("plot Ark P3, Hulk steady")
    # Five inches on course 2, which is 60 degrees from course 12, and then five on course 12.
    assert (path.mid_x, path.mid_y) == pytest.approx((4.3301, 2.5), abs=1e-4)
    assert (fleet.ark.x, fleet.ark.y) == pytest.approx((4.3301, 7.5), abs=1e-4)
    assert fleet.ark.course == 12


@pytest.mark.rule("FB-4")
def test_an_odd_velocity_leaves_the_longer_leg_for_last():
    fleet = Fleet(ark=ship(velocity=4))
    fleet.do("plot Ark S1+1, Hulk steady")
    assert (fleet.ark.x, fleet.ark.y) == pytest.approx((1.5, 2 + 3 * 0.866025), abs=1e-4)


@pytest.mark.rule("FB-5")
def test_batteries_bear_only_in_their_arcs_and_none_aft():
    fleet = Fleet("ships fire", ark=ship("Battleship"), hulk=foe(at=(-10, 0)), tail=foe(at=(1, -9)))
    fleet.refuses("Ark fire at Tail", "aft arc")
    fleet.refuses("Ark fire A3 at Hulk", "A3 does not bear")
    fleet.do("Ark fire at Hulk", "beams 1 1 1 1 1 1 1 1")
    assert "fires A1, A2, B1 at Hulk" in fleet.said()


@pytest.mark.rule("FB-5")
def test_each_target_takes_a_working_fire_control():
    fleet = Fleet("ships fire", ark=ship("Destroyer"), other=foe(at=(3, 10)))
    fleet.do("Ark fire B1 at Hulk", "beams 1 1")
    fleet.refuses("Ark fire B2 at Other", "no working fire control")
    fleet.refuses("Ark fire B1 at Hulk", "already fired B1")
    fleet.do("Ark fire B2 and C at Hulk", "beams 1 1 1")


@pytest.mark.rule("FB-6")
@pytest.mark.parametrize(("inches", "dice"), [(12, 6), (12.1, 3), (24, 3), (24.1, 1), (36, 1)])
def test_beam_dice_fall_with_range_and_a_six_is_not_rerolled(inches, dice):
    fleet = gunship(at=(0, inches))
    fleet.do("Ark fire at Hulk", "beams" + " 6" * dice)
    assert fleet.hulk.hull == 24 - 2 * dice


@pytest.mark.rule("FB-6")
def test_nothing_reaches_past_36_inches():
    Fleet(designs=GUNS, ark=ship("guns")).refuses("Ark fire at Hulk range 37", "beyond the reach")


@pytest.mark.rule("FB-7")
@pytest.mark.parametrize(
    ("screens", "damage"),
    [(0, [0, 1, 1, 2]), (1, [0, 0, 1, 2]), (2, [0, 0, 1, 1]), (3, [0, 0, 0, 1])],
)
def test_screens_cut_the_damage_of_each_face(screens, damage):
    designs = GUNS | {"screened": {"mass": 48, "thrust": 2, "screens": screens}}
    for face, points in zip((3, 4, 5, 6), damage, strict=True):
        fleet = Fleet("ships fire", designs=designs, ark=ship("guns"), hulk=foe("screened"))
        fleet.do("Ark fire C at Hulk", f"beams {face}")
        assert fleet.hulk.hull == 24 - points


@pytest.mark.rule("FB-8")
@pytest.mark.parametrize(
    ("design", "rows", "controls", "points"),
    [
        ("Frigate", [2, 3], 1, 65),
        ("Destroyer", [3, 4], 1, 92),
        ("Escort cruiser", [4, 4, 5], 2, 195),
        ("Heavy cruiser", [5, 5, 6], 2, 238),
        ("Battleship", [6, 6, 6, 6], 3, 447),
        ("Light carrier", [8, 9, 9, 9], 3, 499 - 4 * 20),
        ("Fleet carrier", [12, 12, 12, 13], 3, 687 - 6 * 20),
        ("trader", [2, 2, 3, 3], 1, 0),
    ],
)
def test_mass_gives_the_damage_rows_and_fire_controls(design, rows, controls, points):
    trader = {"trader": {"mass": 40, "thrust": 2, "merchant": True}}
    ark = Fleet(designs=trader, ark=ship(design)).ark
    assert (ark.rows, ark.fire_controls, ark.points) == (rows, controls, points)


@pytest.mark.rule("FB-8")
@pytest.mark.parametrize(
    ("mass", "rows", "controls"), [(100, 4, 3), (101, 5, 3), (150, 5, 4), (151, 6, 4), (200, 6, 5)]
)
def test_a_supership_has_more_rows_and_fire_controls(mass, rows, controls):
    ark = Fleet(designs={"giant": {"mass": mass, "thrust": 1}}, ark=ship("giant")).ark
    assert (len(ark.rows), ark.fire_controls) == (rows, controls)


def test_a_battle_saved_with_the_older_table_of_hulls_keeps_its_ships():
    designs = {"giant": {"mass": 200, "thrust": 1, "merchant": True}}
    saved = scenario(designs, ark=ship("giant"))
    older = [{"class": "capital", "mass": 1000, "rows": 4, "fire_controls": 3}]
    saved.book.tables["hulls"] = replace(saved.book.tables["hulls"], rows=older)
    ark = saved.build(Roller()).ships[0]
    assert (len(ark.rows), ark.fire_controls) == (4, 3)


@pytest.mark.rule("FB-9")
@pytest.mark.parametrize(
    ("before", "damage", "least"), [(5, 1, 6), (11, 1, 5), (17, 1, 4), (0, 12, 4), (5, 13, 2)]
)
def test_the_end_of_a_row_checks_each_system(before, damage, least):
    fleet = Fleet(hulk=foe(damage=before))
    fleet.do(f"damage Hulk {damage}", f"threshold {least} {least - 1} 6 1")
    assert fleet.lost("hulk") == ["fire control 1", "fire control 3"]


@pytest.mark.rule("FB-9")
def test_gunfire_brings_a_check_only_at_the_end_of_a_row():
    fleet = gunship()
    fleet.do("Ark fire A at Hulk", "beams 6 6 4")
    assert "checks" not in fleet.said()
    fleet.do("Ark fire C at Hulk", "beams 4, threshold 1 1 1 6")
    assert (fleet.hulk.thrust, fleet.lost("hulk")) == (2, [])
    fleet.do("damage Hulk 6", "threshold 1 1 1 5")
    assert (fleet.hulk.thrust, fleet.lost("hulk")) == (0, ["drives"])


@pytest.mark.rule("FB-10")
@pytest.mark.parametrize(("face", "lost"), [(5, []), (6, ["screen 1"])])
def test_a_needle_takes_the_named_system_on_a_six_through_screens(face, lost):
    fleet = gunship(hulk=foe("Light carrier", at=(0, 9)))
    fleet.do("Ark fire needle at Hulk aim screen", f"needle {face}")
    assert (fleet.lost("hulk"), fleet.hulk.hull) == (lost, 35)


@pytest.mark.rule("FB-10")
def test_a_needle_has_one_arc_and_nine_inches():
    gunship(at=(0, 9.5)).refuses("Ark fire needle at Hulk aim drives", "beyond the reach")
    gunship(at=(5, 0)).refuses("Ark fire needle at Hulk aim drives", "does not bear")
    gunship(at=(0, 5)).refuses("Ark fire needle at Hulk", "must name a system")


def test_a_side_is_beaten_with_its_last_ship_and_the_turn_limit_is_a_draw():
    fleet = Fleet(red=group(side="Raiders", at=(0, 30)))
    fleet.do("damage Hulk 24")
    assert fleet.battle.winner.name == "Earth"
    fleet.refuses("Ark plot +1", "over")
    fleet = Fleet(options={"turns": 1})
    fleet.do("plot Ark steady, Hulk steady")
    assert fleet.battle.over and fleet.battle.winner is None
