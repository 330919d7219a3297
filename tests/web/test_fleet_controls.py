"""Every fleet order and override has a control, and a battle can be played by clicks alone."""

import re

import pytest
from playwright.sync_api import expect

from fleet_rig import battloids, foe, group, scenario, ship
from tiltdodge.fleet.orders.wording import FOR_GROUPS, FOR_SHIPS, verbs
from tiltdodge.fleet.table.overrides import OVERRIDES
from webrig import press, region, serious_faults

# By phase: a piece, and the button on its card for each verb. A second name is pressed first.
CONTROLS = {
    "plotting": [
        ("Ark", {"plot": "Ark plot steady", "withdraw": "Withdraw", "hold": "The rest hold"}),
        ("Ghost", {"reveal": "Come out of hiding"}),
        ("Tug", {"stay": "Stop withdrawing"}),
    ],
    "groups move": [
        ("Guard", {"launch": "Guard launch", "divert": "Defend the corridors", "hold": "Hold"}),
        ("Skull", {"land": "Land on Ark", "transform": ("guardian", "Skull transform guardian")}),
        ("Wing", {"move": ("3", "Wing face 3")}),
    ],
    "groups attack": [("Skull", {"attack": "Skull attack Hulk", "board": "Skull board Hulk"})],
    "ships fire": [("Ark", {"fire": "Ark fire at Hulk"})],
    "boarders act": [
        ("Party", {"sabotage": "Party sabotage drives", "assault": "Party assault"}),
        ("Party", {"leave": "Leave the ship"}),
    ],
    "crews repel boarders": [("Hulk", {"counterattack": "Hulk counterattack"})],
}


def crowded(server):
    hulk = {"hulk": {"mass": 48, "thrust": 4, "fire_controls": 0}}
    return server.fight(
        scenario(
            designs=hulk,
            ark=ship("Light carrier"),
            tug=ship(at=(20, 0)),
            hulk=foe("hulk"),
            ghost=foe(at=(-20, 30), hidden=True),
            skull=battloids((0, 8)),
            wing=group(at=(-15, -15)),
            guard=group("mecha", ship="Ark"),
            party=group("mecha", aboard="Hulk"),
        )
    )


def named(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def pick(page, piece):
    page.locator(f'[data-unit="{piece}"]').click()
    expect(region(page, piece)).to_be_visible()


def test_every_order_has_a_control(server, visit):
    name, found = crowded(server), set()
    gm = visit.gm(f"/fight/{name}")
    with server.table(name) as table:
        table.do("Tug withdraw")
        for phase, cards in CONTROLS.items():
            while phase not in table.status(lines=0).moment:
                table.do("ready")
            expect(gm.locator(".moment")).to_contain_text(phase)
            for piece, buttons in cards:
                pick(gm, piece)
                card = region(gm, f"Orders for {piece}")
                for verb, label in buttons.items():
                    if verb == "move":
                        card.get_by_label("Facing").select_option(label[0])
                    elif verb == "transform":
                        press(card, label[0])
                    expect(
                        named(card, label if isinstance(label, str) else label[1])
                    ).to_be_visible()
                    found.add(verb)
    assert found == {*verbs(FOR_SHIPS), *verbs(FOR_GROUPS)}


def test_every_override_has_a_control_and_no_click_destroys_unasked(server, visit):
    name = crowded(server)
    with server.table(name) as table:
        for line in ("bot Tug", "disable Ark drives", *(f"disable Ark bay {n}" for n in (1, 2, 3))):
            table.do(line)
        before = table.last_step()
    gm = visit.gm(f"/fight/{name}")
    dialog, labels = gm.get_by_role("dialog"), set()
    for piece in ("Skull", "Ghost", "Tug", "Ark"):
        pick(gm, piece)
        labels |= {*region(gm, piece).locator(".overrides button").all_text_contents()}
    assert serious_faults(gm) == []
    untitled = {"set": "Ark's hull: 35", "disable": "bay 4"}
    for label, words in [
        (untitled["set"], "Ark: hull"),
        (untitled["disable"], "Guard is lost with it"),
        ("drives halved", "Repair"),
        ("remove", "It leaves the battle"),
        ("Rulings", "Reinforcements"),
    ]:
        press(gm, label)
        expect(dialog).to_contain_text(words)
        if label != "Rulings":
            press(dialog, "Cancel")
    labels |= {*dialog.locator("button span").all_text_contents()}
    assert [o.name for o in OVERRIDES if o.title not in labels and o.name not in untitled] == []
    with server.table(name) as table:
        assert table.last_step() == before

    press(dialog, "Reinforcements")
    dialog.get_by_label("ship or group").select_option("Destroyer")
    dialog.get_by_label("side").select_option("Raiders")
    dialog.get_by_label("position").fill("12, 20")
    dialog.get_by_label("shown").select_option("hidden")
    assert serious_faults(gm) == []
    press(dialog, "Apply")
    expect(gm.locator('[data-unit="Destroyer 101"]')).to_contain_text("hidden")


def test_a_plot_warns_of_launches_and_the_gm_pastes_a_post_and_takes_advice(server, visit):
    pieces = {"ark": ship("Light carrier"), "wing": group(ship="Ark")}
    name = server.fight(scenario(options={"turns": 1}, **pieces))
    gm = visit.gm(f"/fight/{name}")
    press(gm, "S1")
    expect(region(gm, "Orders for Ark")).to_contain_text("Wing cannot launch unless it is steady")
    press(gm, "Paste orders")
    gm.get_by_label("Orders, as they were posted").fill("Ark: steady\nWing: launch facing 4")
    press(gm, "Hand in")
    press(gm, "Done")
    press(gm, "Advice")
    press(gm.get_by_role("dialog"), "Hulk plot steady")
    expect(gm.get_by_role("log")).to_contain_text("Wing launches from Ark")


DUEL = """
title = "Picket {width}"
rules = "full-thrust"
distance = 24
options = {{ turns = 4 }}
ships = [
    {{ name = "Ark", side = "Earth", design = "Battleship" }},
    {{ name = "Hulk", side = "Raiders", design = "Destroyer" }},
]
groups = [{{ name = "Red", side = "Raiders", craft = 2 }}]
"""


@pytest.mark.parametrize("width", [1280, 390])
def test_a_battle_against_the_bot_is_played_by_clicks(server, visit, width):
    (server.home / "scenarios").mkdir(exist_ok=True)
    path = server.home / "scenarios" / f"picket-{width}.toml"
    path.write_text(DUEL.format(width=width))
    gm = visit.gm(width=width)
    press(gm.get_by_role("article", name=f"Picket {width}"), "Play Earth against the bot")
    expect(named(gm, "Ark plot steady")).to_be_visible()
    path.unlink()
    title, shots = gm.locator(".title"), 0

    def click(button):
        revision = title.get_attribute("data-revision")
        button.click()
        expect(title).not_to_have_attribute("data-revision", revision)

    expect(gm.locator(".route.written")).to_have_count(0)
    click(named(gm, "Ark plot steady"))
    click(named(gm, "Undo"))
    click(named(gm, "Let the bots go on"))
    while not gm.locator(".banner.over").count():
        go = gm.locator(".orders .go .primary").first
        fires = re.search("fire at", go.text_content())
        click(go)
        if fires and not (shots := shots + 1) > 1:
            result = gm.locator(".results" if width < 600 else ".lines").get_by_text("Ark fires")
            expect(result.last).to_be_in_viewport()
            assert serious_faults(gm) == []
    assert shots > 0
