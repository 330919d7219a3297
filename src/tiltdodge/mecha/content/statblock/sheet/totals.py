"""A sheet's attacks and bonuses, on foot and in each machine."""

from typing import Any

from tiltdodge import limits
from tiltdodge.mecha.content.statblock.figures import DICE, whole
from tiltdodge.mecha.content.statblock.passage import Block, Passage
from tiltdodge.mecha.content.statblock.sheet.labels import FIGURE, FIGURED, Entry
from tiltdodge.mecha.content.statblock.sheet.lines import TOTALS, Line
from tiltdodge.mecha.content.statblock.sheet.seats import ON_FOOT, machines, seats_named
from tiltdodge.mecha.content.statblock.words import MODE, WEAPON
from tiltdodge.mecha.engine.specs import ATTRIBUTES

_ANYWHERE, _ON_FOOT = "", "on foot"
_BOUNDS = {"attacks": (1, limits.ATTACKS), "critical": (2, 20)}
_USUAL_BOUNDS = (-30, 50)
_MORE = r"\b(?:more|extra|additional)\b"
_INSIDE = (
    r"(?:(?:when|while|if) )?(?:(?:in|inside|piloting|flying|with|w/) ?)+(?:(?:an?|the"
    r"|his|her|their|my) )?"
)
_CONDITION = (
    rf" ?\(?(?:with|w/|when|while|against|vs|if|in|at|using|from|for)\b"
    rf"| ?\(?(?:ranged|aimed|burst|guns?|{WEAPON})"
)
_NO_AUTODODGE = (
    rf"\b(?:no|not|without)(?: \w+){{0,2}} {FIGURED['autododge']}"
    rf"|{FIGURED['autododge']}(?: bonus)?(?:\W*(?:no|none|n/a)\b|:\W*(?:0\W*)?$)"
)
_SOURCE = (
    rf"\bw\.?p\b|{WEAPON}|{DICE}|{MODE}(?: mode)?\W*\Z|\bmode\b|boxing|athletics"
    rf"|acrobatics|gymnastics"
)


class _Totals:
    def __init__(self, block: Block) -> None:
        self.block = block
        self.by_seat: dict[str, dict[str, int]] = {}

    def state(self, seats: list[str], key: str, value: int, more: bool) -> bool:
        """Whether it was taken: the first figure for a total stands."""
        if more:
            usual = self.by_seat.get(_ON_FOOT, {}) | self.by_seat.get(_ANYWHERE, {})
            if key not in usual or seats[0] in (_ANYWHERE, _ON_FOOT):
                return False
            total = usual[key] + value
            self.block.guess(f"In a machine, {key} {value:+} is added to {usual[key]}: {total}.")
            value = total
        least, most = _BOUNDS.get(key, _USUAL_BOUNDS)
        return least <= value <= most and all(
            self.by_seat.setdefault(seat, {}).setdefault(key, value) == value for seat in seats
        )


def read_totals(block: Block, lines: list[Line]) -> dict[str, Any]:
    totals = _Totals(block)
    traits = []
    for line in lines:
        for previous, entry in zip([None, *line.entries], line.entries, strict=False):
            if {*entry.keys} & {*TOTALS} and _is_a_total(entry, previous, line):
                _read(entry, line, totals)
        dodges = line.subject == "self" and line.whole.find(FIGURED["autododge"])
        if dodges and not line.whole.find(_NO_AUTODODGE):
            line.whole.use(dodges)
            traits = ["autododge"]
    usual, on_foot = totals.by_seat.pop(_ANYWHERE, {}), totals.by_seat.pop(_ON_FOOT, None)
    if usual:
        block.guess("Its totals are used as stated: nothing is added for P.P. or training.")
    return usual | {"on_foot": on_foot, "in_machine": totals.by_seat, "traits": traits}


def _clause(entry: Entry) -> Passage:
    """What leads up to it in its sentence."""
    before = entry.before.cut(max(entry.before.start, entry.before.end - 200))
    stops = before.find_all(r"(?<=[a-z\d)]{2})\. |(?<=\d)\. ")
    return before.cut(stops[-1].end() if stops else None)


def _is_a_total(entry: Entry, previous: Entry | None, line: Line) -> bool:
    """And not the share that one attribute, skill or weapon gives."""
    clause = _clause(entry)
    if line.subject not in ("self", "machine") and entry.before.find(r"\w"):
        return False
    if previous and previous.keys[0] in ATTRIBUTES and entry.signed:
        for_prowess = previous.keys == ["pp"] and entry.value == (previous.value - 14) // 2
        if for_prowess or previous.after.find(r"\([^)]*\Z"):
            return False
    opening = clause.cut(end=line.entries[0].found.start())
    return not opening.find(_SOURCE) or bool(opening.find(r"veritech fighter"))


def _read(entry: Entry, line: Line, totals: _Totals) -> None:
    after = entry.after
    seat = rf" ?\(?(?:{ON_FOOT}|(?:{_INSIDE})?{machines()}(?! ?:? ?\+?\d)(?: {machines()})?)"
    said = after.begins(seat)
    aside = entry.found["aside"] and after.cut(*entry.found.span("aside"))
    seats = _seats(after.cut(*said.span())) if said else _seats(aside) if aside else []
    if not seats and (after.begins(_CONDITION) or (aside and aside.find(f"{WEAPON}|ranged"))):
        return
    seats = seats or line.seats or _seats_before(entry) or [_ANYWHERE]
    whole_entry = after.cut(*entry.found.span())
    taken = [
        totals.state(seats, key, entry.value, _adds(key, entry.signed, whole_entry, seats))
        for key in entry.keys
        if key in TOTALS and key != "autododge"
    ]
    if len(taken) == len(entry.keys) and all(taken):
        entry.use()
        for known in (said, after.begins(r" ?(?:or|-|to|,|/|\+) ?(?:\d\d, ?)*20\b")):
            after.use(known) if known else None
    _variants(entry, totals)


def _adds(key: str, signed: bool, words: Passage, seats: list[str]) -> bool:
    in_machine = seats[0] not in (_ANYWHERE, _ON_FOOT)
    plus = key == "attacks" and signed and (in_machine or words.begins(r"\+"))
    return bool(plus or words.find(_MORE))


def _variants(entry: Entry, totals: _Totals) -> None:
    """As in "+3 (+5 in the VF-1J)" and "4 (Veritech: 6)"."""
    forms = (
        rf"(?<![\w-])(?P<sign>\+)?(?P<value>{FIGURE}) \(?(?:{_MORE} )?(?:{_INSIDE})?{machines()}",
        rf"{machines()}:? (?P<sign>\+)?(?P<value>{FIGURE})",
    )
    for found in entry.after.find_all(forms[0]) or entry.after.find_all(forms[1]):
        words = entry.after.cut(*found.span())
        seats, value = _seats(words), whole(found["value"])
        for key in {*entry.keys} & {*TOTALS} - {"autododge"}:
            if totals.state(seats, key, value, _adds(key, bool(found["sign"]), words, seats)):
                words.use()


def _seats(words: Passage) -> list[str]:
    if words.find(ON_FOOT):
        return [_ON_FOOT]
    names = [found[0] for found in words.find_all(machines())]
    return seats_named(names) if names else []


def _seats_before(entry: Entry) -> list[str]:
    """As in "In her Valkyrie she has 6 attacks"."""
    clause = _clause(entry)
    opens = clause.find_all(rf"(?:^|(?<=[.;] )|\b(?:but|and) )\W*{_INSIDE}{machines()}")
    if not opens:
        return []
    clause.use(opens[-1])
    return _seats(clause.cut(*opens[-1].span()))
