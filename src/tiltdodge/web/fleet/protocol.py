"""What the sheets and the order card may ask of the fleet's board."""

from typing import Protocol

from tiltdodge.fleet.table.odds import FleetOdds
from tiltdodge.fleet.table.views import BodyView, ShipView, SystemView
from tiltdodge.web.kit.nodes import Child


class Bridge(Protocol):
    gm: bool
    pieces: dict[str, BodyView]
    odds: dict[str, FleetOdds | str | None]
    """By order. A string says why there are none."""

    async def give(self, text: str) -> None:
        """Give an order, after which the sheet moves on to the next piece to act."""

    def ask_figure(self, piece: str, figure: str, value: int) -> None: ...

    def ask_system(self, ship: ShipView, system: SystemView) -> None: ...

    def overrides_of(self, piece: BodyView) -> Child:
        """The GM's buttons for its sheet."""

    def pick(self, name: str) -> None: ...

    def aim(self, name: str) -> None: ...

    def set(self, field: str, value: object) -> None:
        """Change a field of the order in hand."""

    def helm(self, turning: int | None = None, burn: int | None = None) -> None:
        """Change one half of the plot in hand."""

    def toggle(self, weapon: str) -> None: ...
