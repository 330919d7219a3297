import json

import msgspec
import pytest

import rig
from campaign_rig import character, fly, machine, mission, squadron
from tiltdodge import (
    Campaign,
    IllegalOrderError,
    InputError,
    SaveError,
    StaleAnswerError,
    Table,
    Viewer,
    load_scenario,
    roll_up,
)
from tiltdodge.dice.secret import SecretRoller
from tiltdodge.mecha.campaign import sheets
from tiltdodge.mecha.content.hangar import Hangar, starters

KIM = Viewer("kim")
PICTURE = "data:image/png;base64,AAAA"


@pytest.fixture
def skull():
    campaign = squadron()
    campaign.edit_character("Ash", {"player": "Kim"})
    return campaign


@pytest.mark.rule("CA-1")
def test_a_character_renamed_in_mid_mission_is_still_the_one_debriefed(skull):
    table = fly(skull, "damage Ash 50")
    skull.edit_character("Ash", {"name": "Ashley Vane", "callsign": "Ember"})
    skull.debrief(table)
    assert character(skull, "Ashley Vane").missions == 1
    assert rig.unit(fly(skull), "Ember").parts["main body"] == 200


@pytest.mark.rule("CA-2")
def test_a_stated_total_is_taken_away_again_and_disturbs_nothing(skull):
    before = skull.sheet("Ash")
    skull.edit_character("Ash", {"Strike": "9"})
    totals = skull.sheet("Ash").in_machine
    assert (totals["strike"].value, totals["strike"].stated) == (9, True)
    assert totals | {"strike": before.in_machine["strike"]} == before.in_machine
    skull.edit_character("Ash", {"strike": None})
    assert skull.sheet("Ash") == before


@pytest.mark.rule("CA-3")
def test_anyone_takes_any_machine_and_training_counts_where_it_fits(skull):
    skull.add_machine("VF-1A", "Old Faithful", pilot="Ash")
    assert skull.sheet("Ash").in_machine["attacks"].value == 4
    skull.add_machine("Tactical Battle Pod", pilot="Ash")
    assert skull.sheet("Ash").in_machine["attacks"].value == 2
    skull.assign("Wren", "old faithful")
    assert [m.pilot for m in skull.status().machines] == [None, None, "Wren", "Ash"]


@pytest.mark.rule("CA-3")
def test_every_starter_machine_has_a_training_that_counts_in_it():
    campaign = Campaign.create()
    for model in starters():
        mecha = Hangar().mecha(model)[1]
        # Objects and unarmed vehicles have no combat training.
        if mecha.person is None and mecha.weapons:
            campaign.add_character({"name": model, "training": mecha.training}, model)
            workings = campaign.sheet(model).in_machine["attacks"].workings
            assert [each.label for each in workings] == [f"{mecha.training} training"]


@pytest.mark.rule("CA-3")
def test_a_training_and_a_loadout_of_the_gms_own_go_into_any_scenario(skull):
    rows = skull.rulebook().tables["mecha_training"].rows
    skull.set_table("mecha_training", [*rows, {"training": "crab", "attacks": 7}])
    skull.edit_character("Ash", {"training": "crab"})
    skull.debrief(fly(skull, "set Ash missiles to 2"))
    loadout = {"parts": {"main body": 90}, "weapons": [rig.CANNON], "training": "crab"}
    skull.edit_machine("Ash", {"mecha": loadout})
    ash = rig.unit(fly(skull), "Ash")
    assert (ash.pilot["attacks"], ash.parts, ash.ammo) == (9, {"main body": 90}, {})
    with pytest.raises(InputError, match='no mecha training "crab"'):
        skull.set_rules("perfect")


@pytest.mark.rule("CA-S1")
def test_rolling_up_adds_a_die_from_sixteen():
    faces = iter([5, 5, 5, 6, 5, 5, 4, *[2] * 18, 3])

    class Loaded(SecretRoller):
        def draw(self, why, who, sides):
            return msgspec.structs.replace(super().draw(why, who, sides), face=next(faces))

    sheet = sheets.roll_up(Loaded(b""))
    assert (sheet.iq, sheet.me, sheet.ma, sheet.spd, sheet.hit_points) == (15, 20, 6, 6, 9)
    assert roll_up("A", 1) == roll_up("A", 1) != roll_up("A", 2)


CHANGES = {
    "add": lambda c: c.add_character({"name": "Zed", "portrait": PICTURE}, "VF-1A"),
    "edit": lambda c: c.edit_character("Ash", {"pp": 20, "portrait": PICTURE}),
    "remove": lambda c: c.remove_character("Ash"),
    "fate": lambda c: c.set_fate("Ash", "Captured"),
    "level": lambda c: c.level_up("Ash"),
    "machine": lambda c: c.add_machine("VF-1A"),
    "rename": lambda c: c.edit_machine("Ash", {"name": "Lucky"}),
    "scrap": lambda c: c.remove_machine("Ash"),
    "assign": lambda c: c.assign("Ash", "Wren"),
    "deploy": lambda c: fly(c),
    "repair": lambda c: c.repair(),
    "advance": lambda c: c.advance(3),
    "settings": lambda c: c.configure({"date": "2031-02-03", "stores": {"Armor": 5}}),
    "rules": lambda c: c.set_rules("perfect"),
    "journal": lambda c: c.write("Leave", "A week in town."),
}


