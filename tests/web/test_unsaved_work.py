"""Editors keep every edit, save over nobody's work, and change only what was changed."""

import re

import pytest
from playwright.sync_api import expect

from tiltdodge import load_scenario
from tiltdodge.mecha.content.hangar import Hangar, starters
from tiltdodge.mecha.content.hangar_writer import own_entry
from webrig import Server, Visitors, answered, enter, press, region, still_loading, toast

EDITORS = {"/build": "title", "/hangar": "Mecha's name", "/house-rules": "title"}


def test_unsaved_work_outlasts_a_click_elsewhere_a_reload_and_a_restart(browser, tmp_path):
    server = Server(tmp_path / "table")
    visit = Visitors(browser, server)
    try:
        gm = visit.gm("/hangar")
        for path, label in EDITORS.items():
            visit.open(gm, path)
            enter(gm.get_by_label(label, exact=True), "Half done")
            expect(gm.locator(".unsaved")).to_contain_text("not saved")
        gm.get_by_label("credit").fill("still being typed")
        gm.reload()
        expect(gm.get_by_label("credit")).to_have_value("still being typed")
        press(gm, "New house rules")
        expect(gm.get_by_label("title")).to_have_value("Our table")
        press(gm, "Half done")
        expect(gm.get_by_label("credit")).to_have_value("still being typed")
        gm.goto("about:blank")
        server.kill()
        server.start()
        for path, label in EDITORS.items():
            expect(visit.open(gm, path).get_by_label(label, exact=True)).to_have_value("Half done")
        press(gm, "Discard")
        press(gm.get_by_role("dialog"), "Discard")
        expect(gm.get_by_label("title")).to_have_value("Our table")
        expect(visit.open(gm, "/house-rules").get_by_label("title")).to_have_value("Our table")
    finally:
        visit.leave()
        server.kill()


@pytest.mark.parametrize("edited_before", [False, True])
def test_a_field_that_arrives_while_the_page_reloads_is_shown(visit, edited_before):
    old = visit.gm("/house-rules")
    if edited_before:
        enter(old.get_by_label("title"), "Half done")
        answered(old)
    expect(old).to_have_url(re.compile("draft="))
    new = old.context.new_page()
    with still_loading(new, old.url):
        enter(old.get_by_label("credit"), "came late")
        answered(old)
        old.close()
    expect(new.get_by_label("credit")).to_have_value("came late")


def test_quick_clicks_on_two_chips_both_count(visit):
    gm = visit.gm("/hangar?open=VF-1A")
    gm.get_by_text("Traits and more").click()
    chips = gm.locator('.chip[aria-pressed="false"]:visible')
    names = chips.all_inner_texts()[:2]
    chips.evaluate_all("chips => chips.slice(0, 2).forEach(chip => chip.click())")
    for name in names:
        expect(gm.get_by_role("button", name=name, exact=True, pressed=True)).to_be_visible()


@pytest.mark.parametrize(
    ("path", "file", "text", "label"),
    [
        (
            "/build?open=own/tabs",
            "scenarios/tabs.toml",
            'units = [{name="A", side="a", mecha="VF-1A"}, {name="B", side="b", mecha="VF-1A"}]',
            "distance (m)",
        ),
        ("/hangar?open=Tabs", "hangar/tabs.toml", '[mecha.Tabs]\nbased_on = "VF-1A"', "height (m)"),
        ("/house-rules?open=own/tabs", "house-rules/tabs.toml", 'base = "classic"', "credit"),
    ],
)
def test_the_second_of_two_tabs_is_refused_and_loses_nothing(
    server, visit, path, file, text, label
):
    saved = server.home / file
    saved.parent.mkdir(exist_ok=True)
    saved.write_text(f"# Mine\n{text}\n")
    first = visit.gm(path)
    enter(first.get_by_label(label), "111")
    expect(first.locator(".unsaved")).to_contain_text("not saved")
    second = visit.gm(path)
    enter(second.get_by_label(label), "222")
    expect(second.locator(".unsaved")).to_contain_text("Other unsaved work")
    first.reload()
    expect(first.get_by_label(label)).to_have_value("111")
    press(first, re.compile("^Save( as a scenario)?$"))
    expect(toast(first, "Saved")).to_be_visible()

    press(second, re.compile("^Save( as a scenario)?$"))
    expect(second.get_by_role("dialog")).to_contain_text("has been changed since it was opened")
    press(second, "Save the copy")
    expect(toast(second, "Saved")).to_be_visible()
    assert "111" in saved.read_text() and "# Mine" in saved.read_text()
    assert "222" in saved.with_stem("tabs-copy").read_text()


