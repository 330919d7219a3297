"""Mangled input gets a result or a refusal, and nothing else. FUZZ=20 tries 20 times as much."""

import os
import random
import re
import signal
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest

import rig
from tiltdodge import Table, TiltdodgeError, roll, simulate
from tiltdodge.dice.notation import Dice
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content.hangar_writer import mecha_toml
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.content.statblock.imported import read_stat_block

EFFORT = int(os.environ.get("FUZZ", "1"))
RUNAWAY_SECONDS = 20
ODD = [*"\0\t\n\"'(){}[]%\\-+*,.:\u0130\u0131\u017f\u0663\u00b2\u00bd\u202e\ud800\U0001f916"]
ODD += ["0", "-1", "00", "999", "1000000000", "9" * 30, "1/0", "1e9", "0D0", "999D9999", "{unit}"]
DICE = ["1D4x10", "2D6\u00d710+20", "d%", "D20+5+D6", "3D6 M.D.", "1D6-1,000", "4D6 S.D.C."]
ORDERS = """\
Ash fire cannon at Pod 2 aim head
Ash fire 4 missiles at Pod 1 range 300
Ash transform battloid
Pod 1 dodge
set melee to 3
set Ash main body to 40
set Ash attacks to 7
set Ash missiles to 2
set Ash cannon damage to 2D6x10
set Ash mode to guardian
pin Ash initiative at 12
damage Pod 1 by 3D6 to left arm
repair all
rearm Raiders
give Ash dazed with -2 strike for 2 melees
clear Ash dazed
add 2 Battle Pod to Raiders as Late at 900
remove Pod 2
hide Pod 1
assign Ash to kim
force hit
force winner Skull
now Pod 2 fire cannon at Ash
reroll""".splitlines()


class RunawayError(BaseException):
    pass


@contextmanager
def result_or_refusal(given):
    """A hang is told by CPU time, at many times what any input needs on a slow machine."""

    def interrupt(*_):
        raise RunawayError

    usual = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, RUNAWAY_SECONDS)
    try:
        yield
    except TiltdodgeError as refusal:
        if len(str(refusal).split()) < 3:
            pytest.fail(f"{given!a} was refused with no reason: {refusal}")
    except (Exception, RunawayError) as error:
        error.add_note(f"The input was {given!a}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)


def mangle(chance, texts, most):
    """One of the texts, with some words lost, repeated, or taken from another or from ODD."""
    words, others = (re.findall(r"\d+|[^\W\d]+|\W", chance.choice(texts)) for _ in range(2))
    for _ in range(chance.randint(0, most)):
        at, new = chance.randint(0, len(words)), chance.choice(chance.choice([others, ODD]))
        words[at : at + chance.choice([0, 1, 1, 3])] = chance.choice([[], [new], [new], [new] * 9])
    return "".join(words)


def test_dice():
    chance, accepted = random.Random(1), 0
    for _ in range(3_000 * EFFORT):
        text = mangle(chance, DICE, 3)
        with result_or_refusal(text):
            dice = Dice(text)
            again = Dice(str(dice))
            assert (again.low, again.high, again.sdc) == (dice.low, dice.high, dice.sdc)
            assert dice.low <= roll(text, 1).value <= dice.high
            accepted += 1
    assert accepted > 500


@pytest.mark.parametrize(
    "rules", ["classic", "perfect", "new-combat", "frontiers", ["perfect", "airframe"]], ids=str
)
def test_orders_and_overrides(rules):
    chance, accepted = random.Random(1), 0
    ash = {"modes": rig.MODES, "mobility": "air"}
    for seed in range(10 * EFFORT):
        table, said = rig.table(rules, seed=seed, ash=ash, pod={"count": 2}), []
        for _ in range(30):
            legal = [option.text for option in table.options()]
            said.append(mangle(chance, chance.choice([ORDERS, legal or ORDERS]), 2))
            before = table.store.state()
            with result_or_refusal((seed, said)):
                table.completions(said[-1])
                table.do(said[-1])
                accepted += 1
                before = table.store.state()
                assert Table(table.store).status() == table.status()
            assert table.store.state() == before, said
        with result_or_refusal((seed, said)):
            table.auto(5)
    assert accepted > 40


def test_stat_blocks():
    folder = Path(__file__).parent.parent / "content" / "statblocks"
    blocks = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt"))]
    chance, accepted = random.Random(1), 0
    for _ in range(400 * EFFORT):
        text = mangle(chance, blocks, 30)
        with result_or_refusal(text):
            imported = read_stat_block(text)
            written = mecha_toml(imported.name, imported.mecha).encode().decode()
            assert tomllib.loads(written) == {"mecha": {imported.name: plain(imported.mecha)}}
            accepted += 1
    assert accepted > 200


@pytest.mark.parametrize("filler", ["1 ", "(", "* ", "1D6 ", "5 mph ", "A. ", "Gun\n", "+1 to "])
@pytest.mark.parametrize("place", ["", "Speed: ", "Bonuses: ", "Weapons:\nRockets\nDamage: "])
def test_a_long_and_repetitive_stat_block(place, filler):
    text = f"Probe\nMain Body - 5\n{place}" + filler * (20_000 // len(filler))
    with result_or_refusal((place, filler)):
        assert read_stat_block(text).parts[0].mdc == 5


def test_scenarios_with_a_value_of_any_kind_anywhere():
    def places(node):
        keys = (
            node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
        )
        return [found for key in keys for found in [(node, key), *places(node[key])]]

    values = [
        *filter(str.isprintable, ODD),
        "\0",
        "",
        0,
        -1,
        1,
        0.5,
        10**9,
        10**30,
        float("nan"),
        float("inf"),
        True,
        [],
        {},
        [[]],
    ]
    chance, accepted = random.Random(1), 0
    for _ in range(300 * EFFORT):
        rules = chance.choice(["classic", "perfect", "new-combat", "frontiers"])
        ash = {"modes": rig.MODES, "position": 0, "height": 12, "speed": 90, "defense": "dodge"}
        data = plain(rig.scenario_data(rules, ash=ash, pod={"count": 2}))
        node, key = chance.choice(places(data))
        node[key] = chance.choice(values)
        with result_or_refusal((rules, key, node)):
            scenario = read_scenario(data)
            simulate(scenario, 1, seed=1, workers=1)
            Table.create(scenario, seed=1).auto(2)
            accepted += 1
    assert accepted > 20
