"""Work is done in threads and may end in any order. A person's last action has the last word."""

import re
import sqlite3
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from fleet_rig import foe, scenario, ship
from webrig import answered, duel, enter, mdc, press, say, with_faces

_HOLD_BACK = """(text) => {
    const run = runMethod;
    runMethod = (id, name, given) =>
        given[0] === text ? (window.late = () => run(id, name, given)) : run(id, name, given);
}"""


@contextmanager
def held_up(server, name):
    """Meanwhile, any thread that touches the fight waits."""
    with closing(sqlite3.connect(server.path(name))) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


def test_suggestions_for_an_earlier_text_do_not_replace_those_shown(server, visit):
    gm = visit.gm(f"/fight/{server.fight(duel())}")
    line, offered = gm.get_by_role("combobox", name="Command"), gm.locator("#suggestions li")
    gm.evaluate(_HOLD_BACK, "fire")
    line.fill("fire")
    gm.wait_for_function("!!window.late")
    line.fill("fire 9 mis")
    expect(offered).to_have_text(["missiles"])
    gm.evaluate("late()")
    assert offered.all_inner_texts() == ["missiles"]


def test_suggestions_follow_the_fight(server, visit):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    gm.get_by_role("combobox", name="Command").fill("fire cannon at ")
    expect(gm.locator("#suggestions")).to_contain_text("Pod")
    server.api(f"/fights/{name}/orders", {"text": "add 1 Battle Pod to Raiders as Scout"})
    expect(gm.locator("#suggestions")).to_contain_text("Scout")


def test_a_turn_and_a_speed_both_count_when_clicked_before_the_page_is_drawn(server, visit):
    name = server.fight(scenario(ark=ship("Frigate"), hulk=foe("Frigate", (0, 40))))
    gm = visit.gm(f"/fight/{name}")
    both = gm.get_by_role("button", name=re.compile(r"^(P1|\+2)$")).and_(gm.locator(".chip"))
    both.evaluate_all("chips => chips.forEach((chip) => chip.click())")
    expect(gm.get_by_role("button", name="Ark plot P1+2")).to_be_visible()


def test_a_line_and_faces_that_are_typed_during_an_order_are_kept_for_the_next(server, visit):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    with held_up(server, name):
        say(gm, "set Pod main body 99")
        gm.keyboard.type("fire cannon at Pod")
        with_faces(gm, "17")
        answered(gm)
    expect(mdc(gm, "Pod")).to_have_text("99")
    line = gm.get_by_role("combobox", name="Command")
    expect(line).to_have_value("fire cannon at Pod")
    line.press("Enter")
    expect(gm.locator(".lines .total.physical")).to_have_text("20")


def test_slow_work_neither_replaces_nor_closes_a_later_dialog(server, visit):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    with held_up(server, name):
        press(gm, "Post")
        press(gm, "Rulings")
        press(gm.get_by_role("group", name="Raiders"), "hide")
        press(gm, "Close")
        gm.get_by_label("Ash's main body: 250").click()
        (figure := gm.get_by_role("spinbutton", name="main body")).fill("41")
    answered(gm)
    assert figure.all() and figure.input_value() == "41"


def test_the_keyboard_stays_in_the_box_that_adds_units(visit):
    gm = visit.gm("/build?draft=new")
    wanted = gm.get_by_label("Add to Attackers")
    enter(wanted, "Battle Pod")
    expect(wanted).to_have_value("")
    expect(wanted).to_be_focused()
