import random
import re

import pytest

import properties
import rig
from rig import Rig
from tiltdodge import InputError, Table, simulate
from tiltdodge.mecha.content.rulebooks import load_rulebook, sets
from tiltdodge.mecha.content.scenario import read_scenario

BASES = [name for name, file in sets().items() if not file.add_on]
NAMED = [rule for file in sets().values() for rule in file.rules]


@pytest.fixture
def house(tmp_path):
    def write(text):
        (tmp_path / "house.toml").write_text(text, encoding="utf-8")
        return str(tmp_path / "house.toml")

    return write


def test_a_borrowed_rule_works_and_a_dropped_one_is_gone(house):
    rules = house('base = "classic"\ndrop = ["classic.dodge"]\nborrow = ["frontiers.leap_dodge"]')
    fight = Rig(rules, pod={"traits": ["leap dodge"]})
    fight.do("Ash fire cannon at Pod", "strike 10, leap 10", "leap")
    assert "dodge" not in fight.offered[0] and fight.left("pod") == 250


def test_the_scenario_has_the_last_word_on_options(house):
    rules = house('base = "frontiers"\noptions = { roll_cost = 1, parry_cost = 1 }')
    fight = Rig(rules, options={"parry_cost": 0})
    fight.do("Ash fire cannon at Pod", "strike 10, damage 1")
    assert (fight.offered[0]["roll"], fight.offered[0]["parry"]) == (1, 0)


def test_a_replaced_table_and_a_changed_cell_decide_the_fight(house):
    rules = house(
        'base = ["classic", "airframe"]\n'
        'tables.airframe_failures.rows = [{ from = 1, to = 100, failure = "fuel leak" }]\n'
        "tables.airframe_leaks.change = [{ row = 4, rounds = 1 }]"
    )
    fight = Rig(rules)
    fight.do("Ash fault", "failure 60, leak 100")
    fight.next_melee()
    assert "engines out" in fight.conditions("ash")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('borrow = ["frontiers.dodge"]', '"classic.dodge" and "frontiers.dodge" both govern'),
        ('borrow = ["perfect.modules"]', '"classic.rotation" and "perfect.modules" both govern'),
        ('base = ["perfect", "frontiers"]', '"perfect" and "frontiers" are rivals'),
        ('borrow = ["airframe.fire"]', '"airframe.fire" needs "airframe.stress"'),
        ('borrow = ["airframe.stress"]', '"airframe.stress" needs a failure'),
        ('drop = ["classic.rotation"]', "no rule gives the turn order"),
        ('drop = ["frontiers.parry"]', 'no rule in force "frontiers.parry"'),
        ('borrow = ["frontiers.leap"]', 'Did you mean "frontiers.leap_dodge"'),
        ('base = "house.toml"', "house rules start from built-in sets"),
        ("options.miss_on = 'never'", "options.miss_on"),
        ("options.stress_interval = 0", "options.stress_interval"),
        ("tables.burst.rows = []", 'Did you mean "bursts"'),
        ("tables.bursts.change = [{ row = 4, times = 1 }]", "no row 4"),
        ("tables.bursts.change = [{ row = 1, tims = 1 }]", 'Did you mean "times"'),
    ],
)
def test_a_conflict_or_a_slip_is_refused_by_name(house, text, reason):
    with pytest.raises(InputError, match=f"house.toml: .*{re.escape(reason)}"):
        load_rulebook(house(text))


def spanned():
    for name in sets():
        for table, spec in sets()[name].declares.tables.items():
            if "from" in spec.rows[0] and len(spec.rows) > 1:
                yield name, table


@pytest.mark.parametrize(("base", "table"), list(spanned()))
def test_a_gap_or_an_overlap_in_any_table_is_refused_by_name(house, base, table):
    rows = load_rulebook(base).tables[table].rows
    first, second = rows[0], rows[1]
    if first["from"] > second["from"]:
        cells = f"row = 1, from = {first['from'] - 1}"
    else:
        cells = f"row = 1, to = {second['from']}"
    with pytest.raises(InputError, match=f"table `{table}`, row .*an overlap"):
        load_rulebook(house(f'base = "{base}"\ntables.{table}.change = [{{ {cells} }}]'))
    kept = ", ".join(
        "{ " + ", ".join(f"{k} = {v!r}".replace("True", "true") for k, v in row.items()) + " }"
        for row in rows
        if row is not second
    )
    with pytest.raises(InputError, match=f"table `{table}`: a gap, as {second['from']} has no row"):
        load_rulebook(house(f'base = "{base}"\ntables.{table}.rows = [{kept}]'))