def test_a_file_changed_meanwhile_is_replaced_only_by_choice_and_is_kept(server, visit):
    saved = server.home / "house-rules/shared.toml"
    saved.parent.mkdir(exist_ok=True)
    saved.write_text('base = "classic"\n')
    gm = visit.gm("/house-rules?open=own/shared")
    enter(gm.get_by_label("credit"), "mine")
    saved.write_text('base = "classic"\ncredit = "theirs"\n')
    press(gm, "Save")
    press(gm, "Replace it with mine")
    expect(toast(gm, "Saved")).to_be_visible()
    assert "mine" in saved.read_text()
    assert "theirs" in next(saved.parent.glob("deleted/*/shared.toml")).read_text()


def test_one_pilot_field_leaves_the_rest_of_the_usual_pilot(server, visit):
    gm = visit.gm("/build?draft=new")
    enter(gm.get_by_label("title"), "Boxer")
    enter(gm.get_by_label("Add to Defenders"), "VF-1A")
    enter(gm.get_by_label("Add to Attackers"), "Battle Pod")
    gm.get_by_label("Pilot and details of VF-1A").click()
    expect(gm.get_by_label("hand to hand")).to_have_value("expert")
    press(gm, "boxing")
    press(gm, "Save as a scenario")
    expect(toast(gm, "Saved")).to_be_visible()
    pilot = load_scenario(server.home / "scenarios/boxer.toml").units[0].unit.pilot
    assert (pilot.level, pilot.hand_to_hand, pilot.training) == (1, "expert", "veritech")
    assert pilot.skills == ["boxing"]


def test_a_variant_shows_and_keeps_what_it_inherits(visit):
    gm = visit.gm("/hangar?open=VF-1A")
    enter(gm.get_by_label("height (m)"), "14")
    press(gm, "Save")
    press(gm, "Change it")
    expect(toast(gm, "Saved")).to_be_visible()
    assert Hangar().mecha("VF-1S")[1].height == Hangar().mecha("Veritech")[1].height == 14

    press(gm, "VF-1S")
    expect(gm.get_by_label("Mecha's name")).to_have_value("VF-1S")
    expect(gm.get_by_label("mobility").first).to_have_value("air")
    expect(gm.get_by_label("height (m)")).to_have_value("14")
    expect(region(gm, "Parts").get_by_label("M.D.C.", exact=True).first).to_have_value("250")
    gm.get_by_text("Traits and more").click()
    press(gm, "autododge")
    expect(gm.locator(".unsaved")).to_contain_text("not saved")
    press(gm, "Save")
    press(gm, "Change it")
    expect(gm.locator(".unsaved")).to_contain_text("No unsaved changes")
    assert Hangar().mecha("VF-1S")[1].traits == ["leap dodge", "autododge"]
    assert not own_entry("VF-1S").mecha.parts

    gm.get_by_label("Remove kick").click()
    expect(gm.locator(".note.warn")).to_contain_text("will be saved whole")
    press(gm, "Save")
    expect(gm.locator(".note.warn")).to_have_count(0)
    whole = Hangar().mecha("VF-1S")[1]
    assert "kick" not in [weapon.name for weapon in whole.weapons]
    assert whole.parts == starters()["VF-1A"].parts


@pytest.mark.parametrize(
    "added", [["Battle Pod"] * 3, ["2 Battle Pods", "Battle Pod", "2 Battle Pods"]]
)
def test_balance_fields_just_what_it_reports(server, visit, added):
    gm = visit.gm("/build?draft=new")
    enter(gm.get_by_label("title"), f"Balanced {len(added[0])}")
    enter(gm.get_by_label("Add to Defenders"), "Soldier")
    for number, text in enumerate(added, 1):
        enter(gm.get_by_label("Add to Attackers"), text)
        expect(region(gm, "Attackers").get_by_label("count")).to_have_count(number)
    press(gm, "Balance for a 75% chance")
    expect(toast(gm, "With 1 x Battle Pod")).to_be_visible()
    expect(region(gm, "Briefing")).to_contain_text("2 units")
    expect(region(gm, "Attackers").get_by_label("count")).to_have_count(1)
