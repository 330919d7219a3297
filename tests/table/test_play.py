"""Orders, answers, undo and dice at the table."""

import pytest

import rig
from rig import told, unit
from tiltdodge import GM, IllegalOrderError, InputError, SaveError, StaleAnswerError, Viewer
from tiltdodge.table.steps import with_desk
from tiltdodge.table.tape import Entry

VOLLEY = "Ash fire 4 missiles at Pod"
KIM = Viewer("kim")


def dice(outcome):
    return [die for line in outcome.log for roll in line.rolls for die in roll.dice]


def hit(table, order=VOLLEY):
    """The dice of the damage, after a strike that is typed in."""
    table.do(order, rolls=[15])
    return dice(table.do("none"))


@pytest.mark.parametrize("text", ["hold", "fire cannon at Pod", "Ash hold"])
def test_an_order_that_cannot_be_given_now_says_why_with_a_name_or_without(text):
    table = rig.table(ash={"player": "kim"})
    table.do("pass")
    with pytest.raises(IllegalOrderError, match="It is Pod's turn"):
        table.do(text, KIM)
    table.do("force winner Skull")
    for viewer in (KIM, GM):
        with pytest.raises(IllegalOrderError, match="The fight is over"):
            table.do(text, viewer)


@pytest.mark.parametrize(
    ("text", "wanted"), [("add 2 pods", '"to"'), ("set Ash main body", "a number")]
)
def test_an_order_that_stops_short_says_just_what_is_missing(text, wanted):
    assert rig.table().refusal(text) == f"The order stops short: expected {wanted}."


def test_case_6_undo_repeats_the_dice():
    table = rig.table(seed=None, pod={"defense": "none"})
    first = table.do(VOLLEY)
    table.undo()
    assert table.do(VOLLEY) == first


def test_case_6_a_reroll_uses_unseen_dice_and_is_logged():
    table = rig.table(pod={"defense": "none"})
    seen = dice(table.do(VOLLEY))
    for _ in range(2):
        again = dice(table.do("reroll"))
        assert not {die.number for die in again} & {die.number for die in seen}
        seen += again
    assert "The GM calls for a reroll" in told(table)
    assert told(table).count("Ash fires") == 1
    assert (unit(table, "Ash").ammo["missiles"], unit(table, "Ash").actions) == (8, 3)


def test_the_first_initiative_can_be_rerolled_but_not_undone():
    table = rig.table()
    assert len(dice(table.do("reroll"))) == 2
    assert told(table).count("Ash rolls initiative") == 1
    with pytest.raises(IllegalOrderError, match="nothing to undo"):
        table.undo()


def test_a_step_without_dice_cannot_be_rerolled():
    table = rig.table()
    table.do("pass")
    with pytest.raises(IllegalOrderError, match="rolled no dice"):
        table.do("reroll")
    assert table.status().turn == "Pod"


def test_case_7_a_refused_volley_spends_nothing():
    table = rig.table()
    table.do("set Ash missiles 2")
    before = table.status()
    with pytest.raises(IllegalOrderError, match="only 2 left"):
        table.do(VOLLEY)
    assert table.status() == before


def test_case_8_the_log_and_the_status_agree():
    table = rig.table()
    table.do("Ash fire cannon at Pod", rolls=[15])
    table.do("none", rolls=[4])
    assert "Pod takes 40 M.D. to the main body (210 left)" in told(table)
    assert unit(table, "Pod").parts["main body"] == 210


def test_case_12_reinforcements_leave_the_turn_where_it_is():
    table = rig.table(ash={"attacks": 1}, pod={"attacks": 1})
    for _ in range(5):
        table.do("pass")
    table.do("add 2 Battle Pods to Skull", rolls=[20, 1])
    status = table.status()
    assert (status.moment, status.turn, len(status.units)) == ("Melee 3", "Pod", 4)


