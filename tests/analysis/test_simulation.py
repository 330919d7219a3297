"""The simulator's report, its stopping, and the places where it can run."""

import csv
import io
import itertools
import json
import os
import re
import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace

from rig import CANNON, MISSILES, scenario_data, told
from tiltdodge import InputError, load_scenario, simulate
from tiltdodge.analysis.simulation import Interrupted
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.render.reports import simulation_lines
from tiltdodge.render.spreadsheets import simulation_csv
from tiltdodge.table.replay import replay

SURE = CANNON | {"damage": "100"}


def duel(rules="classic", **keys):
    return read_scenario(scenario_data(rules, **keys))


def timeless(result):
    return replace(result, seconds=0)


def test_the_report_agrees_with_arithmetic():
    # One shot a melee kills four times in five, so a fight lasts 1.25 melees and uses 1.25 rounds.
    ash = {"weapons": [SURE | {"ammo": 50}], "attacks": 1}
    pod = {"weapons": [], "parts": {"main body": 100}, "defense": "none"}
    result = simulate(duel("frontiers", ash=ash, pod=pod), 4000, seed=1, workers=1)
    shooter, target = result.units
    assert result.wins == {"Skull": 4000, "Raiders": 0}
    assert result.length.mean.low < 1.25 < result.length.mean.high
    assert result.length.fights[1] / 4000 == pytest.approx(0.8, abs=0.02)
    assert shooter.weapons[0].ammo_used == pytest.approx(result.length.mean.value)
    assert result.attacks == round(shooter.weapons[0].ammo_used * 4000)
    # One hit in sixteen is doubled.
    assert shooter.weapons[0].damage == pytest.approx(106.25, abs=1.5)
    assert (shooter.destroyed.value, target.destroyed.value) == (0, 1)
    # MF-49: ejecting must meet the killing strike, which is evenly from 5 to 20.
    assert target.pilot_killed.low < 1 - 8.5 / 20 < target.pilot_killed.high
    assert target.tactics == 'regular bot, defending with "none"'


def test_rules_that_do_not_say_what_becomes_of_a_pilot_are_not_read_as_safe():
    result = simulate(duel(), 100, seed=1, workers=1)
    assert all(unit.pilot_unknown == unit.destroyed.value > 0 for unit in result.units)
    text = "\n".join(simulation_lines(result))
    assert "do not say" in text and "Pilot killed" not in text


def test_case_27_a_seed_gives_one_report_with_any_number_of_workers():
    scenario = load_scenario("first-contact")
    alone = timeless(simulate(scenario, 150, seed=4, workers=1))
    assert alone == timeless(simulate(scenario, 150, seed=4, workers=3))
    assert alone.attacks != simulate(scenario, 150, seed=5, workers=1).attacks


def test_a_precision_stops_it_at_the_same_fight_with_any_number_of_workers():
    result = simulate(duel(), seed=1, workers=1, precision=0.03)
    assert 0.027 < max(rate.margin for rate in result.win_rates.values()) <= 0.03
    assert timeless(result) == timeless(simulate(duel(), seed=1, workers=2, precision=0.03))
    assert simulate(duel(), 150, seed=1, workers=1, precision=0.03).fights == 150


def test_an_interruption_reports_the_first_fights():
    done = []

    def interrupt(fights):
        done.append(fights)
        if len(done) == 2:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        simulate(duel(), 10**8, seed=1, workers=2, progress=interrupt)
    partial = stopped.value.report
    assert partial.interrupted and partial.fights == sum(done)
    whole = simulate(duel(), partial.fights, seed=1, workers=1)
    assert replace(timeless(partial), interrupted=False) == timeless(whole)


def test_ctrl_c_at_the_terminal_prints_the_report_so_far(cli):
    command = [sys.executable, "-m", "tiltdodge", "sim", "first-contact", "--fights=900000000"]
    terminal, end = os.openpty()
    with subprocess.Popen(
        [*command, "--workers=2", "--json"],
        stdout=subprocess.PIPE,
        stderr=end,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "200"},
        start_new_session=True,
    ) as process:
        os.close(end)
        shown = b""
        try:
            while not re.search(rb"[ m][1-9][0-9]*/900000000", shown):
                shown += os.read(terminal, 4096)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        result = json.load(process.stdout)
    os.close(terminal)
    assert process.returncode == 130 and result["interrupted"]
    assert 0 < result["fights"] == sum(result["wins"].values()) + result["draws"]


@pytest.mark.parametrize("name", bundled())
def test_a_replayed_fight_is_the_one_that_was_simulated(name):
    scenario = load_scenario(name)
    results = [simulate(scenario, fights, seed=7, workers=1) for fights in range(1, 6)]
    for before, result in itertools.pairwise(results):
        with replay(scenario, 7, result.fights) as fight, fight.session() as present:
            game = present.referee.game
            assert game.over and game.attacks == result.attacks - before.attacks
            won = [side for side in result.wins if result.wins[side] > before.wins[side]]
            assert won == [
                side.name for side in game.sides if game.winner and side.backs(game.winner)
            ]


def test_the_examples_in_a_report_can_be_opened_read_and_rewound(tmp_path):
    scenario = duel()
    result = simulate(scenario, 200, seed=3, workers=1)
    assert len(result.first_wins) == 2
    for side, number in result.first_wins.items():
        with replay(scenario, 3, number, tmp_path / f"{side}.fight") as fight:
            assert told(fight).endswith(f"Victory for {side}")
            fight.undo()
            assert not fight.status().over


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2", "+2", '"a",b', "x;=1+1", "\uff1d1+1"])
def test_case_24_a_name_stays_text_in_csv(name):
    data = scenario_data(ash={"weapons": [MISSILES | {"name": name}]})
    data["units"][0] |= {"name": name, "side": name}
    text = simulation_csv(simulate(read_scenario(data), 20, seed=1, workers=1))
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    row = next(row for row in rows if row["figure"] == "ammo used")
    assert [row[key].replace("'", "") for key in ("side", "unit", "detail")] == [name] * 3
    assert float(row["value"]) > 0
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not any(cell.startswith(("=", "+", "-", "@", "\uff1d")) for cell in cells)


@pytest.mark.parametrize(
    ("keys", "words"),
    [({"fights": 0}, "fights"), ({"workers": 0}, "workers"), ({"precision": 0}, "precision")],
)
def test_numbers_out_of_range_are_refused(keys, words):
    with pytest.raises(InputError, match=words):
        simulate(duel(), **{"workers": 1} | keys)
