"""Fights saved by each released format. Never regenerate one: add a pair for a new format."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tiltdodge import Table
from tiltdodge.table.migrations import FIGHT

SAVES = sorted(Path(__file__).parent.glob("*.fight"))


def part_of(found, expected):
    """What was stored, leaving out any fields that later versions have added."""
    if isinstance(expected, dict):
        return {key: part_of(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [part_of(*pair) for pair in zip(found, expected, strict=True)]
    return found


def test_every_format_has_a_fixture():
    assert {int(save.name.split("-")[1]) for save in SAVES} == set(range(1, FIGHT.number + 1))


@pytest.mark.parametrize("save", SAVES, ids=lambda save: save.stem)
def test_an_old_save_opens_whole_and_plays_on(save, tmp_path):
    expected = json.loads(save.with_suffix(".json").read_text("utf-8"))
    with Table.open(shutil.copy(save, tmp_path)) as table:
        status = json.loads(msgspec.json.encode(table.status(lines=None)))
        assert (
            part_of(status | {"log": [line["text"] for line in status["log"]]}, expected)
            == expected
        )
        table.undo()
        table.redo()
        table.auto()
        assert table.status().over
