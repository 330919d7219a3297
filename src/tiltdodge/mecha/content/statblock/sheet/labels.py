"""What sheets call each thing, and the figures that they put beside those words."""

from dataclasses import dataclass

from tiltdodge.mecha.content.statblock.figures import MDC, SPELLED, WHOLE, whole
from tiltdodge.mecha.content.statblock.passage import Match, Passage, pattern


def _initials(*letters: str) -> str:
    return r"\.? ?".join(letters) + r"(?![a-z])\.?"


_A_MELEE = r"(?: ?(?:per|an?|each|/) ?(?:melee(?: round)?|round|rnd|turn))"
_IMPACT = r"(?:an? )?(?:impact|punch|fall|blow|explosion)(?:e?s)?"
HAND_TO_HAND = r"(?:hand.?(?:to|2).?hand|h[-. ]?(?:2|to?)[-. ]?h\b\.?)"
# The first that fits wins, so "P.P.E." is no P.P. and a "critical strike" no strike.
FIGURED = {
    "other": (
        rf"{_initials('p', 'p', 'e')}|{_initials('i', 's', 'p')}|age|perception|pull(?:ed)? punch"
        r"|disarm|entangle|(?:next|per|at|each|every|to|sea) (?:level|lvl)s?|death ?blow"
        r"|(?:running|top|max\w*|flying) speed|(?:knock ?out|k\.?o\.?)(?:/stun)?"
        r"|(?:psionic|magic|spell) attacks?|(?:aimed|burst|ranged|called|gun|missile) strike"
    ),
    "iq": rf"{_initials('[il]', 'q')}|1\.? ?q\b\.?|[il1]\.[o0]\.|intelligence(?: quotient)?",
    "me": rf"{_initials('m', 'e')}|mental end(?:urance|\.)?",
    "ma": rf"{_initials('m', 'a')}|(?:mental )?affinity",
    "ps": rf"{_initials('p', 's')}|p\.5\.|(?:phys(?:ical|\.)? )?strength",
    "pp": rf"{_initials('p', 'p')}|(?:phys(?:ical|\.)? )?prowess",
    "pe": rf"{_initials('p', 'e')}|(?:phys(?:ical|\.)? )?endurance",
    "pb": rf"{_initials('p', 'b')}|p\.8\.|(?:phys(?:ical|\.)? )?beauty",
    "spd": rf"{_initials('[s5]', 'p', 'd')}|speed|sp\b\.?",
    "level": (
        r"(?:(?:experience|exp\.?|character) )?(?:leve[l1]|lvl?|lev)(?![a-z])\.?"
        r"(?: of experience)?"
    ),
    "xp": rf"experience(?: points)?|exp\b\.?(?: points)?|{_initials('[xe]', 'p')}",
    "hit_points": rf"hit[- ]?(?:po[il]nts?|pts\b\.?)|{_initials('h', 'p')}|hits|health",
    "sdc": (
        rf"(?:physical |personal )?{_initials('[s5]', 'd', 'c')}|s\.[o0]\.c\.?"
        r"|structural damage(?: capacity)?"
    ),
    "mdc": rf"(?=m\.? ?d\.? ?c){MDC}|mega.damage capacity",
    "attacks": (
        rf"(?:(?:number|no\.?|#|total) ?(?:of )?)?(?:{HAND_TO_HAND} |melee )?"
        rf"(?:attacks?|actions?|att?ks?\b\.?)(?: ?/ ?actions)?{_A_MELEE}?"
        rf"|{_initials('a', 'p', '[mr]')}"
    ),
    "critical": r"crit(?:icals?|s)?\b\.?(?: (?:strike|hit|range)s?)?",
    "autododge": r"auto(?:matic)?[- ]?dodge",
    "initiative": r"initiative|init?\b\.?",
    "strike": r"strike|stk|to.hit",
    "parry": r"parry",
    "dodge": r"dodge",
    "roll": rf"roll(?:(?: with | w/? ?|/){_IMPACT}(?:(?: ?/ ?|,? or |, ){_IMPACT}){{0,3}})?|rwi",
}
WORDED = {
    "player": r"player(?:'s)?(?: name)?|played by",
    "callsign": r"call[- ]?(?:sign|name)|nick ?name|code ?name|handle|alias|a\.?k\.?a\.?",
    "name": r"(?:(?:character|char\.?|pilot|pc|full|real|true)(?:'s)? )?name|character|pc",
    "occ": (
        rf"{_initials('[o0r]', 'c', 'c')}|occupation(?:al character class)?|"
        rf"(?:character )?class"
    ),
    "other": (
        rf"race|species|alignment|rank|sex|gender|height|weight|hair|eyes"
        rf"|{_initials('m', 'o', 's')}"
        rf"|(?:mecha|ship|unit|squadron|vehicle|weapon|armou?r|skill) name|{HAND_TO_HAND}"
    ),
}
_FIGURED = "|".join(FIGURED.values())
LABEL = rf"(?<![\w.])(?:{_FIGURED}|{'|'.join(WORDED.values())})(?![a-z])"

