"""A campaign by clicks alone: for its GM, and for a player with one link."""

import base64
import io
import os
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tiltdodge import Campaign, InputError, Table, load_scenario
from tiltdodge.web.campaign.portraits import reencoded
from tiltdodge.web.mecha.diagram import _HULLS
from tiltdodge.web.tokens import Holder, Tokens
from webrig import (
    Server,
    Visitors,
    answered,
    choose,
    duel,
    enter,
    press,
    region,
    serious_faults,
    still_loading,
    toast,
)

TERN = """Name: Odile Vance
Callsign: Tern
Level: 1
IQ: 12  ME: 11  MA: 9  PS: 14  PP: 20  PE: 13  PB: 10  Spd: 16
Hit Points: 18
SDC: 31
Hand to Hand: Expert
Afraid of deep water
"""
NAMELESS = "Level: 2\nI.Q. 10, P.P. 14, P.E. 12\nHit Points: 21\nS.D.C.: 25\n"


def dialog(page):
    return page.locator(".card.dialog")


def entry(page, name):
    return page.get_by_role("article", name=name, exact=True)


def follow(page, name, scope=None, by="link"):
    """Click something that loads another page."""
    with page.expect_navigation():
        (scope or page).get_by_role(by, name=name, exact=True).click()
    page.wait_for_function("window.did_handshake")


def squadron(server, **ash):
    """First contact's Skull side, in which Kim plays Ash. Returns its name and its file."""
    name = f"skull-{os.urandom(4).hex()}"
    path = (server.home / "campaigns" / f"{name}.campaign").resolve()
    path.parent.mkdir(exist_ok=True)
    campaign = Campaign.create(path, "Skull", load_scenario("first-contact"), "Skull")
    campaign.edit_character("Ash", {"player": "Kim"} | ash)
    return name, campaign


def link_of(server, name, campaign, player="Kim"):
    path = (server.home / "campaigns" / f"{name}.campaign").resolve()
    return f"/join/{Tokens(server.home / 'tokens.db').of(Holder(str(path), player, campaign.id))}"


def paste(gm, text, model):
    press(gm, "Paste a sheet")
    dialog(gm).get_by_label("Sheet").fill(text)
    dialog(gm).get_by_label("New machine").select_option(model)


def deploy(gm):
    press(gm, "Deploy")
    choose(dialog(gm).get_by_label("Scenario"), "first-contact")
    follow(gm, "Launch", by="button")


def damage(gm, unit, points):
    gm.locator(f'[data-unit="{unit}"]').click()
    expect(region(gm, unit)).to_be_visible()
    press(region(gm, unit), "damage")
    enter(dialog(gm).locator("[name=dice]"), str(points))
    expect(dialog(gm)).to_be_hidden()


def pass_until(gm, unit):
    while not region(gm, f"{unit}'s turn").is_visible():
        seen = gm.locator("[data-seen]").get_attribute("data-seen")
        press(gm, "Next")
        expect(gm.locator("[data-seen]")).not_to_have_attribute("data-seen", seen)


def win(gm):
    press(gm, "Rulings")
    press(gm, "Declare a winner")
    dialog(gm).locator("[name=side]").select_option("Skull")
    press(gm, "Apply")
    follow(gm, "Debrief")


@pytest.fixture
def own_server(tmp_path, browser):
    server = Server(tmp_path / "table")
    visitors = Visitors(browser, server)
    yield server, visitors
    visitors.leave()
    server.kill()
    assert (server.errors(), visitors.faults) == ("", [])


