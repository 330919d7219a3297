"""Runs a fleet action for the table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Self

import msgspec

from tiltdodge.core.game import Game, Piece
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
from tiltdodge.fleet.engine.groups import SPACE, Group
from tiltdodge.fleet.engine.orders import HOLD, MOVE, PLOT, Order
from tiltdodge.fleet.engine.play import DEFEND, play
from tiltdodge.fleet.orders import legality, wording
from tiltdodge.fleet.table import batches, options, state, views
from tiltdodge.fleet.table.forces import Reinforcement
from tiltdodge.fleet.table.overrides import NEXT_TURN, FleetOverrides
from tiltdodge.fleet.table.queues import Queues
from tiltdodge.table.referee import Command, Referee
from tiltdodge.table.sight import GM, Sight, Viewer
from tiltdodge.table.store import State
from tiltdodge.table.tape import Option, Tape, TapeChooser

_ANSWERS = {answer for prompt in (FIGHT_BACK, DEFEND, WHO_FALLS) for answer in prompt.options}
_JOINED = "reinforcements"


class _Chooser(TapeChooser):
    def moot(self, game: Game, piece: Piece) -> bool:
        return game.over or bool(piece.out) or (isinstance(piece, Group) and piece.station != SPACE)


class FleetReferee(Referee):
    game: admiral.BotBattle

    def __init__(self, scenario: FleetScenario, battle: admiral.BotBattle) -> None:
        self.scenario = scenario
        self.game = battle
        self.joined: dict[int, Reinforcement] = {}
        """The GM's reinforcements, by id."""
        self.queues = Queues(battle, {})

    @classmethod
    def start(cls, scenario: Scenario) -> Self:
        assert isinstance(scenario, FleetScenario)
        battle = scenario.build(Roller())
        if not scenario.map:
            battle.phase = TABLETOP
        return cls(scenario, battle)

    @classmethod
    def restore(cls, saved: State) -> Self:
        joined = msgspec.json.decode(saved.get(_JOINED, b"{}"), type=dict[int, Reinforcement])
        referee = cls(*state.restore(saved, joined))
        referee.joined, referee.queues = joined, Queues(referee.game, saved)
        return referee

    def save(self) -> State:
        joined = {_JOINED: msgspec.json.encode(self.joined)} if self.joined else {}
        return state.save(self.scenario, self.game) | joined | self.queues.save()

    def attach(self, tape: Tape) -> None:
        super().attach(tape)
        self.game.chooser = _Chooser(tape)

    def read(self, text: str, sight: Sight, asked: Piece | None) -> Command:
        reader = self._reader_for(text, sight)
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
            if asked is not None and override[0] is NEXT_TURN:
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
                self.queues.use(order)
                if not order.piece.out:
                    play(self.game, order)
        elif command.kind == "override":
            self.override(command.text)
        sequence.advance(self.game)
        self.queues.lapse()

    def overrides(self, knows: wording.Knows = wording.everyone) -> FleetOverrides:
        return FleetOverrides(self.game, self.scenario, self.joined, knows)

    def override(self, text: str) -> None:
        if not self.queues.file(text):
            super().override(text)

    def posted_order(self) -> str | None:
        # Nobody waits for a hidden ship, so its bot has to plot first.
        if any(ship.hidden and ship.bot for ship in sequence.due_now(self.game)):
            return None
        return self.queues.next_order(self.reader)

    def holdup(self, sight: Sight) -> str:
        return self.queues.holdup(self.reader, sight)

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
        lurking = [s for s in battle.ships if s.hidden and s not in yours and sight.commands(s)]
        found = [option for piece in yours + lurking for option in options.offer(battle, piece)]
        if tabletop and sight.viewer.gm:
            found.append(Option("next turn", rule="FB-1"))
        elif yours and not tabletop:
            found.append(Option(batches.READY, rule="FB-1"))
        return found

    def completions(
        self, text: str, sight: Sight, asked: Piece | None
    ) -> Iterator[tuple[int, str]]:
        reader, battle = self._reader_for(text, sight), self.game

        def timely(piece: Body, verb: int, now: bool) -> bool:
            if battle.phase == TABLETOP:
                return sight.commands(piece) and verb not in (HOLD, PLOT, MOVE)
            in_phase = legality.PHASE_OF.get(verb, battle.phase) == battle.phase
            return sight.commands(piece) and (in_phase or now)

        if asked is None:
            wording.match(reader, battle, self._understood(sight), timely)
            with suppress(IllegalOrderError):
                if battle.phase != TABLETOP:
                    batches.match(reader, battle, sight.viewer)
        if sight.viewer.gm:
            self.overrides().match(reader)
        return reader.completions()

    def views(self, sight: Sight) -> list[views.BodyView]:
        return views.views(self.game, sight)

    def due(self) -> list[Piece]:
        due = sequence.due_now(self.game)
        return [*([piece for piece in due if not piece.hidden] or due)]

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
        for body in self.game.roster:
            body.bot_level = "regular"

    def reader(self, text: str) -> Reader:
        return self.overrides().reader(text)

    def _reader_for(self, text: str, sight: Sight) -> Reader:
        return self.overrides(wording.everyone if sight.viewer.gm else sight.knows).reader(text)

    def _understood(self, sight: Sight) -> Body | None:
        """The piece that an order is for when it names none."""
        due = filter(sight.commands, sequence.due_now(self.game))
        return min(due, key=lambda piece: piece.hidden, default=None)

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
