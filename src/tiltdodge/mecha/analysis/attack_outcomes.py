"""One attack as a step for the walk, with what came of it packed into one number."""

from functools import reduce
from typing import Final, cast, final

from librt.vecs import vec

from tiltdodge.analysis.loops.walk import Outcomes, walk
from tiltdodge.core.choices import Chooser, Prompt
from tiltdodge.core.game import Game, Piece
from tiltdodge.dice import spread
from tiltdodge.dice.exact import ExactRoller
from tiltdodge.dice.spread import Chances
from tiltdodge.mecha.analysis.rerun import Rerun
from tiltdodge.mecha.analysis.waypoints import Lookout, Waypoints
from tiltdodge.mecha.engine import damage, turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.rules.classic.smart_missiles import COMING_ROUND, SecondAttack

# The low bits of a result. The damage is above them.
ATTACKED: Final = 1
DEFENDED: Final = 2
HIT: Final = 4
CRITICAL: Final = 8
WRECKED: Final = 16
FLAG_BITS: Final = 5

# What happened in some run or other. No figure depends on these, so they keep no paths apart.
TURNED_BACK: Final = 1
"""Missiles made a second attack."""
ASKED: Final = 2
"""Someone would have had a choice to make, other than a defense."""
SPREAD: Final = 4
"""Something landed on another unit."""

FEW_UNITS: Final = 4


class _Over(Exception):  # noqa: N818 - not an error
    pass


@final
class Witness(Rule):
    """Watches what lands on one unit, or on the terrain that it stands for. It changes nothing."""

    def __init__(self, fight: Fight, target: Unit, what: Order | Rerun) -> None:
        super().__init__(fight.rules.book)
        self.fight = fight
        self.target = target
        self.firer = target
        self.rerun = what if isinstance(what, Rerun) else None
        self.terrain = what.terrain if isinstance(what, Order) else None
        self.waypoints = Waypoints(fight, target, 1 << FLAG_BITS)
        self.answers: dict[str, None] = {}
        self.remarks = 0
        self.watching = False
        self.taken = 0
        self.criticals = 0

    def begin(self, firer: Unit) -> None:
        """Missiles that are already coming round belong to some earlier attack."""
        while firer.condition(COMING_ROUND) is not None:
            firer.end_condition(COMING_ROUND)
        self.firer = firer
        self.watching = True
        self.waypoints.meet(firer)
        self.waypoints.seen = 0
        self.taken = self.target.taken
        self.criticals = self.target.tallies.criticals()

    def note(self, flags: int) -> None:
        self.waypoints.seen |= flags

    def remark(self, flag: int) -> None:
        if self.watching:
            self.remarks |= flag

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if self.terrain is not None and attack.incoming > 0:
            self.attack_lands(fight, attack)

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if attack.target is self.target:
            self.note(HIT | (CRITICAL if attack.critical > 1 else 0))
        else:
            self.remark(SPREAD)

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        if self.rerun is not None and self.rerun.late and attack is self.rerun.attack:
            raise _Over

    def result(self) -> int:
        harm = self.target.taken - self.taken
        flags = self.waypoints.seen | (HIT if harm > 0 else 0)
        if self.target.tallies.criticals() > self.criticals:
            flags |= CRITICAL
        if self._wrecked():
            flags |= WRECKED
        return harm << FLAG_BITS | flags

    def _wrecked(self) -> bool:
        field = self.fight.map
        if self.terrain is None or field is None:
            return self.target.out == DESTROYED
        return not field.ruin.stands(self.terrain)


@final
class Watched(Tactic):
    """Defends by another tactic, and tells the witness whenever it does."""

    def __init__(self, tactic: Tactic, witness: Witness) -> None:
        self.tactic = tactic
        self.witness = witness

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        if not self.witness.watching:
            self.witness.begin(attack.unit)
        self.witness.waypoints.defense_nears(attack)
        order = self.tactic.defend(fight, attack)
        if order is not None:
            self.witness.note(DEFENDED)
            self.witness.answers[order.move.verb] = None
        return order


