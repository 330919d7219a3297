"""Scenario and hangar files as people save them, and what each kind of mistake is told."""

import json
import re
import unicodedata

import pytest

from tiltdodge import InputError, Table, load_scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.hangar import own_folder

SCENARIO = """\
rules = "frontiers"
environment = "space"
distance = 1250

[options]
roll_cost = 1

[[units]]
name = "Zoé"
side = "Skull"
mecha = "trainer"
mode = "battloid"
defense = "dodge, roll"
pilot = { level = 3, hand_to_hand = "expert", training = "veritech", skills = ["boxing"] }

[[units]]
name = "Pod"
side = "Raiders"
mecha = "Battle Pod"
count = 2
"""
MECHA = """\
[mecha.trainer]
mobility = "air"
traits = ["leap dodge"]
parts = { "main body" = 2500, head = 75 }
modes = { fighter = { speed = 900 }, battloid = { speed = 90 } }

[[mecha.trainer.weapons]]
name = "cannon"
kind = "beam"
damage = "1D6x10"
range = 1200
part = "head"

[[mecha.trainer.weapons]]
name = "missiles"
kind = "missile"
size = "mini"
warhead = "armor piercing"
"""
FOREIGN = "I\u015f\u0131k 飛燕"
WAYS_TO_SAVE = {
    "as it is": lambda text: text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "no last line end": str.rstrip,
    "capitals": str.upper,
    "title case": str.title,
    "stray spaces": lambda text: re.sub(r'= "([^"]*)"', '=\t" \\1  " ', text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "Turkish capitals": lambda text: re.sub('"[^"]*"', lambda m: m[0].replace("i", "\u0130"), text),
    "accents apart": lambda text: unicodedata.normalize("NFD", text),
    "hyphens in keys": lambda text: text.replace("_", "-"),
    "numbers in quotes": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "numbers with a point": lambda text: re.sub(r"= (\d+)", r"= \1.0", text),
}
# What is typed in place of what, and all that the message must hold beside the file's name.
IN_A_SCENARIO = [
    ("distance =", "distanse =", 'Did you mean "distance"?'),
    ("1250", '"far"', "distance: expected a number"),
    ("1250", "-5", "distance: expected a number >= 0"),
    ('"space"', "\u201cspace\u201d", "line 2.*straight quotes"),
    ("1250", "1,250", "line 3"),
    ("distance = 1250", "distance = 1\nDistance = 2", '"distance" is given twice'),
    ('"frontiers"', '"fronteirs"', 'rule set "fronteirs". Did you mean "frontiers"?'),
    ('"frontiers"', '["classic", "perfect"]', "are rivals"),
    ('"frontiers"', '"ours.toml"', "ours.toml: No such file"),
    ('"space"', '"spaec"', 'environment: .* Did you mean "space"?'),
    ("roll_cost", "rol_cost", 'options: .* Did you mean "roll_cost"?'),
    ("roll_cost = 1", "roll_cost = 7", "options.roll_cost: expected a number from 0 to 1"),
    ("[[units]]", "[[unit]]", 'Did you mean "units"?'),
    ('side = "Raiders"', "", r"units\[2\]: missing the key `side`"),
    ("Raiders", "skull", "units: a fight needs units on at least two sides"),
    ('"Zoé"', '" "', r"units\[1\].*a name cannot be empty"),
    ("count = 2", "count = 0", r"units\[2\].count: expected a whole number >= 1"),
    ("count = 2", "count = 1.5", r"units\[2\].count: expected a whole number"),
    ("count = 2", "hidden = 'maybe'", r"units\[2\].hidden: expected true or false"),
    ('"Battle Pod"', '"Batle Pod"', r'units\[2\].*Did you mean "(Tactical )?Battle Pod"?'),
    ('mode = "battloid"', 'mode = "batloid"', r'units\[1\].*Did you mean "battloid"?'),
    ("dodge, roll", "dogde, roll", r'units\[1\].*Did you mean "dodge"?'),
    ("level", "levle", r'units\[1\].pilot: .*Did you mean "level"?'),
    ("level = 3", "level = 3, on_foot.strke = 2", r'units\[1\].*Did you mean "strike"'),
    ('"expert"', '"expret"', r'units\[1\].*Did you mean "expert"?'),
    ('"veritech"', '"veritek"', r'units\[1\].*Did you mean "veritech"?'),
    ('"boxing"', '"boxng"', r'units\[1\].*Did you mean "boxing"?'),
]
IN_A_MECHA = [
    ("mobility", "mobilty", 'mecha.trainer: .*Did you mean "mobility"?'),
    ('"air"', '"aire"', 'mecha.trainer.mobility: .*Did you mean "air"?'),
    ('"air"', "air", "line"),
    ("leap dodge", "leap doge", 'mecha.trainer: .*Did you mean "leap dodge"?'),
    ("head = 75", "head = 0", "mecha.trainer.parts.head: expected a whole number >= 1"),
    ("head = 75", "head = { mcd = 75 }", 'mecha.trainer.parts.head: there is no key "mcd"'),
    ("head = 75", "head = 75, Head = 7", 'mecha.trainer.parts: "head" is given twice'),
    ('"main body"', "hull", 'trainer.*exactly one "main body"'),
    ('"beam"', '"baem"', r'mecha.trainer.weapons\[1\].kind: .*Did you mean "beam"?'),
    ('"1D6x10"', '"1D6y10"', 'trainer.*weapon "cannon": cannot read the dice "1D6y10"'),
    ('damage = "1D6x10"', "", 'trainer.*weapon "cannon": `damage` is missing'),
    ("range = 1200", "", 'trainer.*weapon "cannon": `range` is missing'),
    ('part = "head"', 'part = "haed"', 'trainer.*weapon "cannon": .*Did you mean "head"?'),
    ('"missiles"', '"Cannon"', 'mecha.trainer: two weapons are called "cannon"'),
    ("armor piercing", "armour piercing", 'weapon "missiles": .*Did you mean "armor piercing"?'),
    ('mobility = "air"', 'based_on = "Excalibar"', 'based_on: .*Did you mean "Excalib'),
    ('mobility = "air"', 'based_on = "trainer"', "based_on: a mecha cannot be based on itself"),
]


def save(tmp_path, scenario=SCENARIO, mecha=MECHA, in_hangar=True):
    if in_hangar:
        own_folder().mkdir(parents=True, exist_ok=True)
        (own_folder() / "mine.toml").write_bytes(mecha.encode())
    path = tmp_path / "raid.toml"
    path.write_bytes((scenario if in_hangar else f"{scenario}\n{mecha}").encode())
    return path


def refusal(path):
    with pytest.raises(InputError) as caught:
        load_scenario(path)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("saved", WAYS_TO_SAVE.values(), ids=WAYS_TO_SAVE)
def test_files_mean_the_same_however_they_were_saved(tmp_path, saved):
    scenario = load_scenario(save(tmp_path, saved(SCENARIO), saved(MECHA)))
    zoe, *pods, _on_foot = scenario.build(FastRoller()).units
    field = scenario.field
    assert (field.distance, field.environment, field.book.options["roll_cost"]) == (
        1250,
        "space",
        1,
    )
    assert [unit.name.lower() for unit in (zoe, *pods)] == ["zoé", "pod 1", "pod 2"]
    assert (zoe.body.left, zoe.mode.speed, zoe.traits) == (2500, 90, {"leap dodge"})
    cannon, missiles = zoe.weapons
    assert (str(cannon.shot.damage), cannon.range, cannon.part.left) == ("1D6x10", 1200, 75)
    assert (str(missiles.shot.damage), zoe.attacks()) == ("1D4x10", 5)


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Максим", "МАКСИМ"),
        ("一条輝", "一条輝"),
        ("I\u015f\u0131k", "\u0131\u015f\u0131k"),
        ("\u0130nci", "inci"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("نسر", "نسر"),
        ("Zoé", "zoe\u0301"),
        ("O\u2019Neil", "o'neil"),
    ],
)
def test_names_in_any_script_can_be_typed_in_any_case(tmp_path, written, typed):
    scenario = SCENARIO.replace("Zoé", written).replace("trainer", typed)
    mecha = MECHA.replace("trainer", f'"{written}"')
    with Table.create(load_scenario(save(tmp_path, scenario, mecha)), seed=1) as table:
        table.do(f"damage {typed} by 7")
        unit = next(unit for unit in table.status().units if unit.name == written)
        assert unit.parts["main body"] == 2493


