"""Prints a campaign in the terminal."""

import textwrap
from collections.abc import Iterable

import msgspec
from rich import box
from rich.table import Table
from rich.text import Text

from tiltdodge.cli.screen import console
from tiltdodge.mecha.campaign.debriefing import Debriefing
from tiltdodge.mecha.campaign.history import Change
from tiltdodge.mecha.campaign.records import Entry
from tiltdodge.mecha.campaign.views import CampaignStatus, MachineView, SheetView, Total
from tiltdodge.mecha.engine.pilot import STATS


def _grid(heads: list[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for head in heads:
        table.add_column(head, overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    if table.rows:
        console.print("", table)


def _state(machine: MachineView) -> str:
    levels = [(machine.parts, machine.maximums), (machine.ammo, machine.capacity)]
    short = [f"{n} {left[n]}/{most[n]}" for left, most in levels for n in left if left[n] < most[n]]
    return ", ".join(short + machine.faults) or "ready"


def print_roster(status: CampaignStatus) -> None:
    console.print(Text(f"{status.name}, {status.date} ({status.rules})", "bold"))
    if not status.characters:
        print("There are no characters yet. `tiltdodge campaign add` rolls one up.")
    rows = []
    for c in status.characters:
        due = "" if c.next_level_at is None else f" of {c.next_level_at:,}"
        xp = f"{c.xp:,}{due}" + " (level earned)" * c.level_earned
        rows.append([c.name, c.player, c.level, xp, c.kills, c.fate])
    _grid(["Character", "Player", "Level", "Experience", "Kills", "Fate"], rows)
    _grid(["Machine", "Pilot", "State"], ([m.name, m.pilot, _state(m)] for m in status.machines))
    _grid(["Store", "Holds"], status.stores.items() if status.uses_stores else [])
    _grid(["Queued", "Days"], ([job.text, f"{job.days:g}"] for job in status.queue))
    _grid(["To debrief", "File"], ([each.title, each.file] for each in status.deployments))
    _grid(["Ahead", "Scenario", "Side"], ([c.title, c.scenario, c.side] for c in status.ahead))


def _worked(total: Total | None) -> str:
    if total is None:
        return ""
    workings = ", ".join(f"{item.label} {item.plus:+}" for item in total.workings)
    return f"{total.value} ({'stated' if total.stated else workings})".removesuffix(" ()")


def print_sheet(view: SheetView) -> None:
    apart = {"id", "portrait", "wear", "on_foot", "in_machine", "skills", "weapons", *STATS}
    for key, value in msgspec.to_builtins(view.sheet).items():
        if key not in apart:
            print(f"{key}: {', '.join(value) if isinstance(value, list) else value}")
    skills = [f"{s.name} {s.percent}%" if s.percent else s.name for s in view.sheet.all_skills]
    body = [f"{name} {left}/{most}" for name, (left, most) in view.body.items()]
    weapons = [weapon.name for weapon in view.sheet.weapons]
    for label, words in (("skills", skills), ("weapons", weapons), ("now", body)):
        if words:
            print(f"{label}: {', '.join(words)}")
    rows = ([s, _worked(view.on_foot[s]), _worked(view.in_machine.get(s))] for s in STATS)
    _grid(["Total", "On foot", f"In {view.machine}" if view.machine else ""], rows)


def print_debriefing(debriefing: Debriefing, preview: bool) -> None:
    print(f"{debriefing.title}: {debriefing.result}.")
    for result in debriefing.characters:
        state = "lost" if result.machine_lost else ", ".join(result.damage)
        lines = {
            "wounds": ", ".join(f"{name} {left} left" for name, left in result.wounds.items()),
            "kills": ", ".join(result.kills),
            "proposed": ", ".join(f"{deed} +{xp}" for deed, xp in result.awards),
            result.machine: state if result.machine else "",
        }
        told = [f"{label}: {words}" for label, words in lines.items() if words]
        print(f"\n{result.name} is {result.fate}, and gains {result.xp:,}.", *told, sep="\n  ")
    for verb, offers in (("salvage", debriefing.salvage), ("recruit", debriefing.recruits)):
        if names := [offer.name for offer in offers if preview or offer.take]:
            print(f"\n{'On offer with' if preview else 'Taken with'} --{verb}: {', '.join(names)}")


def print_journal(entries: list[Entry]) -> None:
    for entry in entries:
        lines = [
            f"{r.name}: {r.fate}, +{r.xp:,} experience"
            + f", kills: {len(r.kills)}" * bool(r.kills)
            + f", {r.machine} lost" * r.machine_lost
            for r in entry.reports
        ]
        print(f"{entry.date}  {entry.title}" + f": {entry.result}" * bool(entry.result))
        print(textwrap.indent("\n".join([*lines, *entry.gains, entry.text]), "  "))


def print_changes(changes: list[Change]) -> None:
    for change in changes:
        print(f"{change.id}. {change.text} ({change.by})", *change.details, sep="\n  ")
