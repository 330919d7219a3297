"""Attributes that are stored just as they are. Compiled objects have no `__dict__` to copy."""

from collections.abc import Mapping
from typing import Any


def plain(thing: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names}


def assign(thing: object, values: Mapping[str, object], names: tuple[str, ...]) -> None:
    for name in values.keys() & names:
        setattr(thing, name, values[name])
