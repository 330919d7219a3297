"""Finds the installed packages that add rules. Nothing is imported but by its entry point."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from tiltdodge.errors import InputError
from tiltdodge.files.rule_sets import OptionSpec
from tiltdodge.names import fold, hint

GROUP = "tiltdodge.rules"


class Text(Struct):
    """One entry of the rule reference."""

    name: str
    text: str


class Plugin(Struct):
    rules: Sequence[type[Any]]
    reference: dict[str, Text] = {}
    """By the id that the rules give in the log."""
    options: dict[str, OptionSpec] = {}


def installed() -> dict[str, Any]:
    """Their entry points, by name."""
    # Imported late: it takes longer than most commands may.
    from importlib.metadata import entry_points

    return {fold(point.name): point for point in entry_points(group=GROUP)}


@cache
def load_plugin(name: str) -> Plugin:
    points = installed()
    if name not in points:
        raise InputError(
            f'the plug-in "{name}" is not installed. Install its package beside tiltdodge, and '
            f"try again.{hint(name, points)}"
        )
    try:
        plugin = points[name].load()
    except Exception as error:
        raise InputError(f'the plug-in "{name}" failed to load: {error!r}') from error
    if not isinstance(plugin, Plugin):
        raise InputError(
            f'the plug-in "{name}" must name a Plugin, and {points[name].value} is none'
        )
    return plugin


def options_of(names: list[str]) -> dict[str, OptionSpec]:
    return {option: spec for name in names for option, spec in load_plugin(name).options.items()}
