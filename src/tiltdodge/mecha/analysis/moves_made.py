"""The moves that units make in a simulated fight, by name."""

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit

CALLED_SHOT = "called shot"


def name_of(move: Move) -> str:
    """Paired fire has the verb of plain fire, and a slot of its own."""
    return move.slot or move.verb


def on_offer(fight: Fight) -> dict[str, str]:
    """With the id of each one's rule. What only a GM may order is left out."""
    moves = [*fight.rules.maneuvers, *fight.rules.defenses]
    found = {name_of(move): move.rule_id for move in moves if not move.for_gm}
    calls = any(rule.slot == "called shots" for rule in fight.rules.all)
    return found | ({CALLED_SHOT: "CL-12"} if calls else {})


def play_noting_moves(fight: Fight) -> list[str]:
    made: list[str] = []
    tactics = [unit.tactic for unit in fight.units]
    for unit in fight.units:
        unit.tactic = _Noting(unit.tactic, made)
    fight.play_out()
    for unit, tactic in zip(fight.units, tactics, strict=True):
        unit.tactic = tactic
    return made


class _Noting(Tactic):
    def __init__(self, tactic: Tactic, made: list[str]) -> None:
        self._tactic = tactic
        self._made = made

    def act(self, fight: Fight, unit: Unit) -> Order:
        order = self._tactic.act(fight, unit)
        self._made += [name_of(order.move)] + [CALLED_SHOT] * (order.aim is not None)
        return order

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        order = self._tactic.defend(fight, attack)
        self._made += [] if order is None else [name_of(order.move)]
        return order
