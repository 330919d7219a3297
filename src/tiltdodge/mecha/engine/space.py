"""Where units are. Rules, bots and orders ask a `Space`, and never read a position."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.moves import CLOSING, Order

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.places import Place
    from tiltdodge.mecha.engine.unit import Unit
    from tiltdodge.mecha.engine.weapons import Weapon


@mypyc_attr(allow_interpreted_subclasses=True)
class Space:
    def twin(self) -> Space:
        """For a copy of the fight. One that keeps nothing that changes can serve both."""
        return self

    def stature(self, height: float, on_foot: bool) -> float:
        return height

    def distance(self, unit: Unit, other: Unit) -> i64:
        """In meters."""
        raise NotImplementedError

    def remoteness(self, unit: Unit, other: Unit) -> i64:
        """Good only for telling the nearer of two, which may be quicker than measuring each."""
        return self.distance(unit, other)

    def sees(self, unit: Unit, other: Unit) -> bool:
        return True

    def can_aim(self, order: Order, target: Unit) -> bool:
        """Whether the order's attack has the sight that it needs, after any move."""
        return self.sees(order.unit, target)

    def has_sight(self, unit: Unit, weapon: Weapon, target: Unit) -> bool:
        """As `can_aim`, from where it stands."""
        return True

    def might_reach(self, unit: Unit, target: Unit, meters: i64) -> bool:
        """Whether moving could ever bring it within so many meters."""
        return True

    def aloft(self, unit: Unit) -> bool:
        """Ruling: with no heights to go by, a craft is in the air whenever it can fly."""
        return unit.flies()

    def refusal(self, unit: Unit, place: Place) -> str | None:
        """Why it cannot be sent there, as in `Maneuver.refusal`."""
        return "there is no map to move on (BF-1)"

    def within(self, center: Unit, meters: i64, units: list[Unit]) -> list[Unit]:
        """The others among `units` that are in the fight, and no farther off than that."""
        others = [unit for unit in units if unit.active and unit is not center]
        return [unit for unit in others if self.distance(center, unit) <= meters]

    def on_ground(self, unit: Unit) -> bool:
        """With no heights to go by, only a jet is taken to be in the air."""
        return not (unit.flies() and unit.mode.fighter)

    def put_beside(self, unit: Unit, other: Unit) -> None:
        """On the ground, where the other is."""
        unit.position = other.position

    def head_for(self, unit: Unit, place: Place) -> i64:
        """With no map: a stride toward the position `place.x`. Returns the meters left."""
        stride = unit.stride()
        unit.position += max(-stride, min(stride, place.x - unit.position))
        return abs(place.x - unit.position)

    def distance_after(self, order: Order, target: Unit, heading: i64) -> i64:
        """How far from the target the order's unit would be, if it made `move`."""
        raise NotImplementedError

    def move(self, order: Order, target: Unit, heading: i64) -> None:
        """Close or open by the order's meters, or else by its unit's stride."""
        raise NotImplementedError


@final
class Line(Space):
    """G14: units stand on a line, with nothing between them."""

    def can_aim(self, order: Order, target: Unit) -> bool:
        return True

    def distance(self, unit: Unit, other: Unit) -> i64:
        gap = unit.position - other.position
        # Compiled, `abs` takes a branch that a processor cannot foresee.
        return max(gap, -gap)

    def distance_after(self, order: Order, target: Unit, heading: i64) -> i64:
        return abs(_destination(order, target, heading) - target.position)

    def move(self, order: Order, target: Unit, heading: i64) -> None:
        order.unit.position = _destination(order, target, heading)


def _destination(order: Order, target: Unit, heading: i64) -> i64:
    unit = order.unit
    meters = order.meters or unit.stride()
    gap = target.position - unit.position
    if heading == CLOSING:
        return unit.position + max(-meters, min(meters, gap))
    # From the same spot, each side falls back the way that it came.
    ahead = gap > 0 if gap else unit.side.index < target.side.index
    return unit.position - meters if ahead else unit.position + meters
