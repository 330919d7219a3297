"""Arguments and output that several commands share."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

if TYPE_CHECKING:
    from tiltdodge.core.scenario import Scenario
    from tiltdodge.table.status import Status

Rolls = Annotated[str, typer.Option(help="Faces of physical dice for the next rolls: 17,4")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
FightPath = Annotated[Path, typer.Argument(metavar="FIGHT", help="A saved fight.")]
ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a bundled scenario's name.")
]
Seed = Annotated[int | None, typer.Option(help="Fix the dice, so that a run can be repeated.")]
Rules = Annotated[
    str | None, typer.Option(help="Use these rules instead of the scenario's: classic,airframe")
]


def print_json(document: object) -> None:
    print(msgspec.json.encode(document).decode())


def remark(text: str) -> None:
    """Say something beside the result, where it cannot spoil JSON or a pipe."""
    print(text, file=sys.stderr)


def unused(faces: list[int]) -> str:
    return f"Rolls left over, and not used: {', '.join(map(str, faces))}"


def rule_names(rules: str | None) -> list[str]:
    """Joined by commas or, as `compare` needs, by plus signs."""
    names: list[str] = []
    for part in map(str.strip, (rules or "").split(",")):
        # A file's own name may hold a plus. Unlike `Path`, this never raises.
        whole = os.path.isfile(part)  # noqa: PTH113
        names += [part] if whole else filter(None, map(str.strip, part.split("+")))
    # A path on the command line is relative to here, not to the scenario.
    return [str(Path(name).resolve()) if Path(name).suffix else name for name in names]


def scenario_named(source: str, rules: str | None = None) -> Scenario:
    from tiltdodge import load_scenario

    names = rule_names(rules)
    scenario = load_scenario(source, **({"rules": names} if names else {}))
    for note in scenario.notes:
        remark(note)
    return scenario


def report(status: Status, as_json: bool) -> None:
    if as_json:
        print_json(status)
    else:
        from tiltdodge.cli.screen import print_status

        print_status(status)
