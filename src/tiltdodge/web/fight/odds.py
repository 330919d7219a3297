"""The odds on the order buttons. They are filled in as a worker finds them."""

from collections.abc import Callable
from functools import partial

from tiltdodge.analysis.attacks import Odds
from tiltdodge.errors import TiltdodgeError
from tiltdodge.games import game_named
from tiltdodge.render.odds import UNDEFENDED, brief, is_rough
from tiltdodge.web import jobs
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import percent
from tiltdodge.web.workers import QUICK, Latest

_FIRST = 3
_MOST = 24


class OrderOdds:
    def __init__(self, screen: Screen, arrived: Callable[[], None]) -> None:
        self._screen, self._arrived = screen, arrived
        self._found: dict[str, Odds | None] = {}
        self._asked: list[str] = []
        self._version = screen.look.version
        self._worker = Latest[dict[str, Odds]](QUICK, self._take)

    def want(self, texts: list[str]) -> None:
        seat, status = self._screen.seat, self._screen.look.status
        if self._screen.look.version != self._version:
            self._version, self._found = self._screen.look.version, {}
        # A few first, so that they show soon; then more at a time, so that redraws are few.
        batch = min(_FIRST + 2 * len(self._found), _MOST)
        self._asked = [text for text in texts if text not in self._found][:batch]
        job = partial(jobs.odds, seat.path, seat.viewer, self._asked)
        needed = self._asked and game_named(status.game).advises
        self._worker.want((self._version, self._asked), job if needed else None)

    def badge(self, text: str) -> Child:
        """It holds its place while empty, so that no button moves under a finger."""
        odds = self._of(text)
        if odds is None:
            return el("span.odds")
        harm: Child = None
        if odds.mean is not None:
            harm = el("span", f"{odds.mean:,.0f} M.D.")
        elif odds.share is not None:
            harm = el("span", f"{odds.share:.0%} harm")
        chance = el("span", el("b", _hit(odds)), " hit")
        return el("span.odds", chance, harm, title=_in_full(odds), style=f"--hit:{odds.hit:.0%}")

    def chance(self, text: str) -> Child:
        odds = self._of(text)
        return odds is not None and el("span.chance", _hit(odds), title=_in_full(odds))

    def hit(self, text: str) -> str:
        odds = self._of(text)
        return "" if odds is None else _hit(odds)

    def sentence(self, text: str) -> Child:
        odds = self._of(text)
        return el("p.outlook", odds is not None and _in_full(odds))

    def _of(self, text: str) -> Odds | None:
        current = self._version == self._screen.look.version
        return self._found.get(text) if current else None

    def _take(self, found: dict[str, Odds] | TiltdodgeError) -> None:
        known = {} if isinstance(found, TiltdodgeError) else found
        self._found |= {text: known.get(text) for text in self._asked}
        # Otherwise the whole screen is about to be drawn, and no part may run ahead of it.
        if self._version == self._screen.look.version:
            self._arrived()


def _hit(odds: Odds) -> str:
    """A star marks a figure that takes something for granted, which `_in_full` then names."""
    # No sample shows that a thing is certain.
    figure = percent(odds.hit if odds.exact else min(max(odds.hit, 0.001), 0.999))
    sign = "≤" if _undefended(odds) else "~" * is_rough(odds, "hit")
    return sign * figure[0].isdigit() + figure + "*" * bool(odds.notes or _undefended(odds))


def _undefended(odds: Odds) -> bool:
    return bool(odds.masked and odds.order)


def _in_full(odds: Odds) -> str:
    notes = [UNDEFENDED] * _undefended(odds) + odds.notes
    return " *".join([brief(odds) + "." * bool(notes), *notes])
