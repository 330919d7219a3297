"""Speeds by mode, how the mecha moves, and its height."""

from typing import NamedTuple

from tiltdodge.mecha.content.statblock.figures import DISTANCE, SPEED, kmh, meters
from tiltdodge.mecha.content.statblock.outline import Outline
from tiltdodge.mecha.content.statblock.passage import Block, Match, Passage
from tiltdodge.mecha.content.statblock.words import MODE
from tiltdodge.mecha.engine.modes import form_of
from tiltdodge.mecha.engine.specs import MechaSpec, Mobility, ModeSpec

_ANY_MODE = rf"{MODE}|\b(?!(?:all|any|each|this|either|every|in|per)\b)[a-z]{{3,20}}(?= mode\b)"
_FLYING = r"\b(?:fl(?:y|ying|ies|ight)|air(?:borne)?|atmospher\w+|altitude|sea level|space)\b"
_ON_FOOT = r"\b(?:run(?:s|ning)?|walk(?:s|ing)?|ground|land|driving|roads?|on foot)\b"
_WET = r"water|swim|submerged"
_LEAPING = r"\b(?:leap|jump)(?:s|ing)?\b"
_DENIED = r"\W{0,3}(?:none|no\b|not\b|n/a|impossible)"
_MOST_MODES = 20


class _Pace(NamedTuple):
    mode: str
    flies: bool
    kmh: int
    found: Match
    words: Passage


def read_movement(block: Block, outline: Outline, mecha: MechaSpec) -> None:
    lines = [statement.whole for statement in outline.about("speed")]
    heights = [statement.whole for statement in outline.about("height")]
    paces = _paces(block, lines)
    leaps = any(_leaps(line) for line in lines)
    named = [form_of(found[0]) for line in heights for found in line.find_all(MODE)]
    modes = list(dict.fromkeys([*(pace.mode for pace in paces if pace.mode), *named]))
    if modes == ["fighter"] and any(not pace.flies for pace in paces):
        modes.append("battloid")
    modes.sort(key=lambda mode: (mode != "fighter", mode != "guardian"))
    if len(modes) < 2:
        mecha.speed, mecha.mobility = _fastest(paces, leaps)
    else:
        for mode in modes[:_MOST_MODES]:
            own = [pace for pace in paces if (pace.mode or _mode_for(pace, modes)) == mode]
            speed, mobility = _fastest(own, leaps)
            mecha.modes[mode] = ModeSpec(speed=speed, mobility=mobility)
            if not own:
                block.guess(f"No speed was found for {mode} mode, in which it cannot move.")
        block.guess(f"Its modes are taken to be {', '.join(mecha.modes)}; it starts in the first.")
    if not paces:
        block.guess("No speed was found, so it cannot move.")
    _height(block, heights, mecha)


def _paces(block: Block, lines: list[Passage]) -> list[_Pace]:
    paces = []
    mode = ""
    for line in lines:
        shares = line.shares(SPEED, f"{_ANY_MODE}|{_FLYING}|{_ON_FOOT}")
        if not shares and (heading := line.begins(rf"\W*({_ANY_MODE})(?: mode)?\W*\Z")):
            line.use()
            mode = form_of(heading[1])
        for found, words in shares:
            named = [form_of(each[0]) for each in words.find_all(_ANY_MODE)]
            on_foot = words.find(_ON_FOOT) is not None
            # A mode holds for the figures after it, but no fighter runs.
            mode = named[0] if named else "" if on_foot and mode == "fighter" else mode
            flies = bool(words.find(rf"{_FLYING}|\bmach")) or mode in ("fighter", "guardian")
            if not words.find(rf"{_WET}|{_LEAPING}"):
                speed = kmh(block, found)
                paces += [
                    _Pace(m, flies and not on_foot, speed, found, words) for m in named or [mode]
                ]
    return paces


def _mode_for(pace: _Pace, modes: list[str]) -> str:
    usual = "fighter" if pace.flies else "battloid"
    return usual if usual in modes else modes[0]


def _fastest(paces: list[_Pace], leaps: bool) -> tuple[int, Mobility]:
    """A mode has one speed. The others stay unread."""
    grounded: Mobility = "jump" if leaps else "ground"
    if not paces:
        return 0, grounded
    paces = [pace for pace in paces if not pace.words.find(r"\bspace\b")] or paces
    best = max(paces, key=lambda pace: pace.kmh)
    best.words.use(best.found)
    for known in (_ANY_MODE, _FLYING, _ON_FOOT, r"\bspeed"):
        best.words.take(known)
    return best.kmh, "air" if any(pace.flies for pace in paces) else grounded


def _leaps(line: Passage) -> bool:
    found = line.find(_LEAPING)
    denied = line.find(rf"{_LEAPING}{_DENIED}|(?:not|no) {_LEAPING}")
    return found is not None and denied is None


def _height(block: Block, lines: list[Passage], mecha: MechaSpec) -> None:
    """The tallest, which is the standing one."""
    figures = [(meters(block, f), f, w) for line in lines for f, w in line.shares(DISTANCE, MODE)]
    if figures:
        height, found, words = max(figures, key=lambda figure: figure[0])
        words.use(found)
        words.take(MODE)
        words.take("height")
        mecha.height = round(height, 1)
