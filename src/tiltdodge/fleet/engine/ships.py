"""A ship, its systems and its damage track."""

from __future__ import annotations

from typing import Final, final

from tiltdodge.core.game import Side
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.numbers import Battery

BATTERY: Final = 0
NEEDLE: Final = 1
PDAF: Final = 2
ADAF: Final = 3
SCREEN: Final = 4
FIRE_CONTROL: Final = 5
BAY: Final = 6
DRIVES: Final = 7
KINDS: Final = ["battery", "needle", "PDAF", "ADAF", "screen", "fire control", "bay", "drives"]

DESTROYED: Final = "destroyed"
HULK: Final = "a drifting hulk"


@final
class System:
    def __init__(self, name: str, kind: int, arcs: int, battery: Battery | None) -> None:
        self.name = name
        self.kind = kind
        self.arcs = arcs
        self.battery = battery
        self.whole = 2 if kind == DRIVES else 1
        self.left = self.whole
        """The losses that it can still take: drives take two (FB-9)."""
        self.fired_in = 0
        self.sabotaged_in = 0
        """Each is the last turn in which it happened."""


@final
class Ship(Body):
    def __init__(self, id: int, name: str, side: Side) -> None:
        super().__init__(id, name, side)
        self.design = ""
        self.full_thrust = 0
        self.rows: list[int] = []
        self.full_hull = 0
        self.launch_rate = 0
        self.points_per_factor = 1
        self.systems: list[System] = []
        self.guns: list[System] = []
        """What may fire at ships."""
        self.flak: list[System] = []
        """What may fire at craft."""

        self.hull = 0
        self.velocity = 0
        self.crew_lost = 0
        self.turning = 0
        self.burn = 0
        """The plot: points to starboard, and the change of velocity. Secret until ships move."""
        self.steady = True
        """It held its course and speed this turn."""
        self.launched = 0
        self.recovered = 0
        self.diverted = 0
        self.opened_fire = False
        self.targets: list[int] = []

        # Counts of working systems, kept by `survey`.
        self.thrust = 0
        self.screens = 0
        self.fire_controls = 0
        self.bays = 0

    def fit(self, system: System) -> None:
        self.systems.append(system)
        if system.kind <= NEEDLE:
            self.guns.append(system)
        battery = system.battery
        if system.kind in (PDAF, ADAF) or (battery is not None and battery.at_craft):
            self.flak.append(system)

    def survey(self) -> None:
        """Call after any system is lost or restored."""
        self.screens = self.fire_controls = self.bays = 0
        for system in self.systems:
            if system.kind == SCREEN:
                self.screens += system.left
            elif system.kind == FIRE_CONTROL:
                self.fire_controls += system.left
            elif system.kind == BAY:
                self.bays += system.left
            elif system.kind == DRIVES:
                self.thrust = self.full_thrust * system.left // system.whole

    def rows_lost(self) -> int:
        damage, lost = self.full_hull - self.hull, 0
        for boxes in self.rows:
            damage -= boxes
            if damage >= 0:
                lost += 1
        return lost

    def crew(self) -> int:
        """Its own defense factors (FB-19)."""
        return max(0, self.hull // self.points_per_factor - self.crew_lost)

    def new_turn(self) -> None:
        self.turning = self.burn = self.launched = self.recovered = self.diverted = 0
        self.steady = True
        self.opened_fire = False
        if self.targets:
            self.targets = []

    def likeness(self) -> Ship:
        ship = Ship(self.id, self.name, self.side)
        ship.full_thrust, ship.full_hull, ship.rows = self.full_thrust, self.full_hull, self.rows
        ship.launch_rate, ship.points_per_factor = self.launch_rate, self.points_per_factor
        ship.player = self.player
        for system in self.systems:
            ship.fit(System(system.name, system.kind, system.arcs, system.battery))
        ship.copy_from(self)
        return ship

    def copy_from(self, other: Ship) -> None:
        self.copy_body(other)
        self.hull = other.hull
        self.velocity = other.velocity
        self.crew_lost = other.crew_lost
        self.turning = other.turning
        self.burn = other.burn
        self.steady = other.steady
        self.launched = other.launched
        self.recovered = other.recovered
        self.diverted = other.diverted
        self.opened_fire = other.opened_fire
        self.targets = other.targets.copy()
        for at, system in enumerate(self.systems):
            theirs = other.systems[at]
            system.left = theirs.left
            system.fired_in = theirs.fired_in
            system.sabotaged_in = theirs.sabotaged_in
        self.survey()
