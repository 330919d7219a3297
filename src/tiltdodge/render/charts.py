"""Tables and bar charts as lines of plain text."""

from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len

from tiltdodge.analysis.estimates import Estimate

WIDTH = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"
_MOST_BARS = 20
_TAIL = 0.0005
"""The chance at each end of a long distribution that is folded into its first and last bars."""


def bar(fraction: float, width: int = WIDTH) -> str:
    whole, part = divmod(round(fraction * width * 8), 8)
    return "█" * whole + _EIGHTHS[part].strip()


def percent(chance: float | None) -> str:
    """Never 0% or 100% unless it is so."""
    if chance is None:
        return ""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-9 else f"{chance:.1%}"


def interval(estimate: Estimate) -> str:
    return f"{estimate.low:.1%} to {estimate.high:.1%}"


def columns(rows: Iterable[Sequence[str]], align: str) -> list[str]:
    """`align` has a < or a > for each column. One with nothing under its heading is dropped."""
    table = list(rows)
    widths = {
        at: max(cell_len(row[at]) for row in table)
        for at in range(len(align))
        if any(row[at] for row in table[1:] or table)
    }

    def padded(cell: str, at: int) -> str:
        space = " " * (widths[at] - cell_len(cell))
        return cell + space if align[at] == "<" else space + cell

    return [("  " + "  ".join(padded(row[at], at) for at in widths)).rstrip() for row in table]


def histogram(heading: str, chances: Mapping[int, float]) -> list[str]:
    """The chance of each value or range of values, and of that or more."""
    bins = _binned(chances)
    tallest = max(chance for _, chance in bins)
    rows, left = [(heading, "Chance", "Or more", "")], 1.0
    for label, chance in bins:
        rows.append((label, percent(chance), percent(max(left, chance)), bar(chance / tallest)))
        left -= chance
    return columns(rows, ">>><")


def _binned(chances: Mapping[int, float]) -> list[tuple[str, float]]:
    if len(chances) <= _MOST_BARS:
        return [(f"{value:,}", chance) for value, chance in chances.items()]
    # Nothing at all is an outcome of its own kind: a miss.
    missed = min(chances) == 0
    values = list(chances)[missed:]
    low, high = _past_tail(values, chances), _past_tail(values[::-1], chances)
    width = _round_width(abs(high - low) / (_MOST_BARS - 1))
    bins: dict[int, list[int]] = {}
    for value in values:
        bins.setdefault((max(low, min(high, value)) - 1) // width, []).append(value)
    return [("0", chances.get(0, 0.0))] * missed + [
        (_span(held[0], held[-1]), sum(chances[value] for value in held)) for held in bins.values()
    ]


def _past_tail(values: list[int], chances: Mapping[int, float]) -> int:
    passed, whole = 0.0, sum(chances[value] for value in values)
    for value in values:
        passed += chances[value]
        if passed >= _TAIL * whole:
            break
    return value


def _round_width(least: float) -> int:
    widths: Iterable[int] = (n * 10**power for power in range(30) for n in (1, 2, 5))
    return next(width for width in widths if width >= least)


def _span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