def test_a_new_gm_runs_three_missions_and_finds_all_as_it_was_after_a_restart(own_server):
    server, visit = own_server
    gm = visit.gm()
    press(gm, "New campaign")
    dialog(gm).get_by_label("Name").fill("Night Owls")
    follow(gm, "Create", by="button")

    paste(gm, TERN, "VF-1J")
    follow(gm, "Add", by="button")
    expect(gm.locator(".review", has_text="Not read")).to_contain_text("Afraid of deep water")
    follow(gm, "Night Owls")
    paste(gm, NAMELESS, "VF-1A")
    press(gm, "Add")
    expect(toast(gm, "gives no name")).to_be_visible()
    dialog(gm).get_by_label("Name", exact=True).fill("Rook")
    follow(gm, "Add", by="button")
    follow(gm, "Night Owls")

    deploy(gm)
    damage(gm, "Tern", 110)
    win(gm)
    expect(entry(gm, "Odile Vance")).to_contain_text("main body 140")
    enter(entry(gm, "Odile Vance").get_by_label("experience"), "lots")
    expect(gm.locator(".save-bar")).to_contain_text("enter a whole number")
    enter(entry(gm, "Odile Vance").get_by_label("experience"), "1,000")
    expect(gm.locator(".save-bar")).not_to_contain_text("enter a whole number")
    visit.open(gm, gm.url.removeprefix(server.url))
    follow(gm, "Bring it home", by="button")
    expect(entry(gm, "VF-1J 1")).to_contain_text("140 / 250")

    press(entry(gm, "Odile Vance"), "Level up")
    expect(dialog(gm)).to_contain_text("+1D6")
    enter(dialog(gm).get_by_label("Your own D6 for hit points"), "4")
    expect(entry(gm, "Odile Vance")).to_contain_text("Level 2")

    deploy(gm)
    pass_until(gm, "Rook")
    press(gm, "leave")
    press(gm, "eject")
    gm.locator(".go button", has_text="eject").click()
    expect(gm.get_by_role("log")).to_contain_text("ejects")
    pass_until(gm, "Tern")
    gm.locator(".verbs .chip", has_text="pick").click()
    gm.locator(".go button", has_text="pick").click()
    expect(gm.get_by_role("log")).to_contain_text("picks up")
    win(gm)
    expect(entry(gm, "Rook").get_by_label("fate")).to_have_value("fit")
    entry(gm, "Rook").get_by_label("machine lost").check()
    follow(gm, "Bring it home", by="button")
    expect(entry(gm, "Rook")).to_contain_text("no machine")
    expect(entry(gm, "VF-1A 1")).to_have_count(0)

    press(entry(gm, "VF-1J 1"), "Repair")
    expect(entry(gm, "VF-1J 1")).to_contain_text("250 / 250")
    press(gm, "Add a machine")
    dialog(gm).get_by_label("Model").select_option("VF-1S")
    press(gm, "Add")
    expect(entry(gm, "VF-1S 1")).to_contain_text("Rook")

    deploy(gm)
    damage(gm, "Rook", 35)
    win(gm)
    follow(gm, "Bring it home", by="button")
    expect(gm.locator(".heading")).to_contain_text("3 missions flown")
    expect(region(gm, "Journal")).to_contain_text("lost VF-1A 1")
    before = gm.locator(".page").inner_text()
    assert serious_faults(gm) == []

    gm.goto("about:blank")
    server.kill()
    server.start()
    visit.open(gm, "/")
    follow(gm, "Open", entry(gm, "night-owls"))
    assert gm.locator(".page").inner_text() == before
    follow(gm, "Sheet", entry(gm, "Odile Vance"))
    expect(region(gm, "Body")).to_contain_text("22 / 22")


def test_the_bundled_campaign_begins_in_one_click_and_proposes_each_mission(own_server):
    _, visit = own_server
    gm = visit.gm()
    expect(gm.locator(".page .card").first).to_contain_text("Skull Flight")
    follow(gm, "Begin the campaign", by="button")
    expect(region(gm, "Roster").locator("article")).to_have_count(4)
    expect(gm.locator(".sortie")).to_contain_text("3 missions to go")
    follow(gm, "Deploy", by="button")
    damage(gm, "Wren", 20)
    win(gm)
    assert serious_faults(gm) == []
    follow(gm, "Bring it home", by="button")
    expect(gm.locator(".sortie")).to_contain_text("2 missions to go")
    expect(gm.locator(".sortie")).to_contain_text("Still to repair or rearm: Skull Two.")


