"""Reports as CSV: one figure a row, so that a spreadsheet can filter or pivot them."""

import csv
import io
from collections.abc import Iterable, Iterator

from tiltdodge.analysis.balancing import Balance
from tiltdodge.analysis.comparison import Comparison
from tiltdodge.analysis.estimates import Estimate
from tiltdodge.analysis.report import Simulation
from tiltdodge.names import fold

Row = tuple[object, ...]

_COLUMNS = ("figure", "side", "unit", "detail", "value", "low", "high")


def simulation_csv(result: Simulation) -> str:
    return _written(_COLUMNS, _figures(result))


def comparison_csv(comparison: Comparison) -> str:
    results = comparison.variants.items()
    rows = ((label, *row) for label, result in results for row in _figures(result))
    return _written(("variant", *_COLUMNS), rows)


def balance_csv(result: Balance) -> str:
    names = [character.name for character in result.tried[result.best].characters]
    rows: list[Row] = []
    for value, fight in result.tried.items():
        risks = {character.name: character.dies.value for character in fight.characters}
        figures = (*_ends(fight.win), fight.losses, fight.deaths, *map(risks.get, names))
        rows.append((result.units, value, result.side, *figures))
    heading = ("units", result.vary, "side", "wins", "low", "high", "losses", "deaths")
    return _written((*heading, *(f"death of {name}" for name in names)), rows)


def _figures(result: Simulation) -> Iterator[Row]:
    def row(figure: str, value: object, side: str = "", unit: str = "", detail: object = "") -> Row:
        ends = _ends(value) if isinstance(value, Estimate) else (value, None, None)
        return (figure, side, unit, detail, *ends)

    yield row("fights", result.fights)
    yield row("seed", result.seed)
    for side, rate in result.win_rates.items():
        yield row("wins", rate, side)
    yield row("draws", result.draw_rate)
    for objective in result.objectives:
        yield row("objective met", objective.met, objective.side, detail=objective.title)
    for character in result.characters:
        yield row("shot down", character.shot_down, character.side, character.name)
        yield row("dies", character.dies, character.side, character.name)
    if result.length is not None:
        yield row("length", result.length.mean, detail=result.length.period)
        for length, count in result.length.fights.items():
            yield row("ends in", count / result.fights, detail=length)
    if result.usage is not None:
        for use in result.usage.moves:
            yield row("times a move is made", use.per_fight, detail=use.name)
        for use in result.usage.rules:
            yield row("times a rule applies", use.per_fight, detail=use.rule)
    for unit in result.units:
        who = (unit.side, unit.name)
        yield row("tactics", None, *who, unit.tactics)
        yield row("destroyed", unit.destroyed, *who)
        yield row("disabled", unit.disabled, *who)
        if unit.withdrew:
            yield row("withdrew", unit.withdrew, *who)
        if unit.pilot_killed is not None:
            yield row("pilot killed", unit.pilot_killed, *who)
            yield row("pilot unknown", unit.pilot_unknown, *who)
        for weapon in unit.weapons:
            yield row("damage", weapon.damage, *who, weapon.name)
            if weapon.ammo_used is not None:
                yield row("ammo used", weapon.ammo_used, *who, weapon.name)


def _ends(estimate: Estimate) -> Row:
    return (estimate.value, estimate.low, estimate.high)


def _written(heading: Row, rows: Iterable[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(heading)
    writer.writerows([_cell(value) for value in row] for row in rows)
    written = text.getvalue()
    # Excel misreads accents without the mark, and scripts do not expect it.
    return written if written.isascii() else f"\ufeff{written}"


def _cell(value: object) -> object:
    """A spreadsheet runs text that begins like a formula, and some begin a new cell at a ;."""
    if isinstance(value, float):
        return round(value, 6)
    if not isinstance(value, str):
        return value
    pieces = value.split(";")
    return ";".join("'" * fold(piece).startswith(("=", "+", "-", "@")) + piece for piece in pieces)
