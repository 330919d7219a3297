"""Secrets, bots and random play, in saved fights."""

import re

import msgspec
import pytest

import properties
import rig
from tiltdodge import (
    PUBLIC,
    IllegalOrderError,
    Table,
    TiltdodgeError,
    Viewer,
    load_scenario,
    simulate,
)
from tiltdodge.mecha.content.rulebooks import load_rulebook, sets
from tiltdodge.mecha.content.scenario import read_scenario

RULES = ["classic", "airframe"]
OLD = {"age": 20, "mobility": "air", "modes": rig.MODES}
BASES = [name for name, file in sets().items() if not file.add_on]
KIM = Viewer("kim")


def all_that_is_seen(faces, viewer):
    table = rig.table(RULES, ash=OLD | {"player": "kim"})
    table.do("Ash stress check", rolls=[100, *faces])
    table.do("Pod pass" if table.status().turn == "Pod" else "Ash pass")
    table.do("Pod fire cannon at Ash", rolls=[15])
    seen = [table.options(viewer)]
    table.do("dodge", rolls=[20])
    seen += [table.status(viewer, None), table.options(viewer), table.completions("Ash ", viewer)]
    for order in ("Ash extinguish", "Ash reboot", "Ash notice fire", "clear Ash wiring fire"):
        with pytest.raises(TiltdodgeError) as refusal:
            table.do(order, viewer)
        seen.append(str(refusal.value))
    return msgspec.json.encode(seen), rig.told(table)


@pytest.mark.rule("AF-16", "AF-24", "AF-30")
@pytest.mark.parametrize("viewer", [KIM, PUBLIC], ids=str)
@pytest.mark.parametrize(
    ("secret", "innocent"),
    [([84], [60]), ([100], [60]), ([51, 1, 3], [17, 3]), ([97, 84, 100, 60], [60])],
)
def test_a_secret_fault_looks_exactly_like_an_innocent_result(viewer, secret, innocent):
    seen, known_to_gm = all_that_is_seen(secret, viewer)
    seen_otherwise, known_otherwise = all_that_is_seen(innocent, viewer)
    assert seen == seen_otherwise
    assert known_to_gm != known_otherwise


def test_only_the_gm_calls_for_checks_and_faults():
    table = rig.table(RULES, ash=OLD | {"player": "kim"})
    for order in ("Ash stress check", "Ash fault 60"):
        with pytest.raises(IllegalOrderError, match="Only the GM"):
            table.do(order, KIM)


def test_the_enemy_is_not_told_of_inner_faults():
    table = rig.table(RULES, ash={"player": "kim"}, pod=OLD)
    table.do("Pod fault 92")
    assert "loses its weapons" in rig.told(table)
    assert "weapons" not in rig.told(table, KIM)


@pytest.mark.parametrize(
    ("faces", "done"), [([51, 100], "fights the fire"), ([87, 60], "has rebooted: 6")]
)
def test_a_bot_deals_with_what_it_knows_of(faces, done):
    table = rig.table(RULES, ash=OLD)
    table.do("Ash fault", rolls=faces)
    table.auto(1)
    assert done in rig.told(table)


def test_a_bot_ignores_a_fire_that_it_does_not_know_of():
    table = rig.table(RULES, ash=OLD)
    table.do("Ash fault", rolls=[51, 1, 3])
    table.auto(1)
    assert "Ash fires" in rig.told(table) or "Ash strikes" in rig.told(table)


def test_a_bot_ejects_before_it_passes_out():
    table = rig.table(
        RULES, environment="space", options={"cabin_air": 1}, ash=OLD | {"traits": ["no TLS"]}
    )
    table.do("Ash fault 75")
    table.auto(1)
    assert rig.unit(table, "Ash").fate == "ejected"


def worn_out(base, environment):
    craft = OLD | {"attacks": 2, "piloting": 30, "count": 2, "defense": "none"}
    options = {"stress_interval": 1, "stress_on": ["takeoff", "landing", "transform"]}
    data = rig.scenario_data(
        [base, "airframe"], options, 500, environment, ash=craft, pod=craft | {"traits": ["no TLS"]}
    )
    return read_scenario(data)


def mostly_airframe(table, options, chance):
    ours = [option for option in options if re.match(r"AF|E\d", option.rule)]
    return properties.any_option(table, ours if ours and chance.random() < 0.8 else options, chance)


def no_secret_is_out(table):
    public = table.status(PUBLIC, None)
    assert not any(condition.secret for unit in public.units for condition in unit.conditions)
    assert not any(re.search("rolls on the|unnoticed|will seize", line.text) for line in public.log)


def test_random_play_reaches_every_row_and_every_order():
    book = load_rulebook(RULES)
    columns = ("failure", "system", "surface", "fire", "leak", "reboot")
    rows = {
        (f"{column} table", f'which gives "{row[column]}"')
        for name, table in book.tables.items()
        if name.startswith("airframe_")
        for row in table.rows
        for column in columns
        if column in row
    }
    orders = {"stress", "fault", "takeoff", "land", "eject", "extinguish", "notice", "reboot"}
    assert len(rows) == 17 + 4 + 4 + 2 + 4 + 3

    def choose(table, options, chance):
        # Or every pilot would leave at the first fault.
        staying = [option for option in options if not option.text.endswith(" eject")]
        return mostly_airframe(table, options if chance.random() < 0.05 else staying, chance)

    for seed in range(200):
        scenario = worn_out(BASES[seed % len(BASES)], "atmosphere" if seed % 3 == 0 else "space")
        table, said = properties.play_at_random(scenario, seed, choose=choose, steps=60)
        no_secret_is_out(table)
        rows -= {(line.text.split(" rolls on the ")[-1], line.outcome) for line in table.log()}
        orders -= {word for text in said for word in text.split()}
        if not rows and not orders:
            break
    assert (rows, orders) == (set(), set())


@pytest.mark.parametrize("base", BASES)
def test_wear_loses_fights_under_any_base(base):
    craft = {"attacks": 2, "piloting": 10, "mobility": "air", "modes": rig.MODES}
    craft |= {"weapons": [rig.CANNON], "parts": {"main body": 500}}
    data = rig.scenario_data(
        [base, "airframe"], {"stress_interval": 1}, ash=craft | {"age": 16}, pod=craft
    )
    wins = simulate(read_scenario(data), 300, seed=1, workers=1).wins
    assert wins["Raiders"] > 1.3 * wins["Skull"]


def test_the_bundled_scenario_shows_the_rules_off():
    table = Table.create(load_scenario("boneyard-patrol"), seed=1)
    table.auto()
    assert table.status().over and "stress check" in rig.told(table)


def test_both_builds_agree():
    properties.both_builds_agree(
        "from tiltdodge import *\n"
        "print(simulate(load_scenario('boneyard-patrol'), 100, seed=1, workers=1).wins)"
    )
