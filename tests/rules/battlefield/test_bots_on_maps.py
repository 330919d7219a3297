import pytest

import rig
from map_rig import (
    JUMPER,
    VERITECH,
    WALKER,
    depot,
    generated_fight,
    mishaps,
    on_map,
    piece,
    scenario,
)
from rig import CANNON, MISSILES, PUNCH, Rig
from tiltdodge import Table, limits, simulate
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.content.generated_maps import KINDS, generate
from tiltdodge.mecha.content.maps import checked_map
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import fog, turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.orders.wording import spell
from tiltdodge.mecha.table import state

DUMMY = {"weapons": [], "parts": {"main body": 20}}
FIST = PUNCH | {"range": 15}


def chosen(r):
    return Crew(r.fight).bot(r.ash).act(r.fight, r.ash)


@pytest.mark.rule("BF-15")
@pytest.mark.parametrize(
    ("terrain", "ash", "pod"),
    [
        ([piece("rock", 300, 0, 320, 900), piece("rock", 600, 100, 620, 1000)], [FIST], {}),
        ([piece("woods", 700, 300, 1000, 700)], [CANNON], {}),
        ([depot(height=90)], [CANNON], {"position": [500, 500], "altitude": 90}),
        ([piece("building", 800, 0, 820, 1000, mdc=60)], [CANNON], {}),
    ],
    ids=["a maze", "deep woods", "a roof", "a wall from edge to edge"],
)
@pytest.mark.parametrize("mover", [WALKER, JUMPER, WALKER | {"mobility": "air"}])
def test_a_bot_finds_its_way_to_a_shot(terrain, ash, pod, mover):
    fight = scenario(*terrain, ash=mover | {"weapons": ash}, pod=DUMMY | pod).build(FastRoller(1))
    fight.play_out()
    assert fight.winner.name == "Skull" and fight.melee < 12


@pytest.mark.rule("BF-15")
def test_a_hurt_bot_fires_from_cover():
    wall = piece("building", 140, 520, 150, 560, height=7)
    r = Rig(**on_map(wall, ash=WALKER | {"weapons": [CANNON]}, pod={"position": [900, 700]}))
    assert spell(chosen(r)) == "fire cannon at Pod"
    r.gm("set Ash main body 100")
    r.do(spell(chosen(r)), "strike 2")
    assert r.fight.map.cover_from(r.fight.map.top(r.pod), r.ash) is not None


@pytest.mark.rule("BF-15")
@pytest.mark.parametrize("level", ["green", "regular", "ace"])
def test_a_bot_keeps_its_missiles_while_a_friend_is_in_the_blast(level):
    ash = {"weapons": [CANNON | {"damage": "1D4"}, MISSILES | {"blast": 30}]}
    r = Rig(**on_map(ash=ash, wren={"side": "Skull", "position": [900, 530]}))
    r.ash.bot_level = level
    assert chosen(r).weapon.name == "cannon"
    r.gm("place Wren at 900, 531")
    assert chosen(r).weapon.name == "missiles"


@pytest.mark.rule("BF-15", "NC-56")
@pytest.mark.parametrize(("north", "answer"), [(530, "guard"), (531, "counter")])
def test_a_bot_sends_no_counter_volley_on_to_where_a_friend_is(north, answer):
    pod = {"weapons": [MISSILES | {"blast": 30}]}
    r = Rig("new-combat", **on_map(pod=pod, scout={"position": [100, north]}))
    volley = Attack(r.ash, r.pod, r.ash.weapons[1], r.ash.weapons[1].shot, 2, 800)
    assert Crew(r.fight).bot(r.pod).defend(r.fight, volley).move.verb == answer


@pytest.mark.rule("BF-15", "BF-11")
@pytest.mark.parametrize(("east", "weapon"), [(430, "cannon"), (400, "missiles")])
def test_a_bot_shells_no_building_that_a_friend_stands_by(east, weapon):
    ash = {"weapons": [CANNON | {"damage": "1D4"}, MISSILES | {"blast": 30}]}
    keys = on_map(depot(mdc=500), ash=ash, wren={"side": "Skull", "position": [east, 500]})
    data = rig.scenario_data(**keys) | {"objectives": [{"side": "Skull", "destroy": "Depot"}]}
    fight = read_scenario(data).build(FastRoller(1))
    turns.begin(fight)
    order = Crew(fight).bot(fight.units[0]).act(fight, fight.units[0])
    assert (order.terrain.name, order.weapon.name) == ("Depot", weapon)


