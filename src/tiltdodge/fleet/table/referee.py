"""Runs a fleet action for the table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Self

from tiltdodge.core.game import Piece
from tiltdodge.core.grammar import Reader
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import IllegalOrderError, InputError, StaleAnswerError
from tiltdodge.fleet.bots import admiral
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.fleet.engine import sequence
from tiltdodge.fleet.engine.attacks import FIGHT_BACK
from tiltdodge.fleet.engine.battle import PHASES, PLOTTING, TABLETOP
from tiltdodge.fleet.engine.corridors import WHO_FALLS
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.orders import HOLD, Order
from tiltdodge.fleet.engine.play import DEFEND, play
from tiltdodge.fleet.orders import legality, wording
from tiltdodge.fleet.table import batches, options, state, views
from tiltdodge.fleet.table.overrides import FleetOverrides
from tiltdodge.table.referee import Command, Referee
from tiltdodge.table.sight import GM, Sight, Viewer
from tiltdodge.table.store import State
from tiltdodge.table.tape import Option

_ANSWERS = {answer for prompt in (FIGHT_BACK, DEFEND, WHO_FALLS) for answer in prompt.options}


class FleetReferee(Referee):
    game: admiral.BotBattle

    def __init__(self, scenario: FleetScenario, battle: admiral.BotBattle) -> None:
        self.scenario = scenario
        self.game = battle

    @classmethod
    def start(cls, scenario: Scenario) -> Self:
        assert isinstance(scenario, FleetScenario)
        battle = scenario.build(Roller())
        if not scenario.map:
            battle.phase = TABLETOP
        return cls(scenario, battle)

    @classmethod
    def restore(cls, saved: State) -> Self:
        return cls(*state.restore(saved))

    def save(self) -> State:
        return state.save(self.scenario, self.game)

    def read(self, text: str, sight: Sight, asked: Piece | None) -> Command:
        reader = self.reader(text)
        found = self._orders(reader, sight.viewer, self._understood(sight))
        if found is not None:
            for at, order in enumerate(found[1]):
                self._check_rights(order, sight, asked)
                # Of the pieces that "ready" holds, only the first need be the one to act.
                if at == 0 or order.verb != HOLD:
                    legality.check(self.game, order)
            return Command("order", found[0])
        tabletop = self.game.phase == TABLETOP and reader.words == ("next", "turn")
        override = self.overrides().match(reader) if sight.viewer.gm else None
        if override is not None:
            if asked is not None and not override[0].any_time:
                raise IllegalOrderError(
                    f"{asked.name} must answer first; or undo, and then say so."
                )
            return Command("override", text)
        if tabletop:
            raise IllegalOrderError("The GM ends the turn (D18).")
        if asked is not None:
            return Command("answer", text)
        starts = [0, *(end for _, end in reader.slot("piece", 0))]
        if any(" ".join(reader.words[at:]) in _ANSWERS for at in starts):
            raise StaleAnswerError("That answer is stale: no question is waiting.")
        wording.refuse_others_verb(reader)
        raise reader.error()

    def perform(self, command: Command) -> None:
        if command.kind == "order":
            reader = self.reader(command.text)
            found = self._orders(reader, GM, None)
            if found is None:
                raise reader.error()
            legality.check(self.game, found[1][0])
            for order in found[1]:
                if not order.piece.out:
                    play(self.game, order)
        elif command.kind == "override":
            self.override(command.text)
        sequence.advance(self.game)

    def overrides(self) -> FleetOverrides:
        return FleetOverrides(self.game)

    def bot_order(self, for_anyone: bool) -> str | None:
        if for_anyone and self.game.phase == TABLETOP and not self.game.over:
            raise IllegalOrderError("Bots need a map, and this battle has none (D18).")
        piece = next((b for b in sequence.due_now(self.game) if b.bot or for_anyone), None)
        return None if piece is None else wording.spell(admiral.order_for(self.game, piece))

    def options(self, sight: Sight) -> list[Option]:
        battle = self.game
        tabletop = battle.phase == TABLETOP and not battle.over
        able = wording.present(battle) if tabletop else sequence.due_now(battle)
        yours = [piece for piece in able if sight.commands(piece)]
        found = [option for piece in yours for option in options.offer(battle, piece)]
        if tabletop and sight.viewer.gm:
            found.append(Option("next turn", rule="FB-1"))
        elif yours and not tabletop:
            found.append(Option(batches.READY, rule="FB-1"))
        return found

    def completions(
        self, text: str, sight: Sight, asked: Piece | None
    ) -> Iterator[tuple[int, str]]:
        reader = self.reader(text)
        if asked is None:
            with suppress(IllegalOrderError):
                self._orders(reader, sight.viewer, self._understood(sight))
        if sight.viewer.gm:
            self.overrides().match(reader)
        return reader.completions()

    def views(self, sight: Sight) -> list[views.BodyView]:
        return views.views(self.game, sight)

    def due(self) -> list[Piece]:
        return list(sequence.due_now(self.game))

    def concurrent(self) -> tuple[str, ...]:
        plots = ("turn", "due", "actions", "plotted", "plot", "track")
        return plots if self.game.phase == PLOTTING else ()

    def turn(self) -> Piece | None:
        return next(iter(self.due()), None)

    def moment(self) -> str:
        battle = self.game
        return f"Turn {battle.turn}" + ("" if battle.over else f", {PHASES[battle.phase]}")

    def rulebook(self) -> Rulebook:
        return self.scenario.book

    def prepare_playouts(self) -> None:
        if self.game.phase == TABLETOP:
            raise InputError("a battle with no map cannot be played out, so it has no win chance")

    def reader(self, text: str) -> Reader:
        return self.overrides().reader(text)

    def _understood(self, sight: Sight) -> Body | None:
        """The piece that an order is for when it names none."""
        return next(filter(sight.commands, sequence.due_now(self.game)), None)

    def _orders(
        self, reader: Reader, viewer: Viewer, understood: Body | None
    ) -> tuple[str, list[Order]] | None:
        order = wording.match(reader, self.game, understood)
        if order is None:
            return batches.match(reader, self.game, viewer)
        return wording.spell(order), [order]

    def _check_rights(self, order: Order, sight: Sight, asked: Piece | None) -> None:
        if not sight.commands(order.piece):
            raise IllegalOrderError(f"{order.piece.name} is not yours to command.")
        if order.at_once and not sight.viewer.gm and self.game.phase != TABLETOP:
            raise IllegalOrderError("On a map, only the GM states a range or says now (D18).")
        if asked is not None:
            raise IllegalOrderError(f"{asked.name} must answer first (FB-1).")
