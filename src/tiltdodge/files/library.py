"""Finds a scenario by its path, or by its name among the bundled ones."""

from pathlib import Path
from typing import Any

from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import InputError
from tiltdodge.files.reading import key_of, read_toml, within
from tiltdodge.games import game_claiming, games
from tiltdodge.names import fold, hint


def bundled() -> dict[str, Path]:
    paths = (path for game in games() for path in (game.data / "scenarios").glob("*.toml"))
    return dict(sorted((path.stem, path) for path in paths))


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
    return game_claiming(keyed).read_scenario(data, folder, title)
