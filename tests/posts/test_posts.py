"""Posts in every format."""

import json
import re

import pytest

import rig
from tiltdodge import InputError, StaleAnswerError, Table, load_scenario
from tiltdodge.files.library import bundled
from tiltdodge.render.markups import MARKUPS, Block, messages
from tiltdodge.render.post import post

FORMATS = pytest.mark.parametrize("format", MARKUPS)
ASH = {"player": "kim", "strike": 3}
NASTY = ["[/b]@everyone <script>", "=1+1", "||**_`x`_", "<@1234> http://a.b", "# 1. \\"]


def said(table, format="text", **keys):
    return "\n".join(post(table, format, **keys))


def well_formed(message, format):
    if format in ("bbcode", "phpbb"):
        stack = []
        for closes, tag in re.findall(r"\[(/?)(\w+)\]", message):
            stack = stack[:-1] if closes and stack[-1:] == [tag] else [*stack, closes + tag]
        return not stack
    bare = re.sub(r"\\.", "", message)
    return format == "text" or (bare.count("**") % 2, bare.count("||") % 2) == (0, 0)


def test_a_post_has_an_account_rolls_in_a_spoiler_a_status_and_who_is_next():
    table = rig.table(ash=ASH, pod={"dodge": 2})
    post(table)
    table.do("Ash fire cannon at Pod", rolls=[14])
    table.do("dodge", rolls=[3, 4])
    assert post(table, "bbcode") == [
        """[b]Untitled (classic, predictable dice): Melee 1[/b]

[b]Ash:[/b] Ash fires cannon at Pod, doing 40 M.D.

[b]Blow by blow[/b]
Ash fires cannon at Pod. Pod dodges, but fails. Pod takes 40 M.D. to the main body.

[b]Rolls[/b]
[spoiler]Ash fires cannon at Pod: (physical D20: 14) +3 pilot = 17
Pod dodges: 5, but fails
Damage: 1D6x10 (physical D6: 4) = 40[/spoiler]

[b]Status[/b]
[quote][b]Ash[/b] (Skull, kim): Init 916; Actions 3; M.D.C. 250/250; At 0 m; missiles 12
[b]Pod[/b] (Raiders): Init 870; At 500 m[/quote]

[b]Next:[/b] It is Pod's turn. Waiting for the GM.""".replace(
            "916", str(rig.unit(table, "Ash").initiative)
        ).replace("870", str(rig.unit(table, "Pod").initiative))
    ]


@FORMATS
def test_a_post_tells_only_what_is_new(format):
    table = rig.table(ash=ASH)
    assert "Dice hash" in said(table, format, peek=True) and "Dice hash" in said(table, format)
    table.do("Ash pass")
    assert "Ash passes" in said(table, format, gm=True)
    second = said(table, format)
    assert "Ash passes" in second and "initiative" not in second and "Dice hash" not in second
    assert "Nothing new" in said(table, format)
    assert all(told in said(table, format, whole=True) for told in ("Dice hash", "Ash passes"))


@FORMATS
def test_an_undo_of_something_posted_yields_one_correction(format):
    table = rig.table(ash=ASH, pod={"defense": "none"})
    table.do("Ash fire cannon at Pod", rolls=[14, 4])
    post(table, format)
    table.undo()
    correction = said(table, format)
    assert "Correction" in correction and "Taken back: Pod takes 40 M.D." in correction
    assert "Correction" not in said(table, format)
    table.redo()
    again = said(table, format)
    assert "Pod takes 40 M.D." in again and "Correction" not in again


def test_an_undo_of_something_unposted_or_secret_needs_no_correction():
    table = rig.table(ash=ASH)
    table.do("add Battle Pod to Raiders as Ghost hidden")
    post(table)
    table.undo()
    table.do("pass")
    table.undo()
    assert "Correction" not in said(table)


def test_a_correction_names_the_unit_that_was_posted_and_not_its_hidden_successor():
    table = rig.table(ash=ASH)
    table.do("add Battle Pod to Raiders as Scout")
    post(table)
    table.undo()
    table.do("add Battle Pod to Raiders as Ghost hidden")
    correction = said(table)
    assert "Taken back: The GM adds Scout" in correction and "Ghost" not in correction


@FORMATS
def test_cases_14_and_15_a_hidden_unit_is_only_an_unseen_attacker(format):
    table = rig.table(ash=ASH, ghost={"hidden": True, "dodge": 77})
    texts = []
    for line in (
        "pass",
        "pass",
        "Ghost fire cannon at Ash",
        "none",
        "fire cannon at Ghost",
        "dodge",
    ):
        table.do(line, rolls=[15] * ("fire" in line))
        texts.append(said(table, format))
    assert "Waiting for kim" in texts[1] and "Waiting for the GM" in texts[4]
    assert "An unseen attacker attacks Ash" in texts[2] and "Waiting for kim" in texts[2]
    assert not re.search(r"Ghost|\+77|#s", "".join(texts) + said(table, format, whole=True))
    assert "Ghost dodges" in said(table, format, gm=True)