def test_one_link_shows_the_sheet_leads_into_the_fight_and_comes_back(server, visit):
    name, campaign = squadron(server)
    campaign.edit_character("Wren", {"notes": "Wren is the traitor"})
    fault = {"name": "dead escape system", "secret": True}
    campaign.edit_machine("Ash", {"wear": {"conditions": [fault]}})
    gm = visit.gm(f"/campaign/{name}")
    expect(region(gm, "Machines")).to_contain_text("dead escape system")
    press(gm, "Invite")
    link = gm.get_by_label("Link for Kim").input_value().removeprefix(server.url)
    press(gm, "Close")
    kim = visit.open(visit.stranger(390), link)
    assert serious_faults(kim) == []

    press(kim, "Edit")
    expect(kim.get_by_label("player", exact=True)).to_have_count(0)
    enter(kim.get_by_label("P.S."), "strong")
    enter(kim.get_by_label("P.P."), "24")
    expect(kim.locator(".save-bar")).to_contain_text("P.S.: enter a whole number")
    expect(region(gm, "Changes")).to_contain_text("pp: 17 to 24")
    enter(kim.get_by_label("P.S."), "15")
    expect(region(gm, "Changes")).to_contain_text("ps: none to 15")
    assert serious_faults(kim) == []
    region(gm, "Changes").locator("li", has_text="pp: 17 to 24").get_by_role("button").click()
    expect(kim.get_by_label("P.P.")).to_have_value("17")
    assert campaign.sheet("Ash").sheet.ps == 15

    token = link.removeprefix("/join/")
    assert server.api("/fights", token=token) == (200, [])
    deploy(gm)
    expect(kim.locator('[data-unit="Ash"]')).to_be_visible()
    assert server.api("/fights", token=token) == (200, [gm.url.rpartition("/")[2]])
    win(gm)
    follow(gm, "Bring it home", by="button")
    expect(region(kim, "Journal")).to_contain_text("First contact")
    assert kim.url == server.url + link
    for secret in ("traitor", "dead escape", name):
        assert secret not in "".join(kim.heard)
    for path in ("", "/download", f"/sheet/{campaign.sheet('Wren').sheet.id}", "/portrait/Wren"):
        assert kim.context.request.get(f"{server.url}/campaign/{name}{path}").status == 403

    press(gm, "Invite")
    press(entry(gm, "Kim"), "Revoke")
    expect(kim.get_by_role("heading", name="No entry")).to_be_visible()


def test_a_link_follows_its_campaign_and_opens_no_other(server):
    name, campaign = squadron(server)
    link, path = link_of(server, name, campaign), campaign.store.path
    campaign.close()
    path.rename(path.with_stem(f"{name}-renamed"))
    assert b"Ash" in server.fetch(link)[1]
    path.with_stem(f"{name}-renamed").unlink()
    other_name, other = squadron(server)
    other.close()
    path.with_stem(other_name).rename(path)
    assert server.fetch(link)[0] == 403


def test_a_sheet_takes_a_stated_total_and_a_portrait_and_prints_on_one_page(server, visit):
    skills = [{"name": f"Skill number {n}", "percent": 50} for n in range(120)]
    name, campaign = squadron(server, skills=skills, notes="A long life.\n" * 150)
    gm = visit.gm(f"/campaign/{name}/sheet/{campaign.sheet('Ash').sheet.id}?edit=1")
    derived = campaign.sheet("Ash")
    enter(gm.get_by_label("dodge in VF-1S 1"), "+11")
    expect(gm.locator(".editor .sums")).to_contain_text("stated")
    stated = campaign.sheet("Ash")
    assert (stated.in_machine["dodge"].value, stated.on_foot) == (11, derived.on_foot)
    enter(gm.get_by_label("dodge in VF-1S 1"), "")
    expect(gm.locator(".editor .sums")).not_to_contain_text("stated")
    assert campaign.sheet("Ash").sheet == derived.sheet

    photograph = io.BytesIO()
    Image.effect_noise((1500, 2000), 90).save(photograph, "JPEG", comment=b"taken at home")
    choose = gm.locator("[data-portrait]")
    choose.set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"words"})
    expect(toast(gm, "not a picture")).to_be_visible()
    choose.set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photograph.getvalue()}
    )
    expect(gm.locator(".editor img.face")).to_be_visible()
    press(gm, "Done")
    expect(gm.locator(".editor")).to_have_count(0)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format=paper))) == 1


