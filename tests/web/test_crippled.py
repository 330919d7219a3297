"""What a lost part has cost, on the sheet."""

from playwright.sync_api import expect

from webrig import duel, say


def test_the_sheet_and_its_diagram_say_what_a_lost_part_has_cost(server, visit):
    data = duel()
    data["units"][0] |= {"mecha": "VF-1A", "mode": "battloid"}
    gm = visit.gm(f"/fight/{server.fight(data)}")
    for part in ("left leg", "left wing"):
        say(gm, f"set Ash {part} 0")
    expect(gm.locator('[data-part="left leg"] .cost')).to_have_text(
        "50% speed, no leaping, no kick"
    )
    expect(gm.locator('[data-part="left wing"] .cost')).to_contain_text("fewer missiles")
    expect(gm.locator(".diagram path.leg.lost title").first).to_contain_text("left leg: 50% speed")
