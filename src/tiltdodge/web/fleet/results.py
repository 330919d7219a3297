"""What the latest shots did, for a screen too small to show the log beside the orders."""

from collections.abc import Collection

from tiltdodge.table.sight import Line
from tiltdodge.web.kit.nodes import Child, el

_SHOTS = ("FB-6", "FB-10", "FB-11", "FB-12", "FB-14", "FB-18", "FT-13", "FT-16")
_EFFECTS = ("FB-8", "FB-9", "FB-10", "FB-12", "FT-17")


def strip(lines: list[Line], ours: Collection[str]) -> Child:
    """The last shot of the pieces named `ours`, and the last of all, since bots answer at once."""
    shots: list[list[Line]] = []
    following = False
    for line in lines:
        if line.rule in _SHOTS and line.outcome:
            shots.append([line])
            following = True
        elif following := following and line.rule in _EFFECTS:
            shots[-1] += [line] * (not line.outcome)
    names = tuple(name + end for name in ours for end in (" ", "'"))
    own = [shot for shot in shots if shot[0].text.startswith(names)][-1:]
    shown = own + [shot for shot in shots[-1:] if shot not in own]
    return bool(shown) and el(
        ".results", map(_told, shown), role="status", aria_label="Latest shots"
    )


def _told(shot: list[Line]) -> Child:
    first, *effects = shot
    more = "".join(f" {line.text}." for line in effects[-2:])
    return el("p", first.text, ": ", el("b", first.outcome), ".", more)
