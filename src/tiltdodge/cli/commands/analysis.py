"""Commands that roll dice and simulate."""

import sys
from typing import Annotated

import typer

import tiltdodge
from tiltdodge.cli.common import (
    AsJson,
    Rules,
    ScenarioName,
    Seed,
    print_json,
    remark,
    scenario_named,
)

app = typer.Typer()


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    dice: Annotated[list[str], typer.Argument(help="Such as 2D6x10+20.")],
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice, written as in the books."""
    result = tiltdodge.roll(" ".join(dice), seed)
    faces = [die.face for die in result.dice]
    if as_json:
        print_json({"dice": result.notation, "faces": faces, "total": result.value})
    else:
        print(f"{result.notation} [{' '.join(map(str, faces))}] = {result.value}")


@app.command()
def sim(
    scenario: ScenarioName,
    fights: Annotated[int, typer.Option(help="How many times to fight it.")] = 10_000,
    seed: Seed = None,
    workers: Annotated[int | None, typer.Option(help="Processes; all cores by default.")] = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Fight a scenario many times, and report who wins."""
    from rich.console import Console
    from rich.progress import Progress

    from tiltdodge.build import SLOW_BUILD

    loaded = scenario_named(scenario, rules)
    quiet = not sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=quiet) as bar:
        task = bar.add_task("Fighting", total=fights)
        result = tiltdodge.simulate(loaded, fights, seed, workers, lambda n: bar.advance(task, n))
    if not result.compiled:
        remark(SLOW_BUILD)
    if as_json:
        print_json(result)
        return
    print(
        f"{loaded.title}: {result.fights:,} fights in {result.seconds:.2f} s (seed {result.seed})"
    )
    for side, wins in [*result.wins.items(), ("Draws", result.draws)]:
        print(f"  {side:<20} {wins / result.fights:7.1%} {wins:>12,}")
