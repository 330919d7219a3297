"""Runs a mecha fight for the table."""

import itertools
from collections.abc import Iterator
from typing import Self

from tiltdodge.core.game import Piece
from tiltdodge.core.grammar import Reader
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import IllegalOrderError, StaleAnswerError
from tiltdodge.mecha.bots import reasons
from tiltdodge.mecha.content import muster
from tiltdodge.mecha.content.scenario import Battlefield, MechaScenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import FORCED_MISS, Fight
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, MEASURED, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.orders.slots import Knows, everyone
from tiltdodge.mecha.table import bots, state
from tiltdodge.mecha.table.ambush import OwedTurns
from tiltdodge.mecha.table.defender import Defender
from tiltdodge.mecha.table.map_views import MapView, map_view
from tiltdodge.mecha.table.options import offer
from tiltdodge.mecha.table.overrides import MechaOverrides
from tiltdodge.mecha.table.queues import Queues
from tiltdodge.mecha.table.talk import Talk
from tiltdodge.mecha.table.views import UnitView, unit_views
from tiltdodge.table.referee import Command, Referee
from tiltdodge.table.sight import Sight
from tiltdodge.table.store import State
from tiltdodge.table.tape import Option, OwnRolls, Tape


class MechaReferee(Referee):
    game: Fight

    def __init__(self, field: Battlefield, fight: Fight, saved: State | None = None) -> None:
        self.field = field
        self.game = fight
        self.queues = Queues(fight, saved or {})
        self._owed = OwedTurns(fight, saved or {})
        self._encoded: state.Encoded = {}

    @classmethod
    def start(cls, scenario: Scenario) -> Self:
        assert isinstance(scenario, MechaScenario)
        return cls(scenario.field, scenario.build(Roller()))

    @classmethod
    def restore(cls, saved: State) -> Self:
        return cls(*state.restore(saved), saved)

    def save(self) -> State:
        return (
            state.save(self.field, self.game, self._encoded)
            | self.queues.save()
            | self._owed.save()
        )

    def attach(self, tape: Tape) -> None:
        super().attach(tape)
        tape.apply_override = self._interrupt
        defender = Defender(tape, self._is_late)
        for unit in self.game.units:
            unit.tactic = defender

    def read(self, text: str, sight: Sight, asked: Piece | None) -> Command:
        fight, overrides = self.game, self.overrides(sight.knows)
        reader = overrides.reader(text)
        understood = self._understood(sight)
        order = wording.match(reader, fight.rules.maneuvers, understood)
        if order is not None:
            return self._checked(order, sight, asked)
        if said := self._talk(sight, asked).command(text, sight):
            return said
        found = overrides.match(reader, sight.viewer.gm)
        if found is not None:
            units = found[1].get("units", [])
            if not all(sight.commands(unit) for unit in units):
                raise IllegalOrderError("That is not your unit.")
            # The step reads the text again as the GM, to whom a side may be larger.
            again = overrides.match(self.overrides().reader(text)) or found
            if again[1].get("units", []) != units:
                names = ", ".join(unit.name for unit in units)
                text = f"standing {names}: {found[1].get('text', '')}"
            return Command("override", text)
        verbs = {override.name.split()[0] for override in overrides.allowed(sight.viewer.gm)}
        if asked is not None and reader.words[0] not in verbs:
            return Command("answer", text)
        if asked is None and self._is_defense(reader):
            raise StaleAnswerError("That answer is stale: no question is waiting.")
        if understood is None and self._takes_a_turn(reader):
            raise IllegalOrderError(self._not_now(sight, asked))
        raise reader.error()

    def perform(self, command: Command) -> None:
        fight = self.game
        if command.kind == "begin":
            turns.begin(fight)
        elif command.kind == "order":
            order = wording.read_order(fight, command.text)
            waits = command.by_bot and reasons.waits(order)
            if command.by_bot and not waits:
                reasons.tell_why(fight, order)
            self.queues.note_attack(order)
            if order.unit in self.owed():
                self._owed.play(order)
            else:
                if (own := self.queues.use(order)) and isinstance(fight.roller, Tape):
                    fight.roller.own = OwnRolls(order.unit.id, own.strike, own.dice, own.damage)
                (reasons.pass_quietly if waits else turns.play)(fight, order)
        else:
            self.override(command.text)
            turns.advance(fight, False)
        self.queues.lapse()
        # A fight replayed from the simulator keeps to the simulator's course.
        while isinstance(fight.roller, Tape) and not self.posted_order() and self._owed.go_past():
            self.queues.lapse()

    def overrides(self, knows: Knows = everyone) -> MechaOverrides:
        return MechaOverrides(self.game, self.field, knows)

    def override(self, text: str) -> None:
        self._encoded.clear()
        if self.queues.file(text) or Talk(self.game).perform(text):
            return
        overrides = self.overrides()
        order = wording.match(overrides.reader(text), self.game.rules.maneuvers, None)
        if order is None:
            named = [(unit.name, unit) for unit in self.game.units]
            overrides.apply(text)
            muster.seat_pilots(self.game)
            self.queues.rename({old: unit.name for old, unit in named if old != unit.name})
        else:
            turns.carry_out(self.game, order)

    def bot_order(self, for_anyone: bool) -> str | None:
        due = [*self.owed(), self.game.turn]
        unit = next(
            (each for each in due if each and (each.bot or for_anyone or self._is_late(each))), None
        )
        if unit is None:
            return None
        return wording.spell_in_full(bots.act(self.field, self.game, unit))

    def posted_order(self) -> str | None:
        try:
            order = self.queues.next_order()
        except IllegalOrderError:
            return None
        return None if order is None else wording.spell_in_full(order)

    def holdup(self, sight: Sight) -> str:
        unit = self.game.turn
        if unit is not None and sight.reads(unit) and (unit.player or sight.viewer.gm):
            try:
                self.queues.next_order()
            except IllegalOrderError as error:
                return f"{unit.name}'s next order cannot be carried out. {error}"
        return ""

    def awaits_gm(self) -> bool:
        return self.queues.awaits_reading()

    def reminders(self, sight: Sight) -> list[str]:
        said, doubts = self.queues.tray.terms.reminders(), len(self.queues.tray.doubts)
        if doubts and sight.viewer.gm:
            waits = "line waits" if doubts == 1 else "lines wait"
            said.append(f"{doubts} posted {waits} for you to read.")
        return said

    def options(self, sight: Sight) -> list[Option]:
        fight, unit = self.game, self._understood(sight)
        if unit is None:
            return []
        return self._offers(legality.maneuvers(fight, unit, sight.knows, sight.viewer.gm))

    def at_any_time(self, piece: Piece, sight: Sight) -> list[Option]:
        fight, unit = self.game, self.game.units[piece.id]
        if fight.over or not unit.active:
            return []
        return self._offers(legality.at_any_time(fight, unit, sight.knows, sight.viewer.gm))

    def completions(
        self, text: str, sight: Sight, asked: Piece | None
    ) -> Iterator[tuple[int, str]]:
        overrides = self.overrides(sight.knows)
        reader = overrides.reader(text)
        if asked is None:
            wording.match(reader, self.game.rules.maneuvers, self._understood(sight))
        overrides.match(reader, sight.viewer.gm)
        talk = self._talk(sight, asked)
        talk.match(said := talk.reader(text), sight.viewer.gm)
        return itertools.chain(reader.completions(), said.completions())

    def views(self, sight: Sight) -> list[UnitView]:
        return unit_views(self.game, sight, self.queues)

    def map(self, sight: Sight) -> MapView | None:
        return map_view(self.game, sight)

    def concurrent(self) -> tuple[str, ...]:
        return ("standing_orders", "filed")

    def turn(self) -> Piece | None:
        return self.game.turn

    def owed(self) -> list[Unit]:
        return self._owed.units

    def moment(self) -> str:
        return self.game.rules.sequence.moment(self.game)

    def rulebook(self) -> Rulebook:
        return self.field.book

    def prepare_playouts(self) -> None:
        muster.hand_to_quick_bots(self.game)

    def _offers(self, orders: list[Order]) -> list[Option]:
        return [offer(o, turns.cost(self.game, o.maneuver, o)) for o in orders if o.maneuver]

    def _is_late(self, unit: Unit) -> bool:
        terms = self.queues.tray.terms
        return unit.id in terms.late and self.game.melee <= terms.melee

    def _interrupt(self, text: str) -> None:
        self.override(text)
        # A fight that the GM has ended takes no more harm from the attack that was waiting.
        if self.game.over:
            self.game.forced = FORCED_MISS

    def _talk(self, sight: Sight, asked: Piece | None) -> Talk:
        due = self._understood(sight) if asked is None else self.game.units[asked.id]
        return Talk.of(self.game, sight, due)

    def _understood(self, sight: Sight) -> Unit | None:
        """The unit that an order is for when it names none."""
        unit = self.turn_for(sight)
        return self.game.units[unit.id] if unit is not None and sight.commands(unit) else None

    def _checked(self, order: Order, sight: Sight, asked: Piece | None) -> Command:
        fight, unit, move = self.game, order.unit, order.maneuver
        assert move is not None
        text = wording.spell_in_full(order)
        if not sight.commands(unit):
            raise IllegalOrderError(f"{unit.name} is not your unit.")
        caught = fight.map is not None and order.others is not None
        ruled = caught or order.range != ACTUAL_RANGE or order.cover != MEASURED
        if not sight.viewer.gm and (move.for_gm or ruled):
            raise IllegalOrderError(f"Only the GM may say that ({move.rule_id}, G14).")
        if fight.over:
            raise IllegalOrderError(self._not_now(sight, asked))
        in_turn = asked is None and (unit is fight.turn or unit in self.owed())
        if not move.any_time and unit.active and not in_turn:
            way = f' To act out of turn, say "now {text}".' if sight.viewer.gm else ""
            raise IllegalOrderError(self._not_now(sight, asked) + way)
        legality.check_maneuver(fight, order)
        return Command("override" if move.any_time else "order", text)

    def _not_now(self, sight: Sight, asked: Piece | None) -> str:
        if self.game.over:
            return "The fight is over (G15)."
        due = asked or self.turn_for(sight)
        name = due.name if due is not None and sight.knows(due) else "someone else"
        return f"{name} must answer first (G13)." if asked else f"It is {name}'s turn (CL-2)."

    def _takes_a_turn(self, reader: Reader) -> bool:
        """Whether it begins with the verb of such an order, and not with a name."""
        moves = self.game.rules.maneuvers
        verbs = {each.split()[0] for move in moves if not move.any_time for each in move.syntax}
        return reader.words[0] in verbs and not list(reader.slot("unit", 0))

    def _is_defense(self, reader: Reader) -> bool:
        verbs = {defense.verb for defense in self.game.rules.defenses} | {wording.NO_DEFENSE}
        starts = [0, *(end for _, end in reader.slot("unit", 0))]
        return any(verbs.intersection(reader.words[at : at + 1]) for at in starts)
