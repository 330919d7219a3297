"""A battle at the table: secret plots, questions, play without a map, overrides and odds."""

import msgspec
import pytest

from fleet_rig import battloids, foe, group, scenario, ship, table
from tiltdodge import (
    PUBLIC,
    IllegalOrderError,
    InputError,
    StaleAnswerError,
    Table,
    TiltdodgeError,
    Viewer,
    sentence,
)
from tiltdodge.fleet.table.odds import order_odds

KIM, LEE = Viewer("kim"), Viewer("lee")
PLAYERS = {"ark": ship(player="kim", velocity=4), "hulk": foe(player="lee")}


def piece(table, name, *viewer):
    return next(each for each in table.status(*viewer).units if each.name == name)


def told(table):
    return "\n".join(map(sentence, table.log()))


def all_that_is_seen(table, viewer):
    seen = [table.status(viewer, None), table.options(viewer), table.completions("Ark ", viewer)]
    for text in ("Ark plot P2+2", "Ark plot P9", "Hulk plot P9", "plot Ark -4", "Hulk fire at Ark"):
        with pytest.raises(TiltdodgeError) as refusal:
            table.do(text, viewer)
        seen.append(str(refusal.value))
    return msgspec.json.encode(seen)


@pytest.mark.rule("FB-1")
@pytest.mark.parametrize("viewer", [LEE, PUBLIC])
def test_nothing_that_the_enemy_can_see_depends_on_a_plot(viewer):
    seen = set()
    for plot in ("plot P2+2", "plot -4", "plot steady", "hold"):
        fight = table(**PLAYERS)
        fight.do(f"Ark {plot}", KIM)
        seen.add(all_that_is_seen(fight, viewer))
    assert len(seen) == 1


def test_a_plot_is_kept_for_its_side_through_reopening_and_undo(tmp_path):
    path = tmp_path / "battle.fight"
    with table(path, escort=ship(at=(5, 0), player="max"), **PLAYERS) as fight:
        fight.do("plot P2+2", KIM)
    with Table.open(path) as fight:
        plots = [piece(fight, "Ark", viewer).plot for viewer in (KIM, Viewer("max"), LEE)]
        assert plots == ["P2+2", "P2+2", None]
        assert fight.status().waits_for == ["lee", "max"]
        fight.do("ready", LEE)
        fight.do("ready", Viewer("max"))
        assert "Ark moves (P2+2), course 10, velocity 6" in told(fight)
        fight.undo()
        assert (piece(fight, "Ark").plot, piece(fight, "Ark").course) == ("P2+2", 12)


def test_one_line_plots_a_whole_fleet_or_none_of_it():
    fight = table(escort=ship(at=(5, 0), player="kim"), **PLAYERS)
    for text in ("plot Ark +1, Escort P9", "plot Ark +1, Hulk +1"):
        with pytest.raises(IllegalOrderError):
            fight.do(text, KIM)
    assert not piece(fight, "Ark").plotted
    fight.do("plot ark P1 +1, ESCORT s2", KIM)
    assert [piece(fight, name).plot for name in ("Ark", "Escort")] == ["P1+1", "S2"]


def test_ready_holds_only_the_speakers_own_pieces():
    fight = table(**PLAYERS)
    fight.do("ready Raiders", KIM)
    assert [each.plotted for each in fight.status().units] == [True, False]
    for viewer in (KIM, PUBLIC):
        with pytest.raises(IllegalOrderError, match="due to act"):
            fight.do("ready for lee", viewer)


def test_a_ships_order_to_a_group_is_explained():
    with pytest.raises(InputError, match="Wing is a group, whose orders are: move, launch"):
        table(wing=group()).do("Wing fire at Hulk")


def test_only_the_gm_overrides_or_states_a_range_on_a_map():
    fight = table(ark=ship("Frigate", player="kim"))
    with pytest.raises(IllegalOrderError, match="only the GM"):
        fight.do("Ark fire at Hulk range 3", KIM)
    with pytest.raises(InputError):
        fight.do("damage Hulk 5", KIM)
    fight.do("Ark fire at Hulk range 20", rolls=[6])
    assert (piece(fight, "Hulk").hull, fight.status().moment) == (22, "Turn 1, plotting")


