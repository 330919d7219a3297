"""A missile launcher's entry: its size and warhead, its payload and its volleys."""

from typing import Literal, TypeVar

from tiltdodge import limits
from tiltdodge.mecha.content.statblock import bursts
from tiltdodge.mecha.content.statblock.figures import (
    COUNT,
    DISTANCE,
    PER_MELEE,
    SPEED,
    kmh,
    meters,
    whole,
)
from tiltdodge.mecha.content.statblock.outline import Armament
from tiltdodge.mecha.content.statblock.passage import Passage, take_first
from tiltdodge.mecha.content.statblock.words import BLAST
from tiltdodge.mecha.engine.specs import WeaponSpec

_Size = Literal["mini", "short", "medium", "long"]
_Name = TypeVar("_Name", bound=str)

_STAND_IN_MISSILES = 4
_SIZES: dict[_Size, str] = {
    "mini": r"\b(?:mini|micro)",
    "short": r"\bshort[\s-]range|\bsrms?\b",
    "medium": r"\bmedium[\s-]range|\bmrms?\b",
    "long": r"\blong[\s-]range|\blrms?\b",
}
_LONGEST_REACH: dict[_Size, int] = {"mini": 2_000, "short": 20_000, "medium": 200_000}
_WARHEADS = {
    "armor piercing": r"armou?r[\s-]piercing|(?-i:\bAP\b)",
    "fragmentation": r"\bfrag(?:mentation)?\b",
    "plasma": r"\b(?:plasma|napalm)\b",
    "reflex": r"\breflex\b",
    "proton torpedo": r"\bproton\b",
    "multi-warhead": r"\bmulti[\s-]warhead",
    "high explosive": r"high[\s-]explosive|(?-i:\bHE\b)",
}


def read_missile(weapon: Armament, spec: WeaponSpec, launchers: int) -> None:
    block = weapon.title.block
    lines = [
        weapon.title,
        *weapon.says("warhead", "damage", "payload", "range"),
        *weapon.description,
    ]
    size, warhead = _earliest(lines, _SIZES), _earliest(lines, _WARHEADS)
    if size is None:
        fitting = (size for size, most in _LONGEST_REACH.items() if (spec.range or 5_000) <= most)
        size = next(fitting, "long")
        block.guess(f"{spec.name}: no size of missile is given; {size} is used.")
    spec.size = size
    spec.warhead = warhead or spec.warhead
    spec.blast = _blast(weapon)
    if found := take_first(weapon.says("speed"), SPEED):
        spec.speed = kmh(block, found)
    for line in weapon.says("damage", "range"):
        line.take(r"var(?:ies|iable)[a-z ]{0,30}|(?:as )?per missile")
    lacking = [key for key in ("damage", "range") if getattr(spec, key) is None]
    if lacking or warhead is None:
        charted = f", with the missile chart's {' and '.join(lacking)}" if lacking else ""
        block.guess(f"{spec.name}: taken as {size} {spec.warhead} missiles{charted}.")
    payload = bursts.read_payload(weapon, spec, launchers)
    if payload is not None:
        spec.ammo = payload[0]
    elif not any(line.find("unlimited") for line in weapon.says("payload")):
        spec.ammo = launchers if launchers > 1 else _STAND_IN_MISSILES
        remark = f"{spec.name}: no payload was found; ours is {spec.ammo}."
        block.guess(remark, f"the payload of {spec.name}")
    _volley(weapon, spec)
    if weapon.title.find(r"\bwings?\b"):
        spec.traits = ["wing mounted"]
        block.guess(f"{spec.name}: taken to hang from the wings.")


def _blast(weapon: Armament) -> float | None:
    block = weapon.title.block
    found = take_first(weapon.says("blast"), DISTANCE)
    for line in [*weapon.says("damage"), *weapon.description]:
        for figure, words in line.shares(DISTANCE, BLAST):
            if found is None and not block.used[figure.start()] and words.take(BLAST):
                found = figure
                words.use(found)
    return round(meters(block, found), 1) if found else None


def _earliest(lines: list[Passage], choices: dict[_Name, str]) -> _Name | None:
    for line in lines:
        found = {m.start(): name for name, source in choices.items() if (m := line.find(source))}
        if found:
            line.take(choices[found[min(found)]])
            return found[min(found)]
    return None


def _volley(weapon: Armament, spec: WeaponSpec) -> None:
    listed = rf"{COUNT}(?:(?:,? (?:or|and|to)\s|,\s?|-|/)(?:{COUNT}|\d+)){{0,12}}"
    forms = (
        rf"(?:volleys?|salvos?)(?: of|:)?\s(?:up to )?{listed}|\bpairs\b"
        rf"|{listed}(?: missiles?)? (?:at a time|at once|per volley)"
    )
    lines = [*weapon.says("rate"), *weapon.description]
    sizes = []
    for line in lines:
        only_figures = line in weapon.says("rate") and not line.find(PER_MELEE)
        for found in line.find_all(forms) or (line.find_all(listed) if only_figures else []):
            line.use(found)
            sizes += [whole(size[0]) for size in line.cut(*found.span()).find_all(COUNT)]
    if sizes and not take_first(weapon.says("rate"), r"\ball\b|entire|any number"):
        spec.volley = max(1, min(max(sizes), limits.VOLLEY))
