"""What the compiler watches the engine do, to learn which of its paths to make fast."""

from tiltdodge import load_scenario, simulate
from tiltdodge.analysis.attacks import attack_odds
from tiltdodge.files.library import bundled

ATTACKS = [
    ("first-contact", "Ash fire 4 missiles at Pod 2", "dodge, roll"),
    ("furball", "Huntress fire 2 missiles at Wren", "tilt, roll"),
]

for name in bundled():
    simulate(load_scenario(name), fights=300, seed=0, workers=1)
for name, order, defense in ATTACKS:
    attack_odds(load_scenario(name), order, defense)
