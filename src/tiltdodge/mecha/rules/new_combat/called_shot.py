"""NC-11 to NC-13: a called shot under 12 misses, unless the main body is huge beside the part."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.rules.classic.called_shot import CalledShot


class CalledShotOrMiss(CalledShot):
    def __init__(self, book: Rulebook) -> None:
        self.failure_misses = True

    def misses(self, attack: Attack) -> bool:
        return "huge" not in attack.target.traits


RULES: Final = (CalledShotOrMiss,)
