"""What is kept of a roll. Not compiled, since msgspec types would lose their validation."""

from msgspec import Struct

PHYSICAL = -1


class Die(Struct, frozen=True, array_like=True):
    sides: int
    face: int
    number: int = PHYSICAL
    """Its place in the fight's secret sequence, unless a person rolled it."""

    @property
    def physical(self) -> bool:
        return self.number == PHYSICAL


class Roll(Struct, frozen=True, omit_defaults=True):
    rule: str
    purpose: str
    who: int
    dice: list[Die]
    value: int
    """The face, the sum, or how many dice succeeded."""
    notation: str = ""
    """Set when the dice were summed."""
    secret: bool = False
    own: bool = False
    """A player made it and wrote it in their post. Of a sum, only the `value` is known."""
