"""Every page, at a desk and on a phone: axe finds nothing serious, and nothing spills sideways."""

import pytest
from playwright.sync_api import expect

from tiltdodge import load_scenario
from webrig import duel, region, serious_faults, tile

MAP = {"map": {"size": [1000, 1000]}}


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
        if path.startswith(("/build", "/battle")):
            expect(gm.get_by_role("button", name="Start the fight")).to_be_in_viewport()
    gm.goto(f"{server.url}/join/none")
    check(gm)
    visit.open(gm, "/simulate?scenario=first-contact")
    gm.get_by_label("Fights", exact=True).select_option("100")
    gm.get_by_role("button", name="Simulate").click()
    expect(gm.locator(".outcomes")).to_be_visible(timeout=120_000)
    check(gm)


@pytest.mark.parametrize(
    ("width", "scheme", "field"),
    [(1440, "dark", {}), (390, "light", {}), (1440, "light", MAP), (390, "dark", MAP)],
    ids=["desk-line", "phone-line", "desk-map", "phone-map"],
)
def test_the_fight_screen(server, visit, width, scheme, field):
    name = server.fight(duel("perfect", **field))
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


@pytest.mark.parametrize("scenario", ["furball", "last-convoy"])
def test_a_laptop_shows_the_orders_the_command_bar_and_the_log_at_once(server, visit, scenario):
    gm = visit.gm(f"/fight/{server.fight(load_scenario(scenario))}", width=1280)
    gm.set_viewport_size({"width": 1280, "height": 800})
    for part in (".orders", ".command", "[role=log]"):
        expect(gm.locator(part)).to_be_in_viewport(ratio=0.99)
    assert gm.get_by_role("log").bounding_box()["height"] >= 80
    assert gm.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_keyboard_stays_with_the_orders_through_an_attack(server, visit):
    gm = visit.gm(f"/fight/{server.fight(duel(), rolls=[15])}")
    gm.locator(".go button").press("Enter")
    expect(gm.locator(".orders.question:focus-within")).to_be_visible()
    tile(gm, "none").press("Enter")
    expect(gm.locator(".orders:focus-within")).to_contain_text("Pod's turn")


def test_a_phone_shows_the_orders_then_the_log_then_the_sheet(server, visit):
    kim = visit.player(server.fight(duel()), "Kim")
    tops = [region(kim, name).bounding_box()["y"] for name in ("Ash's turn", "Log", "Ash")]
    assert tops == sorted(tops)
