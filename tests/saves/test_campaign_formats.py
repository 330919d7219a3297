"""A campaign saved by each format. Never regenerate a released one."""

import json
import shutil

import msgspec
import pytest

from save_rig import HERE, part_of
from tiltdodge import Campaign, load_scenario
from tiltdodge.mecha.campaign.history import CAMPAIGN
from tiltdodge.mecha.table.migrations import MIGRATIONS
from tiltdodge.table.migrations import rename_rule


@pytest.mark.parametrize("number", range(1, CAMPAIGN.number + 1))
def test_an_old_campaign_opens_whole_and_goes_on(number, tmp_path):
    expected = json.loads((HERE / f"format-{number}.campaign.json").read_text("utf-8"))
    del expected["status"]["seen"]
    with Campaign.open(shutil.copy(HERE / f"format-{number}.campaign", tmp_path)) as skull:
        held = {"status": skull.status(), "journal": skull.journal()}
        held["tern"] = skull.sheet("Tern").sheet
        assert part_of(json.loads(msgspec.json.encode(held)), expected) == expected
        skull.redo()
        skull.undo(next(change.id for change in skull.changes() if change.by == "kim"))
        assert (skull.sheet("Tern").sheet.level, skull.sheet("Tern").sheet.in_machine) == (2, {})
        assert skull.advance(1) == ["Done: VF-1S 1, main body +110."]
        table = skull.deploy(load_scenario("first-contact"), "Skull", seed=1)
        table.auto(5)
        while skull.changes()[0].can_undo:
            skull.undo()
        assert [each.name for each in skull.status().characters] == ["Ash", "Wren", "Anvil"]


def test_a_renamed_rule_is_renamed_in_a_campaign_too(tmp_path, monkeypatch):
    monkeypatch.setitem(MIGRATIONS, "a new name", rename_rule("classic.falls", "classic.cover"))
    with Campaign.open(shutil.copy(HERE / "format-1.campaign", tmp_path)) as skull:
        assert "classic.falls" not in skull.rulebook().rules
