"""What the command says of itself."""

import re

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from tiltdodge.build import VERSION
from tiltdodge.cli.contents import GROUPS
from tiltdodge.cli.main import app


def said(*words):
    result = CliRunner().invoke(app, words)
    assert result.exit_code == 0
    return result.stdout


def test_every_command_is_listed_in_a_group():
    assert set(get_command(app).commands) == set(" ".join(GROUPS.values()).split())
    assert re.search("Start here.*serve.*A saved fight.* undo ", said("--help"), re.DOTALL)


@pytest.mark.parametrize("command", ["", "do", "sim", "import", "campaign", "campaign add"])
def test_help_names_no_python_type(command):
    text = said(*command.split(), "--help")
    assert "--help" in text and not re.search(r"<(bool|str|int|float|path|list)", text)


def test_version():
    assert said("--version").startswith(f"tiltdodge {VERSION} (")
