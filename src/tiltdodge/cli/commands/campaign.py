"""Commands for a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import tiltdodge
from tiltdodge import InputError
from tiltdodge.cli.common import (
    AsJson,
    FightPath,
    Rules,
    ScenarioName,
    Seed,
    print_json,
    remark,
    report,
    rule_names,
    scenario_named,
)

app = typer.Typer()
group = typer.Typer(
    help="Characters and their machines, from fight to fight.", no_args_is_help=True
)
app.add_typer(group, name="campaign")

File = Annotated[Path, typer.Argument(metavar="FILE", help="A campaign.")]
Character = Annotated[str, typer.Argument(metavar="CHARACTER", help="A name or a callsign.")]
Machines = Annotated[
    str | None, typer.Argument(metavar="[MACHINE]", help="Its name or its pilot's; else all.")
]
Amount = Annotated[int | None, typer.Option(help="Only so many points or rounds.")]
Preview = Annotated[bool, typer.Option("--preview", help="Show it, and change nothing.")]
Keys = Annotated[list[str], typer.Argument(metavar="KEY=VALUE...")]


@contextmanager
def _changing(file: Path, as_json: bool) -> Iterator["tiltdodge.Campaign"]:
    """Afterwards it tells what changed or, with --json, how the campaign stands."""
    from tiltdodge.cli.roster import print_changes

    with tiltdodge.Campaign.open(file) as campaign:
        before = campaign.stamp
        yield campaign
        if as_json:
            print_json(campaign.status())
        elif campaign.stamp == before:
            print("Nothing was changed.")
        else:
            print_changes(campaign.changes(1))


def _show(campaign: "tiltdodge.Campaign", as_json: bool) -> None:
    from tiltdodge.cli.roster import print_roster

    (print_json if as_json else print_roster)(campaign.status())


def _pairs(words: list[str] | None, example: str) -> dict[str, str]:
    for word in words or []:
        if "=" not in word:
            raise InputError(f'"{word}" lacks an equals sign, as in {example}')
    return {key.strip(): value.strip() for key, value in (w.split("=", 1) for w in words or [])}


def _values(words: list[str]) -> dict[str, Any]:
    """A list or a table is written as in a file. Nothing after the sign takes the key away."""
    import tomllib

    def read(text: str) -> Any:
        try:
            return tomllib.loads(f"v = {text}")["v"] if text[:1] in ("[", "{") else text or None
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{text} is not valid TOML: {error}") from None

    return {key: read(text) for key, text in _pairs(words, "KEY=VALUE").items()}


@group.command()
def new(
    file: File,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="SCENARIO", help="One of its sides; or skull-flight."),
    ] = None,
    side: Annotated[str, typer.Option(help="That side.")] = "",
    name: Annotated[str, typer.Option(help="Its title; the file's name by default.")] = "",
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Start a campaign, empty or with one side's pilots and machines, or a bundled one."""
    from tiltdodge.mecha.campaign.stories import bundled

    story, source = (source, None) if source in bundled() else ("", source)
    if bool(source) != bool(side) and not story:
        raise InputError(f"--from takes {', '.join(bundled())}, or a scenario with a --side NAME")
    scenario = scenario_named(source, rules) if source else None
    chosen = None if source else rule_names(rules)
    with tiltdodge.Campaign.create(file, name, scenario, side, chosen, story or "") as campaign:
        _show(campaign, as_json)


