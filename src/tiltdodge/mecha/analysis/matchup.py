"""Weighs one attack by walking its rolls, against whichever defenses are asked for."""

from math import isclose
from typing import NamedTuple

from tiltdodge.analysis.attacks import Odds
from tiltdodge.analysis.estimates import chance_that, mean_of, spread_of
from tiltdodge.analysis.loops.walk import LEAVES, SAMPLES
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.roller import NOBODY, Roller
from tiltdodge.errors import InputError
from tiltdodge.mecha.analysis import attack_outcomes
from tiltdodge.mecha.analysis.rerun import Rerun
from tiltdodge.mecha.analysis.waypoints import built_in
from tiltdodge.mecha.bots.cloning import order_in
from tiltdodge.mecha.bots.lookahead import Answer
from tiltdodge.mecha.bots.standing import StandingOrders
from tiltdodge.mecha.content import muster
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import BRACE, Defense, Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.orders.standing import read_standing
from tiltdodge.mecha.rules.battlefield import blasts


class Effort(NamedTuple):
    leaves: int
    """The most to walk."""
    samples: int
    """To draw instead, if there are more."""


THOROUGH = Effort(10 * LEAVES, SAMPLES)
AT_A_GLANCE = Effort(8_000, 2_500)
_PROBING = Effort(200, 200)
"""Enough to find the defenses that an attack allows."""
_NOTES = {
    attack_outcomes.TURNED_BACK: (
        "Missiles that turn back are counted, as if no one acted before their second attack."
    ),
    attack_outcomes.ASKED: "Where the GM would be asked to rule, the first choice is assumed.",
    attack_outcomes.SPREAD: "Harm to anyone but the target is left out.",
}


class Matchup:
    """An attack to be weighed on `game`, which is spent; `start` is its twin, and is not."""

    def __init__(
        self, game: Fight, start: Fight, attack: Order | Rerun, effort: Effort = THOROUGH
    ) -> None:
        if isinstance(attack, Order):
            legality.check_maneuver(game, attack)
        target = _struck(game, attack) if isinstance(attack, Order) else attack.asked
        if target is None:
            raise _no_attack(attack)
        self.game = game
        self.start = start
        self.attack = attack
        self.target = target
        self.effort = effort
        for unit in game.units:
            unit.tactic = Tactic()

    def against(self, defenses: str) -> Odds:
        """`defenses` is a list, as for standing orders: "dodge, roll"."""
        defenses = " ".join(defenses.split()) or wording.NO_DEFENSE
        if self.target.id == NOBODY and defenses.lower() != wording.NO_DEFENSE:
            raise InputError("terrain makes no defense")
        return self.facing(read_standing(self.game, self.target, defenses, Tactic()), defenses)

    def answered(self, text: str) -> Odds:
        """With this one defense and no other. It is made again if missiles turn back."""
        order = wording.read_defense(self.game, self.target, text)
        again = StandingOrders([order] if order else [], Tactic())
        return self.facing(Answer(order, Tactic()), text, again)

    def facing(self, tactic: Tactic, defense: str, again: Tactic | None = None) -> Odds:
        step = self._step(tactic, again or tactic)
        outcomes = step.weigh(self.start, *self.effort)
        if not any(result & attack_outcomes.ATTACKED for result in outcomes.chances):
            raise _no_attack(self.attack)
        damage = spread_of(outcomes, _harm)
        figures = {
            "hit": chance_that(outcomes, attack_outcomes.HIT.__and__),
            "critical": chance_that(outcomes, attack_outcomes.CRITICAL.__and__),
            "destroyed": chance_that(outcomes, attack_outcomes.WRECKED.__and__),
            "mean": mean_of(outcomes, _harm),
        }
        return Odds(
            order=_spelled(self.attack),
            defense=defense,
            exact=outcomes.samples == 0,
            samples=outcomes.samples,
            sampled=outcomes.sampled,
            answers=list(step.witness.answers),
            hit=figures["hit"].value,
            critical=figures["critical"].value,
            destroyed=figures["destroyed"].value,
            mean=figures["mean"].value,
            damage=damage,
            defended=chance_that(outcomes, attack_outcomes.DEFENDED.__and__).value,
            intervals=figures if outcomes.samples else {},
            notes=self._caught()
            + [note for flag, note in _NOTES.items() if step.witness.remarks & flag],
        )

    def defenses(self) -> list[str]:
        """No defense, each legal one, and each that a roll with the impact may follow."""
        probe = _Probe()
        self._step(probe, probe).weigh(self.start, *_PROBING)
        lasts = [text for text, move in probe.offered.items() if move.rank == BRACE]
        firsts = [text for text in probe.offered if text not in lasts]
        lists = [", ".join([first, *last]) for first in firsts for last in ([], *zip(lasts))]
        return [wording.NO_DEFENSE, *lasts, *lists]

    def compared(self) -> list[Odds]:
        """Against each of `defenses`. With so many rows to fill, each gets less effort."""
        self.effort = Effort(min(LEAVES, self.effort.leaves), self.effort.samples)
        rows: list[Odds] = []
        for odds in map(self.against, self.defenses()):
            if not any(_alike(odds, row) for row in rows):
                rows.append(odds)
        return rows

    def _caught(self) -> list[str]:
        """BF-10. It is asked of `start`, where no one has moved or fallen."""
        if self.start.map is None or not isinstance(self.attack, Order):
            return []
        _, units = blasts.foreseen(self.start, order_in(self.start, self.attack)) or (0, [])
        return [f"It would also catch {', '.join(unit.name for unit in units)}."] * bool(units)

    def spelled(self) -> str:
        return _spelled(self.attack)

    def likeness(self, first_alike: list[int]) -> str:
        """Equal for orders that differ only in which of some lookalikes they are aimed at."""
        order = self.attack
        assert isinstance(order, Order)
        if order.others or order.aim or order.terrain:
            return self.spelled()
        order.target = self.game.units[first_alike[self.target.id]]
        spelled, order.target = self.spelled(), self.target
        return spelled

    def _step(self, tactic: Tactic, again: Tactic) -> attack_outcomes.AttackStep:
        return attack_outcomes.AttackStep(self.game, self.target, tactic, again, self.attack)


