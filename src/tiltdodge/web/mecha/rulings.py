"""What a mecha fight adds to the GM's buttons and forms."""

from functools import partial

from tiltdodge.mecha.table.map_overrides import ON_A_MAP
from tiltdodge.mecha.table.overrides import MechaOverrides
from tiltdodge.mecha.table.rulings import RESULTS
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.web.fight import rulings
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Action, Child, Node, el
from tiltdodge.web.kit.widgets import button


class Rulings(rulings.Rulings):
    overrides = MechaOverrides

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        if screen.look.status.map:
            self._named |= {override.name: override for override in ON_A_MAP}

    def extras(self) -> Child:
        forced = (
            button(f"Force a {x}", partial(self.send, "force", {"result": x})) for x in RESULTS
        )
        return [el("h3", "The waiting attack, or else the next"), el(".chips", forced)]

    def figure(self, unit: UnitView, figure: str, value: int, *shown: Child) -> Node:
        """A number that the GM can click to override."""
        act = partial(self.set, unit.name, figure, value)
        return self._clickable(f"{unit.name}'s {figure}: {value}", act, shown or [value])

    def damage(self, unit: UnitView, weapon: str, burst: str, dice: str) -> Node:
        act = partial(self.correct, "set damage", (unit.name, weapon, burst), dice)
        figure = " ".join(filter(None, (weapon, burst, "damage")))
        return self._clickable(f"{unit.name}'s {figure}: {dice}", act, dice)

    def _clickable(self, label: str, act: Action, text: Child) -> Node:
        if not self._screen.seat.viewer.gm:
            return el("span.figure", text)
        return el("button.figure", text, on=act, type="button", aria_label=label, title="Override")
