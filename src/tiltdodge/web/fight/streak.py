"""A quick GM's lines, sent before the page has caught up with the last."""

from tiltdodge.table.status import Status


class Streak:
    """People know what they have just done, though their page does not show it yet."""

    def __init__(self) -> None:
        self._given_since: dict[str | None, set[str]] = {}
        self._reached: str | None = None

    def meant(self, seen: str | None, text: str, now: Status) -> str | None:
        """The state that a line was meant for. The same line again is no new one."""
        # No one can mean to answer a question that they have yet to read.
        if seen == now.seen or now.waiting is not None:
            return seen
        given = self._given_since.get(seen)
        return seen if given is None or text in given else self._reached

    def extend(self, seen: str | None, meant: str | None, text: str, reached: str) -> None:
        if seen == meant:
            self._given_since = {}
        self._given_since.setdefault(meant, set())
        for given in self._given_since.values():
            given.add(text)
        self._reached = reached
