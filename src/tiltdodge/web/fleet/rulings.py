"""What a fleet action adds to the GM's buttons and forms."""

from tiltdodge.fleet.table.overrides import FleetOverrides
from tiltdodge.web.fight import rulings
from tiltdodge.web.kit.nodes import Child
from tiltdodge.web.kit.widgets import note


class Rulings(rulings.Rulings):
    overrides = FleetOverrides

    def extras(self) -> Child:
        return note(
            "Click a figure or a system on a sheet to change it. The command bar also takes "
            "place, damage and remove, and any attack with a stated range."
        )
