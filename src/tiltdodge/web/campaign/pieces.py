"""Characters, machines and the journal, as the GM and the players both see them."""

import datetime
from collections.abc import Callable, Iterable

from tiltdodge.errors import InputError
from tiltdodge.mecha.campaign.records import Entry
from tiltdodge.mecha.campaign.views import CharacterView, MachineView
from tiltdodge.mecha.table.scene import state_at
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.numbers import number_or_text
from tiltdodge.web.kit.widgets import meter, tag
from tiltdodge.web.mecha import diagram

_TONES = {"fit": "good", "wounded": "warn", "won": "good", "a draw": "warn"}


def whole_number(text: str, label: str) -> int | None:
    """None if nothing was typed."""
    number = number_or_text(text.strip()) if text.strip() else None
    if not isinstance(number, int | None):
        raise InputError(f'{label}: enter a whole number, not "{text}".')
    return number


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def outcome(word: str) -> Node:
    """A character's fate, or a mission's result."""
    return tag(word, _TONES.get(word, "bad"))


def face(name: str, portrait: str) -> Node:
    if portrait:
        return el("img.face", src=portrait, alt=f"Portrait of {name}", loading="lazy")
    words = name.split()
    return el(".face", (word[0] for word in words[:1] + words[1:][-1:]), aria_hidden="true")


def experience(character: CharacterView) -> Node:
    due = character.next_level_at
    return el(
        ".gauge",
        el("b", "Level ", character.level),
        el("span.numbers", character.xp, due is not None and [" / ", due], " XP"),
        meter(min(1, character.xp / due) if due else 1),
    )


def gauge(name: str, left: int, most: int) -> Node:
    share = left / most if most else 1
    figures = el("span.numbers", el("b", left), " / ", most)
    return el(".gauge", el("span", name), figures, meter(share, state_at(share)))


def damaged(machine: MachineView) -> list[str]:
    return [part for part, left in machine.parts.items() if left < machine.maximums[part]]


def spent(machine: MachineView) -> list[str]:
    return [weapon for weapon, left in machine.ammo.items() if left < machine.capacity[weapon]]


def condition(machine: MachineView, whole: bool = False) -> Node:
    """Its main body and all that is short; or if `whole`, all of its ammunition too."""
    looks = {
        part: state_at(left / machine.maximums[part]) if left else "lost"
        for part, left in machine.parts.items()
    }
    parts = dict.fromkeys([*list(machine.parts)[:1], *damaged(machine)])
    weapons = machine.ammo if whole else spent(machine)
    return el(
        ".airframe",
        diagram.figure(machine.name, machine.chassis, machine.roles, looks),
        el(
            ".gauges",
            (gauge(part, machine.parts[part], machine.maximums[part]) for part in parts),
            (gauge(f"ammo: {w}", machine.ammo[w], machine.capacity[w]) for w in weapons),
            el(".tags", (tag(fault, "bad") for fault in machine.faults)),
        ),
    )


def journal(entries: Iterable[Entry], tools: Callable[[Entry], Child] = lambda entry: None) -> Node:
    return el("ol.journal", (_entry(entry, tools(entry)) for entry in entries))


def _entry(entry: Entry, tools: Child) -> Node:
    reports = [
        el(
            "li",
            el("b", report.name),
            report.fate != "fit" and outcome(report.fate),
            report.machine_lost and tag(f"lost {report.machine}", "bad"),
            report.kills and el("span", "downed ", ", ".join(report.kills)),
            el("span.numbers", "+", report.xp, " XP"),
        )
        for report in entry.reports
    ]
    return el(
        "li",
        el(
            "header",
            el("h3", entry.title),
            entry.result and outcome(entry.result),
            el("time", day(entry.date)),
            tools,
        ),
        entry.text and el("p.prose", entry.text),
        reports and el("ul", reports),
        (el("p.small", gain) for gain in entry.gains),
    )
