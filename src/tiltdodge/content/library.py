"""Finds a scenario by its path, or by its name among the bundled ones."""

from pathlib import Path
from typing import Any

from tiltdodge.content.files import DATA, key_of, read_toml, within
from tiltdodge.content.fleet import RULES, read_fleet_scenario
from tiltdodge.content.scenario import read_scenario
from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import InputError
from tiltdodge.names import fold, hint


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "scenarios").glob("*.toml"))}


def locate(source: str | Path) -> Path:
    path = Path(source)
    if path.is_file() or path.is_fifo():
        return path
    name = fold(str(source)).replace(" ", "-")
    if name in bundled():
        return bundled()[name]
    nearby = [str(other) for other in path.parent.glob("*.toml")]
    raise InputError(
        f'there is no scenario file or bundled scenario "{source}".'
        + hint(str(source), [*bundled(), *nearby])
    )


def load_scenario(source: str | Path, **changes: Any) -> Scenario:
    """Read and check a scenario. `changes` replace its top-level keys: `rules="classic"`."""
    path = locate(source)
    data = {key: value for key, value in read_toml(path).items() if key_of(key) not in changes}
    with within(path):
        return read_any(data | changes, path.parent, path.stem)


def read_any(data: dict[str, Any], folder: Path = Path(), title: str = "Untitled") -> Scenario:
    """Check a scenario file's contents, as the game that its `rules` name."""
    keyed = {key_of(key): value for key, value in data.items()}
    rules = keyed.get("rules", [])
    names = [key_of(str(name)) for name in (rules if isinstance(rules, list) else [rules])]
    if not {"full_thrust", "fullthrust"}.isdisjoint(names):
        if len(names) > 1:
            raise InputError(f"rules: {RULES} is a game of its own, and takes no other set")
        if "units" in keyed:
            raise InputError(f"rules: {RULES} is played with [[ships]] and [[groups]], not units")
        return read_fleet_scenario(data, title)
    if "ships" in keyed:
        raise InputError(f'rules: a scenario with ships needs rules = "{RULES}"')
    return read_scenario(data, folder, title)
