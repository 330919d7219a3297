"""A fleet action's pieces and odds in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tiltdodge.fleet.table.views import BodyView, GroupView, ShipView
from tiltdodge.render.charts import percent
from tiltdodge.table.referee import PieceView

if TYPE_CHECKING:
    from tiltdodge.fleet.table.odds import FleetOdds

_BAR = 30
_INSIDE = {"hangar": "in a bay of", "corridors": "defending", "aboard": "aboard"}


def whats_next(pieces: Sequence[PieceView]) -> str:
    due: dict[str, list[str]] = {}
    for piece in pieces:
        if isinstance(piece, BodyView) and piece.due:
            due.setdefault(piece.side, []).append(piece.name)
    if not due:
        return 'Give any order, with the range for an attack; the GM says "next turn".'
    return (
        "To act: " + "; ".join(f"{', '.join(names)} ({side})" for side, names in due.items()) + "."
    )


def cells(piece: PieceView) -> dict[str, str]:
    assert isinstance(piece, BodyView)
    inside = isinstance(piece, GroupView) and piece.host is not None
    placed = None if inside or piece.out else piece.position
    return {
        "Unit": piece.name,
        "Side": piece.side,
        "Strength": "" if piece.out else strength(piece),
        "At": "" if placed is None else f"{round(placed[0], 1) + 0:g}, {round(placed[1], 1) + 0:g}",
        "Course": "" if placed is None else str(piece.course),
        "Velocity": str(piece.velocity) if placed and isinstance(piece, ShipView) else "",
        "Notes": piece.out or "; ".join(notes(piece)),
    }


def strength(piece: BodyView) -> str:
    if isinstance(piece, ShipView):
        return f"{piece.hull}/{sum(piece.rows)}"
    assert isinstance(piece, GroupView)
    return f"{piece.craft} craft"


def notes(piece: BodyView) -> list[str]:
    found = ["bot" * piece.bot, "hidden" * piece.hidden]
    if isinstance(piece, ShipView):
        lost = ", ".join(system.name for system in piece.systems if system.lost)
        found += [piece.kind, f"thrust {piece.thrust}", lost and f"lost {lost}"]
        found += [f"plot {piece.plot}" if piece.plot else "plotted" * piece.plotted]
        found += [grounded(piece, piece.plot or "steady"), "withdrawing" * piece.withdrawing]
    elif isinstance(piece, GroupView):
        found += [piece.mode or piece.kind, whereabouts(piece)]
        found += [f"endurance {piece.endurance}" * bool(piece.endurance), *piece.remarks]
    return [note for note in found if note]


def grounded(ship: ShipView, plot: str) -> str:
    """What a plot would cost in launches (FB-13)."""
    kept = ship.to_launch and plot != "steady"
    return f"{', '.join(ship.to_launch)} cannot launch unless it is steady" if kept else ""


def whereabouts(group: GroupView) -> str:
    if group.host is not None:
        return f"{_INSIDE[group.station]} {group.host}"
    return f"on {group.quarry}" if group.quarry else ""


def brief(odds: FleetOdds) -> str:
    fate = "destroyed" if odds.damage else "the boarders win"
    parts = [
        odds.counts and odds.damage and f"{odds.mean:.1f} {odds.counts} on average",
        (odds.destroyed or not odds.damage) and f"{percent(odds.destroyed)} {fate}",
        odds.system is not None and f"{percent(odds.system)} to hit the system",
        odds.losses and f"loses {odds.losses:.1f}",
    ]
    text = "; ".join(part for part in parts if isinstance(part, str) and part)
    return text + " (sampled)" * (not odds.exact)


def odds_lines(odds: FleetOdds) -> list[str]:
    how = "exact" if odds.exact else f"from {odds.samples:,} samples"
    lines = [f"{odds.order}: {how}"]
    if odds.counts and odds.damage:
        lines.append(f"  {odds.counts.capitalize()}, {odds.mean:.2f} on average:")
        most = max(odds.damage.values())
        for dealt, chance in odds.damage.items():
            if chance >= 0.0005:
                lines.append(f"  {dealt:>5} {chance:7.1%} {'#' * round(_BAR * chance / most)}")
    if not odds.damage:
        lines.append(f"  The boarders win: {odds.destroyed:.2%}")
    elif odds.destroyed:
        lines.append(f"  The target is destroyed: {odds.destroyed:.2%}")
    if odds.system is not None:
        lines.append(f"  The system is hit: {odds.system:.2%}")
    if odds.losses:
        lines.append(f"  The group loses {odds.losses:.2f} craft on average")
    return lines
