"""Prints an imported stat block or sheet, for its reader to check against the page."""

from pathlib import Path
from typing import Any

import msgspec
from rich import box
from rich.table import Table
from rich.text import Text

from tiltdodge import limits
from tiltdodge.cli.screen import console
from tiltdodge.mecha.content.statblock.imported import ImportedMecha, damage_of
from tiltdodge.mecha.content.statblock.parts import ListedPart
from tiltdodge.mecha.content.statblock.sheet.imported import ImportedCharacter
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import ATTRIBUTES, Totals, WeaponSpec


def mecha_json(imported: ImportedMecha, path: Path | None) -> dict[str, Any]:
    weapons = [msgspec.to_builtins(w) | {"damage": damage_of(w)} for w in imported.mecha.weapons]
    found = {"kind": "mecha", **msgspec.to_builtins(imported)}
    return found | {"weapons": weapons, "file": path and str(path)}


def sheet_json(imported: ImportedCharacter) -> dict[str, Any]:
    """What the sheet does not state is null."""
    character = imported.character
    return {
        "kind": "character",
        **{key: getattr(character, key) or None for key in ("name", "level", "hit_points", "sdc")},
        "attributes": {key: getattr(character, key) for key in ATTRIBUTES},
        **msgspec.to_builtins(imported),
    }


def print_sheet(imported: ImportedCharacter) -> None:
    who = imported.character
    console.print(Text(who.name or "A character with no name", "bold"))
    facts = {
        "callsign {}": who.callsign,
        "{}": who.occ,
        "level {}": who.level,
        "{:,} experience": who.xp,
        "{} hit points": who.hit_points,
        "{} S.D.C.": who.sdc,
        "{} M.D.C.": who.mdc,
        "armor of {} M.D.C.": who.armor,
        "armor of {} S.D.C.": who.armor_sdc,
        "{} hand to hand": who.hand_to_hand,
        "{} training": " and ".join(who.trainings),
    }
    said = [wording.format(value) for wording, value in facts.items() if value]
    console.print(Text(", ".join(said + who.traits)), "")
    _print_table([{key.upper(): str(getattr(who, key) or "") for key in ATTRIBUTES}])
    seats = {"anywhere": who, "on foot": who.on_foot} | {
        f"in {m}": t for m, t in who.in_machine.items()
    }
    rows = {seat: _totals_cells(totals) for seat, totals in seats.items() if totals}
    _print_table([{"Totals": seat} | row for seat, row in rows.items() if any(row.values())])
    _print_table([{"Skill": s.name, "%": str(s.percent or "")} for s in who.all_skills])
    _print_table([_weapon_cells(weapon) for weapon in who.weapons])
    _print_review(imported)


def _totals_cells(totals: Totals) -> dict[str, str]:
    values = {stat: getattr(totals, stat) for stat in STATS}
    return {stat.title(): "" if value is None else str(value) for stat, value in values.items()}


def print_imported(imported: ImportedMecha, path: Path | None) -> None:
    mecha = imported.mecha
    console.print(Text(imported.name, "bold"))
    paces = [f"{name} {m.speed:,.0f} km/h ({m.mobility})" for name, m in mecha.modes.items()]
    facts = paces or [f"{mecha.speed:,.0f} km/h ({mecha.mobility})"]
    facts += [f"{mecha.height:g} m tall"] if mecha.height else []
    console.print(Text(", ".join(facts + mecha.traits)), "")
    _print_table([_part_cells(part) for part in imported.parts])
    _print_table([_weapon_cells(weapon) for weapon in mecha.weapons])
    _print_review(imported)
    saved = f'Saved in {path}. In a scenario, write: mecha = "{imported.name}"'
    console.print(Text(saved if path else "Not saved.", "bold cyan"), soft_wrap=True)


def _print_review(imported: ImportedMecha | ImportedCharacter) -> None:
    for heading, lines in (
        ("Guessed", imported.guesses),
        ("Not used, or only in part", imported.unread),
    ):
        if lines:
            console.print(Text(heading, "bold yellow"))
            console.print(Text("".join(f"  {line}\n" for line in lines)), soft_wrap=True)


def _part_cells(part: ListedPart) -> dict[str, str]:
    return {
        "Part": part.name,
        "Count": str(part.count) if part.counted else "",
        "M.D.C.": f"{part.mdc:,}" if part.mdc else f"{part.sdc:,} S.D.C.",
        "Role": "" if part.role == "other" else part.role,
        "To aim": f"-{part.penalty}" if part.penalty else "",
        "Footnote": part.footnote,
    }


def _weapon_cells(weapon: WeaponSpec) -> dict[str, str]:
    also = [f"{name} burst: {burst.rounds}" for name, burst in weapon.bursts.items() if weapon.ammo]
    also += [f"{weapon.size} {weapon.warhead}"] if weapon.kind == "missile" else []
    also += [f"volleys of {weapon.volley}"] if weapon.volley < limits.VOLLEY else []
    also += [f"{weapon.per_melee} a melee"] if weapon.per_melee else []
    also += [f"{weapon.strike:+} to strike"] if weapon.strike else []
    return {
        "Weapon": weapon.name,
        "Kind": weapon.kind,
        "Damage": damage_of(weapon),
        "Range": f"{weapon.range:,.0f} m" if weapon.range else "",
        "Ammo": f"{weapon.ammo:,}" if weapon.ammo else "",
        "Also": ", ".join(also),
    }


def _print_table(rows: list[dict[str, str]]) -> None:
    if any(any(row.values()) for row in rows):
        columns = [name for name in rows[0] if any(row[name] for row in rows)]
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for row in rows:
            table.add_row(*(Text(row[name], overflow="fold") for name in columns))
        console.print(table, "")
