"""Ship designs: their prices, their hulls, and the user's library of them."""

import pytest
from msgspec.structs import replace

import tiltdodge
from tiltdodge.analysis import variants
from tiltdodge.analysis.balancing import balance
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import InputError
from tiltdodge.files.home import home
from tiltdodge.files.library import load_scenario
from tiltdodge.fleet.content.construction import bill
from tiltdodge.fleet.content.designs import listed
from tiltdodge.fleet.content.scenario import plain_rulebook, read_fleet_scenario
from tiltdodge.web.documents import DESIGNS, FLEET_BATTLES, SHELVES

SDF = {"mass": 1000, "thrust": 1, "hull": 300, "bays": 80, "pdaf": 60, "carrier": True}
CUTTER = {"mass": 10, "thrust": 4, "batteries": ["C fore"]}


def duel(design, **more):
    ships = [
        {"name": "Ark", "side": "Earth", "design": design},
        {"name": "Tarn", "side": "Raiders", "design": "Destroyer"},
    ]
    return {"rules": "full-thrust", "ships": ships} | more


def ark(data):
    return read_fleet_scenario(data).build(Roller()).ships[0]


@pytest.mark.rule("D25")
@pytest.mark.parametrize("name", listed())
def test_the_parts_of_a_listed_ship_add_up_to_its_price_and_fill_its_hull(name):
    design = listed()[name]
    found = bill(plain_rulebook(), replace(design, points=None))
    assert (found.points, found.mass, found.room) == (design.points, *[design.mass // 2] * 2)


@pytest.mark.rule("D25")
def test_a_design_in_the_library_costs_its_parts_unless_it_states_a_price():
    SHELVES.create(DESIGNS, "Cutter", CUTTER)
    SHELVES.create(DESIGNS, "Gift", CUTTER | {"points": 0})
    assert ark(duel("cutter")).points == 30 + 10 + 3
    assert ark(duel("Gift")).points == 0
    assert ark(duel("Cutter", designs={"Cutter": CUTTER})).points == 0


def test_an_sdf_1_states_its_hull_and_fills_eighty_bays(tmp_path):
    groups = [{"name": "Skull", "ship": "Ark", "count": 80}]
    scenario = read_fleet_scenario(duel("SDF-1", designs={"SDF-1": SDF}, groups=groups))
    tiltdodge.Table.create(scenario, tmp_path / "sdf.fight").close()
    with tiltdodge.Table.open(tmp_path / "sdf.fight") as table:
        ship, _, *wings = table.status().units
    assert ship.hull == sum(ship.rows) == 300
    assert [group.host for group in wings] == ["Ark"] * 80


def test_a_battle_follows_its_design_to_a_new_name():
    design = SHELVES.create(DESIGNS, "Cutter", CUTTER)
    battle = SHELVES.create(FLEET_BATTLES, "Picket", duel("Cutter"))
    assert [each.name for each in SHELVES.users(design)] == ["Picket"]
    SHELVES.rename(design, "Sloop")
    assert load_scenario(battle.path).ships[0].design == "Sloop"


def test_a_changed_starter_reaches_own_battles_but_not_bundled_ones():
    SHELVES.save(SHELVES.at(DESIGNS, "Destroyer"), "Destroyer", CUTTER)
    assert ark(duel("Destroyer")).hull == 5
    assert load_scenario("fleet-action").designs["Destroyer"].mass == 14


def test_a_broken_file_is_named_and_spares_a_battle_that_has_its_own_designs():
    (home() / "designs").mkdir(parents=True)
    (home() / "designs" / "bad.toml").write_text("[designs.Bad]\nmass = 0\nthrust = 1")
    with pytest.raises(InputError, match=r"bad\.toml: designs\.Bad\.mass"):
        ark(duel("Frigate"))
    assert ark(duel("Destroyer", designs={"Destroyer": CUTTER})).hull == 5


def test_a_carrier_comes_and_goes_with_its_groups():
    scenario = load_scenario("fleet-action")
    battle = variants.with_count(scenario, "Quel", 2).build(Roller())
    hosts = [battle.piece(group.home).name for group in battle.groups]
    assert (hosts.count("Quel 1"), hosts.count("Quel 2")) == (4, 4)
    assert len({piece.name for piece in battle.pieces()}) == 14 + 5
    assert len(variants.with_count(scenario, "Quel", 0).members()) == 14 - 5
    with pytest.raises(InputError, match="from 0 to 38"):
        variants.with_count(scenario, "Quel", 39)


def test_groups_beyond_the_bays_start_launched():
    changed = variants.variants("fleet-action", counts={"Talon": [6]})["6 x Talon"]
    assert [group.launched for group in changed.groups[4:]] == [False] * 4 + [True] * 3
    assert len(changed.build(Roller()).groups) == 11


def test_balance_finds_how_many_destroyers_match_a_battleship():
    scenario = read_fleet_scenario(duel("Battleship"))
    found = balance(scenario, target=0.5, fights=10, seed=1, workers=1)
    assert found.units == "Tarn" and found.reached and 2 < found.best < 16
    with pytest.raises(InputError, match="have no level"):
        balance(scenario, "Tarn", "level", workers=1)


def test_a_copy_of_a_battle_is_still_a_battle():
    copy = SHELVES.copy(FLEET_BATTLES, "Mine", SHELVES.at(FLEET_BATTLES, "fleet-action").data)
    assert load_scenario(copy.path).game == "fleet"