def test_a_dogfight_waits_for_the_defenders_player_and_one_undo_takes_it_all_back():
    fight = table(wing=group(at=(0, 5)), red=group(at=(0, 6), side="Raiders", player="lee"))
    fight.do("Wing attack Red range 1")
    assert fight.status(LEE).waiting.options == ["dogfight", "decline"]
    with pytest.raises(IllegalOrderError, match="must answer first"):
        fight.do("next turn")
    fight.do("dogfight", rolls=[6, 1, 1, 1, 1, 1, 4, 1, 1, 1, 1, 1])
    assert (piece(fight, "Wing").craft, piece(fight, "Red").craft) == (5, 4)
    with pytest.raises(StaleAnswerError):
        fight.do("dogfight", LEE)
    fight.undo()
    assert (piece(fight, "Wing").craft, piece(fight, "Red").craft) == (6, 6)


def test_without_a_map_attacks_and_boarding_go_by_the_stated_range():
    skull = group("mecha", player="kim")
    fight = table(top={"map": False}, ark=ship("Frigate"), hulk=foe("Destroyer"), skull=skull)
    with pytest.raises(IllegalOrderError, match="state the range"):
        fight.do("Ark fire at Hulk")
    fight.do('Ark fire at Hulk range 13.5"', rolls=[4])
    fight.do("Skull transform battloid", KIM)
    with pytest.raises(IllegalOrderError, match="FT-5"):
        fight.do("Skull board Hulk range 2", KIM)
    fight.do("next turn")
    with pytest.raises(IllegalOrderError, match="too far"):
        fight.do("Skull board Hulk range 3", KIM)
    fight.do("Skull board Hulk range 2 inches", KIM)
    fight.do("defend", rolls=[4, 1, 3, 3, 3, 3, 3])
    assert (piece(fight, "Hulk").hull, piece(fight, "Hulk").position) == (6, None)
    with pytest.raises(IllegalOrderError, match="need a map"):
        fight.auto()
    fight.do("Skull assault", KIM, rolls=[1, 1, 1, 1, 1, 2])
    assert fight.status().winner == "Earth"


def test_the_gm_can_change_any_figure_and_a_spoiled_plot_is_asked_for_again():
    fight = table(skull=group("mecha", (0, 0)))
    fight.do("Ark plot +4")
    for text in ("set Hulk hull to 9", "place Hulk at 3.5, -2", "set Skull craft 2"):
        fight.do(text)
    for text in ("disable Ark drives", "place Skull aboard Hulk"):
        fight.do(text)
    assert (piece(fight, "Hulk").hull, piece(fight, "Ark").plotted) == (9, False)
    skull = piece(fight, "Skull")
    assert (skull.position, skull.craft, skull.mode) == ((3.5, -2), 2, "battloid")
    fight.do("repair Ark")
    assert piece(fight, "Ark").thrust == 4
    with pytest.raises(InputError, match="from 1 to 24"):
        fight.do("set Hulk hull 25")
    fight.do("bot Raiders")
    assert piece(fight, "Hulk").bot


@pytest.mark.rule("FT-16")
@pytest.mark.parametrize(("count", "chance"), [(1, 0), (3, 1 / 6), (6, 1 / 2), (12, 1)])
def test_odds_of_sabotage(count, chance):
    start = scenario(skull=group("mecha", aboard="Hulk", count=2))
    odds = order_odds(start, f"Skull 1 sabotage drives with {count}")
    assert odds.exact and odds.system == pytest.approx(chance)


@pytest.mark.rule("FB-14")
def test_odds_of_two_c_batteries_against_a_group():
    start = scenario(hulk=foe("Light carrier"), wing=group())
    odds = order_odds(start, "Hulk fire C at Wing range 4")
    assert odds.damage == pytest.approx({0: 4 / 9, 1: 4 / 9, 2: 1 / 9})


@pytest.mark.rule("FB-19")
def test_odds_of_six_factors_against_four():
    start = scenario(hulk=foe("Heavy cruiser"), skull=group("mecha"))
    odds = order_odds(start, "Skull assault Hulk")
    assert odds.exact and round(odds.destroyed, 4) == 0.9888


def test_odds_in_a_saved_battle_count_point_defense_and_change_nothing():
    fight = table(hulk=foe("Frigate"), skull=battloids())
    before = fight.store.state()
    odds = order_odds(fight, "Skull board Hulk", KIM)
    # Each PDAF kills two thirds of a craft on average, and two thirds of the rest get in.
    assert (odds.losses, odds.mean) == pytest.approx((4 / 3, (6 - 4 / 3) * 2 / 3))
    assert fight.store.state() == before
