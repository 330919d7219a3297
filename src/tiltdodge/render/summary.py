"""A fight's status as rows of plain text, for any front end to lay out."""

from tiltdodge.render import fleet
from tiltdodge.table.fleet.views import BodyView
from tiltdodge.table.mecha.views import UnitView
from tiltdodge.table.referee import PieceView
from tiltdodge.table.status import Status


def headline(status: Status) -> str:
    seeded = ", predictable dice" if status.predictable else ""
    return f"{status.title} ({status.rules}{seeded}): {status.moment}"


def whats_next(status: Status) -> str:
    if status.waiting is not None:
        return f"Question {status.waiting.id}: {status.waiting.text}."
    if status.over:
        return f"Victory for {status.winner}." if status.winner else "The fight is a draw."
    if status.game == "fleet":
        return fleet.whats_next([piece for piece in status.units if isinstance(piece, BodyView)])
    return f"It is {status.turn}'s turn." if status.turn else "Waiting for the GM."


def priced(text: str, cost: int) -> str:
    return f"{text} ({cost} action{'s' * (cost != 1)})" if cost else text


def cells(piece: PieceView) -> dict[str, str]:
    """One piece's row, by column. What is masked or has nothing to say is empty."""
    if isinstance(piece, BodyView):
        return fleet.cells(piece)
    assert isinstance(piece, UnitView)
    body, *others = piece.parts
    return {
        "Unit": piece.name,
        "Side": piece.side,
        "Init": "" if piece.out else str(piece.initiative),
        "Actions": "" if piece.out or piece.actions is None else str(piece.actions),
        "M.D.C.": "" if piece.masked else f"{piece.parts[body]}/{piece.maximum[body]}",
        "At": "" if piece.out else f"{piece.position:,} m",
        "Notes": "; ".join(filter(None, _notes(piece, others))),
    }


def _notes(unit: UnitView, parts: list[str]) -> list[str | None]:
    if unit.out:
        return [unit.out, unit.fate and f"pilot {unit.fate}"]
    harmed = [name for name in parts if unit.parts[name] not in (None, 0, unit.maximum.get(name))]
    return [
        "hidden" if unit.hidden else None,
        "bot" if unit.bot else None,
        unit.mode,
        ", ".join(f"{name} {count}" for name, count in unit.ammo.items()),
        ", ".join(f"{name} at {unit.parts[name]}/{unit.maximum[name]}" for name in harmed),
        ", ".join(f"no {name}" for name in unit.lost_parts),
        ", ".join(f"{each.name} ({each.ends})" for each in unit.conditions),
    ]
