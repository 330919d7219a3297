"""Maneuvers of the richer sets, reached through buttons that know nothing of them."""

import re

from playwright.sync_api import expect

from webrig import duel, region, tile, with_faces

BURSTS = {"short": {"damage": "3D6", "rounds": 10}, "long": {"damage": "6D6", "rounds": 20}}


def crowded(rules):
    scouts = {"name": "Scout", "side": "Raiders", "mecha": "pod", "count": 3, "defense": "none"}
    data = duel(rules, more=[scouts])
    data["units"][1]["defense"] = "none"
    gun = {"name": "gun", "kind": "gun", "range": 1200, "ammo": 200, "bursts": BURSTS}
    data["mecha"]["trainer"]["weapons"].append(gun)
    return data


def test_perfect_shows_modules_and_offers_sprays_and_paired_weapons(server, visit):
    name = server.fight(crowded("perfect"))
    kim = visit.player(name, "Kim")
    modules = kim.locator('[data-unit="Ash"] .modules span')
    expect(modules).to_have_text(["2", "2", "2", "2"])
    tile(kim, "fire together").click()
    expect(kim.locator(".go")).to_have_text("fire cannon and gun short burst at Pod")
    tile(kim, "spray").click()
    tile(kim, "gun · long").click()
    expect(kim.locator(".go")).to_contain_text("long burst at Pod catching Scout 1 and Scout 2")
    catching = kim.locator(".several")
    catching.locator("summary").click()
    catching.get_by_role("button", name="Scout 1").click()
    expect(kim.locator(".go")).to_contain_text("catching Scout 2")
    catching.get_by_role("button", name="Scout 3").click()
    kim.get_by_role("button", name="catching Scout 2 and Scout 3").click()
    expect(modules).to_have_text(["1", "2", "2", "2"])
    with server.table(name) as table, table.session():
        said = next(table.store.steps(newest_first=True)).text
    assert said == "Ash spray gun long burst at Pod catching Scout 2 and Scout 3"


def test_new_combat_shows_who_tails_whom(server, visit):
    name = server.fight(crowded("new-combat"))
    gm, shared = visit.gm(f"/fight/{name}"), visit.player(name)
    tile(gm, "tail").click()
    tile(gm, "Scout 2").click()
    with_faces(gm, "5 99")
    gm.get_by_role("button", name="tail Scout 2").click()
    expect(shared.locator('[data-unit="Ash"]')).to_contain_text("tailing Scout 2")
    expect(shared.locator('[data-unit="Scout 2"]')).to_contain_text("tailed by Ash")


def test_a_fault_that_the_pilot_does_not_know_of_stays_with_the_gm(server, visit):
    data = crowded(["frontiers", "airframe"])
    data["units"][0]["age"] = 30
    name = server.fight(data)
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    tile(gm, "GM").click()
    expect(tile(gm, "stress")).to_be_visible()
    expect(tile(kim, "GM")).to_have_count(0)
    server.api(f"/fights/{name}/orders", {"text": "give Ash cracked spar with -1 dodge secret"})
    server.api(f"/fights/{name}/orders", {"text": "give Ash rattled"})
    expect(region(gm, "Ash").locator(".conditions li")).to_have_text(
        [re.compile("cracked spar.*secret"), re.compile("rattled")]
    )
    expect(region(kim, "Ash").locator(".conditions li")).to_have_text([re.compile("rattled")])
    assert "cracked" not in "".join(kim.heard)
