"""Preparing a fleet action in the browser."""

import re

from playwright.sync_api import expect

from tiltdodge.files.library import load_scenario
from webrig import enter, press, region, serious_faults, toast


def add(page, side, design):
    force = region(page, side)
    rows = force.locator(".fleet-rows > li")
    before = rows.count()
    force.get_by_label(f"Add to {side}").select_option(design)
    press(force, "Add")
    expect(rows).to_have_count(before + 1)


def test_design_a_ship_build_equal_fleets_and_play_the_bot_to_the_end(server, visit):
    gm = visit.gm("/")
    gm.get_by_role("link", name="Fleets").click()
    gm.get_by_role("link", name="Design a ship").click()
    gm.wait_for_function("location.pathname == '/shipyard' && window.did_handshake")
    enter(gm.get_by_label("Design's name"), "Monitor")
    enter(gm.get_by_label("mass", exact=True), "heavy")
    expect(gm.locator("#fault")).to_have_text("Mass: enter a whole number.")
    enter(gm.get_by_label("mass", exact=True), "18")
    gm.get_by_label("class").select_option("A")
    expect(region(gm, "Mass and points")).to_contain_text("A battery")
    gm.get_by_label("how many").select_option("3")
    enter(gm.get_by_label("PDAF", exact=True), "2")
    enter(gm.get_by_label("hull points"), "1")
    enter(gm.get_by_label("thrust", exact=True), "10")
    # 54 for the hull, less 32 for the hull points, 45 for drives, 39 for guns and 6 for PDAF.
    expect(gm.locator(".spending")).to_contain_text("112 pointsSystems: mass 11 of 9, overloaded")
    assert serious_faults(gm) == []
    press(gm, "Save")
    expect(toast(gm, 'Saved "Monitor"')).to_be_visible()

    gm.get_by_role("link", name="Build a battle").click()
    gm.wait_for_function("location.pathname == '/battle' && window.did_handshake")
    enter(gm.get_by_label("budget for each side"), "112 points")
    enter(gm.get_by_label("distance (inches)"), '30"')
    add(gm, "Earth", "Monitor")
    add(gm, "Zentraedi", "Destroyer")
    press(region(gm, "Zentraedi"), "mecha, 24")
    expect(gm.locator("#fault")).to_contain_text('"Zentraedi" spends 116, and may spend 112')
    gm.get_by_label("type").select_option("standard")
    briefing = region(gm, "Briefing")
    expect(briefing.locator(".spending b")).to_have_text(["112 of 112 points"] * 2)
    press(gm, "Add an objective")
    expect(gm.get_by_label("by turn")).to_be_visible()
    expect(briefing).to_contain_text("The chance that Earth wins", timeout=90_000)
    assert serious_faults(gm) == []

    press(gm, "Play Earth against the bot")
    gm.wait_for_url("**/fight/*")
    gm.wait_for_function("window.did_handshake")
    over = gm.locator(".banner.over")
    order = gm.locator(".orders .go").get_by_role("button", name=re.compile("^Monitor (plot|fire)"))
    for _ in range(60):
        expect(over.or_(order).first).to_be_visible()
        if over.count():
            break
        before = gm.get_by_role("log").text_content()
        order.first.click()
        expect(gm.get_by_role("log")).not_to_have_text(before)
        gm.wait_for_timeout(400)
    expect(over).to_contain_text(re.compile("Victory for (Earth|Zentraedi)"))


def test_groups_follow_their_ship_and_the_sheets_print_a_side_to_a_page(server, visit):
    gm = visit.gm("/battle")
    enter(gm.get_by_label("title"), "Picket line")
    add(gm, "Earth", "Light carrier")
    press(region(gm, "Earth"), "mecha, 24")
    expect(gm.get_by_label("ship", exact=True)).to_have_value("Light carrier")
    enter(gm.get_by_label("name", exact=True).first, "Meridian")
    expect(gm.get_by_label("ship", exact=True)).to_have_value("Meridian")
    add(gm, "Zentraedi", "Battleship")
    press(gm, "Balance for a 50% chance")
    expect(toast(gm, "1 x Battleship")).to_be_visible(timeout=120_000)
    press(gm, "Save as a scenario")
    expect(toast(gm, 'Saved "Picket line"')).to_be_visible()
    path = server.home / "scenarios" / "picket-line.toml"
    assert [(group.name, group.ship) for group in load_scenario(path).groups] == [
        ("Mecha", "Meridian")
    ]

    gm.get_by_role("link", name="Status sheets").click()
    carrier = gm.get_by_role("article", name="Meridian")
    checks = carrier.locator(".hull-row small")
    expect(checks).to_have_text(["lost on 6", "lost on 5+", "lost on 4+", "destroyed"])
    expect(carrier.locator(".hull-row i")).to_have_count(35)
    assert serious_faults(gm) == []
    assert len(re.findall(rb"/Type /Page\b", gm.pdf())) == 2
    path.unlink()


def test_a_refitted_starter_is_priced_anew_and_a_starter_battle_is_saved_whole(server, visit):
    gm = visit.gm("/shipyard?open=Frigate")
    enter(gm.get_by_label("PDAF", exact=True), "3")
    expect(gm.locator(".spending b")).to_have_text("68 points")

    visit.open(gm, "/battle?open=boarding-action")
    press(gm, "Add an objective")
    expect(gm.get_by_label("what", exact=True)).to_have_value("Dreadmaw")
    enter(region(gm, "Zentraedi").get_by_label("name", exact=True).first, "Nupetiet")
    expect(gm.get_by_label("what", exact=True)).to_have_value("Nupetiet")
    press(gm, "Details of Kestrel")
    expect(gm.get_by_label("position (x, y)")).to_have_value("-10, -20")
    enter(gm.get_by_label("position (x, y)"), "4, -2.5")
    enter(gm.get_by_label("course (1 to 12)"), "13")
    expect(gm.locator("#fault")).to_contain_text("12 or less")
    enter(gm.get_by_label("course (1 to 12)"), "3")
    press(gm, "Save as a scenario")
    expect(toast(gm, 'Saved "Boarding action"')).to_be_visible()
    path = server.home / "scenarios" / "boarding-action.toml"
    saved = load_scenario(path)
    path.unlink()
    assert saved.designs == load_scenario("boarding-action").designs
    assert (saved.ships[1].position, saved.groups[3].ship) == ((4, -2.5), "Nupetiet")
