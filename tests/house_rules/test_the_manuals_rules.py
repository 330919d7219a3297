"""The two rules of docs/adding-a-rule.md, taken from that page, through the real command."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import tomlkit

from rig import scenario_data
from tiltdodge import InputError
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.content.rulebooks import rule_set

PAGE = (Path(__file__).parents[2] / "docs/adding-a-rule.md").read_text("utf-8")
SHOT = "Ash fire cannon at Pod"
SPAWNED = """
import json, multiprocessing, tiltdodge
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    scenario = tiltdodge.load_scenario("duel.toml")
    runs = [(scenario, 2), (scenario, 1), (tiltdodge.load_scenario("duel.toml", rules="{}"), 1)]
    print(json.dumps([tiltdodge.simulate(s, fights=200, seed=1, workers=n).wins for s, n in runs]))
"""


@pytest.fixture
def site(tmp_path, cli, monkeypatch):
    """The page's files, with its package laid out in a folder on the path, as pip would."""
    for name, text in re.findall(r"^# file: (\S+)\n(.*?)^```", PAGE, re.M | re.S):
        (tmp_path / name).write_text(text, "utf-8")
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text("utf-8"))["project"]
    [(group, points)] = project["entry-points"].items()
    about = tmp_path / "site/tiltdodge_bracing-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    lines = [f"[{group}]", *(f"{name} = {value}" for name, value in points.items())]
    (about / "entry_points.txt").write_text("\n".join(lines))
    (tmp_path / "bracing.py").rename(about.parent / "bracing.py")
    monkeypatch.setenv("PYTHONPATH", str(about.parent), prepend=os.pathsep)
    return about


def duel(folder, rules, ash, pod):
    data = scenario_data(rules, ash={"initiative": 50} | ash, pod=pod)
    (folder / "duel.toml").write_text(tomlkit.dumps(data), "utf-8")


def hit_chance(cli, source):
    return json.loads(cli("odds", source, SHOT, "--defense", "dodge", "--json").stdout)["hit"]


def wins(folder, base):
    """Those of Ash's side with two spawned workers, with one, and under the base rules alone."""
    (folder / "run.py").write_text(SPAWNED.format(base))
    done = subprocess.run([sys.executable, "run.py"], cwd=folder, capture_output=True, check=True)
    return [each["Skull"] for each in json.loads(done.stdout)]


def dodged_hit_chance(plus):
    """A strike needs a natural 5; a dodge must match it, and a natural 20 takes a 20 (G4, G5)."""
    needed = [20 if face == 20 else min(20, face + plus) for face in range(5, 21)]
    return sum(each - 1 for each in needed) / 400


def test_a_rule_in_words_holds_everywhere(site, cli, tmp_path):
    duel(tmp_path, "high-ground.toml", {"mobility": "air"}, {})
    shown = re.search(r"\$ tiltdodge rules high-ground.toml HR-1\n(.*?)```", PAGE, re.S)[1]
    assert cli("rules", "high-ground.toml", "HR-1").stdout == shown
    assert hit_chance(cli, "duel.toml") == pytest.approx(dodged_hit_chance(1))
    two, one, without = wins(tmp_path, "frontiers")
    assert two == one != without

    cli("new", "duel.toml", "duel.fight")
    (tmp_path / "high-ground.toml").unlink()
    assert "+1 high ground = 11" in cli("do", "duel.fight", SHOT, "--rolls", "10").stdout
    assert re.search("HR-1 +house rule +high ground. When", cli("rules", "duel.fight").stdout)


def test_a_plugin_holds_everywhere_and_is_missed_harmlessly(site, cli, tmp_path):
    duel(tmp_path, "braced.toml", {}, {"mobility": "air"})
    handout = cli("rules", "braced.toml", "--full").stdout
    assert "**BR-1 Bracing** (*house rule*)" in handout and "| `brace_bonus` | `3` |" in handout
    two, one, without = wins(tmp_path, "classic")
    assert two == one != without

    cli("new", "duel.toml", "duel.fight")
    assert "Ash braces" in cli("do", "duel.fight", "Ash brace").stdout
    assert "in the air" in cli("do", "duel.fight", "Pod brace", status=2).stderr
    cli("do", "duel.fight", "Pod pass")
    assert hit_chance(cli, "duel.fight") == pytest.approx(dodged_hit_chance(3))

    # Its module can still be imported, but it is no longer a plug-in.
    saved = (tmp_path / "duel.fight").read_bytes()
    away = shutil.move(site, tmp_path / "away")
    assert 'plug-in "bracing" is not installed' in cli("do", "duel.fight", SHOT, status=2).stderr
    assert (tmp_path / "duel.fight").read_bytes() == saved
    shutil.move(away, site)
    assert "+3 braced = 13" in cli("do", "duel.fight", SHOT, "--rolls", "10").stdout


def test_a_broken_plugin_is_named(site, cli):
    (site.parent / "bracing.py").write_text("import no_such_library")
    assert '"bracing" failed to load' in cli("rules", "braced.toml", status=2).stderr


@pytest.mark.parametrize("name", ["this", ".....this", "classic", "classic.\0"])
def test_a_name_in_a_save_imports_nothing_else(name):
    for book in (Rulebook("", [name], {}, {}), Rulebook("", [], {}, {}, plugins=[name])):
        with pytest.raises(InputError, match=r"has no rule|is not installed"):
            rule_set(book)
    assert "this" not in sys.modules