@FORMATS
def test_case_16_an_enemys_faces_bonuses_and_answers_stay_out(format):
    table = rig.table(ash=ASH, pod={"dodge": 7, "parts": {"main body": 7333}})
    table.do("fire cannon at Pod", rolls=[15])
    assert "Answers" not in said(table, format, peek=True)
    table.do("dodge", rolls=[2, 4])
    text = re.sub("[0-9a-f]{64}", "", said(table, format))
    assert not re.search(r"\+7 pilot|7333|7293|D20: 2\)", text)


@FORMATS
def test_case_20_a_post_cites_the_standing_order(format):
    table = rig.table(pod={"player": "kim", "defense": "if beam: dodge"})
    table.do("Ash fire cannon at Pod", rolls=[10, 19])
    assert "Pod follows a standing order: dodge" in said(table, format)


@FORMATS
def test_case_22_an_answer_sent_twice_is_posted_once(format):
    table = rig.table(pod={"player": "kim"})
    table.do("Ash fire cannon at Pod", rolls=[10])
    assert "dodge (1 action)" in said(table, format)
    table.do("dodge", rolls=[19])
    assert "Pod dodges" in said(table, format)
    with pytest.raises(StaleAnswerError):
        table.do("dodge")
    assert "Nothing new" in said(table, format)


@FORMATS
@pytest.mark.parametrize("longest", [500, 2000])
def test_case_23_a_long_post_is_cut_with_nothing_lost_and_no_tag_left_open(format, longest):
    table = rig.table("frontiers", ash=ASH | {"count": 15}, pod={"count": 15})
    table.do("assign Skull to " + "\U0001f680" * 40)
    table.auto(20)
    parts = post(
        table,
        format,
        peek=True,
        longest=None if format == "discord" and longest == 2000 else longest,
    )
    assert len(parts) > 2
    assert all(len(part.encode("utf-16-le")) <= 2 * longest for part in parts)
    assert all(well_formed(part, format) for part in parts)

    def letters(texts):
        return re.sub(r"\[/?(spoiler|quote)\]|\|\||\s", "", "".join(texts))

    assert letters(parts) == letters(post(table, format, longest=10**6))


@FORMATS
def test_one_endless_line_is_cut_between_its_escapes(format):
    markup = MARKUPS[format]
    parts = messages([Block([("[" * 80, "*[" * 3000)], markup.spoiler, "Rolls")], markup, 500)
    assert all(len(part) <= 500 and well_formed(part, format) for part in parts)
    assert "".join(parts).count("\\*" if format == "discord" else "*") == 3000


@FORMATS
@pytest.mark.parametrize("name", NASTY)
def test_case_24_a_name_stays_text(format, name):
    table = rig.table(ash=ASH)
    table.do(f"add Battle Pod to Raiders as {name}")
    table.do(f"assign Ash to {name}")
    table.do(f"now {name} pass")
    (message,) = post(table, format)
    assert well_formed(message, format)
    if format != "text":
        assert not re.search(r"@\w|<\w|<@", message)
    shown = re.sub(r"\\(.)", r"\1", message) if format == "discord" else message
    assert f"{name} passes" in shown.replace("\u200b", "")
    assert format != "discord" or not re.search(r"^#|(?<!\\)[`_]|://", message, re.MULTILINE)


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_scenario_of_either_game_can_be_posted(name):
    table = Table.create(load_scenario(name), seed=1)
    table.auto(25)
    text = said(table)
    assert "Rolls" in text and all(p.name in text for p in table.status().units if not p.hidden)
    assert all(len(part) <= 2000 for part in post(table, "discord", gm=True))


def test_the_command(cli, tmp_path):
    rig.table(path=tmp_path / "a.fight", ash=ASH).close()
    (first,) = json.loads(cli("post", "a.fight", "--format", "BBCode", "--json").stdout)["messages"]
    assert "[spoiler]" in first
    assert "Nothing new" in cli("post", "a.fight", "--format", "text").stdout
    assert "||Ash rolls initiative" in cli("post", "a.fight", "--format", "discord", "--all").stdout
    assert "bbcode" in cli("post", "a.fight", "--format", "html", status=2).stderr


def test_a_refused_post_does_not_count_as_posted():
    table = rig.table()
    with pytest.raises(InputError, match="at least 500"):
        post(table, longest=5)
    assert "Dice hash" in said(table)
