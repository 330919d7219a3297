"""The default bot. It draws no dice, and what it does depends only on the state of the fight."""

from __future__ import annotations

import importlib
from functools import cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.bots.battlefield import Scout
from tiltdodge.mecha.bots.called_shots import marksman
from tiltdodge.mecha.bots.gunnery import Gunnery
from tiltdodge.mecha.bots.habits import BLOWS, MISSILES, SHOTS, Habit
from tiltdodge.mecha.bots.targeting import Targeting
from tiltdodge.mecha.bots.targets import CLASSES, Targets
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_LOCK, marks_of
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.pipeline import defense_refusal
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import could_harm
from tiltdodge.mecha.engine.weapons import Weapon


def habit_of(move: Move) -> type[Habit] | None:
    """The habit listed for the move in `bots`, under its rule set. A plug-in's names its own."""
    package, _, rest = type(move).__module__.partition(".rules.")
    if package != "tiltdodge.mecha":
        own: type[Habit] | None = getattr(type(move), "habit", None)
        return own
    return _habits(rest.split(".")[0]).get(type(move))


@cache
def _habits(rule_set: str) -> dict[type[Move], type[Habit]]:
    return dict(importlib.import_module(f"tiltdodge.mecha.bots.{rule_set}").HABITS)


def _precedence(habit: Habit) -> tuple[int, int]:
    return habit.rank, habit.priority


@final
class Regular(Tactic):
    def __init__(self, fight: Fight, unit: Unit, targets: Targets) -> None:
        self.targeting: Final = Targeting(fight, unit, targets)
        self.gunnery: Final = Gunnery(fight, unit)
        self.marksman: Final = (
            marksman(fight) if any(c.weak_point for c in targets.contacts) else None
        )
        field = fight.map
        self.scout: Final = (
            None if field is None else Scout(fight, field, unit, self.gunnery, self.targeting)
        )
        wait = fight.rules.maneuver("pass")
        assert wait is not None, "every turn order comes with a way to pass"
        self._wait: Final = Order(wait, unit)
        close = fight.rules.maneuver("close")
        self._close: Final = None if close is None else Order(close, unit)
        worth = self.gunnery.action_worth
        defenses = [(habit_of(move) or Habit)(move, unit, worth) for move in unit.defenses]
        defenses = sorted([habit for habit in defenses if habit.suits(fight)], key=_precedence)
        self.against_missiles: Final = vec[Habit](
            [each for each in defenses if each.against & MISSILES]
        )
        self.against_shots: Final = vec[Habit]([each for each in defenses if each.against & SHOTS])
        self.against_blows: Final = vec[Habit]([each for each in defenses if each.against & BLOWS])
        maneuvers = [kind(m, unit, worth) for m in fight.rules.maneuvers if (kind := habit_of(m))]
        maneuvers = sorted([habit for habit in maneuvers if habit.suits(fight)], key=_precedence)
        self.maneuvers: Final = vec[Habit](maneuvers)
        openers = [habit for habit in maneuvers if habit.cues is None]
        self.openers: Final = vec[Habit](openers)
        self.routine: Final = vec[Habit]([habit for habit in openers if not habit.opens])
        self.cues: i64 = marks_of([cue for habit in maneuvers for cue in habit.cues or []])

    def act(self, fight: Fight, unit: Unit) -> Order:
        if self.scout is not None:
            return self._on_a_map(fight, self.scout) or self._wait
        target = self.targeting.choose(fight)
        if target is None:
            return self._wait
        attack = self.gunnery.on_the_move(fight, target)
        for habit in self._habits(unit, attack):
            if habit.wants(fight, target, attack) and turns.refusal(fight, habit.order) is None:
                return habit.order
        if attack is None:
            return self._second_best(fight, unit, target)
        if self.marksman is not None:
            point = self.targeting.targets.contacts[target.id].weak_point
            if point is not None and self.targeting.moves_on(fight):
                self.marksman.call(fight, attack, point)
        return attack

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        for habit in self._against(attack.weapon):
            if habit.rank < attack.stage:
                continue
            if habit.answers(fight, attack) and defense_refusal(fight, attack, habit.order) is None:
                return habit.order
        return None

    def _habits(self, unit: Unit, attack: Order | None) -> vec[Habit]:
        if attack is None or unit.marks & self.cues or unit.bans & NO_LOCK:
            return self.maneuvers
        return self.routine if unit.has_aimed else self.openers

    def _against(self, weapon: Weapon) -> vec[Habit]:
        if weapon.shoots:
            return self.against_shots
        return self.against_blows if weapon.melee else self.against_missiles

    def _on_a_map(self, fight: Fight, scout: Scout) -> Order | None:
        if scout.out_of_it(fight):
            return None
        target = self.targeting.choose(fight)
        if target is None:
            return scout.advance(fight, None)
        attack = scout.attack(fight, target)
        aimed_at = target if attack is None else attack.target or target
        # Habits know nothing of terrain, and would blame a weapon for a want of sight.
        if attack is not None or scout.field.sees(scout.unit, target):
            for habit in self._habits(scout.unit, attack):
                if habit.wants(fight, aimed_at, attack) and not turns.refusal(fight, habit.order):
                    return scout.safely(fight, habit.order)
        return attack or scout.advance(fight, target)

    def _second_best(self, fight: Fight, unit: Unit, chosen: Unit) -> Order:
        """Its choice is out of reach: shoot at another, or else close on the nearest."""
        if self.gunnery.spent():
            return self._wait
        if self.targeting.hunting(fight) and could_harm(unit, chosen):
            order = self._closing(fight, chosen)
            if order is not None:
                return order
        for kind in range(CLASSES):
            nearest: Unit | None = None
            for enemy in self.targeting.others(fight, kind):
                if not could_harm(unit, enemy):
                    continue
                attack = self.gunnery.on_the_move(fight, enemy)
                if attack is not None:
                    return attack
                if nearest is None or unit.distance_to(enemy) < unit.distance_to(nearest):
                    nearest = enemy
            if nearest is not None:
                return self._closing(fight, nearest) or self._wait
        return self._wait

    def _closing(self, fight: Fight, target: Unit) -> Order | None:
        order = self._close
        if order is None or order.unit.distance_to(target) == 0:
            return None
        order.target = target
        return order if turns.refusal(fight, order) is None else None