@group.command()
def show(
    file: File,
    character: Annotated[str | None, typer.Argument(help="Show this one's sheet.")] = None,
    journal: Annotated[bool, typer.Option("--journal", help="Show the journal.")] = False,
    changes: Annotated[bool, typer.Option("--changes", help="Show the last changes.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the roster."""
    from tiltdodge.cli import roster

    with tiltdodge.Campaign.open(file) as campaign:
        if character:
            (print_json if as_json else roster.print_sheet)(campaign.sheet(character))
        elif journal:
            (print_json if as_json else roster.print_journal)(campaign.journal())
        elif changes:
            (print_json if as_json else roster.print_changes)(campaign.changes())
        else:
            _show(campaign, as_json)


@group.command()
def deploy(
    file: File,
    scenario: ScenarioName,
    fight: Annotated[Path, typer.Argument(metavar="FIGHT", help="The fight to start.")],
    side: Annotated[str, typer.Option(help="The side whose units they replace.")],
    going: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAME[=MACHINE]", help="Who goes; else all who are fit."),
    ] = None,
    seed: Seed = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Start a fight with the campaign's characters in it."""
    planned = scenario_named(scenario, rules)
    with tiltdodge.Campaign.open(file) as campaign:
        crew: dict[str, str | None] = {}
        for name, sign, machine in (word.partition("=") for word in going or []):
            crew[name] = machine if sign else campaign.sheet(name).machine
        notes = campaign.scenario_for(planned, side, crew or None).notes[len(planned.notes) :]
        with campaign.deploy(planned, side, fight, crew or None, seed) as table:
            for note in notes:
                remark(note)
            report(table.status(lines=None), as_json)


@group.command()
def debrief(
    file: File,
    fight: FightPath,
    preview: Preview = False,
    xp: Annotated[list[str] | None, typer.Option(metavar="NAME=N", help="Award this.")] = None,
    fate: Annotated[list[str] | None, typer.Option(metavar="NAME=FATE", help="Rule so.")] = None,
    salvage: Annotated[list[str] | None, typer.Option(help="Take this unit's machine.")] = None,
    recruit: Annotated[list[str] | None, typer.Option(help="Take this unit's pilot.")] = None,
    as_json: AsJson = False,
) -> None:
    """Bring a finished fight's results back, once."""
    from tiltdodge.cli.roster import print_debriefing
    from tiltdodge.files.reading import convert
    from tiltdodge.names import find

    with tiltdodge.Campaign.open(file) as campaign, tiltdodge.Table.open(fight) as table:
        proposed = campaign.preview(table)
        results = {result.name: result for result in proposed.characters}
        for key, given in (("xp", xp), ("fate", fate)):
            for name, value in _pairs(given, "Ash=300 or Ash=captured").items():
                result = find(campaign.sheet(name).sheet.name, results, "deployed character")
                setattr(result, key, convert(value, type(result).__annotations__[key], key))
        for names, offers in ((salvage, proposed.salvage), (recruit, proposed.recruits)):
            for name in names or []:
                find(name, {offer.name: offer for offer in offers}, "unit on offer").take = True
        if not preview:
            campaign.debrief(table, proposed)
        if as_json:
            print_json(proposed if preview else campaign.status())
        else:
            print_debriefing(proposed, preview)


@group.command()
def add(
    file: File,
    name: Annotated[str, typer.Argument(help="The new character's name.")],
    keys: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    sheet: Annotated[Path | None, typer.Option(help="A text file with their sheet.")] = None,
    mecha: Annotated[str, typer.Option(help="Give them a new machine of this model.")] = "",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Add a character, rolled up or read from a sheet. Keys such as level=3 have the last word."""
    from tiltdodge.files.reading import read_text, within
    from tiltdodge.mecha.campaign.sheets import edited
    from tiltdodge.mecha.content.statblock.sheet.imported import read_sheet

    character = tiltdodge.roll_up(name, seed)
    if sheet is not None:
        text = read_text(sheet)
        with within(sheet):
            imported = read_sheet(text)
        character = imported.character
        for line in imported.guesses + [f"Not read: {line}" for line in imported.unread]:
            remark(line)
    with _changing(file, as_json) as campaign:
        campaign.add_character(edited(character, {"name": name} | _values(keys or [])), mecha)


@group.command("set")
def set_keys(file: File, character: Character, keys: Keys, as_json: AsJson = False) -> None:
    """Change a sheet, as in: pp=18 strike=5 dodge="""
    with _changing(file, as_json) as campaign:
        campaign.edit_character(character, _values(keys))


@group.command()
def fate(
    file: File,
    character: Character,
    fate: Annotated[str, typer.Argument(help="fit, wounded, dead, captured or missing.")],
    as_json: AsJson = False,
) -> None:
    """Change a character's fate. To make them fit also heals them."""
    with _changing(file, as_json) as campaign:
        campaign.set_fate(character, fate)


@group.command()
def level(
    file: File,
    character: Character,
    preview: Preview = False,
    face: Annotated[int | None, typer.Option("--rolls", help="The D6 for hit points.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give a character their next level."""
    if not preview:
        with _changing(file, as_json) as campaign:
            campaign.level_up(character, face)
        return
    with tiltdodge.Campaign.open(file) as campaign:
        coming = campaign.next_level(character)
    if as_json:
        print_json(coming)
    else:
        heading = f"Level {coming.level}, {'earned' if coming.earned else 'not yet earned'}"
        print(heading, *coming.in_words(), sep="\n  ")


@group.command()
def give(
    file: File,
    character: Character,
    machine: Annotated[str, typer.Argument(help="One of the campaign's; with --new, a model.")],
    new: Annotated[bool, typer.Option("--new", help="A new one from the hangar.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give a character a machine."""
    with _changing(file, as_json) as campaign:
        if new:
            campaign.add_machine(machine, pilot=character)
        else:
            campaign.assign(character, machine)


@group.command()
def repair(
    file: File,
    machine: Machines = None,
    part: Annotated[str | None, typer.Option(help="Only this part or fault.")] = None,
    amount: Amount = None,
    as_json: AsJson = False,
) -> None:
    """Repair machines or, where time counts, queue the work."""
    with _changing(file, as_json) as campaign:
        campaign.repair(machine, part, amount)


@group.command()
def rearm(
    file: File,
    machine: Machines = None,
    weapon: Annotated[str | None, typer.Option(help="Only this weapon.")] = None,
    amount: Amount = None,
    as_json: AsJson = False,
) -> None:
    """Rearm machines or, where time counts, queue the work."""
    with _changing(file, as_json) as campaign:
        campaign.rearm(machine, weapon, amount)


@group.command()
def advance(file: File, days: int, as_json: AsJson = False) -> None:
    """Let days pass, in which the crew works and wounds heal."""
    with _changing(file, as_json) as campaign:
        campaign.advance(days)


@group.command()
def settings(file: File, keys: Keys, as_json: AsJson = False) -> None:
    """Set name, date, rules, uses_stores, uses_time, or stores={armor=500}."""
    values = _values(keys)
    rules = rule_names(values.pop("rules", None))
    with _changing(file, as_json) as campaign, campaign.session(write=True):
        if rules:
            campaign.set_rules(rules)
        campaign.configure(values)


@group.command()
def undo(
    file: File,
    change: Annotated[int | None, typer.Argument(help="An earlier edit of a sheet.")] = None,
    as_json: AsJson = False,
) -> None:
    """Take back the last change."""
    with tiltdodge.Campaign.open(file) as campaign:
        text = campaign.undo(change)
        print_json(campaign.status()) if as_json else print(f"Undone: {text}")


@group.command()
def redo(file: File, as_json: AsJson = False) -> None:
    """Restore what was last undone."""
    with _changing(file, as_json) as campaign:
        campaign.redo()
