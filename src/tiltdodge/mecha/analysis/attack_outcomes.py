"""One attack as a step for the walk, with what came of it packed into one number."""

from typing import Final, final

from librt.vecs import vec

from tiltdodge.analysis.loops.walk import Outcomes, walk
from tiltdodge.mecha.analysis.rerun import Rerun
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.rules.new_combat import critical_table

# The low bits of a result. The damage is above them.
ATTACKED: Final = 1
DEFENDED: Final = 2
HIT: Final = 4
CRITICAL: Final = 8
WRECKED: Final = 16
FLAG_BITS: Final = 5
FEW_UNITS: Final = 4


class _Over(Exception):  # noqa: N818 - not an error
    pass


@final
class Witness(Rule):
    """Watches what lands on one unit. It changes nothing."""

    def __init__(self, fight: Fight, target: Unit, rerun: Rerun | None) -> None:
        super().__init__(fight.rules.book)
        self.target = target
        self.rerun = rerun
        self.watching = False
        self.seen = 0
        self.taken = 0
        self.criticals = 0

    def begin(self) -> None:
        self.watching = True
        self.seen = 0
        self.taken = self.target.taken
        self.criticals = self.target.tallies[critical_table.TAKEN]

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if attack.target is self.target:
            self.seen |= HIT | (CRITICAL if attack.critical > 1 else 0)

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        if self.rerun is not None and self.rerun.late and attack is self.rerun.attack:
            raise _Over

    def result(self) -> int:
        damage = self.target.taken - self.taken
        flags = self.seen | (HIT if damage > 0 else 0)
        if self.target.tallies[critical_table.TAKEN] > self.criticals:
            flags |= CRITICAL
        if self.target.out == DESTROYED:
            flags |= WRECKED
        return damage << FLAG_BITS | flags


@final
class Watched(Tactic):
    """Defends by another tactic, and tells the witness whenever it does."""

    def __init__(self, tactic: Tactic, witness: Witness) -> None:
        self.tactic = tactic
        self.witness = witness

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        if not self.witness.watching:
            self.witness.begin()
        order = self.tactic.defend(fight, attack)
        if order is not None:
            self.witness.seen |= DEFENDED
        return order


@final
class AttackStep:
    """An order from its start, or else the rest of one that waits for a defense."""

    def __init__(self, fight: Fight, target: Unit, defense: Tactic, what: Order | Rerun) -> None:
        self.fight = fight
        self.what = what
        self.witness = Witness(fight, target, what if isinstance(what, Rerun) else None)
        self.defense = Watched(defense, self.witness)

    def weigh(self, start: Fight, leaves: int, samples: int) -> Outcomes[int]:
        rules = self.fight.rules
        lands, ends = rules.attack_lands, rules.attack_ends
        rules.attack_lands = self._with_witness(lands)
        rules.attack_ends = self._with_witness(ends)
        try:
            return self._walk(start, leaves, samples)
        finally:
            rules.attack_lands, rules.attack_ends = lands, ends
            self.fight.involved = None

    def _walk(self, start: Fight, leaves: int, samples: int) -> Outcomes[int]:
        """Each leaf resets only the units involved. If another turns out to be, it starts over."""
        fight, what = self.fight, self.what
        if len(fight.units) <= FEW_UNITS:
            return walk(fight, start, self._run, leaves, samples)
        involved = [self.witness.target]
        if isinstance(what, Order):
            involved += [what.unit, *(what.others or [])]
        probing = True
        while True:
            fight.involved = None
            fight.copy_from(start)
            order, before = fight.order, [unit.fingerprint() for unit in fight.units]
            fight.involved = involved
            # One run finds most of them.
            outcomes = walk(
                fight, start, self._run, 0 if probing else leaves, 1 if probing else samples
            )
            if fight.order is not order:
                fight.involved = None
                return walk(fight, start, self._run, leaves, samples)
            stirred = [
                u for u in fight.units if u.fingerprint() != before[u.id] and u not in involved
            ]
            if not stirred and not probing:
                return outcomes
            involved, probing = involved + stirred, False

    def _with_witness(self, hook: vec[Rule]) -> vec[Rule]:
        rules: list[Rule] = [hook[index] for index in range(len(hook))]
        rules.append(self.witness)
        return vec[Rule](rules)

    def _run(self) -> int:
        fight, witness, what = self.fight, self.witness, self.what
        witness.target.tactic = self.defense
        if isinstance(what, Order):
            attacks = fight.attacks
            witness.begin()
            turns.carry_out(fight, what)
            return witness.result() | (ATTACKED if fight.attacks > attacks else 0)
        witness.watching = False
        try:  # noqa: SIM105 - compiled, this is much the faster
            what.run(False)
        except _Over:
            pass
        return witness.result() | ATTACKED
