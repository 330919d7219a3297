import json

import pytest

from tiltdodge import InputError, sentence
from tiltdodge.mecha.table.sortie import fly_sortie


def told(sortie):
    return "\n".join(map(sentence, sortie.log))


@pytest.mark.rule("AF-2")
@pytest.mark.parametrize(("rounds", "checks"), [(9, 0), (10, 1), (39, 3)])
def test_one_check_for_each_ten_rounds(rounds, checks):
    sortie = fly_sortie(rounds, piloting=70, rolls=[70] * 4)
    assert told(sortie).count("against 70%") == checks
    assert (sortie.rounds, sortie.faults, sortie.left_over) == (rounds, [], [70] * (4 - checks))


@pytest.mark.rule("AF-22")
def test_timers_run_as_in_a_fight():
    # A massive leak after round 10, a good check at 20, and a failed glide at 30.
    sortie = fly_sortie(100, piloting=70, rolls=[71, 69, 76, 1, 71])
    assert (sortie.rounds, sortie.out, sortie.fate) == (30, "destroyed", "ejected")


@pytest.mark.rule("AF-26")
def test_the_pilot_reboots_by_hand():
    sortie = fly_sortie(16, rolls=[100, 87, 51])
    assert sortie.faults == [] and told(sortie).endswith("Round 16\nVF-1A's computer is up again")


@pytest.mark.rule("AF-4")
def test_takeoff_landing_and_transformations():
    options = {"stress_on": ["takeoff", "landing", "transform"]}
    sortie = fly_sortie(6, transforms=3, options=options, rolls=[1] * 6)
    assert told(sortie).count("stress check") == 5 and told(sortie).count("changes to") == 3


def test_the_pilots_copy_holds_no_secret():
    secret = fly_sortie(14, rolls=[100, 97, 84, 100, 51, 1, 3], as_pilot=True)
    assert secret == fly_sortie(14, rolls=[100, 17, 3], as_pilot=True)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"rounds": 0}, "from 1 to 10,000"),
        ({"rounds": 10**9}, "from 1 to 10,000"),
        ({"rounds": 5, "transforms": 6}, "room for"),
        ({"rounds": 5, "piloting": -1}, "piloting"),
        ({"rounds": 5, "rules": "classic"}, "airframe.stress"),
        ({"rounds": 5, "mecha": "VF-1Z"}, "Did you mean"),
    ],
)
def test_bad_input_is_named(keys, reason):
    with pytest.raises(InputError, match=reason):
        fly_sortie(**keys)


def test_the_command(cli):
    words = ["airframe", 20, "--space", "--piloting", 50, "--rolls", "51,36,50"]
    assert json.loads(cli(*words, "--json").stdout)["faults"] == ["verniers out"]
    assert "After round 20: still in service.\nFaults: verniers out." in cli(*words).stdout
    assert "landing" in cli("airframe", 5, "--stress-on", "lunch", status=2).stderr
