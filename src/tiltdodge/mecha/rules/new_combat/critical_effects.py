"""NC-23 to NC-39: what each row of the critical hit table does. B22 says when one applies."""

from typing import Final, final

from tiltdodge import limits
from tiltdodge.core.rulebook import Cells
from tiltdodge.dice import exact
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack, rounded
from tiltdodge.mecha.engine.checks import draw_index
from tiltdodge.mecha.engine.conditions import LASTING, Condition, Effect, bans_named
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.tallies import CARRIED, Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import UNLIMITED, Weapon
from tiltdodge.names import pick

KINDS: Final = (
    "condition",
    "three more",
    "engines",
    "multiply",
    "shock",
    "launcher",
    "weapons",
    "feedback",
    "explosion",
)
WOUNDS: Final = Tally("hit points lost to shocks", CARRIED)
HIT_POINTS: Final = 15
"""Our stand-in for a pilot whose sheet gives none."""
WHICH_WEAPON: Final = Purpose("NC-31", "weapon")
HOW_MANY: Final = Purpose("NC-31", "weapons lost")
EXTRA: Final = Purpose("NC-39", "extra damage")
SHOCK: Final = Purpose("NC-29", "shock")


@final
class Result:
    """One row of the table."""

    def __init__(self, row: Cells, ap_per_action: int) -> None:
        self.roll = row.number("from")
        self.name = row.text("name")
        self.rule = row.text("rule", "NC-22")
        self.times = row.number("times", 1)
        self.dice = row.dice("dice") if "dice" in row.values else Dice("0")
        self.volley_surcharge = max(0, rounded(row.number("volley_ap", 0), ap_per_action) - 1)
        self.unless_aerodynamic = row.flag("unless_aerodynamic")
        try:
            self.kind = pick(row.text("does", "condition"), KINDS, "kind of result")
            self.in_air = _effect(row, "", ap_per_action)
            self.in_space = _effect(row, "space_", ap_per_action)
        except InputError as error:
            raise InputError(f"{row.where}: {str(error).removeprefix(row.where + ': ')}") from None
        self.stacks = any(self.in_air.changes) or any(self.in_space.changes)
        self.dormant = Effect(self.name, self.rule)

    def effect(self, fight: Fight) -> Effect:
        """B19: where the mode matters, the penalties are added roll by roll instead."""
        if fight.in_space:
            return self.in_space
        return self.dormant if self.unless_aerodynamic else self.in_air


def _effect(row: Cells, where: str, ap_per_action: int) -> Effect:
    def number(column: str) -> int:
        return row.number(where + column, row.number(column, 0))

    changes = {stat: number(stat) for stat in ("strike", "initiative", "piloting")}
    changes |= {stat: number("defenses") for stat in ("dodge", "parry", "roll")}
    changes["attacks"] = -rounded(row.number("ap", 0), ap_per_action)
    bans = bans_named(row.words("bans"))
    return Effect(
        row.text("name"), row.text("rule", "NC-22"), changes, bans, row.number("speed", 100)
    )


def apply(fight: Fight, attack: Attack, result: Result) -> bool:
    """All but the results that the roller handles itself. Returns whether it could apply."""
    unit = attack.target
    if result.kind == "condition":
        return _impair(fight, unit, result)
    if result.kind == "engines" and unit.flies() and not fight.in_space:
        fight.tell(result.rule, "{unit} crashes", unit)
        damage.destroy(fight, unit, attack)
    elif result.kind == "engines":
        return _impair(fight, unit, result)
    elif result.kind == "shock":
        _impair(fight, unit, result)
        _shock(fight, unit, result.dice)
    elif result.kind == "launcher":
        launchers = [weapon for weapon in _systems(unit) if weapon.missile is not None]
        return _lose(fight, unit, launchers, 1) or _lose(fight, unit, _systems(unit), 2)
    elif result.kind == "weapons":
        internal = [weapon for weapon in _systems(unit) if not weapon.hand_held]
        count = fight.roller.total(HOW_MANY, unit.id, result.dice, 1) if internal else 0
        return _lose(fight, unit, internal, count)
    elif result.kind == "feedback":
        return _feedback(fight, attack, result)
    else:
        damage.destroy(fight, unit, attack, fatal=True)
    return True


def extra_damage(
    fight: Fight, attack: Attack, dice: Dice, repeats: int, rule: str, cause: str
) -> None:
    """B2: it sets off no more criticals."""
    unit = attack.target
    if not attack.burst.damage.sdc:
        exact.fatal_from(fight.roller, unit.id, unit.body.left)
    amount = max(0, fight.roller.total(EXTRA, unit.id, dice, min(repeats, limits.VOLLEY)))
    if fight.log is not None:
        fight.tell(rule, cause, unit, total=amount)
    damage.wound(fight, unit, unit.body, amount, attack)


def _impair(fight: Fight, unit: Unit, result: Result) -> bool:
    effect = result.effect(fight)
    if not result.stacks and unit.condition(effect) is not None:
        return False
    unit.add_condition(Condition(effect, LASTING, result.roll))
    unit.actions = min(unit.actions, unit.attacks())
    return True


def _shock(fight: Fight, unit: Unit, dice: Dice) -> None:
    lost = fight.roller.total(SHOCK, unit.id, dice, 1)
    unit.tallies[WOUNDS] += lost
    fight.tell("NC-29", "{unit}'s crew loses hit points", unit, total=lost)
    if unit.tallies[WOUNDS] >= (unit.pilot.spec.hit_points or HIT_POINTS):
        fight.take_out(unit, "crew down")
        damage.kill_pilot(fight, unit, "NC-29")


def _systems(unit: Unit) -> list[Weapon]:
    return [weapon for weapon in unit.weapons if not weapon.melee and not weapon.lost()]


def _lose(fight: Fight, unit: Unit, weapons: list[Weapon], count: int) -> bool:
    count = min(count, len(weapons))
    for _ in range(count):
        weapon = weapons.pop(draw_index(fight, WHICH_WEAPON, unit, len(weapons)))
        weapon.working = False
        if fight.log is not None:
            fight.tell("NC-31", "{unit} loses the use of its {what}", unit, what=weapon.name)
    return count > 0


def _feedback(fight: Fight, attack: Attack, result: Result) -> bool:
    """B21. Ruling: a launcher that never runs out holds one volley."""
    unit = attack.target
    launchers = [w for w in unit.weapons if w.missile is not None and not w.fell_off()]
    if not launchers:
        weapons = len(_systems(unit))
        if weapons:
            extra_damage(
                fight, attack, result.dice, weapons, result.rule, "{unit}'s weapons overload"
            )
        return weapons > 0
    loaded = [launcher for launcher in launchers if launcher.ammo != 0]
    for launcher in loaded:
        count = launcher.volley if launcher.ammo == UNLIMITED else launcher.ammo
        launcher.ammo = 0
        extra_damage(
            fight, attack, launcher.shot.damage, count, result.rule, "{unit}'s missiles explode"
        )
    return len(loaded) > 0
