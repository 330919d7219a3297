"""A character's sheet as it is read and printed."""

from collections.abc import Callable
from functools import partial

from tiltdodge.core.english import counted
from tiltdodge.mecha.campaign.views import CharacterView, MachineView, SheetView, Total
from tiltdodge.mecha.engine.specs import ATTRIBUTES, PilotSpec, WeaponSpec
from tiltdodge.render.lines import modifier
from tiltdodge.web.campaign import pieces
from tiltdodge.web.kit.forms import label_of, shown
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import card, grid, note, tag
from tiltdodge.web.mecha.sheet import written

State = Callable[[str, bool, str], object]
"""Is given a total's name, whether it is that on foot, and what was typed for it."""


def draw(view: SheetView, character: CharacterView, machine: MachineView | None) -> Node:
    sheet = view.sheet
    scores = [
        el("", el("dt", label_of((name,))), el("dd", getattr(sheet, name) or "—"))
        for name in ATTRIBUTES
    ]
    body = [
        pieces.gauge(sheet.armor_name or name if "armor" in name else name, *points)
        for name, points in view.body.items()
    ]
    skills = [
        el("li", el("span", skill.name), skill.percent is not None and el("b", f"{skill.percent}%"))
        for skill in sheet.all_skills
    ]
    arms = grid(
        ["Weapon", "Damage", "Range", "Ammo"], map(partial(_arm, sheet), sheet.weapons), "Arms"
    )
    return el(
        ".record",
        _head(sheet, character),
        el("dl.scores", scores),
        el(
            ".halves",
            el(
                ".stack",
                card("Combat", totals(view)),
                bool(sheet.weapons) and card("Weapons", arms),
            ),
            el(
                ".stack",
                card("Body", el(".gauges", body)),
                machine is not None
                and card(machine.name, pieces.condition(machine, True), tools=tag(machine.model)),
            ),
        ),
        skills and card("Skills", el("ul.skills", skills)),
        sheet.notes and card("Notes", el("p.prose.notes", sheet.notes)),
    )


def totals(view: SheetView, state: State | None = None) -> Child:
    """Each with where it comes from. With `state`, each has a field that overrides it."""
    places = {f"In {view.machine}": view.in_machine} if view.machine else {}
    places["On foot"] = view.on_foot

    def cell(place: str, stat: str) -> Child:
        if view.machine and place == "On foot" and stat in ("piloting", "sensors"):
            return None
        total = places[place][stat]
        figure = el("b.sum", written(stat, total.value))
        if state is not None:
            figure = el(
                "input",
                value=str(total.value) if total.stated else "",
                placeholder=written(stat, total.value),
                on=partial(state, stat, place == "On foot"),
                aria_label=f"{stat} {place[0].lower()}{place[1:]}",
            )
        return el(".sourced", figure, _source(total))

    rows = ([stat, *(cell(place, stat) for place in places)] for stat in view.on_foot)
    how = state and note("Type over a total to state it. Empty it, and the rules derive it again.")
    return [el(".sums", grid(["Total", *places], rows, "Totals")), how]


def _source(total: Total) -> Node:
    if total.stated:
        return tag("stated", "warn")
    rules = ", ".join(dict.fromkeys(item.rule for item in total.workings))
    return el("span.small", ", ".join(map(modifier, total.workings)), title=rules or None)


def _head(sheet: PilotSpec, character: CharacterView) -> Node:
    schooling = [sheet.hand_to_hand and f"hand to hand: {sheet.hand_to_hand}", *sheet.trainings]
    career = [
        counted(character.missions, "mission"),
        counted(character.kills, "kill"),
    ]
    about = [sheet.occ, sheet.player and f"played by {sheet.player}", *career]
    return el(
        "header",
        pieces.face(sheet.name, sheet.portrait),
        el(
            ".stack",
            el("h1", sheet.name, sheet.callsign and [" ", el("span", f"“{sheet.callsign}”")]),
            el("p", " · ".join(filter(None, about))),
            el(".tags", pieces.outcome(character.fate), map(tag, filter(None, schooling))),
            pieces.experience(character),
        ),
    )


def _arm(sheet: PilotSpec, weapon: WeaponSpec) -> list[Child]:
    bursts = [f"{name} {burst.damage}" for name, burst in weapon.bursts.items()]
    left = sheet.wear.ammo.get(weapon.name, weapon.ammo) if sheet.wear else weapon.ammo
    damage = ", ".join(filter(None, [shown(weapon.damage), *bursts]))
    return [weapon.name, damage, f"{weapon.range:,.0f} m" if weapon.range else None, left]