def test_a_file_as_people_type_it_means_the_same(house):
    tidy = load_rulebook(house('base = "new-combat"\ndrop = ["new_combat.wild_fire"]\n'
                               "[options]\nkills_per_hit = 4"))  # fmt: skip
    typed = '\ufeffBase = "New Combat"\r\nDROP = ["New-Combat.Wild Fire "]\r\n[Options]\r\n'
    assert load_rulebook(house(typed + '"Kills per hit" = "4"\r\n')) == tidy


def test_a_saved_fight_keeps_the_rules_that_it_began_with(house, tmp_path):
    rules = house(
        'base = "frontiers"\noptions.roll_cost = 1\ndrop = ["frontiers.dodge"]\n'
        "tables.bursts.change = [{ row = 1, times = 7 }]"
    )
    rifle = {"name": "rifle", "kind": "gun", "damage": "1D6", "range": 900, "magazine": 20}
    rig.table(rules, tmp_path / "a.fight", ash={"weapons": [rifle]}).close()
    house("this is no longer even TOML")
    with Table.open(tmp_path / "a.fight") as table:
        table.do("Ash fire rifle short burst at Pod", rolls=[10])
        costs = table.status().waiting.costs
        assert costs["roll"] == 1 and "dodge" not in costs
        table.do("none", rolls=[2])
        assert rig.unit(table, "Pod").parts["main body"] == 250 - 14


def well_equipped(rules):
    """Two sides with something for every rule to work on."""
    weapons = [rig.CANNON, rig.MISSILES, rig.PUNCH, rig.SWORD]
    weapons += [{"name": "rifle", "kind": "gun", "damage": "2D6", "range": 900, "magazine": 30}]
    weapons += [rig.MISSILES | {"name": "minis", "size": "mini", "traits": ["wing mounted"]}]
    traits = ["autododge", "leap dodge", "inorganic", "poorly maintained"]
    mecha = {"mobility": "air", "modes": rig.MODES, "traits": traits, "weapons": weapons}
    mecha |= {"height": 12, "parts": {"main body": 120, "head": 30, "left arm": 30, "shield": 30}}
    sheet = {"level": 7, "hand_to_hand": "expert", "training": "veritech"}
    soldier = {"person": {"hit_points": 20, "armor": 40}, "weapons": weapons[4:5]}
    data = rig.scenario_data(
        rules,
        {"stress_interval": 1, "jamming": True},
        ash=mecha | {"count": 2, "pilot": sheet},
        pod=mecha | {"jamming": 30},
        soldier=soldier,
    )
    return read_scenario(data)


def fight_under(rules, seed):
    scenario = well_equipped(rules)
    assert simulate(scenario, 2, seed, workers=1).fights == 2
    chance, table = random.Random(seed), Table.create(scenario, seed=seed)
    for _ in range(6):
        if options := table.options():
            table.do(properties.any_option(table, options, chance))


def mended(house, base, borrow, drop):
    """Do as each refusal says: drop the rival, or borrow (or drop) what it takes to work."""
    for _ in NAMED:
        rules = house(f"base = {base}\nborrow = {borrow}\ndrop = {drop}")
        try:
            load_rulebook(rules)
        except InputError as error:
            said = str(error)
        else:
            return rules
        first, second = re.findall(r'"(\w+\.\w+)"', said)[:2]
        if "both govern" in said:
            assert second in borrow
            drop.append(first)
        else:
            assert "needs" in said
            drop.append(first) if second in drop else borrow.append(second)
    raise AssertionError(said)


@pytest.mark.parametrize("base", BASES)
def test_any_rule_can_be_borrowed_or_else_the_obstacle_is_named(house, base):
    in_force = load_rulebook(base).rules
    for seed, rule in enumerate(rule for rule in NAMED if rule not in in_force):
        fight_under(mended(house, [base], [rule], []), seed)


@pytest.mark.parametrize("name", list(sets()))
def test_any_rule_but_the_turn_order_can_be_dropped(house, name):
    for seed, rule in enumerate(sets()[name].rules):
        if rule not in ("classic.rotation", "perfect.modules"):
            fight_under(mended(house, [name], [], [rule]), seed)
