"""Whole sheets in each layout, then single lines in each wording. All are of our own invention."""

import re
from pathlib import Path

import msgspec
import pytest

from tiltdodge import InputError
from tiltdodge.dice.fast import FastRoller
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.content.statblock.imported import read_stat_block
from tiltdodge.mecha.content.statblock.sheet.imported import read_sheet
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import ATTRIBUTES

SHEETS = Path(__file__).parent / "sheets"
BLOCKS = sorted((Path(__file__).parent / "statblocks").glob("*.txt"))
# The name; level, hit points and S.D.C.; the attributes; attacks, strike, parry and dodge.
RIGHT = {
    "bonuses": ("", "- - -", "- - - - - - - -", "5 2 4 -"),
    "book": ("Commander Sela Drummond", "9 48 30", "15 18 20 10 12 14 16 11", "5 1 2 2"),
    "cells": ("Adaeze Lindqvist", "7 41 52", "13 9 16 15 21 14 12 25", "- - - -"),
    "flattened": ("Kazimir Oyelaran", "2 - -", "8 9 6 28 13 24 7 30", "3 1 - -"),
    "forum": ("Ilse Okonkwo", "4 27 38", "12 10 21 14 18 15 11 23", "4 4 7 7"),
    "grid": ("Marit Szabo", "10 55 61", "16 12 11 20 22 18 9 27", "6 - - -"),
    "html": ("Orsolya Finch", "8 31 40", "14 - - 15 17 - - -", "- 3 5 4"),
    "markdown": ("Noor Halvorsen", "6 33 29", "19 13 12 11 16 10 14 20", "- - - -"),
    "prose": ("Tomas Reyl", "3 24 35", "11 15 10 17 14 12 13 19", "4 2 3 3"),
    "scan": ("CASPAR VENN", "1 15 20", "18 10 7 12 9 13 10 14", "- - - -"),
    "tabs": ("Bram Tolliver", "2 17 26", "9 14 8 22 13 16 7 12", "3 1 2 2"),
    "terse": ("Yuki Brandt", "2 16 21", "10 12 14 9 17 11 15 8", "3 1 3 3"),
    "with-machine": ("Piet Amaro", "5 36 44", "10 11 12 19 15 17 8 13", "4 - - -"),
}
HEAD = "Name: Probe\nPlayer: Al\nIQ: 10\n"


def text_of(name):
    return (SHEETS / f"{name}.txt").read_text(encoding="utf-8")


def figures(text):
    character = read_sheet(text).character
    groups = (("level", "hit_points", "sdc"), ATTRIBUTES, ("attacks", "strike", "parry", "dodge"))
    shown = (" ".join(str(getattr(character, key) or "-") for key in keys) for keys in groups)
    return (character.name, *shown)


def stated(text):
    return msgspec.to_builtins(read_sheet(text).character)


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n").replace(" ", "\u00a0"),
        lambda text: "\n\n" + text.replace("\n", "\n\n"),
        lambda text: re.sub("(?m)^", "    ", text),
        lambda text: text.replace(" - ", " \u2013 ").replace("'", "\u2019"),
    ],
    ids=["plain", "windows", "odd spaces", "double spaced", "indented", "typeset"],
)
def test_each_layout_gives_the_figures_on_the_page(name, saved):
    assert figures(saved(text_of(name))) == RIGHT[name]


@pytest.mark.parametrize("name", sorted(RIGHT.keys() - {"scan"}))
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_no_figure(name, case):
    assert figures(case(text_of(name)))[1:] == RIGHT[name][1:]


@pytest.mark.parametrize("name", RIGHT)
def test_a_line_that_means_nothing_to_us_is_listed_wherever_it_stands(name):
    lines = text_of(name).splitlines()
    for at in range(1, len(lines) + 1, 2):
        imported = read_sheet("\n".join([*lines[:at], "Locker is number 4471.", *lines[at:]]))
        assert "4471" in "\n".join([*imported.unread, *imported.guesses]), at


@pytest.mark.parametrize("name", RIGHT)
def test_a_sheet_is_no_mecha(name):
    with pytest.raises(InputError, match="a character's sheet"):
        read_stat_block(text_of(name))


@pytest.mark.parametrize("block", BLOCKS, ids=lambda path: path.stem)
@pytest.mark.parametrize("more", ["", "\nUsual pilot: level 3, I.Q. 10, P.P. 14, 20 hit points"])
def test_a_mecha_is_no_sheet(block, more):
    with pytest.raises(InputError, match="does not read as a character's sheet"):
        read_sheet(block.read_text(encoding="utf-8") + more)


@pytest.mark.parametrize(
    ("name", "mecha", "expected"),
    [
        ("forum", "VF-1J", {"attacks": 6, "strike": 5, "parry": 7}),
        ("forum", "Gladiator", {"attacks": 4, "strike": 4}),
        ("bonuses", "VF-1A", {"attacks": 5, "initiative": 4, "strike": 2, "parry": 6}),
        ("markdown", "VF-1S", {"attacks": 7, "dodge": 6}),
        ("markdown", "Soldier", {"attacks": 5, "dodge": 4}),
        ("prose", "VF-1S", {"attacks": 6}),
        ("tabs", "Gladiator", {"attacks": 6, "strike": 2, "parry": 3, "piloting": 74}),
        ("with-machine", "Excaliber", {"attacks": 6}),
    ],
)
def test_stated_totals_reach_a_fight_as_they_are(name, mecha, expected):
    pilot = plain(read_sheet(text_of(name)).character)
    units = [{"name": side, "side": side, "mecha": mecha, "pilot": pilot} for side in "AB"]
    totals = read_scenario({"units": units}).build(FastRoller()).units[0].pilot.totals
    assert {stat: totals[STATS.index(stat)] for stat in expected} == expected


