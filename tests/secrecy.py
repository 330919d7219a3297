"""Pairs of fights that differ only in a secret, and all that a player can get from a fight.

A new kind of secret is one more entry in SECRETS. A new output is one more in `received`.
"""

import random
from typing import NamedTuple

import msgspec

import fleet_rig
import map_rig
import rig
from tiltdodge import GM, PUBLIC, Table, TiltdodgeError, Viewer, hand_in, template
from tiltdodge.discord import replies
from tiltdodge.discord.host import vacancies
from tiltdodge.discord.seats import Seats
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.table import map_previews
from tiltdodge.render.post import post
from tiltdodge.render.verify import verify

KIM = Viewer("kim")
STURDY = {"parts": dict.fromkeys(rig.PARTS, 9000), "mobility": "air", "speed": 900, "attacks": 2}
GHOST = STURDY | {"hidden": True, "attacks": 3}


class Secret(NamedTuple):
    script: tuple
    """What the GM says. A number is that many legal orders and answers, picked at random. A pair
    holds one line for the plain fight and one for the other, and `only` leaves the first out."""
    units: dict = {}
    """More units, or more keys for Ash and Pod, in the fight that has the secret."""
    both: dict = {}
    """The same, in both fights."""
    hidden_turns: str = ""
    """What the GM orders whenever a hidden unit's turn comes."""
    rules: tuple = ("classic", "perfect")
    map: dict = {}


def only(*lines):
    return [("", line) for line in lines]


