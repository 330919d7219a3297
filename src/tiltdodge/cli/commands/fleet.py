"""Commands for the fleet game alone."""

import sys
from typing import Annotated

import typer

from tiltdodge.cli.common import AsJson, print_json
from tiltdodge.cli.streams import styled

app = typer.Typer()


@app.command()
def break_even(
    fights: Annotated[int, typer.Option(help="Battles for each pairing.")] = 10_000,
    groups: Annotated[int, typer.Option(help="How many groups of the kind being priced.")] = 4,
    seed: Annotated[int, typer.Option(help="Fixes the dice.")] = 1,
    workers: Annotated[int | None, typer.Option(help="Processes; all cores by default.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find the Full Thrust points at which mecha groups break even with standard fighters."""
    from rich.progress import Progress

    from tiltdodge.fleet.analysis.break_even import FLEETS, KINDS, break_even

    quiet = not sys.stderr.isatty()
    with Progress(console=styled(stderr=True), transient=True, disable=quiet) as bar:
        task = bar.add_task("Fighting", total=len(KINDS) * len(FLEETS))
        prices = break_even(fights, seed, groups, workers, lambda: bar.advance(task))
    if as_json:
        print_json({"fights": fights, "groups": groups, "seed": seed, "prices": prices})
        return
    print(f"{'Points a group':<16}" + "".join(f"{n:>10}" for n in (*FLEETS, "mean", "default")))
    for price in prices:
        figures = "".join(f"{points:>10.1f}" for points in (*price.by_fleet.values(), price.points))
        print(f"{price.group:<16}{figures}{price.default:>10}")
