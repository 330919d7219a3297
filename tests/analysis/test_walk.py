"""The walk over a step's rolls, on a game that is nothing but dice."""

import icepool
import pytest

from rig import scenario_data
from tiltdodge.analysis.estimates import average, chance_that, mean_of, share, spread_of
from tiltdodge.analysis.loops.walk import walk
from tiltdodge.dice.exact import Watcher, loop_begins, loop_turns
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.mecha.content.scenario import read_scenario

WHY = Purpose("", "test")
d = icepool.d


def outcomes_of(step, **limits):
    game = read_scenario(scenario_data()).build(Roller())
    return walk(game, game, lambda: step(game.roller), **limits)


def explode(dice):
    face = dice.die(WHY, 0, 6)
    return face if face > 1 else face + explode(dice)


@pytest.mark.parametrize(
    ("step", "model"),
    [
        (lambda dice: 7, icepool.Die([7])),
        (lambda dice: dice.die(WHY, 0, 20), d(20)),
        (lambda dice: dice.successes(WHY, 0, 8, 20, 14, 20), 8 @ (d(20) >= 14)),
        (lambda dice: dice.successes(WHY, 0, 3, 100, 1, -5), icepool.Die([0])),
        (lambda dice: dice.successes(WHY, 0, 3, 6, -2, 9), icepool.Die([3])),
        (
            lambda dice: dice.score(WHY, 0, 5, [0, 0, 0, 1, 1, 2]),
            5 @ icepool.Die([0, 0, 0, 1, 1, 2]),
        ),
        (lambda dice: dice.total(WHY, 0, Dice("2D4x10-D6+3"), 3), 3 @ (2 @ d(4) * 10 - d(6) + 3)),
        (lambda dice: dice.total(WHY, 0, Dice("D6"), dice.die(WHY, 0, 4)), d(4) @ d(6)),
    ],
)
def test_every_kind_of_roll_is_weighed_exactly(step, model):
    outcomes = outcomes_of(step)
    expected = {int(value): ways / model.denominator() for value, ways in model.items()}
    assert outcomes.samples == 0
    assert outcomes.chances == pytest.approx(expected, abs=1e-14)


def test_past_the_leaf_limit_it_samples_and_gives_an_interval():
    def step(dice):
        return dice.die(WHY, 0, 20) + dice.die(WHY, 0, 20)

    assert outcomes_of(step, leaves=400).samples == 0
    outcomes = outcomes_of(step, leaves=399, samples=5000)
    high, mean = chance_that(outcomes, lambda n: n > 21), average(spread_of(outcomes, int), 5000)
    assert outcomes.samples == 5000
    assert high.low < 190 / 400 < high.high < high.low + 0.03
    assert mean.low < 21 < mean.high < mean.low + 0.5


def test_a_reroll_without_end_is_sampled():
    outcomes = outcomes_of(explode, samples=5000)
    mean = average(outcomes.chances, outcomes.samples)
    assert outcomes.samples == 5000
    assert mean.low < 4.2 < mean.high


class Stateless(Watcher):
    def state(self):
        return None


def sum_of(dice, count):
    loop, total = loop_begins(dice, 0), 0
    for left in range(count):
        loop_turns(dice, loop, left, total)
        total += dice.die(WHY, 0, 6)
    return total


def test_paths_that_meet_go_on_as_one():
    """There are 60 million paths."""
    outcomes = outcomes_of(lambda dice: sum_of(dice, 10), leaves=10_000, watcher=Stateless())
    model = 10 @ d(6)
    assert outcomes.samples == 0
    assert outcomes.chances == pytest.approx({n: ways / 6**10 for n, ways in model.items()})


def test_two_loops_do_not_meet_each_other():
    outcomes = outcomes_of(lambda dice: sum_of(dice, 2) * sum_of(dice, 2), watcher=Stateless())
    model = (2 @ d(6)) * (2 @ d(6))
    assert outcomes.chances == pytest.approx({n: ways / 6**4 for n, ways in model.items()})


def test_a_reroll_that_comes_back_to_its_waypoint_is_exact():
    def no_ones(dice):
        loop, face = loop_begins(dice, 0), 1
        while face == 1:
            loop_turns(dice, loop)
            face = dice.die(WHY, 0, 6)
        return face

    outcomes = outcomes_of(no_ones, watcher=Stateless())
    assert outcomes.samples == 0
    assert outcomes.chances == pytest.approx(dict.fromkeys(range(2, 7), 0.2))


def test_waypoints_that_lead_round_to_each_other_are_sampled():
    def tennis(dice):
        loop, lead = loop_begins(dice, 0), 0
        while abs(lead) < 2:
            loop_turns(dice, loop, lead)
            lead += 1 if dice.successes(WHY, 0, 1, 3, 1, 2) else -1
        return lead

    outcomes = outcomes_of(tennis, samples=2000, watcher=Stateless())
    won = chance_that(outcomes, lambda lead: lead > 0)
    assert outcomes.sampled == 1 and won.low < 4 / 5 < won.high


def test_only_what_was_not_reached_is_sampled():
    def seldom_long(dice):
        if not dice.successes(WHY, 0, 1, 100, 1, 1):
            return 0
        return sum_of(dice, 30)

    outcomes = outcomes_of(seldom_long, leaves=100, samples=5000, watcher=Stateless())
    mean = mean_of(outcomes, int)
    assert outcomes.counted == pytest.approx({0: 0.99}) and outcomes.sampled == pytest.approx(0.01)
    assert mean.low < 1.05 < mean.high < mean.low + 0.02
    assert chance_that(outcomes, bool).margin < 0.0001


def test_huge_dice_get_few_samples():
    outcomes = outcomes_of(lambda dice: dice.total(WHY, 0, Dice("1000D10000"), 10), samples=1000)
    assert outcomes.samples == 5


def test_the_interval_is_wilsons():

    assert (share(81 / 263, 263).low, share(81 / 263, 263).high) == pytest.approx(
        (0.2553, 0.3662), abs=1e-4
    )
    assert (share(0, 20).low, share(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)
