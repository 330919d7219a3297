"""Whole blocks in each layout, then single lines in each wording. All are of our own invention."""

import json
import re
from pathlib import Path

import msgspec
import pytest

from tiltdodge import InputError, Table
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.hangar import Hangar, own_folder
from tiltdodge.mecha.content.hangar_writer import save_mecha
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.content.statblock.imported import damage_of, read_stat_block

BLOCKS = Path(__file__).parent / "statblocks"
# Its name; its parts as "count x points"; its weapons as "name dice range ammo".
RIGHT = {
    "bare": ("Imported mecha", "90 25 2x30 2x45", ["laser pistol 2D6 600 None"]),
    "book": (
        "THE MERLIN VARIABLE INTERCEPTOR",
        "15 65 85 30 2x135 275 170 2x95 90",
        [
            "head laser 2D4 610 None",
            "HX-4 45mm gun pod 3D6 / 6D6 / 1D6x10 1067 240",
            "wing missiles 1D6x10 8000 12",
            "punch 1D6 None None",
            "kick 2D4 None None",
            "body block 1D4 None None",
        ],
    ),
    "bullets": ("Egret Scout Battloid", "55 30 2x105 2x35sdc 4x2 290", []),
    "configurations": (
        "XV-3 SHRIKE",
        "90 2x45 330 2x180",
        [
            "nose lasers 2D6 / 4D6 600 None",
            "medium range missiles 1D6x10 None 8",
            "restrained punch 1D4 None None",
            "body flip/throw 1D6 None None",
        ],
    ),
    "fan-page": (
        "RAMPART ESCORT CRUISER",
        "38000 2x12500 4x6000 5500 2x1800 48x120 110",
        ["rail cannons 3D4x100+150 40234 600", "long range missile tubes 2D6x10 None 60"],
    ),
    "flattened": (
        "Bog Strider",
        "4x8 2x70 2x45 4x105 20 175",
        ["plasma torches 1D4x10 457 None", "rivet gun 2D6 91 400"],
    ),
    "forum": (
        "Сокол Power Armor",
        "180 40 2x55 2x75",
        ["pulse rifle 4D6 488 30", "forearm blade 2D6 None None"],
    ),
    "leaders": (
        "Ibex Mountain Destroid",
        "320 70 110 120 2x190 2x80 150",
        [
            "particle beam cannon 4D10+10 / 8D10+20 2500 None",
            "shoulder mini-missiles 5D6 805 24",
            "machine gun 1D6x10 S.D.C. 732 50",
            "vibro-axe 3D6+2 None None",
        ],
    ),
    "markdown": (
        "Tortue Blindée",
        "1200 300 2x150",
        ["twin autocannons 1D6 / 4D6 / 1D6x10 1830 600"],
    ),
    "scan": (
        "Jackal Raider Pod",
        "125 60 2x45 2x30",
        [
            "particle cannons 3D10 / 6D10 1200 None",
            "gatling gun 2D4 / 4D4 / 1D4x10 600 320",
            "kick 2D6 None None",
            "stomp 1D6 None None",
            "leap kick 3D6 None None",
        ],
    ),
    "tabs": (
        "Gannet Bomber",
        "410 2x160 2x60 120",
        [
            "tail laser 3D6 1200 None",
            "chin autocannon 1D4x10 900 30",
            "medium range missiles 2D4x10 64374 8",
        ],
    ),
}
HEAD = "Probe\nM.D.C. by Location:\nMain Body - 100\n"
RULES = [
    ["classic", name] if file.add_on else [name]
    for name, file in sets().items()
    if name != "full-thrust"
]


def text_of(name):
    return (BLOCKS / f"{name}.txt").read_text(encoding="utf-8")


def figures(imported):
    parts = [
        (f"{part.count}x" if part.count > 1 else "") + str(part.mdc or f"{part.sdc}sdc")
        for part in imported.parts
    ]
    weapons = [f"{w.name} {damage_of(w)} {w.range} {w.ammo}" for w in imported.mecha.weapons]
    return imported.name, " ".join(parts), weapons


def weapon(lines, title="Cannon"):
    imported = read_stat_block(f"{HEAD}Weapon Systems:\n1. {title}\n{lines}")
    (only,) = imported.mecha.weapons
    return only


