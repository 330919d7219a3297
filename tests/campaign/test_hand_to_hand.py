import pytest

import rig
from rig import MODES, Rig
from tiltdodge.mecha.analysis.matchup import fresh_matchup
from tiltdodge.mecha.content.scenario import read_scenario


@pytest.mark.rule("CA-18")
def test_a_body_block_that_hits_costs_the_target_an_action():
    fight = Rig(distance=100, ash={"speed": 96}, pod={"modes": MODES})
    fight.refuses("Ash body block Pod", "100 m away")
    fight.refuses("Pod body block Ash closing", "fighter mode")
    fight.do("Ash body block Pod closing", "strike 12, damage 5")
    assert (fight.left("pod"), fight.pod.actions, fight.ash.actions) == (245, 3, 3)
    fight.do("Ash body block Pod", "strike 12, parry 12", "parry")
    assert (fight.left("pod"), fight.pod.actions) == (245, 3)


@pytest.mark.rule("CA-19")
def test_a_held_machine_cannot_dodge_until_it_breaks_free():
    fight = Rig(distance=10, pod={"parry": 2})
    fight.do("Ash grab Pod", "strike 12")
    assert "roll" not in fight.offered[0] and fight.left("pod") == 250
    fight.refuses("Ash fire cannon at Pod", "held", "strike 12", "dodge")
    fight.do("Pod break free", "break free 11")
    assert fight.conditions("pod") == ["held"]
    fight.do("Pod break free", "break free 12")
    assert fight.conditions("pod") == []


@pytest.mark.rule("CA-19")
def test_a_hold_ends_when_the_holder_leaves():
    fight = Rig(distance=10, ash={"speed": 96})
    fight.do("Ash grab Pod", "strike 12")
    fight.do("Ash fire cannon at Pod opening", "strike 1")
    assert fight.conditions("pod") == []


@pytest.mark.rule("CA-20")
def test_a_throw_follows_a_grab_and_can_only_be_rolled_with():
    fight = Rig(distance=10, ash={"height": 5}, pod={"height": 10}, giant={"height": 11})
    fight.refuses("Ash throw Pod", "grab Pod first")
    fight.do("Ash grab Pod", "strike 12")
    fight.do("Ash throw Pod", "strike 12, damage 4 5 6")
    assert list(fight.offered[0]) == ["roll", "none"]
    assert (fight.left("pod"), fight.pod.actions, fight.conditions("pod")) == (235, 3, [])
    fight.do("Ash grab Giant", "strike 12")
    fight.refuses("Ash throw Giant", "twice as tall")


@pytest.mark.parametrize(("order", "mean"), [("body block", (0.75 + 0.05 * 2) * 3.5), ("grab", 0)])
def test_their_odds_are_exact(order, mean):
    scenario = read_scenario(rig.scenario_data(distance=10))
    odds = fresh_matchup(scenario, f"Ash {order} Pod").against("none")
    assert odds.exact and (odds.hit, odds.mean) == pytest.approx((0.8, mean))
