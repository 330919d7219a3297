"""What brings older mecha fights up to date. docs/architecture.md says how to add to it."""

from tiltdodge.table.store import Migration

MIGRATIONS: dict[str, Migration] = {}
