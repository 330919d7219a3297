"""The user's own scenarios and house rules, which the pages keep as ordinary files."""

from pathlib import Path
from typing import Any

from tiltdodge.errors import InputError
from tiltdodge.files.home import home
from tiltdodge.files.library import bundled
from tiltdodge.files.reading import read_toml
from tiltdodge.files.writing import save_toml
from tiltdodge.mecha.content.scenario import MechaScenario, read_scenario
from tiltdodge.web.fights import slug

SCENARIOS = "scenarios"
HOUSE_RULES = "house-rules"
OWN = "own/"


def folder(kind: str) -> Path:
    (home() / kind).mkdir(exist_ok=True)
    return home() / kind


def own(kind: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder(kind).glob("[!.]*.toml"))}


def scenarios() -> dict[str, Path]:
    """The user's own, then the bundled ones, starting with the one to begin with."""
    starters = sorted(bundled().items(), key=lambda each: each[0] != "first-contact")
    return {OWN + name: path for name, path in own(SCENARIOS).items()} | dict(starters)


def save(kind: str, title: str, data: dict[str, Any], opened: Path | None) -> Path:
    """A new title makes a new file. Only the file that was `opened` is ever overwritten."""
    path = folder(kind) / f"{slug(title)}.toml"
    if (
        opened
        and opened in own(kind).values()
        and read_toml(opened).get("title", opened.stem) == title
    ):
        path = opened
    if path.exists() and path != opened:
        raise InputError(f'{path.name} already exists. Give this one another title than "{title}".')
    save_toml(path, data)
    return path


class Draft:
    """The encounter being built. It is kept here so that it outlasts a reload."""

    def __init__(self) -> None:
        self.data: dict[str, Any] = {}
        self.reset({})

    def reset(self, data: dict[str, Any], opened: Path | None = None) -> None:
        self.data.clear()
        self.data.update(data or {"rules": "frontiers"})
        self.sides: list[str] = []
        self.opened = opened

    def file(self) -> dict[str, Any]:
        """A pilot of whom nothing is said is the mecha's usual one."""
        units = [dict(unit) for unit in self.data.get("units", [])]
        for unit in units:
            if all(value == [] for value in unit.get("pilot", {}).values()):
                unit.pop("pilot", None)
        return self.data | {"units": units}

    def scenario(self) -> MechaScenario:
        return read_scenario(self.file(), folder(SCENARIOS), "Encounter")
