"""Sight, cover and routes, against a model made with Shapely that shares no code with them."""

import heapq
import itertools
import math
import random

import pytest
from shapely import LineString, Point, Polygon, box, unary_union

import map_rig
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.bots.wayfinding import Wayfinder
from tiltdodge.mecha.engine import fog, travel
from tiltdodge.mecha.engine.blast_reach import in_blast
from tiltdodge.mecha.engine.routes import ON_FOOT
from tiltdodge.mecha.engine.sightings import Sightings
from tiltdodge.mecha.engine.terrain import point


def random_map(dice, kinds, count):
    """Star-shaped and square pieces that may overlap, on a grid so that lines graze them."""
    pieces = []
    while len(pieces) < count:
        x, y = dice.randrange(200, 800, 50), dice.randrange(150, 850, 50)
        angles = sorted(dice.uniform(0, math.tau) for _ in range(dice.randint(3, 9)))
        radii = [dice.uniform(30, 90) for _ in angles]
        star = [
            [round(x + r * math.cos(a)), round(y + r * math.sin(a))]
            for a, r in zip(angles, radii, strict=True)
        ]
        shape = star if dice.random() < 0.6 else map_rig.box(x - 50, y - 50, x + 50, y + 100)
        if Polygon(shape).is_valid and Polygon(shape).area > 1500:
            keys = {
                "kind": dice.choice(kinds),
                "height": dice.choice([4, 10, 12, 30, 70]),
                "mdc": 9,
            }
            pieces.append(keys | {"shape": shape[:: dice.choice([1, -1])]})
    fight = map_rig.scenario(*pieces, pod={"position": [950, 500], "height": 16}).build(
        FastRoller()
    )
    for terrain in dice.sample(fight.map.ground.terrain, dice.choice([0, 2])):
        fight.map.ruin = fight.map.ruin.with_left(terrain, 0)
        pieces[terrain.index] |= {"kind": "rough"}
    return fight, [each | {"polygon": Polygon(each["shape"])} for each in pieces]


def solids(pieces):
    return [each for each in pieces if each["kind"] in ("building", "rock")]


def spot(dice, pieces):
    x, y = (dice.choice([dice.randrange(1001), dice.randrange(0, 1001, 50)]) for _ in "xy")
    roofs = [each["height"] for each in solids(pieces) if each["polygon"].covers(Point(x, y))]
    return x, y, max(roofs, default=0)


def clear(pieces, a, b):
    haze = 0
    for each in pieces:
        height, (low, high) = each["height"], sorted([a, b], key=lambda end: end[2])
        if low[2] >= height or each["kind"] == "rough":
            continue
        share = 1 if high[2] <= height else (height - low[2]) / (high[2] - low[2])
        whole = LineString([low[:2], high[:2]])
        below = LineString([low[:2], whole.interpolate(share, normalized=True)])
        inside = below.intersection(each["polygon"]).length
        if each in solids(pieces) and inside > 1e-6:
            return False
        haze += inside * math.dist(a, b) / whole.length
    return haze < 100 - 1e-6


@pytest.mark.rule("BF-7", "BF-9")
@pytest.mark.parametrize("seed", range(8))
def test_sight_and_cover(seed):
    dice = random.Random(seed)
    count = 10 if seed else 70
    fight, pieces = random_map(dice, ["building", "rock", "woods", "smoke"], count)
    field, (ash, pod), found = fight.map, fight.units, set()
    for _ in range(400):
        (x, y, z), (px, py, pz) = spot(dice, pieces), spot(dice, pieces)
        if (x, y) != (px, py):
            z += dice.choice([0, 0, 25])
            field.put(ash, x, y, z)
            field.put(pod, px, py, pz)
            seen = clear(pieces, (x, y, z + 10), (px, py, pz + 16))
            covered = seen and not clear(pieces, (x, y, z + 10), (px, py, pz + 8))
            assert field.sees(ash, pod) == field.sees(pod, ash) == seen
            assert (field.cover_from(field.top(ash), pod) is not None) == covered
            found.add((seen, covered))
    assert len(found) == 3


