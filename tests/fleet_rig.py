"""Real fleet actions with scripted dice and scripted answers."""

import pytest

from tiltdodge import GM, IllegalOrderError, Table, sentence
from tiltdodge.core.choices import Chooser
from tiltdodge.dice.record import Die
from tiltdodge.dice.scripted import ScriptedRoller
from tiltdodge.files.library import read_any
from tiltdodge.fleet.engine.battle import PHASES
from tiltdodge.fleet.table.referee import FleetReferee
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import Sight

DESIGNS = {
    "barge": {"mass": 48, "thrust": 4},
    "tender": {"mass": 48, "thrust": 4, "bays": 3},
    "carrier": {"mass": 48, "thrust": 4, "bays": 6, "carrier": True},
}


def ship(design="barge", at=(0, 0), side="Earth", **keys):
    """At rest. A barge has 24 damage points, so 6 defense factors, and no weapon."""
    return {"design": design, "position": at, "side": side, "velocity": 0, "course": 12} | keys


def foe(design="barge", at=(0, 10), **keys):
    return ship(design, at, "Raiders", **keys)


def group(type="standard", at=None, side="Earth", **keys):
    return {"type": type, "side": side} | ({"position": at} if at else {}) | keys


def battloids(at=(0, 8), **keys):
    return group("mecha", at, mode="battloid", **keys)


def scenario(designs=None, options=None, top=None, **pieces):
    """Each keyword is a ship or a group. The barges Ark and Hulk are there unless replaced."""
    data = {"rules": "full-thrust", "designs": DESIGNS | (designs or {}), "ships": [], "groups": []}
    for name, keys in ({"ark": ship(), "hulk": foe()} | pieces).items():
        data["ships" if "design" in keys else "groups"].append({"name": name.title()} | keys)
    return read_any(data | {"options": options or {}} | (top or {}))


def table(path=None, **keys):
    return Table.create(scenario(**keys), path, seed=1)


class _Dice(ScriptedRoller):
    """Unless they are scripted, the first side wins a roll-off and systems pass their checks."""

    def draw(self, why, who, sides):
        scripted = self._script and self._script[0][0] == why.name
        if why.name in ("precedence", "threshold") and not scripted:
            return Die(sides, 1, 0)
        return super().draw(why, who, sides)


class _Answers(Chooser):
    def __init__(self):
        self.script, self.asked = [], []

    def choose(self, game, piece, prompt):
        self.asked.append((piece.name, prompt.options))
        answer = self.script.pop(0) if self.script else prompt.options[0]
        assert answer in prompt.options
        return answer


class Fleet:
    """Pieces are attributes: `fleet.ark`. It plays on, with everyone holding, to `phase`."""

    def __init__(self, phase="plotting", **keys):
        self.referee = FleetReferee.start(scenario(**keys))
        self.battle = self.referee.game
        self.battle.roller, self.battle.chooser = _Dice(), _Answers()
        self._run(Command("begin"), "", "")
        if self.phase != "on the tabletop":
            self.until(phase)

    def __getattr__(self, name):
        for piece in self.battle.pieces():
            if piece.name.lower() == name.replace("_", " "):
                return piece
        raise AttributeError(name)

    @property
    def phase(self):
        return PHASES[self.battle.phase]

    @property
    def asked(self):
        return self.battle.chooser.asked

    @property
    def due(self):
        return [view.name for view in self.referee.views(self._sight()) if view.due]

    def do(self, text, dice="", answers=""):
        self._run(self.referee.read(text, self._sight(), None), dice, answers)

    def refuses(self, text, reason):
        before = self.referee.save()
        with pytest.raises(IllegalOrderError, match=reason):
            self.do(text)
        assert self.referee.save() == before

    def until(self, phase, turn=0):
        for _ in range(100):
            if self.phase == phase and self.battle.turn >= turn:
                return
            self.do("ready")
        raise AssertionError(f"never reached {phase}")

    def next_turn(self, phase="plotting"):
        self.until(phase, self.battle.turn + 1)

    def lost(self, name):
        return [system.name for system in getattr(self, name).systems if system.left == 0]

    def said(self):
        return "\n".join(map(sentence, self._sight().lines(self.battle.log)))

    def _sight(self):
        return Sight(self.battle, GM)

    def _run(self, command, dice, answers):
        battle = self.battle
        battle.log, battle.chooser.asked = [], []
        battle.chooser.script = [answer.strip() for answer in answers.split(",") if answer]
        battle.roller.expect(dice)
        self.referee.perform(command)
        battle.roller.finish()
        assert not battle.chooser.script, "an answer was never asked for"
        assert not battle.roller.take_rolls(), "a roll was not logged"
