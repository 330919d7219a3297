import json

import pytest
import tomlkit

import rig
from tiltdodge import InputError, Table, Viewer, load_scenario
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.table.survivors import carry_over

RULES = ["classic", "airframe"]
OLD = {"age": 20, "mobility": "air", "modes": rig.MODES}
WEAK = {"parts": {"main body": 100}, "defense": "none"}


def won(rules="classic", path=None, first=(), ash=(), **others):
    """Ash is left at 140 of 250, with 4 missiles."""
    ash = {"defense": "none"} | dict(ash)
    table = rig.table(rules, path, ash=ash, pod=WEAK, **others)
    for order, rolls in first:
        table.do(order, rolls=rolls)
    table.do("now Pod fire 2 missiles at Ash", rolls=[10, 5, 6])
    table.do("Ash fire 8 missiles at Pod", rolls=[10] + [6] * 8)
    assert table.status().winner == "Skull"
    return table


def coming(rules="classic", **keys):
    return read_scenario(rig.scenario_data(rules, **keys))


def figures(table, name="Ash"):
    unit = rig.unit(table, name)
    return unit.parts["main body"], unit.ammo["missiles"]


def test_case_4_damage_and_missiles_arrive_and_repair_stops_at_the_maximum():
    table = Table.create(carry_over(won(), coming()))
    assert figures(table) == (140, 4)
    assert figures(table, "Pod") == (250, 12)
    table.do("repair Ash")
    table.do("repair Ash")
    assert figures(table) == (250, 4)
    table.do("rearm Ash")
    assert figures(table) == (250, 12)


@pytest.mark.parametrize(
    ("repair", "rearm", "arrives"), [(1, 0, (250, 4)), (0, 1, (140, 12)), (1, 1, (250, 12))]
)
def test_repair_and_rearm_between_fights_leave_the_old_fight_alone(repair, rearm, arrives):
    finished = won()
    assert figures(Table.create(carry_over(finished, coming(), (), repair, rearm))) == arrives
    assert figures(finished) == (140, 4)


def test_the_lost_are_left_out_and_the_unlisted_join_their_side():
    mate = {"side": "Skull"}
    first = [("damage Wren 250", []), ("damage Jay 60 to left arm", [])]
    finished = won(first=first, wren=mate, jay=mate | {"player": "kim"})
    carried = carry_over(finished, coming(wren=mate))
    units = {unit.name: unit for unit in Table.create(carried).status().units}
    assert list(units) == ["Ash", "Pod", "Jay"]
    assert (units["Jay"].lost_parts, units["Jay"].player) == (["left arm"], "kim")
    assert "Wren is left out: destroyed." in carried.notes


def test_a_pilot_in_another_mecha_starts_fresh():
    table = Table.create(carry_over(won(), coming(ash={"mecha": "VF-1A"})))
    assert figures(table) == (250, 12)


@pytest.mark.rule("AF-2", "AF-9", "AF-10", "AF-16", "AF-22")
def test_faults_timers_and_secrets_go_on():
    first = [
        ("Ash transform guardian", []),
        ("Ash fault 26", []),
        ("Ash fault 36", []),
        ("Ash fault 51", [1, 3]),
        ("Ash fault 70", [100]),
        ("give Ash rattled for 5 melees", []),
    ]
    finished = won(RULES, first=first, ash=OLD | {"player": "kim"})
    craft = {"mobility": "air", "modes": rig.MODES, "attacks": 1}
    planned = coming(RULES, environment="space", ash=craft, pod={"attacks": 1})
    table = Table.create(carry_over(finished, planned), seed=1)
    ash = rig.unit(table, "Ash", Viewer("kim"))
    names = ["stuck in its mode", "verniers out", "communications out", "fuel leak"]
    assert (ash.mode, [condition.name for condition in ash.conditions]) == ("guardian", names)
    assert "dodge" in ash.conditions[1].bans
    for _ in range(2 * 9 - 1):
        table.do("pass")
    told = rig.told(table)
    assert told.count("rolls on the system table") >= 1 and "stress check" not in told
    assert "leaked away: 10" not in told
    table.do("pass", rolls=[1])
    assert "stress check" in rig.told(table)
    assert "fire" not in rig.told(table, Viewer("kim"))

    mended = Table.create(carry_over(finished, planned, repair=True))
    assert rig.unit(mended, "Ash").conditions == []
    with pytest.raises(InputError, match="Ash has airframe faults; add airframe"):
        carry_over(finished, coming(ash=craft))


@pytest.mark.parametrize(
    ("face", "rolls"), [(2, []), (87, [100]), (41, [1]), (97, [43, 43, 60])], ids=str
)
def test_a_crippled_craft_is_grounded_until_repaired(face, rolls):
    mate = OLD | {"side": "Skull"}
    finished = won(RULES, first=[(f"Wren fault {face}", rolls)], environment="space", wren=mate)
    table = Table.create(carry_over(finished, coming(RULES)))
    assert rig.unit(table, "Wren").out == "grounded"
    table = Table.create(carry_over(finished, coming(RULES), repair=True))
    assert rig.unit(table, "Wren").out is None


