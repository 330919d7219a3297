"""Every order, defense and override of every rule set has a control on the fight screen."""

import json
from contextlib import suppress

import pytest
from msgspec.structs import replace

import rig
from map_rig import FLYER, box, depot, on_map
from screen_rig import Screen, act, fields_of, nodes
from tiltdodge import TiltdodgeError
from tiltdodge.core.grammar import Reader
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.orders.slots import Slots
from tiltdodge.mecha.table import talk
from tiltdodge.mecha.table.options import offer
from tiltdodge.table.status import QuestionView
from tiltdodge.web.mecha.order_groups import GROUPS
from tiltdodge.web.mecha.terrain_tools import TerrainTools

BASES = [name for name, file in sets().items() if not file.add_on]
ADD_ONS = [name for name, file in sets().items() if file.add_on]
GUN = {"name": "gun", "kind": "gun", "range": 1200, "bursts": {"short": {"damage": "3D6"}}}
ASH = FLYER | {"modes": rig.MODES, "weapons": [rig.CANNON, GUN, rig.MISSILES, rig.PUNCH]}


def seated(monkeypatch, base, mapped):
    keys = {"ash": ASH, "scout": {}}
    if mapped:
        zones = [{"name": "Bridge", "shape": box(0, 0, 50, 50)}]
        keys = on_map(depot(mdc=100), zones=zones, ash=ASH | {"altitude": 200})
    table = rig.table([base, *ADD_ONS], **keys)
    with table.session() as present:
        referee = present.referee
    return Screen(monkeypatch, table, live=False), referee


def examples(fight, move):
    """Whether or not they are legal just now: most orders are for some rare moment."""
    ash = fight.units[0]
    return list(legality._candidates(Slots(fight, lambda unit: unit is not ash), move, ash))[:1]


def press_on(screen):
    """Unfold, pick and send, as far as there are buttons for it."""
    for tag in ("button.chip.fold", "button.tile", "button.chip"):
        buttons = [n for n in screen.find(tag) if n.attributes.get("aria-expanded") is not True]
        if buttons and not screen.given and not screen.find("form"):
            act(buttons[0].on)
    if not screen.given:
        screen.submit()
    return screen.given.pop()


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("base", BASES)
def test_every_order_and_defense(monkeypatch, base, mapped):
    screen, referee = seated(monkeypatch, base, mapped)
    fight, look = referee.game, screen.look
    asked = QuestionView(1, "Ash", "Ash faces a hit", "G13", [], {})
    for number, move in enumerate([*fight.rules.maneuvers, *fight.rules.defenses]):
        orders = examples(fight, move)
        assert orders, f"nothing is ever listed for {move.syntax[0]}"
        waiting = replace(asked, id=number + 1) if orders[0].defense else None
        status = replace(look.status, waiting=waiting, revision=number + 100)
        act(screen.refresh, look._replace(status=status, options=[offer(orders[0], 1)]))
        text = press_on(screen)
        # And as a form, which is how it goes once any detail is filled in.
        option = screen.look.options[0]
        for sent in (text, wording.as_form(option.syntax, "Ash", option.words)):
            reader = referee.overrides().reader(sent)
            moves = fight.rules.defenses if waiting else fight.rules.maneuvers
            read = wording.match(reader, moves, fight.units[0])
            assert read and read.move.syntax == move.syntax, sent
            assert wording.spell(read) == wording.spell(orders[0])


def test_only_real_verbs_are_folded(monkeypatch):
    fights = [seated(monkeypatch, base, True)[1].game for base in BASES]
    verbs = {move.verb for fight in fights for move in fight.rules.maneuvers}
    assert {verb for group in GROUPS.values() for verb in group} <= verbs


@pytest.mark.parametrize("mapped", [False, True])
def test_every_override(monkeypatch, mapped):
    screen, referee = seated(monkeypatch, "frontiers", mapped)
    table, titles = screen.seat.table, set()

    def crawl(tree, depth):
        for node in [node for node in nodes(tree) if node.on and node.tag.startswith(("b", "f"))]:
            screen.dialog.close()
            is_form = node.tag.startswith("form")
            filled = {name: value or "1" for name, value in fields_of(node).items()}
            for fields in (filled, filled | {"privacy": ""})[: 1 + ("privacy" in filled)]:
                with suppress(TiltdodgeError):
                    act(node.on, *[fields] * is_form)
            titles.add(screen.dialog.title)
            if depth and not screen.dialog.title.endswith(("standing orders", "Paste orders")):
                crawl(screen.dialog.tree, depth - 1)

    for change in ("give Ash rattled", "unmask Ash", "assign Ash to Kim", "bot Pod"):
        table.do(change)
        act(screen.refresh)
        act(screen.board._pick, "Pod" if "Pod" in change else "Ash")
        crawl(screen.sheet, 1)
    for tool in filter(None, screen.board.tools()):
        crawl(tool, 2)
    if mapped:
        tools = TerrainTools(screen)
        act(tools.buttons(screen.look.status.map)[1].on)
        tools.ask([(0, 0), (9, 9)])
        crawl(screen.dialog.tree, 0)
    sent = {
        json.loads(form)["name"] if form else Reader(line, {}).words[0]
        for line, _, form in (text.partition("\n") for text in screen.given)
    }
    sent |= {"standing"} if "Ash's standing orders" in titles else set()
    spoken = (talk.SAY, talk.ROLL, talk.CHECK, talk.NOTE, talk.SECRET_NOTE)
    assert {each.name for each in [*referee.overrides().allowed(True), *spoken]} - sent == set()
