import pytest

import rig
from map_rig import WALKER, at, depot, on_map
from rig import Rig
from tiltdodge import PUBLIC, InputError, Table, Viewer
from tiltdodge.mecha.bots.crew import Crew

KIM = Viewer("kim")
ASH = WALKER | {"player": "kim"}


def known(table, viewer=KIM):
    status = table.status(viewer)
    return [u.name for u in status.units], [(m.name, m.position) for m in status.map.last_seen]


@pytest.mark.rule("BF-12")
def test_a_side_knows_what_it_sees_and_marks_where_it_last_did(tmp_path):
    with rig.table(path=tmp_path / "a.fight", **on_map(depot(), fog=True, ash=ASH)) as table:
        assert known(table) == known(table, PUBLIC) == (["Ash"], [])
        assert "Pod" not in rig.told(table, KIM)
        with pytest.raises(InputError):
            table.do("Ash move to Pod", KIM)
        table.do("place Pod at 900, 620")
        assert known(table) == (["Ash", "Pod"], [])
        table.do("now Pod move to 900, 540")
    with Table.open(tmp_path / "a.fight") as table:
        assert known(table) == (["Ash"], [("Pod", (900, 620))])
        assert "540" not in rig.told(table, KIM)
        table.do("add Ash type to Skull as Wren at 900, 100")
        assert known(table) == (["Ash", "Pod", "Wren"], [])
        table.do("damage Wren by 999")
        assert known(table) == (["Ash", "Wren"], [("Pod", (900, 540))])
        table.do("fog off")
        assert known(table) == (["Ash", "Pod", "Wren"], [])


@pytest.mark.rule("BF-12")
def test_an_attacker_is_seen_by_its_targets_side_until_it_moves():
    r = Rig(**on_map(depot(), fog=True, ash=ASH, spotter={"position": [100, 100]}))
    assert not r.pod.known_to(r.ash.side)
    r.do("Pod fire missiles at Ash", "strike 2")
    assert "Pod fires" in r.said(KIM) and r.pod.known_to(r.ash.side)
    r.do("Pod move to 950, 500")
    assert not r.pod.known_to(r.ash.side) and not r.said(KIM)


@pytest.mark.rule("BF-12", "BF-15")
def test_a_bot_does_the_same_wherever_an_unseen_enemy_is():
    moves = []
    for position in ([900, 500], [600, 510]):
        r = Rig(**on_map(depot(), fog=True, pod={"position": position}))
        order = Crew(r.fight).bot(r.ash).act(r.fight, r.ash)
        order.move.perform(r.fight, order)
        moves.append(at(r.ash))
    assert moves[0] == moves[1] != (100, 500, 0)
