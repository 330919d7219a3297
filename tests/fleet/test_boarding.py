"""Getting aboard, sabotage, and the fight in the corridors."""

import pytest

from fleet_rig import Fleet, battloids, foe, group, ship
from tiltdodge.fleet.engine.groups import ABOARD, SPACE

SPARE = {"spare": foe(at=(0, 99))}


def aboard(craft=6, phase="boarders act", **keys):
    """Skull has been aboard Hulk, which has 6 defense factors, since before this turn."""
    return Fleet(phase, skull=group("mecha", aboard="Hulk", craft=craft), **SPARE | keys)


def sums(boarders, defenders):
    return f"boarders {boarders}, defenders {defenders}, "


@pytest.mark.rule("FT-12")
def test_only_battloids_within_two_inches_may_board():
    fleet = Fleet(
        "groups attack", skull=battloids((0, 7.9)), jet=group("mecha", (0, 9)), near=battloids()
    )
    fleet.refuses("Skull board Hulk", "too far")
    fleet.refuses("Jet board Hulk", "Only Battloids")
    fleet.do("Near board Hulk")
    assert fleet.near.station == SPACE


@pytest.mark.rule("FT-12", "FT-13", "FT-15")
def test_each_battloid_boards_on_three_after_point_defense_and_the_rest_stay_outside():
    fleet = Fleet("groups attack", skull=battloids(), hulk=foe("Frigate"))
    fleet.do("Skull board Hulk")
    fleet.do("Hulk fire at Skull", "point defense 4 1, boarding 1 2 3 4 6")
    assert (fleet.skull.craft, fleet.skull.station) == (2, SPACE)
    assert (fleet.skull_boarders.craft, fleet.skull_boarders.station) == (3, ABOARD)
    fleet.refuses("Skull board Hulk range 1", "already made its attack")
    fleet.next_turn("groups attack")
    fleet.do("Skull board Hulk")
    fleet.do("Hulk fire at Skull", "point defense 1 1, boarding 3 3")
    assert (fleet.skull.craft, fleet.skull.station) == (5, ABOARD)
    assert fleet.due == ["Skull"]


@pytest.mark.rule("FT-20")
def test_boarding_uses_no_endurance_and_spent_battloids_last_while_aboard():
    fleet = Fleet("groups attack", skull=battloids())
    fleet.do("Skull board Hulk", "boarding 3 3 3 3 3 3")
    fleet.next_turn("boarders act")
    fleet.do("Skull sabotage drives", "sabotage 6")
    assert fleet.skull.endurance == 3
    fleet.do("set Skull endurance 0")
    fleet.until("plotting", turn=9)
    assert fleet.skull.craft == 6


@pytest.mark.rule("FT-16", "FT-17")
@pytest.mark.parametrize(("craft", "most"), [(2, 1), (3, 1), (5, 2), (6, 3)])
def test_sabotage_succeeds_on_half_the_battloids_rounded_down(craft, most):
    for face, lost in ((most, ["screen 1"]), (most + 1, [])):
        fleet = aboard(craft, hulk=foe("Light carrier"))
        fleet.do("Skull sabotage screen 1", f"sabotage {face}")
        assert (fleet.lost("hulk"), fleet.hulk.screens) == (lost, 2 - len(lost))
        assert fleet.hulk.hull == 35


@pytest.mark.rule("FT-16")
def test_one_battloid_cannot_sabotage_and_twelve_cannot_fail():
    fleet = aboard(1)
    fleet.do("Skull sabotage drives")
    assert fleet.hulk.thrust == 4
    fleet = aboard(more=group("mecha", aboard="Hulk"))
    fleet.do("Skull sabotage drives with all", "sabotage 6")
    assert fleet.hulk.thrust == 2


@pytest.mark.rule("FT-16")
def test_saboteurs_may_split_but_each_system_is_tried_once_and_not_on_arrival():
    fleet = aboard()
    fleet.do("Skull sabotage drives with 2", "sabotage 2")
    fleet.refuses("Skull sabotage drives", "tried once")
    fleet.refuses("Skull sabotage fire control with 5", "Only 4")
    fleet.do("Skull sabotage fire control", "sabotage 2")
    assert fleet.lost("hulk") == ["fire control 1"]
    fleet = Fleet("groups attack", skull=battloids())
    fleet.do("Skull board Hulk", "boarding 3 3 3 3 3 3")
    fleet.refuses("Skull sabotage drives", "turn after they board")


@pytest.mark.rule("FT-18")
def test_saboteurs_add_no_dice_to_an_assault_but_do_against_a_counterattack():
    for reply, faces in (("hold", "6 6"), ("counterattack", "6 6 6 6 6 6")):
        fleet = aboard(hulk=foe("Frigate"))
        fleet.do("Skull sabotage drives with 4", "sabotage 6")
        fleet.do("Skull assault")
        fleet.do(f"Hulk {reply}", sums(faces, "1"))
        assert fleet.hulk.out
    fleet = aboard()
    fleet.do("Skull sabotage drives", "sabotage 6")
    fleet.refuses("now Skull assault", "FT-18")


