"""A saved fight copied out for analysis, with all that a viewer may not know taken out of it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tiltdodge.core.choices import Chooser
from tiltdodge.core.game import REMOVED
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY
from tiltdodge.errors import InputError
from tiltdodge.mecha.analysis.rerun import Rerun
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import conceal
from tiltdodge.mecha.engine.missiles import Missile
from tiltdodge.mecha.engine.pilot import Pilot
from tiltdodge.mecha.engine.specs import PilotSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import wording
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import Sight, Viewer
from tiltdodge.table.steps import Present
from tiltdodge.table.table import Table
from tiltdodge.table.tape import Tape, Waiting

_UNBREAKABLE = 2**50
_NOMINAL_DAMAGE = "10"


class MaskedFight:
    """`game` and `start` are twins of the fight as it stands. Nothing done to them is saved."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        with table.session():
            self._present = Present.load(table.store)
        if not isinstance(self._present.referee, MechaReferee):
            raise InputError("this is a fleet action, and that is for mecha fights")
        self.game = self._present.referee.game
        self.start = MechaReferee.restore(self._present.state).game
        self.sight = Sight(self.game, viewer)
        question = self._present.question
        self.waiting = question is not None
        self.defender: Unit | None = None
        self.attacker: Unit | None = None
        self.answers: list[str] = []
        if question is not None and question.purpose == "defense":
            self.defender = self.game.units[question.unit]
            self.attacker = self.game.units[question.target]
            self.answers = [option.text for option in question.options]
        turn = self._present.referee.turn_for(self.sight)
        if turn is not None and turn is not self.game.turn:
            for fight in (self.game, self.start):
                fight.turn = fight.units[turn.id]
                fight.cursor = fight.order.index(fight.turn)
        if not viewer.gm:
            self._mask(self.game)
            self._mask(self.start)

    def reads(self, twin: Unit) -> bool:
        """Everyone reads the figures of terrain (BF-11)."""
        return twin.id == NOBODY or self.sight.reads(self.game.units[twin.id])

    def rerun(self) -> Rerun:
        """The step that waits for a defense, on twins of its own."""
        pending = self._present.desk.pending
        assert pending is not None and self.defender is not None
        referee, start = self._before(), self._before().game
        game, tape = referee.game, Tape(b"", 0, (), pending.tape)
        referee.attach(tape)
        rerun = Rerun(game, start, _opening(referee, pending.command), self.defender.id)
        tape.apply_override = partial(rerun.leave_out, tape.apply_override)
        with suppress(Waiting):
            referee.perform(pending.command)
        # Past the question, nobody is there to ask.
        game.chooser = Chooser()
        for newcomer in game.units[len(start.units) :]:
            start.take_out(start.add(newcomer.blueprint), REMOVED)
        if rerun.overridden or not self.sight.viewer.gm:
            rerun.present = self.start
        return rerun

    def _before(self) -> MechaReferee:
        referee = self._present.at_start_of_step()
        assert isinstance(referee, MechaReferee)
        return referee

    def _mask(self, fight: Fight) -> None:
        """Stand-ins take the place of masked figures, so no result can depend on the real ones."""
        sight, units = self.sight, self.game.units
        unknown = [unit for unit in units if not (unit.exists() and sight.knows(unit))]
        conceal(fight, [unit for unit in unknown if unit is not self.attacker])
        for unit in fight.units:
            if not self.reads(unit):
                _blank(fight, unit)


def _blank(fight: Fight, unit: Unit) -> None:
    unit.pilot = Pilot(PilotSpec())
    unit.blueprint = replace(unit.blueprint, mecha=replace(unit.blueprint.mecha, jamming=0))
    unit.traits = set()
    unit.autododges = False
    unit.actions = unit.borrowed = unit.leap = 0
    unit.set_conditions([])
    unit.tallies.load({})
    for part in unit.parts:
        part.maximum = _UNBREAKABLE
        part.left = _UNBREAKABLE if part.left else 0
    for weapon in unit.weapons:
        weapon.ammo, weapon.spent = _UNBREAKABLE, 0
        weapon.strike = 0
        for burst in weapon.bursts:
            burst.set_damage(Dice(_NOMINAL_DAMAGE))
        if weapon.missile is not None:
            weapon.missile.mdc = Missile(replace(weapon.spec, mdc=None), fight.rules.book).mdc


def _opening(referee: MechaReferee, command: Command) -> Callable[[], bool]:
    """The step up to where the turn passes, with an order read once and not on each run."""
    if command.kind == "order":
        return partial(
            turns.carry_out, referee.game, wording.read_order(referee.game, command.text)
        )

    def other() -> bool:
        if command.kind == "begin":
            referee.perform(command)
        else:
            referee.override(command.text)
        return False

    return other
