"""Commands for what happens between fights: survivors go on, and airframes wear out."""

from pathlib import Path
from typing import Annotated

import typer

import tiltdodge
from tiltdodge.cli.common import (
    AsJson,
    FightPath,
    Rolls,
    Rules,
    ScenarioName,
    Seed,
    print_json,
    remark,
    report,
    rule_names,
    scenario_named,
    unused,
)

app = typer.Typer()


@app.command()
def carry(
    fight: FightPath,
    scenario: ScenarioName,
    into: Annotated[
        Path, typer.Argument(metavar="NEXT", help="The fight to start, or a scenario NAME.toml.")
    ],
    side: Annotated[
        list[str] | None, typer.Option(help="Whose survivors; the players' or winner's by default.")
    ] = None,
    join: Annotated[str, typer.Option(help="The side that unlisted survivors join.")] = "",
    new_side: Annotated[
        bool, typer.Option("--new-side", help="Their side may be one that the scenario lacks.")
    ] = False,
    repair: Annotated[bool, typer.Option("--repair", help="Mend all damage and faults.")] = False,
    rearm: Annotated[bool, typer.Option("--rearm", help="Refill all ammunition.")] = False,
    seed: Seed = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Take a finished fight's survivors, with their damage, into the next scenario."""
    from tiltdodge.files.library import locate
    from tiltdodge.mecha.content.rewrite import write_scenario
    from tiltdodge.mecha.table.survivors import carry_over

    planned = scenario_named(scenario, rules)
    with tiltdodge.Table.open(fight) as finished:
        carried = carry_over(finished, planned, side or (), repair, rearm, join, new_side)
    notes = carried.notes[len(planned.notes) :]
    if into.suffix.lower() == ".toml":
        write_scenario(carried, locate(scenario), into, rule_names(rules))
        if as_json:
            print_json({"scenario": str(into), "notes": notes})
        else:
            print(*notes, f"Wrote {into}.", sep="\n")
        return
    with tiltdodge.Table.create(carried, into, seed) as table:
        remark("\n".join(notes))
        report(table.status(lines=None), as_json)


@app.command()
def airframe(
    rounds: Annotated[int, typer.Argument(help="Rounds of hard flying, of 15 seconds each.")],
    piloting: Annotated[
        int | None, typer.Option(help="The pilot's skill in percent; else the mecha's usual one.")
    ] = None,
    mecha: Annotated[str, typer.Option(help="A mecha from the hangar.")] = "VF-1A",
    mode: Annotated[str | None, typer.Option(help="The mode that it sets out in.")] = None,
    space: Annotated[bool, typer.Option("--space", help="Fly in space, not in air.")] = False,
    tls: Annotated[bool, typer.Option(help="The pilot wears a life-support suit.")] = True,
    transforms: Annotated[int, typer.Option(help="Changes of mode along the way.")] = 0,
    interval: Annotated[int | None, typer.Option(help="Rounds between checks.")] = None,
    stress_on: Annotated[str, typer.Option(help="Also check on: takeoff,landing,transform")] = "",
    rules: Annotated[str, typer.Option(help="A house-rules file with airframe.")] = "airframe",
    as_pilot: Annotated[
        bool, typer.Option("--as-pilot", help="Show only what the pilot would know.")
    ] = False,
    seed: Seed = None,
    rolls: Rolls = "",
    as_json: AsJson = False,
) -> None:
    """Fly a worn airframe for some rounds, with no enemy, and see what fails."""
    from tiltdodge.cli.screen import print_log
    from tiltdodge.core.rulebook import Value
    from tiltdodge.mecha.table.sortie import fly_sortie

    options: dict[str, Value] = {} if interval is None else {"stress_interval": interval}
    if stress_on:
        options["stress_on"] = [*stress_on.replace(",", " ").split()]
    sortie = fly_sortie(
        rounds,
        mecha=mecha,
        piloting=piloting,
        mode=mode,
        in_space=space,
        tls=tls,
        transforms=transforms,
        rules=rule_names(rules),
        options=options,
        seed=seed,
        rolls=tiltdodge.read_faces(rolls),
        as_pilot=as_pilot,
    )
    if as_json:
        print_json(sortie)
    else:
        if sortie.log:
            print_log(sortie.log)
        fate = f", pilot {sortie.fate}" if sortie.fate else ""
        print(f"After round {sortie.rounds:,}: {sortie.out or 'still in service'}{fate}.")
        print(f"Faults: {', '.join(sortie.faults) or 'none'}.")
    if sortie.left_over:
        remark(unused(sortie.left_over))
