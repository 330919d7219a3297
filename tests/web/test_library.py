"""The library's pages, and forms as a GM fills them in."""

import re

from playwright.sync_api import expect

from tiltdodge import load_scenario
from tiltdodge.mecha.content.hangar import Hangar
from webrig import duel, enter, press, region, serious_faults, toast

UNITS = 'units = [{name="A", side="a", mecha="Ox"}, {name="B", side="b", mecha="VF-1A"}]\n'


def entry(page, name):
    return page.get_by_role("article", name=name, exact=True)


def shelve(server, path, text):
    (server.home / path).parent.mkdir(exist_ok=True)
    (server.home / path).write_text(text)


def test_a_mecha_is_renamed_deleted_and_brought_back(server, visit):
    shelve(server, "hangar/ox.toml", '[mecha.Ox]\nbased_on = "VF-1A"\n')
    shelve(server, "scenarios/ox-cart.toml", UNITS)
    gm = visit.gm("/hangar?open=Ox")
    enter(gm.get_by_label("Mecha's name"), "Yak")
    press(gm, "Save")
    expect(toast(gm, "Saved")).to_be_visible()
    assert load_scenario(server.home / "scenarios/ox-cart.toml").units[0].unit.mecha == "Yak"
    assert not Hangar().has("Ox")

    visit.open(gm, "/library")
    press(gm, "Delete Yak")
    expect(gm.get_by_role("dialog")).to_contain_text("ox-cart (scenario)")
    press(gm, "Delete")
    expect(entry(gm, "ox-cart")).to_contain_text('there is no mecha "Yak"')
    expect(entry(gm, "ox-cart").get_by_role("link", name="Mend")).to_be_visible()
    assert serious_faults(gm) == []
    press(gm, "Undo")
    expect(entry(gm, "ox-cart").get_by_role("link", name="Edit")).to_be_visible()


def test_a_scenario_is_copied_renamed_downloaded_and_uploaded(server, visit, tmp_path):
    gm = visit.gm("/library")
    region(gm, "Scenarios").get_by_text(re.compile("^Starters")).click()
    press(gm, "Copy First contact")
    enter(gm.get_by_label("Name", exact=True), "Second contact")
    press(gm, "Rename Second contact")
    enter(gm.get_by_label("Name", exact=True), "Third contact")
    with gm.expect_download() as download:
        gm.get_by_label("Download Third contact").click()
    expect(entry(gm, "Second contact")).to_have_count(0)
    download.value.save_as(tmp_path / "sent.toml")
    gm.get_by_label("Upload scenarios").set_input_files(tmp_path / "sent.toml")
    expect(gm.get_by_label("title")).to_have_value("Third contact 2")
    sent = load_scenario(server.home / "scenarios/sent.toml")
    assert sent.units == load_scenario("first-contact").units
    assert server.fetch("/library/download/scenarios?key=own/sent")[0] == 403
    assert server.fetch("/library/upload/scenarios?name=x.toml", b"title = 'x'")[0] == 403


def test_a_broken_file_says_why_and_is_mended_in_the_page(server, visit):
    shelve(server, "scenarios/torn.toml", "distance = far\n")
    gm = visit.gm("/")
    expect(entry(gm, "torn.toml")).to_contain_text("distance = far")
    entry(gm, "torn.toml").get_by_role("link", name="Mend").click()
    expect(gm.get_by_role("alert").first).to_contain_text("line 1")
    gm.wait_for_function("window.did_handshake")
    assert serious_faults(gm) == []
    gm.get_by_label("The file's text").fill("distance = 9\n" + UNITS.replace("Ox", "VF-1S"))
    press(gm, "Save")
    expect(entry(gm, "torn").get_by_role("link", name="Edit")).to_be_visible()
    assert load_scenario(server.home / "scenarios/torn.toml").field.distance == 9


def test_the_editors_open_beside_a_broken_hangar_file(server, visit):
    shelve(server, "hangar/bent.toml", "[mecha.Bent]\nspeed = 'fast'\n")
    gm = visit.gm("/build?open=first-contact")
    expect(region(gm, "Briefing")).to_contain_text("bent.toml", ignore_case=True)
    visit.open(gm, "/hangar?open=VF-1S")
    gm.get_by_role("button", name="bent.toml").click()
    expect(gm.get_by_label("The file's text")).to_have_value(re.compile("fast"))
    gm.wait_for_function("window.did_handshake")
    gm.get_by_label("The file's text").fill('[mecha.Bent]\nbased_on = "VF-1A"\n')
    press(gm, "Save")
    expect(entry(gm, "Bent").get_by_role("link", name="Edit")).to_be_visible()


