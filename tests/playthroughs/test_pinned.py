"""What a seed gives in each bundled scenario, so that no change to a fight goes unnoticed.

After a change that is meant to alter play, run `make pin` and read the difference.
"""

import hashlib
import os
from pathlib import Path

import pytest

from tiltdodge import PUBLIC, Table, load_scenario, replay, sentence, simulate
from tiltdodge.files.library import bundled

HERE = Path(__file__).parent
FIGHTS = 40
OTHER_RULES = ["classic", "perfect", "new-combat", "frontiers", ["frontiers", "airframe"]]


def told(table, *viewer):
    return [sentence(line) for line in table.log(*viewer)]


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def results(scenario):
    found = simulate(scenario, FIGHTS, seed=1, workers=1)
    losses = [round(unit.destroyed.value * FIGHTS) for unit in found.units]
    damage = round(sum(arm.damage for unit in found.units for arm in unit.weapons) * FIGHTS)
    return f"{found.wins}, {found.attacks} attacks, {damage} damage, lost {losses}"


def account(name):
    scenario = load_scenario(name)
    yield f"{FIGHTS} fights: {results(scenario)}"
    for rules in OTHER_RULES if scenario.game == "mecha" else []:
        yield f"under {rules}: {results(load_scenario(name, rules=rules))}"
    with replay(scenario, seed=1, number=1) as table:
        yield f"the first fight, replayed: {digest(told(table))}"
    with Table.create(scenario, seed=1) as table:
        table.auto()
        yield f"at the table, as the public reads it: {digest(told(table, PUBLIC))}"
        yield from ["", *told(table)]


@pytest.mark.parametrize("name", bundled())
def test_a_seed_gives_the_pinned_fights(name):
    pinned, lines = HERE / f"{name}.txt", list(account(name))
    if os.environ.get("PIN"):
        pinned.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == pinned.read_text("utf-8").splitlines()
