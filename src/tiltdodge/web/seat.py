"""One person's place at one fight. The pages and the API both act through it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tiltdodge.errors import BusyError, SaveError, TiltdodgeError
from tiltdodge.table.status import Status
from tiltdodge.table.table import Outcome, Table
from tiltdodge.table.tape import Option
from tiltdodge.web.fights import Fights
from tiltdodge.web.tokens import Holder, NotAdmittedError


def for_guests(error: TiltdodgeError) -> str:
    """What is wrong with a file may name its path, which is for the GM alone."""
    if isinstance(error, BusyError):
        return "The fight's file is busy: another program is using it."
    if isinstance(error, SaveError):
        return "The fight's file cannot be used just now. The GM's screen says why."
    return str(error)


class Look(NamedTuple):
    """The fight at one moment, as one viewer may see it."""

    status: Status
    options: list[Option]
    own_dice: bool
    stamp: str
    """The table's. It changes even with what is hidden, so it is never sent."""

    @property
    def version(self) -> tuple[int, str]:
        """What is worked out from a look holds until this changes."""
        return self.status.revision, self.status.seen

    @property
    def question(self) -> int | None:
        return None if self.status.waiting is None else self.status.waiting.id


class Seat:
    def __init__(
        self, check: Callable[[], Holder], fights: Fights, name: str | None = None
    ) -> None:
        """`check` says who holds the token. Without a `name`, the fight is the one it is for."""
        self._check, self._fights = check, fights
        self.campaign = ""
        """If the fight is a mission, the address of its campaign's page for this viewer."""
        holder = check()
        self.viewer = holder.viewer
        if self.viewer.gm:
            self.path = fights.path(name or "")
        else:
            self.path = fights.admit(holder)
            if name is not None and fights.paths().get(name) != self.path:
                raise NotAdmittedError("This token is for another fight.")

    @property
    def plays(self) -> bool:
        """False for the shared screen."""
        return self.viewer.gm or bool(self.viewer.player)

    @property
    def table(self) -> Table:
        """Checks the token each time, so that revoking it also stops a page that is open."""
        holder = self._check()
        if holder.fight:
            self.path = self._fights.admit(holder)
        return self._fights.table(self.path)

    @property
    def table_for_players(self) -> Table:
        if not self.plays:
            raise NotAdmittedError("The shared screen can only watch.")
        return self.table

    @property
    def table_for_gm(self) -> Table:
        if not self.viewer.gm:
            raise NotAdmittedError("Only the GM may do that.")
        return self.table

    def is_behind(self, look: Look) -> bool:
        return self.table.stamp != look.stamp

    def look(self, lines: int) -> Look:
        table = self.table
        with table.session() as present:
            own_dice = self.plays and table.own_dice(self.viewer)
            status = table.status(self.viewer, lines)
            return Look(status, table.options(self.viewer), own_dice, present.stamp)

    def do(
        self,
        text: str,
        rolls: Iterable[int] = (),
        question: int | None = None,
        seen: str | None = None,
    ) -> Outcome:
        return self.table_for_players.do(text, self.viewer, rolls, question, seen)

    def refusal(self, text: str) -> str:
        return self.table_for_players.refusal(text, self.viewer)

    def completions(self, text: str) -> list[tuple[int, str]]:
        return self.table_for_players.completions(text, self.viewer)
