"""All that a package needs to add a rule to the mecha game. docs/adding-a-rule.md describes it.

These names stay where they are, wherever the engine's own modules move.
"""

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.events import Modifier
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.files.plugins import Plugin, Text
from tiltdodge.files.rule_sets import OptionSpec as Option
from tiltdodge.mecha.bots.habits import Habit
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose, pilots
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import BLOCK, BRACE, EVADE, INTERCEPT, Defense, Maneuver, Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.pilot import DODGE, INITIATIVE, PARRY, PILOTING, ROLL
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.tallies import PER_FIGHT, PER_MELEE, Tally
from tiltdodge.mecha.engine.unit import Unit

__all__ = ["Plugin", "Text", "Option", "Rulebook"]  # noqa: RUF022 - grouped as the manual has them
__all__ += ["BLOCK", "BRACE", "EVADE", "INTERCEPT", "Defense", "Habit", "Maneuver", "Rule"]
__all__ += ["Attack", "Bonus", "Fight", "Modifier", "Order", "Part", "Unit"]
__all__ += ["PER_FIGHT", "PER_MELEE", "Tally"]
__all__ += ["Check", "Dice", "Purpose", "bonus_for", "oppose", "pilots"]
__all__ += ["DODGE", "INITIATIVE", "PARRY", "PILOTING", "ROLL"]