@pytest.mark.parametrize("name", RIGHT)
def test_each_layout_gives_the_figures_on_the_page(name):
    assert figures(read_stat_block(text_of(name))) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n").replace(" ", "\u00a0"),
        lambda text: "\n\n" + text.replace("\n", "\n\n"),
        lambda text: re.sub("(?m)^", "    ", text),
        lambda text: text.replace(" - ", " \u2013 ").replace("'", "\u2019"),
    ],
    ids=["windows", "old mac", "odd spaces", "double spaced", "indented", "typeset"],
)
def test_a_block_reads_the_same_however_it_was_saved(name, saved):
    assert read_stat_block(saved(text_of(name))).mecha == read_stat_block(text_of(name)).mecha


@pytest.mark.parametrize("name", sorted(RIGHT.keys() - {"scan", "flattened"}))
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_no_figure(name, case):
    found = figures(read_stat_block(case(text_of(name))))
    assert str(found).casefold() == str(RIGHT[name]).casefold()


@pytest.mark.parametrize("name", RIGHT)
def test_a_line_that_means_nothing_to_us_is_listed_wherever_it_stands(name):
    lines = text_of(name).splitlines()
    stray = "Paint scheme is number 4471."
    for at in range(1, len(lines) + 1):
        imported = read_stat_block("\n".join([*lines[:at], stray, *lines[at:]]))
        assert "4471" in "\n".join(imported.remarks()), at


@pytest.mark.parametrize("rules", RULES, ids="+".join)
@pytest.mark.parametrize("name", RIGHT)
def test_an_imported_mecha_fights_at_once(name, rules):
    imported = read_stat_block(text_of(name))
    save_mecha(imported.name, imported.mecha, remarks=imported.remarks())
    assert Hangar().mecha(imported.name)[1] == imported.mecha
    units = [
        {
            "name": "New",
            "side": "Ours",
            "mecha": imported.name,
            "pilot": {"attacks": 6, "initiative": 50},
        },
        {"name": "Pod", "side": "Theirs", "mecha": "Battle Pod"},
    ]
    scenario = read_scenario({"rules": rules, "distance": 200, "units": units})
    with Table.create(scenario, seed=1) as table:
        table.auto(40)
        attacked = [step for step in table.store.steps() if re.match("New .* at Pod", step.text)]
        assert bool(attacked) == bool(imported.mecha.weapons)


def test_limbs_are_told_apart_so_that_rules_can_find_them():
    imported = read_stat_block(text_of("book"))
    save_mecha("Merlin", imported.mecha)
    units = [{"name": side, "side": side, "mecha": "Merlin"} for side in "AB"]
    unit = read_scenario({"units": units}).build(FastRoller()).units[0]
    roles = [part.role for part in unit.parts]
    assert [roles.count(role) for role in ("arm", "hand", "leg", "wing")] == [2, 2, 2, 2]
    assert [roles.count(role) for role in ("main body", "head", "pilot")] == [1, 1, 1]
    assert [part.name for part in unit.arms] == ["left arm", "right arm"]
    assert unit.weapons[0].part.name == "head laser mount"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Head-50 Arms (2)-30 each", [("Head", 1, 50), ("Arms", 2, 30)]),
        ("ARM-50 LEG-70", [("ARM", 1, 50), ("LEG", 1, 70)]),
        ("Head 30, Legs (2) 40 each.", [("Head", 1, 30), ("Legs", 2, 40)]),
        ("Tower 7,100 (2) Decks (3) 900 each", [("Tower", 1, 7100), ("Decks", 3, 900)]),
        ("(3) Tower 900", [("Tower", 1, 900)]),
        ("Tower (3) 900", [("Tower", 3, 900)]),
        ("Mk 2 Shield - 75", [("Mk 2 Shield", 1, 75)]),
        ("40mm Mortar = 35", [("40mm Mortar", 1, 35)]),
        ("Missile Pod #2 - 40", [("Missile Pod #2", 1, 40)]),
        ("2x Antennas: 5 apiece", [("Antennas", 2, 5)]),
        ("Fins (x3) - 5", [("Fins", 3, 5)]),
        ("Head: MDC 75", [("Head", 1, 75)]),
        ("Head (75 M.D.C.)", [("Head", 1, 75)]),
        ("Head - 75*", [("Head", 1, 75)]),
        ("Head\n75\nTail\n20", [("Head", 1, 75), ("Tail", 1, 20)]),
        ("<tr><td>Head</td><td>75</td></tr>", [("Head", 1, 75)]),
        ("頭部 \uff0d \uff17\uff15", [("頭部", 1, 75)]),
        ("Left Arm, Right Arm - 60 each", [("Left Arm", 1, 60), ("Right Arm", 1, 60)]),
        ("Left and Right Wings - 60 each", [("Wings", 2, 60)]),
        ("Main Body (with armor) - 400", [("Main Body", 1, 400)]),
        ("Hull - 12 500", [("Hull", 1, 12500)]),
        ("* With it gone, the pilot is at -2.", []),
    ],
)
def test_parts(line, expected):
    parts = read_stat_block(HEAD + line).parts[1:]
    assert [(part.name, part.count, part.mdc) for part in parts] == expected


