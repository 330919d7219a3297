"""The library and the forms' reading, without a browser."""

import pytest

from tiltdodge import InputError, load_scenario
from tiltdodge.files import reference
from tiltdodge.files.home import home
from tiltdodge.files.rule_search import search
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.web.documents import FLEET_BATTLES, HOUSE_RULES, MECHA, SCENARIOS, SHELVES
from tiltdodge.web.kit.faults import locate
from tiltdodge.web.kit.numbers import KM_PER_HOUR, METERS, number_or_text
from tiltdodge.web.library.shelves import BreaksOthersError, StaleSaveError, text_of
from tiltdodge.web.pages.rule_choices import summary

HANGAR = """\
# My own designs
[Mecha.Mule]  # the slow one
aliases = ["Donkey"]

[Mecha.Mule.parts]
"main body" = 90  # thin

[[Mecha.Mule.weapons]]
name = "rockets"
kind = "missile"
warhead = "armor piercing"

[Mecha.Tug]
based_on = "mule"
"""
RAID = """\
Rules = ["../house-rules/ours.toml", "airframe"]  # as agreed
units = [
  { name = "A", side = "a", Mecha = "MULE" },  # the bait
  { name = "B", side = "b", mecha = "Donkey" },
]
"""


def shelve(path, text):
    (home() / path).parent.mkdir(parents=True, exist_ok=True)
    (home() / path).write_text(text)
    return home() / path


@pytest.fixture
def raid():
    shelve("hangar/mine.toml", HANGAR)
    shelve("house-rules/ours.toml", 'base = "classic"  # for now\n')
    return shelve("scenarios/raid.toml", RAID)


def names(documents):
    return [document.name for document in documents]


def test_references_follow_a_rename_and_comments_stay(raid):
    SHELVES.rename(SHELVES.at(MECHA, "Mule"), "Pack Mule")
    SHELVES.rename(SHELVES.at(HOUSE_RULES, "own/ours"), "Tuesday night")
    scenario = load_scenario(raid)
    assert [each.unit.mecha for each in scenario.units] == ["Pack Mule"] * 2
    assert scenario.field.book.name == "tuesday-night + airframe"
    assert Hangar().mecha("Tug")[1].parts == {"main body": 90} and not Hangar().has("Mule")
    assert "# the bait" in raid.read_text() and "# as agreed" in raid.read_text()
    assert "# thin" in (home() / "hangar/mine.toml").read_text()
    assert names(SHELVES.own(HOUSE_RULES)) == ["Tuesday night"]


def test_a_save_and_a_deletion_spare_the_comments_around_them(raid):
    scenario = SHELVES.at(SCENARIOS, "own/raid")
    data = SCENARIOS.normal(scenario.data)
    data["units"][0]["count"] = 3
    SHELVES.save(scenario, "raid", data)
    assert len(load_scenario(raid).units) == 4 and "# the bait" in raid.read_text()
    SHELVES.delete(SHELVES.at(MECHA, "Tug"))
    assert (home() / "hangar/mine.toml").read_text().strip() == HANGAR.split("[Mecha.Tug]")[
        0
    ].strip()


def test_a_scenarios_own_namesake_is_no_use_of_the_hangars(raid):
    raid.write_text(RAID.replace("Donkey", "Mule") + '[mecha.Mule]\nparts = { "main body" = 5 }\n')
    assert names(SHELVES.users(SHELVES.at(MECHA, "Mule"))) == ["Tug"]


@pytest.mark.parametrize("name", ["Tug", "veritech", "VF-1S", " "])
def test_a_rename_takes_no_name_that_is_in_use(raid, name):
    with pytest.raises(InputError):
        SHELVES.rename(SHELVES.at(MECHA, "Mule"), name)
    assert (home() / "hangar/mine.toml").read_text() == HANGAR


@pytest.mark.parametrize(("kind", "key"), [(MECHA, "Mule"), (HOUSE_RULES, "own/ours")])
def test_what_is_deleted_comes_back_to_those_that_used_it(raid, kind, key):
    before, document = load_scenario(raid), SHELVES.at(kind, key)
    assert "raid" in names(SHELVES.users(document))
    SHELVES.delete(document)
    assert SHELVES.at(SCENARIOS, "own/raid").fault()
    with pytest.raises(StaleSaveError):
        SHELVES.delete(document)
    [binned] = SHELVES.deleted(kind)
    SHELVES.restore(kind, binned.path)
    assert load_scenario(raid) == before and SHELVES.deleted(kind) == []


