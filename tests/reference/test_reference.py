import importlib
import json
import re
import tomllib
from pathlib import Path

import pytest

import rig
import tiltdodge
from tiltdodge import InputError
from tiltdodge.files import reference
from tiltdodge.fleet.content.scenario import game_file
from tiltdodge.mecha.content.rulebooks import declared, load_rulebook
from tiltdodge.render import reference as render
from tiltdodge.table.rulebooks import holds_rules, rulebook_of

ROOT = Path(__file__).parents[2]
ID = r"\b(?:(?:CL|MF|PC|NC|AF|FT|FB)-[RS]?[0-9]+|[GABCE][0-9]{1,2})\b"
LAST = {"CL-": 30, "MF-": 51, "PC-": 112, "NC-": 104, "AF-": 30, "FT-": 24, "FB-": 19}
LAST |= {"G": 16, "A": 30, "B": 31, "C": 15, "D": 9, "E": 14}


def ids(part):
    return {entry.id for entry in part.entries}


def test_every_rule_and_ruling_has_an_entry_and_only_one():
    wanted = {f"{prefix}{n}" for prefix, last in LAST.items() for n in range(1, last + 1)}
    assert wanted - set(reference.entries()) == set()
    listed = [id for f in reference.files().values() for ids in f.sections.values() for id in ids]
    assert len(listed) == len(set(listed))


def test_entries_and_named_rules_are_tied_both_ways():
    homes = {entry.rule for entry in reference.entries().values()}
    assert set(reference.named_rules()) - homes == set()
    for home in homes - set(reference.named_rules()):
        assert importlib.import_module(f"tiltdodge.{home}")


def test_every_id_that_the_rules_cite_can_be_explained():
    package = ROOT / "src/tiltdodge/mecha"
    paths = [*package.glob("rules/*/*.py"), *package.glob("engine/*.py")]
    paths += [
        *package.glob("content/data/sets/**/*.toml"),
        *package.glob("content/data/reference/*"),
    ]
    cited = {id for path in paths for id in re.findall(ID, path.read_text(encoding="utf-8"))}
    for known in (declared(), game_file()):
        cited |= {each.rule for each in (*known.options.values(), *known.tables.values())}
    assert len(cited) > 300
    assert cited - set(reference.entries()) == set()


def test_a_module_that_makes_a_ruling_of_its_own_has_it_in_the_reference():
    ruled = {entry.rule for entry in reference.entries().values() if "-R" in entry.id}
    for rule in reference.named_rules():
        source = (ROOT / "src/tiltdodge/mecha/rules" / f"{rule.replace('.', '/')}.py").read_text(
            "utf-8"
        )
        assert "Ruling" not in source or rule in ruled, rule


def test_the_pages_are_current():
    """If not: tiltdodge rules --write docs/rules"""
    on_disk = {path.name: path.read_text("utf-8") for path in (ROOT / "docs/rules").glob("*.md")}
    assert on_disk == render.pages()


@pytest.mark.parametrize(
    ("topic", "id", "standing"),
    [
        ("PC-9", "PC-9", "as written"),
        ("pc 9", "PC-9", "as written"),
        ("pc9", "PC-9", "as written"),
        ("Decaying Autododge", "PC-9", "as written"),
        ("decaying", "PC-9", "as written"),
        ("perfect.autododge", "A7", "ruling"),
        ("new-combat.outrun", "B12", "ruling"),
        ("b1", "B1", "ruling"),
        ("G8", "G8", "stand-in"),
        ("range bands", "PC-S2", "stand-in"),
    ],
)
def test_a_rule_is_found_by_id_or_name_and_marked(topic, id, standing):
    assert re.search(f"^{id} .*\\({standing};", render.explanation(reference.explain(topic)), re.M)


def test_an_unknown_topic_gets_a_hint():
    with pytest.raises(InputError, match='Did you mean "Sudden stop"'):
        reference.explain("suden stop")


