"""BF-9: a target is in cover when the attacker sees its top and not its middle.

Ruling: under PC-101 cover hides the main body, the pilot, the legs and the tail. Terrain with no
M.D.C. stops all that strikes it, and smoke stops nothing.
"""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.roller import NOBODY
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack, Mark
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import IN_COVER, MEASURED
from tiltdodge.mecha.engine.parts import Part, role_of
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.terrain import UNBREAKABLE, Terrain
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.battlefield.demolition import harm
from tiltdodge.mecha.rules.perfect.partial_cover import stated_cover

STRUCK_COVER: Final = Mark("a lesser hit, which struck the target's cover")
LOW_PARTS: Final = ("main body", "pilot", "leg", "tail")


def hidden(unit: Unit, part: Part) -> bool:
    role = role_of(part.name) if unit.on_foot and part.role == "other" else part.role
    return part in unit.locations and role in LOW_PARTS


def _terrain(fight: Fight, attack: Attack) -> Terrain | None:
    field, target = fight.map, attack.target
    if field is None or attack.intercepting or target is attack.unit or target.id == NOBODY:
        return None
    return field.cover_from(field.top(attack.unit), target)


def covered(fight: Fight, attack: Attack) -> bool:
    if attack.cover != MEASURED:
        return attack.cover == IN_COVER
    return _terrain(fight, attack) is not None


class Cover(Rule):
    def __init__(self, book: Rulebook) -> None:
        self.needed = book.number("cover_strike")
        self.by_location = "perfect.partial_cover" in book.rules

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return fight.map is not None

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if self.by_location or attack.incoming == 0:
            return
        if attack.total < self.needed and covered(fight, attack):
            attack.destroy(attack.incoming)
            attack.mark(STRUCK_COVER)
            if fight.log is not None:
                attack.remark = f"short of {self.needed}, so it strikes the cover (BF-9)"

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        # The GM may have ruled it a hit after all.
        if not attack.has(STRUCK_COVER) or attack.rolled > 0 or attack.burst.damage.sdc:
            return
        terrain = _terrain(fight, attack)
        if terrain is not None and terrain.spec.mdc:
            harm(fight, terrain, damage.roll_damage(fight, attack, attack.count), attack.unit)

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if self.by_location and covered(fight, attack):
            attack.scattered = True

    def shelters(self, fight: Fight, attack: Attack, part: Part, amount: int) -> int:
        field, unit = fight.map, attack.target
        if not self.by_location or field is None or not covered(fight, attack):
            return amount
        terrain = _terrain(fight, attack)
        smoke = terrain is not None and not (terrain.solid or terrain.slow)
        if smoke or stated_cover(unit) is not None or not hidden(unit, part):
            return amount
        left = UNBREAKABLE if terrain is None else field.ruin.left[terrain.index]
        if terrain is None or left == UNBREAKABLE or attack.burst.damage.sdc:
            fight.tell("BF-9", "{unit}'s cover stops it", unit)
            return 0
        fight.tell("BF-9", "{unit}'s {what} is behind cover", unit, what=part.name)
        harm(fight, terrain, min(amount, left), unit)
        return amount - min(amount, left)


RULES: Final = (Cover,)
