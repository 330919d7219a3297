import pytest

import rig
from campaign_rig import character, fly, machine, mission, squadron
from tiltdodge import IllegalOrderError, InputError, StaleAnswerError, Table, carry_over

pytestmark = pytest.mark.rule("CA-13")

BUS = {"side": "Skull", "weapons": []}


def names(table):
    return [unit.name for unit in table.status().units]


def fates(campaign):
    return {each.name: each.fate for each in campaign.status().characters}


def test_damage_ammunition_faults_and_set_figures_come_back_once():
    skull = squadron()
    orders = ["set Ash main body maximum to 400", "set Ash main body to 380", "set Ash strike to 9"]
    table = fly(skull, *orders, "set Ash missiles to 3", "give Ash shaky with -2 dodge")
    before = skull.store.state()
    assert skull.preview(table).characters[0].damage[0] == "main body 380/400"
    assert skull.store.state() == before
    skull.debrief(table)
    with pytest.raises(IllegalOrderError, match="already been debriefed"):
        skull.debrief(table)
    assert [(entry.result, len(entry.reports)) for entry in skull.journal()] == [("won", 2)]
    assert machine(skull, "Ash").faults == ["shaky"]
    ash = rig.unit(fly(skull), "Ash")
    assert (ash.parts["main body"], ash.ammo["missiles"], ash.pilot["strike"]) == (380, 3, 9)


def test_what_the_gm_set_of_a_pilot_does_not_go_with_the_machine():
    skull = squadron()
    skull.debrief(fly(skull, "set Ash strike to 9"))
    assert rig.unit(fly(skull, crew={"Wren": "Ash"}), "Wren").pilot["strike"] == 3


def test_an_undone_debriefing_can_be_made_again_and_a_copy_of_the_fight_cannot(tmp_path):
    skull = squadron()
    table = fly(skull)
    skull.debrief(table)
    skull.undo()
    skull.debrief(table)
    table.store.copy_to(tmp_path / "copy.fight")
    with Table.open(tmp_path / "copy.fight") as copy, pytest.raises(IllegalOrderError):
        skull.debrief(copy)
    assert character(skull, "Ash").missions == 1


def test_the_gms_edits_count_and_a_bad_or_stale_one_changes_nothing():
    skull = squadron()
    table = fly(skull, "damage Wren 100")
    edited = skull.preview(table)
    ash, wren = edited.characters
    ash.xp, ash.fate, ash.wounds, wren.machine_lost = 1234, "wounded", {"hit points": 5}, True
    wren.xp, before = -1, skull.store.state()
    with pytest.raises(InputError, match="xp"):
        skull.debrief(table, edited)
    wren.xp = 0
    table.do("damage Ash 1")
    with pytest.raises(StaleAnswerError):
        skull.debrief(table, edited)
    assert skull.store.state() == before
    edited.seen = table.stamp
    skull.debrief(table, edited)
    assert [(c.xp, c.fate, bool(c.machine)) for c in skull.status().characters] == [
        (1234, "wounded", True),
        (0, "fit", False),
    ]
    assert skull.sheet("Ash").body["hit points"] == (5, 20)


def test_a_fight_of_strangers_is_refused():
    with pytest.raises(InputError, match="no character of this campaign"):
        squadron().debrief(fly(squadron()))


def test_two_missions_flown_at_once_both_count_and_the_dead_stay_dead():
    skull = squadron()
    first = fly(skull, "damage Ash 50", "now Wren eject", "damage Wren on foot 50")
    assert "Also away on" in skull.scenario_for(mission("classic"), "Skull").notes[-1]
    second = fly(skull, "damage Ash 70")
    skull.debrief(first)
    skull.debrief(second)
    assert machine(skull, "Ash").parts["main body"] == 130
    assert fates(skull)["Wren"] == "dead" and names(fly(skull)) == ["Ash", "Pod"]
    with pytest.raises(IllegalOrderError, match="Wren is dead"):
        fly(skull, crew={"Wren": None})


def test_gear_that_was_changed_during_the_mission_takes_no_wear_that_it_cannot_have():
    skull = squadron()
    skull.edit_character("Wren", {"armor": 50})
    table = fly(skull, "set Ash missiles to 1", "now Wren eject", "damage Wren on foot 20")
    assert skull.preview(table).characters[1].wounds == {"armor": 30}
    skull.edit_character("Wren", {"armor": None})
    skull.edit_machine("Ash", {"mecha": {"parts": rig.PARTS, "weapons": [rig.CANNON]}})
    skull.debrief(table)
    assert rig.unit(fly(skull), "Ash").ammo == {}


def test_case_36_one_who_ejects_and_is_killed_is_dead_and_is_one_kill():
    raiders = squadron(pod={"side": "Skull"}, foe={})
    raiders.remove_character("Pod")
    foe = {"player": "lee", "attacks": 4}
    shot = ("now Ash fire cannon at Pod on foot", 15, 6)
    table = fly(raiders, "now Pod eject", shot, pod=foe, foe={})
    assert raiders.preview(table).characters[0].kills == ["Pod"]

    skull = squadron()
    shot = ("now Pod fire cannon at Wren on foot", 15, 6)
    table = fly(skull, "now Wren eject", shot)
    skull.debrief(table)
    assert fates(skull) == {"Ash": "fit", "Wren": "dead"}
    assert names(
        Table.create(carry_over(table, mission(wren={"side": "Skull", "mecha": "VF-1A"})))
    ) == [
        "Ash",
        "Pod",
    ]


