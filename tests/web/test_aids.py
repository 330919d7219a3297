"""Odds, forecasts and the simulator; play by post; and the fight after this one."""

import re

from playwright.sync_api import expect

from tiltdodge import load_scenario, simulate
from webrig import choose, duel, mdc, region, say, tile, toast, with_faces


def test_attacks_and_defenses_show_their_odds(server, visit):
    data = duel()
    data["units"][1]["defense"] = "none"
    name = server.fight(data)
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    # A natural 5 or more hits. 1D6x10 is 35 on average, and doubled on a 20: 35 x 17 / 20.
    expect(tile(gm, "cannon").locator(".odds")).to_have_text("80% hit30 M.D.")
    # Pod's defense is masked for Kim, and the star says so.
    expect(tile(kim, "Pod").locator(".chance")).to_have_text("≤80%*")
    with_faces(gm, "13")
    say(gm, "now Pod fire cannon at Ash")
    # At +2 against 15, a dodge fails on 1 to 12. The damage of Pod's cannon is masked for Kim.
    expect(tile(kim, "dodge").locator(".odds")).to_have_text("60% hit60% harm")
    expect(tile(gm, "dodge").locator(".odds")).to_have_text("60% hit21 M.D.")


def test_the_gm_sees_the_win_chance_move_and_follows_advice(server, visit):
    data = duel()
    data["mecha"]["pod"]["parts"]["main body"] = 10
    gm = visit.gm(f"/fight/{server.fight(data)}")
    skull = region(gm, "Win chance").locator("li", has_text="Skull").locator("b")
    expect(skull).to_have_text(re.compile("99%|100%"))
    gm.get_by_role("button", name="Advice").click()
    best = gm.get_by_role("dialog").locator("td button").first
    expect(best).to_contain_text("Ash fire", timeout=120_000)
    best.click()
    expect(gm.get_by_role("log")).to_contain_text("Ash fires")
    gm.get_by_label("Undo").click()
    expect(toast(gm, "Took back")).to_be_visible()
    say(gm, "force winner Raiders")
    expect(skull).to_have_text("0%")
    points = region(gm, "Win chance").locator("polyline").first.get_attribute("points").split()
    assert float(points[0].split(",")[1]) < 2 and points[-1] == "100.0,100.0"


def test_the_simulator_charts_a_run_and_opens_one_of_its_fights(visit):
    gm = visit.gm("/simulate?scenario=first-contact")
    gm.get_by_label("Fights", exact=True).select_option("100000")
    gm.get_by_role("button", name="Simulate").click()
    gm.get_by_role("button", name="Stop").click()
    expect(toast(gm, "stopped")).to_be_visible()
    gm.get_by_label("Fights", exact=True).select_option("100")
    gm.get_by_label("Seed").fill("7")
    gm.get_by_role("button", name="Simulate").click()
    result = simulate(load_scenario("first-contact"), 100, 7, 1)
    expect(gm.get_by_text("seed 7.")).to_be_visible()
    skull = gm.locator(".outcomes li", has_text="Skull")
    expect(skull.locator("b")).to_have_text(f"{result.wins['Skull']}%")
    melees = range(min(result.length.fights), max(result.length.fights) + 1)
    expect(gm.locator(".histogram b")).to_have_text([*map(str, melees)])
    with gm.expect_download() as download:
        gm.get_by_role("button", name="CSV").click()
    assert "Zentraedi" in download.value.path().read_text("utf-8")
    skull.get_by_role("button").click()
    expect(gm.locator(".banner.over")).to_have_text("Victory for Skull.")


def test_standing_orders_are_read_back_and_answer_at_once(server, visit):
    name = server.fight(duel())
    kim = visit.player(name, "Kim")
    kim.get_by_role("button", name="Standing orders").click()
    dialog = kim.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("juggle")
    dialog.get_by_role("button", name="Set").click()
    expect(dialog.get_by_role("alert")).to_contain_text("juggle")
    dialog.get_by_role("textbox").fill("if 4+ missiles: shoot; otherwise dodge")
    dialog.get_by_role("button", name="Set").click()
    expect(dialog.locator(".read-back")).to_contain_text(re.compile("4.*missiles.*shoot", re.S))
    server.api(f"/fights/{name}/orders", {"text": "now Pod fire cannon at Ash", "rolls": [15]})
    expect(kim.get_by_role("log")).to_contain_text("Ash follows a standing order: dodge")


def test_pasted_orders_are_checked_and_played_and_the_post_is_copied(server, visit):
    ghost = {"name": "Wraith", "side": "Raiders", "mecha": "pod", "hidden": True}
    gm = visit.gm(f"/fight/{server.fight(duel(more=[ghost]))}")
    gm.get_by_label("Paste orders").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("[b]Ash[/b]\n1. Fire 2 missiles at Pdo")
    dialog.get_by_role("button", name="Check").click()
    expect(dialog.locator(".read-back", has_text="Not certain")).to_contain_text("Pdo")
    dialog.get_by_role("textbox").fill("[b]Ash[/b]\nHe grins.\n1. Fire 2 missiles at Pod")
    dialog.get_by_role("button", name="Check").click()
    expect(dialog.locator(".read-back").first).to_contain_text("fire 2 missiles at Pod")
    expect(gm.get_by_role("log")).not_to_contain_text("missiles")
    dialog.get_by_role("button", name="Hand in").click()
    dialog.get_by_role("button", name="Done").click()
    expect(gm.get_by_role("log")).to_contain_text("Ash fires 2 missiles at Pod")

    gm.get_by_role("button", name="Post", exact=True).click()
    dialog.get_by_role("button", name="Copy and mark as posted").click()
    expect(dialog).to_have_count(0)
    copied = gm.evaluate("navigator.clipboard.readText()")
    assert "[b]" in copied and "fires 2 missiles" in copied and "Wraith" not in copied
    gm.get_by_role("button", name="Post", exact=True).click()
    expect(dialog.get_by_label("Message 1")).to_have_value(re.compile("Nothing new has happened"))


def test_survivors_go_on_to_the_next_fight(server, visit):
    name = server.fight(load_scenario("first-contact"))
    with server.table(name) as table:
        table.do("set Ash main body 140")
        table.do("force winner Skull")
    gm = visit.gm(f"/fight/{name}")
    gm.get_by_role("button", name="Carry the survivors").click()
    choose(gm.get_by_label("Scenario"), "first-contact")
    gm.get_by_role("button", name="Carry them over").click()
    expect(gm.get_by_role("dialog")).to_contain_text("Ash arrives with main body 140/250")
    gm.get_by_role("link", name="Go to the fight").click()
    expect(gm.locator(".orders")).to_be_visible()
    expect(mdc(gm, "Ash")).to_have_text("140")