@pytest.mark.rule("CA-11")
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_every_change_is_saved_undone_and_redone(change, tmp_path):
    with squadron(tmp_path / "a.campaign") as campaign:
        campaign.debrief(fly(campaign, "damage Ash 50"))
        before = campaign.store.state()
        change(campaign)
        after = campaign.store.state()
    with Campaign.open(tmp_path / "a.campaign") as campaign:
        assert campaign.store.state() == after != before
        campaign.undo()
        assert campaign.store.state() == before
        campaign.redo()
        assert campaign.store.state() == after


@pytest.mark.rule("CA-11")
def test_a_player_edits_only_their_own_sheet(skull):
    skull.edit_character("Ash", {"pp": 22}, KIM)
    change = skull.changes()[0]
    assert (change.by, change.details) == ("kim", ["pp: none to 22"])
    for forbidden in (
        lambda: skull.edit_character("Wren", {"pp": 3}, KIM),
        lambda: skull.edit_character("Wren", {"pp": 3}, Viewer(None)),
        lambda: skull.edit_character("Ash", {"player": "lee"}, KIM),
        lambda: skull.sheet("Wren", KIM),
        lambda: skull.level_up("Ash", by=KIM),
    ):
        with pytest.raises(IllegalOrderError):
            forbidden()
    assert skull.changes()[0] == change


@pytest.mark.rule("CA-11")
def test_the_gm_undoes_a_players_edit_and_keeps_what_came_after(skull):
    skull.edit_character("Ash", {"pp": 30, "xp": 9000, "occ": "Ace", "portrait": PICTURE}, KIM)
    edit = skull.changes()[0].id
    earned = skull.debrief(fly(skull)).characters[0].xp
    skull.edit_character("Ash", {"occ": "Pilot"})
    skull.undo(edit)
    sheet = skull.sheet("Ash").sheet
    assert (sheet.pp, sheet.xp, sheet.occ, sheet.portrait) == (None, earned, "Pilot", "")
    for refused in (edit, edit + 2, 1, 99):
        with pytest.raises(IllegalOrderError, match="already undone"):
            skull.undo(refused)
    skull.undo()
    assert skull.sheet("Ash").sheet.pp == 30


def test_an_edit_is_undone_from_under_a_level_that_built_on_it(skull):
    prowl = {"name": "prowl", "step": 5}
    skull.edit_character("Ash", {"skills": [prowl | {"percent": 40}]})
    inflated = {"attacks": 9, "hit_points": 99, "skills": [prowl | {"percent": 90}]}
    skull.edit_character("Ash", inflated, KIM)
    skull.level_up("Ash", 4)
    skull.undo(skull.changes()[1].id)
    sheet = skull.sheet("Ash").sheet
    assert (sheet.level, sheet.attacks, sheet.hit_points) == (4, None, 24)
    assert sheet.skills[0].percent == 45


def test_a_stale_change_is_refused_but_anothers_sheet_does_not_make_it_stale(skull):
    whole, own = skull.status().seen, skull.sheet("Ash").seen
    skull.advance(1, whole)
    for again in (lambda: skull.advance(1, whole), lambda: skull.undo(seen=whole)):
        with pytest.raises(StaleAnswerError):
            again()
    skull.edit_character("Ash", {"pp": 18}, KIM, own)
    with pytest.raises(StaleAnswerError):
        skull.edit_character("Ash", {"pp": 19}, KIM, own)


