"""Rewrites a sheet's tables so that each figure stands beside its label."""

import re
from itertools import takewhile

from tiltdodge.mecha.content.statblock.passage import pattern
from tiltdodge.mecha.content.statblock.sheet.labels import FIGURED, LABEL, WORDED, key_of
from tiltdodge.mecha.content.statblock.sheet.seats import ON_FOOT, machines

_RULE = r"[\W_]*"
_VALUE = r"(?:[+-]?[\dlO][\dlO,/]*%?|-+|n/a)(?: ?\([^()]*\))?"
_TOTAL = r"(?:total|final|current|now)(?: ?%)?"
_STEP = r".*(?:per|/) ?(?:level|lvl).*|step"
_WEAPON_FIELDS = r"(?:mega.)?damage|dmg|range|payload|ammo|shots|rate of fire|rof"


def untabled(text: str) -> str:
    text = re.sub(r"(?<!\w)([*_]{1,2})(\w[^*_\n]{0,40}?)(?<! )\1(?!\w)", r"\2", text)
    text = re.sub(r"(?<=[A-Za-z.]) ?(?:\u2192|=>|->)", ":", text)
    lines = [line for line in text.splitlines() if not re.fullmatch(_RULE, line)]
    written: list[str] = []
    at = 0
    while at < len(lines):
        rewritten, taken = _stacked(lines, at) or _table(lines, at) or ([_slashed(lines[at])], 1)
        written += rewritten
        at += taken
    return "\n".join(written)


def _is(source: str, cell: str) -> bool:
    return pattern(source).fullmatch(cell.strip(" :*")) is not None


def _cells(line: str) -> list[str]:
    for divider in (r"[|\t]", r"  +", r"[,;]"):
        if len(cells := re.split(divider, line.strip("| \t"))) > 1:
            return [cell.strip() for cell in cells]
    return [line]


def _paired(labels: list[str], values: list[str]) -> str:
    return " | ".join(f"{a.strip(' :')}: {b}" for a, b in zip(labels, values, strict=True) if b)


def _slashed(line: str) -> str:
    """As in "H.P./S.D.C.: 22/31"."""

    def paired(found: re.Match[str]) -> str:
        labels, values = (re.split(" ?/ ?", found[part]) for part in (1, 2))
        return _paired(labels, values) if len(labels) == len(values) else found[0]

    several = rf"({LABEL}(?: ?/ ?{LABEL}){{1,8}})[ :=.|]+([+-]?\d+(?: ?/ ?[+-]?\d[\d,]*)+)"
    return pattern(several).sub(paired, line)


def _stacked(lines: list[str], at: int) -> tuple[list[str], int] | None:
    """A table pasted a cell to a line: one label or several, and then as many values."""
    labels = list(takewhile(lambda line: _is(LABEL, line), lines[at : at + 12]))
    values = lines[at + len(labels) : at + 2 * len(labels)]
    if not labels or len(values) < len(labels):
        return None
    worded = len(labels) == 1 and key_of(labels[0].strip(" :"), WORDED)
    named = worded and not pattern(rf":|^{LABEL}|\d\d").search(values[0])
    if named or all(_is(_VALUE, value) for value in values):
        return [_paired(labels, values)], 2 * len(labels)
    return None


def _table(lines: list[str], at: int) -> tuple[list[str], int] | None:
    """A row of headings and the rows under it, with how many lines they were."""
    heads, below = _cells(lines[at]), lines[at + 1 : at + 200]
    labels = [found[0] for found in pattern(LABEL).finditer(lines[at])]
    if len(labels) > 1 and below and _is(_RULE, pattern(LABEL).sub("", lines[at])):
        values = pattern(_VALUE).findall(below[0])
        if len(values) == len(labels) and _is(_RULE, pattern(_VALUE).sub("", below[0])):
            return [_paired(labels, [value.rstrip(",") for value in values])], 2
    if len(heads) < 2 or any(_is(rf"{_VALUE}|.*: .*|.*\dd\d.*", head) for head in heads):
        return None
    rows: list[str] = []
    for cells in map(_cells, below):
        # The corner of a table is often blank.
        row = _row([""] * (len(cells) == len(heads) + 1) + heads, cells)
        if not row:
            break
        rows.append(row)
    section = [heads[0]] if _is("skills?|weapons?", heads[0]) else []
    return ([*section, *rows], 1 + len(rows)) if rows else None


def _row(heads: list[str], cells: list[str]) -> str:
    if len(heads) != len(cells) or not any(re.search(r"\d", cell) for cell in cells):
        return ""
    first, rest = cells[0], list(zip(heads[1:], cells[1:], strict=True))
    if any(_is(_WEAPON_FIELDS, head) for head in heads) and re.search(r"\d[dD]\d", str(cells)):
        return f"{first}: {_paired(heads[1:], cells[1:])}"
    totals = [cell for head, cell in rest if _is(_TOTAL, head)]
    if totals or _is("skills?", heads[0]):
        steps = [f" (+{cell.strip('+%')}% per level)" for head, cell in rest if _is(_STEP, head)]
        figures = totals or [cell for head, cell in rest if not _is(_STEP, head)]
        return f"{first}: {' '.join(figures)}{''.join(steps)}"
    if key_of(first.strip(" :"), FIGURED):
        seats = [
            f"{first}: {cell} {'on foot' if _is(ON_FOOT, head) else 'in ' + head}"
            for head, cell in rest
            if _is(rf"{ON_FOOT}|.*(?:{machines()}).*", head)
        ]
        return " | ".join(seats) if len(seats) == len(rest) else ""
    if sum(_is(LABEL, head) for head in heads) < 2 or any(_is(LABEL, cell) for cell in cells[::2]):
        return ""
    if _is(LABEL, heads[0]) or _is(_VALUE, first):
        return _paired(heads, cells)
    return f"{first}: {_paired(heads[1:], cells[1:])}"
