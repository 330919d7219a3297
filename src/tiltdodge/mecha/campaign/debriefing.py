"""CA-13, CA-14, CA-17: a fight's results are proposed, edited by the GM, and brought back."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.specs import Amount
from tiltdodge.errors import IllegalOrderError, InputError, StaleAnswerError
from tiltdodge.files.reading import convert
from tiltdodge.mecha.campaign import sheets
from tiltdodge.mecha.campaign.records import Character, Machine, Report, Text
from tiltdodge.mecha.campaign.roster import Roster
from tiltdodge.mecha.content import lasting
from tiltdodge.mecha.engine.specs import PilotSpec, Totals, WearSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.table.aftermath import Fate
from tiltdodge.mecha.table.veterans import Finished, Veteran
from tiltdodge.names import find, fold


class Result(Struct):
    """One character's. The GM may change all but the first four fields."""

    character: str
    name: str
    machine: str
    damage: list[str]
    """The machine's, in words."""
    machine_lost: bool
    fate: Fate
    wounds: dict[str, Amount]
    """What is left of each layer that is not whole, such as "hit points"."""
    kills: list[str]
    awards: list[tuple[str, int]]
    """How the proposed experience was reached."""
    xp: Amount


class Offer(Struct):
    """A machine to salvage, or a pilot to recruit with the machine that they still have."""

    unit: int
    name: str
    model: str
    take: bool = False


class Debriefing(Struct):
    fight: str
    seen: str
    title: str
    result: str
    characters: list[Result]
    salvage: list[Offer]
    recruits: list[Offer]
    text: Text = ""
    """For the journal."""


def propose(roster: Roster, after: Finished) -> Debriefing:
    if (earlier := roster.entry(after.id)) is not None:
        raise IllegalOrderError(f"This fight has already been debriefed, on {earlier.date}.")
    ours = _ours(roster, after)
    side, winner = ours[0].unit.side, after.fight.winner
    strangers = [each for each in after.veterans if not each.unit.pilot.spec.id]
    strangers = [
        each for each in strangers if each.unit.exists() and not each.unit.blueprint.unit.object
    ]
    salvage = [e for e in strangers if e.salvageable and after.holds_field(side)]
    recruits = [e for e in strangers if e.alive and (e.free or after.holds_field(side))]
    return Debriefing(
        after.id,
        after.stamp,
        after.title,
        "a draw" if winner is None else "won" if after.won(side) else "lost",
        [_result(roster, after, each) for each in ours],
        [_offer(each.unit) for each in salvage],
        [_offer(e.unit) for e in recruits if e.unit.side.backs(side) or not e.free],
    )


def apply(roster: Roster, after: Finished, debriefing: Debriefing | None) -> Debriefing:
    proposed = propose(roster, after)
    debriefing = convert(msgspec.to_builtins(debriefing or proposed), Debriefing)
    results = {result.character: result for result in debriefing.characters}
    if _subject(debriefing) != _subject(proposed):
        raise StaleAnswerError("That is stale: the fight or the roster has changed since then.")
    entry = roster.new_entry(after.id, debriefing.title, debriefing.text)
    entry.result = debriefing.result
    for veteran in _ours(roster, after):
        entry.reports.append(_bring_back(roster, veteran, results[veteran.unit.pilot.spec.id]))
    veterans = {each.unit.id: each for each in after.veterans}
    for offer in debriefing.salvage:
        if offer.take:
            entry.gains.append(f"{_salvage(roster, veterans[offer.unit]).name} is salvaged.")
    for offer in debriefing.recruits:
        if offer.take:
            entry.gains.append(f"{_recruit(roster, veterans[offer.unit]).sheet.name} joins.")
    roster.deployments.pop(after.id, None)
    roster.settings.ahead = [each for each in roster.settings.ahead if each.title != after.title]
    return debriefing


def _subject(debriefing: Debriefing) -> object:
    offers = [[offer.unit for offer in each] for each in (debriefing.salvage, debriefing.recruits)]
    return debriefing.seen, [result.character for result in debriefing.characters], offers


def _ours(roster: Roster, after: Finished) -> list[Veteran]:
    ours = [each for each in after.veterans if each.unit.pilot.spec.id in roster.characters]
    if not ours:
        raise InputError("no character of this campaign was deployed in that fight")
    return ours


def _offer(unit: Unit) -> Offer:
    return Offer(unit.id, unit.name, unit.blueprint.unit.mecha)


def _result(roster: Roster, after: Finished, veteran: Veteran) -> Result:
    unit = veteran.unit
    character = roster.characters[unit.pilot.spec.id]
    machine = roster.machines.get(unit.blueprint.unit.machine)
    afoot = roster.build(character.sheet, None)
    now, began = ((each.wear or WearSpec()).parts for each in (character.sheet, unit.pilot.spec))
    wounds = _summed(now, began, veteran.own_wear.parts, {p.name: p.maximum for p in afoot.parts})
    # Another mission, or the GM, may have settled their fate since this one began.
    fate = veteran.fate if character.present or veteran.fate == "dead" else character.fate
    awards = list(_awards(roster.book, after, veteran))
    return Result(
        character.sheet.id,
        character.sheet.name,
        machine.name if machine else "",
        lasting.in_words(unit, veteran.wear) if machine else [],
        machine is not None and not veteran.machine_kept,
        "wounded" if fate == "fit" and afoot.body.name in wounds else fate,
        wounds,
        ["an unseen enemy" if victim.hidden else victim.name for victim in veteran.kills],
        awards,
        max(0, sum(xp for _, xp in awards)),
    )


