"""Commands that simulate."""

from typing import Annotated

import typer

import tiltdodge
from tiltdodge.cli import runs
from tiltdodge.cli.common import (
    AsJson,
    FightPath,
    Rules,
    ScenarioName,
    Seed,
    remark,
    report,
    rule_names,
    scenario_named,
)
from tiltdodge.cli.runs import AsCsv, Fights, Precision, Processes, Scheduler
from tiltdodge.errors import InputError

app = typer.Typer()
INTERRUPTED = 130
Many = list[str] | None


@app.command()
def sim(
    scenario: ScenarioName,
    fights: Fights = None,
    precision: Precision = None,
    seed: Seed = None,
    workers: Processes = None,
    scheduler: Scheduler = None,
    rules: Rules = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    usage: Annotated[
        bool, typer.Option("--usage", help="Also count each move and rule that came into play.")
    ] = False,
) -> None:
    """Fight a scenario many times, and report who wins and at what cost."""
    from tiltdodge.analysis.simulation import Interrupted, simulate
    from tiltdodge.render.reports import simulation_lines
    from tiltdodge.render.spreadsheets import simulation_csv

    runs.one_format(as_json, as_csv)
    loaded = scenario_named(scenario, rules)
    within = None if precision is None else runs.read_share(precision)
    try:
        with runs.progress_bar(fights if within is None else None) as progress:
            result = simulate(
                loaded,
                fights,
                seed,
                workers,
                progress,
                precision=within,
                scheduler=scheduler,
                usage=usage,
            )
    except Interrupted as stopped:
        result = stopped.report
    runs.put(result, simulation_lines, as_json, simulation_csv if as_csv else None)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


@app.command()
def replay(
    scenario: ScenarioName,
    fight: FightPath,
    seed: Annotated[int, typer.Option(help="The seed that the simulation reported.")],
    number: Annotated[int, typer.Option(help="Which of its fights, counted from 1.")] = 1,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Save one fight of a simulation, to read it or to play on from any point of it."""
    from tiltdodge.table import replay

    with replay.replay(scenario_named(scenario, rules), seed, number, fight) as table:
        report(table.status(lines=None), as_json)


@app.command()
def balance(
    scenario: ScenarioName,
    count: Annotated[
        str | None, typer.Option(metavar="UNIT", help="Find how many of this unit to field.")
    ] = None,
    level: Annotated[
        str | None, typer.Option(metavar="UNIT|SIDE", help="Find the level for these pilots.")
    ] = None,
    target: Annotated[str, typer.Option(help="The win chance to aim for.")] = "75%",
    side: Annotated[str | None, typer.Option(help="Whose; by default the players'.")] = None,
    fights: Fights = None,
    seed: Seed = None,
    workers: Processes = None,
    scheduler: Scheduler = None,
    rules: Rules = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Find how many enemies, or what pilot level, gives the players a chosen win chance."""
    from tiltdodge.analysis import balancing
    from tiltdodge.render.reports import balance_lines
    from tiltdodge.render.spreadsheets import balance_csv

    runs.one_format(as_json, as_csv)
    if count is not None and level is not None:
        raise InputError("choose either --count or --level")
    loaded = scenario_named(scenario, rules)
    with runs.progress_bar(None) as progress:
        result = balancing.balance(
            loaded,
            count if level is None else level,
            "count" if level is None else "level",
            runs.read_share(target),
            side=side,
            fights=fights,
            seed=seed,
            workers=workers,
            progress=progress,
            scheduler=scheduler,
        )
    runs.put(result, balance_lines, as_json, balance_csv if as_csv else None)


@app.command()
def compare(
    scenario: ScenarioName,
    rules: Annotated[
        Many, typer.Option(help="Rule sets or house-rules files: classic,frontiers+airframe")
    ] = None,
    option: Annotated[Many, typer.Option(help="An option's values: roll_cost=0,1")] = None,
    count: Annotated[Many, typer.Option(help="A unit's numbers: Pod=6,9,12")] = None,
    fights: Fights = None,
    precision: Precision = None,
    seed: Seed = None,
    workers: Processes = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Fight a scenario under several rule sets, option values or unit counts."""
    from tiltdodge.analysis import comparison
    from tiltdodge.analysis.variants import variants
    from tiltdodge.render.reports import comparison_lines
    from tiltdodge.render.spreadsheets import comparison_csv

    runs.one_format(as_json, as_csv)
    books = [rule_names(book) for given in rules or () for book in _listed(given)]
    options = {name: list(map(_value, values)) for name, values in map(_axis, option or ())}
    counts = {name: list(map(_count, values)) for name, values in map(_axis, count or ())}
    found = variants(scenario, books, options, counts)
    for note in dict.fromkeys(note for each in found.values() for note in each.notes):
        remark(note)
    within = None if precision is None else runs.read_share(precision)
    with runs.progress_bar(None) as progress:
        result = comparison.compare(
            found, fights, seed, workers, progress, precision=within, scheduler=scheduler
        )
    runs.put(result, comparison_lines, as_json, comparison_csv if as_csv else None)


def _listed(text: str, between: str = ",") -> list[str]:
    return [word.strip() for word in text.split(between) if word.strip()]


def _axis(text: str) -> tuple[str, list[str]]:
    name, _, values = text.rpartition("=")
    if not name.strip() or not _listed(values):
        raise InputError(f'cannot read "{text}". Write a name and its values, like Pod=6,9,12.')
    return name.strip(), _listed(values)


def _value(text: str) -> str | list[int | str]:
    return [*_listed(text, "+")] if "+" in text[1:] else text


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise InputError(f'"{text}" is not a number of units')
    return int(text)


@app.command()
def demo(
    scenario: ScenarioName = "first-contact", fights: Fights = None, seed: Seed = None
) -> None:
    """Watch bots fight a scenario once, then see who wins it over many fights."""
    with tiltdodge.Table.create(scenario_named(scenario), seed=seed) as table:
        table.auto()
        report(table.status(lines=None), as_json=False)
    print()
    sim(scenario, fights, seed=seed)