def test_a_footnote_gives_the_penalty_for_aiming_and_not_that_for_a_loss():
    assert read_stat_block(text_of("book")).mecha.parts["head"].penalty == 4
    head = read_stat_block(text_of("configurations")).parts[0]
    assert head.penalty == 0 and head.footnote.startswith("Destroying this")


def test_a_heading_can_put_every_part_in_sdc():
    parts = read_stat_block("Jeep\nS.D.C. by Location:\nMain Body - 300\nPlate - 5 M.D.C.").parts
    assert [(part.mdc, part.sdc) for part in parts] == [(0, 300), (5, 0)]


@pytest.mark.parametrize(
    "lines",
    [
        "Damage: 2D6 short burst; 4D6 for a long one; 1D4 x 10 over a full melee.",
        "Damage: Short burst 2D6, long burst 4D6, full melee burst 1D4*10",
        "Damage: A short burst does 2D6 M.D. A long burst does 4D6 M.D. Full auto does 1D4x10.",
        "Damage: 2D6 (short), 4D6 (long), 1D4\u00d710 (full)",
        "Damage: 2D6 per 10 round burst, 4D6 per 20 round burst or 1D4x10 per 40 round burst",
        "Damage: 2D6 / 4D6 / 1D4x10",
        "Short Burst Damage: 2D6\nLong Burst Damage: 4D6\nFull Melee Burst Damage: 1D4x10",
        "Damage:\nShort Burst: 2D6 MD\nLong Burst: 4D6 MD\nFull Melee: 1D4x10 MD",
    ],
)
def test_bursts(lines):
    bursts = weapon(lines + "\nPayload: 200 rounds").bursts
    assert [(name, burst.damage, burst.rounds) for name, burst in bursts.items()] == [
        ("short", "2D6", 10),
        ("long", "4D6", 20),
        ("full", "1D4x10", 40),
    ]


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("Range: 1,000 feet", "range", 305),
        ("Range: 4000ft (1200m)", "range", 1200),
        ("Range: 1200 meters (4000 ft)", "range", 1200),
        ("Range: 4000 ft (120 m)", "range", 1219),
        ("Range: 2,000ft/600m", "range", 600),
        ("Range: 1.5 miles", "range", 2414),
        ("Range: 1,5 km", "range", 1500),
        ("Range: 1/2 mile", "range", 805),
        ("Range: Two miles (3.2 km)", "range", 3200),
        ("Max. Effective Range - 500'", "range", 152),
        ("Range: 2000", "range", 610),
        ("Payload: Twenty-four shells", "ammo", 24),
        ("Payload: 1,200 rounds per drum", "ammo", 1200),
        ("Payload: Effectively unlimited; 40 shots on battery", "ammo", None),
        ("ROF: once per melee", "per_melee", 1),
        ("Rate of Fire: 3/melee", "per_melee", 3),
        ("Rate of Fire: Equal to the gunner's attacks, usually 4 per melee", "per_melee", None),
        ("Bonuses: +2 to strike", "strike", 2),
    ],
)
def test_a_weapons_figures(line, key, value):
    assert getattr(weapon(f"Damage: 2D6\n{line}"), key) == value


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Laser Sword", "blade"),
        ("Ion Cannon", "beam"),
        ("Anti-Missile Lasers", "beam"),
        ("Rocket Pod", "missile"),
        ("Rocket Punch", "blow"),
        ("Grenade Launcher", "gun"),
    ],
)
def test_kinds(title, kind):
    assert weapon("Damage: 2D6", title).kind == kind


def test_missiles():
    wing = read_stat_block(text_of("book")).mecha.weapons[2]
    assert (wing.size, wing.warhead, wing.volley, wing.blast) == ("short", "armor piercing", 4, 1.5)
    mini = read_stat_block(text_of("leaders")).mecha.weapons[1]
    assert (mini.size, mini.warhead, mini.volley, mini.blast) == ("mini", "fragmentation", 4, 6.1)
    assert weapon("Damage: 2D6\nRate of Fire: One at a time", "Rockets").volley == 1
    assert weapon("Damage: 2D6\nRate of Fire: 1, 2 or all\nPayload: 9", "Rockets").volley >= 9


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Speed: 50 mph", (80, "ground")),
        ("Speed: Running: 50 mph (81 km). Leaping: 30 ft.", (81, "jump")),
        ("Speed: 50 mph. Leaping: Not possible.", (80, "ground")),
        ("Speed on the ground: 90 kph\nSpeed in space: Mach 4", (90, "ground")),
        ("Speed: Mach 2", (2450, "air")),
        ("Running: 60 kph\nFlying: 300 km/h", (300, "air")),
        ("Speed: 30 km/h on land, 40 knots underwater", (30, "ground")),
    ],
)
def test_speeds(line, expected):
    mecha = read_stat_block(HEAD + line).mecha
    assert (mecha.speed, mecha.mobility, mecha.modes) == (*expected, {})


