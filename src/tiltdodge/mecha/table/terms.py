"""The GM's terms for play by post: whose dice count, and by when a melee's orders are due."""

import re
from datetime import datetime, timedelta

from msgspec import Struct

from tiltdodge.core.english import digits
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.names import fold
from tiltdodge.table.overrides import note

_SPAN = re.compile(r"(?:in )?([0-9]{1,4}) ?(?:(m)(?:in(?:ute)?s?)?|(h)(?:ours?|rs?)?|d(?:ays?)?)")


class Terms(Struct, omit_defaults=True):
    own_rolls: bool = False
    """The rolls that players write in their posts count."""
    melee: int = 0
    """The one that the rest is about."""
    deadline: datetime | None = None
    late: list[int] = []
    """The units for which a bot acts until that melee ends, or their orders come."""

    def due(self) -> str:
        assert self.deadline is not None
        zone = f"{self.deadline:%z}"
        when = f"{self.deadline:%A} {self.deadline.day} {self.deadline:%B, %H:%M}"
        return f"{when} UTC" + f"{zone[:3]}:{zone[3:5]}" * (zone != "+0000")

    def lines(self) -> list[str]:
        rolls = "Players' own rolls count." if self.own_rolls else "The table makes every roll."
        return [*(self.reminders() or ["There is no deadline."]), rolls]

    def reminders(self) -> list[str]:
        return [f"Orders for melee {self.melee} are due by {self.due()}."] if self.deadline else []

    def announce(self, fight: Fight, before: "Terms") -> None:
        if self.own_rolls != before.own_rolls:
            own = "lets players' own rolls count"
            note(fight, own if self.own_rolls else "has the table make every roll")
        if self.deadline is not None and self.deadline != before.deadline:
            note(fight, f"wants the orders for melee {self.melee} by {self.due()}")
        elif self.deadline is None and before.deadline is not None:
            note(fight, "lifts the deadline" if self.late == before.late else "calls time")
        for id in self.late:
            if id not in before.late:
                note(fight, "has a bot act for {unit}, whose orders are late", fight.units[id])


def now() -> datetime:
    return datetime.now().astimezone()


def read_deadline(text: str) -> datetime | None:
    """ "48 hours", "2 days", a date and time on this machine's clock, or "none"."""
    if fold(text) in ("", "none"):
        return None
    if span := _SPAN.fullmatch(digits(fold(text))):
        unit = "minutes" if span[2] else "hours" if span[3] else "days"
        return (now() + timedelta(**{unit: int(span[1])})).replace(microsecond=0)
    try:
        # A day by itself is meant to its end.
        when = datetime.fromisoformat(text.strip() + " 23:59" * (":" not in text)).astimezone()
    except (ValueError, OverflowError):
        raise InputError(
            'A deadline is such as "48 hours", "2 days" or "2031-05-17 20:00".'
        ) from None
    if when < now():
        raise InputError("That time has already passed.")
    return when