def test_the_builder_speaks_plainly_and_shows_what_results(server, visit):
    gm = visit.gm("/build?draft=new")
    enter(gm.get_by_label("title"), "Plain words")
    enter(gm.get_by_label("distance (m)"), "1,200 m")
    press(gm, "Add a side")
    for side in ("Defenders", "Attackers", "Side 3"):
        enter(gm.get_by_label(f"Add to {side}"), "VF-1A")
    press(gm, "Remove the side Side 3")
    press(gm, "Remove")
    expect(region(gm, "Side 3")).to_have_count(0)
    attackers = region(gm, "Attackers")
    enter(attackers.get_by_label("count"), "0")
    expect(attackers.get_by_label("count")).to_have_accessible_description(
        "Count: enter a whole number, 1 or more."
    )
    enter(attackers.get_by_label("count"), "7")
    attackers.get_by_label("count").fill("2")  # Before the server has answered.
    expect(region(gm, "Briefing")).to_contain_text("8 units")
    attackers.get_by_label("count").press("Enter")
    press(gm, "Pilot and details of VF-1A")
    enter(gm.get_by_label("level"), "99")
    expect(region(gm, "Defenders")).to_contain_text("Level: enter a whole number, 30 or less.")
    assert serious_faults(gm) == []
    enter(gm.get_by_label("level"), "1")
    attacks = gm.locator(".totals div", has_text="attacks").locator("dd").inner_text()
    press(gm, "Set the totals by hand")
    expect(gm.get_by_label("attacks")).to_have_value(attacks)
    enter(gm.get_by_label("piloting"), "80%")
    press(gm, "Save as a scenario")
    expect(toast(gm, "Saved")).to_be_visible()
    saved = load_scenario(server.home / "scenarios/plain-words.toml")
    assert (saved.field.distance, len(saved.units), saved.units[0].unit.pilot.piloting) == (
        1200,
        3,
        80,
    )


def test_a_skill_with_a_percentage_is_kept_when_another_is_ticked(server, visit):
    pilot = 'pilot = { level = 2, skills = [{ name = "navigation", percent = 55 }] }'
    shelve(server, "hangar/scout.toml", f'[mecha.Pathfinder]\nbased_on = "VF-1A"\n{pilot}\n')
    gm = visit.gm("/hangar?open=Pathfinder")
    press(gm, "boxing")
    press(gm, "Save")
    expect(toast(gm, "Saved")).to_be_visible()
    navigation, boxing = Hangar().mecha("Pathfinder")[1].pilot.skills
    assert (navigation.percent, boxing) == (55, "boxing")


def test_a_guns_bursts_and_a_missiles_figures_are_in_plain_sight(visit):
    gm = visit.gm("/hangar?open=VF-1A")
    gun, missiles = (gm.locator(".rows.weapon > li").nth(at) for at in (0, 3))
    damage = gun.get_by_label("damage").locator("visible=true")
    expect(damage).to_have_count(3)
    expect(damage.first).to_have_value("3D6")
    expect(missiles.get_by_label("damage")).to_have_attribute("placeholder", "1D6x10")
    enter(damage.nth(1), "lots")
    expect(damage.nth(1)).to_have_accessible_description(re.compile('cannot read the dice "lots"'))


def test_find_marks_the_rules_that_are_not_in_force(visit):
    gm = visit.gm("/rules")
    enter(gm.get_by_label("Find"), "ejects")
    expect(gm.locator("article", has_text="MF-51")).to_contain_text("not in force")
    gm.get_by_label("Rules", exact=True).first.select_option("frontiers")
    expect(gm.locator("article", has_text="MF-51")).not_to_contain_text("not in force")


def test_the_simulator_keeps_its_results_on_the_way_back(visit):
    gm = visit.gm("/simulate?scenario=first-contact")
    gm.get_by_label("Fights", exact=True).select_option("100")
    gm.get_by_label("Seed").fill("11")
    press(gm, "Simulate")
    # Until then, the page may show the server's last run.
    expect(gm.get_by_text("seed 11.")).to_be_visible(timeout=120_000)
    before = gm.locator(".outcomes").inner_text()
    gm.get_by_role("button", name="Read fight").first.click()
    gm.wait_for_url("**/fight/*")
    gm.go_back()
    expect(gm.locator(".outcomes")).to_have_text(before, use_inner_text=True)


def test_what_is_gone_leaves_a_way_on(server, visit):
    name = server.fight(duel())
    gm = visit.gm("/simulate?scenario=own/gone")
    expect(gm.locator("select:invalid")).to_have_accessible_name("Scenario")
    visit.open(gm, "/fight/gone").get_by_role("link", name="Home").click()
    expect(entry(gm, name)).to_be_visible()
    server.path(name).unlink()
    press(gm, f"Delete {name}")
    expect(entry(gm, name)).to_have_count(0)


def test_the_carry_dialog_offers_what_will_work(server, visit):
    name = server.fight(duel(["frontiers", "airframe"]))
    with server.table(name) as table:
        table.do("Ash fault 36")
        table.do("force winner Skull")
    gm = visit.gm(f"/fight/{name}")
    press(gm, "Carry the survivors into the next fight")
    offered = gm.get_by_label("Scenario", exact=True)
    expect(offered).to_contain_text("First contact")
    expect(offered).not_to_contain_text(load_scenario("fleet-action").title)
    press(gm, "Carry them over")
    expect(gm.get_by_role("dialog")).to_contain_text("Ash")
    expect(gm.get_by_role("link", name="Go to the fight")).to_be_visible()