def test_modes_and_bonuses():
    book = msgspec.to_builtins(read_stat_block(text_of("book")).mecha)
    assert book["modes"] == {
        "fighter": {"speed": 3920, "mobility": "air", "dodge": 6},
        "guardian": {"speed": 1120, "mobility": "air", "dodge": 4},
        "battloid": {"speed": 100, "mobility": "jump", "dodge": 2},
    }
    assert book["pilot"] == {"attacks": 4, "strike": 2, "parry": 3, "roll": 3, "initiative": 1}
    assert book["height"] == 13.1
    shrike = read_stat_block(text_of("configurations")).mecha
    paces = [(mode.speed, mode.dodge) for mode in shrike.modes.values()]
    assert paces == [(3200, 5), (1225, 3), (176, 1)]
    assert (shrike.traits, shrike.pilot.attacks, shrike.pilot.initiative) == ([], 3, None)
    assert shrike.weapons[0].modes == ["fighter"]
    forum = read_stat_block(text_of("forum")).mecha
    assert (forum.traits, forum.pilot.dodge, forum.pilot.attacks) == (["autododge"], 3, 5)


def test_a_fighter_that_runs_has_a_battloid_mode():
    modes = read_stat_block(HEAD + "Speed: 2000mph as a jet; 50mph (80kmph) running.").mecha.modes
    assert {name: mode.speed for name, mode in modes.items()} == {"fighter": 3219, "battloid": 80}


def test_a_bonus_with_a_condition_is_not_given_to_the_pilot():
    imported = read_stat_block(HEAD + "Bonuses: +1 to parry, +4 to dodge when flying.")
    assert (imported.mecha.pilot.parry, imported.mecha.pilot.dodge) == (1, None)
    assert "+4 to dodge when flying" in imported.unread[0]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("flattened", '"lD4X1O" is read as 1D4x10'),
        ("bullets", "No weapons were found"),
        ("book", "Arms: no count is given"),
        ("tabs", '"Fuselage" is taken as the main body'),
        ("bare", "no range was found; ours is 600 m"),
        ("scan", "ours are full 32"),
        ("fan-page", "smoke dispensers: no dice"),
    ],
)
def test_each_guess_is_owned_up_to(name, said):
    assert said in "\n".join(read_stat_block(text_of(name)).guesses)


def test_a_block_that_is_understood_in_full_leaves_nothing_unread():
    assert read_stat_block(text_of("leaders")).unread == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "no parts were found"), ("Dear diary", "no parts"), (HEAD + HEAD, "two mecha")],
)
def test_what_is_not_one_block_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        read_stat_block(text)


def test_the_command_prints_the_fixed_fields_and_saves(cli):
    found = json.loads(cli("import", BLOCKS / "flattened.txt", "--json").stdout)
    assert found["name"] == "Bog Strider"
    assert {"name": "Forearms", "mdc": 70, "count": 2}.items() <= found["parts"][1].items()
    assert [(w["name"], w["damage"]) for w in found["weapons"]][1] == ("rivet gun", "2D6")
    assert found["unread"] == ["Vehicle Type: Salvage Mecha.", "Crew: Two."]
    assert "Crew: Two." in Path(found["file"]).read_text(encoding="utf-8")
    assert Hangar().mecha("bog strider")[1].parts["main body"] == 175


def test_the_command_overwrites_only_when_told_to(cli):
    assert "Not saved" in cli("import", "-", "--preview", stdin=HEAD).stdout
    assert not own_folder().exists()
    cli("import", "-", stdin=HEAD)
    assert "was kept" in cli("import", "-", stdin=HEAD.replace("100", "200")).stderr
    cli("import", "-", "--name", "PROBE 2", "--replace", stdin=HEAD.replace("100", "300"))
    bodies = [Hangar().mecha(name)[1].parts["main body"] for name in ("Probe", "Probe 2")]
    assert bodies == [100, 300]
