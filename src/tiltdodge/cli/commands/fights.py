"""Commands that start, play and show a saved fight."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import tiltdodge
from tiltdodge.cli.common import (
    AsJson,
    FightPath,
    Rolls,
    Rules,
    ScenarioName,
    Seed,
    remark,
    report,
    scenario_named,
    unused,
)

if TYPE_CHECKING:
    from tiltdodge.table.table import Outcome, Table

app = typer.Typer()


def report_outcome(table: "Table", outcome: "Outcome", as_json: bool) -> None:
    status = table.status(lines=0)
    status.log = outcome.log
    # It would head the reply to every order. `new` and `show` print it.
    status.briefing = status.briefing if as_json else ""
    report(status, as_json)
    if outcome.left_over:
        remark(unused(outcome.left_over))


@app.command()
def new(
    scenario: ScenarioName,
    fight: FightPath,
    seed: Seed = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Start a saved fight and roll initiative."""
    with tiltdodge.Table.create(scenario_named(scenario, rules), fight, seed) as table:
        report(table.status(lines=None), as_json)


@app.command(context_settings={"ignore_unknown_options": True})
def do(
    fight: FightPath,
    order: Annotated[list[str], typer.Argument(help='Such as "Ash fire 4 missiles at Pod 2".')],
    rolls: Rolls = "",
    question: Annotated[int | None, typer.Option(help="Answer only this question.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give an order, answer a question or make an override, as the GM."""
    with tiltdodge.Table.open(fight) as table:
        faces = tiltdodge.read_faces(rolls)
        report_outcome(table, table.do(" ".join(order), rolls=faces, question=question), as_json)


@app.command()
def auto(
    fight: FightPath,
    steps: Annotated[int | None, typer.Option(min=0, help="Stop after so many actions.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play every unit, to the end or for some actions."""
    with tiltdodge.Table.open(fight) as table:
        report_outcome(table, table.auto(steps), as_json)


@app.command()
def undo(fight: FightPath, as_json: AsJson = False) -> None:
    """Take back the last order with its answers, or the last override."""
    with tiltdodge.Table.open(fight) as table:
        remark(f"Took back: {table.undo()}")
        report(table.status(lines=5), as_json)


@app.command()
def redo(fight: FightPath, as_json: AsJson = False) -> None:
    """Restore what the last undo took back."""
    with tiltdodge.Table.open(fight) as table:
        table.redo()
        report(table.status(lines=5), as_json)


@app.command()
def show(
    fight: FightPath,
    player: Annotated[str, typer.Option("--as", help='A player\'s name, or "public".')] = "GM",
    whole: Annotated[bool, typer.Option("--all", help="The whole log.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a fight's status and its recent log."""
    with tiltdodge.Table.open(fight) as table:
        viewer = tiltdodge.GM if player == "GM" else table.viewer(player)
        report(table.status(viewer, None) if whole else table.status(viewer), as_json)


@app.command()
def play(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|FIGHT")],
    save: Annotated[Path | None, typer.Option(help="Where to save a new fight.")] = None,
    seed: Seed = None,
    rules: Rules = None,
) -> None:
    """Fight in the terminal, with completion, history and the legal options listed."""
    from tiltdodge.cli.terminal import open_or_start, run

    with open_or_start(source, save, seed, rules) as table:
        run(table)
