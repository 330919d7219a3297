"""Would a bot gain by wrestling? Twins duel from 10 m, and one body blocks, or grabs and throws."""

import sys

from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit

PLANS = {
    "as usual": (),
    "body block": ("body",),
    "grab, throw": ("throw", "grab"),
    "grab, fire": ("grab",),
}


class Wrestler(Tactic):
    """Makes the first of its moves that is legal, and otherwise plays as its bot."""

    def __init__(self, bot: Tactic, verbs: tuple[str, ...]) -> None:
        self.bot, self.verbs = bot, verbs

    def act(self, fight: Fight, unit: Unit) -> Order:
        for move in filter(None, map(fight.rules.maneuver, self.verbs)):
            order = Order(move, unit)
            order.target = fight.units[1]
            if turns.refusal(fight, order) is None:
                return order
        return self.bot.act(fight, unit)

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        return self.bot.defend(fight, attack)


def share_won(rules: str, verbs: tuple[str, ...], fights: int) -> float:
    units = [{"name": name, "side": name, "mecha": "VF-1A", "mode": "battloid"} for name in "AB"]
    scenario = read_scenario({"rules": rules, "distance": 10, "units": units})
    fight, start, won = scenario.build(FastRoller(1)), scenario.build(FastRoller()), 0
    fight.units[0].tactic = Wrestler(fight.units[0].tactic, verbs)
    for _ in range(fights):
        fight.copy_from(start)
        fight.play_out()
        won += fight.winner is fight.sides[0]
    return won / fights


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 400
    for rules in ("classic", "perfect", "new-combat", "frontiers"):
        shares = (f"{plan} {share_won(rules, verbs, fights):.0%}" for plan, verbs in PLANS.items())
        print(f"{rules}: {'; '.join(shares)}")