def shortest(walls, start, goal):
    """Dijkstra's search over every pair of corners."""
    core = walls.buffer(-0.01)
    rings = [
        r for part in getattr(walls, "geoms", [walls]) for r in (part.exterior, *part.interiors)
    ]
    places = {goal, *(corner for ring in rings for corner in ring.coords)}
    waiting = [(math.dist(start, goal), 0, start, start)]
    while waiting:
        _, cost, here, before = heapq.heappop(waiting)
        if here == start or (here in places and not core.intersects(LineString([before, here]))):
            if here == goal:
                return cost
            places.discard(here)
            for there in places - {start}:
                further = cost + math.dist(here, there)
                heapq.heappush(waiting, (further + math.dist(there, goal), further, there, here))
    return math.inf


@pytest.mark.rule("BF-4")
@pytest.mark.parametrize("seed", range(8))
def test_routes(seed):
    """A route enters no wall, and is no longer than the best way that keeps 3 m from them all."""
    dice = random.Random(seed)
    fight, pieces = random_map(dice, ["building", "rock"], 9)
    walls = unary_union([each["polygon"] for each in solids(pieces)])
    wide, bent = walls.buffer(3, join_style="mitre", mitre_limit=20), 0
    graph = fight.map.router.graph(0)
    for _ in range(12):
        start, goal = spot(dice, pieces)[:2], spot(dice, pieces)[:2]
        if start == goal or wide.intersects(Point(start)) or wide.intersects(Point(goal)):
            continue
        end = graph.route(*start, *goal, fight.map.ruin)
        line = LineString([(stop.x, stop.y) for stop in end.path()] * (1 + (end.before is None)))
        assert line.intersection(walls).length < 1e-6 and box(0, 0, 1000, 1000).covers(line)
        assert end.cost == pytest.approx(line.length)
        assert (end.cost if (end.x, end.y) == goal else math.inf) <= shortest(wide, start, goal) + 1
        bent += len(end.path()) > 2
    assert bent


@pytest.mark.rule("BF-4")
@pytest.mark.parametrize("seed", range(4))
def test_a_walker_pays_double_for_each_meter_of_bad_ground(seed):
    dice = random.Random(seed)
    fight, pieces = random_map(dice, ["woods", "water", "rough"], 3)
    for _ in range(30):
        start, goal = spot(dice, pieces)[:2], spot(dice, pieces)[:2]
        end = fight.map.router.graph(ON_FOOT).route(*start, *goal, fight.map.ruin)

        def cost(*stops):
            legs = [LineString(pair) for pair in itertools.pairwise(stops)]
            bad = [sum(leg.intersection(p["polygon"]).length for p in pieces) for leg in legs]
            return sum(leg.length + min(leg.length, b) for leg, b in zip(legs, bad, strict=True))

        assert end.cost == pytest.approx(cost(*[(stop.x, stop.y) for stop in end.path()]))
        assert (end.x, end.y) == goal and end.cost <= cost(start, goal) + 1e-6


@pytest.mark.rule("BF-10")
def test_a_blast_finds_all_who_are_near_in_a_crowd_that_moves():
    dice = random.Random(1)
    fight = map_rig.scenario(pod={"count": 150}).build(FastRoller())
    field, units, caught = fight.map, fight.units, 0
    for _ in range(300):
        field.put(dice.choice(units), dice.randrange(1001), dice.randrange(1001), 0)
        center, meters = dice.choice(units), dice.choice([5, 60, 3000])
        near = [u for u in units if math.dist(map_rig.at(u), map_rig.at(center)) < meters + 0.5]
        assert in_blast(field, center, float(meters)) == [u for u in near if u is not center]
        caught += len(near) - 1
    assert caught


