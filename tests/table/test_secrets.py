"""What players may know, and what they may do."""

import msgspec
import pytest

import rig
from rig import told, unit
from tiltdodge import GM, PUBLIC, Table, TiltdodgeError, Viewer
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.render.verify import verify
from tiltdodge.table import audit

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
    assert "Pod dodges: 9, but fails" in told(table, KIM)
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


def test_a_condition_does_not_name_a_hidden_unit():
    flies = {"mobility": "air", "speed": 900}
    table = rig.table("new-combat", ash=ASH | flies, ghost=GHOST | flies)
    table.do("now Ghost tail Ash", rolls=[1, 100])
    for viewer, other in ((GM, "Ghost"), (KIM, None)):
        (tailed,) = unit(table, "Ash", viewer).conditions
        assert (tailed.name, tailed.other) == ("tailed", other)
    assert "An unseen attacker is on Ash's tail" in told(table, KIM)
    assert unit(table, "Ash").actions == 3


def test_only_the_gm_reads_the_tallies_that_rules_keep():
    table = rig.table("perfect", ash=ASH)
    assert unit(table, "Ash").tallies and unit(table, "Ash", KIM).tallies == {}


def test_a_tie_with_a_hidden_unit_is_rerolled_in_secret():
    data = rig.scenario_data(ash=ASH, ghost=GHOST)
    table = Table.create(read_scenario(data), rolls=[10, 3, 10, 5, 6])
    assert "Ash rerolls a tie" in told(table) and "tie" not in told(table, KIM)


def test_the_gm_is_offered_a_hidden_units_turn_in_its_place_and_it_loses_none_by_passing():
    table = rig.table(ash=ASH | {"attacks": 2}, pod={"attacks": 2}, ghost=GHOST | {"attacks": 2})
    turns = []
    for _ in range(9):
        turns.append(table.status().turn)
        table.do("pass")
    assert turns == ["Ash", "Pod", "Ghost"] * 3 and unit(table, "Ghost").actions == 1


def test_a_hidden_unit_keeps_its_turn_while_players_go_on(tmp_path):
    table = rig.table(path=tmp_path / "a.fight", ash=ASH, ghost=GHOST)
    table.do("pass")
    table.do("pass")
    table.do("pass", KIM)
    table = Table.open(tmp_path / "a.fight")
    assert (table.status().turn, table.status(KIM).turn) == ("Ghost", "Pod")
    table.do("fire cannon at Ash", rolls=[2])
    assert (table.status().turn, unit(table, "Ghost").actions) == ("Pod", 3)
    table.do("pass")
    assert (table.status().turn, table.status(KIM).turn) == ("Ghost", None)


def test_bots_do_not_fight_on_for_ever_past_a_hidden_unit():
    table = rig.table(ash={"bot": True}, pod={"bot": True}, ghost=GHOST)
    assert table.status().moment == "Melee 1"


def test_the_gm_is_not_asked_for_the_dice_of_a_hidden_units_initiative():
    table = rig.table(ash=ASH)
    table.set_own_dice(GM, True)
    table.do("add Pod type to Raiders as Scout hidden")
    assert table.status().waiting is None


def test_open_reinforcements_take_the_next_open_number_and_the_hidden_make_way():
    table = rig.table(ash=ASH)
    table.do("add 3 Pod type to Raiders as Scout hidden")
    table.do("add 2 Pod type to Raiders as Scout")
    scouts = {each.name: each.hidden for each in table.status().units[2:]}
    assert scouts == {f"Scout {number}": number > 2 for number in range(1, 6)}
    assert "renumbers the hidden Scout 1 as Scout 4" in told(table)


def test_a_unit_can_be_hidden_from_one_side_and_its_bots():
    table = rig.table(ash=ASH, pod={"player": "lee"}, scout={})
    table.do("hide Pod from Skull")
    names = [[each.name for each in table.status(viewer).units] for viewer in (KIM, LEE, PUBLIC)]
    assert names == [["Ash", "Scout"], ["Ash", "Pod", "Scout"], ["Ash", "Scout"]]
    table.auto(1)
    assert "at Scout" in told(table) and "at Pod" not in told(table)


def test_a_hidden_units_dice_verify_across_a_reveal():
    table = rig.table(ash=ASH, ghost=GHOST)
    audit.reveal(table)
    table.do("now Ghost fire cannon at Ash")
    verdict = verify(table, for_gm=True)
    assert verdict.ok and verdict.checked >= 4


def test_a_hidden_units_question_leaves_no_gap_in_the_numbers_of_the_others():
    table = rig.table(ash=ASH, ghost=GHOST | {"side": "Skull"})
    table.do("now Pod fire cannon at Ghost", rolls=[15])
    table.do("none")
    table.do("now Pod fire cannon at Ash", rolls=[15])
    assert table.status(KIM).waiting.id == 1