@pytest.mark.rule("BF-15", "PC-80")
@pytest.mark.parametrize("level", ["green", "regular", "ace"])
def test_a_bot_keeps_a_nuclear_missile_while_a_friend_is_within_its_reach(level):
    """In space a tenth of a kiloton does at most 400,000 / m² M.D., so it reaches 632 m."""
    ash = {"weapons": [CANNON | {"damage": "1D4"}, MISSILES | {"kilotons": 0.1, "ammo": 1}]}
    wren = {"side": "Skull", "position": [300, 500]}
    r = Rig("perfect", environment="space", **on_map(ash=ash, wren=wren))
    r.ash.bot_level = level
    assert chosen(r).weapon.name == "cannon"
    r.gm("place Wren at 200, 500")
    assert chosen(r).weapon.name == "missiles"


@pytest.mark.rule("BF-15")
def test_a_bot_comes_down_before_it_gives_up_flying():
    ash = VERITECH | {"weapons": [CANNON | {"modes": ["battloid"]}]}
    fight = scenario(ash=ash, pod=DUMMY).build(FastRoller(1))
    fight.play_out()
    assert fight.winner.name == "Skull" and fight.units[0].taken == 0


@pytest.mark.rule("BF-15")
@pytest.mark.parametrize("kind", KINDS)
def test_fights_on_generated_maps_end_and_are_reset_in_place(kind):
    """bench/maps.py plays 10,000."""
    for seed in (0, 5, 10, 15):
        played = generated_fight(kind, seed, (1000, 800))
        fight, start, fresh = (played.build(FastRoller(n)) for n in (1, 1, 2))
        fight.play_out()
        assert fight.melee < limits.MELEES
        assert all(u.altitude >= fight.map.floor(u) for u in fight.units if u.exists())
        fight.copy_from(start)
        fight.roller.seed(2)
        fight.play_out()
        fresh.play_out()
        assert state.save(played.field, fight) == state.save(played.field, fresh)


@pytest.mark.rule("BF-15")
def test_a_bot_that_finds_no_one_at_the_last_sighting_casts_about():
    assert list(mishaps(generated_fight("canyon", 24), 40)) == []


def test_a_bot_that_is_walled_in_counts_as_stuck():
    walls = [(0, 400, 200, 420), (0, 580, 200, 600), (180, 420, 200, 580)]
    pen = scenario(*(piece("rock", *wall) for wall in walls), pod={"speed": 0})
    assert (0, "Ash") in mishaps(pen, 1)


@pytest.mark.parametrize("level", ["green", "regular", "ace"])
def test_bots_play_a_map_at_the_table(level):
    table = rig.table(**on_map(depot(mdc=50), fog=True, pod=WALKER | {"parts": {"main body": 40}}))
    table.do(f"bot Ash as {level}")
    table.auto()
    assert table.status().over and " moves to " in rig.told(table)


def test_a_simulated_fight_on_a_map_is_replayed_as_it_went():
    played = generated_fight("city", 6, (1000, 800))
    fight = played.build(FastRoller(3))
    fight.play_out()
    shown = Table.replay(played, FastRoller(3)).status().units
    assert [u.position for u in shown] == [(u.position, u.north) for u in fight.units if u.exists()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_generated_map_is_valid_and_follows_from_its_seed(kind):
    for seed in range(5):
        assert checked_map(generate(kind, seed)) == generate(kind, seed) != generate(kind, seed + 1)


def test_the_simulator_says_where_units_were_destroyed():
    (wrecks,) = simulate(scenario(pod=DUMMY | {"position": [910, 490]}), 10, 1, 1).wrecks
    assert (wrecks.side, wrecks.position, wrecks.mean) == ("Raiders", (912, 487), 1)


@pytest.mark.rule("G15")
def test_it_is_a_draw_when_no_one_can_move_or_see_an_enemy():
    fight = scenario(depot(), ash={"speed": 0}, pod={"speed": 0}).build(FastRoller(1))
    fight.play_out()
    assert (fight.winner, fight.melee) == (None, 1)


@pytest.mark.rule("BF-12")
@pytest.mark.parametrize("kind", KINDS)
def test_fog_that_is_kept_up_to_date_is_as_if_worked_out_anew(kind):
    changes = 0
    for seed in (0, 3, 6, 9):
        fight = generated_fight(kind, seed, (1000, 800)).build(FastRoller(seed))
        turns.begin(fight)
        while fight.turn is not None:
            before = [unit.fogged for unit in fight.units]
            turns.play(fight, fight.turn.tactic.act(fight, fight.turn))
            kept = [unit.fogged for unit in fight.units]
            fog.switch(fight, fight.map, True)
            assert [unit.fogged for unit in fight.units] == kept
            changes += kept != before
    assert changes > 0