def test_case_13_a_pinned_initiative_lasts():
    table = rig.table(ash={"attacks": 1}, pod={"attacks": 1})
    table.do("pin Ash at 3")
    for _ in range(4):
        table.do("pass")
    assert (table.status().moment, table.status().turn) == ("Melee 3", "Pod")
    assert unit(table, "Ash").initiative == 3


def test_case_19_a_typed_face_is_physical_and_not_a_natural_20():
    table = rig.table(ash={"strike": 3})
    with pytest.raises(InputError, match="cannot show 21"):
        table.do("Ash fire cannon at Pod", rolls=[21])
    outcome = table.do("Ash fire cannon at Pod", rolls=[17, 4])
    assert "17 (physical) +3 pilot = 20" in told(table) and "critical" not in told(table)
    assert outcome.left_over == [4]
    table.do("dodge", rolls=[17 + 3])
    assert "succeeds" in told(table)


def test_case_19_00_is_100(cli, tmp_path):
    rig.table(path=tmp_path / "a.fight", pod={"mobility": "air", "defense": "tilt"}).close()
    done = cli("do", "a.fight", "Ash fire cannon at Pod", "--rolls", "17,00")
    assert "Pod tilts: 100 (physical)" in done.stdout


def test_case_20_a_standing_order_answers_at_once_and_is_cited():
    table = rig.table(pod={"player": "kim", "defense": "dodge"})
    table.do("Ash fire cannon at Pod", rolls=[10, 19])
    assert table.status().waiting is None
    assert "Pod follows a standing order: dodge" in told(table, KIM)


def test_case_20_the_gm_answers_for_anyone():
    table = rig.table(pod={"player": "kim"})
    table.do("Ash fire cannon at Pod", rolls=[10])
    assert table.status().waits_for == ["kim"]
    table.do("dodge", rolls=[19])
    assert (table.status().waiting, unit(table, "Pod").actions) == (None, 3)


def test_case_21_nothing_is_asked_after_a_miss():
    table = rig.table()
    table.do("Ash fire cannon at Pod", rolls=[2])
    assert (table.status().waiting, unit(table, "Pod").actions) == (None, 4)


def test_case_21_nothing_is_asked_after_a_volley_is_all_shot_down():
    table = rig.table("frontiers")
    table.do(VOLLEY, rolls=[15])
    table.do("shoot", rolls=[15, 1, 1, 1, 1, 1])
    assert table.status().waiting is None
    assert (unit(table, "Pod").actions, unit(table, "Pod").parts["main body"]) == (3, 250)


@pytest.mark.parametrize("face", [20, 1], ids=["ends the attack", "leaves a roll to make"])
def test_case_22_the_same_answer_twice_costs_one_action(face):
    table = rig.table()
    table.do(VOLLEY.replace("4", "2"), rolls=[15])
    table.do("dodge", rolls=[face])
    with pytest.raises(StaleAnswerError):
        table.do("dodge")
    assert unit(table, "Pod").actions == 3


def test_case_22_holds_for_the_gms_own_questions():
    table = rig.table("frontiers", pod={"player": "kim", "traits": ["no ejection"]}, wing={})
    table.do("damage Pod by 250")
    table.do("spare")
    with pytest.raises(StaleAnswerError):
        table.do("spare")


def test_question_ids_are_not_reused_after_an_undo():
    table = rig.table()
    table.do(VOLLEY, rolls=[15])
    first = table.status().waiting.id
    table.undo()
    table.do(VOLLEY, rolls=[15])
    with pytest.raises(StaleAnswerError):
        table.do("none", question=first)


def test_one_undo_takes_back_an_order_with_its_answers_and_redo_restores_them():
    table = rig.table()
    start = table.status().units
    hit(table)
    end, story = table.status().units, told(table)
    assert table.undo() == VOLLEY
    assert table.status().units == start and "fires" not in told(table)
    table.redo()
    assert (table.status().units, told(table)) == (end, story)


def test_the_log_marks_where_each_order_begins():
    table = rig.table()
    hit(table)
    table.do("pass")
    opening = [line.text for line in table.log() if line.opens]
    assert opening == ["Melee 1", "Ash fires 4 missiles at Pod", "Pod passes"]


