"""What the screen says of a bundled mission."""

from tiltdodge import Table, load_scenario, win_chance
from tiltdodge.web.fight.mission import in_short


def test_each_unit_is_drawn_as_what_it_is_and_neutrals_have_no_win_chance():
    with Table.create(load_scenario("last-convoy"), seed=1) as fight:
        drawn = {unit.name: unit.chassis for unit in fight.status().units}
        assert list(win_chance(fight, 1).sides) == ["Skull", "Zentraedi"]
    assert {"Brick": "walker", "Bus 1": "vehicle", "Battery 1": "structure"}.items() < drawn.items()


def test_a_run_of_numbered_arrivals_is_named_by_its_ends():
    names = ["Pod 1", "Pod 2", "Pod 3", "Pod 5", "Ace", "Lancer 1", "Lancer 2"]
    assert in_short(names) == "Pod 1 to 3, Pod 5, Ace, Lancer 1, Lancer 2"
