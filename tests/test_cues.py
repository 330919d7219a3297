"""A rule that is skipped for want of its cue must have had nothing to do."""

import pytest

from tiltdodge import load_scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.table import state


def skipped(fight, hook, cues):
    due = list(getattr(fight.rules, hook).due(cues))
    return [rule for rule in getattr(fight.rules, hook).rules if rule not in due]


def calling_the_skipped(hook, cues_of):
    def call(self, fight, subject, *more):
        rules = skipped(fight, hook, cues_of(subject))
        Prompter.calls += len(rules)
        answers = [getattr(rule, hook)(fight, subject, *more) for rule in rules]
        assert not any(answers), hook
        return {"surcharge": 0, "thwarts": False}.get(hook)

    return call


class Prompter(Rule):
    calls = 0
    turn_begins = calling_the_skipped("turn_begins", lambda unit: unit.marks)
    check_bonus = calling_the_skipped("check_bonus", lambda unit: unit.marks)
    surcharge = calling_the_skipped("surcharge", lambda order: order.unit.marks)
    forbids = calling_the_skipped("forbids", lambda order: order.cues())
    thwarts = calling_the_skipped("thwarts", lambda order: order.cues())
    order_done = calling_the_skipped("order_done", lambda order: order.cues())
    strike_bonus = calling_the_skipped("strike_bonus", lambda attack: attack.cues())
    strike_rolled = calling_the_skipped("strike_rolled", lambda attack: attack.cues())
    attack_nears = calling_the_skipped("attack_nears", lambda attack: attack.cues())
    attack_lands = calling_the_skipped("attack_lands", lambda attack: attack.cues())
    part_struck = calling_the_skipped("part_struck", lambda attack: attack.cues())
    attack_ends = calling_the_skipped("attack_ends", lambda attack: attack.cues())


@pytest.mark.parametrize("name", ["furball", "hive-road", "first-contact", "downed-bird"])
def test_to_call_the_skipped_rules_changes_no_fight(name):
    scenario, Prompter.calls = load_scenario(name), 0
    for seed in range(12):
        plain = scenario.build(FastRoller(seed))
        prompted = scenario.build(FastRoller(seed), [Prompter])
        for fight in (plain, prompted):
            fight.log = []
            fight.play_out()
        assert prompted.log == plain.log
        assert state.save(scenario.field, prompted) == state.save(scenario.field, plain)
    assert Prompter.calls > 1_000
