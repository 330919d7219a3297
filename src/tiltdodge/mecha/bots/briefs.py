"""MS-14: what the mission asks of one side, in the form that its bots consult at every action."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.game import Side
from tiltdodge.core.missions import objectives
from tiltdodge.core.missions.mission import Objective
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.specs import DESTROY, ESCAPE, HOLD
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.places import Zone
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.ways_out import WITHDRAWING
from tiltdodge.mecha.rules.missions.routes import under_way

LEASH: Final = 200
"""The meters within which an escort keeps of its convoy."""


@final
class Post:
    """Where a bot should be: in a zone, or else within so many meters of a unit."""

    def __init__(
        self, zone: Zone | None, center: Unit | None, within: i64, hold: Objective | None
    ) -> None:
        self.zone: Final = zone
        self.center: Final = center
        self.within: Final = within
        self.hold: Final = hold
        """None for an escort."""

    def has(self, fight: Fight, unit: Unit) -> bool:
        center, field = self.center, fight.map
        if field is None:
            return center is not None and unit.distance_to(center) <= self.within
        if center is None:
            return self.zone is not None and field.in_zone(unit, self.zone)
        # An escort may be at any height over its convoy.
        return field.is_within(unit, center, self.within, self.hold is None)


@final
class Tasks:
    """All that follows from the objectives alone."""

    def __init__(self, fight: Fight, side: Side) -> None:
        self.post: Post | None = None
        for hold in objectives.pursued(fight, side, HOLD)[:1]:
            center = None if hold.zone else fight.units[hold.pieces[0]]
            self.post = Post(fight.zone(hold.zone), center, int(hold.within), hold)
        wards = [fight.units[ward.id] for ward in objectives.wards(fight, side)]
        self.convoy: Final = vec[Post]([Post(None, w, LEASH, None) for w in wards if not w.weapons])
        targets = objectives.pursued(fight, side, DESTROY)
        self.walls: Final[list[str]] = [name for each in targets for name in each.features]
        self.leavers: i64 = 0
        """The `bit_of` each unit that has to escape."""
        for objective in fight.mission.objectives:
            if objective.kind == ESCAPE and objective.open:
                self.leavers |= objective.bits

    def post_of(self, fight: Fight, unit: Unit) -> Post | None:
        if (self.post is None and len(self.convoy) == 0) or not fight.able(unit):
            return None
        return self.post or self._escorted(fight, unit)

    def _escorted(self, fight: Fight, unit: Unit) -> Post | None:
        """Of the convoy that is on the move: by one that it is with, or else by the nearest."""
        nearest: Post | None = None
        least: i64 = 0
        for post in self.convoy:
            ward = post.center
            if ward is not None and ward.active:
                remoteness = fight.space.remoteness(unit, ward)
                if nearest is None or remoteness < least:
                    if under_way(ward) or ward.condition(WITHDRAWING) is not None:
                        if post.has(fight, unit):
                            return post
                        nearest, least = post, remoteness
        return nearest


@final
class Brief:
    """A side's bots share one. It is brought up to date when the mission is another."""

    def __init__(self, fight: Fight, side: Side) -> None:
        self._side: Final = side
        self._mission: object = None
        self._objectives: object = None
        self._met_before: Final[dict[object, Tasks]] = {}
        self.tasks = Tasks(fight, side)
        self.wavers = False
        self.broken = False

    def update(self, fight: Fight) -> None:
        mission = fight.mission
        if mission is self._mission:
            return
        self._mission, morale = mission, morale_of(fight, self._side)
        self.wavers, self.broken = morale is not None, morale is not None and morale.broken
        if mission.objectives is not self._objectives:
            self._objectives = mission.objectives
            tasks = self._met_before.get(self._objectives)
            if tasks is None:
                if len(self._met_before) > 1_000:
                    self._met_before.clear()
                tasks = self._met_before[self._objectives] = Tasks(fight, self._side)
            self.tasks = tasks
