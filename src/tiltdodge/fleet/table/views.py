"""Ships and groups as one viewer may see them. Sheets are open; plots and hidden ships are not."""

from typing import Any

from msgspec import Struct

from tiltdodge.core.game import WITHDRAWN, Side
from tiltdodge.dice.roller import NOBODY
from tiltdodge.fleet.engine import corridors, flight, helm, sequence
from tiltdodge.fleet.engine.battle import PLOTTING, TABLETOP, Battle
from tiltdodge.fleet.engine.geometry import ARCS, Body
from tiltdodge.fleet.engine.groups import BATTLOID, MODES, SPACE, STATIONS, Group
from tiltdodge.fleet.engine.ships import KINDS, Ship
from tiltdodge.fleet.orders.wording import present
from tiltdodge.table.referee import PieceView
from tiltdodge.table.sight import Sight


class BodyView(PieceView, kw_only=True):
    kind: str
    """A ship's design, or a group's type."""
    out: str | None
    position: tuple[float, float] | None
    """None in a battle without a map. A group inside a ship has the ship's."""
    course: int
    points: int
    due: bool
    yours: bool
    rings: dict[str, float]
    """The ranges that matter to it, in inches."""
    # As a mecha has them, for scripts that read both games.
    parts: dict[str, int]
    ammo: dict[str, int]
    actions: int


class SystemView(Struct):
    name: str
    kind: str
    arcs: list[str]
    lost: bool
    damaged: bool
    fired: bool


class ShipView(BodyView, kw_only=True):
    velocity: int
    thrust: int
    hull: int
    rows: list[int]
    systems: list[SystemView]
    defense_factors: int
    withdrawing: bool
    plotted: bool
    plot: str | None
    """Its own side's to see, until the ships move. A bot's is nobody's."""
    track: helm.Track | None
    to_launch: list[str] = []
    """While ships plot, the groups that it could launch by holding its course and speed."""


class GroupView(BodyView, kw_only=True):
    craft: int
    mode: str | None
    station: str
    host: str | None
    endurance: int
    remarks: list[str]
    quarry: str | None


class Preview(Struct):
    plot: str
    track: helm.Track


def previews(view: ShipView) -> dict[tuple[int, int], Preview]:
    """Where each legal plot would take a ship, by turn points and change of velocity."""
    assert view.position is not None
    ship = Ship(0, view.name, Side(0, view.side))
    ship.x, ship.y = view.position
    ship.course, ship.velocity, ship.thrust = view.course, view.velocity, view.thrust
    span = range(-ship.thrust, ship.thrust + 1)
    return {
        (turning, burn): Preview(helm.spell_plot(turning, burn), helm.track(ship, turning, burn))
        for turning in span
        for burn in span
        if not helm.plot_objection(ship, turning, burn)
    }


def views(battle: Battle, sight: Sight) -> list[BodyView]:
    due = sequence.due_now(battle)
    allied = {body.side.index for body in battle.bodies() if sight.commands(body)}
    found: list[BodyView] = []
    for body in present(battle, sight.knows):
        common = _common(battle, body, sight, body in due)
        if isinstance(body, Ship):
            found.append(_ship(battle, body, body.side.index in allied and not body.bot, common))
        elif isinstance(body, Group):
            found.append(_group(battle, body, common))
    return found


def _common(battle: Battle, body: Body, sight: Sight, due: bool) -> dict[str, Any]:
    place = battle.ship(body.host) if isinstance(body, Group) and body.station > SPACE else body
    return {
        "name": body.name,
        "side": body.side.name,
        "player": body.player or None,
        "destroyed": body.out not in ("", WITHDRAWN),
        "hidden": body.hidden,
        "masked": False,
        "bot": body.bot and sight.commands(body),
        "out": body.out or None,
        "position": None if battle.phase == TABLETOP else (_round(place.x), _round(place.y)),
        "course": body.course,
        "points": body.points,
        "due": due,
        "yours": sight.commands(body),
        "actions": int(due),
    }


def _round(inches: float) -> float:
    return round(inches, 3) + 0.0


def _ship(battle: Battle, ship: Ship, allied: bool, common: dict[str, Any]) -> ShipView:
    numbers = battle.numbers
    plotted = battle.phase == PLOTTING and not ship.due and not ship.out and not battle.over
    bands = [numbers.short_range, numbers.medium_range, numbers.long_range]
    batteries = [gun.battery for gun in ship.guns if gun.left and gun.battery is not None]
    dice = [any(battery.dice[band] for battery in batteries) for band in range(len(bands))]
    named = zip(("short", "medium", "long"), bands, dice, strict=True)
    return ShipView(
        **common,
        kind=ship.design,
        rings={name: inches for name, inches, reaches in named if reaches},
        parts={"hull": ship.hull},
        ammo={},
        velocity=ship.velocity,
        thrust=ship.thrust,
        hull=ship.hull,
        rows=list(ship.rows),
        systems=[
            SystemView(
                system.name,
                KINDS[system.kind],
                [name for name, arc in ARCS.items() if system.arcs & arc],
                system.left == 0,
                0 < system.left < system.whole,
                system.fired_in == battle.turn,
            )
            for system in ship.systems
        ],
        defense_factors=0 if ship.out else corridors.defense_factors(battle, ship),
        withdrawing=ship.withdrew_in > 0 and not ship.out,
        plotted=plotted,
        plot=helm.spell_plot(ship.turning, ship.burn) if plotted and allied else None,
        track=helm.track(ship, ship.turning, ship.burn) if plotted and allied else None,
        to_launch=helm.ready_to_launch(battle, ship) if battle.phase == PLOTTING else [],
    )


def _group(battle: Battle, group: Group, common: dict[str, Any]) -> GroupView:
    numbers = battle.numbers
    rings = {"move": flight.speed(battle, group), "attack": numbers.group_range}
    if group.mecha:
        rings["transform"] = numbers.transforming_speed
    if group.acts_as(BATTLOID):
        rings["board"] = numbers.boarding_range
    remarks = {
        "transforming": group.transforming,
        "Ace": group.ace,
        "Command Armor": group.mecha and group.heavy,
        f"spent, land by turn {group.deadline}": group.endurance == 0 and group.station == SPACE,
        "broken": group.broken,
        "rearming": group.ready_in > battle.turn,
        "dogfighting": group.foe != NOBODY and battle.group(group.foe).craft > 0,
        "boarding": group.boarding and group.quarry != NOBODY,
        "assaulting": group.assaulting,
        "leaving": group.leaving,
        "withdrawing": group.withdrew_in > 0,
    }
    return GroupView(
        **common,
        kind=group.kind,
        rings=rings,
        parts={"craft": group.craft},
        ammo={"endurance": group.endurance},
        craft=group.craft,
        mode=MODES[group.mode] if group.mecha else None,
        station=STATIONS[group.station],
        host=battle.ship(group.host).name if group.station > SPACE else None,
        endurance=group.endurance,
        remarks=[remark for remark, applies in remarks.items() if applies and not group.out],
        quarry=None if group.quarry == NOBODY else battle.ship(group.quarry).name,
    )
