"""The report on how often each move and rule comes into play."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from rig import CANNON, scenario_data
from tiltdodge import load_scenario, replay, simulate
from tiltdodge.cli.main import app
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.scenario import read_scenario


def test_moves_and_rules_are_counted():
    # Ash hits on a 5, and Pod dodges nothing: each shot is one line, and so is each Damage roll.
    ash = {"weapons": [CANNON | {"damage": "10"}]}
    pod = {"weapons": [], "defense": "none", "parts": {"main body": 1}}
    result = simulate(read_scenario(scenario_data(ash=ash, pod=pod)), 50, 1, 1, usage=True)
    moves = {use.name: use for use in result.usage.moves}
    rules = {use.rule: use for use in result.usage.rules}
    assert moves["fire"].per_fight == rules["CL-5"].per_fight == result.attacks / 50 > 1
    assert (rules["G7"].per_fight, rules["G7"].share) == (1, 1)
    assert (moves["dodge"].per_fight, moves["dodge"].share) == (0, 0)
    assert "fall" not in moves


@pytest.mark.parametrize("name", ["furball", "boarding-action"])
def test_counting_changes_no_result_and_counts_the_same_fights(name):
    scenario = load_scenario(name)
    plain, counted = (simulate(scenario, 1, 7, 1, usage=usage) for usage in (False, True))
    assert plain.usage is None
    assert replace(counted, usage=None, seconds=plain.seconds) == plain
    with replay(scenario, 7, 1) as table, table.session():
        events = [event for step in table.store.steps() for event in step.events]
    lines = Counter(event.rule for event in events if not event.rule.startswith("MS-1"))
    cited = {use.rule: use.per_fight for use in counted.usage.rules}
    assert len(lines) > 5 and all(cited[rule] >= count for rule, count in lines.items())


def test_the_command_reports_it_when_asked():
    def sim(*options):
        words = ["sim", "furball", "--fights", "3", "--seed", "1", "--workers", "1", *options]
        return CliRunner().invoke(app, words).stdout

    assert "Times a fight" in sim("--usage") and "Times a fight" not in sim()
    assert json.loads(sim("--usage", "--json"))["usage"]["moves"][0]["share"] == 1
    assert "times a move is made,,,fire," in sim("--usage", "--csv")


def test_bots_make_each_of_the_authors_moves_or_the_manual_says_why_not():
    manual = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
    section = manual.split("### Moves that bots do not make")[1].split("\n## ")[0]
    explained = set(re.findall(r"`([^`]+)`", " ".join(re.findall(r"^\|([^|]*)", section, re.M))))
    made = Counter()
    for name in bundled():
        for use in simulate(load_scenario(name), 40, 1, 1, usage=True).usage.moves:
            if not re.match("MS|CA|BF", use.rule):
                made[use.name] += use.per_fight
    assert {name for name, times in made.items() if times == 0} <= explained
    assert explained <= set(made)
    assert not {name for name, times in made.items() if times > 1} & explained
