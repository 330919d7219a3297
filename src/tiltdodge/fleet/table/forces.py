"""Overrides that change who is in a battle, who knows of them, and who plays them."""

import itertools
from contextlib import suppress
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.core.events import GM_ONLY
from tiltdodge.core.game import Piece, Side
from tiltdodge.core.missions import verdict
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.fleet.content import designs, shipyard
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.fleet.engine import hiding
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import CORRIDORS, HANGAR, Group
from tiltdodge.fleet.engine.ships import Ship
from tiltdodge.fleet.engine.specs import MOST_PIECES, DesignSpec, GroupSpec, Kind, ShipSpec
from tiltdodge.names import fold, tidy
from tiltdodge.table import overrides
from tiltdodge.table.mission_overrides import schedule
from tiltdodge.table.overrides import note

Model = tuple[ShipSpec | GroupSpec, DesignSpec | None]
_FIRST_SECRET_NUMBER = 101
"""Those that come in secret are numbered apart, or the gaps among the rest would count them."""


class Reinforcement(Struct):
    """What it takes to build one again."""

    ship: ShipSpec | None
    design: DesignSpec | None
    group: GroupSpec | None

    def build(self, battle: Battle) -> Body:
        if self.group is not None:
            return shipyard.add_group(battle, self.group)
        assert self.ship is not None and self.design is not None
        return shipyard.add_ship(battle, self.ship, self.design)


def models(scenario: FleetScenario) -> dict[str, Model]:
    """The scenario's designs, the user's, the listed ones, and the types of group."""
    known = designs.listed() | scenario.designs
    # A broken file in the library must not stop a battle under way.
    with suppress(InputError):
        offered = designs.on_offer(scenario.designs)
        known |= dict(designs.priced(scenario.book, name, offered) for name in offered)
    found: dict[str, Model] = {n: (ShipSpec(name=n, design=n), d) for n, d in known.items()}
    for kind in get_args(Kind):
        found[f"{kind} group"] = GroupSpec(name=f"{kind.title()} group", type=kind), None
    armored = GroupSpec(name="Mecha group", type="mecha", command_armor=True)
    return found | {"armored mecha group": (armored, None)}


def add(
    battle: Battle,
    joined: dict[int, Reinforcement],
    model: Model,
    side: Side,
    count: int = 1,
    name: str = "",
    point: tuple[float, float] | None = None,
    course: int = 0,
    due: int = 0,
    secrecy: bool = False,
) -> None:
    """They come in line astern of their side, unless placed, and are a bot's if all of it is."""
    spec, design = model
    if len(battle.roster) + count > MOST_PIECES:
        raise InputError(f"A battle can have at most {MOST_PIECES} ships and groups.")
    if secrecy and design is None:
        raise IllegalOrderError("Only ships can be hidden (D20).")
    ours = [body for body in battle.roster if body.side is side]
    seen = [body for body in ours if body.exists() and not body.hidden]
    guide = next((body for body in seen if isinstance(body, Ship) and not body.out), None)
    x, y = point or (shipyard.astern(guide) if guide else (0.0, 0.0))
    added = []
    for each in _names(battle, tidy(name or spec.name), count, secrecy or due > 0, bool(name)):
        spec = replace(spec, name=each, side=side.name, bot=all(body.bot for body in ours))
        joined[len(battle.roster)] = reinforcement = (
            Reinforcement(spec, design, None)
            if isinstance(spec, ShipSpec)
            else Reinforcement(None, None, spec)
        )
        added.append(reinforcement.build(battle))
    shipyard.line_up(added, course or (guide.course if guide else 12), 0)
    for body in added:
        body.x, body.y, body.hidden = body.x + x, body.y + y, secrecy
        body.bot_level = ours[0].bot_level
        if due:
            schedule(battle, body, due)
        else:
            note(battle, "adds {unit} to {what}", body, side.name)
            battle.admit(body, "")
    verdict.play_on(battle)


def _names(battle: Battle, stem: str, count: int, secret: bool, chosen: bool) -> list[str]:
    taken = {fold(body.name) for body in battle.roster}
    if chosen and count == 1 and fold(stem) not in taken:
        return [stem]
    numbered = (f"{stem} {n}" for n in itertools.count(_FIRST_SECRET_NUMBER if secret else 1))
    return list(itertools.islice((name for name in numbered if fold(name) not in taken), count))


def _ships(units: list[Body]) -> list[Ship]:
    ships = [unit for unit in units if isinstance(unit, Ship) and not unit.out]
    if not ships:
        raise IllegalOrderError("Only ships that are still in the battle hide (D20).")
    return ships


def hide(battle: Battle, units: list[Body]) -> None:
    for ship in _ships(units):
        if reason := hiding.objection(battle, ship):
            raise IllegalOrderError(reason.replace("{unit}", ship.name))
        hiding.set_hidden(battle, ship, True)
        note(battle, "hides {unit}", ship, audience=GM_ONLY)


def reveal(battle: Battle, units: list[Body]) -> None:
    hidden = [unit for unit in units if isinstance(unit, Ship) and unit.hidden]
    if not hidden:
        raise IllegalOrderError("That names no hidden ship (D20).")
    for ship in hidden:
        hiding.reveal(battle, ship)


def assign(battle: Battle, units: list[Body], name: str) -> None:
    overrides.assign(battle, _with_groups(battle, units), name)


def hand_to_bot(battle: Battle, units: list[Body], level: str = "") -> None:
    overrides.hand_to_bot(battle, _with_groups(battle, units), level)


def take_from_bot(battle: Battle, units: list[Body]) -> None:
    overrides.MANUAL.apply(battle, _with_groups(battle, units))


def _with_groups(battle: Battle, units: list[Body]) -> list[Piece]:
    """A ship is handed over with its groups, but for any that someone else plays."""

    def follows(group: Group, ship: Body) -> bool:
        stowed = group.station in (HANGAR, CORRIDORS) and group.host == ship.id
        own = stowed or group.home == ship.id
        return own and not group.out and fold(group.player) == fold(ship.player)

    groups = [group for group in battle.groups if any(follows(group, unit) for unit in units)]
    return list(dict.fromkeys([*units, *groups]))
