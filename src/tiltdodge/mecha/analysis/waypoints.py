"""Where the paths of an attack's walk may meet, and what must then be equal."""

from operator import attrgetter
from typing import Final, final

from tiltdodge.core.bonus import Bonus
from tiltdodge.dice.exact import NO_SCOPE, ExactRoller, Watcher
from tiltdodge.dice.roller import NOBODY
from tiltdodge.mecha.analysis.scattered_hits import limbs_before, limbs_only_soak
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import CLOSED
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import UNIT_IN_PLAY, Unit
from tiltdodge.mecha.engine.weapons import Weapon

_OF_UNIT: Final = attrgetter("out", "mode", *UNIT_IN_PLAY)
_NAME: Final = attrgetter("effect.name")
_SECOND_ATTACK: Final = -1


@final
class Waypoints(Watcher):
    """Paths meet after a shot at a volley, as an attack lands, and before missiles turn back.

    The built-in rules keep nothing from a roll but in the fight and its attacks, and do not look at
    the strike once an attack lands. So there, paths meet whatever was rolled to strike. Nothing is
    assumed of a plug-in, or of a house rule on damage.
    """

    def __init__(self, fight: Fight, target: Unit, point: int) -> None:
        self.fight = fight
        self.target = target
        self.point = point
        """What each point of damage adds to the result."""
        rules = fight.rules
        self.plain = len(rules.damage_change) == 0 and all(map(built_in, rules.all))
        self.firer: Unit | None = None
        self.parties: list[Unit] = []
        """The target, and those whose fate may bear on it."""
        self.seen = 0
        """The flags of the result, so far."""
        self.attacks: list[Attack] = []
        self.landed: Attack | None = None
        """The last of them to land or to end."""
        self.ended: Attack | None = None
        self.aside = False
        """The target's reply is landing on a firer who is no party."""
        self.whole = NO_SCOPE
        self.defended: Attack | None = None
        self.defense = NO_SCOPE
        """The scope of the defenses against `defended`."""
        self.shots = 0

    def reset(self) -> None:
        self.attacks.clear()
        self.landed = self.ended = self.defended = None
        self.aside = False
        self.whole = NO_SCOPE

    def meet(self, firer: Unit) -> None:
        if self.firer is None:
            self.firer, target = firer, self.target
            ids = [each.other for unit in (target, firer) for each in unit.conditions]
            ids += [target.id, target.carried_by]
            self.parties = [unit for unit in self.fight.units if unit.id in ids]

    def strike_nears(self) -> None:
        """Whatever the order rolled before its first strike sets its runs apart."""
        roller = self.fight.roller
        if self.whole == NO_SCOPE and isinstance(roller, ExactRoller):
            self.whole = roller.scope()

    def defense_nears(self, attack: Attack) -> None:
        roller = self.fight.roller
        if not isinstance(roller, ExactRoller):
            return
        self.strike_nears()
        if attack is not self.defended:
            self.defended, self.defense = attack, roller.scope()
        elif attack.intercepts > self.shots and roller.halts():
            roller.arrive((self.defense, "defense"))
        self.shots = attack.intercepts

    def attack_lands(self, attack: Attack) -> None:
        roller = self.fight.roller
        if not isinstance(roller, ExactRoller) or attack not in self.attacks:
            return
        self.landed = attack
        self.aside = attack.target is self.firer and not self._bears(attack.target)
        if not self.aside and (self.plain or attack is self.defended) and roller.halts():
            roller.arrive((self.whole if self.plain else self.defense, self.attacks.index(attack)))

    def attack_ends(self, attack: Attack) -> None:
        if attack in self.attacks:
            self.landed, self.ended, self.aside = attack, attack, False

    def missiles_return(self) -> None:
        roller = self.fight.roller
        self.reset()
        self.whole = _SECOND_ATTACK
        if isinstance(roller, ExactRoller) and roller.halts():
            roller.arrive(_SECOND_ATTACK)

    def heeds(self, who: int) -> bool:
        if self.aside or who == NOBODY:
            return not self.aside
        unit = self.fight.units[who]
        return unit is self.firer or self._bears(unit)

    def _bears(self, unit: Unit) -> bool:
        """Once something has landed, bystanders have no more say.

        Nor has the firer, unless by cover, a blast or a second attack.
        """
        if self.landed is None or not self.plain or unit in self.parties:
            return True
        if unit is not self.firer:
            return False
        return self.fight.map is not None or any(_lingers(each.weapon) for each in self.attacks)

    def measures(self, who: int) -> bool:
        return who == self.target.id

    def state(self) -> object:
        fight = self.fight
        key: list[object] = [self.seen, self.target.tactic, fight.forced]
        key.extend(fight.tallies.by_name().items())
        if fight.map is not None:
            key.extend(fight.map.ruin.left)
        for unit in fight.involved or fight.units:
            if self._bears(unit):
                describe_unit(unit, key)
        for attack in self.attacks:
            if self._bears(attack.target):
                describe_attack(attack, key)
            if self._strike_counts(attack):
                key.append((attack.natural, attack.total))
        return tuple(key)

    def summary(self, who: int, hits: int) -> object:
        """If those hits are the last, then how they came and what went before is only a sum."""
        target, attack = self.target, self.landed
        if attack is None or attack.target is not target or who != target.id:
            return None
        if not (self._is_last(attack) and limbs_only_soak(self.fight, attack)):
            return None
        factors = attack.critical, attack.times, attack.over
        return self.seen, factors, target.body.left, limbs_before(target, hits)

    def _is_last(self, attack: Attack) -> bool:
        """Whether the target is safe once the damage that is now being dealt is done."""
        missile = attack.weapon.missile
        if missile is None or attack.blocked > 0 or not self.plain or len(self.parties) > 1:
            return False
        if attack.evaded == 0 or not _lingers(attack.weapon):
            return True
        return attack is self.ended and not missile.smart

    def settled(self) -> int:
        return int(self.target.taken) * self.point

    def _strike_counts(self, attack: Attack) -> bool:
        landed = self.landed
        if landed is None or not self.plain:
            return True
        # A spray sweeps on (PC-35), and a nuclear blast may yet be rolled with (PC-85).
        if attack.shared or attack.weapon.secret_strike is not None:
            return True
        if attack is self.defended and attack is not landed and attack.stage < CLOSED:
            return attack.incoming + attack.blocked > 0
        return False


