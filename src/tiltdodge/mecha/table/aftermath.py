"""CA-10: what a finished fight has made of each character. A debriefing reads this."""

from typing import Final, Literal, NamedTuple, get_args

from msgspec.structs import replace

from tiltdodge.core.game import WITHDRAWN, Side
from tiltdodge.mecha.content.characters import USUAL_HIT_POINTS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.on_foot import PICKED_UP, acting_for
from tiltdodge.mecha.engine.specs import WearSpec
from tiltdodge.mecha.engine.tallies import PER_FIGHT, Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.campaign.stunts import STUNTS
from tiltdodge.mecha.rules.new_combat.critical_effects import WOUNDS
from tiltdodge.table.overrides import note

Fate = Literal["fit", "wounded", "dead", "captured", "missing"]
FATES: dict[str, Fate] = {fate: fate for fate in get_args(Fate)}
CHECKS_PASSED: Final = Tally("checks passed", PER_FIGHT)
CHECKS_FAILED: Final = Tally("checks failed", PER_FIGHT)
HIT_POINTS: Final = "hit points"
_GIVEN_UP = ("surrendered", "parked", "abandoned")


class Outcome(NamedTuple):
    unit: Unit
    """As it was deployed: the machine, or the character if they came on foot."""
    fate: Fate
    wounds: WearSpec
    """What they have left on foot. Hit points are never under 1."""
    kills: list[Unit]
    checks_passed: int
    checks_failed: int
    stunts: int
    """Those that came off."""


def outcomes(fight: Fight) -> list[Outcome]:
    return [outcome_of(fight, unit) for unit in fight.units if is_character(unit)]


def is_character(unit: Unit) -> bool:
    """Each character counts once, as the unit in which they were deployed."""
    return unit.machine is None and (unit.blueprint.has_character or unit.player != "")


def outcome_of(fight: Fight, unit: Unit) -> Outcome:
    selves = _selves(unit)
    counts = (CHECKS_PASSED, CHECKS_FAILED, STUNTS)
    return Outcome(
        unit,
        fate_of(fight, unit),
        _wounds(unit),
        [other for other in fight.units if _killed(selves, other)],
        *(sum(each.tallies[tally] for each in selves) for tally in counts),
    )


def holder(fight: Fight) -> Side | None:
    """The side that is left standing; or if enemies both are, the winner."""
    standing = [s for s in fight.sides if fight.strength[s.index] > 0 and not s.neutral()]
    if fight.winner is not None and any(side.backs(fight.winner) for side in standing):
        return fight.winner
    return standing[0] if standing and not fight.contested else None


def left_behind(unit: Unit) -> bool:
    """Whether it lies on the field, unable to leave. A pilot on foot cannot outrun machines."""
    if unit.active:
        return unit.machine is not None
    return unit.exists() and unit.out not in (WITHDRAWN, PICKED_UP)


def fate_of(fight: Fight, unit: Unit) -> Fate:
    if unit.ruled_fate:
        return FATES[unit.ruled_fate]
    now = acting_for(unit)
    if now.fate == "killed":
        return "dead"
    if left_behind(now):
        held = holder(fight)
        if held is not None and held.opposes(unit.side):
            return "captured"
        if held is None and fight.friends(unit.side) == 0:
            return "missing"
    return "wounded" if _wounds(unit).parts.keys() & {HIT_POINTS, "M.D.C."} else "fit"


def rule_fate(fight: Fight, unit: Unit, fate: str) -> None:
    """With no `fate`, the rules decide again."""
    character = unit.machine or unit
    character.ruled_fate = fate
    pilot = "{unit}" if character.on_foot else "{unit}'s pilot"
    ruling = f"rules that {pilot} ends the fight {fate}" if fate else f"leaves {pilot} to the rules"
    note(fight, ruling, character)


def _selves(unit: Unit) -> list[Unit]:
    return [unit] if unit.pilot_on_foot is None else [unit, unit.pilot_on_foot]


def _wounds(unit: Unit) -> WearSpec:
    sheet, body = unit.blueprint.pilot, unit if unit.on_foot else unit.pilot_on_foot
    wear = sheet.wear or WearSpec()
    parts, ammo = dict(wear.parts), wear.ammo
    if body is not None:
        parts = {part.name: part.left for part in body.parts if part.left < part.maximum}
        ammo = {w.name: w.ammo for w in body.weapons if w.ammo < w.capacity}
        # Whoever the GM spared has come through by the narrowest margin.
        if body.body.left == 0 or unit.fate == "spared":
            parts[body.body.name] = 1
    if unit.tallies[WOUNDS] and not (sheet.mdc or unit.on_foot):
        most = sheet.hit_points or USUAL_HIT_POINTS
        since = wear.parts.get(HIT_POINTS, most) - parts.get(HIT_POINTS, most)
        left = most - unit.tallies[WOUNDS] - since
        parts[HIT_POINTS] = max(1, min(left, parts.get(HIT_POINTS, most)))
    return replace(wear, parts=parts, ammo=ammo)


def _killed(attackers: list[Unit], victim: Unit) -> bool:
    """The last to hit an enemy has the kill. A machine and its pilot are one kill."""
    if victim.machine is not None or not victim.side.opposes(attackers[0].side):
        return False
    return any(
        not each.active and left_behind(each) and each.out not in _GIVEN_UP
        for each in _selves(victim)
        if each.hit_by in [attacker.id for attacker in attackers]
    )
