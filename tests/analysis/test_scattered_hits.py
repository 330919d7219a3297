"""Runs of hits on random parts, against a model and against a walk that forgets nothing."""

from collections import Counter

import pytest

from rig import MISSILES, scenario_data
from tiltdodge.analysis.attacks import attack_odds
from tiltdodge.dice.roller import Roller
from tiltdodge.mecha.analysis.matchup import Effort, Matchup, fresh_matchup
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.orders.wording import read_order

RAGNAROKS = MISSILES | {"name": "Ragnaroks", "warhead": "ragnarok", "volley": 2}
NUKES = MISSILES | {"name": "nukes", "kilotons": 0.00005}
SCOUT = {"main body": 70, "eye": 20, "left arm": 30, "right arm": 30, "leg": 30}
HEAVY = {"mdc": 30, "weight": 1}


def scenario(pod, weapon=RAGNAROKS):
    ajax = {"weapons": [weapon], "traits": ["ajax"]}
    return read_scenario(scenario_data("perfect", ash=ajax, pod=pod, distance=250))


def after_pairs(pairs, times, parts):
    """PC-41, G8: the chance of each damage, which is negative if it destroys the target."""
    states, ends = Counter({(*parts.values(), 0): 1.0}), Counter()
    for _ in range(pairs):
        before, states = states, Counter()
        for (*lefts, taken), chance in before.items():
            limbs = [at for at in range(1, len(lefts)) if lefts[at]]
            places = {0: 0.5} | {at: 0.5 / len(limbs) for at in limbs} if limbs else {0: 1.0}
            for at, share in places.items():
                for amount in range(10 * times, 61 * times, 10 * times):
                    body, *rest = [*lefts[:at], max(0, lefts[at] - amount), *lefts[at + 1 :]]
                    if body:
                        states[body, *sorted(rest), taken + amount] += chance * share / 6
                    else:
                        ends[-taken - amount] += chance * share / 6
    for state, chance in states.items():
        ends[state[-1]] += chance
    return ends


def volley_of_two(parts):
    """A natural 1 to 4 misses, and a 20 does double damage."""
    harm, destroyed = Counter({0: 4 / 20}), 0.0
    for times, share in ((1, 15 / 20), (2, 1 / 20)):
        for amount, chance in after_pairs(8, times, parts).items():
            harm[abs(amount)] += share * chance
            destroyed += share * chance * (amount < 0)
    return dict(harm), destroyed


def test_two_ragnaroks_are_exact():
    odds = attack_odds(scenario({"parts": SCOUT}), "Ash fire 2 Ragnaroks at Pod", "none")
    harm, destroyed = volley_of_two(SCOUT)
    assert odds.exact and odds.damage == pytest.approx(harm, rel=1e-9, abs=0)
    assert odds.destroyed == pytest.approx(destroyed, rel=1e-9)


def test_samples_keep_the_damage_that_was_done_before_paths_met():
    matchup = fresh_matchup(scenario({"parts": SCOUT}), "Ash fire 2 Ragnaroks at Pod")
    matchup.effort = Effort(20_000, 20_000)
    odds, (harm, _) = matchup.against("none"), volley_of_two(SCOUT)
    mean = odds.intervals["mean"]
    assert 0.05 < odds.sampled < 0.7
    assert abs(mean.value - sum(n * chance for n, chance in harm.items())) < 2 * mean.margin < 3


class Onlooker(Rule):
    """Nothing is assumed of a plug-in, so with one in force the walk compares whole states."""


def limbs(**others):
    return {"parts": {"main body": 30} | {k.replace("_", " "): v for k, v in others.items()}}


@pytest.mark.parametrize(
    ("pod", "defense", "first"),
    [
        (limbs(main_body=HEAVY, head=20, tail={"mdc": 20, "weight": 2}), "none", None),
        (limbs(main_body=HEAVY, a=10, b=10, c=10, d=10), "none", None),
        (limbs(left_arm=10, left_hand=10, head=10), "none", None),
        (limbs(head=20, tail={"sdc": 20}), "none", None),
        (limbs(head={"mdc": 20, "if_lost": {"destroys": True}}, tail=20), "none", None),
        (limbs(left_arm=20, right_arm=20), "tilt", None),
        (limbs(head=20, tail=20), "none", "Pod shelter behind 20 over head"),
    ],
)
def test_what_is_forgotten_of_a_ragnarok_changes_no_odds(pod, defense, first):
    assert_forgetting_is_harmless(scenario(pod), "Ash fire 1 Ragnaroks at Pod", defense, first)


@pytest.mark.parametrize(
    "pod",
    [
        limbs(main_body=130, left_leg=60, right_leg=60, head=30),
        limbs(main_body=130, wing=60, head=60) | {"mobility": "air"},
    ],
)
def test_what_is_forgotten_of_a_near_miss_changes_no_odds(pod):
    slow = pod | {"speed": 2, "attacks": 4}
    assert_forgetting_is_harmless(scenario(slow, NUKES), "Ash fire 1 nukes at Pod", "dodge", None)


def assert_forgetting_is_harmless(scenario, order, defense, first):
    def odds(plug_ins):
        game, start = (scenario.build(Roller(), plug_ins) for _ in range(2))
        for fight in (game, start):
            for unit in fight.units:
                unit.actions = 4
            if first:
                turns.carry_out(fight, read_order(fight, first))
        return Matchup(game, start, read_order(game, order)).against(defense)

    short, full = odds([]), odds([Onlooker])
    assert short.exact and full.exact and len(full.damage) > 4
    assert short.damage == pytest.approx(full.damage, abs=1e-12)
    assert (short.hit, short.destroyed) == pytest.approx((full.hit, full.destroyed), abs=1e-12)
