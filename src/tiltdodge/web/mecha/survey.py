"""What the map shows about one unit and its order in hand: reach, route, sight lines and blast."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.mecha.table import map_previews
from tiltdodge.mecha.table.map_previews import Caught, RouteView, SightLine
from tiltdodge.render.odds import brief
from tiltdodge.render.scene import Point, Shape, Token
from tiltdodge.web.seat import Seat

_NEAREST = 6
"""How many sight lines are drawn, besides the one to the target."""


class Survey(NamedTuple):
    route: RouteView | None = None
    lines: tuple[SightLine, ...] = ()
    caught: Caught | None = None
    outlook: str = ""
    """The odds of a shot at terrain, which has no token to carry them."""

    @classmethod
    def of(cls, seat: Seat, name: str, place: str, order: str, tapped: str) -> "Survey":
        table, viewer, caught = seat.table, seat.viewer, None
        route = map_previews.route(table, viewer, name, place) if place else None
        lines = map_previews.sight_lines(table, viewer, name, place)
        # A detail may be half typed.
        with suppress(InputError, IllegalOrderError):
            caught = map_previews.caught(table, viewer, order) if order else None
        shots = table.kind.option_odds(table, viewer, [order]) if tapped else {}
        outlook = "".join(f"{tapped}: {brief(odds)}." for odds in shots.values())
        return cls(route, tuple(sorted(lines, key=lambda line: line.meters)), caught, outlook)

    def drawn(
        self, unit: Token, tokens: dict[str, Token], target: str, weapon: tuple[str, int] | None
    ) -> Iterator[Shape | Token]:
        side, here = unit.looks.split()[0], unit.at
        if (route := self.route) is not None:
            here = route.path[-1]
            yield Shape("route preview", route.path, open=True)
            if route.rest:
                yield Shape("route beyond", route.rest, open=True)
            yield Token("", here, f"{side} based preview", unit.outline, role="ghost")
        if weapon is not None:
            name, meters = weapon
            yield Shape(f"ring {side}", [here], radius=meters, label=f"{name} {meters:,} m")
        seen = [line for line in self.lines if line.seen][:_NEAREST]
        for line in self.lines:
            if line.name in tokens and (line in seen or line.name == target):
                yield _sight(line, here, tokens[line.name].at, line.name == target)
        if self.caught is not None:
            yield Shape("blast", [self.caught.center], radius=self.caught.meters)

    def remarks(self, target: str) -> list[str]:
        found = [self.outlook] * bool(self.outlook)
        for line in self.lines:
            if line.name == target:
                hidden = f"out of sight behind {line.blocked_by}" if line.blocked_by else ""
                covered = f"in cover behind {line.cover}" if line.cover else "in the open"
                found.append(f"{target}: {line.meters:,} m, {hidden or covered}.")
                found += [f"{line.own_cover} gives cover from it."] * bool(line.own_cover)
        if self.lines and not (found or any(line.seen for line in self.lines)):
            found.append("No enemy is in sight, so there is none to fire at.")
        if self.caught is not None and (names := self.caught.units + self.caught.terrain):
            friends = self.caught.friends
            told = (name + " (friend)" * (name in friends) for name in names)
            found.append(f"Also catches {', '.join(told)}.")
        return found


def _sight(line: SightLine, start: Point, end: Point, aimed: bool) -> Shape:
    state = "blocked" if not line.seen else "covered" if line.cover else "clear"
    label = f"{line.meters:,} m" + {"blocked": ", no sight", "covered": ", cover"}.get(state, "")
    return Shape(f"sight {state}" + " aimed" * aimed, [start, end], open=True, label=label)
