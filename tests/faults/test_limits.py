"""Input past each limit is refused by a process that has little memory and CPU time."""

import resource

import pytest
import tomlkit

import fault_rig
import rig
from tiltdodge import Table, limits
from tiltdodge.mecha.content.scenario import read_scenario

CAPS = {resource.RLIMIT_AS: 500_000_000, resource.RLIMIT_CPU: 10}
HUGE = 10**12
GUNS = [rig.CANNON | {"name": f"gun {n}"} for n in range(limits.WEAPONS + 1)]
PLATES = rig.PARTS | {f"plate {n}": 1 for n in range(limits.PARTS)}
# Each is a command, with the keys of the scenario's first unit or the text of its file.
PAST = {
    "DICE": (["roll", f"{limits.NUMBER}D6"], ""),
    "SIDES": (["odds", f"1D{limits.NUMBER}"], ""),
    "DICE_TEXT": (["roll", "1D6+" * 20_000 + "1"], ""),
    "NUMBER": (["sim", "input"], {"parts": {"main body": HUGE}}),
    "NAME": (["sim", "input"], {"side": "x" * 500_000}),
    "ORDER_TEXT": (["do", "duel.fight", "Ash fire " * 10_000], ""),
    "FILE_BYTES": (["sim", "input"], None),
    "STAT_BLOCK": (["import", "input"], "Arm - 5\n" * 100_000),
    "UNITS": (["sim", "input"], {"count": HUGE}),
    "PARTS": (["sim", "input"], {"parts": PLATES}),
    "WEAPONS": (["sim", "input"], {"weapons": GUNS}),
    "ATTACKS": (["sim", "input"], {"attacks": HUGE}),
    "VOLLEY": (["do", "duel.fight", f"Ash fire {limits.NUMBER} missiles at Pod"], ""),
    "MAGAZINE": (["sim", "input"], {"weapons": [rig.CANNON | {"magazine": HUGE}]}),
    "TABLE_NUMBER": (
        ["sim", "gunners.toml"],
        f"tables.bursts.change = [{{ row = 1, times = {HUGE} }}]",
    ),
    "MELEES": (["do", "duel.fight", f"set melee to {limits.NUMBER}"], ""),
    "FIGHTS": (["sim", "first-contact", "--fights", HUGE], ""),
    "WORKERS": (["sim", "first-contact", "--workers", HUGE], ""),
}
IN_A_BLOCK = {
    "PARTS": "Main Body - 5\n" + "Arm - 5\n" * 10_000,
    "WEAPONS": "Main Body - 5\nWeapons:\n" + "1. Gun\nDamage: 1D6\n" * 5_000,
}


def refusal(folder, words):
    done = fault_rig.python("-m", "tiltdodge", *words, caps=CAPS, cwd=folder)
    assert done.returncode == 2, done.stderr[-2_000:]
    assert len(done.stderr) < 500
    return done.stderr.replace(",", "")


@pytest.mark.parametrize("limit", PAST)
def test_the_refusal_states_the_limit(tmp_path, limit):
    words, given = PAST[limit]
    rig.table(path=tmp_path / "duel.fight").close()
    gunners = rig.scenario_data("./input", ash={"weapons": [rig.CANNON | {"magazine": 30}]})
    (tmp_path / "gunners.toml").write_text(tomlkit.dumps(gunners))
    with (tmp_path / "input").open("w") as file:
        if given is None:
            file.truncate(4 * CAPS[resource.RLIMIT_AS])
        else:
            file.write(
                given if isinstance(given, str) else tomlkit.dumps(rig.scenario_data(ash=given))
            )
    assert str(getattr(limits, limit)) in refusal(tmp_path, words).replace(".", " ").split()


@pytest.mark.parametrize("limit", IN_A_BLOCK)
def test_a_stat_block_with_too_much_in_it(tmp_path, limit):
    (tmp_path / "input").write_text(IN_A_BLOCK[limit])
    assert f"{getattr(limits, limit)} {limit.lower()}" in refusal(tmp_path, ["import", "input"])


def test_input_right_at_the_limits_is_taken():
    ash = {
        "parts": dict(list(PLATES.items())[: limits.PARTS]) | {"main body": limits.NUMBER},
        "weapons": GUNS[: limits.WEAPONS],
        "attacks": limits.ATTACKS,
        "side": "x" * limits.NAME,
    }
    data = rig.scenario_data(ash=ash, pod={"count": limits.UNITS - 1})
    assert len(Table.create(read_scenario(data), seed=1).status().units) == limits.UNITS
