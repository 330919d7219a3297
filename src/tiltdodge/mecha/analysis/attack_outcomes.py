"""One attack as a step for the walk, with what came of it packed into one number."""

from typing import Final, final

from librt.vecs import vec

from tiltdodge.analysis.loops.walk import Outcomes, walk
from tiltdodge.core.choices import Chooser, Prompt
from tiltdodge.core.game import Game, Piece
from tiltdodge.dice.exact import ExactRoller
from tiltdodge.mecha.analysis.rerun import Rerun
from tiltdodge.mecha.engine import damage, turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import Condition
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.ruleset import CuedHook
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.rules.classic.simultaneous_attack import SimultaneousAttack
from tiltdodge.mecha.rules.classic.smart_missiles import COMING_ROUND, SecondAttack

# The low bits of a result. The damage is above them.
ATTACKED: Final = 1
DEFENDED: Final = 2
HIT: Final = 4
CRITICAL: Final = 8
WRECKED: Final = 16
TURNED_BACK: Final = 32
"""Missiles made a second attack."""
ASKED: Final = 64
"""Someone would have had a choice to make, other than a defense."""
SPREAD: Final = 128
"""Something landed on another unit."""
FLAG_BITS: Final = 8
FEW_UNITS: Final = 4


class _Over(Exception):  # noqa: N818 - not an error
    pass


@final
class Witness(Rule):
    """Watches what lands on one unit. It changes nothing."""

    def __init__(self, fight: Fight, target: Unit, rerun: Rerun | None) -> None:
        super().__init__(fight.rules.book)
        self.target = target
        self.firer = target
        self.rerun = rerun
        self.fight = fight
        self.traded: list[int] | None = None
        """While the target strikes back: the rolls that came before."""
        self.watching = False
        self.seen = 0
        self.taken = 0
        self.criticals = 0

    def begin(self, firer: Unit) -> None:
        """Missiles that are already coming round belong to some earlier attack."""
        while firer.condition(COMING_ROUND) is not None:
            firer.end_condition(COMING_ROUND)
        self.firer = firer
        self.traded = None
        self.watching = True
        self.seen = 0
        self.taken = self.target.taken
        self.criticals = self.target.tallies.criticals()

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if attack.target is self.target:
            self.seen |= HIT | (CRITICAL if attack.critical > 1 else 0)
        else:
            self.seen |= SPREAD

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        if self.rerun is not None and self.rerun.late and attack is self.rerun.attack:
            raise _Over
        if self.traded is not None and attack.unit is self.target:
            # The first attack goes on alike after any two replies that did the same.
            merged = self.merges()
            self.traded = None
            if merged:
                raise _Over

    def merges(self) -> bool:
        """Whether the walk has gone on from this very state before, so that the run may stop."""
        roller = self.fight.roller
        return isinstance(roller, ExactRoller) and roller.merges(self._state)

    def _state(self) -> object:
        fight = self.fight
        units = [unit.fingerprint() for unit in fight.involved or fight.units]
        return _by_value([self.traded, self.seen, fight.tallies.by_name(), units])

    def result(self) -> int:
        harm = self.target.taken - self.taken
        flags = self.seen | (HIT if harm > 0 else 0)
        if self.target.tallies.criticals() > self.criticals:
            flags |= CRITICAL
        if self.target.out == DESTROYED:
            flags |= WRECKED
        return harm << FLAG_BITS | flags


@final
class Watched(Tactic):
    """Defends by another tactic, and tells the witness whenever it does."""

    def __init__(self, tactic: Tactic, witness: Witness) -> None:
        self.tactic = tactic
        self.witness = witness

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        if not self.witness.watching:
            self.witness.begin(attack.unit)
        order = self.tactic.defend(fight, attack)
        if order is not None:
            self.witness.seen |= DEFENDED
            roller = fight.roller
            if isinstance(order.move, SimultaneousAttack) and isinstance(roller, ExactRoller):
                self.witness.traded = roller.so_far()
        return order


@final
class Defaults(Chooser):
    def __init__(self, witness: Witness) -> None:
        self.witness = witness

    def choose(self, game: Game, piece: Piece, prompt: Prompt) -> str:
        # Whether a pilot is spared changes no figure.
        if prompt is not damage.DEATH:
            self.witness.seen |= ASKED
        return prompt.options[0]


@final
class AttackStep:
    """An order from its start, or else the rest of one that waits for a defense.

    Missiles that turn back make their second attack straight afterwards, against `again`.
    """

    def __init__(
        self, fight: Fight, target: Unit, defense: Tactic, again: Tactic, what: Order | Rerun
    ) -> None:
        self.fight = fight
        self.what = what
        self.witness = Witness(fight, target, what if isinstance(what, Rerun) else None)
        self.defense = Watched(defense, self.witness)
        self.again = Watched(again, self.witness)
        self.second_attacks = [rule for rule in fight.rules.all if isinstance(rule, SecondAttack)]
        fight.chooser = Defaults(self.witness)

    def weigh(self, start: Fight, leaves: int, samples: int) -> Outcomes[int]:
        rules = self.fight.rules
        lands, ends = rules.attack_lands, rules.attack_ends
        rules.attack_lands = self._with_witness(lands)
        rules.attack_ends = CuedHook(self._with_witness(ends.rules))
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
            outcomes: Outcomes[int] | Exception
            try:
                # One run finds most of them.
                outcomes = walk(
                    fight, start, self._run, 0 if probing else leaves, 1 if probing else samples
                )
            except Exception as error:
                # A unit that was not reset can throw a later run off its course in any way.
                outcomes = error
            if fight.order is not order:
                fight.involved = None
                return walk(fight, start, self._run, leaves, samples)
            stirred = [
                u for u in fight.units if u.fingerprint() != before[u.id] and u not in involved
            ]
            if not stirred:
                if isinstance(outcomes, Exception):
                    raise outcomes
                if not probing:
                    return outcomes
            involved, probing = involved + stirred, False

    def _with_witness(self, hook: vec[Rule]) -> vec[Rule]:
        rules: list[Rule] = [hook[index] for index in range(len(hook))]
        rules.append(self.witness)
        return vec[Rule](rules)

    def _run(self) -> int:
        fight, witness, what = self.fight, self.witness, self.what
        witness.target.tactic = self.defense
        attacks = fight.attacks
        try:
            if isinstance(what, Order):
                witness.begin(what.unit)
                turns.carry_out(fight, what)
            else:
                witness.watching = False
                what.run(False)
        except _Over:
            if isinstance(fight.roller, ExactRoller) and fight.roller.merged:
                return 0
        if fight.attacks > attacks or isinstance(what, Rerun):
            witness.seen |= ATTACKED
        firer = witness.firer
        if firer.condition(COMING_ROUND) and firer.active and witness.target.active:
            if not witness.merges():
                witness.seen |= TURNED_BACK
                witness.target.tactic = self.again
                for rule in self.second_attacks:
                    rule.turn_begins(fight, firer)
        return witness.result()


def _by_value(state: object) -> object:
    """Fit to be the key of a dict."""
    if isinstance(state, Condition):
        return state.effect, state.until, state.amount, state.other, state.item
    if isinstance(state, dict):
        return tuple(state.items())
    if isinstance(state, (list, tuple)):
        return tuple([_by_value(each) for each in state])
    return state
