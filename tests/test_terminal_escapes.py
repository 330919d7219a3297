"""No user's text can steer the terminal, wherever it comes from."""

import re

import pytest
import tomlkit

import rig
from tiltdodge.mecha.content.statblock.imported import read_stat_block

CODES = "\x1b]0;owned\x07\x1b[2J\x1b[35m\x9b2J\x1bc\x08\r"


def obeyed(done):
    return re.findall("[\x00-\x08\x0b-\x1f\x7f-\x9f]", done.stdout + done.stderr)


@pytest.fixture
def fight(cli, tmp_path):
    data = rig.scenario_data(ash={"player": "kim"}) | {"title": "Dawn TITLE raid"}
    spelled = "".join(f"\\u{ord(code):04x}" for code in CODES)
    (tmp_path / "s.toml").write_text(tomlkit.dumps(data).replace("TITLE", spelled))
    assert not obeyed(cli("new", "s.toml", "a.fight"))
    return "a.fight"


def test_a_title_a_post_and_an_error_are_shown_without_their_escapes(cli, fight):
    shown = [
        cli("show", fight),
        cli("post", fight),
        cli("orders", fight, "--check", stdin=f"Ash\nDawn {CODES}breaks.\n1. pass"),
        cli("show", f"Dawn{CODES}.fight", status=2),
        cli("show", fight, f"Dawn{CODES}", status=2),
    ]
    for done in shown:
        assert "Dawn" in done.stdout + done.stderr and not obeyed(done)


def test_our_own_colors_still_reach_a_terminal(cli, fight, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = cli("show", fight).stdout
    assert "\x1b[1mDawn" in shown and "\x1b[35m" not in shown
    assert "\x1b" not in re.sub("\x1b\\[[0-9;]*m", "", shown)


def test_color_codes_cost_a_stat_block_nothing():
    lines = ["Rust Bucket", "M.D.C. by Location:", "Main Body - 250", "Head - 75"]
    colored = "\n".join(f"\x1b[1;32m{line}\x1b[0m" for line in lines)
    assert read_stat_block(colored) == read_stat_block("\n".join(lines))
