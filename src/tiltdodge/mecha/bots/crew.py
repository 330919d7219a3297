"""Gives each unit of a fight its bot."""

from typing import final

from tiltdodge.mecha.bots.ace import HORIZON, Ace, picture
from tiltdodge.mecha.bots.briefs import Brief
from tiltdodge.mecha.bots.green import Green
from tiltdodge.mecha.bots.lookahead import Lookahead
from tiltdodge.mecha.bots.missions import Errand, has_errand
from tiltdodge.mecha.bots.regular import Regular
from tiltdodge.mecha.bots.targets import Targets
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit


@final
class Crew:
    """Good until the GM changes the fight's units. A side's bots share one list of targets."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._targets: dict[int, Targets] = {}
        self._briefs: dict[int, Brief] = {}
        self._bots: dict[int, Tactic] = {}
        self._lookaheads: dict[int, Lookahead] = {}

    def bot(self, unit: Unit) -> Tactic:
        if unit.id not in self._bots:
            regular = self.regular(unit)
            bot: Tactic = regular
            if unit.bot_level == "green":
                bot = Green(self._fight, unit, regular)
            elif unit.bot_level == "ace":
                bot = Ace(regular, self._lookahead(unit))
            self._bots[unit.id] = self.on_errand(unit, bot, regular)
        return self._bots[unit.id]

    def regular(self, unit: Unit) -> Regular:
        side = unit.side
        if side.index not in self._targets:
            self._targets[side.index] = Targets(self._fight, side)
        return Regular(self._fight, unit, self._targets[side.index])

    def on_errand(self, unit: Unit, bot: Tactic, regular: Regular) -> Tactic:
        """The bot itself, if the unit has nothing to do but fight."""
        fight, side = self._fight, unit.side
        if not has_errand(fight, unit):
            return bot
        if side.index not in self._briefs:
            self._briefs[side.index] = Brief(fight, side)
        return Errand(fight, bot, regular, self._briefs[side.index])

    def _lookahead(self, unit: Unit) -> Lookahead:
        """A side's aces share one picture of the fight, in which everyone is a regular."""
        if unit.side.index not in self._lookaheads:
            game, start = picture(self._fight, unit.side), picture(self._fight, unit.side)
            crew = Crew(game)
            for twin in game.units:
                regular = crew.regular(twin)
                twin.tactic = crew.on_errand(twin, regular, regular)
            self._lookaheads[unit.side.index] = Lookahead(game, start, HORIZON)
        return self._lookaheads[unit.side.index]
