"""What a run of hits on random parts can still tell of a unit's limbs.

Eight hits can leave five limbs in thousands of states. But the loss of a limb costs nothing that
one attack's odds count, so the limbs matter only in how they share out the hits (G8).
"""

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.battlefield.cover import covered
from tiltdodge.mecha.rules.perfect.partial_cover import stated_cover


def limbs_only_soak(fight: Fight, attack: Attack) -> bool:
    """Whether all of the target's parts but the main body do no more than take their damage."""
    unit, rules = attack.target, fight.rules
    if unit.on_foot or len(rules.part_struck.rules) + len(rules.part_settled) > 0:
        return False
    if stated_cover(unit) is not None or covered(fight, attack):
        return False
    # A roof may fall in, and it takes legs to leap from one (BF-5).
    if unit.altitude > 0 and not unit.flies():
        return False
    return not any(_is_vital(unit, part) for part in unit.parts if part.bit & unit.hindering)


def _is_vital(unit: Unit, part: Part) -> bool:
    """Its loss may end the unit, bring it down, or change a roll (G17)."""
    stated = part.if_lost
    if stated is not None:
        if stated.destroys or stated.kills_pilot or stated.bans or stated.changes is not None:
            return True
    return part.role in ("wing", "thruster") and unit.flies()


def limbs_before(unit: Unit, hits: int) -> object:
    """All that so many more hits can depend on, of limbs that only soak."""
    limbs = [part for part in unit.parts if part is not unit.body and part.left > 0]
    carried = [outer for part in limbs for outer in part.carries]
    # The main body's share stays at a half for as long as any limb is there to be hit.
    lasting = [part for part in limbs if part.weight > 0 and part not in carried]
    if unit.body_weight == 0 and len(lasting) >= hits:
        return None
    if carried:
        return tuple([part.left for part in unit.parts])
    return tuple(sorted([(part.weight, part.mega, part.left) for part in limbs]))
