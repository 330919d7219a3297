"""The kinds of document that the GM keeps. A new kind is one more declaration, and its editor."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.files.rule_sets import HouseRules
from tiltdodge.fleet import content as fleet
from tiltdodge.fleet.content.construction import bill
from tiltdodge.fleet.content.scenario import FleetFile, plain_rulebook
from tiltdodge.fleet.engine.specs import DesignSpec
from tiltdodge.fleet.game import GAME as FLEET
from tiltdodge.mecha import content as mecha
from tiltdodge.mecha.content.hangar_writer import check_mecha
from tiltdodge.mecha.content.maps import MapFile, checked_map
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.mecha.content.scenario import ScenarioFile, read_scenario
from tiltdodge.mecha.engine.specs import MechaSpec
from tiltdodge.web.library.kinds import Data, Document, Kind
from tiltdodge.web.library.shelves import Shelves


def house_rulebook(data: Data) -> Rulebook:
    """Checked as the file that it would be."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "house.toml"
        path.write_text(tomlkit.dumps(data), "utf-8")
        try:
            return load_rulebook(str(path))
        except InputError as error:
            raise InputError(str(error).removeprefix(f"{path}: ")) from None


def _is_house_rules(keys: Mapping[str, Any]) -> bool:
    telling = set(HouseRules.__struct_fields__) - set(ScenarioFile.__struct_fields__)
    return "units" not in keys and (bool(keys.keys() & telling) or [*keys] == ["options"])


SCENARIOS = Kind(
    "scenarios",
    "scenario",
    "Scenarios",
    "/build",
    ScenarioFile,
    lambda name, data, folder: read_scenario(data, folder),
    starters=mecha.DATA / "scenarios",
    claims=lambda keys: "units" in keys and not FLEET.claims(keys),
    uses={"rules": "house-rules", "units.mecha": "hangar", "mecha.*.based_on": "hangar"},
)
FLEET_BATTLES = Kind(
    "fleet-battles",
    "fleet battle",
    "Fleet battles",
    "/battle",
    FleetFile,
    lambda name, data, folder: FLEET.read_scenario(data, folder, name),
    starters=fleet.DATA / "scenarios",
    folders=("scenarios",),
    claims=FLEET.claims,
    uses={"ships.design": "designs"},
)
DESIGNS = Kind(
    "designs",
    "ship design",
    "Ship designs",
    "/shipyard",
    DesignSpec,
    lambda name, data, folder: bill(plain_rulebook(), convert(data, DesignSpec)),
    starters=fleet.DATA / "designs",
    table="designs",
    claims=lambda keys: [*keys] == ["designs"],
)
MECHA = Kind(
    "hangar",
    "mecha",
    "Mecha",
    "/hangar",
    MechaSpec,
    lambda name, data, folder: check_mecha(name, convert(data, MechaSpec)),
    starters=mecha.DATA / "hangar",
    table="mecha",
    claims=lambda keys: [*keys] == ["mecha"],
    uses={"based_on": "hangar"},
)
HOUSE_RULES = Kind(
    "house-rules",
    "house rules",
    "House rules",
    "/house-rules",
    HouseRules,
    lambda name, data, folder: house_rulebook({"title": name} | data),
    folders=("house-rules", "scenarios"),
    claims=_is_house_rules,
)
MAPS = Kind(
    "maps",
    "map",
    "Maps",
    "/maps",
    MapFile,
    lambda name, data, folder: checked_map(convert(data, MapFile).map),
    claims=lambda keys: keys.keys() - {"title"} == {"map"},
)
SHELVES = Shelves([SCENARIOS, MAPS, MECHA, HOUSE_RULES, FLEET_BATTLES, DESIGNS])


def every_scenario() -> dict[str, Document]:
    """Of both games: the GM's own, then the bundled ones, starting with the one to begin with."""
    every = [*SHELVES.every(SCENARIOS), *SHELVES.every(FLEET_BATTLES)]
    every.sort(key=lambda each: (not each.own, each.key != "first-contact"))
    return {each.key: each for each in every}
