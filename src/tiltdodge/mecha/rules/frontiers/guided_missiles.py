"""MF-35, MF-36: every missile is guided, and its bonus adds to the pilot's (C9)."""

from typing import Final

from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.classic.guided_missiles import GuidedMissiles
from tiltdodge.mecha.rules.classic.smart_missiles import find_smart


class AimedMissiles(GuidedMissiles):
    def equip(self, unit: Unit) -> None:
        """A missile is built guided and aimed; `classic` takes one or the other away."""
        find_smart(unit)


RULES: Final = (AimedMissiles,)
