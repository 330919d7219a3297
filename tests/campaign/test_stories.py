"""The bundled campaign, and totals that are stated one at a time."""

import pytest

from tiltdodge import Campaign, Viewer, load_scenario
from tiltdodge.analysis.balancing import difficulty


def test_each_debriefing_brings_on_the_next_mission_and_players_see_none_ahead():
    campaign = Campaign.create(story="skull-flight")
    assert campaign.status(Viewer("kim")).ahead == []
    flown = []
    while ahead := campaign.status().ahead:
        with campaign.deploy(load_scenario(ahead[0].scenario), ahead[0].side) as table:
            table.do("force winner Skull")
            flown.append(campaign.debrief(table).title)
        assert len(flown) <= 3
    assert flown == ["The last convoy", "Downed bird", "The hive raid"]
    campaign.undo()
    assert [each.title for each in campaign.status().ahead] == ["The hive raid"]
    campaign.skip_mission()
    assert campaign.status().ahead == []


@pytest.mark.parametrize("mission", range(3))
def test_its_characters_can_win_and_lose_each_mission(mission):
    campaign = Campaign.create(story="skull-flight")
    chapter = campaign.status().ahead[mission]
    scenario = campaign.scenario_for(load_scenario(chapter.scenario), chapter.side)
    chances = []
    for seed in range(30):
        chances.append(difficulty(scenario, chapter.side, 10, seed).win.value)
        if max(chances) > 0 and min(chances) < 1:
            return
    pytest.fail(f"it always ends the same way: {chances}")


@pytest.mark.rule("CA-2")
@pytest.mark.parametrize("on_foot", [True, False])
def test_a_total_stated_for_everywhere_is_derived_again_in_one_place_only(on_foot):
    campaign = Campaign.create()
    campaign.add_character({"name": "Tern", "level": 1, "strike": 9}, "VF-1J")
    campaign.state_total("Tern", "strike", None, on_foot)
    view = campaign.sheet("Tern")
    cleared, kept = (view.on_foot, view.in_machine)[:: 1 if on_foot else -1]
    assert (cleared["strike"].stated, cleared["strike"].value) == (False, 0)
    assert (kept["strike"].stated, kept["strike"].value) == (True, 9)