@pytest.mark.rule("FT-14", "FB-19")
def test_each_battloid_is_a_factor_and_the_lower_sum_loses_one_until_a_side_has_none():
    fleet = aboard(2, hulk=foe(damage=13))
    rounds = sums("3 3", "3 3") + sums("4 4", "2 2") + sums("1 1", "3") + sums("4", "2")
    fleet.do("Skull assault", rounds)
    assert (fleet.hulk.out, fleet.skull.craft) == ("a drifting hulk", 1)


@pytest.mark.rule("FB-19")
@pytest.mark.parametrize(("craft", "recovered"), [(6, 3), (5, 3), (1, 1)])
def test_more_than_double_wins_outright_and_half_the_beaten_get_out(craft, recovered):
    fleet = aboard(craft)
    fleet.do("Skull assault", sums(" 1" * craft, "3 2 2 2 2 2"))
    assert (fleet.skull.craft, fleet.skull.station, fleet.hulk.out) == (recovered, SPACE, "")


@pytest.mark.rule("FB-19")
def test_a_merchant_has_a_factor_for_ten_damage_points():
    trader = {"trader": {"mass": 100, "thrust": 2, "merchant": True}}
    fleet = aboard(1, hulk=foe("trader"), designs=trader)
    fleet.do("Skull assault", sums("5", "1 1"))
    assert fleet.hulk.out


@pytest.mark.rule("FT-19")
def test_a_beaten_ship_drifts_as_a_hulk_and_is_no_prize():
    fleet = aboard(hulk=foe("Frigate", velocity=3))
    fleet.do("Skull assault", sums("1 1 1 1 1 1", "2"))
    assert (fleet.hulk.side.name, fleet.due) == ("Raiders", ["Ark", "Spare"])
    fleet.refuses("Hulk plot +1", "drifting hulk")
    fleet.until("boarders act")
    fleet.refuses("Skull sabotage drives", "cannot take it over")
    fleet.do("Skull leave")
    assert (fleet.skull.station, fleet.skull.y, fleet.battle.turn) == (SPACE, 16, 3)


def test_boarders_share_the_fate_of_a_destroyed_ship():
    fleet = aboard()
    fleet.do("damage Hulk 24")
    assert fleet.skull.out == "lost"


@pytest.mark.rule("FT-21")
@pytest.mark.parametrize(("answer", "guards", "crew"), [("mecha", 5, 6), ("crew", 6, 5)])
def test_a_diverted_group_is_six_factors_and_the_defender_picks_who_falls(answer, guards, crew):
    guard = group("mecha", side="Raiders", ship="Hulk")
    fleet = aboard(phase="groups move", hulk=foe("tender"), guard=guard)
    fleet.do("Guard divert")
    fleet.do("Skull assault", sums("3 " * 6, "1 " * 12) + sums("1 " * 6, "2 " * 11), answer)
    assert (fleet.guard.craft, fleet.hulk.crew()) == (guards, crew)
    assert fleet.asked == [("Hulk", ["crew", "mecha"])]


@pytest.mark.rule("FT-22", "FT-23")
@pytest.mark.parametrize(("design", "rate"), [("tender", 1), ("carrier", 2)])
def test_every_group_may_be_diverted_at_the_launch_rate(design, rate):
    fleet = Fleet(ark=ship(design), guard=group("mecha", ship="Ark", count=rate + 1))
    fleet.do("plot Ark P1, Hulk steady")
    for number in range(1, rate + 1):
        fleet.do(f"Guard {number} divert")
    fleet.refuses(f"Guard {rate + 1} divert", "FT-23")
    fleet.next_turn("groups move")
    fleet.do(f"Guard {rate + 1} divert")
    assert fleet.referee.views(fleet._sight())[0].defense_factors == 6 + 6 * (rate + 1)


@pytest.mark.rule("FT-24", "FT-21")
def test_a_carrier_launches_two_and_diverts_two_and_only_mecha():
    wings = {"wing": group("mecha", ship="Ark", count=4), "jet": group(ship="Ark")}
    fleet = Fleet("groups move", ark=ship("carrier"), **wings)
    fleet.refuses("Jet divert", "Only mecha")
    for order in ("1 divert", "2 launch", "3 divert", "4 launch"):
        fleet.do(f"Wing {order}")
    stations = [view.station for view in fleet.referee.views(fleet._sight())[2:]]
    assert stations == ["corridors", "space", "corridors", "space", "hangar"]


@pytest.mark.rule("D5")
def test_boarders_who_hold_stay_out_of_anothers_assault():
    fleet = aboard(2, wolf=group("mecha", aboard="Hulk", craft=4))
    fleet.do("Wolf hold")
    fleet.do("Skull assault")
    fleet.do("Hulk hold", sums("1 1", "6 " * 6))
    assert (fleet.skull.station, fleet.wolf.station, fleet.wolf.craft) == (SPACE, ABOARD, 4)


@pytest.mark.rule("D5")
def test_an_assault_fought_at_once_says_who_joins_it():
    fleet = aboard(2, wolf=group("mecha", aboard="Hulk", craft=4))
    fleet.do("now Skull assault", sums("6 " * 6, "1 " * 6))
    assert "Wolf joins the assault" in fleet.said()