def test_a_portrait_keeps_nothing_but_its_pixels():
    sent = io.BytesIO()
    Image.new("RGB", (900, 600), "red").save(sent, "JPEG", comment=b"taken at home")
    kept = reencoded(f"data:image/jpeg;base64,{base64.b64encode(sent.getvalue()).decode()}")
    content = base64.b64decode(kept.removeprefix("data:image/webp;base64,"))
    assert b"taken at home" not in content and Image.open(io.BytesIO(content)).size == (320, 320)
    with pytest.raises(InputError, match="not a PNG"):
        reencoded("data:image/png;base64,PHN2Zz4=")


def test_stores_and_time_put_a_repair_in_the_queue(server, visit):
    name, campaign = squadron(server)
    campaign.edit_machine("Ash", {"wear": {"parts": {"main body": 200}}})
    gm = visit.gm(f"/campaign/{name}")
    press(gm, "Settings")
    gm.get_by_label("Repairs use stores").check()
    gm.get_by_label("Repairs take time").check()
    enter(dialog(gm).get_by_label("armor"), "500")
    expect(region(gm, "Downtime")).to_contain_text("The crew is idle")
    press(entry(gm, "VF-1S 1"), "Details")
    enter(gm.get_by_label("Amount for main body"), "30")
    expect(region(gm, "Downtime")).to_contain_text("main body +30")
    assert serious_faults(gm) == []
    press(gm, "Close")
    # Until it has gone, it keeps the keyboard.
    expect(gm.locator(".q-dialog")).to_have_count(0)
    enter(gm.get_by_label("Days"), "5")
    expect(entry(gm, "VF-1S 1")).to_contain_text("230 / 250")
    expect(region(gm, "Downtime")).to_contain_text("6 January 2010")
    press(gm, "Undo")
    expect(entry(gm, "VF-1S 1")).to_contain_text("200 / 250")


def test_a_campaign_is_downloaded_deleted_and_uploaded(server, visit, tmp_path):
    name, campaign = squadron(server)
    link = link_of(server, name, campaign)
    gm = visit.gm()
    with gm.expect_download() as download:
        entry(gm, name).get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "kept.campaign")
    press(gm, f"Delete {name}")
    press(dialog(gm), "Delete")
    expect(entry(gm, name)).to_have_count(0)
    assert server.fetch(link)[0] == 403
    Table.create(load_scenario("first-contact"), tmp_path / "a.fight").close()
    gm.get_by_label("Upload a campaign").set_input_files(tmp_path / "a.fight")
    expect(toast(gm, "not a saved campaign")).to_be_visible()
    gm.get_by_label("Upload a campaign").set_input_files(tmp_path / "kept.campaign")
    expect(entry(gm, "Ash")).to_contain_text("Kim")


