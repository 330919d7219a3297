"""A sum of modifiers. The one call that counts a modifier also lists it, so they cannot differ."""

from typing import final

from mypy_extensions import i64

from tiltdodge.core.events import Modifier


@final
class Bonus:
    def __init__(self, itemized: bool) -> None:
        self.total: i64 = 0
        self.items: list[Modifier] | None = [] if itemized else None

    def add(self, value: i64, label: str, rule: str, secret: bool = False) -> None:
        self.total += value
        if self.items is not None and value != 0:
            self.items.append(_modifier(value, label, rule, secret))


def _modifier(value: i64, label: str, rule: str, secret: bool) -> Modifier:
    """Apart from `add`, to keep that small enough to compile into its callers."""
    return Modifier(label, rule, value, secret=secret)
