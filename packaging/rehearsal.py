"""What the compiler watches the engine do, to learn which of its paths to make fast."""

from itertools import product

import msgspec

from tiltdodge import Table, load_scenario, option_odds, simulate
from tiltdodge.analysis.attacks import attack_odds
from tiltdodge.files.library import bundled, locate
from tiltdodge.files.reading import read_toml
from tiltdodge.mecha.content.generated_maps import generate

ATTACKS = [
    ("first-contact", "Ash fire 4 missiles at Pod 2", "dodge, roll"),
    ("furball", "Ash fire 5 missiles at Brute 1", "shoot"),
    ("hive-road", "Kestrel fire gun pod and lasers at Scout 1 range 100", "dodge"),
]

ON_THE_LINE = ["first-contact", "hold-the-line", "hive-road", "furball"]
FIGHTS = {"classic": 400, "frontiers": 400, "perfect": 800, "new-combat": 3000}
"""Where the rule sets take different paths, the slowest has the most say."""
CITY = msgspec.to_builtins(generate("city", seed=7))

for name in bundled():
    simulate(load_scenario(name), fights=3000, seed=0, workers=1)
for name, (rules, fights) in product(ON_THE_LINE, FIGHTS.items()):
    simulate(load_scenario(name, rules=rules), fights, seed=0, workers=1)
    simulate(load_scenario(name, rules=rules, map=CITY, distance=900), 100, seed=0, workers=1)
for (name, rules), fog in product(zip(ON_THE_LINE, FIGHTS, strict=True), (False, True)):
    crowd = [
        each | {"count": 8 * each.get("count", 1)} for each in read_toml(locate(name))["units"]
    ]
    scenario = load_scenario(name, rules=rules, map=CITY | {"fog": fog}, distance=900, units=crowd)
    simulate(scenario, 10 if fog else 100, seed=0, workers=1)
for name, order, defense in ATTACKS:
    attack_odds(load_scenario(name), order, defense)
with Table.create(load_scenario("furball"), seed=1) as table:
    option_odds(table)
