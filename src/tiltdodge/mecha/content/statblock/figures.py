"""Numbers, dice, distances and speeds, in the many ways that stat blocks write them."""

import re

from tiltdodge.core.english import NUMBERS, TENS
from tiltdodge.mecha.content.statblock.passage import Block, Match, pattern
from tiltdodge.mecha.engine.missiles import METERS_IN_FOOT, METERS_IN_MILE

_WORDS = {word: value for word, value in NUMBERS.items() if value}
_WORDS |= {"once": 1, "twice": 2, "dozen": 12, "pair": 2, "pairs": 2}
SPELLED = rf"\b(?:(?:{'|'.join(TENS)})[- ])?(?:{'|'.join(_WORDS)})\b"

WHOLE = r"(?<!\d)(?<!\d[.,])(?:\d{1,3}(?:[,.]\d{3}){1,3}|\d{1,12})(?!\d|[.,]\d)"
COUNT = rf"(?:(?<![\w+.])(?<![a-z]-){WHOLE}(?!\w| ?(?:%|(?:mm|cal|inch)\b))|{SPELLED})"
MDC = r"(?:m\. ?d\. ?c\b\.?|mdc\b|m\. ?d\b\.?|md\b|mega[- ]?damage)"
SDC = r"(?:s\. ?d\. ?c\b\.?|sdc\b)"
_ROLL = rf"\d{{0,4}}d(?:\d{{1,5}}|%)(?:\s?[x*]\s?{WHOLE})?"
DICE = rf"(?<![\w.])(?<![a-z]-){_ROLL}(?:\s?\+\s?(?:{_ROLL}|{WHOLE}(?! to ))|-\d\b){{0,5}}(?!\d)"
DAMAGE = (
    rf"(?P<dice>{DICE}|(?<![\w+]){WHOLE}(?=\s?(?:{MDC}|{SDC})))"
    rf"(?:\s?(?:points of |normal |ordinary )?(?:{MDC}|(?P<sdc>{SDC})))?"
)

_AMOUNT = (
    r"(?<![\w.,])(?<!\d[/+])(?:\d/\d|\d{1,3}(?:[, .]\d{3}){1,3}(?:\.\d{1,3})?|\d{1,9}"
    r"(?:[.,]\d{1,3})?"
    rf"|\.\d{{1,3}}|half(?: an?)?|\u00bd|{SPELLED})"
)
_METERS = {
    r"k(?:m|ilomet(?:er|re))s?": 1000.0,
    r"m|met(?:er|re)s?": 1.0,
    r"mi(?:les?)?": METERS_IN_MILE,
    r"f(?:ee|oo)?t|'": METERS_IN_FOOT,
    r"y(?:ar)?ds?": 3 * METERS_IN_FOOT,
}
_KMH = {
    r"km?ph|km ?/ ?hr?|kmh|k(?:m|ilomet(?:er|re)s) (?:per|an) hour|km": 1.0,
    r"mph|m\.p\.h|miles (?:per|an) hour": METERS_IN_MILE / 1000,
    r"knots|kts?": 1.852,
}
_MACH = 1225.0
_LENGTH = rf"{_AMOUNT}[\s-]?(?:{'|'.join(_METERS)})(?!\w|/h| (?:per|an) hour|\. ?d\b)\.?"
_INCHES = r"(?:,? ?(?P<inches>\d\d?) ?(?:\"|in(?:ches)?\b\.?))?"
_PACE = rf"(?:{_AMOUNT}\+?\s?(?:{'|'.join(_KMH)})\b|\bmach\s?(?:\d\d?(?:\.\d\d?)?|{SPELLED})\+?)"
_AGAIN = r"(?:\s{{0,3}}[(/]\s?(?:about |approx\. |or )?(?P<second>{0})(?: ?(?:/|or|,) ?{0})?\)?)?"
DISTANCE = rf"(?P<first>{_LENGTH}){_INCHES}{_AGAIN.format(_LENGTH)}"
# A bare "km" is a speed only in the parentheses after one.
SPEED = rf"(?P<first>{_PACE})(?<!km(?=\W))(?<!km$){_AGAIN.format(_PACE)}"
PER_MELEE = (
    rf"({COUNT})(?:\s(?!volley)[a-z]+){{0,2}}\s?"
    r"(?:per|an?|each|every|/)\s?(?:melee(?: round)?|round)"
)
_TOLERANCE = 0.15


def whole(text: str) -> int:
    """The value of a WHOLE or a COUNT."""
    digits = re.sub(r"\D", "", text)
    words = re.findall(r"[a-z]+", text.casefold())
    return int(digits) if digits else sum(_WORDS.get(word, 0) for word in words)


def meters(block: Block, found: Match) -> float:
    """The value of a DISTANCE."""
    return _measure(block, found, _METERS, int(found["inches"] or 0) * METERS_IN_FOOT / 12)


def kmh(block: Block, found: Match) -> int:
    """The value of a SPEED."""
    return round(_measure(block, found, _KMH, 0))


def _measure(block: Block, found: Match, units: dict[str, float], extra: float) -> float:
    """Of a figure given twice, the metric one if the two agree, and anything before a Mach."""
    first, first_unit = _converted(found["first"], units)
    first += extra
    if found["second"] is None:
        return first
    second, second_unit = _converted(found["second"], units)
    if first_unit == _MACH:
        return second
    if abs(first - second) > _TOLERANCE * max(first, second):
        block.guess(f'The figures in "{" ".join(found[0].split())}" disagree; the first is used.')
        return first
    metric = (1, 1000)
    return second if second_unit in metric and first_unit not in metric else first


def _converted(text: str, units: dict[str, float]) -> tuple[float, float]:
    """The figure in meters or km/h, and the size of the unit that it was given in."""
    if mach := pattern(r"mach\s?([^+]+)").match(text):
        return _amount(mach[1]) * _MACH, _MACH
    readings = (
        (pattern(rf"(?s)(.+?)\+?[\s-]?(?:{names})\.?").fullmatch(text), unit)
        for names, unit in units.items()
    )
    # The shortest figure leaves the longest unit: "5 km" is not "5 k" meters.
    figure, unit = min(
        ((found[1], unit) for found, unit in readings if found), key=lambda r: len(r[0])
    )
    return _amount(figure.casefold()) * unit, unit


def _amount(text: str) -> float:
    if text.startswith(("half", "\u00bd")):
        return 0.5
    if "/" in text:
        return int(text[0]) / max(1, int(text[2]))
    if text[0].isalpha():
        return whole(text)
    # Three digits after a comma, a stop or a space are thousands, except in 0.125.
    grouped = text if text.startswith(("0", ".")) else re.sub(r"[, .](?=\d{3})", "", text)
    return float(re.sub(r"[, .](?=.*[,.])| ", "", grouped).replace(",", "."))
