"""Odds against what real play does, for each kind of attack, and for all that the table offers."""

import math
from collections import Counter

import pytest

from rig import CANNON, MISSILES, PUNCH, table
from tiltdodge import Table, load_scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.files.library import bundled
from tiltdodge.mecha.analysis.matchup import Effort
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.orders.standing import read_standing
from tiltdodge.mecha.orders.wording import read_order
from tiltdodge.mecha.table.lookalikes import first_alike
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.table.mecha import odds as table_odds

SETS = ["classic", "frontiers", "perfect", "new-combat"]
RUNS = 1_000
SMALL = {"damage": "1D2x10"}
WEAPONS = [
    CANNON | SMALL,
    CANNON | SMALL | {"name": "laser"},
    {"name": "gun", "kind": "gun", "range": 1200, "bursts": {"long": {"damage": "1D2x20"}}},
    MISSILES | SMALL,
    MISSILES | SMALL | {"name": "reflexes", "warhead": "reflex"},
    MISSILES | SMALL | {"name": "nukes", "kilotons": 1},
    PUNCH | SMALL,
]
# The sets that have it, the orders (the last is weighed), Pod's defense, and a word of each note.
KINDS = {
    "shot": (SETS, "Ash fire cannon at Pod", "dodge", []),
    "called shot": (SETS, "Ash fire cannon at Pod aim head", "dodge", []),
    "burst": (SETS, "Ash fire gun long at Pod", "dodge", []),
    "blow": (SETS, "Ash strike Pod with punch", "parry, roll", []),
    "volley": (SETS, "Ash fire 3 missiles at Pod", "dodge, roll", []),
    "volley shot at": (SETS, "Ash fire 2 missiles at Pod", "shoot", []),
    "blast": (["classic"], "Ash fire 2 missiles at Pod catching Scout", "roll", []),
    "smart missile": (SETS, "Ash fire 1 reflexes at Pod", "dodge", ["turn back"]),
    "smart volley": (SETS, "Ash fire 2 reflexes at Pod", "dodge", ["turn back"]),
    "simultaneous": (["classic"], "Ash fire cannon at Pod", "simultaneous", ["anyone but"]),
    "spray": (["perfect"], "Ash spray gun long at Pod catching Scout", "dodge", ["anyone but"]),
    "paired": (["perfect"], "Ash fire cannon and laser at Pod", "dodge", []),
    "nuke": (["perfect"], "Ash fire 1 nukes at Pod", "dodge", []),
    "combined": (["new-combat"], "Wing combine cannon at Pod; Ash fire laser at Pod", "tilt", []),
    "counter": (["new-combat"], "Ash fire 5 missiles at Pod", "counter 1", []),
    "critical": (["new-combat"], "Ash critical cannon at Pod", "dodge", []),
}
MAY_BE_SAMPLED = ("critical", "nuke")
"""With the little effort that is given here."""


def played(fight, order, defense):
    """Pod's damage in plain play, when everyone passes until Ash's next turn has begun."""
    with fight.session() as present:
        game, start = (MechaReferee.restore(present.state).game for _ in range(2))
    ash, pod = game.units[:2]
    game.roller, game.log = FastRoller(7), None
    for unit in game.units:
        unit.tactic = read_standing(game, unit, defense if unit is pod else "none", Tactic())
    attack = read_order(game, order)
    for _ in range(RUNS):
        game.copy_from(start)
        turns.carry_out(game, attack)
        turns.advance(game, True)
        # Pod keeps its actions, as the odds say that it does.
        while game.turn not in (ash, None) and game.melee == 1:
            turns.advance(game, True)
        yield pod.taken


@pytest.mark.parametrize(
    ("rules", "kind"), [(rules, kind) for kind, (sets, *_) in KINDS.items() for rules in sets]
)
def test_the_odds_of_every_kind_of_attack_are_what_play_gives(rules, kind, monkeypatch):
    monkeypatch.setattr(table_odds, "THOROUGH", Effort(8_000, RUNS))
    _, orders, defense, notes = KINDS[kind]
    *before, order = orders.split("; ")
    armed = {"weapons": WEAPONS, "attacks": 16, "dodge": 3}
    keys = {"ash": armed, "pod": armed, "scout": {}, "wing": {"side": "Skull"}, "distance": 250}
    if rules == "new-combat":
        keys["options"] = {"critical_hits": kind == "critical"}
    with table(rules, **keys) as fight:
        for text in before:
            fight.do(f"now {text}")
        [odds] = table_odds.fight_odds(fight, order, defense)
        seen = Counter(played(fight, order, defense))
    assert odds.exact or kind in MAY_BE_SAMPLED
    assert all(any(word in note for note in odds.notes) for word in notes)
    assert len(seen) > 1 and math.fsum(odds.damage.values()) == pytest.approx(1)
    if odds.exact:
        assert set(seen) <= set(odds.damage)
    amounts = sorted({*seen, *odds.damage})
    gaps = [
        sum(seen[n] / RUNS - odds.damage.get(n, 0) for n in amounts if n <= most)
        for most in amounts
    ]
    # Kolmogorov's bound at the 0.1% level, which is wider when both sides are samples.
    assert max(map(abs, gaps)) < 1.95 * math.sqrt((1 if odds.exact else 2) / RUNS)


