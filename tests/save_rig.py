"""The saves that are kept from each format, and what each must still do."""

import json
from pathlib import Path

import msgspec
import pytest

from tiltdodge import verify

HERE = Path(__file__).parent / "saves"
SAVES = sorted(HERE.glob("*.fight"))
each_save = pytest.mark.parametrize("save", SAVES, ids=lambda save: save.stem)


def part_of(found, expected):
    """What was stored, leaving out any fields that later versions have added."""
    if isinstance(expected, dict):
        return {key: part_of(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [part_of(*pair) for pair in zip(found, expected, strict=True)]
    return found


def assert_whole(table, save):
    expected = json.loads(save.with_suffix(".json").read_text("utf-8"))
    status = json.loads(msgspec.json.encode(table.status(lines=None)))
    status["log"] = [line["text"] for line in status["log"]]
    assert part_of(status, expected) == expected


def play_on(table, save, steps):
    """Undo to the start and redo, answer what is asked, and let bots play."""
    assert_whole(table, save)
    undos = 0
    while len(table.store.standing()) > 1:
        table.undo()
        table.options()
        undos += 1
    for _ in range(undos):
        table.redo()
    assert_whole(table, save)
    if asked := table.status().waiting:
        assert table.do(asked.options[-1], question=asked.id).log
    assert table.status().over or table.auto(steps).log
    assert verify(table, for_gm=True).ok
