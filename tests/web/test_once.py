"""An action counts once, on the state that its sender saw, and typed text is not lost."""

import re
import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from fleet_rig import foe, scenario, ship
from webrig import answered, choose, duel, mdc, region, say, toast, with_faces


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def slow_double_click(page, button, between):
    """The page has redrawn by its second half."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between()


def hang_up(page):
    page.evaluate("() => { socket.disconnect() }")


def reconnect(page):
    """The page says which message it had last, as it does when it reconnects by itself."""
    page.evaluate("() => { socket.io.emit('reconnect_attempt'); socket.connect() }")


def status(server, name):
    with server.table(name) as table:
        return table.status()


def test_a_double_click_passes_one_turn_and_two_clicks_pass_two(server, visit):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    slow_double_click(gm, named(gm, "Next"), expect(region(gm, "Pod's turn")).to_be_visible)
    say(gm, "set Pod main body 99")
    expect(mdc(gm, "Pod")).to_have_text("99")
    assert status(server, name).turn == "Pod"
    for turn in ("Ash", "Pod"):
        named(gm, "Next").click()
        expect(region(gm, f"{turn}'s turn")).to_be_visible()


def test_a_quick_gms_lines_all_count_but_for_a_repeat_and_an_unread_question(server, visit):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    hang_up(gm)
    for text in ("set Pod main body 99", "pass", "pass", "set Ash head 7"):
        say(gm, text)
    reconnect(gm)
    expect(gm.get_by_role("log")).to_contain_text("Ash's head")
    now = status(server, name)
    assert (now.turn, now.units[1].parts["main body"]) == ("Pod", 99)

    with_faces(gm, "15")
    hang_up(gm)
    for text in ("fire cannon at Ash", "none"):
        say(gm, text)
    reconnect(gm)
    expect(region(gm, "Ash must answer")).to_be_visible()
    expect(gm.locator(".toast", has_text="stale")).not_to_have_count(0)
    say(gm, "set Ash head 8")
    expect(gm.get_by_role("combobox", name="Command")).to_have_value("")
    assert status(server, name).waiting is not None


def test_after_an_undo_a_player_gives_another_order(server, visit):
    name = server.fight(duel())
    kim = visit.player(name, "Kim")
    named(kim, "Next").click()
    expect(kim.get_by_role("log")).to_contain_text("Ash passes")
    with server.table(name) as table:
        table.undo()
    named(kim, "fire cannon at Pod").click()
    expect(kim.get_by_role("log")).to_contain_text("Ash fires")


def test_the_survivors_are_carried_over_once(server, visit):
    name = server.fight(duel())
    with server.table(name) as table:
        table.do("force winner Skull")
    gm, before = visit.gm(f"/fight/{name}"), len(server.api("/fights")[1])
    named(gm, "Carry the survivors into the next fight").click()
    choose(gm.get_by_label("Scenario"), "first-contact")
    named(gm, "Carry them over").evaluate("button => { button.click(); button.click() }")
    expect(gm.get_by_role("link", name="Go to the fight")).to_be_visible()
    assert len(server.api("/fights")[1]) == before + 1


def test_a_double_click_removes_one_row(server, visit):
    gm = visit.gm("/build?open=furball")
    rows = gm.get_by_role("button", name=re.compile("^Remove (?!the side)")).filter(visible=True)
    count = rows.count()
    slow_double_click(gm, rows.first, lambda: expect(rows).not_to_have_count(count))
    answered(gm)
    assert rows.count() == count - 1


def test_start_and_the_bin_act_once(server, visit):
    def fights():
        return len(server.api("/fights")[1])

    server.fight(duel())
    gm, before = visit.gm(), fights()
    named(gm, "Start").first.evaluate("button => { button.click(); button.click() }")
    gm.wait_for_url("**/fight/*")
    assert fights() == before + 1
    name = gm.url.rpartition("/")[2]
    visit.open(gm, "/")
    bin = named(gm, f"Delete {name}")
    slow_double_click(gm, bin, lambda: expect(bin).to_have_count(0))
    gm.reload()
    assert fights() == before


def test_an_answer_held_up_by_a_lost_connection_is_refused_and_kept(server, visit):
    name = server.fight(duel())
    with server.table(name) as table:
        table.do("now Pod fire cannon at Ash", rolls=[15])
        kim = visit.player(name, "Kim")
        hang_up(kim)
        say(kim, "dodge")
        table.do("none", rolls=[1])
        table.do("now Pod fire cannon at Ash", rolls=[16])
        before = table.status()
        reconnect(kim)
        expect(toast(kim, "stale")).to_be_visible()
        assert table.status() == before
    kim.reload()
    expect(kim.get_by_role("combobox", name="Command")).to_have_value("dodge")


def test_the_api_refuses_a_repeated_order_or_undo(server):
    fight = f"/fights/{server.fight(duel())}"
    for path, body in [("orders", {"text": "pass"}), ("undo", {}), ("redo", {})]:
        body["seen"] = server.api(fight)[1]["seen"]
        assert [server.api(f"{fight}/{path}", body)[0] for _ in range(2)] == [200, 409]


def test_a_dialog_asks_before_it_drops_typed_text(server, visit):
    kim = visit.player(server.fight(duel()), "Kim", width=1440)
    kim.get_by_label("Paste orders").click()
    box = kim.get_by_label("Orders, as they were posted")
    box.fill("1. pass")
    kim.refuses = True
    named(kim, "Fill in a template").click()
    kim.keyboard.press("Escape")
    with kim.expect_event("dialog"):
        kim.evaluate("setTimeout(() => location.reload())")
    assert kim.asked == ["confirm", "confirm", "beforeunload"]
    expect(box).to_have_value("1. pass")
    kim.refuses = False
    named(kim, "Fill in a template").click()
    expect(box).not_to_have_value("1. pass")


def test_done_sets_standing_orders_but_not_over_anothers(server, visit):
    name = server.fight(duel())
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    for page, text in [(gm, "parry"), (kim, "dodge")]:
        page.locator(".standing button").click()
        page.get_by_role("textbox", name="Standing orders").fill(text)
    named(kim, "Done").click()
    expect(kim.get_by_role("dialog")).to_have_count(0)
    named(gm, "Done").click()
    expect(gm.get_by_role("dialog")).to_contain_text('changed elsewhere, to "dodge"')
    assert status(server, name).units[0].standing_orders == "dodge"
    named(gm, "Done").click()
    expect(kim.locator(".standing")).to_contain_text("parry")


def test_a_post_that_was_not_copied_is_not_marked(server, visit, cli):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    say(gm, "pass")
    expect(region(gm, "Pod's turn")).to_be_visible()
    gm.evaluate("delete Navigator.prototype.clipboard")
    named(gm, "Post").click()
    named(gm, "Copy and mark as posted").click()
    expect(toast(gm, "would not copy")).to_be_visible()
    named(gm, "Plain text").click()
    expect(named(gm, "Plain text")).to_have_attribute("aria-pressed", "true")
    assert "Ash passes" in gm.get_by_label("Message 1").input_value()
    named(gm, "Mark as posted").click()
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert "Ash passes" not in cli("post", server.path(name), "--format", "text").stdout


def test_a_page_rides_out_a_lock_that_outlasts_the_tables_patience(server, visit):
    name, other = server.fight(duel()), server.fight(duel())
    kim, late = visit.player(name, "Kim"), visit.stranger()
    with closing(sqlite3.connect(server.path(name))) as db:
        db.execute("BEGIN EXCLUSIVE")
        late.evaluate("address => { setTimeout(() => location.assign(address)) }", kim.url)
        expect(kim.get_by_role("alert")).to_contain_text("busy")
        assert server.api(f"/fights/{other}")[0] == 200
        assert "another program" not in kim.get_by_role("alert").inner_text()
        expect(kim.get_by_role("alert")).to_contain_text("another program is using it")
    expect(region(late, "Ash's turn")).to_be_visible()
    expect(kim.locator(".alarm")).to_have_count(0)
    named(kim, "Next").click()
    expect(kim.get_by_role("log")).to_contain_text("Ash passes")
    assert name not in "".join(kim.heard)


def test_a_page_follows_a_backup_with_as_many_steps(server, visit, tmp_path):
    name, backup = server.fight(duel()), tmp_path / "backup.fight"
    shutil.copy(server.path(name), backup)
    with server.table(name) as table, type(table).open(backup) as other:
        table.do("set Ash main body 11")
        other.do("set Ash main body 22")
    kim = visit.player(name, "Kim")
    expect(mdc(kim, "Ash")).to_have_text("11")
    server.path(name).write_bytes(b"half a copy" * 999)
    expect(kim.get_by_role("alert")).to_contain_text("cannot be used just now")
    assert name not in "".join(kim.heard)
    assert name not in str(server.api(f"/fights/{name}", token=kim.url.rpartition("/")[2]))
    shutil.copy(backup, server.path(name))
    expect(mdc(kim, "Ash")).to_have_text("22")


def test_the_gms_clicks_in_a_fleet_action_reach_only_what_they_name(server, visit):
    ships = {"ark": ship("Frigate", player="Kim"), "sloop": ship("Frigate", (5, 0))}
    foes = {"hulk": foe("Destroyer", (0, 90)), "tarn": foe("Destroyer", (5, 90))}
    name = server.fight(scenario(**ships, **foes))
    gm = visit.gm(f"/fight/{name}")
    gm.locator('[data-unit="Hulk"]').click()
    expect(region(gm, "Orders for Hulk")).to_be_visible()
    named(gm, "The rest hold").click()
    expect(region(gm, "Orders for Ark")).to_be_visible()
    assert [unit.name for unit in status(server, name).units if unit.plotted] == ["Hulk", "Tarn"]

    gm.locator('[data-unit="Tarn"]').click()
    region(gm, "Tarn").get_by_role("button", name="drives").click()
    named(gm, "Halve them").click()
    expect(region(gm, "Tarn").locator(".system.halved")).to_be_visible()

    named(gm, "Rulings").click()
    gm.get_by_role("group", name="Earth").get_by_role("button", name="bot").first.click()
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert [unit.name for unit in status(server, name).units if unit.bot] == ["Sloop"]
