"""A small campaign, and missions for it."""

import rig
from tiltdodge import Campaign
from tiltdodge.mecha.content.scenario import read_scenario

SHEET = {"level": 3, "hand_to_hand": "expert", "training": "veritech", "hit_points": 20}


def mission(rules="classic", plan=(), **units):
    """Ash and Wren, of Skull, against Pod. All are the test rig's mecha of 250 M.D.C."""
    data = rig.scenario_data(rules, **({"wren": {"side": "Skull"}} | units))
    for unit in data["units"]:
        unit["defense"] = "none"
        if unit["name"] in ("Ash", "Wren"):
            unit["pilot"] = SHEET
    return read_scenario(data | dict(plan))


def squadron(path=None, rules="classic", **units):
    return Campaign.create(path, "Skull", mission(rules, **units), "Skull")


def fly(campaign, *orders, rules="classic", crew=None, path=None, winner="Skull", **units):
    """An order is text, or text with the faces of its dice. Questions take their first answer."""
    table = campaign.deploy(mission(rules, **units), "Skull", path, crew, seed=1)
    for order in orders:
        text, *rolls = [order] if isinstance(order, str) else order
        left = table.do(text, rolls=rolls).left_over
        while waiting := table.status().waiting:
            left = table.do(waiting.options[0], rolls=left).left_over
    if winner is not None and not table.status().over:
        table.do(f"force winner {winner}" if winner else "force draw")
    return table


def character(campaign, name):
    return next(each for each in campaign.status().characters if each.name == name)


def machine(campaign, pilot):
    return next(each for each in campaign.status().machines if each.pilot == pilot)