def test_a_save_that_would_break_a_scenario_waits_to_be_confirmed(raid):
    rows = load_rulebook("classic").tables["missiles"].rows
    fewer = {"tables": {"missiles": {"rows": [r for r in rows if "pierc" not in r["warhead"]]}}}
    ours = SHELVES.at(HOUSE_RULES, "own/ours")
    with pytest.raises(BreaksOthersError, match=r"raid: .*armor piercing"):
        SHELVES.save(ours, "ours", fewer)
    assert load_scenario(raid)
    SHELVES.save(ours, "ours", fewer, anyway=True)
    assert SHELVES.at(SCENARIOS, "own/raid").fault()


def test_an_upload_goes_to_its_own_shelf_and_replaces_nothing(raid):
    assert names(SHELVES.adopt(SCENARIOS, "mine.toml", HANGAR.encode())) == ["Mule 2", "Tug 2"]
    assert SHELVES.at(MECHA, "Tug 2").data["based_on"] == "Mule 2"
    starter = text_of(SHELVES.at(MECHA, "Excaliber")).encode()
    assert names(SHELVES.adopt(MECHA, "x.toml", starter)) == ["Excaliber 2"]
    assert Hangar().mecha("Tomahawk")[0] == "Excaliber"
    [again] = SHELVES.adopt(
        MECHA, "raid.toml", b"\xef\xbb\xbf" + RAID.replace("\n", "\r\n").encode()
    )
    assert load_scenario(again.path).units == load_scenario(raid).units
    assert raid.read_text() == RAID
    with pytest.raises(InputError, match="not valid TOML"):
        SHELVES.adopt(MECHA, "bad.toml", b"[mecha")
    assert Hangar().has("Mule")


def test_each_file_among_the_scenarios_is_taken_for_what_it_is():
    shelve("scenarios/house.toml", 'base = "perfect"')
    shelve("scenarios/ships.toml", text_of(SHELVES.at(FLEET_BATTLES, "fleet-action")))
    shelve("scenarios/torn.toml", "units = [")
    keys = [
        [each.key for each in SHELVES.own(kind)] for kind in (HOUSE_RULES, FLEET_BATTLES, SCENARIOS)
    ]
    assert keys == [["scenarios/house"], ["own/ships"], ["own/torn"]]


@pytest.mark.parametrize(
    ("text", "units", "number"),
    [
        ("1,200", {}, 1200),
        ("1 200", {}, 1200),
        ("\u22122", {}, -2),
        ("+ 3", {}, 3),
        ("1,5", {}, 1.5),
        ("1200 m", METERS, 1200),
        ("1.2km", METERS, 1200),
        ("4,000 ft.", METERS, 1219.2),
        ("2 Miles", METERS, 3218.69),
        ("100 mph", KM_PER_HOUR, 160.93),
        ("100 mph", METERS, "100 mph"),
        ("0,250", {}, "0,250"),
        ("1,2,3", {}, "1,2,3"),
        ("3D6", {}, "3D6"),
        ("10s", {}, "10s"),
        ("-", {}, "-"),
    ],
)
def test_numbers_are_read_as_people_type_them(text, units, number):
    assert number_or_text(text, units) == number


@pytest.mark.parametrize(
    ("unit", "place", "text"),
    [
        ({"count": 0}, ("count",), "enter a whole number, 1 or more"),
        ({"count": "lots"}, ("count",), "enter a whole number"),
        ({"pilot": {"level": 99}}, ("pilot", "level"), "enter a whole number, 30 or less"),
        ({"mecha": "Veritek"}, ("mecha",), 'there is no mecha "Veritek".'),
        ({"mode": "robot"}, ("mode",), 'there is no mode "robot".'),
        ({"defense": "duck"}, ("defense",), 'the standing orders "duck"'),
        ({"name": "A"}, ("name",), 'two units are called "A"'),
    ],
)
def test_a_fault_is_traced_to_its_field(unit, place, text):
    units = [{"name": side, "side": side.lower() * 2, "mecha": "VF-1A"} for side in "AB"]
    data = {"units": [units[0], units[1] | unit]}
    with pytest.raises(InputError) as caught:
        SCENARIOS.check("", data, home())
    fault = locate(str(caught.value), data)
    assert fault.place == ("units", 1, *place) and fault.text.startswith(text)


def test_find_reads_the_rules_text_in_any_form_of_a_word():
    book = load_rulebook("classic")
    found = search("ammunition", book).entries
    assert found and all("ammunition" in f"{e.name} {e.text} {e.section}".lower() for e in found)
    missiles = search("Missiles", book).entries
    assert missiles == search("missile", book).entries and len(missiles) > 30
    assert search("parries", book).entries == search("parry", book).entries
    assert {(e.set, e.in_force) for e in missiles} >= {("classic", True), ("perfect", False)}


def test_every_rule_that_can_be_dropped_has_a_line():
    assert [rule for rule in reference.named_rules() if len(summary(rule)) < 25] == []