@pytest.mark.parametrize(
    ("name", "skills"),
    [
        ("book", "Cryptography 85 0, Radio: Scramblers 90 0, Jet piloting 76 0"),
        ("forum", "Veritech piloting 82 4, Reading sensors 55 0, Radio: Basic 70 5, Boxing None 0"),
        ("markdown", "Intelligence 61 0, Climbing 70 0, W.P. Energy Rifle None 0"),
        ("prose", "Navigation 65 0, Prowl 40 0, First Aid 55 0"),
        ("scan", "Biology 60 0, Chemistry 55 0"),
        ("tabs", "Destroid piloting 74 4, Demolitions 58 3"),
    ],
)
def test_skills(name, skills):
    listed = read_sheet(text_of(name)).character.all_skills
    assert ", ".join(f"{s.name} {s.percent} {s.step}" for s in listed) == skills


@pytest.mark.parametrize(
    ("name", "armor", "weapons"),
    [
        ("bonuses", ("", 0, 0), []),
        ("book", ("", 0, 0), ["stub pistol 2D6 S.D.C. None", "vibro-knife 1D6 None"]),
        ("flattened", ("Scout harness", 70, 0), []),
        (
            "forum",
            ("Heron flight suit", 45, 0),
            ["wasp laser pistol 2D6 20", "survival knife 1D6 S.D.C. None"],
        ),
        ("markdown", ("Mark IV plate", 60, 0), []),
        ("prose", ("padded vest", 0, 20), ["heavy pistol 4D6 S.D.C. 12"]),
        ("tabs", ("", 0, 0), ["service revolver 3D6 S.D.C. 6"]),
        ("with-machine", ("", 0, 0), []),
    ],
)
def test_their_own_armor_and_weapons_and_not_their_machines(name, armor, weapons):
    found = read_sheet(text_of(name)).character
    assert (found.armor_name, found.armor, found.armor_sdc) == armor
    assert [f"{w.name} {w.damage} {w.ammo}" for w in found.weapons] == weapons


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("HP: 11 (+1D6 a level) +7", {"hit_points": 18}),
        ("HP: 11 +1D6 per level", {"hit_points": 11}),
        ("H.P.: S.D.C.: M.D.C.: 52", {"hit_points": None, "sdc": None, "mdc": 52}),
        ("Current HP: 9\nMax HP: 15\nBase SDC: 20\nSDC: 36", {"hit_points": 15, "sdc": 36}),
        ("Hit Points: P.E. + 3D6 = 21", {"hit_points": 21, "pe": None}),
        ("*HP* \u2192 18 \u2022 __Level__: 2", {"hit_points": 18, "level": 2}),
        ("Speed: 20 mph", {"spd": None}),
        ("P.P.E.: 30", {"pp": None, "pe": None}),
        ("Next level: 5", {"level": None}),
        ("P.P.: 75", {"pp": None}),
        ("H2H: MA", {"hand_to_hand": "martial arts", "ma": None}),
        ("Critical Strike on a natural 19 or 20", {"critical": 19, "strike": None}),
        ("+4 to strike with rifles\n+2 to strike", {"strike": 2}),
        ("Initiative:\n+3 to dodge (automatic dodge)", {"initiative": None, "dodge": 3}),
        ("Auto-dodge: +2", {"traits": ["autododge"], "dodge": None}),
        ("Auto-dodge: none", {"traits": None}),
        ("W.P. Knife: +1 to strike", {"strike": None}),
        ("Attacks: 3 (+1 in mecha)", {"attacks": 3, "in_machine": {"any": {"attacks": 4}}}),
    ],
)
def test_wordings(line, expected):
    found = stated(HEAD + line)
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "head", ["Pilot: Teo Marsh", 'name = "Teo Marsh"', "Posted by Jo\nTEO MARSH - 2nd level"]
)
def test_names(head):
    assert read_sheet(f"{head}\nIQ: 10\nPP: 12").character.name.title() == "Teo Marsh"


@pytest.mark.parametrize(
    "text",
    [
        "Drone\nI.Q. 8, P.P. 18\nEquivalent Level: 4\nM.D.C. by Location:\nMain Body - 120",
        "Grub\nIQ 6, ME 9, PP 16\nHit Points: 30\nM.D.C. by Location:\nMain Body - 120",
        "Bike\nM.D.C.: 120\nAttacks per melee: 4\n+2 to strike, +2 to parry, +3 to dodge",
    ],
)
def test_a_machine_with_a_mind_or_bonuses_is_still_a_machine(text):
    assert read_stat_block(text).parts[0].mdc == 120


def test_a_sheet_may_list_its_armor_by_location():
    found = stated("Jo\nIQ 6, ME 9, PP 16\nHP: 30\nBody Armor\nHelmet - 35\nMain Body - 55")
    assert (found["hit_points"], found["armor"]) == (30, 55)


def test_what_was_guessed_or_left_is_listed_and_kept():
    assert "No name was found" in str(read_sheet(text_of("bonuses")).guesses)
    assert '"l8" is read as 18.' in read_sheet(text_of("scan")).guesses
    forum = read_sheet(text_of("forum"))
    assert '"Hit Points: 19/27" is taken as 27.' in forum.guesses
    assert "P.P.E.: 6" in forum.unread and "P.P.E.: 6" in forum.character.notes
    assert read_sheet(text_of("grid")).unread == []
