"""Maps in the browser: at the table, and in the making."""

import io
import itertools
import math
import tomllib

import pytest
from PIL import Image
from playwright.sync_api import expect

from chart_rig import chart, drag, drawn_at, label_faults, tap, tap_token, token
from map_rig import depot
from tiltdodge import load_scenario
from webrig import duel, enter, press, region, serious_faults, toast


def behind_the_depot(fog=False, more=()):
    data = duel(more=more, map={"size": [1000, 1000], "terrain": [depot()], "fog": fog})
    data["units"][0]["position"], data["units"][1]["position"] = [300, 500], [713, 500]
    return data


def where(server, name, wanted):
    with server.table(name) as table:
        return next(unit.position for unit in table.status().units if unit.name == wanted)


@pytest.mark.rule("BF-3", "BF-8")
def test_a_player_tries_a_move_sees_the_odds_from_there_and_fires(server, visit):
    name = server.fight(behind_the_depot())
    kim = visit.player(name, "kim")
    prompt = kim.locator(".map-prompt")
    tap_token(kim, "Pod")
    expect(prompt).to_contain_text("Pod: 413 m, out of sight behind Depot")
    drag(kim, (300, 500), (500, 700))
    expect(prompt).to_contain_text("in the open")
    expect(kim.locator(".route.preview")).to_have_count(1)
    expect(kim.locator(".map-label", has_text="Pod")).to_contain_text("%")
    assert where(server, name, "Ash") == (300, 500)
    assert label_faults(kim) == serious_faults(kim) == []
    kim.locator(".go button").click()
    expect(kim.get_by_role("log")).to_contain_text("Ash fires cannon at Pod")
    assert math.dist(where(server, name, "Ash"), (500, 700)) < 10


@pytest.mark.rule("BF-11")
def test_a_shot_at_terrain_shows_its_odds(server, visit):
    data = behind_the_depot()
    data["map"]["terrain"] = [depot(mdc=50)]
    kim = visit.player(server.fight(data), "kim")
    tap(kim, 500, 500)
    expect(kim.locator(".map-prompt")).to_contain_text("Depot: 80.0% to hit")
    press(kim, "fire cannon at Depot")
    expect(kim.get_by_role("log")).to_contain_text("Ash takes aim at Depot")


def test_on_a_phone_each_unit_of_a_crowd_is_seen_named_and_tapped(server, visit):
    name = server.fight(load_scenario("last-convoy"))
    gm = visit.gm(f"/fight/{name}", width=390)
    with server.table(name) as table:
        units = [unit.name for unit in table.status().units]
    expect(gm.locator(".map-label.piece.placed")).to_have_count(len(units))
    assert label_faults(gm) == []
    boxes = [token(gm, unit).bounding_box() for unit in units]
    pairs = itertools.combinations([(box["x"], box["y"]) for box in boxes], 2)
    assert min(itertools.starmap(math.dist, pairs)) > 27
    prompt = gm.locator(".map-prompt").bounding_box()
    assert max(box["y"] + box["height"] / 2 for box in boxes) < prompt["y"]
    for bus in ("Bus 4", "Bus 2"):
        tap_token(gm, bus)
        expect(region(gm, bus)).to_be_visible()


def test_a_unit_whose_label_has_no_place_wears_its_number(server, visit):
    data = behind_the_depot(
        more=[{"name": "Scout", "side": "Raiders", "mecha": "pod", "count": 30}]
    )
    kim = visit.player(server.fight(data), "kim")
    crowded_out = kim.locator(".map-label.piece:not(.placed) b", has_text="Scout")
    expect(kim.locator('.token[data-badge=""]').first).to_be_visible()
    name = crowded_out.first.text_content()
    expect(token(kim, name)).to_have_attribute("data-badge", name.split()[-1])
    assert label_faults(kim) == []


def test_the_nearest_enemy_is_aimed_at_until_another_is_picked(server, visit):
    data = duel(more=[{"name": "Scout", "side": "Raiders", "mecha": "pod"}])
    data["map"] = {"size": [1000, 1000]}
    for unit, east in zip(data["units"], (100, 900, 400), strict=True):
        unit["position"] = [east, 500]
    kim = visit.player(server.fight(data), "kim")
    expect(kim.locator(".go button")).to_contain_text("at Scout")
    tap_token(kim, "Pod")
    expect(kim.locator(".go button")).to_contain_text("at Pod")


def test_a_move_is_made_by_keyboard(server, visit):
    name = server.fight(behind_the_depot())
    kim = visit.player(name, "kim")
    token(kim, "Ash").focus()
    kim.keyboard.press("ArrowUp")
    move = kim.locator(".map-prompt span", has_text="A move of")
    one_step = move.inner_text()
    kim.keyboard.press("ArrowUp")
    expect(move).not_to_have_text(one_step)
    kim.keyboard.press("Enter")
    expect(kim.locator(".token.in-hand")).to_have_count(0)
    press(kim, "Move here")
    expect(kim.get_by_role("log")).to_contain_text("Ash moves to 300, ")
    assert where(server, name, "Ash")[1] > 500


