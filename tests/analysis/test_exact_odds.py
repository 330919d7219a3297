"""Exact odds against models written from the rule documents in icepool, and against real dice."""

import math
from collections import Counter

import pytest
from icepool import d

from rig import CANNON, MISSILES, scenario_data, table, unit
from tiltdodge import IllegalOrderError, InputError
from tiltdodge.analysis.attacks import attack_odds, compare_defenses
from tiltdodge.mecha.content.scenario import read_scenario

TENS = d(6) * 10
NO_TABLE = {"critical_hits": False}
PIERCING = MISSILES | {"warhead": "armor piercing"}
MINIS = MISSILES | {"size": "mini"}
GUN = CANNON | {"damage": "4D10"}


def strike(bonus, then, floor=5):
    """`then(natural, total)` is the damage of a strike that does not miss (G1)."""
    return d(20).map(
        lambda n: then(n, n + bonus) if n >= floor and n + bonus >= min(5, floor) else 0
    )


def meets(natural, total, bonus):
    """G4, G5."""
    return d(20).map(lambda face: face == 20 or (natural < 20 and face + bonus >= total))


def doubled(natural, dice, least=20):
    return dice * 2 if natural >= least else dice


def rolled(natural, total, bonus, dice):
    """G7: halves go down."""
    return meets(natural, total, bonus).if_else(dice // 2, dice)


def dodged(natural, total, bonus, dice):
    return meets(natural, total, bonus).if_else(0, dice)


def tilted(count, percent, dice):
    return (count @ (d(100) > percent)) @ dice


def partly(natural, total, bonus, count):
    """PC-45: a tenth of the minis hit for each point by which the dodge fails."""

    def hits(face):
        if face == 20 or natural == 20:
            return 0 if face == 20 else count
        short = total - face - bonus
        return 0 if short <= 0 else max(1, min(count, math.ceil(count * short / 10 - 0.5)))

    return d(20).map(hits)


# Ash has +2 to strike; Pod has +3 to dodge, +4 to parry, +1 to roll and 80% piloting.
# They stand 250 m apart, which no set's range rule modifies for these weapons.
CASES = {
    "classic, undefended": (
        ("classic", "fire cannon at Pod", "none", {}),
        strike(2, lambda n, t: doubled(n, TENS)),
    ),
    "classic, dodge": (
        ("classic", "fire cannon at Pod", "dodge, roll", {}),
        strike(2, lambda n, t: dodged(n, t, 3, doubled(n, TENS))),
    ),
    "classic, point blank": (
        ("classic", "fire cannon at Pod range 100", "dodge", {}),
        strike(3, lambda n, t: dodged(n, t, 3, doubled(n, TENS))),
    ),
    "classic, wide critical range": (
        ("classic", "fire cannon at Pod", "dodge", {"ash": {"critical": 18, "weapons": [GUN]}}),
        strike(2, lambda n, t: dodged(n, t, 3, doubled(n, 4 @ d(10), 18))),
    ),
    "classic, three missiles": (
        ("classic", "fire 3 missiles at Pod", "dodge, roll", {}),
        strike(3, lambda n, t: dodged(n, t, 3, rolled(n, t, 1, doubled(n, 3 @ TENS)))),
    ),
    "classic, eight cannot be dodged": (
        ("classic", "fire 8 missiles at Pod", "dodge, roll", {}),
        strike(3, lambda n, t: rolled(n, t, 1, doubled(n, 8 @ TENS))),
    ),
    "classic, tilt": (
        ("classic", "fire cannon at Pod", "tilt", {"pod": {"mobility": "air"}}),
        strike(2, lambda n, t: doubled(n, tilted(1, 45, TENS))),
    ),
    "classic, a parried punch": (
        ("classic", "strike Pod with punch", "parry, roll", {}),
        strike(2, lambda n, t: dodged(n, t, 4, rolled(n, t, 1, doubled(n, 2 @ d(6))))),
    ),
    "classic with airframe": (
        (["classic", "airframe"], "fire 2 missiles at Pod", "roll", {}),
        strike(3, lambda n, t: rolled(n, t, 1, doubled(n, 2 @ TENS))),
    ),
    "frontiers, a roll with a beam": (
        ("frontiers", "fire cannon at Pod", "dodge, roll", {"ash": {"weapons": [GUN]}}),
        strike(2, lambda n, t: dodged(n, t, 3, rolled(n, t, 1, doubled(n, 4 @ d(10))))),
    ),
    "frontiers, leap": (
        ("frontiers", "fire cannon at Pod", "leap", {"pod": {"traits": ["leap dodge"], "leap": 2}}),
        strike(2, lambda n, t: dodged(n, t, 2, doubled(n, TENS))),
    ),
    # C9: here the pilot's bonus adds to the missile's.
    "frontiers, each missile dodged": (
        ("frontiers", "fire 4 missiles at Pod", "dodge, roll", {}),
        strike(5, lambda n, t: rolled(n, t, 1, doubled(n, (4 - 4 @ meets(n, t, 3)) @ TENS))),
    ),
    "frontiers, four actions against eight": (
        ("frontiers", "fire 8 missiles at Pod", "dodge, roll", {}),
        strike(5, lambda n, t: rolled(n, t, 1, doubled(n, (8 - 4 @ meets(n, t, 3)) @ TENS))),
    ),
    "frontiers, a leap for those not tried": (
        ("frontiers", "fire 6 missiles at Pod", "dodge, leap", {"pod": {"traits": ["leap dodge"]}}),
        strike(5, lambda n, t: doubled(n, (6 - 4 @ meets(n, t, 3) - meets(n, t, 0) * 2) @ TENS)),
    ),
    "frontiers, a parry still costs an arm": (
        ("frontiers", "fire cannon at Pod", "parry, roll", {}),
        strike(2, lambda n, t: rolled(n, t, 1, doubled(n, TENS))),
    ),
    "perfect, autododge": (
        ("perfect", "fire cannon at Pod", "autododge", {"pod": {"traits": ["autododge"]}}),
        strike(2, lambda n, t: dodged(n, t, 3, doubled(n, TENS))),
    ),
    "perfect, long range": (
        ("perfect", "fire cannon at Pod range 800", "dodge", {}),
        strike(0, lambda n, t: dodged(n, t, 3, doubled(n, TENS)), floor=7),
    ),
    "perfect, a flyer dodges eight at -10": (
        ("perfect", "fire 8 missiles at Pod", "dodge, roll", {"pod": {"mobility": "air"}}),
        strike(3, lambda n, t: dodged(n, t, -7, rolled(n, t, 1, doubled(n, 8 @ TENS)))),
    ),
    "perfect, a walker dodges three of five": (
        ("perfect", "fire 5 missiles at Pod", "dodge", {}),
        strike(3, lambda n, t: doubled(n, meets(n, t, 3).if_else(2, 5) @ TENS)),
    ),
    "perfect, tilt": (
        ("perfect", "fire cannon at Pod", "tilt", {"pod": {"mobility": "air"}}),
        strike(2, lambda n, t: doubled(n, tilted(1, 80 - 2 * t - 5, TENS))),
    ),
    "perfect, minis": (
        ("perfect", "fire 6 missiles at Pod", "dodge", {"ash": {"weapons": [MINIS]}}),
        strike(2, lambda n, t: doubled(n, partly(n, t, 3, 6) @ TENS)),
    ),
    "perfect, an inorganic": (
        (
            "perfect",
            "fire 2 missiles at Pod",
            "none",
            {"ash": {"weapons": [PIERCING]}, "pod": {"traits": ["inorganic"]}},
        ),
        strike(3, lambda n, t: 2 @ TENS * (3 if n >= 18 else 1)),
    ),
    "new-combat, a called shot": (
        ("new-combat", "fire cannon at Pod aim head", "dodge", {"options": NO_TABLE}),
        strike(2, lambda n, t: dodged(n, t, 3, doubled(n, TENS)) if t >= 12 else 0),
    ),
    "new-combat, five tilts": (
        (
            "new-combat",
            "fire 5 missiles at Pod",
            "tilt, roll",
            {
                "options": NO_TABLE,
                "ash": {"weapons": [MISSILES | {"blast": 0}], "skills": ["weapon systems"]},
                "pod": {"mobility": "air"},
            },
        ),
        strike(5, lambda n, t: rolled(n, t, 1, doubled(n, tilted(5, 60, TENS))), floor=2),
    ),
    "new-combat, splash on a head and two arms": (
        ("new-combat", "fire 2 missiles at Pod", "dodge", {"options": NO_TABLE}),
        strike(
            3,
            lambda n, t: dodged(n, t, 3, doubled(n, 2 @ TENS).map(lambda x: x + 3 * (x // 2))),
            floor=2,
        ),
    ),
}


def sides(keys):
    ash = {"strike": 2} | keys.get("ash", {})
    if "skills" in ash:
        ash["pilot"] = {"attacks": 4, "strike": ash.pop("strike"), "skills": ash.pop("skills")}
    pod = {"dodge": 3, "parry": 4, "roll": 1} | keys.get("pod", {})
    return keys | {"ash": ash, "pod": pod, "distance": 250}


def scenario(rules, keys=None):
    return read_scenario(scenario_data(rules, **sides(keys or {})))


def odds_of(rules, order, defense, keys=None):
    return attack_odds(scenario(rules, keys), f"Ash {order}", defense)


def chances(die):
    return {int(value): ways / die.denominator() for value, ways in die.items() if ways}


@pytest.mark.parametrize("name", CASES)
def test_exact_odds_match_an_independent_model(name):
    attack, model = CASES[name]
    odds, expected = odds_of(*attack), chances(model)
    assert odds.exact
    assert odds.damage == pytest.approx(expected, abs=1e-12)
    assert math.fsum(odds.damage.values()) == pytest.approx(1, abs=1e-12)
    assert odds.mean == pytest.approx(float(model.mean()), abs=1e-9)
    assert odds.hit == pytest.approx(1 - expected[0], abs=1e-12)


def test_the_chances_of_a_critical_and_of_destruction():
    odds = odds_of("classic", "fire 8 missiles at Pod", "roll")
    model = CASES["classic, eight cannot be dodged"][1]
    assert odds.destroyed == pytest.approx(float((model >= 250).mean()), abs=1e-12)
    assert odds.critical == pytest.approx(1 / 20, abs=1e-12)
    # Only a natural 20 dodges a natural 20.
    assert odds_of("classic", "fire cannon at Pod", "dodge").critical == pytest.approx(19 / 400)


@pytest.mark.parametrize(
    ("rules", "order", "defense"),
    [
        ("frontiers", "fire 2 missiles at Pod", "dodge, roll"),
        ("perfect", "fire 5 missiles at Pod", "dodge"),
        ("new-combat", "fire 2 missiles at Pod", "dodge"),
    ],
)
def test_case_28_the_odds_are_what_the_tables_own_dice_do(rules, order, defense):
    tough = {"main body": 10**6, "head": 10**6}
    keys = sides({"pod": {"parts": tough, "defense": defense, "attacks": 16}})
    keys["options"] = NO_TABLE if rules == "new-combat" else {}
    odds, seen, runs = attack_odds(scenario(rules, keys), f"Ash {order}", defense), Counter(), 500
    with table(rules, **keys) as fight:
        fight.do(f"now Ash {order}")
        for _ in range(runs):
            fight.do("reroll")
            seen[2 * 10**6 - sum(unit(fight, "Pod").parts.values())] += 1
    assert set(seen) <= set(odds.damage)
    gaps = [
        sum(seen[n] / runs - chance for n, chance in odds.damage.items() if n <= most)
        for most in odds.damage
    ]
    # Kolmogorov's bound, at the 1% level.
    assert max(map(abs, gaps)) < 1.63 / math.sqrt(runs)


def test_a_smart_missiles_second_attack_counts():
    smart = {"ash": {"weapons": [MISSILES | {"warhead": "reflex"}]}}
    odds = odds_of("classic", "fire 1 missiles at Pod", "dodge", smart)
    once = strike(5, lambda n, t: dodged(n, t, 3, doubled(n, TENS)))
    assert odds.exact
    assert odds.damage == pytest.approx(chances(once.map(lambda harm: harm or once)), abs=1e-12)


def test_with_no_defense_named_every_legal_one_is_compared():
    unarmed = scenario("classic", {"pod": {"weapons": [], "mobility": "air"}})
    rows = {odds.defense: odds for odds in compare_defenses(unarmed, "Ash fire 2 missiles at Pod")}
    firsts = ["dodge", "tilt", "cover"]
    assert set(rows) == {"none", "roll", *firsts, *(f"{first}, roll" for first in firsts)}
    assert rows["dodge, roll"].mean < rows["dodge"].mean < rows["none"].mean


def test_a_defense_that_is_never_legal_is_reported():
    assert odds_of("classic", "fire cannon at Pod", "roll").defended == 0
    assert odds_of("classic", "fire cannon at Pod", "dodge").defended == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("order", "defense", "error", "words"),
    [
        ("pass", "none", InputError, "not an attack"),
        ("fire 13 missiles at Pod", "none", IllegalOrderError, "only 12"),
        ("fire cannon at Pod range 5000", "none", IllegalOrderError, "can reach only"),
        ("fire cannon at Pod", "doge", InputError, "dodge"),
    ],
)
def test_what_cannot_be_weighed_is_refused(order, defense, error, words):
    with pytest.raises(error, match=words):
        odds_of("classic", order, defense)
