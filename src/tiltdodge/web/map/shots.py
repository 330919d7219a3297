"""The shots to draw. They come from a viewer's own log, so they tell no more than it does."""

import itertools
import re
from collections.abc import Iterable, Sequence

from tiltdodge.render.scene import Token
from tiltdodge.table.sight import Line
from tiltdodge.web.map.view import Shot

_FIRES = re.compile(r"(.+?) fires (?:([0-9]+) )?.*\bat (.+?)(?:, range [0-9.]+)?")
_MOST_SHOTS, _MOST_MISSILES = 12, 8


class Shots:
    def __init__(self) -> None:
        self._texts: list[str] = []
        self._tokens: dict[str, Token] = {}
        self._shots: list[Shot] = []
        self._ids = itertools.count()

    def latest(self, log: Sequence[Line], tokens: Iterable[Token]) -> list[Shot]:
        """Those in the lines that were last added. A target may since have left the map."""
        before, texts = self._texts, [line.text for line in log]
        present = {token.name: token for token in tokens if token.role == "piece"}
        known, self._texts, self._tokens = self._tokens | present, texts, present
        kept = next((n for n in range(len(before), 0, -1) if before[-n:] == texts[:n]), len(texts))
        if fresh := texts[kept:]:
            self._shots = [
                Shot(
                    str(next(self._ids)),
                    known[found[1]].looks.split()[0],
                    known[found[1]].at,
                    known[found[3]].at,
                    min(int(found[2] or 1), _MOST_MISSILES),
                )
                for found in map(_FIRES.fullmatch, fresh)
                if found and found[1] in known and found[3] in known
            ][-_MOST_SHOTS:]
        return self._shots
