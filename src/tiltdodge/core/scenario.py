"""What the table and the simulator need of a scenario, whichever game it is for."""

from collections.abc import Container, Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct, field

from tiltdodge import limits
from tiltdodge.core.game import Game
from tiltdodge.core.missions.specs import Plan
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.roller import Roller


class Member(NamedTuple):
    name: str
    side: str


class Scenario(Struct, kw_only=True):
    """Checked, plain data, so that it can be sent to a worker."""

    game: ClassVar[str]
    title: str
    about: str = ""
    plan: Plan = field(default_factory=Plan)
    notes: list[str] = []
    """Things about the file that its author should know, though none is an error."""

    def build(self, roller: Roller) -> Game:
        """A game that has not begun, with a bot for each piece."""
        raise NotImplementedError

    def rulebook(self) -> Rulebook:
        raise NotImplementedError

    def members(self) -> list[Member]:
        """The pieces whose number or level can be varied."""
        raise NotImplementedError

    def room_for(self, members: Sequence[Member]) -> int:
        """The most that there could be in place of these."""
        return limits.UNITS - len(self.members()) + len(members)

    def with_members(self, originals: Mapping[str, str]) -> Self:
        """Only these members, in this order: each name, with that of the member that it copies."""
        raise NotImplementedError

    def with_level(self, names: Container[str], level: int) -> Self:
        raise NotImplementedError
