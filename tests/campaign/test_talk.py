"""Checks, free dice, speech, notes and stunts, as people give them at a table."""

import pytest

import rig
from rig import told, unit
from tiltdodge import GM, PUBLIC, IllegalOrderError, InputError, Viewer, sentence
from tiltdodge.mecha.table import aftermath, posted
from tiltdodge.render.post import post

KIM = Viewer("kim")
SKILLS = [{"name": "Radio: Basic", "percent": 55}, "boxing"]
ASH = {"player": "kim", "pilot": {"attacks": 4, "piloting": 80, "skills": SKILLS}}


@pytest.fixture
def table():
    with rig.table(ash=ASH, wren={"side": "Skull"}) as table:
        yield table


def said(table, text, by=KIM, *faces):
    lines = table.do(text, by, faces).log
    return "\n".join(map(sentence, lines)).replace(" (physical)", "")


@pytest.mark.rule("CA-4")
@pytest.mark.parametrize(
    ("text", "face", "line"),
    [
        (
            "Ash check piloting -20",
            60,
            "piloting: 60 against 60% (80 pilot -20 modifier), and succeeds",
        ),
        ("check piloting -20%", 61, "piloting: 61 against 60% (80 pilot -20 modifier), but fails"),
        ("check radio: basic", 55, "Radio: Basic: 55 against 55% (55 skill), and succeeds"),
        ("check 45", 46, "makes a check: 46 against 45% (45 stated), but fails"),
        ("check climbing 95% +10", 99, "99 against 98% (95 stated +10 modifier), but fails"),
    ],
)
def test_a_check_is_rolled_under_the_skill_and_its_modifier(table, text, face, line):
    assert said(table, text, KIM, face).endswith(line)
    with table.session() as present:
        (ash,) = aftermath.outcomes(present.referee.game)
    assert (ash.checks_passed, ash.checks_failed) == ((1, 0) if "succeeds" in line else (0, 1))
    assert (table.status().turn, unit(table, "Ash").actions) == ("Ash", 4)


@pytest.mark.rule("CA-4")
def test_only_the_gm_sees_a_secret_check(table):
    assert said(table, "check piloting secret") == (
        "Ash checks piloting, and only the GM sees the result"
    )
    before = told(table, KIM)
    table.do("Ash check 50 in secret", GM)
    assert told(table, KIM) == before and told(table).count(" in secret: ") == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("check pilotng", "piloting"),
        ("check boxing", "give its percentage"),
        ("check piloting 20", "modifier"),
        ("roll 2D", "dice"),
        ("say", "stops short"),
        ("Pod say I give up", "not your unit"),
        ("Wren check piloting", "not your unit"),
        ("note I win", "Only the GM"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(table, text, reason):
    with pytest.raises((InputError, IllegalOrderError), match=reason):
        table.do(text, KIM)


@pytest.mark.rule("CA-5")
def test_speech_and_dice_wait_for_no_turn_and_leave_a_question_as_it_was(table):
    table.do("Ash pass")
    table.do("Pod fire missiles at Ash", GM, [15])
    asked = table.status(KIM).waiting
    assert said(table, 'Ash: say "Break left, {target}!"') == 'Ash says, "Break left, {target}!"'
    assert said(table, "roll 2d6 + 1 for luck", KIM, 3, 4).endswith("luck: 2D6+1 [3 4] = 8")
    assert said(table, "roll d20", GM, 7).startswith("The GM rolls 7 on 1D20")
    assert table.status(KIM).waiting == asked
    assert "rolls with the impact" in said(table, "roll")


@pytest.mark.rule("CA-5")
def test_talk_is_posted_as_text_and_can_be_undone(table):
    table.do("say [b]Now[/b] @everyone, go!", KIM)
    table.do("note The hangar doors grind open.")
    text = post(table, "bbcode")[0].replace("\u200b", "|")
    assert '\nAsh says, "[|b]Now[|/b] @|everyone, go!"\nThe hangar doors grind open.\n' in text
    assert table.undo() == "note The hangar doors grind open."
    assert "hangar" not in told(table)


@pytest.mark.rule("CA-5")
@pytest.mark.parametrize("text", ["secret note: mined", "note secret mined", "Note mined SECRET"])
def test_a_secret_note_is_for_the_gm_alone(table, text):
    assert said(table, text, GM) == "Secret note: mined"
    assert "mined" not in told(table, KIM) + told(table, PUBLIC) + post(table, "text")[0]


def test_a_remark_between_an_undo_and_the_same_order_does_not_change_its_dice(table):
    first = said(table, "fire cannon at Pod")
    table.undo()
    table.do("say Again!", KIM)
    assert said(table, "fire cannon at Pod") == first


@pytest.mark.rule("CA-6")
def test_a_stunt_costs_an_action_and_the_gm_rules_after_any_check(table):
    table.do("try to kick the {unit} crane over", KIM)
    assert table.status().waiting.text == 'Ash tries "kick the (unit) crane over"'
    with pytest.raises(IllegalOrderError):
        table.do("succeeds", KIM)
    assert said(table, "check piloting", GM, 5).endswith("succeeds")
    table.do("damage Pod by 30")
    assert said(table, "succeeds", GM) == "Ash's stunt succeeds"
    assert (unit(table, "Ash").actions, unit(table, "Pod").parts["main body"]) == (3, 220)
    assert table.status().turn == "Pod"


def test_a_post_can_speak_check_and_try_while_its_story_stays_story(table):
    lines = [
        "Try to keep up, rookie.",
        "Check your six!",
        'Say: "On my mark."',
        "Check piloting -10",
    ]
    receipt = posted.hand_in(table, ["\n".join([*lines, "1. Try to ram the Gate"])], KIM)
    log = told(table, KIM)
    assert 'Ash says, "On my mark."' in log and "against 70%" in log
    assert table.status().waiting.text == 'Ash tries "ram the Gate"'
    assert receipt.story == ["Try to keep up, rookie."] and "six" not in log
