"""What brings older mecha fights up to date. docs/architecture.md says how to add to it."""

from tiltdodge.table.migrations import add_rule, edit_values
from tiltdodge.table.store import Migration

MIGRATIONS: dict[str, Migration] = {
    "bots keep to one target": edit_values(
        "unit *", lambda unit: unit["plain"].setdefault("doctrine", "focus")
    ),
    "units may withdraw": add_rule("missions.leaving"),
}