SECRETS = {
    "a hidden enemy that is left alone": Secret((14,), {"ghost": GHOST}),
    "hidden units that pass": Secret(
        (3, "standing Skull dodge", 12),
        {"ghost": GHOST | {"attacks": 9}, "shade": GHOST | {"side": "Skull", "initiative": 30}},
        hidden_turns="pass",
        rules=("frontiers", "perfect"),
    ),
    "what is done to a hidden unit": Secret(
        (
            *only("now Ghost close on Ash", "damage Ghost by 40", "undo", "redo"),
            *only("give Ghost dazed", "unmask Ghost", "standing Ghost dodge"),
            3,
            *only("remove Ghost"),
            3,
        ),
        {"ghost": GHOST},
        rules=("classic",),
    ),
    "a hidden side, listed first": Secret(
        (4, "add Pod type to new side Pirates", 4), {"a_ghost": GHOST | {"side": "Phantoms"}}
    ),
    "a hidden unit in a tie": Secret(
        ("pin Ash at 7", "pin Pod at 7", *only("pin Ghost at 7"), 16),
        {"ghost": GHOST},
        rules=("classic",),
    ),
    "hidden reinforcements": Secret(
        (
            *only("add 3 Pod type to Raiders as Scout hidden"),
            "add Pod type to Raiders as Scout",
            "add 2 Pod type to Raiders as Scout",
            "add Ash type to Skull as Wren",
            "assign Wren to kim",
            8,
        ),
        rules=("classic",),
    ),
    "a hidden unit that fails to get behind": Secret(
        (
            *only(
                "give Ghost shaky with -200 piloting", "now Ghost tail Ash", "now Ghost shadow Ash"
            ),
            5,
        ),
        {"ghost": GHOST},
        rules=("new-combat",),
    ),
    "a unit that only its own side knows of": Secret(
        ("hide Scout from Skull", *only("damage Scout by 40", "give Scout dazed"), 10),
        both={"pod": {"player": "lee"}, "scout": STURDY},
        rules=("classic",),
    ),
    "secret conditions": Secret(
        (*only("give Ash doomed secret", "give Pod cursed secret"), 6),
        rules=("frontiers", "new-combat"),
    ),
    "a secret penalty, before it has told": Secret(
        (*only("give Ash jinxed with -4 strike secret", "give Pod slow with -4 dodge secret"),),
        both={"ash": {"initiative": 100}},
    ),
    "secret notes, checks and dice": Secret(
        (
            "Ash say Ready.",
            3,
            *only("secret note It is a trap", "Ash check piloting secret", "undo", "redo"),
            *only("Pod check 40 -10 secret", "roll 2D6 for the ambush secret"),
            "note Night falls.",
        ),
        rules=("classic",),
    ),
    "a hidden character who speaks and gets out": Secret(
        (2, *only("Ghost say Boo", "Ghost check piloting", "now Ghost eject"), "note Quiet."),
        {"ghost": GHOST | {"pilot": {"attacks": 3, "name": "Gil"}}},
        rules=("classic",),
    ),
    "masked figures": Secret(
        (4, ("set Pod missiles 50", "set Pod missiles 99"), 6),
        {"pod": {"parts": dict.fromkeys(rig.PARTS, 7000), "dodge": 9, "parry": 9, "roll": 5}},
        {"pod": {"defense": "none"}},
        rules=("frontiers", "perfect", "new-combat"),
    ),
    "an enemy's secret objective": Secret(
        (
            *only("objective Raiders destroy Wing secret", "objective Raiders survive 9 secret"),
            3,
            "damage Wing by 9000",
            *only("decide Survive 9 melees open", "drop Destroy Wing"),
            6,
        ),
        both={"wing": STURDY | {"side": "Skull"}},
        rules=("classic",),
    ),
    "units that are yet to arrive": Secret(
        (
            "objective Skull destroy Raiders",
            *only("add 2 Pod type to Raiders as Scout in melee 9", "bring in Ghost in melee 8"),
            "add 2 Pod type to Raiders as Scout",
            8,
            *only("cancel Ghost"),
            2,
        ),
        {"ghost": STURDY | {"arrives": 7}, "a_shade": {"side": "Phantoms", "arrives": 7}},
    ),
    "an objective about the hidden": Secret(
        ("objective Skull destroy Raiders", *only("objective Raiders protect Ghost optional"), 4),
        {"ghost": GHOST},
        rules=("classic",),
    ),
    "where an enemy is in fog": Secret(
        (
            ("place Ghost at 900, 100", "place Ghost at 700, 900"),
            ("now Ghost move to 950, 950", "now Ghost move to Yard"),
            3,
            "place Ghost at 300, 300",
            "set Ghost actions 2",
            ("now Ghost move to 610, 300", "now Ghost move to 600, 340"),
            ("add Pod type to Raiders at 990, 10", "add Pod type to Raiders at Yard"),
            ("damage Ghost by 40", "remove Ghost"),
        ),
        {"ghost": {"position": [620, 500]}},
        {
            "ash": {"position": [100, 500], "weapons": [rig.CANNON, rig.MISSILES | {"blast": 900}]},
            "pod": {"position": [400, 500]},
            "ghost": STURDY | {"position": [900, 500], "attacks": 12, "defense": "none"},
        },
        map={
            "size": [1000, 1000],
            "fog": True,
            "terrain": [map_rig.piece("smoke", 450, 0, 600, 1000)],
            "zones": [{"name": "Yard", "shape": map_rig.box(800, 800, 900, 900)}],
        },
    ),
    "a hidden unit on a map": Secret(
        (2, *only("place Ghost at 400, 510", "now Ghost move to 100, 500"), 4),
        {"ghost": GHOST | {"position": [400, 500]}},
        {"ash": {"position": [100, 500]}, "pod": {"position": [400, 500], "count": 2}},
        rules=("classic",),
        map={"size": [1000, 1000]},
    ),
    "a hidden carrier within range": Secret(
        (
            *only("Ghost plot S1+1", "damage Ghost by 9", "undo", "redo"),
            *("plot Ark +1, Tug +1, Hulk +1", "Ark hold", "Hulk hold"),
            *only("add 2 Frigate to Raiders hidden"),
            *("add Frigate to Raiders", "Ark plot P1"),
        ),
        {
            "ghost": fleet_rig.foe("Light carrier", (4, 4), hidden=True),
            "shade": fleet_rig.group(side="Raiders", ship="Ghost"),
            "lurker": fleet_rig.ship("Frigate", (2, 2), "Phantoms", hidden=True),
        },
        {"ark": {"design": "Frigate"}, "hulk": {"design": "Frigate", "course": 6}},
        rules=("full-thrust",),
    ),
    "an enemy's plot": Secret(
        (("Hulk plot +1", "Hulk plot S1,+2"), "undo", ("Hulk hold", "Hulk plot P2"), "Ark plot +1"),
        rules=("full-thrust",),
    ),
}

REFUSED = [
    *(f"Ash fire cannon at {name}" for name in ("Ghost", "Ghots", "Scout 7", "Phantoms")),
    *(
        "Ghost say Hi",
        "Ghost pass",
        "Shade pass",
        "Pod pass",
        "standing Ghost dodge",
        "Hulk plot S1",
        "Ark fire at Ghost",
        "ready Phantoms x",
        "Ash",
    ),
]
HALF_TYPED = ["", "G", "S", "Ash fire cannon at ", "standing ", "ready ", "Ark fire at "]


