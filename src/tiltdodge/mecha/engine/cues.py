"""The occasions on which a rule may have work to do, so that it is not asked on any other."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.engine.conditions import FIRST_MARK
from tiltdodge.mecha.engine.rule import ALWAYS, ON_AIMING, ON_MISSILES, Rule


@final
class CuedHook:
    """The rules of a hook that is called too often to ask each whether it has work to do."""

    def __init__(self) -> None:
        self.rules = vec[Rule]()
        self._cues: i64 = 0
        self._uncued = vec[Rule]()
        self._by_kinds = vec[vec[Rule]]()

    def enlist(self, rules: vec[Rule]) -> None:
        self.rules, self._cues = rules, 0
        for rule in rules:
            self._cues |= rule.cues()
        self._uncued = self._cued_by(0)
        if self._cues & ~ALWAYS:
            kinds = [
                self._cued_by(aiming | missiles | conditions)
                for conditions in (0, -FIRST_MARK)
                for missiles in (0, ON_MISSILES)
                for aiming in (0, ON_AIMING)
            ]
            self._by_kinds = vec[vec[Rule]](kinds)

    def idle(self, cues: i64) -> bool:
        return (cues | ALWAYS) & self._cues == 0

    def due(self, cues: i64) -> vec[Rule]:
        """One condition that is a cue calls up all the rules that wait for any."""
        cues &= self._cues
        if cues == 0:
            return self._uncued
        return self._by_kinds[cues & (ON_AIMING | ON_MISSILES) | i64(cues >= FIRST_MARK) << 2]

    def _cued_by(self, cues: int) -> vec[Rule]:
        return vec[Rule]([rule for rule in self.rules if rule.cues() & (cues | ALWAYS)])
