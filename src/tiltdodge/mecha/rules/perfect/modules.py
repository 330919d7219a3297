"""PC-1 to PC-7: a melee is four modules, each with its own share of a unit's attacks."""

from typing import Final

from librt.vecs import vec

from tiltdodge.core.english import listed
from tiltdodge.core.events import OWN_SIDE
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.rule import Sequence
from tiltdodge.mecha.engine.tallies import Tally
from tiltdodge.mecha.engine.unit import Unit

LEFTOVER: Final = Purpose("PC-3", "leftover")
DEALT: Final = vec[Tally]([Tally(f"attacks in module {number}") for number in range(1, 7)])
AT_THE_END: Final = Tally("held attacks are due")


class Modules(Sequence):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.modules = book.number("modules")
        self.one_action_a_turn = False

    def deal_actions(self, fight: Fight, unit: Unit) -> None:
        attacks = unit.attacks()
        each = attacks // self.modules
        for index in range(self.modules):
            unit.tallies[DEALT[index]] = each
        for _attack in range(attacks - each * self.modules):
            unit.tallies[DEALT[fight.roller.die(LEFTOVER, unit.id, self.modules) - 1]] += 1
        self._release(fight, unit)
        if fight.log is not None:
            shares = listed([str(share) for share in self.by_module(fight, unit)])
            text, dealt = "{unit} has {what} attacks in the modules of this melee", ""
            if attacks % self.modules:
                text, dealt = "{unit} rolls to place its attacks", "so the modules get {what}"
            fight.tell("PC-2", text, unit, what=shares, outcome=dealt, audience=OWN_SIDE)

    def next_turn(self, fight: Fight) -> Unit | None:
        """Down the order twice in each module: the second time is for held attacks (PC-7)."""
        while True:
            order = fight.order
            for at in range(fight.cursor + 1, len(order)):
                unit = order[at]
                if unit.actions > 0:
                    fight.cursor = at
                    return unit
            fight.cursor = -1
            fight.tallies[AT_THE_END] = 1 - fight.tallies[AT_THE_END]
            if fight.tallies[AT_THE_END]:
                continue
            if fight.module == self.modules:
                return None
            fight.module += 1
            if fight.log is not None:
                fight.tell("PC-1", "Module {n}", n=fight.module, kind="heading")
            for unit in fight.order:
                self._release(fight, unit)
            turns.begin_module(fight)

    def _release(self, fight: Fight, unit: Unit) -> None:
        """Make this module's share the unit's actions. Any that it still held are lost (A5)."""
        if unit.active:
            unit.actions = max(0, unit.tallies[DEALT[fight.module - 1]] - unit.borrowed)
        unit.borrowed = 0

    def credit(self, fight: Fight, unit: Unit) -> int:
        if fight.module < self.modules:
            return unit.tallies[DEALT[fight.module]] - unit.borrowed
        return unit.attacks() // self.modules - unit.borrowed

    def forfeit(self, unit: Unit) -> None:
        unit.actions = 0
        for dealt in DEALT:
            unit.tallies[dealt] = 0

    def by_module(self, fight: Fight, unit: Unit) -> list[int]:
        later = [unit.tallies[DEALT[index]] for index in range(fight.module, self.modules)]
        return [0] * (fight.module - 1) + [unit.actions, *later]

    def moment(self, fight: Fight) -> str:
        held = ", held attacks" if fight.tallies[AT_THE_END] else ""
        return f"Melee {fight.melee}, module {fight.module}{held}"


class Hold(Maneuver):
    """PC-6, A5: what is not spent is kept for defense, and offered again at the module's end."""

    syntax = ["pass", "hold"]
    rule = "PC-7"

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        fight.turn_over = True
        if fight.log is not None:
            text = "{unit} passes" if fight.tallies[AT_THE_END] else "{unit} holds its attacks"
            fight.tell("PC-7", text, order.unit)


RULES: Final = (Modules, Hold)