def test_a_player_is_shown_no_secret_fault(skull):
    skull.configure({"uses_time": True})
    skull.debrief(fly(skull, "give Ash sabotaged secret"))
    skull.repair()
    assert machine(skull, "Ash").faults == ["sabotaged"]
    assert "sabotaged" not in str((skull.status(KIM), skull.sheet("Ash", KIM), skull.journal()))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"name": " "}, "cannot be empty"),
        ({"callsign": "wren"}, "already called"),
        ({"pp": 0}, "pp"),
        ({"levle": 3}, 'Did you mean "level"'),
        ({"hand_to_hand": "exprt"}, 'Did you mean "expert"'),
        ({"portrait": "https://example.com/me.png"}, "portrait"),
        ({"weapons": [{"name": "knife", "kind": "blade"}]}, "damage"),
        ({"notes": "\ud800"}, "cannot be kept"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(skull, changes, reason):
    before = skull.store.state()
    with pytest.raises(InputError, match=reason):
        skull.edit_character("Ash", changes)
    assert skull.store.state() == before


def test_a_fight_and_a_campaign_are_not_taken_for_each_other(tmp_path):
    with squadron(tmp_path / "a.campaign") as campaign:
        fly(campaign, path=tmp_path / "a.fight").close()
        with pytest.raises(InputError, match="mecha scenarios"):
            campaign.deploy(load_scenario("fleet-action"), "A")
    with pytest.raises(SaveError, match="not a saved campaign"):
        Campaign.open(tmp_path / "a.fight")
    with pytest.raises(SaveError, match="not a saved fight"):
        Table.open(tmp_path / "a.campaign")
    with pytest.raises(SaveError, match="already exists"):
        squadron(tmp_path / "a.campaign")


@pytest.mark.rule("CA-12")
def test_the_chosen_go_as_they_now_are_into_any_side(skull):
    skull.debrief(fly(skull, "damage Wren 60"))
    table = skull.deploy(load_scenario("first-contact"), "zentraedi", crew={"Ash": "Wren"})
    units = {unit.name: unit for unit in table.status().units}
    assert list(units) == ["Ash", "Wren", "Anvil", "Ash of Zentraedi"]
    ash = units["Ash of Zentraedi"]
    assert (ash.side, ash.player, ash.parts["main body"]) == ("Zentraedi", "Kim", 190)
    with pytest.raises(IllegalOrderError, match="chosen twice"):
        skull.deploy(mission(), "Skull", crew={"Ash": "Wren", "Wren": "Wren"})


@pytest.mark.rule("CA-15")
def test_a_level_is_shown_before_it_is_taken(skull):
    skills = [
        {"name": "prowl", "percent": 40, "step": 5},
        {"name": "math", "percent": 96, "step": 4},
    ]
    skull.edit_character("Ash", {"skills": skills, "on_foot": {"attacks": 7}})
    before, coming = skull.sheet("Ash"), skull.next_level("Ash")
    gains = {gain.name: (gain.before, gain.after) for gain in coming.gains}
    # An expert gains an attack at level 4 (CL-28), whether the total was stated or not.
    assert gains["attacks in Ash type 1"] == (4, 5) and gains["attacks on foot"] == (7, 8)
    assert (gains["prowl"], gains["math"]) == ((40, 45), (96, 98))
    assert (coming.level, coming.hit_points, skull.sheet("Ash")) == (4, "1D6", before)
    assert skull.level_up("Ash", 5).gains == coming.gains
    assert skull.sheet("Ash").body["hit points"] == (25, 25)
    assert rig.unit(fly(skull), "Ash").pilot["attacks"] == 5


@pytest.mark.rule("CA-S3")
def test_a_veteran_who_joins_with_no_experience_counts_on_from_their_level(skull):
    skull.set_table("levels", [{"level": 3, "xp": 2700}, {"level": 4, "xp": 3000}])
    skull.edit_character("Ash", {"xp": 299})
    assert not character(skull, "Ash").level_earned
    skull.edit_character("Ash", {"xp": 300})
    assert skull.level_up("Ash", by=KIM).earned
    skull.edit_character("Wren", {"level": 2})
    assert character(skull, "Wren").next_level_at == 2700


def test_a_pilot_of_finished_totals_keeps_them_through_a_level():
    campaign = Campaign.create(None, "", mission(pod={"strike": 3}), "Raiders")
    campaign.level_up("Pod")
    totals = campaign.sheet("Pod").in_machine
    assert [totals[stat].value for stat in ("attacks", "strike", "sensors")] == [4, 3, 0]


def test_a_slip_is_refused_in_plain_words():
    skull = squadron()
    with pytest.raises(InputError, match=r'^there is no key "strke"\. Did you mean "strike"'):
        skull.edit_character("Ash", {"strke": None})
    with pytest.raises(InputError, match="date: expected a date like 2011-06-01"):
        skull.configure({"date": "tomorrow"})


def test_the_commands(cli, tmp_path):
    def run(*words):
        return json.loads(cli("campaign", *words, "--json").stdout)

    new = run("new", "a.campaign", "--from", "first-contact", "--side", "skull")
    assert [(c["name"], c["level"], c["xp"], c["fate"]) for c in new["characters"]] == [
        ("Ash", 4, 0, "fit"),
        ("Wren", 4, 0, "fit"),
        ("Anvil", 6, 0, "fit"),
    ]
    began = run("deploy", "a.campaign", "first-contact", "a.fight", "--side", "Skull")
    assert [unit["name"] for unit in began["units"]][:4] == ["Ash", "Wren", "Anvil", "Pod 1"]
    assert "not over" in cli("campaign", "debrief", "a.campaign", "a.fight", status=2).stderr
    cli("do", "a.fight", "damage Ash 110")
    cli("do", "a.fight", "force winner Skull")
    done = run("debrief", "a.campaign", "a.fight", "--xp", "wren=7")
    assert [c["xp"] for c in done["characters"]] == [300, 7, 300]
    assert (done["machines"][0]["pilot"], done["machines"][0]["parts"]["main body"]) == ("Ash", 140)
    assert "already" in cli("campaign", "debrief", "a.campaign", "a.fight", status=2).stderr
    assert run("show", "a.campaign") == done
    (tmp_path / "sheet.txt").write_text("Level: 3\nP.P.: 20\nHit Points: 22\nStrike: +4")
    run("add", "a.campaign", "Tern", "player=kim", "--sheet", "sheet.txt", "--mecha", "VF-1J")
    tern = run("show", "a.campaign", "tern")
    assert (tern["sheet"]["player"], tern["in_machine"]["strike"]["value"]) == ("kim", 4)