@pytest.mark.rule("BF-12", "BF-14")
def test_neither_the_gms_drag_nor_a_route_through_fog_tells_a_player_anything(server, visit):
    name = server.fight(behind_the_depot(fog=True))
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "kim")
    drag(gm, (713, 500), (650, 500))
    expect(gm.get_by_role("log")).to_contain_text("places Pod")
    # From there Ash would see it, but has not yet gone.
    drag(kim, (300, 500), (600, 700))
    expect(kim.get_by_role("button", name="Move here")).to_be_visible()
    press(gm, "Add terrain")
    expect(gm.locator("[data-pointer=draw]")).to_be_visible()
    drag(gm, (200, 400), (260, 460))
    enter(gm.get_by_label("name", exact=True), "Shed")
    expect(kim.locator(".terrain.building.shape")).to_have_count(2)
    assert "Pod" not in "".join(kim.heard)
    tap(gm, 500, 500)
    press(gm, "Set M.D.C.")
    enter(gm.get_by_role("spinbutton"), "45")
    expect(gm.get_by_role("log")).to_contain_text("sets the M.D.C. of Depot to 45")
    expect(gm.locator(".q-dialog")).to_have_count(0)
    tap(gm, 480, 520)
    press(gm, "Remove Depot")
    expect(token(kim, "Pod")).to_be_visible()


def test_a_new_gm_fires_in_a_generated_city_after_two_lines_and_five_clicks(server, visit):
    gm = visit.gm("/")
    gm.get_by_role("link", name="Build an encounter").click()
    gm.wait_for_function("location.pathname == '/build' && window.did_handshake")
    for side, units in (("Defenders", "VF-1A"), ("Attackers", "2 Battle Pods")):
        enter(gm.get_by_label(f"Add to {side}"), units)
        expect(gm.get_by_label(f"Add to {side}")).to_have_value("")
    press(gm, "city")
    expect(gm.locator(".shape.building")).to_have_count(60)
    press(gm, "Start the fight")
    gm.wait_for_url("**/fight/*")
    # Whoever has the initiative sees no one yet, and will from up the street.
    expect(gm.locator(".map-prompt")).to_contain_text("No enemy is in sight")
    tap(gm, 1270, 900)
    gm.locator(".go button").click()
    expect(gm.get_by_role("log")).to_contain_text(" fires ")


def test_a_fight_is_built_in_a_generated_city(server, visit):
    gm = visit.gm("/build")
    for side, units in (("Defenders", "VF-1A"), ("Attackers", "2 Battle Pods")):
        enter(gm.get_by_label(f"Add to {side}"), units)
        expect(gm.get_by_label(f"Add to {side}")).to_have_value("")
    press(gm, "city")
    drag(gm, drawn_at(gm, "Battle Pod 2"), (1900, 700))
    expect(gm.get_by_role("button", name="Remove Battle Pod 2")).to_be_visible()
    assert serious_faults(gm) == []
    press(gm, "building")
    expect(gm.locator("[data-pointer=draw]")).to_be_visible()
    drag(gm, (1850, 650), (1950, 750))
    expect(region(gm, "Briefing")).to_contain_text("Building 61")
    press(gm, "select")
    expect(gm.locator("[data-pointer=draw]")).to_have_count(0)
    drag(gm, (1900, 700), (1900, 900))
    press(gm, "Start the fight")
    gm.wait_for_url("**/fight/*")
    expect(gm.locator(".shape.building")).to_have_count(61)
    name = gm.url.rpartition("/")[2]
    assert math.dist(where(server, name, "Battle Pod 2"), (1900, 900)) < 10


def test_a_picture_is_traced_scaled_and_saved(server, visit):
    gm = visit.gm("/maps")
    Image.new("RGB", (400, 200), "olive").save(photo := io.BytesIO(), "JPEG", comment="private")
    for content in (b"<svg/>", photo.getvalue()):
        with gm.expect_file_chooser() as chooser:
            press(gm, "Picture")
        chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content})
        expect(toast(gm, "not a PNG, JPEG, WebP or GIF")).to_be_visible()
    expect(gm.get_by_label("depth (m)")).to_have_value("1000")
    assert chart(gm).locator("img").get_attribute("src").startswith("data:image/webp")
    press(gm, "woods")
    expect(gm.locator("[data-pointer=draw]")).to_be_visible()
    for corner in ((200, 200), (800, 800), (800, 200), (200, 800), (200, 200)):
        tap(gm, *corner)
    expect(toast(gm, "crosses itself")).to_be_visible()
    drag(gm, (200, 200), (800, 800))
    expect(gm.get_by_label("name", exact=True)).to_have_value("Woods 1")
    enter(gm.get_by_label("picture's width (m)"), "1 km")
    expect(gm.get_by_label("depth (m)")).to_have_value("500")
    press(gm, "Save the map")
    expect(toast(gm, "Saved")).to_be_visible()
    [saved] = (server.home / "maps").glob("*.toml")
    [woods] = tomllib.loads(saved.read_text())["map"]["terrain"]
    assert math.dist(woods["shape"][2], (400, 400)) < 5
