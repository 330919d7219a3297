"""The base of both games: sides and their pieces, the dice, and the log."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.choices import Chooser, Prompt
from tiltdodge.core.events import EVERYONE, Event
from tiltdodge.core.missions.mission import NO_MISSION, Mission
from tiltdodge.dice.roller import NOBODY, Roller

UNSTATED: Final = -(2**40)
"""Stands for a missing number where `None` would cost the compiled code an allocation."""
NEUTRAL: Final = -1

# Why a piece is out, in either game. Each has more reasons of its own.
REMOVED: Final = "removed"
IN_RESERVE: Final = "in reserve"
WITHDRAWN: Final = "withdrawn"
SURRENDERED: Final = "surrendered"


@final
class Side:
    def __init__(self, index: int, name: str) -> None:
        self.index: Final = index
        self.bit: Final = 0 if index == NOBODY else 1 << index
        """Stands for it in a set of sides."""
        self.name = name
        self.camp: i64 = index
        """Allied sides share one. A NEUTRAL side has no allies and no enemies."""

    def neutral(self) -> bool:
        return self.camp == NEUTRAL

    def opposes(self, other: Side) -> bool:
        return self.camp != other.camp and not self.neutral() and not other.neutral()

    def backs(self, other: Side) -> bool:
        """Whether the two are one side, or allies."""
        return self is other or (self.camp == other.camp and not self.neutral())


class Piece:
    """Anything that takes orders: a mecha, a person, a ship, a fighter group."""

    def __init__(self, id: int, name: str, side: Side) -> None:
        self.name = name
        self.player = ""
        self.bot_level = "regular"
        self.standing_orders = ""
        self.id: Final[i64] = id
        self.side: Final = side
        self.out = ""
        """Why it is out of the fight, if it is."""
        self.unseen_by: int = 0
        """A bit for each side, by index, that does not know of it. Allies share what they know."""
        self.fogged: int = 0
        """The same, for those that have lost sight of it. Play changes this one, and not the GM."""
        self.hidden = False
        """The GM keeps it from everyone but its own player."""
        self.is_object = False
        """MS-2: it can be destroyed, and does nothing."""
        self.open = False
        """The GM lets everyone read its figures."""
        self.bot = False
        """Handed to a bot at the table."""

    def exists(self) -> bool:
        """Whether anyone may be shown it or name it. A wreck does."""
        return self.out not in (REMOVED, IN_RESERVE)

    def enlisted(self) -> bool:
        """Whether objectives and morale count it. One that came out of another is not."""
        return True

    def known_to(self, side: Side) -> bool:
        return self.known_to_all() or not (self.hidden or (self.unseen_by | self.fogged) & side.bit)

    def known_to_all(self) -> bool:
        return not self.hidden and self.unseen_by == 0 and self.fogged == 0


class Game:
    def __init__(self, roller: Roller) -> None:
        self.roller = roller
        self.chooser = Chooser()
        self.log: list[Event] | None = None
        """None while nobody reads it, and then no event is built."""
        self.sides: list[Side] = []
        self.over = False
        self.winner: Side | None = None
        self.mission: Mission = NO_MISSION
        self.recount = True
        """Victory is to be judged anew, as when a side has fallen or the mission has changed."""
        self.mustered: i64 = 0
        """Short of that: the `bit_of` each piece that has come or gone since it was last judged."""
        self.attacks: i64 = 0
        """Strike rolls made in attacks: the simulator's measure of work."""
        self._scratch: Final = Bonus(False)

    def pieces(self) -> list[Piece]:
        """Every piece, in order of id."""
        raise NotImplementedError

    def copy_from(self, other: Game) -> None:
        """Take on the state of a game built from the same scenario, allocating next to nothing."""
        raise NotImplementedError

    def play_out(self) -> None:
        """Let the pieces' tactics play from here to the end."""
        raise NotImplementedError

    def piece(self, id: int) -> Piece:
        raise NotImplementedError

    def align(self, camps: list[int]) -> None:
        """Give each side its `camp`. Do it before the bots are made: they list their enemies."""
        for side, camp in zip(self.sides, camps, strict=False):
            side.camp = camp

    # What `core.missions` asks of a game.

    def period(self) -> str:
        """What its time is counted in: "melee" or "turn"."""
        raise NotImplementedError

    def clock(self) -> int:
        """The number of the present period."""
        raise NotImplementedError

    def stands(self, side: Side) -> bool:
        """Whether the side has something in the fight that keeps it there."""
        raise NotImplementedError

    def outlast(self, winner: Side | None) -> None:
        """End by the game's own rule, with one side and its allies left, or no one."""
        raise NotImplementedError

    def able(self, piece: Piece) -> bool:
        """Whether a piece that is in the fight could dispute a zone."""
        return True

    def could_leave(self, piece: Piece) -> bool:
        return not piece.is_object

    def zones(self) -> list[str]:
        return []

    def in_zone(self, piece: Piece, zone: str) -> bool:
        return False

    def features(self) -> list[str]:
        """The terrain that can be destroyed."""
        return []

    def ruined(self, feature: str) -> bool:
        return False

    def gap(self, piece: Piece, other: Piece) -> float:
        raise NotImplementedError

    def nearby(self) -> float:
        """The gap within which a piece is held, unless the objective says."""
        raise NotImplementedError

    def hold_back(self, piece: Piece) -> None:
        """Make a reserve of a piece that has yet to act."""
        raise NotImplementedError

    def admit(self, piece: Piece, zone: str) -> None:
        """Bring in a reserve, at the zone if one is named."""
        raise NotImplementedError

    def bonus(self) -> Bonus:
        """An empty bonus, good until the next call."""
        if self.log is not None:
            return Bonus(True)
        self._scratch.total = 0
        return self._scratch

    def ask(self, piece: Piece, prompt: Prompt) -> str:
        return self.chooser.choose(self, piece, prompt)

    def end(self, winner: Side | None, rule: str, reason: str) -> None:
        self.over = True
        self.winner = winner
        if winner is None:
            self.tell(rule, "A draw: {what}", what=reason, kind="heading")
        else:
            self.tell(rule, "Victory for {what}", what=winner.name, kind="heading")

    def tell(
        self,
        rule: str,
        text: str,
        unit: Piece | None = None,
        target: Piece | None = None,
        *,
        n: int = 0,
        what: str = "",
        bonus: Bonus | None = None,
        total: int = UNSTATED,
        against: int = UNSTATED,
        outcome: str = "",
        figures: str = "",
        unseen: str = "",
        audience: str = EVERYONE,
        kind: str = "",
    ) -> None:
        """Log an `Event`. It takes with it every die rolled since the last one."""
        if self.log is None:
            return
        unknown = [p for p in (unit, target) if p is not None and not p.known_to_all()]
        self.log.append(
            Event(
                rule=rule,
                text=text,
                kind=kind,
                unit=NOBODY if unit is None else unit.id,
                target=NOBODY if target is None else target.id,
                n=n,
                what=what,
                rolls=self.roller.take_rolls(),
                modifiers=list(bonus.items or []) if bonus is not None else [],
                total=None if total == UNSTATED else total,
                against=None if against == UNSTATED else against,
                outcome=outcome,
                figures=figures,
                unseen=unseen,
                audience=audience,
                hidden=[p.id for p in unknown if p.hidden],
                unseen_by=[
                    (p.id, side.index)
                    for p in unknown
                    for side in self.sides
                    if not (p.hidden or p.known_to(side))
                ],
            )
        )
