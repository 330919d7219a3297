"""Small maps for tests. Units are 10 m tall, and a walker's stride is 100 m."""

import msgspec

import rig
from tiltdodge import limits
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.generated_maps import generate
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.weaponry import could_harm

WALKER = {"speed": 96}
JUMPER = WALKER | {"mobility": "jump"}
FLYER = {"speed": 480, "mobility": "air"}
VERITECH = {
    "modes": {
        "fighter": {"speed": 960, "mobility": "air"},
        "battloid": {"speed": 96, "mobility": "ground"},
    }
}


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north]]


def piece(kind, *corners, **keys):
    return {"kind": kind, "shape": box(*corners)} | keys


def depot(**keys):
    """Halfway between Ash and Pod."""
    return piece("building", 450, 450, 550, 550, name="Depot", height=40) | keys


def on_map(*terrain, fog=False, zones=(), ash=None, pod=None, **keys):
    """Keys for `Rig` or `rig.table`. Ash is at 100, 500 and Pod at 900, 500."""
    return {
        "map": {"size": [1000, 1000], "terrain": list(terrain), "fog": fog, "zones": list(zones)},
        "ash": {"position": [100, 500]} | (ash or WALKER),
        "pod": {"position": [900, 500]} | (pod or WALKER),
    } | keys


def scenario(*terrain, **keys):
    return read_scenario(rig.scenario_data(**on_map(*terrain, **keys)))


def at(unit):
    return unit.position, unit.north, unit.altitude


ARMIES = [
    ("VF-1J", "Battle Pod"),
    ("walker", "walker"),
    ("brawler", "Battle Pod"),
    ("hover", "brawler"),
]
_GUN = {"name": "gun", "kind": "gun", "damage": "2D6x10", "range": 400}
_FIST = {"name": "fist", "kind": "blow", "damage": "2D6x10"}
_RACK = rig.MISSILES | {"ammo": 4, "blast": 30}
MODELS = {
    "walker": {"parts": rig.PARTS, "speed": 90, "weapons": [_GUN, _RACK]},
    "brawler": {"parts": rig.PARTS, "speed": 140, "mobility": "jump", "weapons": [_FIST]},
    "hover": {"parts": rig.PARTS, "speed": 200, "mobility": "air", "weapons": [_GUN]},
}
RULES = ["classic", "perfect", "new-combat", "frontiers"]


def generated_fight(kind, seed, size=(2000, 1400)):
    """The seed picks the map, the rules, the armies and the fog."""
    field = msgspec.to_builtins(generate(kind, seed, size)) | {"fog": seed % 3 == 0}
    models = ARMIES[seed // 4 % len(ARMIES)]
    units = [
        {"name": side, "side": side, "mecha": model, "count": count}
        | ({"pilot": {"attacks": 4, "strike": 3, "piloting": 80}} if model in MODELS else {})
        for side, model, count in zip(("West", "East"), models, (2, 3), strict=True)
    ]
    return read_scenario(
        {
            "rules": RULES[seed % 4],
            "environment": "space" if kind == "asteroid field" else "atmosphere",
            "distance": size[0] * 0.9,
            "map": field,
            "units": units,
            "mecha": MODELS,
        }
    )


class Watched(Tactic):
    """A bot is stuck when for three melees it neither attacks nor gets anywhere new, though it
    can move and has the means to harm an enemy."""

    def __init__(self, bot):
        self.bot = bot
        self.start()

    def start(self):
        self.places, self.idle_since, self.stuck = set(), 0, False

    def defend(self, fight, attack):
        return self.bot.defend(fight, attack)

    def act(self, fight, unit):
        order, place = self.bot.act(fight, unit), (unit.position, unit.north, unit.altitude)
        prey = any(foe.active and could_harm(unit, foe) for foe in fight.enemies(unit.side))
        if order.move.attacks or place not in self.places or not (prey and unit.stride()):
            self.idle_since = fight.melee
        self.places.add(place)
        self.stuck = self.stuck or fight.melee - self.idle_since > 3
        return order


def mishaps(scenario, fights):
    """For each fight that has one: the seed of its dice, and "stalled" or who was stuck."""
    dice = FastRoller()
    fight, start = scenario.build(dice), scenario.build(FastRoller())
    for unit in fight.units:
        unit.tactic = Watched(unit.tactic)
    for seed in range(fights):
        fight.copy_from(start)
        dice.seed(seed)
        fight.play_out()
        if fight.melee >= limits.MELEES:
            yield seed, "stalled"
        for unit in fight.units:
            if unit.tactic.stuck:
                yield seed, unit.name
            unit.tactic.start()
