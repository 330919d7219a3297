"""Random legal fights under every rule set. tests/properties.py holds what every game shares."""

import random

import pytest

from properties import any_option, both_builds_agree, play_at_random
from rig import CANNON, MISSILES, MODES, PARTS, PUNCH, SWORD, scenario_data
from tiltdodge import IllegalOrderError, Table, simulate
from tiltdodge.core.grammar import all_slots
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.secret import SecretRoller, new_secret
from tiltdodge.mecha.content.rulebooks import declared, sets
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.orders import legality
from tiltdodge.table.sight import GM, Sight

BASES = [name for name, file in sets().items() if not file.add_on]
ADD_ONS = [name for name, file in sets().items() if file.add_on]
RULES = [(base,) for base in BASES] + [(base, extra) for base in BASES for extra in ADD_ONS]
SEEDS = range(5)

GUNS = [
    CANNON | {"traits": ["rear", "armor piercing"], "damage": "1D4x10"},
    {"name": "rifle", "kind": "gun", "damage": "1D6", "range": 900, "magazine": 12, "ammo": 60},
    MISSILES | {"damage": "4D6", "ammo": 20, "traits": ["high maneuverability"]},
    MISSILES | {"name": "minis", "size": "mini", "damage": "2D6", "traits": ["wing mounted"]},
    {"name": "Ragnarok", "kind": "missile", "size": "medium", "warhead": "ragnarok", "ammo": 1},
    PUNCH,
    SWORD,
]
ACE = {"mobility": "air", "modes": MODES | {"fighter": {"speed": 5000}}, "weapons": GUNS, "age": 30}
ACE |= {"traits": ["autododge", "leap dodge", "ajax"], "height": 12, "jamming": 20, "attacks": 7}
ACE |= {"parts": PARTS | {"main body": 400, "shield": 40, "barrier": 30, "cockpit": 60}}
SOLDIER = {"mecha": "Soldier", "pilot": {"level": 7, "hand_to_hand": "expert"}}


def scenario(rules, seed):
    """Units that can do everything, and after the first two seeds some odd options."""
    chance, options = random.Random(seed), {}
    for name, option in declared().options.items():
        if seed > 1 and chance.random() < 0.3 and not isinstance(option.default, list):
            others = [True, False] if isinstance(option.default, bool) else [option.least + 1]
            options[name] = chance.choice(option.choices or others)
    data = scenario_data(
        list(rules),
        options,
        distance=chance.choice([10, 140, 280]),
        environment=chance.choice(["space", "atmosphere"]),
        ash=ACE | {"player": "kim", "pilot": {"attacks": 6, "skills": ["paired weapons"]}},
        pod=ACE | {"traits": ["inorganic", "reverse thrust"]},
        wing=ACE | {"side": "Skull", "route": [-200], "defense": "autododge, leap, dodge, roll"},
        lurker={"mecha": "Artillery Pod", "hidden": True, "count": 2},
        grunt=SOLDIER | {"side": chance.choice(["Skull", "Raiders", "Militia"])},
    )
    return read_scenario(data)


def with_details(table, options, chance):
    """Any option, often with a count, an aim or a move added. That may make it illegal."""
    text = any_option(table, options, chance)
    option = next(option for option in options if option.text == text)
    slots, target = all_slots(option.syntax), option.words.get("target")
    if "count" in slots and "weapon" in option.words and chance.random() < 0.7:
        weapon = option.words["weapon"]
        return text.replace(weapon, f"{chance.randint(1, 6)} {weapon}", 1)
    if "kilotons" in text:
        return f"{text} range {chance.randint(100, 900)}"
    if "aim" in slots and chance.random() < 0.2:
        parts = next(unit.parts for unit in table.status().units if unit.name == target)
        return f"{text} aim {chance.choice(list(parts))}"
    if "heading" in slots and "heading" not in option.words and chance.random() < 0.2:
        return f"{text} closing"
    return text


def nothing_is_negative(table):
    with table.session() as present:
        fight = present.referee.game
        for unit in fight.units:
            assert unit.actions >= 0
            assert all(0 <= part.left <= part.maximum for part in unit.parts)
            assert all(w.ammo >= 0 or w.capacity < 0 for w in unit.weapons)
        for pilot in fight.pilots:
            assert present.question or not (pilot.active and pilot.machine.active)
        assert fight.over or present.question or fight.turn.actions > 0


