"""How much of a part is left, as the board shows it."""

from tiltdodge.mecha.table.scene import state_at
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.web.kit.nodes import Node
from tiltdodge.web.kit.widgets import meter


def body(unit: UnitView) -> str:
    return next(iter(unit.parts))


def share(unit: UnitView, part: str) -> float:
    left = unit.parts[part]
    return float(part not in unit.lost_parts) if left is None else left / unit.maximum[part]


def state(unit: UnitView, part: str) -> str:
    """A class for the styles to color."""
    if part in unit.lost_parts:
        return "lost"
    if unit.masked:
        return "unknown"
    return state_at(share(unit, part))


def gauge(unit: UnitView, part: str) -> Node:
    return meter(share(unit, part), state(unit, part))
