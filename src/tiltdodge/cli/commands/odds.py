"""Commands that roll dice, give odds and advise."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

import tiltdodge
from tiltdodge.cli import runs
from tiltdodge.cli.common import AsJson, FightPath, Rules, Seed, print_json, scenario_named
from tiltdodge.errors import InputError
from tiltdodge.games import Answer, game_named

app = typer.Typer()
_DICE = re.compile(r"[\s+-]*(\d|d\s*([\d%]|$))(?!.*\.toml)", re.IGNORECASE)
"""How dice begin, so that a mistake in them is not taken for the name of a scenario."""
Playouts = Annotated[int | None, typer.Option(help="How many times to play each one out.")]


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


@app.command(context_settings={"ignore_unknown_options": True})
def odds(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="DICE | SCENARIO ORDER | FIGHT [ORDER]",
            help='Such as 2D6x10, or first-contact "Ash fire 4 missiles at Pod 2".',
        ),
    ],
    defense: Annotated[
        str | None, typer.Option(help='Such as "dodge, roll". Without it, all are compared.')
    ] = None,
    player: Annotated[str, typer.Option("--as", help="In a saved fight, as this player.")] = "GM",
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Give the odds of dice, or of an attack in a scenario or a saved fight."""
    from tiltdodge.table.store import is_save

    source, order = words[0], " ".join(words[1:]).strip() or None
    if is_save(Path(source)):
        if rules is not None:
            raise InputError("a saved fight keeps its own rules; --rules is for a scenario")
        with tiltdodge.Table.open(source) as table:
            viewer = tiltdodge.GM if player == "GM" else table.viewer(player)
            _put(table.kind.odds(table, order, defense, viewer), as_json)
    elif player != "GM":
        raise InputError("--as is for a saved fight")
    elif _DICE.match(source) and not os.path.isfile(source):  # noqa: PTH113 - it never raises
        from tiltdodge.analysis.dice import dice_odds
        from tiltdodge.render.odds import dice_lines

        if defense is not None or rules is not None:
            raise InputError("--defense and --rules are for an attack, and these are dice")
        runs.put(dice_odds(" ".join(words)), dice_lines, as_json)
    else:
        scenario = scenario_named(source, rules)
        _put(game_named(scenario.game).odds(scenario, order, defense, tiltdodge.GM), as_json)


def _put(answer: Answer, as_json: bool) -> None:
    runs.put(answer.data, lambda _: answer.lines, as_json)


@app.command()
def advise(
    fight: FightPath,
    playouts: Playouts = None,
    seed: Annotated[int, typer.Option(help="For the playouts' dice, never the fight's.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Rank the present options of a saved fight by their chance of winning it."""
    from tiltdodge.render.odds import advice_lines

    with tiltdodge.Table.open(fight) as table:
        runs.put(table.kind.advise(table, playouts, seed), advice_lines, as_json)


@app.command()
def chances(
    fight: FightPath,
    playouts: Annotated[int, typer.Option(help="For each step that is shown.")] = 1_000,
    as_json: AsJson = False,
) -> None:
    """Show each side's chance of winning a saved fight, over its course so far."""
    from tiltdodge.render.odds import history_lines
    from tiltdodge.table.win_chances import win_history

    with tiltdodge.Table.open(fight) as table:
        runs.put(win_history(table, playouts, points=20), history_lines, as_json)
