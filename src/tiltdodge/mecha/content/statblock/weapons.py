"""A weapon's entry: what kind it is, how far it reaches and how often it fires."""

from tiltdodge.files.reading import convert
from tiltdodge.mecha.content.statblock import bursts
from tiltdodge.mecha.content.statblock.figures import COUNT, DISTANCE, PER_MELEE, meters, whole
from tiltdodge.mecha.content.statblock.missiles import read_missile
from tiltdodge.mecha.content.statblock.outline import Armament
from tiltdodge.mecha.content.statblock.passage import SENTENCE_END, Passage, take_first
from tiltdodge.mecha.content.statblock.words import (
    BLAST,
    KINDS,
    MODE,
    NATURAL,
    WEAPON,
    lowered,
    name_from,
    stems,
)
from tiltdodge.mecha.engine.missiles import METERS_IN_FOOT
from tiltdodge.mecha.engine.modes import form_of
from tiltdodge.mecha.engine.specs import WeaponSpec

_STAND_IN_RANGE = 600
_NO_RANGE = rf"{BLAST}|\bknock|\b(?:long|tall|wide)\W*\Z"
_AS_PILOT = (
    r"(?:equal|same|as many|per|up) [^.;]{0,70}\b(?:attacks|actions|hand.to.hand)[a-z ]{0,30}"
)
_STRIKE = r"([+-]) ?(\d\d?)(?:\s(?:to|on)\s(?:strike|hit)|\sstrike|(?=\W*\Z))"
_WITH_A_WEAPON = (
    r"\s(?:with|for|using|when (?:using|firing))\s(?!this|laser (?:target|sight))"
    rf"(?:(?:the|its|an?)\s)?(?P<weapon>(?:[\w-]+\s){{0,3}}?[\w-]*?(?:{WEAPON})(?:\s"
    rf"(?:pod|{WEAPON}))?)"
)
_ANOTHERS = (
    r"\b(?:dodge|initiative|called shots? (?:on|at|against)|small target|victims?"
    r"|blind\w*)\b"
)
_OTHER_LABEL = r"(?<=\n)\W*(?!\w* ?(?:bonus|strike|aim|note|special))[^\W\d][^:\n]{0,40}:"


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
        read_missile(weapon, spec, barrels)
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
    return "blow" if weapon.title.find(NATURAL) and not ranged else None


def _range(weapon: Armament, spec: WeaponSpec) -> None:
    block, stated = weapon.title.block, weapon.says("range")
    inline = [] if weapon.fields else weapon.description
    clauses = [c for line in inline for c in line.split(r"[,;]\s") if not c.find(_NO_RANGE)]
    if found := take_first(stated or clauses, DISTANCE):
        spec.range = round(meters(block, found))
    elif spec.kind in ("blow", "blade"):
        take_first(stated, r"melee|close(?: combat)?|hand.to.hand|touch|reach")
    elif spec.kind != "missile":
        bare = take_first(stated, r"(?<![\w,.])\d{1,3},?\d{1,3}(?=\W*\Z)")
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


def _handling(weapon: Armament, spec: WeaponSpec, modes: list[str]) -> None:
    rates, described = weapon.says("rate"), [weapon.title, *weapon.description]
    if not take_first(rates, _AS_PILOT) and (found := take_first(rates, PER_MELEE)):
        spec.per_melee = whole(found[1]) or None
    _strike(weapon, spec)
    if spec.kind != "missile" and take_first(described, r"hand[\s-]?(?:held|carried)"):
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


def _strike(weapon: Armament, spec: WeaponSpec) -> None:
    """Not every bonus that stands under a weapon is that weapon's."""
    described = [line for line in [weapon.title, *weapon.description] if line.find("strike")]
    for line in [*weapon.says("bonus"), *(d for d in described if not d.begins(_OTHER_LABEL))]:
        for sentence in line.split(SENTENCE_END):
            found = sentence.find(_STRIKE)
            if found and not sentence.find(f"{_ANOTHERS}|{_STRIKE}{_WITH_A_WEAPON}"):
                sentence.use(found)
                spec.strike = int(found[1] + found[2])
                return


def give_named_bonuses(text: Passage, weapons: list[WeaponSpec]) -> None:
    """As in "+2 to strike with the gun pod", wherever that stands."""
    for found in text.find_all(_STRIKE + _WITH_A_WEAPON):
        for weapon in weapons:
            if (
                found[1] == "+"
                and stems(found["weapon"]) <= stems(weapon.name)
                and not weapon.strike
            ):
                text.use(found)
                weapon.strike = int(found[2])