_RANKS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_RANKS_TO_15 = (*_RANKS, "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth")
FIGURE = (
    rf"(?:{WHOLE}(?:st|nd|rd|th)?(?!\w| ?%|\.[a-z]\.)|{SPELLED}|\b(?:{'|'.join(_RANKS_TO_15)})\b)"
)
_ONE = rf"(?<![a-z])(?:{_FIGURED})(?![a-z])"
_SEVERAL = rf"{_ONE}(?:(?:,? (?:and|&) |, ?| ?/ ?)(?:to )?{_ONE}(?![ :=|]*[+-]?\d)){{0,6}}"
_SIGN = r"(?:\+ ?|(?<![\w.])-)"
_BETWEEN = (
    r"(?: (?:bonus|total|score|max(?:imum|\.)?|current|base))?"
    r"(?: ?: ?(?:p\.?e\.?|\d*d\d+)[^=:\n]{0,30}(?==))?"
    r"(?P<aside> ?\([^()\n]{1,30}\)(?= ?[:=|]| [+\d]))?"
    r"(?:[ :=|.\[(]|-(?!\d)|(?<=[\w.])-){0,12}(?:(?:of|is|at|on|an?|natural|nat\.?"
    r"|unmodified) ){0,4}"
)
_LABEL_FIRST = (
    rf"(?<![\w.])(?:(?:bonus )?to |(?:max(?:imum|\.)?|total|current|base) )?"
    rf"(?P<labels>{_ONE}(?:(?: ?/ ?|,? and |, "
    rf"| & ){_ONE}){{0,3}}){_BETWEEN}"
    rf"(?P<sign>{_SIGN})?(?P<figure>{FIGURE})"
)
# A run of figures and labels that ends in a figure had its labels first: "Rank 2 HP 25 SDC 30".
_FIGURE_FIRST = (
    rf"(?<![\w/.+-])(?P<sign2>{_SIGN})?(?P<figure2>{FIGURE}|\d\d?(?=hp|sdc))[ -]?"
    rf"(?:(?:to|on|more|extra|additional|personal) )?(?P<labels2>(?>{_SEVERAL}))(?! ?[:=])"
    rf"(?=(?: +{_SIGN}?{FIGURE} (?:to |on )?{_SEVERAL}){{0,12}}+(?![ |]+{_SIGN}?\d))"
)


@dataclass
class Entry:
    """A figure, with the label or labels that it belongs to."""

    keys: list[str]
    value: int
    signed: bool
    found: Match
    before: Passage
    """From the start of its line."""
    after: Passage
    """Up to the next entry, or the end of its line."""

    def use(self) -> None:
        self.after.use(self.found)


def key_of(label: str, labels: dict[str, str] = FIGURED) -> str:
    return next((key for key, words in labels.items() if pattern(words).fullmatch(label)), "")


def entries(line: Passage) -> list[Entry]:
    found = line.find_all(f"{_LABEL_FIRST}|{_FIGURE_FIRST}")
    ends = [*(each.start() for each in found[1:]), line.end]
    return [_entry(each, line, end) for each, end in zip(found, ends, strict=False)]


def _entry(found: Match, line: Passage, end: int) -> Entry:
    labels = line.cut(*found.span("labels" if found["labels"] else "labels2"))
    figure, sign = found["figure"] or found["figure2"], found["sign"] or found["sign2"] or ""
    rank = figure.casefold()
    value = _RANKS_TO_15.index(rank) + 1 if rank in _RANKS_TO_15 else whole(figure)
    return Entry(
        [key_of(label[0]) for label in labels.find_all(_ONE)],
        -value if sign == "-" else value,
        bool(sign),
        found,
        line.cut(end=found.start()),
        line.cut(found.end(), end),
    )
