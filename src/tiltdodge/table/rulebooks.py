"""Finds the rules in force for whatever a user names: sets, house rules, a scenario or a save."""

from pathlib import Path

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.files.library import bundled, load_scenario
from tiltdodge.files.reading import key_of, read_toml
from tiltdodge.files.reference import sets
from tiltdodge.games import game_claiming
from tiltdodge.table.store import is_save
from tiltdodge.table.table import Table


def holds_rules(source: str) -> bool:
    """Whether `source` is meant as something that has a rulebook, and not as one rule's name."""
    first = _names(source)[0]
    built_in = _spelled(first) in (*sets(), *bundled())
    return built_in or Path(source).is_file() or Path(first).suffix.lower() in (".toml", ".fight")


def rulebook_of(source: str) -> Rulebook:
    path = Path(source)
    if is_save(path):
        with Table.open(path) as table, table.session() as present:
            return present.referee.rulebook()
    if not path.is_file() and _spelled(source) not in bundled():
        names = _names(source)
    elif path.is_file() and {"units", "ships", "rules"}.isdisjoint(map(key_of, read_toml(path))):
        names = [str(path.absolute() if not path.suffix else path)]
    else:
        return load_scenario(source).rulebook()
    return game_claiming({"rules": names}).load_rulebook(names)


def _names(source: str) -> list[str]:
    return [name.strip() for name in source.replace(" + ", ",").split(",")]


def _spelled(name: str) -> str:
    return key_of(name).replace("_", "-")
