"""A weapon's entry: what kind it is, how far it reaches and how often it fires."""

from typing import Literal, TypeVar

from tiltdodge import limits
from tiltdodge.combat.missiles import METERS_IN_FOOT
from tiltdodge.combat.modes import form_of
from tiltdodge.combat.specs import WeaponSpec
from tiltdodge.content.files import convert
from tiltdodge.content.statblock import bursts
from tiltdodge.content.statblock.figures import COUNT, DISTANCE, SPEED, kmh, meters, whole
from tiltdodge.content.statblock.outline import Armament
from tiltdodge.content.statblock.passage import SENTENCE_END, Match, Passage
from tiltdodge.content.statblock.words import KINDS, MODE, lowered, name_from

_Size = Literal["mini", "short", "medium", "long"]
_Name = TypeVar("_Name", bound=str)

_STAND_IN_RANGE = 600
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
_PER_MELEE = (
    rf"({COUNT})(?:\s(?!volley)[a-z]+){{0,2}}\s?"
    r"(?:per|an?|each|every|/)\s?(?:melee(?: round)?|round)"
)
_AS_PILOT = (
    r"(?:equal|same|as many|per|up) [^.;]{0,70}\b(?:attacks|actions|hand.to.hand)[a-z ]{0,30}"
)
_BLAST = r"\b(?:blast\s)?(?:radius|area)\b"


def read_weapon(weapon: Armament, modes: list[str]) -> WeaponSpec | None:
    """None for what does no damage, such as a smoke dispenser: it stays unread."""
    title = weapon.title
    counted = title.find(rf"\((?:x ?)?({COUNT})[^()]*\)|\bx ?(\d\d?)\b")
    leading = title.begins(rf"(?:a )?({COUNT}|\d\d?(?=x ))(?: ?x| of)? ")
    named = title.cut(leading.end() if leading else None)
    name = lowered(
        name_from(str(named.cut(end=counted.start()) if counted and counted[2] else named))
    )
    stated = counted or leading
    barrels = max(1, whole(stated[1] or stated[2]) if stated else 1)
    kind = _kind(weapon)
    spec = convert({"name": name or "weapon", "kind": kind or "gun"}, WeaponSpec)
    if spec.kind in ("gun", "beam"):
        rounds = bursts.read_bursts(weapon, spec)
    else:
        dice = (bursts.dice_of(*figure) for figure in bursts.damages(weapon))
        spec.damage = next(filter(None, dice), None)
    if spec.damage is None and not spec.bursts and spec.kind != "missile":
        title.block.guess(f"{spec.name}: no dice for its damage were found, so it is left out.")
        return None
    for found in title.find_all(rf"[^()]+(?![^()]*\))|\((?:x ?)?{COUNT}"):
        title.use(found)
    _range(weapon, spec)
    if spec.kind == "missile":
        _missile(weapon, spec, barrels)
    elif spec.kind in ("gun", "beam"):
        bursts.load(weapon, spec, rounds, barrels)
    if kind is None:
        spec.kind = "beam" if spec.ammo is None else "gun"
        title.block.guess(f"{spec.name}: taken as a {spec.kind}.")
    _handling(weapon, spec, modes)
    return spec


def _kind(weapon: Armament) -> str | None:
    if "warhead" in weapon.fields:
        return "missile"
    ranged = any(line.find(DISTANCE) for line in weapon.says("range"))
    for kind, source in KINDS.items():
        # A "claw cannon" is no claw.
        shoots = kind in ("blow", "blade") and ranged and weapon.title.find(KINDS["gun"])
        if weapon.title.find(source) and not shoots:
            return kind
    if any(line.find(KINDS["missile"]) for line in weapon.says("payload", "damage", "range")):
        return "missile"
    return None


def _first(lines: list[Passage], source: str) -> Match | None:
    return next(filter(None, (line.take(source) for line in lines)), None)


def _range(weapon: Armament, spec: WeaponSpec) -> None:
    block, stated = weapon.title.block, weapon.says("range")
    inline = [] if weapon.fields else weapon.description
    clauses = [c for line in inline for c in line.split(r"[,;]\s") if not c.find(_BLAST)]
    if found := _first(stated or clauses, DISTANCE):
        spec.range = round(meters(block, found))
    elif spec.kind in ("blow", "blade"):
        _first(stated, r"melee|close(?: combat)?|hand.to.hand|touch|reach")
    elif spec.kind != "missile":
        bare = _first(stated, r"(?<![\w,.])\d{1,3},?\d{1,3}(?=\W*\Z)")
        in_meters = any(line.find(r"\((?:m|meters)\)") for line in stated)
        spec.range = (
            round(whole(bare[0]) * (1 if in_meters else METERS_IN_FOOT))
            if bare
            else _STAND_IN_RANGE
        )
        if bare is None:
            remark = f"{spec.name}: no range was found; ours is {_STAND_IN_RANGE} m."
            block.guess(remark, f"the range of {spec.name}")
        elif not in_meters:
            block.guess(f"{spec.name}: its range of {bare[0]} is taken to be in feet.")


def _missile(weapon: Armament, spec: WeaponSpec, launchers: int) -> None:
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
    for line in weapon.says("blast"):
        spec.blast = round(meters(block, found), 1) if (found := line.take(DISTANCE)) else None
    for line in [*weapon.says("damage"), *weapon.description]:
        for found, words in line.shares(DISTANCE, _BLAST):
            if spec.blast is None and not block.used[found.start()] and words.take(_BLAST):
                words.use(found)
                spec.blast = round(meters(block, found), 1)
    if found := _first(weapon.says("speed"), SPEED):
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
        only_figures = line in weapon.says("rate") and not line.find(_PER_MELEE)
        for found in line.find_all(forms) or (line.find_all(listed) if only_figures else []):
            line.use(found)
            sizes += [whole(size[0]) for size in line.cut(*found.span()).find_all(COUNT)]
    if sizes and not _first(weapon.says("rate"), r"\ball\b|entire|any number"):
        spec.volley = max(1, min(max(sizes), limits.VOLLEY))


def _handling(weapon: Armament, spec: WeaponSpec, modes: list[str]) -> None:
    rates, described = weapon.says("rate"), [weapon.title, *weapon.description]
    if not _first(rates, _AS_PILOT) and (found := _first(rates, _PER_MELEE)):
        spec.per_melee = whole(found[1]) or None
    strike = r"([+-]) ?(\d\d?)(?:\s(?:to|on)\s(?:strike|hit)|\sstrike|(?=\W*\Z))"
    worded = [*weapon.says("bonus"), *(line for line in described if line.find("strike"))]
    if found := _first(worded, strike):
        spec.strike = int(found[1] + found[2])
    if spec.kind != "missile" and _first(described, r"hand[\s-]?(?:held|carried)"):
        spec.traits = ["hand held"]
    elif spec.kind in ("gun", "beam") and weapon.title.find(r"gun ?pod|rifle|pistol"):
        spec.traits = ["hand held"]
        weapon.title.block.guess(f"{spec.name}: taken to be hand held.")
    for sentence in (each for line in described for each in line.split(SENTENCE_END)):
        named = {form_of(found[0]) for found in sentence.find_all(MODE)}.intersection(modes)
        barred = sentence.find(r"\b(?:not|cannot|except|unavailable)\b")
        if named and (barred or sentence.find(r"\bonly\b")):
            spec.modes = [mode for mode in modes if (mode in named) != bool(barred)]
            weapon.title.block.guess(
                f"{spec.name}: used only as a {' or '.join(spec.modes or modes)}."
            )
