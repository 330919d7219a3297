"""Starts fights in channels, and seats people at them. Users name only what is on its lists."""

import itertools
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tiltdodge.core.forms import filled
from tiltdodge.discord.seats import Register, Seats
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.files.library import bundled, load_scenario
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.names import find, fold, pick
from tiltdodge.table import handover
from tiltdodge.table.overrides import ASSIGN
from tiltdodge.table.referee import PieceView
from tiltdodge.table.sight import GM, PUBLIC
from tiltdodge.table.table import Table

_RESERVED = ("gm", "nobody", "public", "bot")
_NOT_YOURS = (
    "You are the GM of no saved fight of that name: there is no such fight, or it must be handed "
    "over. Its GM gets a code with `tiltdodge handover FIGHT`, or under Invite at the web table."
)


class Host:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.register = Register(folder)
        self._starting = threading.Lock()

    def sources(self, user: int) -> dict[str, Path]:
        """Scenarios, and the user's own saved fights that are in no channel."""
        found = bundled() | {path.name: path for path in sorted(self.folder.glob("*.toml"))}
        for path in sorted(self.folder.glob("*.fight")):
            seats = self.register.of_file(path.name)
            if seats is not None and seats.channel is None and seats.gm == user:
                found[path.name] = path
        return found

    def start(
        self, channel: int, user: int, source: str, rules: str, side: str, code: str = ""
    ) -> Seats:
        with self._starting:
            if self.register.in_channel(channel) is not None:
                raise IllegalOrderError("There is a fight here already. Use a new thread, or /end.")
            if source.lower().endswith(".fight"):
                saved = {fold(path.name): path for path in self.folder.glob("*.fight")}
                path = saved.get(fold(source))
            else:
                path = find(source, self.sources(user), "scenario or saved fight")
            if path is None:
                raise InputError(_NOT_YOURS)
            if path.suffix == ".fight" and rules:
                raise InputError("A saved fight keeps its own rules.")
            fresh = path.suffix != ".fight"
            path = self._create(path, rules) if fresh else path
            try:
                with Table.open(path) as table, table.session(write=True):
                    seats = (
                        Seats(path.name, user) if fresh else self._claim(table, path, user, code)
                    )
                    seats.side = _open_side(table, side) or seats.side
                    seats.channel, seats.id = channel, table.id
                    self.register.keep(seats)
            except InputError:
                if fresh:
                    path.unlink()
                raise
            return seats

    def end(self, channel: int, user: int, moderator: bool) -> str:
        seats = self._seats(channel)
        if user != seats.gm and not moderator:
            raise IllegalOrderError("Only the GM or a moderator can end the fight.")
        seats.channel = None
        self.register.keep(seats)
        return seats.file

    @contextmanager
    def sitting(self, channel: int) -> Iterator[tuple[Table, Seats]]:
        seats = self._seats(channel)
        with Table.open(self.folder / seats.file) as table:
            if not seats.are_at(table):
                raise InputError("This fight has been replaced by another. /end frees the channel.")
            if not seats.id:
                seats.id = table.id
                self.register.keep(seats)
            yield table, seats

    def join(self, table: Table, seats: Seats, by: int, unit: str, user: int, name: str) -> str:
        """Seat `user` at a unit, and return its name. The GM may seat anyone anywhere."""
        if by not in (user, seats.gm):
            raise IllegalOrderError("Only the GM can seat someone else.")
        if user == seats.gm:
            raise IllegalOrderError("The GM already commands every unit.")
        piece = find(unit, vacancies(table, seats, by), "free unit")
        if piece.player and user not in seats.players:
            taken = fold(piece.player)
            seats.players = {id: n for id, n in seats.players.items() if fold(n) != taken}
            seats.players[user] = piece.player
        else:
            player = seats.players.setdefault(user, _unused(table, seats, name))
            table.do(filled(ASSIGN.syntax, {"units": piece.name, "name": player}))
        self.register.keep(seats)
        return piece.name

    def _claim(self, table: Table, path: Path, user: int, code: str) -> Seats:
        """A saved fight goes to its last GM here, or to whoever was given its code."""
        seats = self.register.of_file(path.name)
        seats = seats if seats is not None and seats.are_at(table) else None
        if handover.fits(table, code):
            handover.spend(table)
            seats = seats or Seats(path.name, user)
            seats.gm = user
            seats.players.pop(user, None)
        elif seats is None or seats.gm != user:
            raise InputError(_NOT_YOURS)
        if seats.channel is not None:
            raise IllegalOrderError("That fight is in another channel. /end it there first.")
        return seats

    def _seats(self, channel: int) -> Seats:
        seats = self.register.in_channel(channel)
        if seats is None:
            raise InputError("There is no fight here. A GM begins one with /start.")
        return seats

    def _create(self, source: Path, rules: str) -> Path:
        names = [
            pick(name.strip(), sets(), "rule set") for name in rules.split(",") if name.strip()
        ]
        scenario = load_scenario(source, **({"rules": names} if names else {}))
        paths = (self.folder / f"{source.stem}-{number}.fight" for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        Table.create(scenario, path).close()
        return path


def vacancies(table: Table, seats: Seats, user: int) -> dict[str, PieceView]:
    """The units that the user may name in /join. No one can join both sides to read them."""
    if user == seats.gm:
        return {piece.name: piece for piece in table.status(GM, 0).units}
    pieces = table.status(seats.viewer(user), 0).units
    taken = set(map(fold, seats.players.values()))
    own = fold(seats.players.get(user, ""))
    sides = {piece.side for piece in pieces if piece.player and fold(piece.player) == own}
    return {
        piece.name: piece
        for piece in pieces
        if not piece.destroyed
        and (fold(piece.player) not in taken if piece.player else piece.side == seats.side)
        and (not sides or piece.side in sides)
    }


def _open_side(table: Table, side: str) -> str:
    """The one named or, if the fight gives no unit a player, its first."""
    pieces = table.status(PUBLIC, 0).units
    if side:
        return pick(side, [piece.side for piece in pieces], "side")
    return pieces[0].side if pieces and not any(piece.player for piece in pieces) else ""


def _unused(table: Table, seats: Seats, name: str) -> str:
    """A user called "kim" must not come by the units of a scenario's "kim"."""
    players = [piece.player or "" for piece in table.status(GM, 0).units]
    taken = set(map(fold, [*players, *seats.players.values(), *_RESERVED]))
    names = (f"{name}-{number}" if number > 1 else name for number in itertools.count(1))
    return next(each for each in names if fold(each) not in taken)
