"""PC-39 to PC-44: the Ajax's missile, which releases eight plasma submunitions."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice import exact
from tiltdodge.dice.notation import Dice
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon

SUBMUNITIONS: Final = 8
ONE: Final = Burst("", Dice("5D6"))
PAIR: Final = Burst("", Dice("1D6x10"))
RELEASE: Final = Prompt(
    "A14", "Has the Ragnarok opened before {unit} can defend", ["opened", "whole"], for_gm=True
)


def _is_ragnarok(weapon: Weapon | None) -> bool:
    return (
        weapon is not None and weapon.missile is not None and weapon.missile.warhead == "ragnarok"
    )


class Ragnarok(Rule):
    def __init__(self, book: Rulebook) -> None:
        self.by_pairs = book.text("ragnarok_damage") == "pairs"

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return any(_is_ragnarok(weapon) for weapon in unit.weapons)

    def equip(self, unit: Unit) -> None:
        for weapon in unit.weapons:
            if weapon.missile is not None and _is_ragnarok(weapon):
                weapon.missile.plasma = True

    def forbids(self, fight: Fight, order: Order) -> str | None:
        if _is_ragnarok(order.weapon) and "ajax" not in order.unit.traits:
            return "only an Ajax can fire a Ragnarok (PC-39)"
        return None

    def attack_splits(self, fight: Fight, attack: Attack) -> None:
        if _is_ragnarok(attack.weapon) and fight.ask(attack.target, RELEASE) == "opened":
            _release(fight, attack)

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if not _is_ragnarok(attack.weapon):
            return
        if attack.burst is not ONE:
            _release(fight, attack)
        loop = exact.loop_begins(fight.roller, attack.target.id)
        while attack.incoming > 0 and attack.target.active:
            hits = (attack.incoming + 1) // 2
            exact.loop_scatters(fight.roller, loop, attack.target.id, hits, attack.incoming)
            together = min(2, attack.incoming)
            attack.incoming -= together
            part = damage.random_part(fight, attack.target)
            attack.burst = PAIR if together == 2 and self.by_pairs else ONE
            amount = damage.roll_damage(fight, attack, 1 if attack.burst is PAIR else together)
            damage.strike_part(fight, attack, part, amount)
        attack.incoming = 0
        attack.burst = ONE


def _release(fight: Fight, attack: Attack) -> None:
    attack.burst = ONE
    attack.count *= SUBMUNITIONS
    attack.incoming *= SUBMUNITIONS
    attack.untried *= SUBMUNITIONS
    attack.blocked *= SUBMUNITIONS
    released = attack.incoming + attack.blocked
    fight.tell("PC-40", "{n} submunitions are released at {unit}", attack.target, n=released)


RULES: Final = (Ragnarok,)
