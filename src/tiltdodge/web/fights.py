"""The saved fights that the server offers: one folder, and any named when it was started."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import SaveError
from tiltdodge.names import fold
from tiltdodge.table.migrations import began_in_format_1
from tiltdodge.table.table import Table
from tiltdodge.web.saves import Saves
from tiltdodge.web.tokens import Holder, NotAdmittedError, Tokens


def players(table: Table) -> dict[str, str]:
    """The names of those who have a unit, even one that is out of the fight, by `fold`."""
    with table.session() as present:
        return {fold(p.player): p.player for p in present.referee.game.pieces() if p.player}


class Fights(Saves[Table]):
    noun, kind = "fight", Table

    def __init__(self, folder: Path, tokens: Tokens, others: Iterable[Path] = ()) -> None:
        super().__init__(folder, tokens)
        for path in others:
            Table.open(path).close()
            if path.resolve() not in self.paths().values():
                self._others[self._unused(path.stem)] = path.resolve()
        for fight in tokens.unbound():
            # If it cannot be read just now, its links wait for the next start.
            with suppress(SaveError), Table.open(fight) as table, table.session():
                if began_in_format_1(table.store):
                    tokens.bind(fight, table.id)
                else:
                    tokens.revoke_all(fight)

    def table(self, path: Path) -> Table:
        return self.opened(path)

    def admit(self, holder: Holder) -> Path:
        """A player's link is good only while they have a unit."""
        path = super().admit(holder)
        if holder.player and holder.player not in players(self.table(path)):
            raise NotAdmittedError("You have no unit in this fight now. Ask the GM for one.")
        return path

    def start(self, scenario: Scenario) -> str:
        path = self.new_path(scenario.title)
        Table.create(scenario, path).close()
        return path.stem

    def read_whole(self, saved: Table) -> None:
        saved.status(lines=None)
        saved.options()
