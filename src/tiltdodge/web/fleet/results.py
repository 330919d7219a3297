"""What the latest shots did, for a screen too small to show the log beside the orders."""

from collections.abc import Collection

from tiltdodge.table.sight import Line
from tiltdodge.web.kit.nodes import Child, el

_SHOTS = ("FB-6", "FB-10", "FB-11", "FB-12", "FB-14", "FB-18", "FT-13", "FT-16")
_ABOARD = "FB-19"
_EFFECTS = ("FB-8", "FB-9", "FB-10", "FB-12", "FT-17", "FT-19", _ABOARD)


def strip(lines: list[Line], ours: Collection[str]) -> Child:
    """The last shot of all, and since much may follow it at once, the last that `ours` fired."""
    shots: list[list[Line]] = []
    following = False
    for line in lines:
        if line.outcome and (line.rule in _SHOTS or (line.rule == _ABOARD and not line.rolls)):
            shots.append([line])
            following = True
        elif following := following and line.rule in _EFFECTS:
            shots[-1] += [line] * (not line.outcome and not line.rolls)
    names = tuple(name + end for name in ours for end in (" ", "'"))
    own = [at for at, shot in enumerate(shots) if shot[0].text.startswith(names)]
    ordered = [at for at in own if shots[at][0].opens]
    shown = [shots[at] for at in sorted({*ordered[-1:], *own[-1:], *range(len(shots))[-1:]})]
    return bool(shown) and el(
        ".results", map(_told, shown), role="status", aria_label="Latest shots"
    )


def _told(shot: list[Line]) -> Child:
    first, *effects = shot
    more = "".join(f" {line.text}." for line in effects[-2:])
    return el("p", first.text, ": ", el("b", first.outcome), ".", more)
