"""A GM and a player at the fight screen, in browsers of their own."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tiltdodge.files.reference import entries
from webrig import Server, Visitors, answered, duel, mdc, region, say, tile, toast, with_faces


def asked_to_defend(server):
    """Pod's 17 to strike waits for Ash's answer."""
    name = server.fight(duel())
    with server.table(name) as table:
        table.do("Ash pass")
        table.do("Pod fire cannon at Ash", rolls=[15])
    return name


@pytest.mark.parametrize(
    "rules", ["classic", "frontiers", "perfect", "new-combat", ["frontiers", "airframe"]], ids=str
)
def test_a_fight_is_played_to_its_end_by_clicking(server, visit, rules):
    name = server.fight(duel(rules))
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    pages, defended = {"Ash": kim, "Pod": gm}, set()
    with server.table(name) as table:
        table.do("now Pod fire cannon at Ash", rolls=[18])
        while not (status := table.status()).over:
            page = pages[status.waiting.unit if status.waiting else status.turn]
            expect(page.locator(f'[data-revision="{status.revision}"]')).to_be_attached()
            if status.waiting:
                defended.add(status.waiting.unit)
                page.locator(".question .tile").first.click()
            elif page.locator(".go button").count():
                page.locator(".go button").click()
            else:
                page.keyboard.press("n")
            expect(page.locator(f'[data-revision="{status.revision}"]')).to_have_count(0)
    assert defended == {"Ash", "Pod"}
    for page in pages.values():
        expect(page.locator(".banner.over")).to_have_text(f"Victory for {status.winner}.")
    expect(mdc(kim, "Ash")).to_have_text(str(status.units[0].parts["main body"]))


def test_an_attack_takes_three_clicks_and_its_total_opens_to_its_workings(server, visit):
    other = {"name": "Scout", "side": "Raiders", "mecha": "pod", "defense": "none"}
    gm = visit.gm(f"/fight/{server.fight(duel(more=[other]))}")
    with_faces(gm, "17 4")
    tile(gm, "cannon").click()
    tile(gm, "Scout").click()
    gm.get_by_role("button", name="fire cannon at Scout").click()
    expect(mdc(gm, "Scout")).to_have_text("97")

    # Case 19: a typed 17 on a +3 strike is 20, not a natural 20, and marked as physical.
    strike = gm.locator(".lines details", has_text="Ash fires cannon at Scout")
    expect(strike.locator(".total.physical")).to_have_text("20")
    strike.locator("summary").click()
    expect(strike.locator(".workings > div").first).to_contain_text("D20 17 physical")
    expect(strike.get_by_text("+3 pilot")).to_be_visible()
    expect(strike.locator(".rule").nth(1)).to_have_text("CL-5")
    strike.get_by_role("button", name="CL-5").first.click()
    expect(gm.get_by_role("dialog")).to_contain_text(entries()["CL-5"].name)


def test_details_of_an_order_and_the_keys_for_repeat_next_undo_and_redo(server, visit):
    data = duel()
    data["units"][1]["defense"] = "none"
    data["mecha"]["pod"]["parts"] = {"main body": 900, "head": 900}
    name = server.fight(data)
    gm = visit.gm(f"/fight/{name}")
    tile(gm, "missiles").click()
    gm.get_by_role("group", name="count").get_by_role("button", name="3").click()
    gm.get_by_role("button", name="fire 3 missiles at Pod").click()
    ammo = gm.get_by_role("button", name=re.compile("Ash's missiles ammo"))
    for key, turn, left in [
        ("n", "Ash", 5),
        ("r", "Pod", None),
        ("u", "Ash", 5),
        ("y", "Pod", None),
    ]:
        expect(gm.locator(".orders h2")).not_to_have_text(f"{turn}'s turn")
        gm.keyboard.press(key)
        expect(gm.locator(".orders h2")).to_have_text(f"{turn}'s turn")
        if left:
            expect(ammo).to_have_text(str(left))
    gm.locator('[data-unit="Ash"]').click()
    expect(ammo).to_have_text("2")
    gm.get_by_label("aim").select_option("head")
    expect(gm.get_by_role("button", name="fire cannon at Ash aim head")).to_be_visible()


def test_a_player_is_asked_with_costs_and_a_reload_keeps_the_question(server, visit):
    name = asked_to_defend(server)
    kim, shared = visit.player(name, "Kim"), visit.player(name)
    kim.reload()
    expect(kim.locator("p.asked")).to_contain_text("Ash faces a hit from Pod (strike 17)")
    expect(tile(kim, "dodge")).to_contain_text("1 action")
    expect(tile(kim, "roll")).to_contain_text("free")
    expect(shared.locator(".banner")).to_contain_text("Waiting for Kim")
    expect(shared.locator(".orders, .command")).to_have_count(0)
    tile(kim, "none").click()
    expect(shared.get_by_role("log")).to_contain_text("Ash makes no defense")


def test_a_killed_server_comes_back_with_the_same_question(browser, tmp_path):
    """Case 1."""
    server = Server(tmp_path / "table")
    visit = Visitors(browser, server)
    try:
        name = asked_to_defend(server)
        gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
        before = server.api(f"/fights/{name}"), region(gm, "Turn order").inner_text()
        # Both pages reload by themselves, which must not cut across the GM's own reload.
        with kim.expect_event("load", timeout=120_000), gm.expect_event("load", timeout=120_000):
            server.kill()
            server.start()
        gm.reload()
        expect(tile(gm, "dodge")).to_be_visible()
        assert (server.api(f"/fights/{name}"), region(gm, "Turn order").inner_text()) == before
        tile(kim, "dodge").click()
        expect(gm.get_by_role("log")).to_contain_text("Ash dodges")

        # Ctrl-C, with pages open and workers at work.
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(120) == 0
    finally:
        visit.leave()
        server.kill()


def test_the_same_answer_twice_costs_one_action(server, visit):
    """Case 22."""
    name = asked_to_defend(server)
    kim = visit.player(name, "Kim")
    tile(kim, "dodge").evaluate("button => { button.click(); button.click() }")
    expect(toast(kim, "stale")).to_be_visible()
    answered(kim)
    with server.table(name) as table:
        assert table.status().units[0].actions == 6


def test_a_player_rolls_their_own_dice(server, visit):
    """Case 19."""
    name = asked_to_defend(server)
    kim = visit.player(name, "Kim")
    kim.get_by_label("Roll my own dice").click()
    expect(kim.get_by_label("Roll my own dice")).to_have_attribute("aria-pressed", "true")
    tile(kim, "dodge").click()
    faces = kim.get_by_label("The faces of your D20")
    faces.fill("21")
    faces.press("Enter")
    expect(toast(kim, "cannot show 21")).to_be_visible()
    faces.fill("16")
    faces.press("Enter")
    expect(kim.locator(".line", has_text="Ash dodges").locator(".physical")).to_have_text("18")
    expect(mdc(kim, "Ash")).to_have_text("250")


def test_the_gm_overrides_numbers_and_brings_reinforcements(server, visit):
    name = server.fight(duel())
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    gm.get_by_label("Ash's main body: 250").click()
    gm.get_by_role("spinbutton", name="main body").fill("41")
    gm.keyboard.press("Enter")
    expect(mdc(kim, "Ash")).to_have_text("41")

    region(gm, "Ash").get_by_role("button", name="condition").click()
    for label, text in {"name": "dazed", "changes": "-2 strke", "melees": "2"}.items():
        gm.get_by_role("dialog").get_by_label(label, exact=True).fill(text)
    gm.get_by_role("button", name="Apply").click()
    expect(toast(gm, 'Did you mean "strike"')).to_be_visible()
    gm.get_by_role("dialog").get_by_label("changes").fill("-2 to strike")
    gm.get_by_role("button", name="Apply").click()
    expect(kim.locator(".conditions")).to_contain_text("-2 strike, through melee 2")

    gm.get_by_role("button", name="Rulings").click()
    gm.get_by_role("button", name="Reinforcements").click()
    for label, text in {
        "count": "2",
        "mecha": "Battle Pods",
        "name": "Wing",
    }.items():
        gm.get_by_role("dialog").get_by_label(label, exact=True).fill(text)
    gm.get_by_role("dialog").get_by_label("side", exact=True).select_option("Raiders")
    gm.get_by_label("shown").select_option("hidden")
    gm.get_by_role("button", name="Apply").click()
    gm.locator('[data-unit="Wing 2"]').click()
    region(gm, "Wing 2").get_by_role("button", name="reveal").click()
    expect(kim.locator("[data-unit]")).to_have_count(3)
    expect(mdc(kim, "Wing 2")).to_have_text("?")


def test_bots_leave_a_player_to_answer_and_the_gm_is_shown_a_loss(server, visit):
    data = duel()
    data["units"][1]["pilot"]["strike"] = 30
    name = server.fight(data)
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    say(gm, "set Ash main body 1")
    expect(mdc(gm, "Ash")).to_have_text("1")
    gm.get_by_role("button", name="Rulings").click()
    expect(gm.get_by_role("group", name="Skull").get_by_text("bot", exact=True)).to_have_count(0)
    gm.get_by_role("group", name="Raiders").get_by_text("bot", exact=True).click()
    expect(kim.get_by_role("log")).to_contain_text("main body")
    expect(gm.locator('[data-unit="Pod"]')).to_contain_text("bot")
    with_faces(gm, "15")
    gm.get_by_role("button", name="Next").click()
    tile(kim, "none").click()
    expect(gm.locator(".alarm")).to_contain_text("Ash is out of the fight")
    gm.get_by_label("Undo").click()
    expect(region(gm, "Pod's turn")).to_be_visible()
    expect(mdc(kim, "Ash")).to_have_text("1")
    gm.get_by_role("button", name="Back past the bots").click()
    expect(toast(gm, "Took back: Ash pass")).to_be_visible()
    expect(region(gm, "Ash's turn")).to_be_visible()


def test_the_command_bar_completes_and_keeps_a_refused_line(server, visit):
    gm = visit.gm(f"/fight/{server.fight(duel())}")
    line = gm.get_by_role("combobox", name="Command")
    gm.keyboard.press("/")
    gm.keyboard.type("fire 9 mis")
    expect(gm.get_by_role("listbox").get_by_role("option")).to_have_text(["missiles"])
    gm.keyboard.press("Tab")
    gm.keyboard.type("at Pod\n")
    expect(gm.locator(".toast.refusal")).to_be_visible()
    expect(line).to_have_value("fire 9 missiles at Pod")
    say(gm, "pass")
    expect(line).to_have_value("")
    line.press("ArrowUp")
    expect(line).to_have_value("pass")


def test_the_command_bar_takes_undo_and_redo_from_the_gm_alone(server, visit):
    name = server.fight(duel())
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    for text, left in (("set Ash main body 11", "11"), ("Undo", "250"), ("redo", "11")):
        say(gm, text)
        expect(mdc(gm, "Ash")).to_have_text(left)
    say(kim, "undo")
    expect(toast(kim, "Only the GM")).to_be_visible()
    say(kim, "help")
    expect(toast(kim, "Tab takes")).to_be_visible()


def test_the_command_line_and_the_server_share_a_fight(server, visit, cli):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    cli("do", server.path(name), "set Pod main body 77")
    expect(mdc(gm, "Pod")).to_have_text("77")
    gm.keyboard.press("n")
    expect(region(gm, "Pod's turn")).to_be_visible()
    assert "It is Pod's turn" in cli("show", server.path(name)).stdout
