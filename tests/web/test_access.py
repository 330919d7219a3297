"""Every page, at a desk and on a phone: axe finds nothing serious, and nothing spills sideways."""

import pytest
from playwright.sync_api import expect

from webrig import duel, serious_faults, tile


def check(page):
    assert serious_faults(page) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


@pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (390, "dark")])
def test_the_pages_around_a_fight(server, visit, width, scheme):
    server.fight(duel())
    gm = visit.gm(width=width, scheme=scheme)
    for path in (
        "/",
        "/build?open=furball",
        "/hangar?open=VF-1S",
        "/battle?open=boarding-action",
        "/shipyard?open=Battleship",
        "/library",
        "/house-rules",
        "/rules",
        "/api-docs",
    ):
        check(visit.open(gm, path))
    gm.goto(f"{server.url}/join/none")
    check(gm)
    visit.open(gm, "/simulate?scenario=first-contact")
    gm.get_by_label("Fights", exact=True).select_option("100")
    gm.get_by_role("button", name="Simulate").click()
    expect(gm.locator(".outcomes")).to_be_visible(timeout=120_000)
    check(gm)


@pytest.mark.parametrize(("width", "scheme"), [(1440, "dark"), (390, "light")])
def test_the_fight_screen(server, visit, width, scheme):
    name = server.fight(duel("perfect"))
    with server.table(name) as table:
        table.do("give Ash dazed with -2 strike")
        table.do("set Ash head 0")
    gm = visit.gm(f"/fight/{name}", width=width, scheme=scheme)
    expect(gm.locator(".outlook")).to_contain_text("to hit")
    check(gm)
    for dialog in ("Rulings", "Post", "Invite"):
        gm.get_by_role("button", name=dialog, exact=True).click()
        expect(gm.get_by_role("dialog")).to_be_visible()
        check(gm)
        gm.get_by_label("Close").click()
    server.api(f"/fights/{name}/orders", {"text": "now Pod fire cannon at Ash", "rolls": [18]})
    kim = visit.player(name, "Kim", width=width, scheme=scheme)
    expect(tile(kim, "none")).to_be_visible()
    check(kim)
    check(visit.player(name, width=width, scheme=scheme))
