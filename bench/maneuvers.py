"""What each maneuver is worth: one side's wins with its usual bots, and with that move changed."""

from collections.abc import Callable
from typing import NamedTuple

from bench.measure import report
from tiltdodge import load_scenario
from tiltdodge.analysis.estimates import share
from tiltdodge.core.game import Game
from tiltdodge.dice.fast import FastRoller
from tiltdodge.fleet.analysis.moves_made import play_noting_moves
from tiltdodge.fleet.bots import admiral
from tiltdodge.fleet.bots.captain import weak_point
from tiltdodge.fleet.engine import orders
from tiltdodge.mecha.analysis.moves_made import CALLED_SHOT, name_of
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.rules.new_combat import combined_volley, tailing

FIGHTS = 10_000


class Trial(NamedTuple):
    """The side is barred from a move that its bots use, or else made to use one that they don't."""

    move: str
    scenario: str
    side: str
    forced: bool = False
    rules: str | None = None


TRIALS = [
    Trial("transform", "first-contact", "Skull"),
    Trial("called shot", "first-contact", "Skull"),
    Trial("paired weapons", "furball", "Skull", rules="perfect"),
    Trial("shadow", "furball", "Skull"),
    Trial("stop", "furball", "Skull"),
    Trial("critical", "furball", "Skull"),
    Trial("combine", "furball", "Zentraedi", forced=True),
    Trial("combine", "hold-the-line", "Zentraedi", forced=True, rules="new-combat"),
    Trial("shake", "furball", "Skull", forced=True),
    Trial("sabotage", "boarding-action", "Earth", forced=True),
]


def barring(trial: Trial) -> type[Rule]:
    class Barred(Rule):
        def forbids(self, fight, order):
            made = (name_of(order.move), CALLED_SHOT if order.aim else "")
            return "barred" if trial.move in made and order.unit.side.name == trial.side else None

    return Barred


def _combine(fight, usual: Order, order: Order) -> bool:
    """When an ally with actions left is on the same target, and no shot is held yet."""
    unit, target = usual.unit, usual.target
    allies = [u for u in fight.order if u.side is unit.side and u is not unit and u.actions]
    held = target.condition(combined_volley.HELD_SHOT)
    return not held and any(ally.last_target == target.id for ally in allies)


def _shake(fight, usual: Order, order: Order) -> bool:
    order.target = next(iter(tailing.pursuers(fight, usual.unit)), None)
    return order.target is not None


WHEN: dict[str, Callable[..., bool]] = {
    "combine": _combine,
    "shake": _shake,
}
"""Each fills in an order that has the target and weapon of the usual one, if the time is ripe."""


class Forced(Tactic):
    def __init__(self, bot: Tactic, move) -> None:
        self.bot, self.move = bot, move

    def act(self, fight, unit):
        usual, order = self.bot.act(fight, unit), Order(self.move, unit)
        order.target, order.weapon, order.burst = usual.target, usual.weapon, usual.burst
        name = name_of(self.move)
        if (usual.weapon is None or usual.target is None or usual.heading) and name != "shake":
            return usual
        ripe = WHEN[name](fight, usual, order)
        return order if ripe and turns.refusal(fight, order) is None else usual

    def defend(self, fight, attack):
        return self.bot.defend(fight, attack)


def _sabotage_first(battle, piece):
    """Boarders who could assault lie low instead, and wreck systems for as long as they can."""
    order = admiral.order_for(battle, piece)
    if order.verb == orders.ASSAULT:
        system = weak_point(battle, battle.ships[piece.host])
        if piece.fresh or piece.saboteurs:
            return orders.Order(orders.HOLD, piece, None)
        if system is not None and piece.idle() >= battle.numbers.saboteurs_per_pip:
            order = orders.Order(orders.SABOTAGE, piece, None)
            order.system, order.count = system, orders.POOLED
    return order


def win_rate(trial: Trial, changed: bool, fights: int = FIGHTS) -> float:
    scenario = load_scenario(trial.scenario, **({"rules": trial.rules} if trial.rules else {}))
    extra = [[barring(trial)]] if changed and not trial.forced else []
    game: Game = scenario.build(FastRoller(), *extra)
    start, play = scenario.build(FastRoller()), game.play_out
    if changed and trial.move == "sabotage":
        play = lambda: list(play_noting_moves(game, _sabotage_first))  # noqa: E731
    elif changed and trial.forced:
        move = next(each for each in game.rules.maneuvers if name_of(each) == trial.move)
        for unit in game.units:
            if unit.side.name == trial.side:
                unit.tactic = Forced(unit.tactic, move)
    wins = 0
    for seed in range(fights):
        game.copy_from(start)
        game.roller.seed(seed)
        play()
        wins += game.winner is not None and game.winner.name == trial.side
    return wins / fights


def run() -> None:
    for trial in TRIALS:
        usual, changed = win_rate(trial, False), win_rate(trial, True)
        used, unused = (changed, usual) if trial.forced else (usual, changed)
        label = f"{trial.move}: {trial.scenario}, {trial.side} {trial.rules or ''}"
        report(label, f"{used:.1%} with, {unused:.1%} without")
    report("each within", f"{share(0.5, FIGHTS).margin:.1%}")