@pytest.mark.parametrize("locale", ["C", "tr_TR.UTF-8"])
def test_the_locale_changes_nothing(tmp_path, cli, monkeypatch, locale):
    for name, value in {"LC_ALL": locale, "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    block = f"{FOREIGN}\nMAIN BODY \u2013 1,250\nWINGS (2) \u2013 30"
    (tmp_path / "block.txt").write_text(block, encoding="utf-8")
    assert json.loads(cli("import", "block.txt", "--json").stdout)["name"] == FOREIGN
    path = save(tmp_path, SCENARIO.upper().replace("BATTLE POD", FOREIGN))
    units = json.loads(cli("new", path, "raid.fight", "--json").stdout)["units"]
    parts = {unit["name"]: unit["parts"] for unit in units}
    assert parts["POD 1"] == {"main body": 1250, "left wing": 30, "right wing": 30}
    assert "ZOÉ" in parts


@pytest.mark.parametrize(("right", "wrong", "said"), IN_A_SCENARIO)
def test_a_mistake_in_a_scenario(tmp_path, right, wrong, said):
    message = refusal(save(tmp_path, scenario=SCENARIO.replace(right, wrong)))
    assert re.search(rf"raid\.toml: .*{said}", message)


@pytest.mark.parametrize("file", ["raid.toml", "mine.toml"])
@pytest.mark.parametrize(("right", "wrong", "said"), IN_A_MECHA)
def test_a_mistake_in_a_mecha_names_the_file_that_holds_it(tmp_path, file, right, wrong, said):
    path = save(tmp_path, mecha=MECHA.replace(right, wrong), in_hangar=file == "mine.toml")
    message = refusal(path)
    assert re.search(said, message) and file in message


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_refused_with_the_cure(tmp_path, encoding):
    path = save(tmp_path)
    path.write_text(SCENARIO, encoding=encoding)
    assert "raid.toml: this is not UTF-8 text; save it again as UTF-8" in refusal(path)


def test_a_saved_fight_is_not_taken_for_badly_encoded_text(tmp_path):
    Table.create(load_scenario("first-contact"), tmp_path / "a.fight").close()
    assert "a.fight: a saved fight cannot be used here" in refusal(tmp_path / "a.fight")


def test_a_mecha_in_two_hangar_files_names_both(tmp_path):
    path = save(tmp_path)
    (own_folder() / "copy.TOML").write_text(MECHA)
    assert re.search(r'mine\.toml: "trainer" is also defined in .*copy\.TOML', refusal(path))


def test_what_editors_leave_in_the_hangar_is_passed_over(tmp_path):
    path = save(tmp_path)
    for name in ("._mine.toml", "mine.toml~", "mine.toml.bak", "notes.txt"):
        (own_folder() / name).write_bytes(b"\xff\0")
    assert load_scenario(path).units[0].mecha.parts["head"] == 75


def test_a_missing_scenario_suggests_its_neighbor(tmp_path):
    save(tmp_path)
    assert re.search(r'Did you mean ".*raid\.toml"', refusal(tmp_path / "riad.toml"))


def test_a_variant_that_states_a_default_does_not_inherit_over_it(tmp_path):
    plain = 'based_on = "flyer"\nmobility = "ground"\ntraits = []\n'
    flyer = '[mecha.flyer]\nmobility = "air"\ntraits = ["autododge"]\nparts = { "main body" = 9 }\n'
    own_folder().mkdir(parents=True)
    (own_folder() / "own.toml").write_text(f"{flyer}[mecha.walker]\n{plain}")
    units = (
        '{ name = "A", side = "A", mecha = "walker" }, { name = "B", side = "B", mecha = "flyer" }'
    )
    (tmp_path / "a.toml").write_text(f"units = [{units}]\n[mecha.crawler]\n{plain}")
    Table.create(load_scenario(tmp_path / "a.toml"), tmp_path / "a.fight").close()
    with Table.open(tmp_path / "a.fight") as table:
        table.do("add crawler to A")
        with table.session() as present:
            found = [(u.mode.mobility, u.autododges) for u in present.referee.game.units]
    assert found == [("ground", False), ("air", True), ("ground", False)]
