"""A mecha of the user's own never stands in for a starter by accident."""

import json

import pytest

from tiltdodge import load_scenario, save_mecha
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.hangar import Hangar, starters
from tiltdodge.mecha.content.hangar_writer import vacant_name
from tiltdodge.mecha.engine.specs import MechaSpec

TIN = MechaSpec(parts={"main body": 1})


def test_bundled_scenarios_keep_the_starters_and_your_own_take_yours(tmp_path):
    before = [load_scenario(name) for name in bundled()]
    for name in starters():
        save_mecha(name, TIN)
    assert [load_scenario(name) for name in bundled()] == before

    units = "".join(f'[[units]]\nname = "{n}"\nside = "{n}"\nmecha = "VF-1A"\n' for n in "AB")
    (tmp_path / "mine.toml").write_text(units)
    assert load_scenario(tmp_path / "mine.toml").units[0].mecha.parts == {"main body": 1}


def test_a_starters_names_are_not_vacant():
    for name, mecha in starters().items():
        for each in (name, *mecha.aliases):
            assert vacant_name(each.upper(), TIN) == f"{each.upper()} 2"


@pytest.mark.parametrize(
    ("flags", "name", "body"), [([], "VF-1A 2", 250), (["--replace"], "VF-1A", 10)]
)
def test_an_import_replaces_a_starter_only_when_told_to(cli, flags, name, body):
    block = "VF-1A\nM.D.C. by Location:\nMain Body 10\nHead 5\n"
    done = cli("import", "-", "--json", *flags, stdin=block)
    assert json.loads(done.stdout)["name"] == name
    assert Hangar().mecha("VF-1A")[1].parts["main body"] == body
