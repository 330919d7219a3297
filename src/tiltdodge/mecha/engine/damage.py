"""Damage: from the dice to the parts, and the end of a unit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from msgspec.structs import replace
from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.core.bonus import Bonus
from tiltdodge.core.choices import Prompt
from tiltdodge.core.events import Modifier
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.on_foot import CHARACTERS
from tiltdodge.mecha.engine.unit import DESTROYED

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.parts import Part
    from tiltdodge.mecha.engine.unit import Unit

DAMAGE_ROLL: Final = Purpose("G7", "damage")
LOCATION_ROLL: Final = Purpose("G8", "location")
SDC_IN_MD: Final = 100
DEATH: Final = Prompt(
    "C6", "The player's character in {unit} is about to die", ["confirm", "spare"], True
)
DEATH_OF_CHARACTER: Final = Prompt(DEATH.rule, DEATH.text, DEATH.options, True, "spare")


def land(fight: Fight, attack: Attack) -> None:
    for rule in fight.rules.attack_lands.due(attack.cues()):
        rule.attack_lands(fight, attack)
    target = attack.target
    if attack.incoming > 0:
        if attack.scattered and attack.location is None:
            attack.location = random_part(fight, target)
        amount = roll_damage(fight, attack, attack.incoming)
        strike_part(fight, attack, attack.location or target.surface, amount)
    if attack.block is not None and attack.blocked > 0:
        amount = attack.block.absorb(fight, attack, roll_damage(fight, attack, attack.blocked))
        if amount > 0:
            strike_part(fight, attack, target.surface, amount)


def roll_damage(fight: Fight, attack: Attack, count: i64) -> i64:
    """G7: sum the dice of `count` hits, apply every factor, and round once."""
    rolled = attack.rolled
    if not attack.shared:
        rolled = max(0, fight.roller.total(DAMAGE_ROLL, attack.unit.id, attack.burst.damage, count))
        attack.rolled += rolled
    changes = _changes(fight, attack, count) if len(fight.rules.damage_change) > 0 else None
    amount = _changed(attack, rolled, changes) if changes else attack.scaled(rolled)
    if fight.log is not None:
        factors = Bonus(True)
        factors.items = (attack.factors or []) + (changes or [])
        if attack.critical > 1:
            factors.items.insert(0, Modifier("critical", attack.critical_rule, 0, attack.critical))
        fight.tell("G7", "Damage", attack.unit, bonus=factors, total=amount)
    return amount


def _changes(fight: Fight, attack: Attack, count: i64) -> list[Modifier]:
    changes: list[Modifier] = []
    for rule in fight.rules.damage_change:
        change = rule.damage_change(fight, attack)
        if change is not None:
            changes.append(replace(change, plus=change.plus * count) if count > 1 else change)
    return changes


def _changed(attack: Attack, rolled: i64, changes: list[Modifier]) -> i64:
    """Each in turn. Users' factors can pass 64 bits, so this is worked in `int`."""
    times, over = int(rolled * attack.critical * attack.times), int(attack.over)
    for change in changes:
        over *= change.over
        times = max(0, times * change.times + change.plus * over)
    return min(limits.NUMBER, (2 * times + over - 1) // (2 * over))


def strike_part(fight: Fight, attack: Attack, part: Part, amount: i64) -> None:
    """Damage that is the attack's own, as against a splash or an after-effect."""
    target = attack.target
    before = target.taken
    for rule in fight.rules.shelters:
        amount = rule.shelters(fight, attack, part, amount)
        if amount == 0:
            return
    reached = _pierce(fight, target, part, amount, attack.burst.damage.sdc)
    if reached is None:
        return
    blame(target, attack)
    for rule in fight.rules.part_struck.due(attack.cues()):
        rule.part_struck(fight, attack, reached, amount)
    for rule in fight.rules.part_settled:
        rule.part_settled(fight, attack, reached, amount)
    attack.weapon.dealt += target.taken - before
    if reached.left == 0 and target.active:
        part_lost(fight, target, reached, attack)


def harm(fight: Fight, cause: Attack, part: Part, amount: i64) -> None:
    """Damage that was not aimed at the target of `cause`, but counts as a hit on it."""
    unit = cause.target
    reached = _pierce(fight, unit, part, amount, cause.burst.damage.sdc)
    if reached is not None:
        blame(unit, cause)
        for rule in fight.rules.part_settled:
            rule.part_settled(fight, cause, reached, amount)
        if reached.left == 0 and unit.active:
            part_lost(fight, unit, reached, cause)


def soak(fight: Fight, attack: Attack, parts: list[Part], amount: i64) -> i64:
    """Let each part in turn take all that it can, and return the rest."""
    for part in parts:
        amount = soak_one(fight, attack, part, amount)
    return amount


def soak_one(fight: Fight, attack: Attack, part: Part, amount: i64) -> i64:
    if amount <= 0 or part.left <= 0:
        return amount
    if attack.burst.damage.sdc and part.mega:
        wound(fight, attack.target, part, amount, attack)
        return 0
    held = part.left if part.mega or attack.burst.damage.sdc else -(-part.left // SDC_IN_MD)
    share = min(amount, held)
    strike_part(fight, attack, part, share)
    return amount - share


def wound(
    fight: Fight, unit: Unit, part: Part, amount: i64, attack: Attack | None, sdc: bool = False
) -> None:
    """CL-15, CL-16, G9. `amount` is M.D., unless `sdc` or the attack's dice say otherwise."""
    sdc = sdc or (attack is not None and attack.burst.damage.sdc)
    reached = _pierce(fight, unit, part, amount, sdc)
    if reached is not None and attack is not None and unit.active:
        blame(unit, attack)
    if reached is not None and reached.left == 0 and unit.active:
        part_lost(fight, unit, reached, attack)


def blame(unit: Unit, attack: Attack) -> None:
    if attack.unit is not unit:
        unit.hit_by = attack.unit.id


def _pierce(fight: Fight, unit: Unit, part: Part, amount: i64, sdc: bool) -> Part | None:
    """Take the damage off the part and any behind it. Returns the last one harmed."""
    part = part.exposed()
    if sdc and part.mega:
        fight.tell("CL-16", "S.D.C. damage cannot harm {unit}'s {what}", unit, what=part.name)
        return None
    unit.taken += amount
    while True:
        if not sdc and not part.mega:
            amount *= SDC_IN_MD
            sdc = True
        taken = amount if part.behind is None else min(amount, part.left)
        part.had = part.left
        part.left = max(0, part.left - taken)
        if fight.log is not None:
            _tell_wound(fight, unit, part, taken)
        amount -= taken
        if amount == 0 or part.behind is None:
            return part
        part = part.behind


def _tell_wound(fight: Fight, unit: Unit, part: Part, amount: i64) -> None:
    text = "{unit} takes {n} M.D. to the {what}" if part.mega else "{unit} loses {n} {what}"
    what = part.name if part.mega or unit.on_foot else f"S.D.C. from the {part.name}"
    lost = part.left == 0 and part is not unit.body and not unit.on_foot
    outcome = ("which is down" if part.role == "barrier" else "which is destroyed") if lost else ""
    fight.tell(
        "CL-15", text, unit, n=amount, what=what, outcome=outcome, figures=f"{part.left} left"
    )


def part_lost(fight: Fight, unit: Unit, part: Part, attack: Attack | None) -> None:
    # Ruling: no one survives the loss of the compartment around them.
    if part is unit.body or part.role == "pilot":
        destroy(fight, unit, attack, fatal=unit.on_foot or part.role == "pilot")
    else:
        cripple(fight, unit, part, attack)


def cripple(fight: Fight, unit: Unit, part: Part, attack: Attack | None) -> None:
    # A part that was gone before this wound is not lost twice.
    if unit.body.left > 0 and part.had > 0:
        for rule in fight.rules.part_lost:
            rule.part_lost(fight, unit, part, attack)


def destroy(fight: Fight, unit: Unit, attack: Attack | None, fatal: bool = False) -> None:
    """Unless it is `fatal`, the pilot's fate is left to the rules in force."""
    fight.take_out(unit, DESTROYED)
    if fight.log is not None:
        fight.tell("CL-15", "{unit} is down" if unit.on_foot else "{unit} is destroyed", unit)
    if unit.is_object:
        return
    if fatal:
        kill_pilot(fight, unit, "CL-15")
    for rule in fight.rules.unit_destroyed:
        rule.unit_destroyed(fight, unit, attack)


def kill_pilot(fight: Fight, unit: Unit, rule: str) -> None:
    """C6: the GM is warned before a player's character dies, and may spare them."""
    if unit.player and fight.ask(unit, _warning(fight)) == "spare":
        unit.fate = "spared"
        fight.tell(rule, "The GM spares the life of {unit}", unit, kind="override")
    else:
        unit.fate = "killed"
        fight.tell(rule, "{unit} is killed" if unit.on_foot else "{unit}'s pilot is killed", unit)


def _warning(fight: Fight) -> Prompt:
    """CA-10: bots that play on for everyone at a table do not give the GM's word."""
    return DEATH_OF_CHARACTER if CHARACTERS in fight.rules.book.rules else DEATH


def random_part(fight: Fight, unit: Unit) -> Part:
    """G8, our stand-in: the main body half the time and the other parts evenly, or by weight."""
    struck, others = unit.locations[0], 0
    for part in unit.locations:
        others += _weight(unit, part)
    if others == 0:
        return struck
    face = fight.roller.die(LOCATION_ROLL, unit.id, others + (unit.body_weight or others))
    for part in unit.locations:
        face -= _weight(unit, part)
        if face <= 0:
            struck = part
            break
    if fight.log is not None:
        text = "The hit on {unit} is placed"
        fight.tell("G8", text, unit, what=struck.name, outcome="on the {what}")
    return struck


def _weight(unit: Unit, part: Part) -> int:
    return part.weight if part.left > 0 or unit.on_foot else 0
