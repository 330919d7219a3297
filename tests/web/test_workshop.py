"""The pages around a fight: home, the encounter builder, the hangar, house rules, the reference."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tiltdodge import load_scenario
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.rulebooks import load_rulebook
from webrig import Server, Visitors, duel, enter, mdc, press, region, toast


def test_one_click_starts_a_scenario_and_a_fight_travels_as_a_file(server, visit, tmp_path):
    gm = visit.gm()
    card = gm.get_by_role("article", name="First contact")
    expect(card.get_by_role("listitem")).to_have_text(["Skull3 units", "Zentraedi10 units"])
    card.get_by_role("button", name="Start").click()
    expect(mdc(gm, "Ash")).to_have_text("250")
    server.api(f"/fights/{gm.url.rpartition('/')[2]}/orders", {"text": "set Ash main body 123"})
    with gm.expect_download() as download:
        gm.get_by_label("Download").click()
    download.value.save_as(tmp_path / "Nuit d'été.fight")

    visit.open(gm, "/")
    gm.get_by_label("Upload a fight").set_input_files(tmp_path / "Nuit d'été.fight")
    expect(mdc(gm, "Ash")).to_have_text("123")
    visit.open(gm, "/")
    gm.get_by_label("Delete nuit-d-été").click()
    expect(gm.get_by_role("article", name="nuit-d-été")).to_have_count(0)
    assert (server.home / "fights/deleted/nuit-d-été-1.fight").is_file()


def test_an_encounter_is_built_rated_saved_and_started(server, visit):
    gm = visit.gm("/build")
    gm.get_by_role("button", name="New encounter").click()
    enter(gm.get_by_label("title"), "Border raid")
    gm.get_by_role("button", name="Classic").click()
    gm.get_by_text("Options", exact=True).click()
    gm.get_by_label("hit location").select_option("random")
    enter(gm.get_by_label("Add to Defenders"), "Veritek")
    expect(toast(gm, "there is no mecha")).to_be_visible()
    enter(gm.get_by_label("Add to Defenders"), "VF-1S")
    enter(gm.get_by_label("Add to Attackers"), "1 Battle Pod")
    expect(gm.locator(".difficulty h3")).to_have_text("easy")
    enter(region(gm, "Defenders").get_by_label("player"), "Kim")
    gm.get_by_label("Pilot and details of VF-1S").click()
    enter(gm.get_by_label("hand to hand"), "basic")
    region(gm, "Attackers").get_by_label("Remove Battle Pod").click()
    enter(gm.get_by_label("Add to Attackers"), "9 Battle Pods")
    expect(gm.locator(".difficulty h3")).to_have_text(re.compile("hopeless|desperate"))

    gm.reload()
    gm.get_by_role("button", name="Save as a scenario").click()
    expect(toast(gm, "Saved")).to_be_visible()
    saved = load_scenario(server.home / "scenarios/border-raid.toml")
    assert (saved.field.book.name, saved.field.book.options["hit_location"]) == (
        "classic",
        "random",
    )
    assert (saved.units[0].unit.player, saved.units[0].unit.pilot.hand_to_hand) == ("Kim", "basic")
    gm.get_by_role("button", name="Balance for").click()
    expect(region(gm, "Attackers").get_by_label("count")).not_to_have_value("9")
    enter(region(gm, "Attackers").get_by_label("count"), "4")
    gm.get_by_role("button", name="Start the fight").click()
    expect(gm.locator('[data-unit^="Battle Pod "]')).to_have_count(4)


def test_a_mecha_is_made_and_edited_by_form(server, visit):
    gm = visit.gm("/hangar")
    gm.get_by_role("button", name="New mecha").click()
    expect(gm.get_by_label("Mecha's name")).to_have_value("New mecha")
    enter(gm.get_by_label("Mecha's name"), "Mule")
    parts, weapons = region(gm, "Parts"), region(gm, "Weapons")
    parts.get_by_role("button", name="Add a part").click()
    enter(parts.get_by_label("part", exact=True).nth(1), "left leg")
    expect(parts.get_by_label("Remove left leg")).to_be_visible()
    enter(parts.get_by_label("M.D.C.", exact=True).nth(1), "60")
    enter(weapons.get_by_label("damage"), "lots")
    expect(gm.get_by_role("alert").first).to_contain_text("lots")
    enter(weapons.get_by_label("damage"), "2D6x10")
    enter(region(gm, "Usual pilot").get_by_label("level"), "5")
    press(gm, "Save")
    expect(toast(gm, "Saved")).to_be_visible()
    _, mule = Hangar().mecha("Mule")
    assert mule.parts == {"main body": 100, "left leg": 60}
    assert (mule.weapons[0].damage, mule.pilot.level) == ("2D6x10", 5)

    press(gm, "Delete Mule")
    gm.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(gm.get_by_role("button", name="Mule")).to_have_count(0)
    assert not Hangar().has("Mule")


def test_a_pasted_stat_block_is_corrected_before_it_is_saved(server, visit):
    gm = visit.gm("/hangar")
    gm.get_by_role("button", name="Paste a stat block").click()
    block = Path(__file__).parent.parent / "content/statblocks/flattened.txt"
    gm.get_by_role("textbox", name="Stat block").fill(block.read_text("utf-8"))
    gm.get_by_role("button", name="Read it").click()
    expect(gm.locator(".review").first).to_contain_text("is read as 1D4x10")
    enter(gm.get_by_label("Mecha's name"), "Pasted")
    enter(region(gm, "Parts").get_by_label("M.D.C.", exact=True).first, "77")
    assert not Hangar().has("Pasted")
    press(gm, "Save")
    expect(toast(gm, "Saved")).to_be_visible()
    data = duel()
    data["units"][1]["mecha"] = "Pasted"
    with server.table(server.fight(data)) as table:
        assert 77 in table.status().units[1].parts.values()


def test_each_of_several_pasted_mecha_waits_its_turn(visit):
    gm = visit.gm("/hangar")
    gm.get_by_role("button", name="Paste a stat block").click()
    blocks = "Newt\nMain Body - 90\n*Eye - 5\n*Destroying it kills the pilot.\nEft\nMain Body - 70"
    gm.get_by_role("textbox", name="Stat block").fill(blocks)
    gm.get_by_role("button", name="Read it").click()
    expect(toast(gm, "2 mecha were read")).to_be_visible()
    press(gm, "Save")
    expect(toast(gm, 'Saved "Newt"')).to_be_visible()
    gm.locator(".unsaved").get_by_role("button", name="Eft").click()
    expect(gm.get_by_label("Mecha's name")).to_have_value("Eft")
    press(gm, "Save")
    expect(toast(gm, 'Saved "Eft"')).to_be_visible()
    assert Hangar().mecha("Newt")[1].parts["eye"].if_lost.kills_pilot
    assert Hangar().mecha("Eft")[1].parts["main body"] == 70


def test_house_rules_are_edited_checked_and_offered_to_the_builder(server, visit):
    gm = visit.gm("/house-rules")
    enter(gm.get_by_label("title"), "Tuesday night")
    gm.get_by_text("Drop rules").click()
    gm.get_by_label("Ejection When a mecha is destroyed").click()
    gm.get_by_text("Options", exact=True).click()
    enter(gm.get_by_label("roll cost"), "7")
    expect(gm.get_by_role("alert").first).to_contain_text("Roll cost: enter a number from 0 to 1")
    press(gm, "Save")
    expect(gm.locator(".toast.refusal")).to_be_visible()
    enter(gm.get_by_label("roll cost"), "1")
    enter(gm.get_by_label("times, row 1"), "3")
    press(gm, "Save")
    expect(toast(gm, "Saved")).to_be_visible()
    book = load_rulebook(str(server.home / "house-rules/tuesday-night.toml"))
    assert "frontiers.ejection" not in book.rules and book.options["roll_cost"] == 1
    assert [row["times"] for row in book.tables["bursts"].rows] == [3, 5, 10]

    visit.open(gm, "/house-rules")
    gm.get_by_role("button", name="Tuesday night").click()
    expect(gm.get_by_label("times, row 1")).to_have_value("3")
    visit.open(gm, "/build?open=first-contact")
    gm.get_by_role("button", name="Tuesday night").click()
    expect(region(gm, "Briefing")).to_contain_text("tuesday-night")


def test_the_reference_finds_a_rule(visit):
    gm = visit.gm("/rules")
    expect(gm.locator("article", has_text="CL-5").first).to_be_visible()
    enter(gm.get_by_label("Find"), "pc-9")
    expect(gm.locator(".reference article")).to_have_text([re.compile("^PC-9.*as written")])


def test_revoking_the_gms_link_locks_out_every_other_browser(browser, tmp_path):
    server = Server(tmp_path / "table")
    visit = Visitors(browser, server)
    try:
        here, there = visit.gm(), visit.gm(f"/fight/{server.fight(duel())}")
        here.get_by_role("button", name="Revoke the GM's link").click()
        with here.expect_event("load"):
            here.get_by_role("dialog").get_by_role("button", name="Revoke").click()
        expect(here.locator("h1")).to_have_text("Ready room")
        expect(there.locator("h1")).to_have_text("No entry")
        assert server.api("/fights")[0] == 401
    finally:
        visit.leave()
        server.kill()


def test_removing_a_unit_spares_what_is_typed_for_the_next(visit):
    gm = visit.gm("/build")
    gm.get_by_role("button", name="New encounter").click()
    wanted = gm.get_by_label("Add to Attackers")
    enter(wanted, "1 Battle Pod")
    expect(wanted).to_have_value("")
    wanted.fill("9 Battle Pods")
    remove = region(gm, "Attackers").get_by_label("Remove Battle Pod")
    remove.click()
    expect(remove).to_have_count(0)
    expect(wanted).to_have_value("9 Battle Pods")
