"""Figures go to what they are about, and none comes from nowhere. All are of our own invention."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tiltdodge import InputError
from tiltdodge.core.english import digits
from tiltdodge.mecha.content.hangar import Hangar, own_folder
from tiltdodge.mecha.content.statblock.imported import damage_of, read_stat_block, read_stat_blocks

HERE = Path(__file__).parent
BLOCKS = {p.stem: p.read_text(encoding="utf-8") for p in sorted(HERE.glob("statblocks/*.txt"))}
HEAD = "Probe\nM.D.C. by Location:\nMain Body - 100\n"
METERS = {"km": 1000, "mi": 1609.344, "y": 0.9144, "f": 0.3048, "'": 0.3048, "m": 1}


def weapons(text, *keys):
    listed = read_stat_block(HEAD + text).mecha.weapons
    return [(w.name, damage_of(w), *(getattr(w, key) for key in keys)) for w in listed]


@pytest.mark.parametrize("unit", ["M.D.", "MD", "m.d", "M. D.", "M.D.C."])
def test_a_bonus_to_damage_is_no_range(unit):
    found = weapons(f"Weapons:\nKick: 2d8+5 {unit}\nHip Laser: 4d4+1 {unit}", "range")
    assert found == [("kick", "2D8+5", None), ("hip laser", "4D4+1", 600)]


@pytest.mark.parametrize(
    ("slip", "dice"),
    [("408", "4D8"), ("2O6", "2D6"), ("104x10", "1D4x10"), ("!D8xlO", "1D8x10"), ("SD6", "5D6")],
)
def test_scanned_dice_are_mended_and_listed(slip, dice):
    imported = read_stat_block(f"{HEAD}Weapons:\n1. Laser\nDamage: {slip} M.D.")
    assert damage_of(imported.mecha.weapons[0]) == dice
    assert f"is read as {dice}." in str(imported.guesses)


def test_a_slip_among_bursts_needs_no_unit():
    assert weapons("Weapons:\n1. Gun\nDamage: 406 short, 8D6 long") == [("gun", "4D6 / 8D6")]


def test_a_flat_figure_stays_flat():
    assert weapons("Weapons:\n1. Laser\nDamage: 300 M.D.") == [("laser", "300")]
    assert read_stat_block(HEAD + "Dome - 306").parts[1].mdc == 306


@pytest.mark.parametrize(
    ("line", "strikes"),
    [
        ("+2 to strike", [0, 2]),
        ("Bonus: +2 to strike with the rail gun", [2, 0]),
        ("Combat Bonuses: +1 to dodge, +2 to strike with the rail gun", [2, 0]),
        ("Tail Spike 2d6+1 M.D., +2 to strike", [0, 0, 2]),
        ("Payload: 9\nTargeting Laser\nBonus: +2 to strike", [0, 0]),
        ("Combat Computer: +2 to strike", [0, 0]),
        ("+2 to strike and +1 to dodge", [0, 0]),
        ("Probe Combat Training\n+2 to strike", [0, 0]),
    ],
)
def test_a_bonus_goes_to_the_weapon_that_it_is_about(line, strikes):
    found = weapons(f"Weapons:\nRail Gun: 4D6, 900 m\nEye Laser: 2D6, 300 m\n{line}", "strike")
    assert [strike for *_, strike in found] == strikes


@pytest.mark.parametrize(
    "listed",
    [
        "Weapons: 4. Rail Gun Damage: 4D6 Range: 900 m 5. Eye Laser Damage: 2D6 Range: 300 m",
        "Weapons:\n3) Rail Gun: 4D6, 900 m. 4) Eye Laser: 2D6, 300 m.",
        "Weapons: rail gun 4D6, 900 m; eye laser 2D6, 300 m",
        "Weapons: rail gun (4D6 M.D., 900 m), eye laser (2D6 M.D., 300 m)",
        "Weapons:\nRail Gun - 4D6 M.D., range 900 m. Eye Laser - 2D6 M.D., range 300 m.",
    ],
)
def test_weapons_may_start_at_any_number_and_run_on(listed):
    assert weapons(listed, "range") == [("rail gun", "4D6", 900), ("eye laser", "2D6", 300)]


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("Type: Walking Tank\nOnager", "Onager"),
        ("Heavy Assault Destroid\nOnager", "Onager"),
        ("Name: Onager Type: Walking Tank", "Onager"),
        ("Onager\nHeavy Assault Destroid", "Onager"),
        ("Vehicle Type: Walking Tank", "Imported mecha"),
        ("Model Type: WT-3", "WT-3"),
    ],
)
def test_a_type_is_no_name(head, name):
    imported = read_stat_block(f"{head}\nM.D.C. by Location:\nMain Body - 100")
    assert imported.name == name
    assert ("No name was found" in str(imported.guesses)) == (name != "Onager")


@pytest.mark.parametrize(
    "note",
    [
        "A small target: -2 at rest, -5 when moving and -8 to strike in flight.",
        "Called shots are -2 to strike. At a run they are -5, and in flight -8.",
    ],
)
def test_of_several_penalties_the_first_is_taken_and_the_rest_listed(note):
    imported = read_stat_block(f"{HEAD}*Eye - 20\n*{note}")
    assert imported.mecha.parts["eye"].penalty == 2
    assert "and not -5, -8" in str(imported.guesses)


@pytest.mark.parametrize(
    ("note", "effects"),
    [
        ("*Piercing it is fatal: destroying the eye kills the pilot.", {"kills_pilot": True}),
        ("Note: If the sensor eye is destroyed, the pilot dies.", {"kills_pilot": True}),
        ("*Destroying this will shut the unit down.", {"destroys": True}),
        ("*Its loss reduces speed by 30%.", {"speed": 70}),
        (
            "*Small: -3 to strike. Destroying it knocks out all radar. The pilot is then -2 to "
            "strike and parry, and loses one attack.",
            {"changes": {"strike": -2, "parry": -2, "attacks": -1}, "bans": ["lock"]},
        ),
        ("*Destroying the eye has a 30% chance of killing the pilot.", None),
        ("*Destroying the eye does not kill the pilot.", None),
        ("*A small target, at -3 to strike.", None),
    ],
)
def test_a_footnote_says_what_a_loss_does(note, effects):
    imported = read_stat_block(f"{HEAD}*Sensor Eye - 20\nLamp - 5\n{note}")
    assert [msgspec.to_builtins(part.if_lost) for part in imported.parts] == [None, effects, None]
    assert not effects or imported.mecha.parts["sensor eye"].if_lost == imported.parts[1].if_lost
    assert ("its loss is taken to mean" in str(imported.guesses)) == bool(effects)


@pytest.mark.parametrize(
    "heading",
    [
        "HAND TO HAND BONUSES FROM PROBE COMBAT TRAINING",
        "Probe Combat Training:",
        "Bonuses from Elite Probe Training",
        "Mecha Combat Training - Probe",
    ],
)
def test_bonuses_under_a_training_heading_apply(heading):
    bonuses = "One extra attack per melee\n+1 to strike\n+4 to dodge\nAutomatic dodge"
    mecha = read_stat_block(f"{HEAD}Weapons:\nLaser: 2D6, 300 m\n{heading}\n{bonuses}").mecha
    assert (mecha.pilot.attacks, mecha.pilot.strike, mecha.pilot.dodge) == (3, 1, 4)
    assert (mecha.traits, mecha.weapons[0].strike) == (["autododge"], 0)


def test_a_creature_has_the_mean_of_its_dice_and_its_natural_weapons():
    imported = read_stat_block(
        "Fen Ox\nAlignment: Animal\nAttributes: I.Q. 3, P.S. 40, P.P. 12\nM.D.C. by Location: "
        "Horns (2) - 2D4x10 each Main Body - 100+2D6x10 Attacks Per Melee: Three "
        "Damage: Stomp 2D6 M.D., and horns do 4D6 M.D."
    )
    assert [(part.count, part.mdc) for part in imported.parts] == [(2, 50), (1, 170)]
    assert "its mean, 170" in str(imported.guesses) and imported.mecha.pilot.attacks == 3
    assert [(w.name, w.damage) for w in imported.mecha.weapons] == [
        ("stomp", "2D6"),
        ("horns", "4D6"),
    ]


@pytest.mark.parametrize("heading", ["", "M.D.C. by Location:\n"])
def test_parts_listed_under_each_mode_count_once(heading):
    imported = read_stat_block(
        f"Name: Newt\nCar Mode\n{heading}Wheels (4) - 8\nMain Body - 90\n"
        f"Battloid Mode\n{heading}Wheels (folded) - 8\nMain Body - 95\nHead - 30"
    )
    assert [(part.count, part.mdc) for part in imported.parts] == [(4, 8), (1, 90), (1, 30)]
    assert "not another mode's 95" in str(imported.guesses)


@pytest.mark.parametrize("first", BLOCKS)
def test_two_blocks_in_one_paste_read_as_each_does_alone(first):
    for second in BLOCKS.keys() - {"bare", first}:
        both = read_stat_blocks(f"{BLOCKS[first]}\n\n{BLOCKS[second]}")
        alone = [read_stat_block(BLOCKS[name]) for name in (first, second)]
        assert [(e.name, e.mecha) for e in both] == [(e.name, e.mecha) for e in alone], second


@st.composite
def altered_blocks(draw):
    """A block with some lines gone and some figures changed."""
    lines = draw(st.sampled_from(list(BLOCKS.values()))).splitlines()
    chance = draw(st.randoms(use_true_random=True))
    kept = "\n".join(line for line in lines if chance.random() > 0.15)
    kept = re.sub(r"(?i)(\dd\d+)(?= M)", lambda d: d[0] + chance.choice(["", "+7"]), kept)
    figure = r"(?<![\w,.])\d{2,4}(?![\d,.D])"
    return re.sub(figure, lambda n: chance.choice([n[0], str(chance.randint(13, 999))]), kept)


@settings(max_examples=150, deadline=None)
@given(altered_blocks())
def test_every_figure_is_on_the_page_or_among_the_guesses(text):
    try:
        imported = read_stat_block(text)
    except InputError:
        assume(False)
    mecha, guessed = imported.mecha, " ".join(imported.guesses)
    for slip, mended in re.findall(r'"([^"]+)" is read as (\w+)\.', guessed):
        text = text.replace(slip, mended)
    told = re.sub(r"(?<=\d),(?=\d{3})", "", digits(f"{text} {guessed}")).lower()
    told = re.sub(r"\bonce\b", "1", told)
    numbers = {0, *map(int, re.findall(r"\d+", told))}
    figures = [n for part in imported.parts for n in (part.mdc, part.sdc, part.penalty)]
    figures += msgspec.to_builtins(mecha.pilot or {}).values()
    figures += [mode.dodge for mode in mecha.modes.values()]
    lengths = re.findall(r"([\d.]*\d)[\s-]?(km|mi|y|f|'|m(?!\.? ?d))", told)
    lengths += [("0.5", "mi")] * ("half" in told)
    reaches = [float(n) * METERS[unit] for n, unit in lengths if n.count(".") < 2]
    for weapon in mecha.weapons:
        figures += [weapon.ammo or 0, weapon.strike, weapon.per_melee or 0]
        figures += [
            b.rounds for name, b in weapon.bursts.items() if weapon.ammo and name != "linked"
        ]
        for dice in filter(None, [weapon.damage, *(b.damage for b in weapon.bursts.values())]):
            spelled = re.sub(r"[\u00d7*]", "x", told).replace(" ", "")
            assert dice.lower().removesuffix(" s.d.c.") in spelled, weapon.name
        if weapon.range and f"{weapon.name}: its range of" not in guessed:
            assert any(abs(weapon.range - reach) <= 1 for reach in reaches), weapon.name
    assert {abs(figure) for figure in figures} <= numbers


def test_the_command_saves_every_mecha_of_a_paste_or_none(cli):
    pair = HEAD + HEAD.replace("100", "200")
    refused = cli("import", "-", stdin=pair + "Dud\nM.D.C. by Location:\nMain Body - 0", status=2)
    assert "mecha 3 of 3" in refused.stderr and not own_folder().exists()
    found = json.loads(cli("import", "-", "--json", "--replace", stdin=pair).stdout)
    assert (found["kind"], found["name"], found["others"][0]["name"]) == (
        "mecha",
        "Probe",
        "Probe 2",
    )
    assert [Hangar().mecha(n)[1].parts["main body"] for n in ("Probe", "Probe 2")] == [100, 200]


def test_the_command_shows_a_sheet_and_keeps_it_out_of_the_hangar(cli):
    sheet = HERE / "sheets" / "tabs.txt"
    found = json.loads(cli("import", sheet, "--preview", "--json").stdout)
    fixed = [found[key] for key in ("kind", "name", "level", "hit_points", "sdc")]
    assert fixed == ["character", "Bram Tolliver", 2, 17, 26]
    assert list(found["attributes"].values()) == [9, 14, 8, 22, 13, 16, 7, 12]
    shown = cli("import", sheet)
    assert "in Gladiator" in shown.stdout and "Nothing was saved" in shown.stderr
    assert not own_folder().exists()
