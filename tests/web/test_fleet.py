"""A fleet action in the browser."""

import math

import pytest
from playwright.sync_api import expect

from chart_rig import drag, label_faults, tap, tap_token
from fleet_rig import battloids, foe, group, scenario, ship
from webrig import serious_faults

# A transport has no guns, and no dice are rolled before the boarding, so the fight is certain.
TRANSPORT = {"transport": {"mass": 40, "thrust": 4, "screens": 1}}


def duel(**more):
    return scenario(
        designs=TRANSPORT | {"cutter": {"mass": 10, "thrust": 6}},
        ark=ship("cutter", (0, -14), velocity=4, player="Kim"),
        hulk=foe("transport", (0, 16), course=6, velocity=5, player="Lee"),
        skull=group("mecha", (0, -6), player="Kim"),
        **more,
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def plot(page, name, turn, speed):
    page.get_by_role("group", name="Turn").get_by_role("button", name=turn, exact=True).click()
    page.get_by_role("group", name="Speed").get_by_role("button", name=speed, exact=True).click()
    press(page, f"{name} plot {turn}{speed}")


def moment(page, text):
    expect(page.locator(".moment")).to_have_text(text)


def piece(server, name, wanted):
    with server.table(name) as table:
        return next(each for each in table.status().units if each.name == wanted)


def keeps_secret(writer, ship, text, *others):
    """The writer's page has the plot. No other page has been sent it, or its track."""
    expect(writer.locator(f'[data-unit="{ship}"]')).to_contain_text(text)
    expect(writer.locator(".route.written")).to_have_count(1)
    for page in others:
        expect(page.locator(f'[data-unit="{ship}"]')).to_contain_text("plotted")
        expect(page.locator(".route.written")).to_have_count(0)


@pytest.mark.rule("FB-1", "FT-3", "FT-12")
def test_two_players_plot_in_secret_for_two_turns_and_board(server, visit):
    name = server.fight(duel())
    kim, lee = visit.player(name, "kim", width=1440), visit.player(name, "lee")
    shared = visit.player(name)

    # Only Kim's ship has the thrust for this plot, so none of Lee's own previews spells it.
    plot(kim, "Ark", "P3", "+3")
    keeps_secret(kim, "Ark", "P3+3", lee, shared)
    assert "P3+3" in "".join(kim.heard)
    assert "P3+3" not in "".join(lee.heard + shared.heard)
    plot(lee, "Hulk", "S1", "-2")
    moment(kim, "Turn 1, groups move")
    expect(lee.get_by_role("log")).to_contain_text("Ark moves (P3+3)")

    press(kim, "battloid")
    tap(kim, 0, 9)
    kim.get_by_role("button", name="Skull transform battloid to").click()
    moment(lee, "Turn 2, plotting")
    skull = piece(server, name, "Skull")
    assert skull.mode == "battloid" and math.dist(skull.position, (0, 4)) < 0.3

    # Kim's own previews could spell Lee's plot, so she looks at her group while he writes it.
    kim.locator('[data-unit="Skull"]').click()
    expect(kim.locator(".preview")).to_have_count(0)
    mark = len(kim.heard), len(shared.heard)
    plot(lee, "Hulk", "P1", "+2")
    keeps_secret(lee, "Hulk", "P1+2", kim, shared)
    assert "P1+2" not in "".join(kim.heard[mark[0] :] + shared.heard[mark[1] :])
    kim.locator('[data-unit="Ark"]').click()
    tap_token(kim, "+5")
    press(kim, "Ark plot +5")

    moment(kim, "Turn 2, groups move")
    tap_token(kim, "Hulk")
    press(kim, "Skull move toward Hulk")
    moment(kim, "Turn 2, groups attack")
    expect(kim.locator(".choice", has_text="board")).to_contain_text("4.0 Battloids aboard")
    for page in (kim, lee):
        assert serious_faults(page) == []
    press(kim, "Skull board Hulk")
    moment(lee, "Turn 2, boarders act")
    with server.table(name) as table:
        aboard = sum(each.craft for each in table.status().units[2:] if each.host == "Hulk")
    assert aboard > 0
    for page in (kim, lee, shared):
        expect(page.locator(".map")).to_contain_text(f"{aboard} aboard")


def test_an_order_in_hand_outlasts_the_enemys_plot(server, visit):
    name = server.fight(duel())
    kim = visit.player(name, "kim")
    press(kim, "S2")
    expect(kim.get_by_role("button", name="Ark plot S2")).to_be_visible()
    with server.table(name) as table:
        table.do("Hulk plot +1")
    expect(kim.locator('[data-unit="Hulk"]')).to_contain_text("plotted")
    expect(kim.get_by_role("button", name="Ark plot S2")).to_be_visible()


def test_without_a_map_the_gm_states_a_range_answers_and_changes_a_sheet(server, visit):
    pieces = {"ark": ship("Frigate"), "hulk": foe("Destroyer"), "<b>skull": battloids()}
    name = server.fight(scenario(top={"map": False}, **pieces))
    gm = visit.gm(f"/fight/{name}")
    expect(gm.locator(".map")).to_have_count(0)
    gm.get_by_label("Range").fill("13")
    expect(gm.locator(".chances")).to_contain_text("0.7 damage")
    press(gm, "Ark fire at Hulk range 13")
    expect(gm.get_by_role("log")).to_contain_text("Ark fires B1 at Hulk, range 13")
    gm.locator('[data-unit="<B>Skull"]').click()
    gm.get_by_label("Range").fill("2")
    press(gm, "<B>Skull board Hulk range 2")
    gm.get_by_role("button", name="decline").click()
    expect(gm.get_by_role("log")).to_contain_text("<B>Skull seeks a way into Hulk")
    gm.locator('[data-unit="Hulk"]').click()
    press(gm, "drives")
    press(gm, "Halve them")
    expect(gm.locator(".system.halved")).to_be_visible()
    assert piece(server, name, "Hulk").thrust == 3


def test_in_a_crowd_labels_keep_apart_a_tap_takes_the_nearest_and_the_gm_drags(server, visit):
    crowd = {f"ship{n}": ship("Frigate", (n % 3 * 2, n // 3 * 2)) for n in range(9)}
    name = server.fight(scenario(**crowd, far=foe("Destroyer", (0, 40))))
    gm = visit.gm(f"/fight/{name}")
    drag(gm, (0, 40), (10, 30))
    expect(gm.get_by_role("log")).to_contain_text("places Far")
    assert math.dist(piece(server, name, "Far").position, (10, 30)) < 0.3
    assert label_faults(gm) == []
    for x, nearest in ((2.6, "Ship4"), (3.4, "Ship5")):
        tap(gm, x, 2)
        expect(gm.locator(".token.picked")).to_have_attribute("data-token", nearest)
        gm.wait_for_timeout(400)
