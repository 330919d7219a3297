"""Ships' plots and movement (FB-3, FB-4)."""

from typing import NamedTuple

from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import east, north, turned
from tiltdodge.fleet.engine.groups import HANGAR
from tiltdodge.fleet.engine.ships import Ship


class Track(NamedTuple):
    """Where a ship makes its second turn, and where it ends."""

    mid_x: float
    mid_y: float
    x: float
    y: float
    course: int


def most_turn(ship: Ship) -> int:
    return (ship.thrust + 1) // 2


def plot_objection(ship: Ship, turning: int, burn: int) -> str:
    if abs(turning) > most_turn(ship):
        return f"With thrust {ship.thrust}, {{unit}} can turn at most {most_turn(ship)} (FB-3)."
    if abs(turning) + abs(burn) > ship.thrust:
        needed = abs(turning) + abs(burn)
        return f"That plot takes {needed} thrust, and {{unit}} has {ship.thrust} (FB-3)."
    if ship.velocity + burn < 0:
        return f"{{unit}} is at velocity {ship.velocity}, and cannot reverse (FB-3)."
    return ""


def spell_plot(turning: int, burn: int) -> str:
    turn = f"{'P' if turning < 0 else 'S'}{abs(turning)}" if turning else ""
    return turn + (f"{burn:+}" if burn else "") or "steady"


def track(ship: Ship, turning: int, burn: int) -> Track:
    velocity = ship.velocity + burn
    midway = turned(ship.course, turning // 2 if turning >= 0 else -(-turning // 2))
    course = turned(ship.course, turning)
    first = velocity // 2
    second = velocity - first
    x, y = ship.x + first * east(midway), ship.y + first * north(midway)
    return Track(x, y, x + second * east(course), y + second * north(course), course)


def ready_to_launch(battle: Battle, ship: Ship) -> list[str]:
    """The groups that any plot but "steady" would keep in their bays (FB-13)."""
    return [group.name for group in battle.inside(ship, HANGAR) if group.ready_in <= battle.turn]


def move(battle: Battle, ship: Ship) -> None:
    path = track(ship, ship.turning, ship.burn)
    ship.x, ship.y, ship.course = path.x, path.y, path.course
    ship.velocity += ship.burn
    ship.steady = ship.turning == 0 and ship.burn == 0
    if battle.log is not None:
        battle.tell(
            "FB-4",
            "{unit} drifts" if ship.out else "{unit} moves ({what})",
            ship,
            what=spell_plot(ship.turning, ship.burn),
            outcome=f"course {ship.course}, velocity {ship.velocity}",
        )
        kept = ", ".join(ready_to_launch(battle, ship))
        if kept and not ship.steady:
            text = "{unit} has maneuvered, and so cannot launch {what} this turn"
            battle.tell("FB-13", text, ship, what=kept)
