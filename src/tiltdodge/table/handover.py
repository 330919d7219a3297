"""The one-time code with which whoever holds a fight's file makes someone its GM elsewhere."""

import secrets

from tiltdodge.dice.secret import digest
from tiltdodge.table.table import Table

_FACT = "handover"


def invitation(table: Table, file: str) -> str:
    """The Discord command that takes the fight over. Its code replaces any earlier one."""
    code = secrets.token_hex(8)
    with table.session(write=True):
        table.store.set_fact(_FACT, _kept(code))
    return f"/start scenario:{file} code:{code}"


def fits(table: Table, code: str) -> bool:
    with table.session():
        return secrets.compare_digest(table.store.fact(_FACT, b""), _kept(code))


def spend(table: Table) -> None:
    with table.session(write=True):
        table.store.set_fact(_FACT, b"")


def _kept(code: str) -> bytes:
    """Only this is stored, so that a copy of the file does not hold the code."""
    return digest(code.strip().lower().encode())