@pytest.mark.parametrize(
    ("rules", "warhead", "order"),
    [
        ("classic", {"blast": 30}, "now Ash fire missiles at Pod catching Foe"),
        ("perfect", {"kilotons": 0.001}, "now Ash fire missiles at Pod"),
    ],
)
def test_one_who_falls_to_a_blast_is_the_firers_kill(rules, warhead, order):
    frail = {"parts": {"main body": 5}}
    units = {"ash": {"weapons": [rig.MISSILES | warhead]}, "pod": frail, "foe": frail}
    skull = squadron(rules=rules, **units)
    table = fly(skull, (order, 15), rules=rules, **units)
    assert [each.kills for each in skull.preview(table).characters] == [["Pod", "Foe"], []]


def test_case_37_a_pilot_outlives_their_machine_and_the_convoy_stays_behind():
    skull = squadron(bus=BUS)
    table = fly(skull, ("damage Wren 250", 1), bus=BUS)
    assert "Bus" in names(table)
    skull.debrief(table)
    assert fates(skull) == {"Ash": "fit", "Wren": "fit"}
    assert [each.pilot for each in skull.status().machines] == ["Ash"]
    assert names(fly(skull)) == ["Ash", "Wren", "Pod"]
    assert "goes on foot" in skull.scenario_for(mission(), "Skull").notes[0]
    carried = Table.create(carry_over(table, mission()))
    assert rig.unit(carried, "Wren").parts["main body"] == 250


def test_those_left_on_a_lost_field_are_captured_with_their_machines():
    skull = squadron()
    table = fly(skull, "now Wren eject", winner="Raiders")
    skull.debrief(table)
    assert fates(skull) == {"Ash": "fit", "Wren": "captured"}
    assert [each.pilot for each in skull.status().machines] == ["Ash"]
    assert names(Table.create(carry_over(table, mission(), ["Skull"]))) == ["Ash", "Pod"]


def test_a_wounded_pilot_flies_with_their_wounds_and_is_not_wounded_twice():
    skull = squadron(rules="new-combat")
    skull.edit_character("Ash", {"wear": {"parts": {"hit points": 12}}})
    table = fly(skull, rules="new-combat", crew={"Ash": "Ash"})
    assert rig.unit(table, "Ash").tallies == {"hit points lost to shocks": 8}
    skull.debrief(table)
    assert skull.sheet("Ash").body["hit points"] == (12, 20)
    assert skull.machine("Ash").wear.tallies == {}


@pytest.mark.rule("CA-14")
@pytest.mark.rule("CA-S2")
@pytest.mark.parametrize(("armor", "worth"), [(124, 50), (125, 150), (375, 400)])
def test_experience_is_proposed_by_menace_victory_and_checks(armor, worth):
    skull = squadron()
    orders = [("Ash check piloting", 1), ("Ash check piloting", 100), "set Pod main body to 10"]
    shot = ("now Ash fire cannon at Pod", 15, 6)
    done = skull.debrief(fly(skull, *orders, shot, pod={"parts": {"main body": armor}}))
    assert [result.xp for result in done.characters] == [100 + worth + 200 + 25, 100 + 200]
    assert (character(skull, "Ash").kills, character(skull, "Wren").kills) == (1, 0)


@pytest.mark.rule("CA-17")
def test_only_the_side_that_holds_the_field_may_salvage_and_only_what_is_whole():
    skull = squadron()
    raiders = {"pod": {"player": "lee"}, "wreck": {}, "last": {}}
    orders = ["damage Pod 60", "now Pod eject", "damage Wreck 250"]
    assert skull.preview(fly(skull, *orders, winner="Raiders", **raiders)).salvage == []
    table = fly(skull, *orders, **raiders)
    edited = skull.preview(table)
    assert [offer.name for offer in edited.salvage] == ["Pod"]
    edited.salvage[0].take = True
    skull.debrief(table, edited)
    prize = skull.status().machines[-1]
    assert (prize.model, prize.pilot, prize.parts["main body"]) == ("Pod type", None, 190)
    assert rig.unit(fly(skull, crew={"Ash": prize.name}), "Ash").parts["main body"] == 190


def test_an_ally_joins_with_their_machine_only_if_recruited():
    skull = squadron()
    table = fly(skull, "add Excaliber to Skull as Anvil", "damage Anvil 30")
    skull.debrief(table)
    assert "Anvil" not in fates(skull)
    skull.undo()
    edited = skull.preview(table)
    assert [offer.name for offer in edited.recruits] == ["Anvil"]
    edited.recruits[0].take = True
    skull.debrief(table, edited)
    assert rig.unit(fly(skull), "Anvil").parts["main body"] == 270


def test_prisoners_are_recruited_under_names_of_their_own_and_no_one_from_a_wreck():
    skull = squadron()
    for _ in range(2):
        crew, orders = {"Ash": "Ash"}, ["damage Wreck 250", "now Pod surrender"]
        table = fly(skull, *orders, crew=crew, wreck={})
        edited = skull.preview(table)
        (prisoner,) = edited.recruits
        prisoner.take = True
        skull.debrief(table, edited)
    assert list(fates(skull)) == ["Ash", "Wren", "Pod", "Pod 2"]