@pytest.mark.parametrize("rules", RULES, ids="+".join)
def test_random_fights_end_survive_reopening_and_undo_and_add_up(rules):
    for seed in SEEDS:
        table, _ = play_at_random(
            scenario(rules, seed), seed, nothing_is_negative, with_details, 100
        )
        for line in table.log():
            sums = line.rolls and line.total is not None and not line.rolls[-1].notation
            if sums and line.rolls[-1].purpose in ("strike", "initiative", "shoot"):
                assert line.total == line.rolls[-1].value + sum(m.plus for m in line.modifiers)


def _leading_on(options, wanted):
    """Leaving would cut the fight short, but some orders can only follow another."""
    verbs = {syntax.split()[0] for _, syntax in wanted}
    after = {"mount": "dismount", "pick": "eject", "stay": "withdraw", "break": "grab"}
    opener = next((after[verb] for verb in after if verb in verbs), "")
    leaving = ("eject", "dismount", "withdraw", "surrender")
    staying = [o for o in options if o.syntax not in leaving and "at Ash on foot" not in o.text]
    return [option for option in options if option.syntax.split()[:1] == [opener]] or staying


@pytest.mark.parametrize("base", BASES)
def test_random_play_reaches_every_order_and_defense(base):
    """With no twin and no bots, so that it can afford to look until it has found them all."""
    rules = scenario([base], 0).build(FastRoller()).rules
    wanted = {(move.rule_id, move.syntax[0]) for move in rules.maneuvers + rules.defenses}
    for seed in range(200):
        chance, table = random.Random(seed), Table.create(scenario([base], seed % 2), seed=seed)
        for _ in range(100):
            options = table.options()
            if not options:
                break
            new = [option for option in options if (option.rule, option.syntax) in wanted]
            text = any_option(table, new or _leading_on(options, wanted), chance)
            try:
                table.do(text)
            except IllegalOrderError as error:
                pytest.fail(f"{text} was offered, but: {error}")
            wanted -= {(o.rule, o.syntax) for o in options if o.text == text}
        if not wanted:
            return
    pytest.fail(f"never reached: {wanted}")


def test_random_dice_reach_every_critical_hit():
    fight = scenario(["new-combat"], 0).build(FastRoller(1))
    start, seen = scenario(["new-combat"], 0).build(FastRoller()), set()
    wanted = {row["rule"] for row in declared().tables["critical_hits"].rows}
    for _ in range(1000):
        fight.copy_from(start)
        fight.log = []
        fight.play_out()
        seen |= {event.rule for event in fight.log if event.text == "A critical hit on {unit}"}
        if seen == wanted:
            break
    assert seen == wanted


class AnyDefense(Tactic):
    def __init__(self, chance):
        super().__init__()
        self.chance = chance

    def defend(self, fight, attack):
        return self.chance.choice([*legality.defenses(fight, attack), None])


def test_random_attacks_reach_every_row_of_the_tables_of_perfect():
    chance, loaded = random.Random(1), scenario(["perfect"], 0)
    fight, start = loaded.build(SecretRoller(new_secret(1))), loaded.build(FastRoller())
    tables = {name: table.rows for name, table in declared().tables.items()}
    bands, leads, parries = set(), set(), set()
    for _ in range(1500):
        fight.copy_from(start)
        fight.log = []
        for unit in fight.units:
            unit.actions, unit.tactic = 4, AnyDefense(chance)
        order = Order(fight.rules.maneuver("fire"), fight.units[0])
        order.target, order.weapon = fight.units[1], chance.choice(order.unit.weapons)
        order.range = chance.randint(0, order.weapon.range)
        turns.carry_out(fight, order)
        strike, *others = Sight(fight, GM).lines(fight.log)
        if order.weapon.shoots:
            bands.add(sum(item.plus for item in strike.modifiers if item.rule == "PC-70"))
        leads |= {event.total for event in fight.log if "margin over" in event.text}
        parries |= {line.total - line.against for line in others if line.rule == "PC-95"}
    assert bands == {row["strike"] for row in tables["range_bands"]}
    for table, reached in (("interception", leads), ("parry_damage", parries)):
        assert all(any(row["from"] <= n <= row["to"] for n in reached) for row in tables[table])


def fingerprint():
    for rules in RULES:
        result = simulate(scenario(rules, 3), 10, seed=1, workers=1)
        print(result.wins, result.attacks)
        table, _ = play_at_random(scenario(rules, 2), 2, choose=with_details, steps=25)
        print(ascii(table.log()), sorted(table.store.state().items()))


def test_the_compiled_and_interpreted_builds_agree():
    both_builds_agree("import test_properties; test_properties.fingerprint()")