def test_each_set_lists_its_own_rules_and_what_falls_through():
    classic, frontiers = (ids(reference.in_force(rulebook_of(n))) for n in ("classic", "frontiers"))
    assert {"CL-7", "CL-19", "G5"} <= classic and not any(id[:2] == "MF" for id in classic)
    assert {"MF-3", "MF-15", "CL-14", "G5"} <= frontiers and not {"CL-7", "CL-19"} & frontiers
    both = reference.in_force(rulebook_of("Perfect,airframe"))
    assert {"PC-9", "AF-16"} <= ids(both)
    options = {option.name for option in both.options}
    assert {"modules", "stress_on", "miss_on"} <= options and "parry_cost" not in options
    assert both.tables["range_bands"].standing == "stand-in" and "critical_hits" not in both.tables


HOUSE = """
base = "classic"
drop = ["classic.tilt_dodge"]
borrow = ["frontiers.leap_dodge"]
options = { dodgeable_volley = 5 }
tables.bursts.change = [{ row = 1, times = 3 }]
"""


def test_house_rules_are_listed_as_such_from_a_file_a_scenario_or_a_fight(tmp_path):
    house = tmp_path / "our rules.toml"
    house.write_text(HOUSE)
    (tmp_path / "raid.toml").write_text(
        'rules = "our rules.toml"\nunits = [{ name = "A", side = "A", mecha = "VF-1A" },\n'
        '{ name = "B", side = "B", mecha = "VF-1A" }]'
    )
    rig.table(str(house), tmp_path / "raid.fight").close()
    for source in (house, tmp_path / "raid.toml", tmp_path / "raid.fight"):
        assert holds_rules(str(source))
        part = reference.in_force(rulebook_of(str(source)))
        assert "MF-18" in ids(part) and not {"CL-19", "MF-3"} & ids(part)
        text = render.listing(part)
        assert "house rule  dodgeable_volley = 5" in text and "house rule  bursts" in text
        assert "ruling      miss_on" in text and "as written  missiles" in text
    assert "not in force" in render.explanation(reference.explain("CL-19", rulebook_of(str(house))))


def test_the_fleet_game_has_rules_too(tmp_path):
    tiltdodge.Table.create(tiltdodge.load_scenario("fleet-action"), tmp_path / "a.fight").close()
    for source in ("Full Thrust", "fleet-action", str(tmp_path / "a.fight")):
        part = reference.in_force(rulebook_of(source))
        assert "FT-3" in ids(part) and "CL-1" not in ids(part) and "batteries" in part.tables


@pytest.mark.parametrize("base", ["classic", "frontiers", "perfect", "new-combat"])
def test_printed_options_and_tables_can_be_pasted_back(tmp_path, base):
    book = load_rulebook([base, "airframe"])
    printed = render.as_toml(reference.in_force(book))
    (tmp_path / "house.toml").write_text(f'base = ["{base}", "airframe"]\n{printed}', "utf-8")
    again = load_rulebook("house.toml", folder=tmp_path)
    assert again.options == book.options
    for name in tomllib.loads(printed)["tables"]:
        assert again.tables[name].rows == book.tables[name].rows
        assert again.tables[name].standing == "house rule"


def test_the_command(cli, tmp_path):
    assert "new-combat" in cli("rules").stdout
    assert "  PC-9    as written  Decaying autododge" in cli("rules", "perfect").stdout
    assert "not in force" in cli("rules", "classic", "sudden", "stop").stdout
    assert json.loads(cli("rules", "E8", "--json").stdout)["entries"][0]["standing"] == "ruling"
    assert "- **MF-31 Wing missiles**" in cli("rules", "first-contact", "--full").stdout
    assert "no option or table" in cli("rules", "G4", "--toml", status=2).stderr
    assert "missing.toml" in cli("rules", "missing.toml", status=2).stderr


def test_writing_the_pages_never_replaces_someone_elses_file(cli, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "already exists" in cli("rules", "--write", ".", status=2).stderr
    assert (tmp_path / "README.md").read_text() == "mine"
    for _ in range(2):
        cli("rules", "--write", "handouts")
    assert (tmp_path / "handouts/classic.md").read_text("utf-8") == render.pages()["classic.md"]
