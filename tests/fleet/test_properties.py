"""What holds in any battle, however it is played."""

import random

import pytest

from fleet_rig import battloids, foe, group, scenario, ship
from properties import any_option, both_builds_agree, play_at_random
from tiltdodge import Table, load_scenario, simulate
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.record import Die
from tiltdodge.dice.roller import RecordingRoller
from tiltdodge.fleet.bots import shortlist
from tiltdodge.fleet.engine import sequence
from tiltdodge.fleet.engine.play import play
from tiltdodge.fleet.orders import legality, wording
from tiltdodge.fleet.table import state

NEEDLER = {"mass": 30, "thrust": 4, "batteries": ["B port", "2 C"], "needles": ["fore", "port"]}
NEEDLER |= {"pdaf": 1, "adaf": 1, "screens": 1, "bays": 2}


def melee():
    """Three sides at close quarters, with every kind of ship, group and weapon."""
    return scenario(
        designs={"needler": NEEDLER},
        options={"turns": 12},
        ark=ship("needler", (0, 0), velocity=2),
        hulk=foe("needler", (0, 6), course=6),
        picket=foe("Frigate", (6, 6)),
        pirate=ship("Light carrier", (-6, 3), "Pirates"),
        skull=battloids((0, 5), ace=True, count=2),
        party=group("mecha", aboard="Hulk", craft=4),
        reserve=group("mecha", ship="Ark", command_armor=True),
        guard=group("mecha", side="Raiders", ship="Hulk", count=2),
        red=battloids((0, 1), side="Raiders"),
        black=group("interceptor", (1, 5), "Pirates"),
        gold=group("heavy", side="Pirates", ship="Pirate"),
    )


class Replay(RecordingRoller):
    def __init__(self, faces):
        super().__init__()
        self.faces = iter(faces)

    def draw(self, why, who, sides):
        return Die(sides, next(self.faces))


def sane(table):
    with table.session() as present:
        battle = present.referee.game
        for each in battle.ships:
            assert 0 <= each.hull <= each.full_hull and each.velocity >= 0
            assert 1 <= each.course <= 12 and (each.hull > 0 or each.out)
            assert all(0 <= system.left <= system.whole for system in each.systems)
        for each in battle.groups:
            assert 0 <= each.endurance <= 3 and (each.craft == 0) == bool(each.out)
            kin = [other.craft for other in battle.groups if other.origin == each.origin]
            assert min(kin) >= 0 and sum(kin) <= 6
    status = table.status()
    names = [piece.name for piece in status.units]
    assert len(set(names)) == len(names)
    assert status.over or status.waiting or status.turn
    for piece in status.units:
        if getattr(piece, "host", None):
            assert status.units[names.index(piece.host)].out in (None, "a drifting hulk")


def restless(table, options, chance):
    """Mostly legal options, with moves to any point and a GM who meddles."""
    if table.status(lines=0).waiting or chance.random() < 0.85:
        eager = [option for option in options if option.text != "ready"]
        return any_option(table, eager, chance)
    pieces = table.status(lines=0).units
    one, other = chance.choice(pieces), chance.choice(pieces)
    x, y = (round(along + chance.uniform(-7, 7), 2) for along in one.position)
    orders = ["ready", f"damage {one.name} 2", f"{one.name} move toward {other.name}"]
    orders += [f"place {one.name} at {x}, {y}", f"{one.name} move to {x}, {y}"]
    if hasattr(one, "hull"):
        return chance.choice([*orders[:2], orders[3], f"{one.name} fire at {other.name} range 5"])
    return chance.choice([*orders, f"{one.name} attack {other.name} range 1"])


@pytest.mark.parametrize("seed", range(6))
def test_random_play_ends_stays_sane_and_survives_reopening_undo_and_redo(seed):
    start = load_scenario("boarding-action") if seed == 0 else melee()
    _, said = play_at_random(start, seed, sane, restless, steps=90)
    assert len(said) > 20


@pytest.mark.parametrize("name", ["fleet-action", "boarding-action", "melee"])
def test_bots_give_only_legal_orders_and_play_the_table_as_they_play_the_simulator(name):
    start = melee() if name == "melee" else load_scenario(name)
    for seed in range(3):
        table = Table.create(start, seed=seed)
        table.auto()
        sane(table)
        faces = [die.face for line in table.log() for roll in line.rolls for die in roll.dice]
        battle = start.build(Replay(faces))
        battle.log = []
        battle.play_out()
        with table.session() as present:
            assert state.save(start, battle) == present.referee.save()


def test_every_order_that_the_ace_considers_is_legal():
    verbs = set()
    for seed in range(6):
        battle = melee().build(FastRoller(seed))
        while (due := sequence.advance(battle)) is not None:
            listed = shortlist.orders_for(battle, due)
            for order in listed:
                assert not legality.objection(battle, order), wording.spell(order)
                verbs.add(order.verb)
            play(battle, listed[seed * battle.turn % len(listed)])
    assert len(verbs) > 10


def test_no_state_leaks_from_one_simulated_battle_into_the_next():
    start, roller = melee(), FastRoller()
    reused = start.build(roller)
    for seed in random.Random(1).sample(range(1000), 25):
        fresh = start.build(roller)
        reused.copy_from(fresh)
        for battle in (reused, fresh):
            roller.seed(seed)
            battle.play_out()
        assert state.save(start, reused) == state.save(start, fresh)


def test_a_mirror_match_is_even():
    pieces = {}
    for name, side in (("ark", "Earth"), ("hulk", "Raiders")):
        pieces[name] = {"design": "Heavy cruiser", "side": side}
        pieces[f"{name} wing"] = group("mecha", side=side)
    result = simulate(scenario(**pieces), 1500, seed=1, workers=1)
    first, second = result.wins.values()
    assert first + second + result.draws == 1500
    assert abs(first - second) < 3.3 * (first + second) ** 0.5


def test_any_number_of_workers_gives_one_result():
    one, two = (simulate(load_scenario("boarding-action"), 80, 5, n) for n in (1, 2))
    assert (one.wins, one.attacks) == (two.wins, two.attacks)


def test_compiled_and_interpreted_agree():
    both_builds_agree(
        "from tiltdodge import load_scenario, simulate\n"
        "for name in ('fleet-action', 'boarding-action'):\n"
        "    run = simulate(load_scenario(name), 200, 3, 1)\n"
        "    print(run.wins, run.draws, run.attacks)"
    )
