"""Space, sides, victory and reserves: each is one place that the rest of the game goes through."""

import ast
import re
from pathlib import Path

import pytest

from rig import CANNON, Rig, scenario_data
from tiltdodge import IllegalOrderError, InputError
from tiltdodge.core.game import NEUTRAL
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content import muster
from tiltdodge.mecha.content.rulebooks import load_rulebook, rule_set
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.space import Space
from tiltdodge.mecha.engine.victory import Victory
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.rules.perfect.range_bands import Bands
from tiltdodge.mecha.table import state, views
from tiltdodge.table.sight import GM, PUBLIC, Sight

MECHA = Path(__file__).parent.parent / "src/tiltdodge/mecha"


def sources(*folders):
    paths = [path for folder in folders for path in (MECHA / folder).rglob("*.py")]
    assert len(paths) > 20
    return {path.relative_to(MECHA).as_posix(): path.read_text("utf-8") for path in paths}


def matching(pattern, *folders):
    return {name for name, text in sources(*folders).items() if re.search(pattern, text)}


def built(seed=1, extra=(), space=None, camps=(), reserves=(), **keys):
    """The scenario and a fight of it, ready for bots to play."""
    scenario = read_scenario(scenario_data(**keys))
    fight = Fight(rule_set(scenario.field.book, extra), FastRoller(seed), False, space)
    for blueprint in scenario.units:
        unit = muster.enlist(fight, blueprint, scenario.field.distance)
        if unit.name in reserves:
            fight.hold_back(unit)
    fight.align(list(camps))
    muster.hand_to_bots(fight)
    return scenario, fight


def test_no_rule_bot_or_order_reads_a_position():
    readers = matching(r"\.position\b", "engine", "rules", "bots", "orders", "analysis")
    map_modules = "battle|blast_reach|footing|grids|travel|ways_out|wayfinding|places"
    of_the_map = {name for name in readers if re.search(map_modules, name)}
    assert readers - of_the_map == {"engine/space.py", "engine/unit.py"}


class Ring(Space):
    """A street 2,000 m round, on which no one sees past 300 m."""

    def distance(self, unit, other):
        return min((unit.position - other.position) % 2000, (other.position - unit.position) % 2000)

    def sees(self, unit, other):
        return self.distance(unit, other) <= 300

    def distance_after(self, order, target, heading):
        return max(0, self.distance(order.unit, target) - heading * order.unit.stride())

    def move(self, order, target, heading):
        order.unit.position = target.position + self.distance_after(order, target, heading)


def test_another_kind_of_space_decides_range_sight_and_movement():
    ash = {"weapons": [CANNON], "speed": 96}
    _, fight = built(space=Ring(), distance=1500, ash=ash, pod={"weapons": []})
    turns.begin(fight)
    assert fight.space.within(fight.units[0], 499, fight.units) == []
    assert fight.space.within(fight.units[0], 500, fight.units) == [fight.units[1]]
    with pytest.raises(IllegalOrderError, match="Ash cannot see Pod"):
        legality.check_maneuver(fight, wording.read_order(fight, "Ash fire cannon at Pod"))
    fight.play_out()
    assert fight.winner.name == "Skull"
    assert fight.units[0].distance_to(fight.units[1]) == 300


def test_only_a_side_says_who_its_enemies_are():
    assert not matching(r"\.side(\.index)? (is not|!=) ", ".")
    assert not matching(r"\.side(\.index)? (is|==) ", "engine", "rules")


@pytest.mark.parametrize("level", ["green", "regular", "ace"])
def test_allies_win_together_and_a_neutral_is_left_alone(level):
    weak = {"parts": {"main body": 60}, "weapons": []}
    others = {"ally": {"side": "Militia"}, "bus": weak | {"side": "Town"}}
    scenario, fight = built(camps=[0, 1, 0, NEUTRAL], pod=weak, **others)
    fight.units[0].bot_level = level
    muster.hand_to_bots(fight)
    fight.play_out()
    assert [unit.name for unit in fight.units if unit.taken] == ["Pod"]
    assert fight.winner.name == "Skull"
    _, reopened = state.restore(state.save(scenario.field, fight))
    assert [side.camp for side in reopened.sides] == [0, 1, 0, NEUTRAL]
    assert not reopened.contested


