"""The bot that looks ahead: it plays each of a few options out, and takes the best."""

from math import sqrt
from typing import Final, final

import msgspec

from tiltdodge.core.game import Side
from tiltdodge.core.missions.objectives import mission_known_to
from tiltdodge.dice.roller import Roller
from tiltdodge.mecha.bots import shortlist
from tiltdodge.mecha.bots.cloning import attack_in, copy_figures, order_in
from tiltdodge.mecha.bots.lookahead import Answer, Lookahead, Option
from tiltdodge.mecha.bots.regular import Regular
from tiltdodge.mecha.engine import pipeline, turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import aware_of, conceal
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit

FIRST_PLAYOUTS: Final = 8
MOST_PLAYOUTS: Final = 64
HORIZON: Final = 3
"""The melees that it looks ahead. Further off, luck drowns out what it chose."""
# A rival's lead over the usual option, in standard errors.
CONVINCING: Final = 0.75
HOPELESS: Final = -1.5


def picture(fight: Fight, side: Side) -> Fight:
    """A twin as one side imagines it. Models are known on sight, but pilots are not.

    An enemy is taken to have the usual pilot of its model, or else one like the side's first.
    """
    own = next(unit for unit in fight.units if unit.side is side)
    twin = Fight(fight.rules, Roller(), fight.in_space, fight.space.twin())
    for unit in fight.units:
        blueprint = unit.blueprint
        if unit.side is side:
            copy_figures(twin.add(blueprint), unit)
        else:
            pilot = blueprint.mecha.pilot or own.pilot.spec
            spec = msgspec.structs.replace(blueprint.unit, pilot=pilot)
            twin.add(msgspec.structs.replace(blueprint, unit=spec))
    twin.align([each.camp for each in fight.sides])
    twin.mission = mission_known_to(fight, side)
    return twin


@final
class Reaction(Option):
    """An answer to one attack. The rest of the order, such as a second gun, is ignored."""

    def __init__(self, order: Order | None, attack: Attack) -> None:
        super().__init__(order)
        self.attack = attack

    def begin(self, game: Fight) -> None:
        attack = attack_in(game, self.attack)
        bot = attack.target.tactic
        attack.target.tactic = Answer(self.order, bot)
        pipeline.defend(game, attack)
        attack.target.tactic = bot
        pipeline.conclude(game, attack)
        turns.advance(game, game.rules.sequence.one_action_a_turn)


@final
class Ace(Tactic):
    """Its dice are seeded from the state of the fight, so it always does the same in that state."""

    def __init__(self, regular: Regular, lookahead: Lookahead) -> None:
        self.regular = regular
        self.lookahead = lookahead

    def act(self, fight: Fight, unit: Unit) -> Order:
        usual, targeting = self.regular.act(fight, unit), self.regular.targeting
        # Free to pick its targets, it would always gang up, whatever its doctrine.
        only = None if targeting.focused else targeting.choose(fight)
        orders = shortlist.orders(fight, unit, usual, only)
        options = [Option(order_in(self.lookahead.game, order)) for order in orders]
        return orders[self._best(fight, unit, options)]

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        orders = shortlist.defenses(fight, attack, self.regular.defend(fight, attack))
        twin = self.lookahead.game
        options: list[Option] = [
            Reaction(None if order is None else order_in(twin, order), attack) for order in orders
        ]
        return orders[self._best(fight, attack.target, options)]

    def _best(self, fight: Fight, unit: Unit, options: list[Option]) -> int:
        """Each round drops the worse half of the usual option's rivals, and plays on."""
        if len(options) == 1:
            return 0
        self._imagine(fight, unit)
        usual, rivals = options[0], options[1:]
        seed = (fight.attacks * len(fight.units) + unit.id) * 1000
        playouts = FIRST_PLAYOUTS
        while playouts <= MOST_PLAYOUTS and rivals:
            for option in [usual, *rivals]:
                self.lookahead.play(option, unit.side.index, seed, playouts)
            rivals.sort(key=_total, reverse=True)
            kept = rivals[: (len(rivals) + 1) // 2]
            rivals = [rival for rival in kept if _lead(rival, usual) > HOPELESS]
            playouts *= 2
        return options.index(rivals[0]) if rivals and _lead(rivals[0], usual) > CONVINCING else 0

    def _imagine(self, fight: Fight, unit: Unit) -> None:
        """Start from the fight as it stands, less all that the unit's side does not know."""
        start = self.lookahead.start
        start.copy_from(fight)
        side = unit.side
        start.mission = mission_known_to(fight, side)
        conceal(start, [u for u in fight.units if not side.backs(u.side) and not aware_of(side, u)])


def _total(option: Option) -> float:
    return option.total


def _lead(rival: Option, usual: Option) -> float:
    """By how many standard errors the rival is ahead, playout for playout."""
    squares = 0.0
    for index in range(len(rival.scores)):
        gap = rival.scores[index] - usual.scores[index]
        squares += gap * gap
    return (rival.total - usual.total) / sqrt(squares) if squares > 0 else HOPELESS
