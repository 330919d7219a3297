"""Fleet scenario files."""

import pytest

from fleet_rig import Fleet, group, scenario, ship
from tiltdodge import InputError, load_scenario
from tiltdodge.dice.roller import Roller

FILE = """\
Rules = "Full Thrust"
[designs."Home built"]
mass = 21
thrust = 4
batteries = ["2x b Fore, Port", "C"]
bays = 1
[[ships]]
name = "Ark"
side = "Earth"
design = "home BUILT"
player = "kim"
[[ships]]
name = "Picket"
side = "Raiders"
design = "frigate"
count = 2
[[groups]]
name = "Skull"
type = "Mecha"
ship = "ark"
"Command Armor" = true
"""


def test_a_players_own_design_is_built_by_the_rules(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("\ufeff" + FILE.replace("\n", "\r\n"), encoding="utf-8", newline="")
    battle = load_scenario(path).build(Roller())
    ark, skull = battle.ships[0], battle.groups[0]
    assert [ship.name for ship in battle.ships] == ["Ark", "Picket 1", "Picket 2"]
    assert (ark.rows, [(gun.name, gun.arcs) for gun in ark.guns]) == (
        [3, 4, 4],
        [("B1", 3), ("B2", 3), ("C1", 7)],
    )
    assert (skull.side.name, skull.player, skull.heavy, skull.host) == ("Earth", "kim", True, 0)
    assert [(ship.y, ship.course) for ship in battle.ships] == [(-30, 12), (30, 6), (30, 6)]


def test_options_and_tables_change_the_game():
    change = {"batteries": {"change": [{"row": 3, "dice": [2, 0, 0]}]}}
    fleet = Fleet(ark=ship("Frigate"), options={"short_range": 20}, top={"tables": change})
    fleet.do("Ark fire C at Hulk range 20", "beams 4 4")
    assert fleet.hulk.hull == 22


def own(**keys):
    return {"designs": {"own": {"mass": 20, "thrust": 2} | keys}, "ark": ship("own")}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"ark": ship("Frigat")}, 'Did you mean "Frigate"'),
        ({"hulk": ship()}, "at least two sides"),
        ({"third": ship(side="Earth.")}, "spelled two ways"),
        ({"ARK": ship()}, 'two pieces are called "Ark"'),
        ({"ark": ship(course=13)}, "course"),
        ({"ark": ship(damage=24)}, "only 24 damage points"),
        ({"ark": ship(count=200)}, "at most 200"),
        ({"wing": group(ship="Ark")}, "no bay free"),
        ({"wing": group(ship="Hulk")}, 'is on the side "Raiders"'),
        ({"wing": group(craft=7)}, "at most 6"),
        ({"wing": group(command_armor=True)}, 'type "mecha"'),
        ({"wing": group("mecha", aboard="Ark")}, "its own side"),
        (own(batteries=["D"]), 'no battery "d"'),
        (own(batteries=["B aft"]), "nothing fires"),
        (own(screens=4), "at most 3"),
        ({"ark": ship("Battleship"), "top": {"points": 400}}, '"Earth" spends 447'),
        ({"top": {"rules": ["full-thrust", "airframe"]}}, "a game of its own"),
        ({"top": {"rules": "classic"}}, 'needs rules = "full-thrust"'),
        ({"top": {"tables": {"screens": {"rows": [{"damage": [1]}]}}}}, "must be 6 numbers"),
        ({"options": {"turnz": 3}}, 'Did you mean "turns"'),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(keys, message):
    with pytest.raises(InputError, match=message):
        scenario(**keys)
