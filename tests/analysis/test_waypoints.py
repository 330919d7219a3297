"""Paths that meet must give the odds of following every one of them to its end."""

from collections import Counter
from functools import cache

import pytest
from icepool import Die, d

from rig import CANNON, MISSILES, PUNCH, scenario_data
from test_state import alter, fields
from tiltdodge.analysis.attacks import attack_odds
from tiltdodge.dice import spread
from tiltdodge.dice.roller import Roller
from tiltdodge.mecha.analysis.matchup import Effort, Matchup, fresh_matchup
from tiltdodge.mecha.analysis.waypoints import describe_attack, describe_unit
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import damage, turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import DESTROYED
from tiltdodge.mecha.engine.weapons import WEAPON_IN_PLAY
from tiltdodge.mecha.orders.standing import read_standing
from tiltdodge.mecha.orders.wording import read_order
from tiltdodge.mecha.rules.classic.smart_missiles import SecondAttack

SMALL = {"damage": "1D2x10"}
FLAT = {"damage": "15"}
WEAPONS = [
    CANNON | SMALL,
    CANNON | FLAT | {"name": "laser"},
    {"name": "gun", "kind": "gun", "range": 1200, "bursts": {"long": {"damage": "1D2x20"}}},
    MISSILES | SMALL | {"mdc": 15},
    MISSILES | FLAT | {"name": "reflexes", "warhead": "reflex"},
    MISSILES | {"name": "nukes", "kilotons": 0.00004},
    PUNCH | SMALL,
]
ARMED = {"weapons": WEAPONS, "attacks": 16, "dodge": 3, "parts": {"main body": 45, "left arm": 25}}
NO_TABLE = {"options": {"critical_hits": False}}
ONE_PART = {"pod": ARMED | {"parts": {"main body": 25}}}
ONE_SHOT = {"pod": ARMED | {"weapons": [CANNON | SMALL | {"ammo": 1}]}}


class EveryPath(Roller):
    """Shares nothing with the walk but the spread of one roll."""

    def __init__(self):
        self.untried, self.picks, self.at, self.chance = [[]], [], 0, 1.0

    def begin(self):
        self.picks, self.at, self.chance = self.untried.pop(), 0, 1.0

    def pick(self, chances):
        if self.at == len(self.picks):
            first, *others = chances
            self.untried += [[*self.picks, other] for other in others]
            self.picks.append(first)
        self.at += 1
        self.chance *= chances[self.picks[self.at - 1]]
        return self.picks[self.at - 1]

    def die(self, why, who, sides):
        return self.pick(dict.fromkeys(range(1, sides + 1), 1 / sides))

    def successes(self, why, who, count, sides, low, high):
        hits = sum(low <= face <= high for face in range(1, sides + 1))
        return self.pick(spread.of_successes(count, sides, hits))

    def total(self, why, who, dice, repeats):
        return self.pick(spread.of_total(dice, repeats))


def scenario(rules, **keys):
    usual = {"ash": ARMED, "pod": ARMED, "scout": {"parts": {"main body": 10}}, "distance": 250}
    return read_scenario(scenario_data(rules, **usual | keys))


def assert_is_brute_force(matchup, defense):
    odds = matchup.against(defense)
    game, order, pod = matchup.game, matchup.attack, matchup.target
    game.roller = dice = EveryPath()
    pod.tactic = read_standing(game, pod, defense, Tactic())
    harm, destroyed = Counter(), 0.0
    while dice.untried:
        dice.begin()
        game.copy_from(matchup.start)
        turns.carry_out(game, order)
        for rule in game.rules.all:
            if isinstance(rule, SecondAttack) and order.unit.active:
                rule.turn_begins(game, order.unit)
        harm[pod.taken] += dice.chance
        destroyed += dice.chance * (pod.out == DESTROYED)
    assert odds.exact and len(harm) > 1
    assert odds.damage == pytest.approx(dict(harm), abs=1e-12)
    assert odds.destroyed == pytest.approx(destroyed, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "order", "defense", "keys"),
    [
        ("classic", "fire cannon at Pod", "simultaneous with cannon", {}),
        ("classic", "fire 2 missiles at Pod catching Scout", "cover, roll", {}),
        ("classic", "fire 2 missiles at Pod", "shoot, roll", ONE_SHOT),
        ("classic", "body block Pod", "parry, roll", {"distance": 5}),
        ("frontiers", "fire 3 missiles at Pod", "dodge, roll", {}),
        (
            "frontiers",
            "fire 7 missiles at Pod",
            "shoot",
            ONE_SHOT | {"ash": {"weapons": [MISSILES | FLAT]}},
        ),
        ("frontiers", "fire 1 reflexes at Pod", "dodge", {}),
        ("perfect", "fire 2 missiles at Pod", "shoot with cannon, roll", {}),
        ("perfect", "fire laser and cannon at Pod", "none", ONE_PART),
        ("perfect", "spray gun long at Pod catching Scout", "dodge", {}),
        ("perfect", "fire 1 nukes at Pod", "roll", {"distance": 4000}),
        ("new-combat", "fire 3 missiles at Pod", "sacrifice, roll", NO_TABLE),
        ("new-combat", "fire 5 missiles at Pod", "counter 1, roll", NO_TABLE),
    ],
)
def test_merged_odds_are_those_of_every_path(rules, order, defense, keys):
    assert_is_brute_force(fresh_matchup(scenario(rules, **keys), f"Ash {order}"), defense)