def test_refusals():
    table = rig.table()
    with pytest.raises(InputError, match="not over"):
        carry_over(table, coming())
    table.do("force draw")
    with pytest.raises(InputError, match="name the side to carry: Skull, Raiders"):
        carry_over(table, coming())
    with pytest.raises(InputError, match='Did you mean "Skull"'):
        carry_over(table, coming(), ["Skul"])
    with pytest.raises(InputError, match="no one is left to fight for Raiders"):
        carry_over(won(), coming(), ["raiders"])
    with pytest.raises(InputError, match=r'do not fit.*no weapon "missiles"'):
        carry_over(won(), coming(ash={"weapons": [rig.CANNON]}))


def test_the_command_starts_a_fight_or_writes_a_scenario(cli, tmp_path):
    won(RULES, tmp_path / "one.fight", [("Ash fault 84", [])], OLD).close()
    (tmp_path / "plans").mkdir()
    (tmp_path / "plans/house.toml").write_text('base = ["classic", "airframe"]')
    (tmp_path / "plans/next.toml").write_text(tomlkit.dumps(rig.scenario_data("house.toml")))
    done = cli("carry", "one.fight", "plans/next.toml", "two.fight", "--json")
    ash = json.loads(done.stdout)["units"][0]
    assert (ash["parts"]["main body"], ash["ammo"]["missiles"]) == (140, 4)
    assert "Ash arrives with main body 140/250, missiles 4, escape system out." in done.stderr

    cli("carry", "one.fight", "plans/next.toml", "two.toml", "--rearm")
    table = Table.create(load_scenario(tmp_path / "two.toml"))
    assert figures(table) == (140, 12) and rig.unit(table, "Ash").conditions[0].secret
    for taken in ("two.toml", "two.fight"):
        assert "exists" in cli("carry", "one.fight", "plans/next.toml", taken, status=2).stderr


def test_a_damaged_gyro_is_as_bad_as_the_next_fights_air_makes_it():
    first = [("now Pod fire cannon at Ash", [20, 1, 1, 1, 5])]
    finished = rig.table("new-combat", environment="space", ash={"defense": "none"}, pod=WEAK)
    for order, rolls in [*first, ("damage Pod 100", [])]:
        finished.do(order, rolls=rolls)
    assert rig.unit(finished, "Ash").conditions[0].changes["piloting"] == -10
    table = Table.create(carry_over(finished, coming("new-combat")))
    assert rig.unit(table, "Ash").conditions[0].changes["piloting"] == -40


def test_a_timed_fault_shows_its_countdown_and_keeps_it_in_the_next_fight():
    finished = won(RULES, first=[("Ash fault 70", [100])], ash=OLD)
    table = Table.create(carry_over(finished, coming(RULES, ash=OLD)))
    assert [(c.name, c.ends) for c in rig.unit(table, "Ash").conditions] == [
        ("fuel leak", "20 rounds to go")
    ]


def test_the_figures_that_the_gm_set_arrive_and_go_on_arriving(cli, tmp_path):
    table = rig.table(path=tmp_path / "one.fight")
    for figure in (
        *("main body maximum 400", "main body 380", "head 90", "strike 7", "missiles 20"),
        *("cannon range 9000", "cannon damage 3D8", "speed 77"),
    ):
        table.do(f"set Ash {figure}")
    table.do("force winner Skull")
    (tmp_path / "next.toml").write_text(tomlkit.dumps(rig.scenario_data()))
    assert (
        "Ash arrives with main body 380/400, head 90/90, strike 7, speed 77, cannon range 9000, "
        "missiles ammo 20, cannon damage 3D8."
    ) in cli("carry", "one.fight", "next.toml", "two.toml").stdout
    second = Table.create(load_scenario(tmp_path / "two.toml"))
    second.do("force winner Skull")
    for fight in (second, Table.create(carry_over(second, coming(ash={"strike": 1, "dodge": 5})))):
        ash = rig.unit(fight, "Ash")
        assert (figures(fight), ash.maximum["main body"], ash.parts["head"]) == ((380, 20), 400, 90)
        cannon = ash.weapons[0]
        assert (ash.pilot["strike"], cannon.range, cannon.damage) == (7, 9000, {"": "3D8"})
    assert ash.pilot["dodge"] == 5
    assert figures(Table.create(carry_over(second, coming(), (), True, True))) == (400, 12)


def test_the_report_is_of_the_unit_as_it_arrives():
    finished = won(first=[("set Ash sword range 30", [])])
    smaller = {"parts": {"main body": 100}, "weapons": [rig.CANNON, rig.MISSILES]}
    assert carry_over(finished, coming(ash=smaller)).notes == [
        "Ash arrives with main body 100/100, missiles 4. "
        "Not carried, since it has none there: sword range."
    ]


def test_survivors_become_a_new_side_only_on_purpose():
    finished, planned = won(jay={"side": "Skull"}), coming(ash={"side": "Vermilion"})
    with pytest.raises(InputError, match=r'no side "Skull".*\(Vermilion, Raiders\)'):
        carry_over(finished, planned)
    with pytest.raises(InputError, match='no side "Vermillion"'):
        carry_over(finished, planned, join="Vermillion")
    assert carry_over(finished, planned, join="vermilion").units[-1].unit.side == "Vermilion"
    assert carry_over(finished, planned, new_side=True).units[-1].unit.side == "Skull"
