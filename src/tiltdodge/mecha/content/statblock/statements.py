"""Cuts a block into statements: at each line, label and numbered item, even with no line breaks."""

from dataclasses import dataclass

from tiltdodge.mecha.content.statblock.figures import DICE, MDC, SDC
from tiltdodge.mecha.content.statblock.passage import Block, Match, Passage, pattern
from tiltdodge.mecha.content.statblock.words import BULLET, BURST, ORDINAL, PROSE, WEAPON

_MOST = r"(?:(?:max(?:imum|\.)?|top|effective|eff\.) ){0,2}"
_LABELS = {
    "parts": (
        rf"(?:{MDC}|{SDC}|armou?r|(?:mega-)?damage capacity)(?: ?/ ?{SDC})? (?:by|per) locations?"
        rf"|(?:hit )?locations?(?:[ |]+{MDC})?|damage capacity|{MDC} values"
        r"|m\.?d\.?c\.?(?=[:=.\x20]*$)"
    ),
    "weapons": r"weapons? systems?|weapons|weaponry|armaments?",
    "combat": (
        r"(?:optional )?hand.to.hand(?: combat| attacks)?(?: damage| bonuses)?"
        r"|(?:melee|close) (?:combat|attacks|damage)"
        r"|(?:combat|training|pilot|mecha) bonuses|combat training"
        r"|(?:hand.to.hand )?(?:combat )?bonuses (?:for|from|with) [-\w\x20]{1,60}"
        r"|(?:number of )?(?:attacks|actions)(?:/actions)? per (?:melee(?: round)?|round)"
    ),
    "bonus": r"(?:special |strike )?bonus(?:es)?(?: to strike)?",
    "speed": (
        rf"{_MOST}(?:(?:running|walking|flying|flight|ground|land|air) )?speeds?"
        r"(?: (?:in|on|at|as|when) [a-z\x20]{3,30})?|movement|running|flying|leaping"
    ),
    "height": r"height",
    "damage": (
        rf"(?:(?:single shot|(?:short|long|full(?: melee)?) burst|burst|{SDC}) )?"
        r"(?:mega[- ]?\s?)?(?:damage|dmg\.?)|m\.d\.|md"
    ),
    "range": rf"{_MOST}(?:range|rng\.?)",
    "rate": r"rate of fire|r\.? ?o\.? ?f\.?|r\.f\.|fire rate|volleys?",
    "payload": r"payload|ammo|ammunition|magazine|shots",
    "warhead": r"missile types?|warheads?(?: types?)?",
    "blast": r"blast(?: radius)?",
    "purpose": r"(?:primary |secondary )?purpose",
    "name": r"name|designation",
    "model": r"(?:vehicle|model|mecha|unit) type|model(?: number)?",
    "note": r"(?:foot)?notes?",
    "aside": r"crew|class|type|weight|width|length|cargo|cost|power (?:system|plant)|manufacturer",
    "other": (
        r"statistical data|statistics|dimensions|sensors?(?: systems?)?|description|history"
        r"|(?:special|standard|other) (?:equipment|features|systems)"
    ),
}
_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items()).replace(" ", r"\s")
# Within a line these end other phrases: "Dual Blast: 4D6".
_ONLY_OPENING = r"m\.d\.|md|blast|shots|volley|location|running|flying|leaping"
_ASIDE = r"(?: ?\([^()\n]{1,40}\))?"
# At the start of a line a label needs no colon, if a figure or nothing follows it.
_OPENING = (
    rf"{BULLET}(?:{ORDINAL})?(?:{_LABEL})(?={_ASIDE}"
    r"(?:[ =]*(?:[:|]|\.\.\.|$)| +[-=] |[ =-]+(?=[\d+]|unlimited|mach)))"
)
_WITHIN = rf"(?<![\w/-])(?:{_LABEL})(?={_ASIDE} ?:)"
_TRAINING = (
    rf"(?!.*(?:{PROSE}|[+]))[^:\n]{{0,50}}"
    r"\b(?:(?:combat|mecha|elite|basic) training|(?:combat|training) bonuses)\b[^:\n.]{0,50}(?=:|$)"
)
_RUN_ON = rf"(?<=[;,.] )(?:and )?(?P<title>[^\W\d][^:;,.()\n]{{1,40}}?)(?: \(\d+\))?[:(\s-]+{DICE}"
_RUN_IN_TITLE = r"(?<=\D\D[.:] )(?<!\n.\. )(?-i:[A-Z])[^:.\n]{2,40}(?=:)"
_ITEM = r"(?<=\s)(?P<ordinal>\d\d?)[.)] (?=(?-i:[A-Z]))"


