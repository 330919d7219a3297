"""Writes a scenario file again, with other units in it."""

import os
from pathlib import Path

import msgspec
import tomlkit

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert, read_toml
from tiltdodge.mecha.content.scenario import MechaScenario, ScenarioFile
from tiltdodge.names import fold


def write_scenario(
    scenario: MechaScenario, original: Path, path: Path, rules: list[str] | None = None
) -> None:
    """`original` is the file that it was loaded from, with `rules` if they replaced the file's."""
    file = convert(read_toml(original), ScenarioFile)
    names = rules or ([file.rules] if isinstance(file.rules, str) else file.rules)
    file.rules = [
        os.path.relpath(original.parent / name, path.parent) if Path(name).suffix else name
        for name in names
    ]
    file.title = scenario.title
    file.units = [blueprint.unit for blueprint in scenario.units]
    in_use = {blueprint.unit.mecha: blueprint.mecha for blueprint in scenario.units}
    folded = {fold(name) for name in in_use}
    file.mecha = {name: m for name, m in file.mecha.items() if fold(name) not in folded} | in_use
    try:
        with path.open("x", encoding="utf-8") as out:
            tomlkit.dump(msgspec.to_builtins(file), out)
    except FileExistsError:
        raise InputError(f"{path} already exists; choose another name") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