def test_a_waiting_smart_missile_meets_the_same_answer_when_it_turns_back():
    smart = MISSILES | {"warhead": "reflex", "damage": "10"}
    with table(ash={"weapons": [smart]}) as fight:
        fight.do("fire 1 missiles at Pod", rolls=[6])
        odds = table_odds.option_odds(fight)["dodge"]
    # Half the dodges beat the 11. Then a face of 5 to 19, at +5, is dodged by that or a 20.
    again = (sum(min(19, face + 4) for face in range(5, 20)) + 19) / 400
    assert odds.exact and odds.hit == pytest.approx(0.5 + 0.5 * again)


def test_missiles_of_an_earlier_attack_are_not_counted_in_this_one():
    with table(ash={"weapons": WEAPONS}) as fight:
        fight.do("fire 1 reflexes at Pod", rolls=[1])
        [odds] = table_odds.fight_odds(fight, "Ash fire cannon at Pod", "none")
    assert odds.hit == pytest.approx(0.8) and not odds.notes


def test_a_waiting_spray_has_odds_among_bystanders():
    with table(
        "perfect", ash={"weapons": WEAPONS, "attacks": 16}, mob={"count": 5, "weapons": []}
    ) as fight:
        fight.do("now Ash spray gun long at Pod catching Mob 1 and Mob 2", rolls=[9])
        odds = table_odds.option_odds(fight)["none"]
    # A third of 20 or of 40.
    assert odds.exact and odds.damage == pytest.approx({7: 0.5, 13: 0.5})


def is_a_plain_fight(name):
    """The missions field the same mecha."""
    scenario = load_scenario(name)
    return scenario.game == "mecha" and not scenario.plan.objectives


@pytest.mark.parametrize("name", list(filter(is_a_plain_fight, bundled())))
def test_all_that_a_bundled_scenario_offers_can_be_weighed(name, monkeypatch):
    monkeypatch.setattr(table_odds, "AT_A_GLANCE", Effort(60, 5))
    met, weighed = set(), 0
    with Table.create(load_scenario(name), seed=1) as fight:
        for _ in range(30):
            if fight.status().over:
                break
            # One of each model's orders, whatever the target.
            kinds = {
                (o.text.split()[0], o.syntax, o.words.get("weapon"), o.words.get("burst")): o.text
                for o in fight.options()
                if "weapon" in o.words and "target" in o.words and o.rule != "NC-10"
            }
            texts = [text for kind, text in kinds.items() if kind not in met]
            met |= set(kinds)
            assert set(table_odds.option_odds(fight, texts=texts)) == set(texts)
            for text in texts:
                fight.do(text, rolls=[15])
                waiting = fight.status().waiting
                if waiting is not None and waiting.rule == "G13":
                    assert set(table_odds.option_odds(fight)) == {o.text for o in fight.options()}
                    weighed += 1
                fight.undo()
            fight.auto(1)
    assert weighed > 1


@pytest.mark.parametrize("rules", SETS)
def test_targets_share_their_odds_only_while_they_are_alike(rules):
    options = {"critical_hits": False} if rules == "new-combat" else {}
    gun = {"weapons": [CANNON | SMALL], "attacks": 16}
    with table(rules, options=options, ash=gun, mob=gun | {"count": 6}) as fight:
        for override in ("damage Mob 2 245", "set Mob 3 dodge 9", "now Ash fire cannon at Mob 4"):
            fight.do(override, rolls=[1] * override.startswith("now"))
        texts = [f"Ash fire cannon at Mob {number}" for number in range(1, 7)]
        with fight.session() as present:
            alike = first_alike(present.referee.game)
        together = table_odds.option_odds(fight, texts=texts)
        alone = {text: table_odds.option_odds(fight, texts=[text])[text] for text in texts}
    assert together == alone
    assert alike[3:5] == [3, 4] and alike[6] == alike[7]


def test_a_waiting_simultaneous_attack_has_exact_odds_at_a_glance():
    guns = {"weapons": [CANNON | {"damage": "4D10"}]}
    with table(ash=guns, pod=guns) as fight:
        fight.do("fire cannon at Pod", rolls=[12])
        odds = table_odds.option_odds(fight)
    assert odds["simultaneous"].exact
    assert odds["simultaneous"].damage == pytest.approx(odds["none"].damage)
