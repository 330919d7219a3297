"""What a block calls its mecha, as against what kind of thing it says that is."""

from tiltdodge.mecha.content.statblock.outline import Outline
from tiltdodge.mecha.content.statblock.passage import Block, Passage
from tiltdodge.mecha.content.statblock.statements import Statement
from tiltdodge.mecha.content.statblock.words import BULLET, PROSE, name_from

_NO_TITLE = rf"{PROSE}|\w ?[|>] ?\w|://|^\W*(?:\w+ ){{0,2}}(?:type|class|role|category) ?(?::|- )"
_KIND = (
    r"(?:\W*\b(?:an?|light|medium|heavy|main|battle|assault|combat|labor|scout|recon|support|space"
    r"|all.weather|aerospace|ground|infantry|artillery|(?:non.)?transformable|variable|veritech"
    r"|(?:one|two|single).(?:man|seat)|armou?r(?:ed)?|power(?:ed)?|fighter|mecha?|robot|vehicle"
    r"|destroid|battloid|tank|unit|mode)\b)+\W*\Z"
)
_LONGEST_TITLE = 12


def read_name(block: Block, outline: Outline, untitled: str) -> str:
    named, heads, models = (_titles(outline.about(key)) for key in ("name", "top", "model"))
    own = [line for line in heads if not line.begins(_KIND)]
    numbers = [line for line in models if line.find(r"\d")]
    line = next(iter(named or own or heads or numbers), None)
    if line is None:
        block.guess(f'No name was found, so it is called "{untitled}".')
        return untitled
    name = name_from(str(line))
    if not (named or own):
        block.guess(f'No name was found, so it is called after its type, "{name}".')
    line.cut(end=aside.start() if (aside := line.find(r"\(")) else None).use()
    return name


def _titles(statements: list[Statement]) -> list[Passage]:
    titles = []
    for statement in statements:
        lead = statement.body.begins(rf"[\s:]*{BULLET}")
        line = statement.body.cut(lead.end() if lead else None)
        words = len(name_from(str(line)).split())
        if 0 < words <= _LONGEST_TITLE and line.find(r"\w") and not line.find(_NO_TITLE):
            titles.append(line)
    return titles
