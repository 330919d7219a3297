"""Real fights with scripted dice and scripted answers."""

import pytest

from tiltdodge import IllegalOrderError, Table, sentence
from tiltdodge.core.choices import Chooser
from tiltdodge.dice.scripted import ScriptedRoller
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.table.defender import pose
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.table.sight import GM, Sight

CANNON = {"name": "cannon", "kind": "beam", "damage": "1D6x10", "range": 1200}
MISSILES = {"name": "missiles", "kind": "missile", "damage": "1D6x10", "range": 5000, "ammo": 12}
PUNCH = {"name": "punch", "kind": "blow", "damage": "2D6", "range": 5000}
SWORD = {"name": "sword", "kind": "blade", "damage": "2D6", "range": 5000}
PARTS = {"main body": 250, "head": 75, "left arm": 60, "right arm": 50}
MODES = {"fighter": {"speed": 3600}, "guardian": {"speed": 720}, "battloid": {"speed": 96}}
TOTALS = ("attacks", "strike", "dodge", "parry", "roll", "initiative", "piloting", "critical")
OF_UNIT = ("side", "count", "player", "hidden", "defense", "pilot", "mode", "position", "bot")
OF_UNIT += ("altitude",)
OF_UNIT += ("age", "wear", "object", "arrives", "route")


def scenario_data(rules="classic", options=None, distance=500, environment="atmosphere", **units):
    """Each keyword is a unit, with any keys of a unit, a mecha or a pilot's totals in one dict.

    Ash and Pod are always there. Ash's side is Skull, and all the others are Raiders.
    """
    data = {"rules": rules, "options": options or {}, "distance": distance}
    data |= {"environment": environment, "units": [], "mecha": {}}
    data |= {"map": units.pop("map")} if "map" in units else {}
    for key, given in ({"ash": {}, "pod": {}} | units).items():
        name, keys = key.replace("_", " ").title(), dict(given)
        pilot = {"attacks": 4, "piloting": 80} | {k: keys.pop(k) for k in TOTALS if k in keys}
        side = "Skull" if key == "ash" else "Raiders"
        unit = {"name": name, "side": side, "mecha": f"{name} type", "pilot": pilot}
        data["units"].append(unit | {k: keys.pop(k) for k in (*OF_UNIT, "mecha") if k in keys})
        body = {} if "person" in keys else {"parts": PARTS}
        data["mecha"][f"{name} type"] = body | {"weapons": [CANNON, MISSILES, PUNCH, SWORD]} | keys
    return data


def table(rules="classic", path=None, seed=1, **keys):
    """A saved fight in which the units act in the order listed, Ash first."""
    data = scenario_data(rules, **keys)
    for place, unit in enumerate(data["units"]):
        if "attacks" in unit["pilot"]:
            unit["pilot"] = {"initiative": 900 - 40 * place} | unit["pilot"]
    return Table.create(read_scenario(data), path, seed)


def unit(table, name, viewer=GM):
    return next(piece for piece in table.status(viewer).units if piece.name == name)


def told(table, viewer=GM):
    return "\n".join(sentence(line) for line in table.log(viewer))


class _Defenses(Tactic):
    def __init__(self, rig):
        super().__init__()
        self.rig = rig

    def defend(self, fight, attack):
        question = pose(fight, attack)
        if question is None:
            return None
        self.rig.offered.append({option.text: option.cost for option in question.options})
        order = wording.read_defense(fight, attack.target, self.rig.answer("none"))
        if order is not None:
            legality.check_defense(fight, attack, order)
        return order


class _Choices(Chooser):
    def __init__(self, rig):
        super().__init__()
        self.rig = rig

    def choose(self, game, piece, prompt):
        self.rig.offered.append(dict.fromkeys(prompt.options, 0))
        answer = self.rig.answer(prompt.options[0])
        assert answer in prompt.options
        return answer


class Rig:
    """Units are attributes: `rig.ash`, `rig.pod`. Initiative is pinned in the order listed.

    `begin` scripts the rolls that start the fight. A question that the script does not answer
    is declined, or takes its default; `offered` lists each question's options with their costs.
    """

    def __init__(self, rules="classic", begin="", pinned=True, extra=(), answers="", **keys):
        scenario = read_scenario(scenario_data(rules, **keys))
        self.dice = ScriptedRoller()
        self.fight = scenario.build(self.dice, extra)
        self.referee = MechaReferee(scenario.field, self.fight)
        self.fight.log = []
        self.fight.chooser = _Choices(self)
        for each in self.fight.units:
            each.tactic = _Defenses(self)
            if pinned:
                each.pinned = 100 - each.id
        self._run(lambda: turns.begin(self.fight), begin, answers)

    def __getattr__(self, name):
        for each in self.fight.units:
            if each.name.lower() == name.replace("_", " "):
                return each
        raise AttributeError(name)

    def do(self, text, dice="", answers=""):
        """Give a legal order. Out of turn, it leaves the turn where it is."""
        order = wording.read_order(self.fight, text)
        legality.check_maneuver(self.fight, order)
        in_turn = order.unit is self.fight.turn and not order.move.any_time
        self._step(lambda: turns.carry_out(self.fight, order) and in_turn, dice, answers)

    def gm(self, text, dice="", answers=""):
        """Make an override."""
        self._step(lambda: bool(self.referee.override(text)), dice, answers)

    def refuses(self, text, reason, dice="", answers=""):
        """The order, or an answer to it, is illegal."""
        with pytest.raises(IllegalOrderError, match=f"(?i){reason}"):
            self.do(text, dice, answers)

    def next_melee(self, dice="", answers=""):
        """Everyone passes until a new melee begins."""

        def wait():
            melee = self.fight.melee
            while self.fight.melee == melee and not self.fight.over:
                turns.play(self.fight, wording.read_order(self.fight, "pass"))

        self._run(wait, dice, answers)

    def left(self, name, part="main body"):
        return next(each.left for each in getattr(self, name).parts if each.name == part)

    def ammo(self, name, weapon="missiles"):
        return next(each.ammo for each in getattr(self, name).weapons if each.name == weapon)

    def conditions(self, name):
        return [condition.effect.name for condition in getattr(self, name).conditions]

    def said(self, viewer=GM):
        """The log of the last step."""
        return "\n".join(map(sentence, Sight(self.fight, viewer).lines(self.fight.log)))

    def answer(self, default):
        return self._answers.pop(0) if self._answers else default

    def _step(self, act, dice, answers):
        self._run(lambda: turns.advance(self.fight, act()), dice, answers)

    def _run(self, step, dice, answers):
        self.offered, self.fight.log = [], []
        self._answers = [answer.strip() for answer in answers.split(",") if answer.strip()]
        self.dice.expect(dice)
        step()
        self.dice.finish()
        assert not self._answers, f"never asked: {self._answers}"
        assert not self.dice.take_rolls(), "a roll was not logged"
