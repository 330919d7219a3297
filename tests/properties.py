"""What must hold in any random legal fight, whichever the game."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from tiltdodge import IllegalOrderError, Table
from tiltdodge.build import COMPILED

TESTS = Path(__file__).parent


def any_option(table, options, chance):
    """A verb first, or orders with many targets would crowd out the rest."""
    verbs = {option.syntax or option.text for option in options}
    # These end a unit's part in the fight, which would leave the rest untried.
    rare = {"withdraw", "surrender"} if chance.random() < 0.9 else set()
    rule = chance.choice(sorted(verbs - rare or verbs))
    return chance.choice([o for o in options if (o.syntax or o.text) == rule]).text


def play_at_random(scenario, seed, check=lambda table: None, choose=any_option, steps=150):
    """Play so many random steps and let bots finish. Returns the table and what was said.

    A twin gets the same orders but is reopened from its stored state before each, and has each
    undone and redone. It must never differ.
    """
    chance = random.Random(seed)
    table, twin = Table.create(scenario, seed=seed), Table.create(scenario, seed=seed)
    said = []
    while len(said) < steps and (options := table.options()):
        text = choose(table, options, chance)
        twin = Table(twin.store)
        assert twin.options() == options
        try:
            outcome = table.do(text)
        except IllegalOrderError:
            assert text not in [option.text for option in options]
            assert table.store.state() == twin.store.state()
            continue
        said.append(text)
        assert twin.do(text) == outcome
        if chance.random() < 0.3:
            _undo_and_redo(twin)
        assert table.store.state() == twin.store.state()
        check(table)
    table.auto()
    assert table.status().over
    check(table)
    return table, said


def _undo_and_redo(table):
    log = table.log()
    try:
        table.undo()
    except IllegalOrderError:
        return
    table.redo()
    assert table.log() == log


def both_builds_agree(program):
    """Run some Python compiled and interpreted, and compare what it prints."""
    if not COMPILED:
        assert not os.environ.get("CI"), "CI must test the compiled build"
        pytest.skip("there is no compiled build to compare with")
    import tiltdodge

    printed = []
    for package in (Path(tiltdodge.__file__).parent.parent, TESTS.parent / "src"):
        done = subprocess.run(
            [sys.executable, "-c", "import tiltdodge.build as b; print(b.COMPILED)\n" + program],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (package, TESTS)))},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stderr
        printed.append(done.stdout.split("\n", 1))
    assert [build for build, _ in printed] == ["True", "False"]
    assert printed[0][1].strip()
    assert printed[0][1] == printed[1][1]
