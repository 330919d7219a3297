import pytest

from fleet_rig import foe, group, scenario, ship
from mission_rig import names, result, states
from properties import play_at_random
from tiltdodge import IllegalOrderError, InputError, Table, simulate

DESIGNS = {"gunboat": {"mass": 48, "thrust": 4, "batteries": ["4 A"]}}


def mission(*objectives, sides=None, **pieces):
    top = {"objectives": [{"side": "Earth"} | each for each in objectives], "sides": sides or {}}
    return scenario(DESIGNS, top=top, **pieces)


def table(*objectives, **keys):
    return Table.create(mission(*objectives, **keys), seed=1)


@pytest.mark.rule("MS-4", "MS-5")
def test_objectives_end_a_battle():
    battle = table({"destroy": "Hulk", "by": 1}, tug=foe(at=(9, 9)))
    battle.do("damage Hulk by 99")
    assert (result(battle), states(battle)) == ("Earth", ["met"])
    battle.undo()
    battle.do("next turn")
    assert (result(battle), states(battle)) == ("Raiders", ["failed"])
    battle.do("play on")
    assert result(battle) is None


@pytest.mark.rule("MS-7")
def test_a_ship_holds_its_fire_and_leaves_with_its_groups_after_the_next_turn():
    battle = table({"escape": "Wing"}, ark=ship("tender"), wing=group(ship="Ark"))
    battle.do("Ark withdraw")
    with pytest.raises(IllegalOrderError, match="is withdrawing"):
        battle.do("now Ark fire at Hulk")
    battle.do("next turn")
    assert result(battle) is None
    battle.do("next turn")
    assert [piece.out for piece in battle.status().units] == ["withdrawn", None, "withdrawn"]
    assert result(battle) == "Earth"


@pytest.mark.rule("MS-11")
def test_a_ship_arrives_with_its_groups():
    battle = table(late=foe("tender", arrives=2), wing=group(side="Raiders", ship="Late"))
    battle.do("damage Hulk by 99")
    assert (names(battle), result(battle)) == (["Ark", "Hulk"], None)
    battle.do("next turn")
    late, wing = battle.status().units[2:]
    assert late.due and (wing.station, wing.host) == ("hangar", "Late")


@pytest.mark.rule("MS-1", "MS-14")
@pytest.mark.parametrize(("objectives", "lost"), [([], 0), ([{"destroy": "Liner"}], 1)])
def test_bots_spare_allies_and_any_neutral_that_no_objective_names(objectives, lost):
    sides = {"Mars": {"allies": ["Earth"]}, "Line": {"neutral": True}}
    others = {"tug": ship(at=(1, 5), side="Mars"), "liner": ship(at=(-1, 5), side="Line")}
    battle = mission(*objectives, sides=sides, ark=ship("gunboat"), **others)
    fought = simulate(battle, 5, seed=1, workers=1)
    assert [unit.destroyed.value for unit in fought.units] == [0, 1 - lost, 0, lost]
    assert fought.wins["Earth"] == fought.wins["Mars"] == 5


@pytest.mark.rule("MS-9")
def test_a_fleet_that_breaks_withdraws():
    battle = table(sides={"Raiders": {"morale": 0}}, hulk=foe("gunboat", at=(0, 900), count=2))
    battle.do("damage Hulk 1 by 99")
    battle.auto()
    assert (battle.status().units[2].out, result(battle)) == ("withdrawn", "Earth")


def test_a_ship_with_no_drives_cannot_be_asked_to_escape():
    top = {"objectives": [{"side": "Earth", "escape": "Ark"}]}
    with pytest.raises(InputError, match='"Ark" cannot move'):
        scenario({"station": {"mass": 48, "thrust": 0}}, top=top, ark=ship("station"))


@pytest.mark.parametrize("seed", range(3))
def test_random_missions_end_and_survive_reopening_and_undo(seed):
    objectives = [{"hold": "Hulk", "melees": 3}, {"side": "Raiders", "destroy": "Ark", "by": 6}]
    pieces = {"ark": ship("gunboat"), "late": foe("carrier", arrives=2), "guard": foe("gunboat")}
    pieces |= {"wing": group("mecha", side="Raiders", ship="Late"), "cap": group(at=(2, 2))}
    play_at_random(mission(*objectives, sides={"Earth": {"morale": 30}}, **pieces), seed, steps=50)