def experience_table(book: Rulebook) -> tuple[dict[str, int], list[tuple[int, str]]]:
    """What each deed is worth, and the kills among them from the least menace up."""
    rows = {fold(row.text("deed")): row for row in book.rows("experience")}
    kills = [(row.number("menace"), deed) for deed, row in rows.items() if "menace" in row.values]
    return {deed: row.number("xp") for deed, row in rows.items()}, sorted(kills)


def _awards(book: Rulebook, after: Finished, veteran: Veteran) -> Iterator[tuple[str, int]]:
    worth, menaces = experience_table(book)
    if veteran.unit.exists():
        yield "the mission", worth.get("mission", 0)
    for victim in veteran.kills:
        share = 100 * _toughness(victim) // _toughness(veteran.unit)
        if deeds := [deed for menace, deed in menaces if menace <= share]:
            yield f"{victim.name}: {deeds[-1]}", worth[deeds[-1]]
    for name, optional in after.objectives_met(veteran.unit.side):
        yield name, worth.get("optional objective" if optional else "objective", 0)
    if veteran.checks:
        yield f"checks and stunts: {veteran.checks}", veteran.checks * worth.get("check", 0)


def _toughness(unit: Unit) -> int:
    """In S.D.C., of which a point of M.D.C. is a hundred."""
    layers = unit.parts if unit.on_foot else [unit.body]
    return sum(part.maximum * (100 if part.mega else 1) for part in layers)


def _bring_back(roster: Roster, veteran: Veteran, result: Result) -> Report:
    character, unit = roster.characters[result.character], veteran.unit
    sheet = _with_figures(character.sheet, veteran)
    sheet.xp += result.xp
    sheet.wear = _on_foot(roster, sheet, replace(veteran.own_wear, parts=result.wounds))
    character.sheet, character.fate = sheet, result.fate
    character.kills += len(result.kills)
    character.missions += 1
    character.standing_orders = unit.standing_orders
    if machine := roster.machines.get(unit.blueprint.unit.machine):
        if result.machine_lost:
            roster.lose(machine)
        else:
            _wear_out(machine, veteran)
            sheets.settle_machine(roster, machine)
    if not character.present:
        sheets.assign(roster, character, None)
    told = {key: getattr(result, key) for key in Report.__struct_fields__}
    return Report(**told)


def _on_foot(roster: Roster, sheet: PilotSpec, wear: WearSpec) -> WearSpec:
    """Whoever is at 0 is kept at 1, since only their fate says whether they are dead."""
    unit = roster.build(replace(sheet, wear=None), None)
    layers = {part.name: part for part in unit.parts}
    left = {find(name, layers, "layer"): points for name, points in wear.parts.items()}
    parts = {p.name: max(points, int(p is unit.body)) for p, points in left.items()}
    return lasting.fitted(replace(wear, parts=parts), unit)


def _with_figures(sheet: PilotSpec, veteran: Veteran) -> PilotSpec:
    """Totals that the GM set in the fight are stated on the sheet, for that model or on foot."""
    model, totals = veteran.unit.blueprint.unit.mecha, veteran.totals
    if not totals:
        return replace(sheet)
    if veteran.unit.on_foot:
        return replace(sheet, on_foot=replace(sheet.on_foot or Totals(), **totals))
    key = next((name for name in sheet.in_machine if fold(name) == fold(model)), model)
    stated = replace(sheet.in_machine.get(key, Totals()), **totals)
    return replace(sheet, in_machine=sheet.in_machine | {key: stated})


def _wear_out(machine: Machine, veteran: Veteran) -> None:
    """If it has changed since it was deployed, as by another fight, this one's losses are added."""
    unit, wear = veteran.unit, veteran.wear
    now, began = machine.wear, unit.blueprint.unit.wear or WearSpec()
    parts = _summed(now.parts, began.parts, wear.parts, {p.name: p.maximum for p in unit.parts})
    if unit.body.name in parts:
        parts[unit.body.name] = max(1, parts[unit.body.name])
    machine.wear = replace(
        wear,
        parts=parts,
        ammo=_summed(now.ammo, began.ammo, wear.ammo, {w.name: w.capacity for w in unit.weapons}),
        disabled=wear.disabled + [name for name in now.disabled if name not in began.disabled],
        conditions=wear.conditions + [c for c in now.conditions if c not in began.conditions],
    )
    machine.stuck_in = veteran.stuck_in


def _summed(
    now: dict[str, int], began: dict[str, int], ended: dict[str, int], full: dict[str, int]
) -> dict[str, int]:
    left = {
        name: now.get(name, most) + ended.get(name, most) - began.get(name, most)
        for name, most in full.items()
    }
    return {name: max(0, count) for name, count in left.items() if count < full[name]}


def _salvage(roster: Roster, veteran: Veteran) -> Machine:
    machine = sheets.machine_from(roster, veteran.unit.blueprint)
    _wear_out(machine, veteran)
    return machine


def _recruit(roster: Roster, veteran: Veteran) -> Character:
    character = sheets.character_from(roster, veteran.unit.blueprint)
    wear = _on_foot(roster, character.sheet, veteran.own_wear)
    sheets.settle(roster, character, replace(character.sheet, wear=wear))
    if veteran.machine_kept and not veteran.salvageable and not veteran.unit.on_foot:
        sheets.assign(roster, character, _salvage(roster, veteran))
    return character