@pytest.mark.parametrize("mutual", [True, False])
def test_remembered_sight_lines_are_those_that_would_be_traced(mutual):
    """With more places, and more pieces of terrain, than its chart has numbers for."""
    dice = random.Random(1)
    lots = itertools.product(range(110, 900, 40), range(110, 900, 50))
    huts = [map_rig.piece("building", x, y, x + 3, y + 3, mdc=9) for x, y in lots]
    ground = map_rig.scenario(*huts).build(FastRoller()).map.ground
    places = [point(dice.randrange(1000), dice.randrange(1000), 20) for _ in range(1200)]
    lines = [sorted(dice.sample(places, 2), reverse=not mutual and n % 2) for n in range(12_000)]
    ruin, sightings = ground.intact, Sightings(ground, mutual)
    for hut in dice.sample(ground.terrain, 40):
        ruin = ruin.with_left(hut, 0)
    found = [ground.trace(*line, ruin) for line in lines]
    assert None in found and max(each.index for each in found if each) > 255
    for line, obstacle in list(zip(lines, found, strict=True)) * 3:
        assert sightings.clear(*line, ruin) == (obstacle is None)
        assert mutual or sightings.obstacle(*line, ruin) is obstacle


def test_an_allys_sight_is_the_same_as_if_all_had_looked_again():
    dice, answers = random.Random(2), set()
    crowd = {"ash": {"count": 3}, "pod": {"count": 3}}
    walls = [map_rig.piece("rock", x, 100, x + 20, 900) for x in (300, 500, 700)]
    fight = map_rig.scenario(*walls, **crowd).build(FastRoller())
    field = fight.map
    for _ in range(2000):
        for unit in dice.choices(fight.units, k=dice.choice([0, 0, 1, 2, 70])):
            field.put(unit, dice.randrange(50, 1000, 100), dice.randrange(1000), 0)
        unit, target = dice.sample(fight.units, 2)
        allies = [each for each in fight.units if each.side is unit.side and each is not unit]
        expected = any(field.sees(ally, target) for ally in allies)
        assert field.spotters.see(field, unit.side, target, unit) == expected
        answers.add(expected)
    assert answers == {True, False}


def test_the_fog_is_the_same_as_if_all_had_looked_again():
    dice, answers = random.Random(3), set()
    crowd = {"ash": {"count": 4}, "pod": {"count": 4}}
    walls = [map_rig.piece("rock", x, 100, x + 20, 900) for x in (300, 500, 700)]
    fight = map_rig.scenario(*walls, **crowd).build(FastRoller())
    field = fight.map
    fog.switch(fight, field, True)
    for _ in range(1000):
        for unit in dice.choices(fight.units, k=dice.choice([1, 1, 2, 5])):
            if unit.active and dice.random() < 0.05:
                fight.take_out(unit, "destroyed")
            elif unit.active:
                field.put(unit, dice.randrange(50, 1000, 100), dice.randrange(1000), 0)
            elif dice.random() < 0.2:
                fight.bring_back(unit)
        fog.refresh(fight)
        active = [unit for unit in fight.units if unit.active]
        for unit, side in itertools.product(active, fight.sides):
            expected = any(field.sees(each, unit) for each in active if each.side is side)
            assert unit.known_to(side) == expected
            answers.add(expected)
    assert answers == {True, False}


def test_steps_and_trips_remembered_among_other_ruins_are_those_of_a_new_map():
    dice = random.Random(4)
    walls = [map_rig.piece("building", x, 0, x + 20, 1000, mdc=9) for x in (300, 500, 700)]
    scenario = map_rig.scenario(*walls)
    old, steps = scenario.build(FastRoller()), {}

    def ways(fight, start):
        field, (ash, pod) = fight.map, fight.units
        field.put(ash, *start, 0)
        step = Wayfinder(field, ash).toward(pod, 150)
        trip = field.trip(ash, field.spot(pod), 400)
        return step and (step.x, step.y), (trip.x, trip.y)

    for _ in range(60):
        wall = dice.choice(old.map.ground.terrain)
        old.map.ruin = old.map.ruin.with_left(wall, dice.choice([0, 5]))
        travel._router.cache_clear()
        new = scenario.build(FastRoller())
        new.map.ruin = new.map.ground.ruined(old.map.ruin.left)
        start = dice.choice([(250, 500), (450, 450), (650, 600)])
        assert ways(old, start) == ways(new, start)
        assert old.map.ruin.signature == old.map.ground.ruined(old.map.ruin.left).signature
        steps.setdefault(start, set()).add(ways(new, start)[0])
    assert any(len(each) > 1 for each in steps.values())
