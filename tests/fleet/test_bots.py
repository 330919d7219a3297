"""What the bots do with a fleet, and the prices that follow from it."""

from collections import Counter

import pytest

from fleet_rig import Fleet, battloids, foe, group, ship
from tiltdodge import load_scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.fleet.analysis import break_even


def next_order(fleet):
    return fleet.referee.bot_order(for_anyone=True)


def test_bots_maneuver_launch_change_mode_and_board_in_the_bundled_scenarios():
    seen = Counter()
    for name in ("fleet-action", "boarding-action"):
        scenario = load_scenario(name)
        for seed in range(60):
            battle = scenario.build(FastRoller(seed))
            battle.log = []
            battle.play_out()
            seen.update((e.rule, e.what if e.rule == "FT-3" else "") for e in battle.log)
    rules = ("FB-4", "FB-13", "FB-12", "FB-14", "FT-6", "FT-13", "FB-19", "FT-19")
    wanted = {(rule, "") for rule in rules} | {("FT-3", "guardian"), ("FT-3", "battloid")}
    assert wanted <= set(seen)


def test_a_bot_plots_without_regard_to_the_enemys_plot():
    orders = set()
    for plot in ("P2+2", "S2+2", "steady"):
        fleet = Fleet(hulk=foe(at=(20, 0)))
        fleet.do(f"Hulk plot {plot}")
        orders.add(next_order(fleet))
    assert orders == {"Ark plot S2+2"}


def test_a_bot_holds_a_carrier_steady_to_launch():
    fleet = Fleet(ark=ship("carrier"), hulk=foe(at=(20, 0)), wing=group(ship="Ark"))
    assert next_order(fleet) == "Ark plot steady"


def test_a_bot_diverts_mecha_when_boarders_outnumber_the_crew():
    raiders = battloids((0, 3), side="Raiders", count=2)
    fleet = Fleet("groups move", ark=ship("tender"), guard=group("mecha", ship="Ark"), red=raiders)
    fleet.do("ready")
    assert next_order(fleet) == "Guard divert"


@pytest.mark.parametrize(("craft", "order"), [(6, "assault"), (4, "sabotage A1 with all")])
def test_bot_boarders_assault_with_the_odds_and_otherwise_sabotage(craft, order):
    fleet = Fleet(hulk=foe("Battleship", (0, 99)), skull=group("mecha", aboard="Hulk", craft=craft))
    fleet.until("boarders act")
    assert next_order(fleet) == f"Skull {order}"


def test_a_bot_takes_a_spent_group_home():
    fleet = Fleet(ark=ship("tender"), wing=group(at=(0, 8)))
    fleet.do("set Wing endurance 0")
    fleet.until("groups move")
    assert next_order(fleet) == "Wing land on Ark"


def test_break_even_prices_standard_fighters_at_their_cost_and_armor_above_it(monkeypatch):
    monkeypatch.setattr(break_even, "FLEETS", {"cruisers": break_even.FLEETS["cruisers"]})
    prices = {price.group: price for price in break_even.break_even(fights=160, workers=1)}
    assert prices["standard"].points == pytest.approx(20, abs=2.5)
    for name in ("mecha", "armored mecha"):
        assert prices[name].points == pytest.approx(prices[name].default, abs=3)
    assert prices["armored mecha"].points > prices["standard"].points + 2