def scenarios(secret, rules):
    """The plain one, and the one with the secret. Kim plays Ash, or the ships Ark and Tug."""
    for layers in ([secret.both], [secret.both, secret.units]):
        if rules == "full-thrust":
            units = {"ark": fleet_rig.ship(player="kim"), "hulk": fleet_rig.foe()}
            units["tug"] = fleet_rig.ship(at=(9, 0), player="kim")
        else:
            units = {"ash": STURDY | {"player": "kim"}, "pod": STURDY}
        for layer in layers:
            units |= {name: units.get(name, {}) | keys for name, keys in layer.items()}
        if rules == "full-thrust":
            yield fleet_rig.scenario(**units)
        else:
            data = rig.scenario_data(rules, **units)
            data |= {"map": secret.map} if secret.map else {}
            data["units"].sort(key=lambda unit: not unit["name"].startswith("A "))
            yield read_scenario(data)


def play(secret, plain, other, seed=0):
    """Run the script on both tables. After each move it yields what was said."""
    pick = random.Random(seed).choice
    yield "the start"
    for move in secret.script:
        for _ in range(move if isinstance(move, int) else 1):
            while secret.hidden_turns and other.status(GM, 0).turn != plain.status(GM, 0).turn:
                other.do(secret.hidden_turns)
                yield "a hidden turn"
            if isinstance(move, int):
                yield _open_move(plain, other, pick)
                continue
            pair = (move, move) if isinstance(move, str) else move
            for table, line in zip((plain, other), pair, strict=True):
                if line:
                    _say(table, line)
            yield pair[1]


def _say(table, line):
    if line in ("undo", "redo"):
        getattr(table, line)()
    else:
        table.do(line)


def _open_move(plain, other, pick):
    """As Kim if she can, and else as the GM, with what everyone can see and nothing risky."""
    viewer = KIM if plain.options(KIM) else GM
    texts = [option.text for option in plain.options(viewer)]
    if plain.status(GM, 0).waiting is None:
        known = {unit.name for unit in plain.status(KIM, 0).units}
        unknown = [unit.name for unit in plain.status(GM, 0).units if unit.name not in known]
        open_texts = [t for t in texts if not any(name in t for name in unknown)]
        if not open_texts:
            turn = plain.status(GM, 0).turn
            open_texts = [f"{turn} pass"]
        texts = [t for t in open_texts if " pass" in t or " fire cannon" in t]
    text = pick(texts)
    outcomes = [msgspec.to_builtins(table.do(text, viewer)) for table in (plain, other)]
    assert viewer.gm or outcomes[0] == outcomes[1]
    return text


def received(table, viewer):
    """By output. The pages and the API are drawn from the first three, and from the odds."""
    seats = Seats("duel.fight", gm=1, channel=5, players={2: "kim"}, tag="tag")
    user = 2 if viewer.player else 3
    found = {
        "status": table.status(viewer, None),
        "options": table.options(viewer),
        "completions": [table.completions(text, viewer) for text in HALF_TYPED],
        "errors": [_or_refusal(table.do, text, viewer) for text in REFUSED],
        "pasted": _or_refusal(hand_in, table, ["1. Fire at Ghost"], viewer, "", True),
        "form": _or_refusal(template, table, viewer),
        "Discord reply": replies.private(table, seats, viewer, with_status=True),
        "Discord seats": vacancies(table, seats, user),
    }
    if viewer == PUBLIC:
        found["post"] = post(table, "bbcode")
        found["Discord channel"] = replies.announcement(table, seats, True).reply
        found["dice check"] = verify(table)
    elif table.kind.name == "fleet":
        found["odds"] = _or_refusal(table.kind.odds, table, "Ark fire at Hulk", None, viewer)
        found["more odds"] = [
            _or_refusal(table.kind.odds, table, text, None, viewer)
            for text in (None, "Ark fire at Ghost")
        ]
    else:
        texts = [option.text for option in found["options"]]
        asked = [text for text in texts if "cannon" in text or text in ("dodge", "none")]
        found["odds"] = table.kind.option_odds(table, viewer, asked[:2])
    if found["status"].map is not None:
        asks = [
            (map_previews.route, "Ash", "900, 500"),
            (map_previews.route, "Ash", "Ghost"),
            (map_previews.reach, "Ghost"),
            (map_previews.sight_lines, "Ash", "700, 500"),
            (map_previews.odds_from, "Ash", "700, 500", "Ghost"),
            (map_previews.caught, "Ash fire missiles at Pod"),
            (table.kind.option_odds, ["Ash fire missiles at Pod"]),
        ]
        found["previews"] = [_or_refusal(ask, table, viewer, *words) for ask, *words in asks]
    return msgspec.to_builtins(found)


def _or_refusal(function, *arguments):
    try:
        return function(*arguments)
    except TiltdodgeError as error:
        return type(error).__name__, str(error)


def tables(secret, rules, paths=(None, None), seed=1):
    return [Table.create(*each, seed) for each in zip(scenarios(secret, rules), paths, strict=True)]
