"""A GM pastes a post, settles its doubtful line, sets a deadline, and writes the reply."""

from playwright.sync_api import expect

import rig
from webrig import press, region


def test_a_doubtful_line_takes_one_click(server, visit):
    ash = {"player": "kim", "initiative": 90, "defense": "none"}
    name = server.fight(rig.scenario_data(ash=ash, pod={"defense": "none"}))
    gm = visit.gm(f"/fight/{name}")
    press(gm, "Paste orders")
    gm.get_by_label("Orders, as they were posted").fill("Ash\nThe sky burns.\n1. Shoot Pod")
    press(gm, "Hand in")
    expect(gm.get_by_role("dialog")).to_contain_text("With which weapon?")
    press(gm.get_by_role("dialog"), "fire cannon at Pod")
    expect(region(gm, "Log")).to_contain_text("Ash fires cannon at Pod")
    gm.get_by_label("Deadline for this melee's orders").fill("2 days")
    press(gm.get_by_role("dialog"), "Set")
    expect(region(gm, "Log")).to_contain_text("wants the orders for melee 1 by")
    gm.keyboard.press("Escape")
    press(gm, "Post")
    press(gm, "phpBB")
    gm.get_by_label("Most characters in a message").fill("500")
    press(gm, "Cut")
    expect(gm.get_by_label("Message 2", exact=True)).to_be_visible()
    assert "[b]Ash:[/b] The sky burns." in gm.get_by_label("Message 1", exact=True).input_value()
