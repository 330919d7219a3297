"""Saves one small campaign in the present format. Never run it once that has been released."""

from pathlib import Path

import msgspec

from tiltdodge import Campaign, Viewer, load_scenario, roll_up
from tiltdodge.mecha.campaign.history import CAMPAIGN

path = Path(__file__).with_name(f"format-{CAMPAIGN.number}.campaign")
path.unlink(missing_ok=True)
scenario = load_scenario("first-contact")
with Campaign.create(path, "Skull", scenario, "Skull") as skull:
    skull.add_character(roll_up("Tern", 1), "VF-1J")
    skull.edit_character("Tern", {"player": "kim", "portrait": "data:image/png;base64,AAAA"})
    skull.edit_character("Tern", {"pp": 21, "in_machine": {"any": {"dodge": 7}}}, Viewer("kim"))
    table = skull.deploy(scenario, "Skull", seed=1)
    for order in ("damage Ash 110", "set Wren missiles to 2", "give Anvil shaky secret"):
        table.do(order)
    table.do("force winner Skull")
    skull.debrief(table)
    skull.write("Leave", "Two days in town.")
    skull.configure({"uses_time": True, "uses_stores": True, "stores": {"armor": 500}})
    skull.repair("Ash")
    skull.advance(1)
    skull.deploy(scenario, "Skull", seed=2)
    skull.level_up("Tern", 4)
    skull.undo()
    held = {"status": skull.status(), "journal": skull.journal(), "tern": skull.sheet("Tern").sheet}
    path.with_suffix(".campaign.json").write_bytes(msgspec.json.encode(held) + b"\n")