@final
class Lookout(Rule):
    """Tells the waypoints how far the attack has got, before any other rule steps in."""

    def __init__(self, waypoints: Waypoints) -> None:
        super().__init__(waypoints.fight.rules.book)
        self.waypoints = waypoints

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        self.waypoints.strike_nears()

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if not attack.intercepting:
            self.waypoints.attacks.append(attack)
        if attack.target.id == NOBODY:
            self.waypoints.landed = attack

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        self.waypoints.attack_lands(attack)

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        self.waypoints.attack_ends(attack)


def _lingers(weapon: Weapon) -> bool:
    missile = weapon.missile
    return missile is not None and (missile.smart or weapon.secret_strike is not None)


def built_in(rule: Rule) -> bool:
    return type(rule).__module__.startswith("tiltdodge.")


def describe_unit(unit: Unit, key: list[object]) -> None:
    """All that play changes, but for the report's count of damage dealt.

    A test holds this and `describe_attack` to their classes.
    """
    key.append(_OF_UNIT(unit))
    key.extend(unit.tallies.by_name().items())
    for part in unit.parts:
        key.append(part.left)
    for weapon in unit.weapons:
        key.append(weapon.ammo)
        key.append(weapon.spent)
        key.append(weapon.working)
        key.append(weapon.fired)
    # Only among those of one name does the order matter.
    for each in unit.conditions if len(unit.conditions) < 2 else sorted(unit.conditions, key=_NAME):
        key.append((each.effect, each.until, each.amount, each.other, each.item))


def describe_attack(attack: Attack, key: list[object]) -> None:
    """All but its strike roll, what served only to make that, and what is for the log."""
    key.extend([attack.unit, attack.target, attack.weapon, attack.burst, attack.count])
    key.extend([attack.meters, attack.aim, attack.cover, attack._marks, attack.location])
    key.extend([attack.scattered, attack.incoming, attack.untried, attack.evaded, attack.blocked])
    key.extend([attack.block, attack.guard, attack.stage, attack.defenses, attack.intercepts])
    key.extend([attack.critical, attack.critical_rule, attack.times, attack.over, attack.rolled])
    key.extend([attack.defended_times, attack.defended_over, attack.shared])
    key.append(None if attack.others is None else tuple(attack.others))
