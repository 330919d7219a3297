"""The attack pipeline: strike, defenses, damage. Rules that need only some stages call those."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.events import EVERYONE, GM_ONLY
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import damage, turns
from tiltdodge.mecha.engine.attack import UNAIMED, Attack
from tiltdodge.mecha.engine.checks import add_conditions
from tiltdodge.mecha.engine.conditions import NEXT_STRIKE
from tiltdodge.mecha.engine.fight import FORCED_CRITICAL, FORCED_MISS, UNFORCED
from tiltdodge.mecha.engine.moves import BRACE, CLOSED, Defense, Order
from tiltdodge.mecha.engine.pilot import STRIKE
from tiltdodge.mecha.engine.specs import WeaponSpec
from tiltdodge.mecha.engine.weapons import Weapon

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit

STRIKE_ROLL: Final = Purpose("CL-5", "strike")
FIRES: Final = "{unit} fires {what} at {target}"
HITS: Final = "{unit} strikes {target} with {what}"


def launch(fight: Fight, attack: Attack) -> None:
    """Spend the ammunition and resolve the attack."""
    load(fight, attack)
    resolve(fight, attack, HITS if attack.weapon.melee else FIRES)


def load(fight: Fight, attack: Attack) -> None:
    attack.itemize(fight)
    attack.burst.scale(attack)
    attack.weapon.spend(attack.burst.rounds(attack.weapon) * attack.count)


def resolve(fight: Fight, attack: Attack, text: str) -> None:
    secret = attack.weapon.secret_strike
    if secret is None or not attack.unit.player:
        strike(fight, attack, STRIKE_ROLL, text)
    else:
        fight.tell(secret.rule, text, attack.unit, attack.target, what=attack.describe())
        strike(fight, attack, secret, text)
    follow_through(fight, attack)


def strike(fight: Fight, attack: Attack, why: Purpose, text: str) -> None:
    """Roll to strike, and log it with `text`. After a miss nothing is `incoming`."""
    unit = attack.unit
    bonus = strike_bonus(fight, attack)
    if unit.marks:
        unit.end_conditions(NEXT_STRIKE)
    attack.natural = fight.roller.die(why, unit.id, 20)
    attack.total = attack.natural + bonus.total
    for rule in fight.rules.strike_rolled.due(attack.cues()):
        rule.strike_rolled(fight, attack)
    if not attack.intercepting:
        fight.attacks += 1
        if not unit.spotted:
            unit.spotted = True
            fight.revision += unit.hidden
    if fight.log is not None:
        aim = "" if attack.aim is None else f" (aimed at the {attack.aim.name})"
        fight.tell(
            why.rule,
            text,
            unit,
            attack.target,
            what=attack.describe() + aim,
            bonus=bonus,
            total=attack.total,
            outcome=_verdict(attack),
            audience=GM_ONLY if why.secret else EVERYONE,
            unseen="" if attack.intercepting else "{unit} attacks {target}",
        )


def strike_bonus(fight: Fight, attack: Attack) -> Bonus:
    bonus = fight.bonus()
    for rule in fight.rules.strike_bonus.due(attack.cues()):
        rule.strike_bonus(fight, attack, bonus)
    if attack.handicap is not None:
        bonus.add(attack.handicap.value, attack.handicap.label, attack.handicap.rule)
    if attack.unit.is_altered(STRIKE):
        add_conditions(attack.unit, STRIKE, bonus)
    return bonus


def _verdict(attack: Attack) -> str:
    if attack.incoming == 0:
        return attack.remark or "a miss"
    if attack.intercepting:
        return attack.remark
    words = ["a critical strike" if attack.critical > 1 else "", attack.remark]
    return ", ".join(filter(None, words)) or ("a natural 20" if attack.natural == 20 else "")


def follow_through(fight: Fight, attack: Attack) -> None:
    """Everything after the strike roll."""
    close_in(fight, attack)
    conclude(fight, attack)


def close_in(fight: Fight, attack: Attack) -> None:
    """Everything between the strike roll and the damage."""
    attack.itemize(fight)
    if fight.forced != UNFORCED:
        _force(fight, attack)
    if attack.incoming > 0:
        for rule in fight.rules.attack_splits:
            rule.attack_splits(fight, attack)
        for rule in fight.rules.attack_nears.due(attack.cues()):
            rule.attack_nears(fight, attack)
        defend(fight, attack)


def conclude(fight: Fight, attack: Attack) -> None:
    if attack.incoming + attack.blocked > 0 and attack.target.active:
        if attack.unit is not attack.target:
            attack.target.last_attacker = attack.unit.id
        damage.land(fight, attack)
    for rule in fight.rules.attack_ends.due(attack.cues()):
        rule.attack_ends(fight, attack)


def defend(fight: Fight, attack: Attack) -> None:
    """G12, G13: let the target answer until it declines or nothing is left to answer."""
    target = attack.target
    while attack.stage < CLOSED and attack.incoming + attack.blocked > 0 and target.active:
        order = target.tactic.defend(fight, attack)
        if fight.forced != UNFORCED:
            _force(fight, attack)
            return
        if order is None:
            return
        defense = order.defense
        assert defense is not None
        paid = defense.cost(fight, attack, order)
        _pay(target, paid + turns.surcharge(fight, order))
        attack.stage = defense.leaves
        attack.defenses += 1
        defense.resolve(fight, attack, order, paid)


def defense_refusal(fight: Fight, attack: Attack, order: Order) -> str | None:
    """Why a defense that suits the unit is illegal now, as in `Maneuver.refusal`."""
    unit, defense = order.unit, order.defense
    assert defense is not None
    if defense.rank < attack.stage:
        return "it is too late for that: intercept, then dodge or parry, then roll (G12)"
    if unit.bans & defense.bans:
        return turns.BANNED
    reason = defense.refusal(fight, attack, order)
    if reason is not None:
        return reason
    if defense_cost(fight, attack, defense, order) > spendable(fight, unit):
        return "{unit} has too few actions left for that (G2)"
    if len(fight.rules.forbids_defense) > 0:
        reason = barred(fight, attack, defense.verb)
    return reason or turns.forbidden(fight, order)


def barred(fight: Fight, attack: Attack, verb: str) -> str | None:
    for rule in fight.rules.forbids_defense:
        reason = rule.forbids_defense(fight, attack, verb)
        if reason is not None:
            return reason
    return None


def defense_cost(fight: Fight, attack: Attack, defense: Defense, order: Order) -> i64:
    return defense.cost(fight, attack, order) + turns.surcharge(fight, order)


def spendable(fight: Fight, unit: Unit) -> i64:
    """G2: the actions that a unit may spend on defense."""
    if fight.rules.borrow_actions:
        return unit.actions + max(0, fight.rules.sequence.credit(fight, unit))
    return unit.actions


def _pay(unit: Unit, actions: i64) -> None:
    unit.actions -= actions
    if unit.actions < 0:
        unit.borrowed -= unit.actions
        unit.actions = 0


def _force(fight: Fight, attack: Attack) -> None:
    forced, fight.forced = fight.forced, UNFORCED
    attack.stage = CLOSED
    attack.blocked = attack.evaded = 0
    attack.incoming = 0 if forced == FORCED_MISS else attack.count
    attack.location = attack.aim
    if forced == FORCED_CRITICAL:
        attack.raise_critical(2, "GM")
    result = "misses" if forced == FORCED_MISS else "hits"
    fight.tell("GM", "The attack on {unit} {what}, as the GM rules", attack.target, what=result)


def impact(fight: Fight, unit: Unit, name: str, dice: Dice) -> Attack:
    """Harm that no one aimed, such as a fall: it can only be rolled with, on 14 or more (CL-10)."""
    known, text = fight.rules.impacts, str(dice)
    if (name, text) not in known:
        spec = WeaponSpec(name=name, kind="blow", damage=text)
        known[name, text] = Weapon(-1, spec, fight.rules.book)
    cause = known[name, text]
    attack = Attack(unit, unit, cause, cause.shot, 1, 0)
    attack.total = UNAIMED
    attack.stage = BRACE
    return attack