@dataclass
class Statement:
    key: str
    """The kind of its label, if it has one that is known."""
    whole: Passage
    label: Passage

    @property
    def body(self) -> Passage:
        return self.whole.cut(self.label.end)


def statements(block: Block) -> list[Statement]:
    text = Passage(block, 0, len(block.plain))
    labels: dict[int, tuple[str, int]] = {}
    for line in text.find_all(r"^.+"):
        opening = text.cut(line.start()).begins(_OPENING)
        training = None if opening else text.cut(*line.span()).begins(_TRAINING)
        unknown = ("combat", training.end()) if training else ("", line.start())
        labels[line.start()] = _label(opening) if opening else unknown
    for found in text.find_all(_WITHIN):
        if not pattern(_ONLY_OPENING).fullmatch(found[0]):
            labels.setdefault(found.start(), _label(found))
    for found in text.find_all(_RUN_IN_TITLE):
        title = text.cut(*found.span())
        if title.find(WEAPON) and not title.find(f"{PROSE}|{_WITHIN}"):
            labels.setdefault(found.start(), ("", found.start()))
    starts: list[int] = []
    for start in sorted(labels):
        if not starts or start >= labels[starts[-1]][1]:
            starts.append(start)
    unsplit = [
        Statement(
            labels[start][0],
            text.cut(start, start + len(block.plain[start:end].rstrip())),
            text.cut(start, labels[start][1]),
        )
        for start, end in zip(starts, [*starts[1:], text.end], strict=False)
    ]
    return [each for statement in _split_items(unsplit) for each in _split_run_on(statement)]


def _label(found: Match) -> tuple[str, int]:
    return next(key for key in _LABELS if found[key]), found.end()


def _split_items(unsplit: list[Statement]) -> list[Statement]:
    """Within a line, "2. " starts an item only if a weapon follows, and it is the next number.

    A list may start at any.
    """
    split: list[Statement] = []
    expected = 0
    for statement in unsplit:
        split.append(statement)
        numbered = statement.whole.begins(rf"{BULLET}{ORDINAL}")
        if statement.key == "weapons":
            expected = 0
        elif numbered and numbered["ordinal"]:
            expected = int(numbered["ordinal"]) + 1
        for item in statement.body.find_all(_ITEM):
            last = split[-1]
            rest = last.whole.cut(item.start())
            title = rest.cut(end=min(rest.end, rest.start + 60)).split(r":|\.\s(?<!\d\.\s)")[0]
            is_value = last.key != "weapons" and not last.body.cut(end=item.start()).find(r"\w")
            number, follows = int(item["ordinal"]), expected or 1
            armed = title.find(WEAPON) or (title.end == rest.end and number == follows)
            opens = not expected and (
                last.key == "weapons" or last.whole.cut(end=rest.start).find(r"[.:] \Z")
            )
            if (number == follows or opens) and armed and not (is_value or title.find(PROSE)):
                last.whole = last.whole.cut(end=item.start())
                split.append(Statement("", rest, rest.cut(end=rest.start)))
                expected = number + 1
    return split


def _split_run_on(statement: Statement) -> list[Statement]:
    """As in "Laser 2D6, 900 ft; rail gun 4D6, 3,000 ft", which has neither numbers nor labels."""
    split = [statement]
    for found in statement.body.find_all(_RUN_ON) if statement.key in ("", "weapons") else []:
        last = split[-1]
        before, rest = last.whole.cut(end=found.start()), last.whole.cut(found.start("title"))
        title = rest.cut(end=found.end("title"))
        set_apart = before.find(r"; \Z") or title.begins("(?-i:[A-Z])")
        listed = set_apart or (statement.key and not title.find(BURST))
        if listed and title.find(WEAPON) and before.find(DICE) and not title.find(PROSE):
            last.whole = last.whole.cut(end=rest.start)
            split.append(Statement("", rest, rest.cut(end=rest.start)))
    return split
