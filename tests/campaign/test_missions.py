"""A campaign's characters in scenarios that were written for others."""

import pytest

import rig
from campaign_rig import fly, mission, squadron
from tiltdodge import Campaign, Table, carry_over, load_scenario
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.scenario import read_scenario

pytestmark = pytest.mark.rule("CA-12")


def convoy(*objectives, **more):
    units = [
        {"name": "Lead", "side": "Escort", "mecha": "VF-1S", "pilot": {"level": 2}},
        {"name": "Wing", "side": "Escort", "mecha": "VF-1A", "count": 3},
        {"name": "Envoy", "side": "Escort", "mecha": "Excaliber"},
        {"name": "Depot", "side": "Escort", "mecha": "Excaliber", "object": True},
        {"name": "Relief", "side": "Escort", "mecha": "VF-1A", "arrives": {"out": "Lead"}},
        {"name": "Pod", "side": "Raiders", "mecha": "Tactical Battle Pod", "doctrine": "hunt Lead"},
    ]
    aims = [{"side": "Escort", "protect": "Envoy"}, *objectives]
    return read_scenario({"units": units, "objectives": aims} | more)


def titles(table):
    return [each.title for each in table.status().objectives]


def test_what_named_a_replaced_unit_names_its_successor():
    scenario = convoy(
        {"side": "Raiders", "destroy": "Lead"},
        {"side": "Raiders", "destroy": "Wing", "at_least": 3, "optional": True},
        sides={"Escort": {"morale": 50, "leader": "Lead"}},
    )
    deployed = squadron().scenario_for(scenario, "Escort")
    units = {each.unit.name: each.unit for each in deployed.units}
    assert list(units) == ["Ash", "Wren", "Envoy", "Depot", "Relief", "Pod"]
    assert (units["Pod"].doctrine, units["Relief"].arrives.out) == ("hunt Ash", "Ash")
    assert deployed.plan.sides["Escort"].leader == "Ash"
    table = Table.create(deployed, seed=1)
    assert titles(table) == ["Protect Envoy", "Destroy Ash", "Destroy Wren"]


def test_a_campaign_begins_with_a_sides_fighters_alone():
    campaign = Campaign.create(None, "", convoy(), "Escort")
    names = [each.name for each in campaign.status().characters]
    assert names == ["Lead", "Wing 1", "Wing 2", "Wing 3"]


@pytest.mark.rule("CA-14")
def test_each_objective_met_earns_experience():
    skull = squadron()
    aims = [
        {"side": "Skull", "destroy": "Pod"},
        {"side": "Skull", "protect": "Wren", "optional": True},
        {"side": "Skull", "destroy": "Spare", "optional": True},
    ]
    table = fly(skull, "damage Pod 250", plan={"objectives": aims}, spare={})
    awards = skull.preview(table).characters[0].awards
    assert awards == [("the mission", 100), ("Destroy Pod", 200), ("Protect Wren", 100)]


@pytest.mark.rule("CA-13")
def test_case_37_one_who_withdrew_comes_home_from_a_lost_field_and_the_convoy_does_not():
    skull, bus = squadron(), {"side": "Skull", "weapons": []}
    plan = {"objectives": [{"side": "Skull", "protect": "Bus"}]}
    orders = ["damage Wren 70", "now Wren withdraw"]
    table = fly(skull, *orders, winner=None, plan=plan, bus=bus)
    while rig.unit(table, "Wren").out != "withdrawn":
        table.do(f"{table.status().turn} pass")
    table.do("now Ash surrender")
    if not table.status().over:
        table.do("force winner Raiders")
    skull.debrief(table)
    assert [each.fate for each in skull.status().characters] == ["captured", "fit"]
    for again in (fly(skull), Table.create(carry_over(table, mission(), ["Skull"]))):
        assert {unit.name for unit in again.status().units} == {"Wren", "Pod"}
        assert rig.unit(again, "Wren").parts["main body"] == 180


@pytest.mark.parametrize(
    "name", [name for name, path in bundled().items() if "mecha" in path.parts]
)
def test_two_characters_can_take_either_side_of_any_bundled_scenario(name):
    scenario, campaign = load_scenario(name), Campaign.create()
    for pilot in ("Tern", "Skua"):
        campaign.add_character({"name": pilot, "level": 2}, "VF-1A")

    for side in dict.fromkeys(each.unit.side for each in scenario.units if not each.unit.object):
        table = campaign.deploy(scenario, side, seed=1)
        table.auto(3)
        if not table.status().over:
            table.do("force draw")
        assert [each.name for each in campaign.debrief(table).characters] == ["Tern", "Skua"]