def test_an_order_that_waits_for_physical_dice_still_begins_its_own_entry():
    table = rig.table()
    table.set_own_dice(GM, True)
    for text in (VOLLEY, "15", "none"):
        table.do(text)
    opening = [line.text for line in table.log() if line.opens]
    assert opening == ["Melee 1", "Ash fires 4 missiles at Pod"]


def test_one_undo_goes_back_past_the_bots_and_one_redo_returns():
    table = rig.table(ash={"defense": "none", "parts": {"main body": 5000}})
    table.do("bot Pod")
    before = told(table)
    table.do("Ash hold")
    after = told(table)
    assert after.count("Pod fires") > 1
    assert (table.undo(past_bots=True), told(table)) == ("Ash hold", before)
    table.redo()
    assert told(table) == after


def test_redo_goes_forward_in_order_and_ends_with_a_new_step():
    table = rig.table()
    for amount in (10, 20, 40):
        table.do(f"damage Pod by {amount}")
    for _ in range(3):
        table.undo()
    table.redo()
    table.redo()
    assert unit(table, "Pod").parts["main body"] == 220
    table.do("pass")
    with pytest.raises(IllegalOrderError, match="nothing to redo"):
        table.redo()


def test_bots_wait_after_an_undo_until_told_to_continue():
    table = rig.table(ash={"defense": "none"}, pod={"bot": True, "weapons": [rig.CANNON]})
    table.do("pass")
    table.undo()
    assert (table.status().turn, table.status().waits_for) == ("Pod", ["GM"])
    table.do("continue")
    assert table.status().turn == "Ash"


@pytest.mark.parametrize(
    "change",
    [
        lambda tape: [Entry("die", "CL-5 0 aim D20", die=tape[0].die)],
        lambda tape: [],
        lambda tape: [*tape, *tape],
        lambda tape: [*tape, Entry("answer", "G13 1 defense", "somersault", "GM")],
    ],
    ids=["another roll", "a roll more", "a roll fewer", "an answer no longer known"],
)
def test_a_rerun_that_departs_from_the_tape_commits_nothing_and_can_restart(change):
    table = rig.table()
    table.do(VOLLEY, rolls=[15])
    with table.session(write=True) as present:
        present.desk.pending.tape = change(present.desk.pending.tape)
        table.store._apply(with_desk({}, present.desk))
    before = table.status()
    with pytest.raises(SaveError, match='"restart"'):
        table.do("none")
    assert table.status() == before
    table.do("restart", rolls=[15])
    table.do("none", rolls=[1, 1, 1, 1])
    assert (unit(table, "Ash").ammo["missiles"], unit(table, "Pod").parts["main body"]) == (8, 210)


def test_someone_who_rolls_their_own_dice_is_asked_for_each_roll():
    table = rig.table(ash={"player": "kim"}, pod={"defense": "none"})
    table.set_own_dice(KIM, True)
    assert (table.own_dice(KIM), table.own_dice(GM)) == (True, False)
    table.do(VOLLEY, KIM)
    assert table.status(KIM).waiting.dice == "D20"
    table.do("15", KIM)
    assert table.status(KIM).waiting.dice == "4D6x10"
    for wrong in ("1 2", "repair Ash"):
        with pytest.raises(InputError, match="4 faces"):
            table.do(wrong)
    table.do("1 2 3 4", KIM)
    assert (table.status().waiting, unit(table, "Pod").parts["main body"]) == (None, 150)


def test_a_call_for_dice_can_be_left_to_the_table():
    table = rig.table(pod={"player": "kim"})
    table.set_own_dice(KIM, True)
    table.do("Ash fire cannon at Pod", rolls=[10])
    table.do("dodge", KIM)
    assert not any(die.physical for die in dice(table.do("auto", KIM)))
    assert "Pod dodges" in told(table)


def test_text_that_is_not_utf_8_is_refused():
    with pytest.raises(InputError, match="UTF-8"):
        rig.table().do("give Ash \udcff")
