"""What players may know, and what they may do."""

import msgspec
import pytest

import rig
from rig import told, unit
from tiltdodge import PUBLIC, TiltdodgeError, Viewer

KIM, LEE = Viewer("kim"), Viewer("lee")
ASH = {"player": "kim"}
GHOST = {"hidden": True}


def everything(table, viewer):
    seen = [table.status(viewer, None), table.options(viewer)]
    seen += [table.completions(text, viewer) for text in ("", "G", "Ash fire cannon at ")]
    return msgspec.json.encode(seen).decode()


def refusal(table, text, viewer=KIM):
    with pytest.raises(TiltdodgeError) as caught:
        table.do(text, viewer)
    return str(caught.value)


@pytest.mark.parametrize("viewer", [KIM, PUBLIC])
def test_case_14_a_hidden_unit_appears_nowhere_in_a_whole_fight(viewer):
    table = rig.table("frontiers", ash=ASH, ghost=GHOST)
    while not table.status().over:
        assert "Ghost" not in everything(table, viewer)
        table.auto(1)
    assert "Ghost fires" in told(table) and "Ghost" not in everything(table, viewer)


@pytest.mark.parametrize(
    "text",
    ["Ash fire cannon at Ghost", "fire cannon at Ghots", "Ghost pass", "standing Ghost dodge"],
)
def test_case_14_a_hidden_unit_is_refused_as_one_that_does_not_exist(text):
    assert refusal(rig.table(ash=ASH, ghost=GHOST), text) == refusal(rig.table(ash=ASH), text)


def test_case_14_the_dice_that_players_see_are_the_same_with_or_without_a_hidden_unit():
    logs = []
    for others in ({}, {"ghost": GHOST | {"attacks": 1}}):
        table = rig.table(ash=ASH | {"attacks": 1}, pod={"attacks": 1}, **others)
        while table.status().moment != "Melee 4":
            table.do("pass")
        logs.append([line.rolls for line in table.log(KIM) if line.rolls])
    assert logs[0] == logs[1]
    assert [rolls[0].dice[0].number for rolls in logs[0]] == [1, 2, 3, 4]


def test_rivals_are_not_shown_the_numbers_of_their_dice():
    table = rig.table(ash=ASH, pod={"player": "lee"}, ghost=GHOST)
    assert [die.number for line in table.log(LEE) for r in line.rolls for die in r.dice] == [0]
    assert not any(line.rolls for line in table.log(PUBLIC))


def test_case_15_a_hidden_attacker_is_unseen_even_after_it_is_revealed():
    table = rig.table(ash=ASH, ghost=GHOST)
    table.do("pass")
    table.do("pass")
    assert (table.status(KIM).turn, table.status(KIM).waits_for) == ("Ash", ["kim"])
    table.do("Ghost fire cannon at Ash", rolls=[15])
    assert "from an unseen attacker" in table.status(KIM).waiting.text
    table.do("none", KIM)
    table.do("reveal Ghost")
    assert "Pod passes\nAn unseen attacker attacks Ash: 15\n" in told(table, KIM)


def test_case_16_enemy_figures_are_masked_until_the_gm_opens_them():
    table = rig.table(ash=ASH, pod={"dodge": 7, "parts": {"main body": 333}})
    table.do("Ash fire cannon at Pod", rolls=[15])
    assert table.status(KIM).waiting.options == table.options(KIM) == []
    table.do("dodge", rolls=[2, 4])
    pod = unit(table, "Pod", KIM)
    assert (pod.parts, pod.actions, pod.ammo, pod.pilot) == ({"main body": None}, None, {}, {})
    assert "Pod dodges: 9, fails" in told(table, KIM)
    assert not any(figure in everything(table, KIM) for figure in ("333", "293", '"plus":7'))
    table.do("unmask Pod")
    assert "+7 pilot" in told(table, KIM) and unit(table, "Pod", KIM).parts == {"main body": 293}


def test_a_player_orders_and_answers_only_for_their_own_units():
    table = rig.table(ash=ASH, pod={"player": "lee"})
    assert "not your unit" in refusal(table, "Ash pass", LEE)
    assert "not your unit" in refusal(table, "Ash pass", PUBLIC)
    assert "not your unit" in refusal(table, "standing Ash none", LEE)
    assert "Ash's turn" in refusal(table, "Pod pass", LEE)
    assert "Only the GM" in refusal(table, "fire cannon at Pod range 1")
    table.do("fire cannon at Pod", KIM, [15])
    assert "someone else" in refusal(table, "none")
    table.do("dodge", LEE, [20])
    assert unit(table, "Pod").actions == 3


def test_a_player_cannot_reach_a_hidden_ally_through_the_name_of_the_side():
    table = rig.table(ash=ASH, ghost=GHOST | {"side": "Skull"})
    table.do("standing Skull none", KIM)
    assert [unit(table, name).standing_orders for name in ("Ash", "Ghost")] == ["none", None]


def test_a_players_faces_fill_only_their_own_rolls():
    table = rig.table(ash=ASH, pod={"defense": "dodge"})
    table.do("fire cannon at Pod", KIM, [20, 1])
    physical = {r.who for line in table.log() for r in line.rolls if r.dice[0].physical}
    assert physical == {0} and "Pod dodges" in told(table)


def test_a_secret_condition_is_not_named_in_a_players_modifiers():
    table = rig.table(ash=ASH)
    table.do("give Ash sabotaged with -3 strike hidden")
    table.do("fire cannon at Pod", KIM, [15])
    assert "-3 sabotaged" in told(table) and "sabotaged" not in everything(table, KIM)


def test_only_the_gm_decides_a_characters_death():
    table = rig.table("frontiers", ash=ASH | {"traits": ["no ejection"]})
    table.do("damage Ash by 250")
    assert (table.status(KIM).waiting, table.status(KIM).waits_for) == (None, ["GM"])
    assert "someone else" in refusal(table, "spare")
