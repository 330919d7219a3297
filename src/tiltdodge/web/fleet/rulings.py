"""What a fleet action adds to the GM's buttons and forms."""

from functools import partial

from tiltdodge.fleet.table.overrides import FleetOverrides
from tiltdodge.fleet.table.views import ShipView, SystemView
from tiltdodge.web.fight import rulings
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import button, note


class Rulings(rulings.Rulings):
    overrides = FleetOverrides

    def extras(self) -> Child:
        return note(
            "Click a figure or a system on a sheet to change it. The command bar also takes any "
            'attack with a stated range, and any order after "now".'
        )

    async def ask(self, name: str, words: rulings.Words) -> None:
        if name != "remove":
            return await super().ask(name, words)
        text = el("p", "It leaves the battle, with any group that is inside it.")
        then = partial(self.send, name, words)
        return self._screen.dialog.ask(f"Remove {words['units']}", "Remove", then, text)

    def system(self, ship: ShipView, system: SystemView, stowed: list[str]) -> None:
        """Ask what to do to it. `stowed` are the groups in the ship's bays."""
        words, warning = {"ship": ship.name, "system": system.name}, ""
        bays = sum(each.kind == "bay" and not each.lost for each in ship.systems)
        if system.kind == "bay" and not system.lost and len(stowed) >= bays:
            warning = f"If this bay is knocked out, {stowed[-1]} is lost with it."
        harm = "Halve them" if system.kind == "drives" and not system.damaged else "Knock out"
        acts = [
            (system.lost or system.damaged)
            and button("Repair", partial(self.send, "repair", words), "primary"),
            not system.lost and button(harm, partial(self.send, "disable", words)),
        ]
        dialog = self._screen.dialog
        dialog.show(
            f"{ship.name}: {system.name}",
            warning and note(warning, kind="warn"),
            el(".buttons", button("Cancel", dialog.close, "quiet"), acts),
        )
