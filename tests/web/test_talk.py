"""Speech, checks, stunts and a rescue, by clicks: a GM at a desk and a player on a phone."""

from playwright.sync_api import expect

import rig
from webrig import press, region, serious_faults


def talk(page, verb, secret=False, **fields):
    press(page, "Say or roll")
    form = page.get_by_role("form", name=verb)
    for label, text in fields.items():
        form.get_by_label(label, exact=True).fill(text)
    if secret:
        form.get_by_label("shown").select_option("secret")
    press(form, verb)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_player_speaks_checks_tries_a_stunt_ejects_and_is_picked_up(server, visit):
    ash = {"player": "kim", "initiative": 90}
    name = server.fight(rig.scenario_data(ash=ash, wren={"side": "Skull", "initiative": 60}))
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "kim")
    talk(kim, "Say", line="<b>Tally ho</b>")
    talk(kim, "Check", skill="piloting", modifier="-20")
    talk(gm, "Note", secret=True, note="The bridge is mined")
    talk(gm, "Note", note="Smoke rolls over the ridge.")
    talk(gm, "Roll", dice="2d6")
    expect(region(gm, "Log")).to_contain_text('Ash says, "<b>Tally ho</b>"')
    expect(region(gm, "Log")).to_contain_text("Secret note: The bridge is mined")
    expect(region(kim, "Log")).to_contain_text("Smoke rolls")
    press(kim, "Say or roll")
    expect(kim.get_by_role("form", name="Note")).to_have_count(0)
    assert serious_faults(kim) == []
    press(kim, "Close")

    press(kim, "try")
    kim.get_by_label("stunt", exact=True).fill("kick the crane over")
    kim.get_by_label("stunt", exact=True).press("Enter")
    gm.get_by_role("button", name="check piloting").click()
    expect(region(gm, "Log").get_by_text("Ash checks piloting")).to_have_count(2)
    gm.get_by_role("button", name="partly succeeds").click()
    expect(region(kim, "Log")).to_contain_text("Ash's stunt partly succeeds")

    for unit in ("Wren", "Pod"):
        expect(region(gm, f"{unit}'s turn")).to_be_visible()
        press(gm, "pass")
    press(kim, "leave")
    press(kim, "eject")
    press(kim.locator(".go"), "eject")
    expect(kim.locator('[data-unit="Ash on foot"]')).to_be_visible()
    press(gm, "pick up")
    press(gm, "pick up Ash on foot")
    expect(kim.locator('[data-unit="Ash on foot"]')).to_contain_text("picked up")
    assert "mined" not in "".join(kim.heard)
