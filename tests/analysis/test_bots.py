"""The green and ace bots, beside the regular."""

import pytest

from rig import CANNON, MISSILES, scenario_data, table
from tiltdodge import simulate
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.orders import legality
from tiltdodge.table.replay import replay

SETS = ["classic", "frontiers", "perfect", "new-combat"]


def mirror(rules, first, second, count):
    mecha = {"parts": {"main body": 90}, "weapons": [CANNON | {"damage": "4D10"}], "dodge": 4}
    mecha["weapons"].append(MISSILES | {"ammo": 4})
    data = scenario_data(rules, ash=mecha | {"count": count}, pod=mecha | {"count": count})
    data["units"][0]["tactics"], data["units"][1]["tactics"] = first, second
    return read_scenario(data)


@pytest.mark.parametrize("rules", SETS)
def test_regular_beats_green(rules):
    result = simulate(mirror(rules, "green", "regular", 3), 300, seed=1, workers=1)
    assert result.win_rates["Raiders"].low > 0.5


class Checked(Tactic):
    """The engine trusts a bot, so this refuses what the table would refuse of a person."""

    def __init__(self, bot):
        super().__init__()
        self.bot = bot

    def act(self, fight, unit):
        order = self.bot.act(fight, unit)
        legality.check_maneuver(fight, order)
        return order

    def defend(self, fight, attack):
        order = self.bot.defend(fight, attack)
        if order is not None:
            legality.check_defense(fight, attack, order)
        return order


@pytest.mark.parametrize("rules", SETS)
def test_green_and_ace_give_only_legal_orders(rules):
    fight = mirror(rules, "ace", "green", 2).build(FastRoller(1))
    for unit in fight.units:
        unit.tactic = Checked(unit.tactic)
    fight.play_out()
    assert fight.attacks > 2 and not fight.contested


def test_aces_fight_it_out_at_the_table():
    small = {"parts": {"main body": 70}, "weapons": [CANNON, MISSILES | {"ammo": 3}]}
    with table("frontiers", ash=small, pod=small) as fight:
        fight.do("bot Pod as ace")
        fight.do("bot Ash as ace")
        assert any(unit.destroyed for unit in fight.status().units)


def test_an_ace_sees_what_no_rule_of_thumb_does():
    # The gun that would kill it is far frailer than the mecha that carries it.
    pod = {"parts": {"main body": 900, "cannon": 10}, "weapons": [CANNON], "defense": "none"}
    ash = {"weapons": [CANNON], "strike": 6, "attacks": 4}
    data = scenario_data(ash=ash, pod=pod)
    assert simulate(read_scenario(data), 50, seed=1, workers=1).wins["Skull"] < 5
    data["units"][0]["tactics"] = "ace"
    assert simulate(read_scenario(data), 8, seed=1, workers=1).wins["Skull"] >= 6


def first_order(**keys):
    with table(
        ash={"weapons": [CANNON, MISSILES]}, scout={"parts": {"main body": 60}}, **keys
    ) as fight:
        fight.do("bot Ash as ace")
        return next(line.text for line in fight.log() if line.text.startswith("Ash fires"))


def test_an_ace_uses_only_what_its_side_knows_and_none_of_the_fights_dice():
    plain = first_order()
    assert first_order(seed=2) == plain
    assert first_order(pod={"strike": 30, "dodge": 30}) == plain
    ghost = {"hidden": True, "parts": {"main body": 1}}
    assert first_order(ghost=ghost) == first_order(ghost=ghost | {"weapons": []})
    assert "Ghost" not in first_order(ghost=ghost)


def test_an_aces_fight_replays_as_it_was_simulated():
    scenario = mirror("frontiers", "ace", "green", 1)
    first, both = (simulate(scenario, fights, seed=1, workers=1) for fights in (1, 2))
    with replay(scenario, 1, 2) as fight, fight.session() as present:
        assert present.referee.game.attacks == both.attacks - first.attacks
