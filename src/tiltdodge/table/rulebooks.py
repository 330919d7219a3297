"""Finds the rules in force for whatever a user names: sets, house rules, a scenario or a save."""

from pathlib import Path

from tiltdodge.content import fleet
from tiltdodge.content.files import key_of, read_toml
from tiltdodge.content.library import bundled, load_scenario
from tiltdodge.content.rulebooks import load_rulebook, sets
from tiltdodge.content.scenario import MechaScenario
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.table.fleet.referee import FleetReferee
from tiltdodge.table.mecha.referee import MechaReferee
from tiltdodge.table.store import is_save
from tiltdodge.table.table import Table


def holds_rules(source: str) -> bool:
    """Whether `source` is meant as something that has a rulebook, and not as one rule's name."""
    first = _names(source)[0]
    built_in = _spelled(first) in (*sets(), *bundled(), fleet.RULES)
    return built_in or Path(source).is_file() or Path(first).suffix.lower() in (".toml", ".fight")


def rulebook_of(source: str) -> Rulebook:
    path = Path(source)
    if _spelled(source) == fleet.RULES:
        return Rulebook(fleet.RULES, [], {}, fleet.game_file().tables)
    if is_save(path):
        with Table.open(path) as table, table.session() as present:
            referee = present.referee
            if isinstance(referee, MechaReferee):
                return referee.field.book
            assert isinstance(referee, FleetReferee)
            return referee.scenario.book
    if not path.is_file() and _spelled(source) not in bundled():
        return load_rulebook(_names(source))
    if path.is_file() and {"units", "ships", "rules"}.isdisjoint(map(key_of, read_toml(path))):
        return load_rulebook(str(path.absolute() if not path.suffix else path))
    scenario = load_scenario(source)
    assert isinstance(scenario, MechaScenario | fleet.FleetScenario)
    return scenario.field.book if isinstance(scenario, MechaScenario) else scenario.book


def _names(source: str) -> list[str]:
    return [name.strip() for name in source.replace(" + ", ",").split(",")]


def _spelled(name: str) -> str:
    return key_of(name).replace("_", "-")
