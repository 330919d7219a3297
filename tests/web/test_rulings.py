"""The GM's forms, which are built from the overrides of either game."""

from playwright.sync_api import expect

from tiltdodge import load_scenario
from webrig import choose, duel, press, region, toast


def units(server, name):
    with server.table(name) as table:
        return {unit.name: unit for unit in table.status().units}


def submit(gm, verb="Apply", **fields):
    dialog = gm.get_by_role("dialog")
    for label, text in fields.items():
        dialog.get_by_label(label, exact=True).fill(text)
    press(dialog, verb)


def test_a_side_is_picked_from_a_list_or_begun_on_purpose(server, visit):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    press(gm, "Rulings")
    press(gm, "Reinforcements")
    sides = gm.get_by_role("dialog").get_by_label("side", exact=True)
    expect(sides.locator("option")).to_have_text(["", "Skull", "Raiders"])
    press(gm, "Cancel")
    press(gm, "Rulings")
    press(gm, "A new side")
    submit(gm, mecha="Battle Pod", side="Sons of Khyron", name="Fire at Will")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert units(server, name)["Fire at Will"].side == "Sons of Khyron"


def test_a_mode_and_a_bursts_damage_are_set_from_the_sheet(server, visit):
    name = server.fight(load_scenario("first-contact"))
    gm = visit.gm(f"/fight/{name}")
    gm.locator('[data-unit="Ash"]').click()
    press(region(gm, "Ash"), "fighter")
    gm.get_by_role("dialog").get_by_label("mode", exact=True).select_option("battloid")
    submit(gm)
    gm.get_by_label("Ash's gun pod long damage").click()
    submit(gm, "Override", **{"gun pod long damage": "9D4"})
    expect(gm.get_by_role("dialog")).to_have_count(0)
    ash = units(server, name)["Ash"]
    assert ash.mode == "battloid" and any(w.damage.get("long") == "9D4" for w in ash.weapons)
    press(region(gm, "Ash"), "condition")
    submit(gm, name="dazed -2 strike")
    expect(toast(gm, "Give its changes apart from its name")).to_be_visible()


def test_a_fleets_side_is_assigned_to_a_player_of_any_name(server, visit):
    name = server.fight(load_scenario("boarding-action"))
    side = next(iter(units(server, name).values())).side
    gm = visit.gm(f"/fight/{name}")
    press(gm, "Rulings")
    press(gm.get_by_role("group", name=side), "assign")
    submit(gm, **{"player, or nobody": "Kim and Lee"})
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert {u.player for u in units(server, name).values() if u.side == side} == {"Kim and Lee"}


def test_survivors_are_not_made_a_new_side_by_accident(server, visit):
    name = server.fight(duel())
    with server.table(name) as table:
        table.do("force winner Raiders")
    gm = visit.gm(f"/fight/{name}")
    gm.get_by_role("button", name="Carry the survivors").click()
    choose(gm.get_by_label("Scenario"), "first-contact")
    gm.get_by_label("Survivors of").select_option("Raiders")
    submit(gm, "Carry them over")
    expect(toast(gm, 'no side "Raiders"')).to_be_visible()
    gm.get_by_label("They join").select_option("Zentraedi")
    submit(gm, "Carry them over")
    expect(gm.get_by_role("dialog")).to_contain_text("Pod arrives with")