class HoldOut(Victory):
    def judge(self, fight):
        if fight.melee == 3:
            fight.end(fight.sides[1], "HR-1", "")

    def judge_stalemate(self, fight):
        pass


def test_a_rule_may_take_the_place_of_fighting_to_the_last():
    _, fight = built(extra=[HoldOut], ash={"weapons": []}, pod={"weapons": []})
    fight.play_out()
    assert (fight.winner.name, fight.melee) == ("Raiders", 3)


def test_two_rules_of_victory_are_refused():
    with pytest.raises(InputError, match='"HoldOut" and "Victory" both govern "victory"'):
        Rig(extra=[HoldOut, Victory])


class SecondWave(Rule):
    def melee_begins(self, fight):
        if fight.melee == 2:
            turns.join(fight, fight.units[2])


def ambush(seed=1, **keys):
    tough = {"parts": {"main body": 900}}
    return built(seed, [SecondWave], reserves=["Wave"], ash=tough, pod=tough, wave={}, **keys)


def test_a_reserve_exists_for_no_one_until_it_joins():
    scenario, fight = ambush()
    fight.log = []
    turns.begin(fight)
    for game in (fight, state.restore(state.save(scenario.field, fight))[1]):
        for viewer in (GM, PUBLIC):
            assert [u.name for u in views.unit_views(game, Sight(game, viewer))] == ["Ash", "Pod"]
        with pytest.raises(InputError):
            wording.read_order(game, "Ash fire cannon at Wave")
    while fight.melee == 1:
        assert all(2 not in (event.unit, event.target) for event in fight.log)
        turns.play(fight, fight.turn.tactic.act(fight, fight.turn))
    assert fight.units[2].actions == 4 and fight.units[2] in fight.order
    assert "Wave" in [view.name for view in views.unit_views(fight, Sight(fight, PUBLIC))]


@pytest.mark.parametrize("rules", ["classic", "perfect", "new-combat", "frontiers"])
def test_a_fight_with_reserves_is_reset_in_place(rules):
    (scenario, reused), (_, start) = ambush(rules=rules), ambush(rules=rules)
    arrived = 0
    for seed in range(4):
        _, fresh = ambush(seed, rules=rules)
        fresh.play_out()
        reused.copy_from(start)
        reused.roller.seed(seed)
        reused.play_out()
        assert state.save(scenario.field, reused) == state.save(scenario.field, fresh)
        arrived += reused.units[2].spotted
    assert arrived > 0


def test_the_engine_names_no_rule_but_those_that_it_carries_out():
    assert not matching(r"\b(PC|NC|MF|AF)-\w|mecha\.rules\.[a-z]", "engine")
    modules = {path.stem.replace("_", " ") for path in (MECHA / "rules").rglob("*.py")}
    # These are also the names of a pilot's totals, a kind of weapon's use, or a unit's trait.
    words = (modules | {"reflex"}) - {"strike", "dodge", "parry", "missiles", "autododge"}
    for name, text in (
        sources("engine") | {"views": (MECHA / "table/views.py").read_text()}
    ).items():
        texts = {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}
        assert not texts & words, name


def test_a_table_is_parsed_once_and_again_only_if_the_book_is_amended():
    book = load_rulebook("perfect")
    held = {rule.bands for rule in rule_set(book).all if type(getattr(rule, "bands", 0)) is Bands}
    assert held == {book.parsed(Bands)}
    book.options["borrow_actions"] = not book.flag("borrow_actions")
    assert book.parsed(Bands) not in held