class _Probe(Tactic):
    """Notes the defenses that are open to the target, and makes none."""

    def __init__(self) -> None:
        self.offered: dict[str, Defense] = {}

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        for order in legality.defenses(fight, attack):
            assert order.defense is not None
            self.offered[wording.spell(order)] = order.defense
        return None


def _struck(fight: Fight, order: Order) -> Unit | None:
    """A plug-in's move may attack without saying so, which only running it can tell."""
    return (
        blasts.point_aimed_at(fight, order)
        if order.move.attacks or not built_in(order.move)
        else None
    )


def fresh_matchup(scenario: Scenario, order: str) -> Matchup:
    assert isinstance(scenario, MechaScenario)
    game, start = _fresh(scenario), _fresh(scenario)
    return Matchup(game, start, wording.read_order(game, order))


def _fresh(scenario: MechaScenario) -> Fight:
    """In its first melee, with none of the rolls that begin one."""
    fight = scenario.field.empty(Roller())
    for blueprint in scenario.units:
        unit = muster.enlist(fight, blueprint, scenario.field.distance)
        unit.actions = unit.attacks()
    fight.melee = 1
    fight.order = list(fight.units)
    return fight


def _harm(result: int) -> int:
    return result >> attack_outcomes.FLAG_BITS


def _alike(odds: Odds, other: Odds) -> bool:
    """As when "parry with left arm" says nothing that "parry" has not."""
    verb = odds.defense.replace(",", " ").split()[0]
    pairs = ((odds.hit, other.hit), (odds.destroyed, other.destroyed), (odds.mean, other.mean))
    return other.defense.startswith(verb) and all(isclose(a or 0, b or 0) for a, b in pairs)


def _spelled(attack: Order | Rerun) -> str:
    return wording.spell_in_full(attack) if isinstance(attack, Order) else ""


def _no_attack(attack: Order | Rerun) -> InputError:
    return InputError(f'"{_spelled(attack)}" is not an attack, so it has no odds to give')
