"""A unit as a row of plain text."""

from tiltdodge.mecha.engine.places import whereabouts
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.table.referee import PieceView


def cells(piece: PieceView) -> dict[str, str]:
    assert isinstance(piece, UnitView)
    body, *others = piece.parts
    return {
        "Unit": piece.name,
        "Side": piece.side,
        "Init": "" if piece.out else str(piece.initiative),
        "Actions": "" if piece.out or piece.actions is None else str(piece.actions),
        "M.D.C.": "" if piece.masked else f"{piece.parts[body]}/{piece.maximum[body]}",
        "At": "" if piece.out else position_of(piece),
        "Notes": "; ".join(filter(None, _notes(piece, others))),
    }


def position_of(unit: UnitView) -> str:
    if isinstance(unit.position, int):
        return f"{unit.position:,} m"
    return whereabouts(*unit.position, unit.altitude or 0, unit.zone or "")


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
