"""A mission as a game holds it. Each part is replaced and never changed, so copies share it."""

from __future__ import annotations

from typing import Final, final

from msgspec.structs import astuple, replace
from mypy_extensions import i64, mypyc_attr

from tiltdodge.core.missions.specs import (
    MET,
    OPEN,
    PROTECT,
    ArrivalState,
    MissionState,
    MoraleState,
    ObjectiveState,
)

EVERY_PIECE: Final = -1


def bit_of(id: i64) -> i64:
    """Stands for a piece in a set that need only rule others out. In a crowd, several share one."""
    return i64(1) << id % 62


def _bits_of(ids: tuple[int, ...]) -> i64:
    bits: i64 = 0
    for id in ids:
        bits |= bit_of(id)
    return bits


@final
class Objective:
    """`ObjectiveState` explains its fields, but compiled code is slow to read them from there."""

    def __init__(
        self, saved: ObjectiveState, kin: dict[tuple[str, int], Objective] | None = None
    ) -> None:
        self.saved: Final = saved
        self.side: Final[int] = saved.side
        self.kind: Final[str] = saved.kind
        self.title: Final[str] = saved.title
        self.pieces: Final[tuple[int, ...]] = saved.pieces
        self.features: Final[tuple[str, ...]] = saved.features
        self.at_least: Final[int] = saved.at_least
        self.routs: Final[bool] = saved.routs
        self.zone: Final[str] = saved.zone
        self.within: Final[float] = saved.within
        self.periods: Final[int] = saved.periods
        self.by: Final[int] = saved.by
        self.optional: Final[bool] = saved.optional
        self.secret: Final[bool] = saved.secret
        self.state: Final[str] = saved.state
        self.run: Final[int] = saved.run
        self.open: Final = self.state == OPEN
        self.decides: Final = not (saved.optional or saved.set_aside)
        self.passive: Final = self.kind == PROTECT
        """MS-4: it counts as met until it fails, and never ends a fight by itself."""
        self.achieved: Final = self.state == MET or (self.passive and self.open)
        self.bits: Final = _bits_of(self.pieces)
        self._named: Final = set(self.pieces)
        self._kin: Final = {(self.state, self.run): self} if kin is None else kin

    def names(self, id: i64) -> bool:
        return self.bits & bit_of(id) != 0 and id in self._named

    def at(self, state: str, run: int) -> Objective:
        """The same one, at another stage. Each stage is made once, for all simulated fights."""
        found = self._kin.get((state, run))
        if found is None:
            found = Objective(replace(self.saved, state=state, run=run), self._kin)
            self._kin[state, run] = found
        return found


@final
class Arrival:
    def __init__(
        self, piece: int, period: int = 0, out: tuple[int, ...] = (), met: str = "", zone: str = ""
    ) -> None:
        self.piece: Final = piece
        self.period: Final = period
        self.out: Final = out
        self.met: Final = met
        """An objective, by its label."""
        self.zone: Final = zone
        self.bits: Final = _bits_of(out)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Morale:
    def __init__(
        self, side: int, percent: int, leaders: tuple[int, ...], losses: int, broken: bool
    ) -> None:
        self.side: Final = side
        self.percent: Final = percent
        self.leaders: Final = leaders
        self.losses: Final = losses
        """As the last period ended."""
        self.broken: Final = broken

    def after(self, losses: int, broken: bool) -> Morale:
        return Morale(self.side, self.percent, self.leaders, losses, broken)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Mission:
    def __init__(
        self,
        briefing: str,
        objectives: tuple[Objective, ...],
        arrivals: tuple[Arrival, ...],
        morale: tuple[Morale, ...],
        exits: tuple[tuple[int, str], ...],
        respite: int,
    ) -> None:
        self.briefing: Final = briefing
        self.objectives: Final = objectives
        self.arrivals: Final = arrivals
        """Those still to come."""
        self.morale: Final = morale
        self.exits: Final = exits
        """Sides, each with a zone. A side that has any leaves by no other way."""
        self.respite: Final = respite
        """The GM plays on with no enemy left, until this period has ended."""

    def but(
        self,
        objectives: list[Objective] | None = None,
        arrivals: list[Arrival] | None = None,
        morale: list[Morale] | None = None,
        respite: int | None = None,
    ) -> Mission:
        return Mission(
            self.briefing,
            self.objectives if objectives is None else tuple(objectives),
            self.arrivals if arrivals is None else tuple(arrivals),
            self.morale if morale is None else tuple(morale),
            self.exits,
            self.respite if respite is None else respite,
        )

    def saved(self) -> MissionState:
        return MissionState(
            self.briefing,
            tuple(each.saved for each in self.objectives),
            tuple(ArrivalState(a.piece, a.period, a.out, a.met, a.zone) for a in self.arrivals),
            tuple(
                MoraleState(m.side, m.percent, m.leaders, m.losses, m.broken) for m in self.morale
            ),
            self.exits,
            self.respite,
        )


def restored(saved: MissionState) -> Mission:
    return Mission(
        saved.briefing,
        tuple(Objective(each) for each in saved.objectives),
        tuple(Arrival(*astuple(each)) for each in saved.arrivals),
        tuple(Morale(*astuple(each)) for each in saved.morale),
        saved.exits,
        saved.respite,
    )


NO_MISSION: Final = restored(MissionState())
