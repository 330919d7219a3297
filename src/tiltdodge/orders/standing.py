"""Reads standing orders, such as "dodge, roll"."""

import pkgutil
import re
from functools import cache

from tiltdodge import rules
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Defense, Order
from tiltdodge.combat.ruleset import load_rule
from tiltdodge.combat.tactic import Tactic
from tiltdodge.combat.unit import Unit
from tiltdodge.errors import InputError
from tiltdodge.names import fold
from tiltdodge.orders.wording import read_defense
from tiltdodge.tactics.standing import StandingOrders


def read_standing(fight: Fight, unit: Unit, text: str, pilot: Tactic) -> StandingOrders:
    """Defenses that the unit or its rule set lacks are passed over, so one list serves any set."""
    orders: list[Order] = []
    for entry in filter(str.strip, re.split(r"[,;]|\bthen\b", text, flags=re.IGNORECASE)):
        try:
            order = read_defense(fight, unit, entry)
        except InputError:
            verb = fold(entry).split()[0]
            if verb in {d.verb for d in fight.rules.defenses} or verb not in _every_defense():
                raise
        else:
            if order is not None and order.move in unit.defenses:
                orders.append(order)
    return StandingOrders(orders, pilot)


@cache
def _every_defense() -> set[str]:
    modules = pkgutil.walk_packages(rules.__path__, f"{rules.__name__}.")
    names = [m.name.removeprefix(f"{rules.__name__}.") for m in modules if not m.ispkg]
    kinds = [kind for name in names for kind in load_rule(name)]
    return {kind.syntax[0].split()[0] for kind in kinds if issubclass(kind, Defense)}
