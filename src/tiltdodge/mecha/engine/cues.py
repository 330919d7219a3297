"""The occasions on which a rule may have work to do, so that it is not asked on any other."""

from typing import Final

CONDITION_BITS: Final = 58
"""The lowest bits are the marks of conditions."""
ON_CONDITIONS: Final = (1 << CONDITION_BITS) - 1
ON_AIMING: Final = 1 << CONDITION_BITS
ON_MISSILES: Final = ON_AIMING << 1
ALWAYS: Final = ON_MISSILES << 1
