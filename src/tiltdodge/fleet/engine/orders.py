"""An order to a ship or a group, as the rules take it from a person or a bot."""

from typing import Final, final

from tiltdodge.fleet.engine.geometry import MEASURED, Body
from tiltdodge.fleet.engine.ships import System

HOLD: Final = 0
PLOT: Final = 1
FIRE: Final = 2
COUNTERATTACK: Final = 3
MOVE: Final = 4
LAUNCH: Final = 5
LAND: Final = 6
DIVERT: Final = 7
TRANSFORM: Final = 8
ATTACK: Final = 9
BOARD: Final = 10
SABOTAGE: Final = 11
ASSAULT: Final = 12
LEAVE: Final = 13
WITHDRAW: Final = 14
STAY: Final = 15
REVEAL: Final = 16

POOLED: Final = -1
"""As a count of saboteurs: all that are aboard."""


@final
class Order:
    def __init__(self, verb: int, piece: Body, target: Body | None) -> None:
        self.verb = verb
        self.piece = piece
        self.target = target
        """What it attacks or lands on, or moves toward."""
        self.turning = 0
        self.burn = 0
        self.to_point = False
        self.x = 0.0
        self.y = 0.0
        self.gap = MEASURED
        """How far short of its target a move stops, if that is stated."""
        self.facing = 0
        self.mode = 0
        self.weapons: list[System] | None = None
        """None for all that can fire."""
        self.system: System | None = None
        """The target's, for a needle or sabotage."""
        self.count = 0
        self.range = MEASURED
        self.at_once = False
        """Outside the sequence of the turn, and resolved there and then."""