@final
class Defaults(Chooser):
    def __init__(self, witness: Witness) -> None:
        self.witness = witness

    def choose(self, game: Game, piece: Piece, prompt: Prompt) -> str:
        # Whether a pilot is spared changes no figure.
        if prompt is not damage.DEATH:
            self.witness.remark(ASKED)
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
        self.witness = Witness(fight, target, what)
        self.defense = Watched(defense, self.witness)
        self.again = Watched(again, self.witness)
        self.second_attacks = [rule for rule in fight.rules.all if isinstance(rule, SecondAttack)]
        fight.chooser = Defaults(self.witness)

    def weigh(self, start: Fight, leaves: int, samples: int) -> Outcomes[int]:
        rules, witness = self.fight.rules, self.witness
        lookout = Lookout(witness.waypoints)
        hooks = [rules.strike_bonus, rules.strike_rolled, rules.attack_lands, rules.attack_ends]
        for hook in hooks:
            hook.enlist(_between(lookout, hook.rules, witness))
        try:
            found = self._walk(start, leaves, samples)
        finally:
            for hook in hooks:
                hook.enlist(
                    vec[Rule]([r for r in hook.rules if r is not lookout and r is not witness])
                )
            self.fight.involved = None
        drawn = {cast(int, result): times for result, times in found.drawn.items()}
        return Outcomes(_in_full(found.counted), drawn, found.sampled)

    def _walk(self, start: Fight, leaves: int, samples: int) -> Outcomes[object]:
        """Each leaf resets only the units involved. If another turns out to be, it starts over."""
        fight, what, waypoints = self.fight, self.what, self.witness.waypoints
        if len(fight.units) <= FEW_UNITS:
            return walk(fight, start, self._run, leaves, samples, waypoints)
        involved = [self.witness.target] if self.witness.terrain is None else []
        if isinstance(what, Order):
            involved += [what.unit, *(what.others or [])]
        probing = True
        before: list[object] = []
        while True:
            fight.involved = None
            fight.copy_from(start)
            order, before = fight.order, before or [unit.fingerprint() for unit in fight.units]
            fight.involved = involved
            outcomes: Outcomes[object] | Exception
            try:
                # One run finds most of them.
                most, least = (0, 1) if probing else (leaves, samples)
                outcomes = walk(fight, start, self._run, most, least, waypoints)
            except Exception as error:
                # A unit that was not reset can throw a later run off its course in any way.
                outcomes = error
            if fight.order is not order:
                fight.involved = None
                return walk(fight, start, self._run, leaves, samples, waypoints)
            stirred = [
                u for u in fight.units if u not in involved and u.fingerprint() != before[u.id]
            ]
            if not stirred:
                if isinstance(outcomes, Exception):
                    raise outcomes
                if not probing:
                    return outcomes
            involved, probing = involved + stirred, False

    def _run(self) -> object:
        """A result; or one with the rolls whose excess is yet to be added to its damage."""
        fight, witness, what = self.fight, self.witness, self.what
        witness.target.tactic = self.defense
        witness.waypoints.reset()
        attacks = fight.attacks
        try:
            if isinstance(what, Order):
                witness.begin(what.unit)
                turns.carry_out(fight, what)
            else:
                witness.watching = False
                what.run(False)
        except _Over:
            pass
        if fight.attacks > attacks or isinstance(what, Rerun):
            witness.note(ATTACKED)
        firer = witness.firer
        if firer.condition(COMING_ROUND) and firer.active and witness.target.active:
            witness.remark(TURNED_BACK)
            witness.target.tactic = self.again
            witness.waypoints.missiles_return()
            for rule in self.second_attacks:
                rule.turn_begins(fight, firer)
        roller = fight.roller
        if not witness.target.active and isinstance(roller, ExactRoller) and roller.overshoots():
            return witness.result(), tuple(roller.overshoots())
        return witness.result()


def _between(first: Rule, hook: vec[Rule], last: Rule) -> vec[Rule]:
    rules: list[Rule] = [first]
    for rule in hook:
        rules.append(rule)
    rules.append(last)
    return vec[Rule](rules)


def _in_full(counted: dict[object, float]) -> dict[int, float]:
    chances: dict[int, float] = {}
    excesses: dict[object, Chances] = {(): {0: 1.0}}
    for key, chance in counted.items():
        result, rolls = key if isinstance(key, tuple) else (key, ())
        if rolls not in excesses:
            excesses[rolls] = reduce(spread.added, [roll.excess for roll in rolls])
        for excess, share in excesses[rolls].items():
            whole = cast(int, result) + (excess << FLAG_BITS)
            chances[whole] = chances.get(whole, 0.0) + chance * share
    return chances