def test_a_character_is_rolled_up_or_filled_in_and_a_machine_is_set_by_hand(server, visit):
    name, campaign = squadron(server)
    gm = visit.gm(f"/campaign/{name}")
    press(gm, "Roll one up")
    dialog(gm).get_by_label("Name", exact=True).fill("<b>Dice</b>")
    dialog(gm).get_by_label("New machine").select_option("VF-1J")
    follow(gm, "Add", by="button")
    expect(gm.get_by_role("heading", level=1)).to_have_text("<b>Dice</b>")
    expect(region(gm, "Combat")).to_contain_text("veritech training")
    assert 3 <= campaign.sheet("<b>Dice</b>").sheet.pe <= 24
    follow(gm, "Skull")

    press(gm, "Fill in a form")
    dialog(gm).get_by_label("Name", exact=True).fill("Quill")
    follow(gm, "Add", by="button")
    press(gm, "Add a skill")
    enter(region(gm, "Skills").get_by_label("percent"), "45%")
    enter(region(gm, "Skills").get_by_label("name"), "Prowl")
    press(gm, "Add a weapon")
    expect(gm.locator(".save-bar")).to_contain_text("Not saved")
    enter(gm.locator(".rows.weapon").get_by_label("damage"), "2D6")
    enter(gm.locator(".rows.weapon").get_by_label("range"), "100 ft")
    expect(gm.locator(".save-bar")).not_to_contain_text("Not saved")
    press(gm, "Done")
    expect(gm.locator(".editor")).to_have_count(0)
    expect(region(gm, "Skills")).to_contain_text("Prowl45%")
    expect(region(gm, "Weapons")).to_contain_text("2D6")
    follow(gm, "Skull")

    press(entry(gm, "VF-1A 1"), "Details")
    dialog(gm).get_by_label("Pilot", exact=True).select_option(label="Quill")
    enter(gm.get_by_label("head / 75"), "10")
    expect(entry(gm, "VF-1A 1")).to_contain_text("10 / 75")
    expect(entry(gm, "Quill")).to_contain_text("VF-1A 1")


def test_a_debriefing_takes_salvage_and_a_prisoner_and_keeps_edits_as_the_roster_moves(
    server, visit
):
    name, campaign = squadron(server)
    scenario = load_scenario("first-contact")
    with campaign.deploy(scenario, "Skull", server.path(name)) as table:
        table.do("now Pod 1 surrender")
        table.do("force winner Skull")
    gm = visit.gm(f"/campaign/{name}")
    follow(gm, "Debrief")
    region(gm, "Salvage").get_by_label("Pod 1").check()
    region(gm, "Recruits").get_by_label("Pod 1").check()
    entry(gm, "Wren").get_by_label("fate").select_option("wounded")
    enter(entry(gm, "Wren").get_by_label("hit points"), "3")
    old, gm = gm, gm.context.new_page()
    with still_loading(gm, old.url):
        enter(entry(old, "Ash").get_by_label("kills"), "Pod 2, Pod 3")
        answered(old)
    expect(entry(gm, "Ash").get_by_label("kills")).to_have_value("Pod 2, Pod 3")
    campaign.edit_character("Anvil", {"name": "Hammer"})
    expect(entry(gm, "Hammer")).to_be_visible()
    follow(gm, "Bring it home", by="button")
    expect(entry(gm, "Wren")).to_contain_text("wounded")
    expect(entry(gm, "Ash")).to_contain_text("2 kills")
    expect(entry(gm, "Pod 1")).to_be_visible()
    expect(entry(gm, "Tactical Battle Pod 1")).to_be_visible()
    assert campaign.sheet("Wren").body["hit points"][0] == 3
    gm.go_back()
    expect(gm.locator(".page")).to_contain_text("no longer under way")


def test_a_mistyped_player_is_unassigned(server, visit):
    name, campaign = squadron(server)
    with campaign:
        campaign.edit_character("Wren", {"player": "Kim"})
    fight = server.fight(
        duel(more=[{"name": "Wren", "side": "Skull", "mecha": "pod", "player": "Kim"}])
    )
    for path in (f"/campaign/{name}", f"/fight/{fight}"):
        gm = visit.gm(path)
        press(gm, "Invite")
        press(entry(gm, "Kim"), "Unassign")
        expect(entry(gm, "Kim")).to_have_count(0)
        expect(dialog(gm).get_by_label("Plays")).to_contain_text(re.compile("Ash.*Wren"))


def test_a_new_machine_is_of_a_model_in_use_and_a_bus_is_drawn_as_a_vehicle(server, visit):
    name, campaign = squadron(server)
    with campaign:
        flown = [machine.model for machine in campaign.status().machines]
    gm = visit.gm(f"/campaign/{name}")
    press(gm, "Add a machine")
    assert dialog(gm).get_by_label("Model").input_value() in flown
    dialog(gm).get_by_label("Model").select_option("Bus")
    press(gm, "Add")
    expect(entry(gm, "Bus 1").locator(".main-body")).to_have_attribute("d", _HULLS["vehicle"])