def test_a_firer_who_is_shot_down_sends_no_missiles_back():
    frail = ARMED | {"parts": {"main body": 15}, "strike": -30}
    matchup = fresh_matchup(scenario("classic", ash=frail), "Ash fire 1 reflexes at Pod")
    assert_is_brute_force(matchup, "simultaneous with cannon")


class Momentum(Rule):
    def part_struck(self, fight, attack, part, amount):
        damage.wound(fight, attack.target, part, attack.natural, attack)


def test_a_plug_in_may_look_at_the_strike_after_the_attack_has_landed():
    game, start = (scenario("classic").build(Roller(), [Momentum]) for _ in range(2))
    for unit in game.units + start.units:
        unit.actions = 4
    assert_is_brute_force(Matchup(game, start, read_order(game, "Ash fire laser at Pod")), "dodge")


@cache
def criticals(due, times=1, wounds=0, launcher=True, loaded=True, engines=True, taken=10):
    """NC-23 to NC-39, for 10 M.D. on a walker of 400 whose one weapon is two missiles of 1D4x100.

    Gives the damage, as a negative number if that destroys it. After a 3, a 3 is rolled again.
    """
    if taken >= 400 or due == 0:
        return Die([-taken if taken >= 400 else taken])
    state = {"times": times, "wounds": wounds, "launcher": launcher, "loaded": loaded}
    state |= {"engines": engines, "taken": taken}

    def then(**changes):
        return criticals(abs(due) - 1, **state | changes)

    def row(roll):
        more = {8: 2, 15: 3}.get(roll, 0)
        if roll == 3:
            return criticals(3)
        if roll == 18:
            return -taken
        if more > times:
            return then(times=more, taken=taken + 10 * (more - times))
        if roll == 9:
            return d(10).map(
                lambda lost: taken if wounds + lost >= 15 else then(wounds=wounds + lost)
            )
        if roll == 4 and engines:
            return then(engines=False)
        if roll in (10, 11) and launcher:
            return then(launcher=False)
        if roll == 17 and loaded:
            return (2 @ d(4)).map(lambda n: then(loaded=False, taken=taken + 100 * n))
        if roll in (4, 10, 11, 17):
            return d(6).map(lambda n: then(taken=taken + 10 * n))
        return then()

    return (3 @ d(6) if due < 0 else (3 @ d(6)).reroll([3], depth="inf")).map(row)


def with_criticals():
    walker = {"parts": {"main body": 400}, "weapons": [MISSILES | {"damage": "1D4x100", "ammo": 2}]}
    return scenario("new-combat", ash={"weapons": [CANNON | {"damage": "10"}]}, pod=walker)


def test_the_critical_table_is_exact_with_three_more_and_their_rerolls():
    odds = attack_odds(with_criticals(), "Ash fire cannon at Pod", "none")
    model = d(20).map(lambda face: 0 if face < 5 else 10 if face < 20 else criticals(-1))
    harm = {n: ways / model.denominator() for n, ways in abs(model).items()}
    assert odds.exact and odds.critical == pytest.approx(1 / 20, abs=1e-12)
    assert odds.damage == pytest.approx(harm, rel=1e-9, abs=0)
    assert odds.destroyed == pytest.approx(float((model < 0).mean()), rel=1e-9)


def test_with_less_effort_only_the_three_more_are_sampled():
    matchup = fresh_matchup(with_criticals(), "Ash fire cannon at Pod")
    matchup.effort = Effort(500, 500)
    odds = matchup.against("none")
    assert not odds.exact and 0 < odds.sampled < 1.001 / 20 / 216
    assert odds.hit == pytest.approx(0.8) and odds.intervals["destroyed"].margin < 0.0001


def described(describe, thing):
    key = []
    describe(thing, key)
    return key


@pytest.mark.parametrize("name", sorted(set(WEAPON_IN_PLAY) - {"dealt"}))
def test_a_change_to_a_weapon_keeps_paths_apart(name):
    ash = scenario("classic").build(Roller()).units[0]
    before = described(describe_unit, ash)
    alter(ash.weapons[0], name)
    assert described(describe_unit, ash) != before


def test_every_field_of_an_attack_is_described_or_has_a_reason_not_to_be():
    ash, pod, _ = scenario("classic").build(Roller()).units
    strike = {"natural", "total", "handicap", "lowest_natural", "lowest_total", "intercepting"}
    for_the_log = {"remark", "factors"}
    objects = {"aim": pod.body, "location": pod.body, "guard": pod.body, "others": [pod]}
    objects |= {"block": pod.defenses[0], "burst": ash.weapons[1].shot}
    for name in fields(Attack) - strike - for_the_log - {"unit", "target", "weapon"}:
        attack = Attack(ash, pod, ash.weapons[0], ash.weapons[0].shot, 1, 0)
        before = described(describe_attack, attack)
        setattr(attack, name, objects[name]) if name in objects else alter(attack, name)
        assert described(describe_attack, attack) != before, name
