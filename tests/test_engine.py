"""The simulator's fairness, the bot's sense, and the engine's openness to new rules."""

import re
from pathlib import Path

import pytest

from rig import CANNON, MISSILES, MODES, Rig, scenario_data, table, told
from tiltdodge import InputError, Table, load_scenario, simulate
from tiltdodge.dice.fast import FastRoller
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.hangar import starters
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.table import state

BASES = [name for name, file in sets().items() if not file.add_on]
SOURCE = Path(__file__).parent.parent / "src/tiltdodge/mecha"


def scenario(rules="classic", **keys):
    return read_scenario(scenario_data(rules, **keys))


@pytest.mark.parametrize("rules", BASES)
def test_case_25_a_mirror_match_is_even_and_adds_up(rules):
    result = simulate(scenario(rules, ash={"count": 2}, pod={"count": 2}), 2000, seed=1, workers=1)
    skull, raiders = result.wins["Skull"], result.wins["Raiders"]
    assert skull + raiders + result.draws == 2000
    assert abs(skull - raiders) < 3.5 * (skull + raiders) ** 0.5


def test_case_26_an_empty_side_is_an_error_and_the_harmless_draw_at_once():
    with pytest.raises(InputError, match='at least two sides, and only "Skull" has any'):
        scenario(pod={"side": "Skull"})
    pistol = {"weapons": [CANNON | {"damage": "3D6 S.D.C."}], "speed": 100}
    for keys in ({"ash": pistol, "pod": {"weapons": []}}, {"distance": 9000}):
        fight = scenario(**keys).build(FastRoller())
        fight.play_out()
        assert (fight.winner, fight.melee) == (None, 1)


@pytest.mark.parametrize("name", ["first-contact", "hive-road", "furball", "hold-the-line"])
def test_case_29_no_state_leaks_from_one_simulated_fight_into_the_next(name):
    loaded, roller = load_scenario(name), FastRoller()
    reused, start = loaded.build(roller), loaded.build(roller)
    for seed in range(8):
        fresh = loaded.build(FastRoller(seed))
        fresh.play_out()
        reused.copy_from(start)
        roller.seed(seed)
        reused.play_out()
        assert state.save(loaded.field, reused) == state.save(loaded.field, fresh)


@pytest.mark.parametrize("rules", BASES)
def test_every_starter_mecha_fights_under_every_set(rules):
    units = [{"name": name, "side": name, "mecha": name, "position": 0} for name in starters()]
    with Table.create(read_scenario({"rules": rules, "units": units}), seed=1) as fight:
        fight.auto(150)
        assert sum(unit.destroyed for unit in fight.status().units) > 0
    assert all(mecha.stand_ins or mecha.based_on for mecha in starters().values())


def test_each_rule_set_has_a_bundled_scenario():
    used = {Table.create(load_scenario(name)).status().rules for name in bundled()}
    assert all(any(name in rules for rules in used) for name in sets())


def test_the_bot_sizes_its_volleys_and_a_side_can_concentrate_its_fire():
    ash = {"weapons": [MISSILES], "count": 2}
    fight = table(
        ash=ash, pod={"parts": {"main body": 80}, "count": 2, "weapons": [], "defense": "none"}
    )
    fight.do("doctrine Skull focus")
    fight.do("force miss")
    fight.auto(2)
    assert re.findall(r"fires (\d) missiles at (Pod \d)", told(fight)) == [("3", "Pod 1")] * 2


def test_the_bot_closes_the_range_and_transforms_to_reach_a_weapon():
    ash = {"modes": MODES, "weapons": [CANNON | {"modes": ["battloid"]}]}
    fight = table(distance=9000, ash=ash, pod={"weapons": []})
    fight.auto()
    assert re.search(r"Ash closes.*Ash changes to battloid.*Ash fires", told(fight), re.S)


def test_the_bot_takes_its_nimblest_mode_when_that_is_free():
    ash = {"modes": MODES, "mode": "battloid", "pilot": {"training": "veritech"}}
    for rules, changes in (("classic", True), ("frontiers", False)):
        fight = table(rules, ash=ash, pod={"weapons": [], "initiative": -99})
        fight.auto(1)
        assert ("Ash changes to fighter" in told(fight)) == changes


@pytest.mark.parametrize(("enemy", "keeps"), [("2D6x10", True), ("1D6", False)])
def test_a_wounded_bot_keeps_its_last_action_against_a_hard_hitter(enemy, keeps):
    ash = {"weapons": [CANNON | {"damage": "3D6"}], "dodge": 5}
    fight = table(ash=ash, pod={"weapons": [CANNON | {"damage": enemy}]})
    for line in ("damage Ash 10", "set Ash actions 1"):
        fight.do(line)
    fight.auto(1)
    assert ("Ash keeps its actions for defense" in told(fight)) == keeps


def test_the_bot_does_not_know_of_a_hidden_unit_until_it_attacks():
    fight = table(pod={"hidden": True, "weapons": [CANNON]})
    fight.auto(3)
    # Ash, who has the initiative, lets its first turn go by.
    assert re.findall(r"(\w+) (?:picks|fires)", told(fight))[:3] == ["Pod", "Pod", "Ash"]


def test_a_rule_of_your_own_needs_only_a_class():
    class Steady(Rule):
        def strike_bonus(self, fight, attack, bonus):
            bonus.add(2, "steady", "HR-1")

    class Rival(Rule):
        slot = "range"

    rig = Rig(extra=[Steady])
    rig.do("Ash fire cannon at Pod", "strike 1")
    assert "1 +2 steady = 3" in rig.said()
    with pytest.raises(InputError, match=r'"classic\.point_blank" and "Rival" both govern "range"'):
        Rig(extra=[Rival])


def test_the_engine_never_asks_which_set_is_in_force():
    """It cannot import one either: import-linter keeps `combat` below `rules`."""
    files = [path for part in ("engine", "rules", "bots") for path in (SOURCE / part).rglob("*.py")]
    assert len(files) > 100
    assert not [path.name for path in files if "book.name" in path.read_text("utf-8")]
