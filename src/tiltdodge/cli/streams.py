"""All that a command writes passes through here, so no user's text can steer the terminal."""

import io
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, TextIO

from tiltdodge.names import without_escapes

if TYPE_CHECKING:
    from rich.console import Console


class _Guarded:
    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream

    def write(self, text: str) -> int:
        return self.unguarded.write(without_escapes(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


def guard() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Help holds no user's text, and so keeps its colors.
    if sys.argv[1:] and sys.argv[-1] != "--help":
        sys.stdout, sys.stderr = _Guarded(sys.stdout), _Guarded(sys.stderr)


@cache
def styled(stderr: bool = False) -> "Console":
    """A console whose own colors get through, and no others."""
    # Imported late: a command that prints plain text does not pay for it.
    from rich.console import Console
    from rich.segment import Segment

    class Styled(Console):
        @property  # type: ignore[misc]
        def file(self) -> Any:
            return getattr(super().file, "unguarded", super().file)

        def render(self, *args: Any, **options: Any) -> Iterable[Segment]:
            for text, style, control in super().render(*args, **options):
                yield Segment(text if control else without_escapes(text), style, control)

    return Styled(stderr=stderr, highlight=False)
