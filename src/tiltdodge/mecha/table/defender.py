"""Asks the defender: its standing orders, its bot if it was handed to one, or else a person."""

from collections.abc import Callable

from tiltdodge.errors import IllegalOrderError, StaleAnswerError
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import UNFORCED, Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality
from tiltdodge.mecha.orders.standing import read_standing
from tiltdodge.mecha.orders.wording import NO_DEFENSE, read_defense, spell
from tiltdodge.mecha.rules.perfect.paired_weapons import PAIRED
from tiltdodge.mecha.table.options import offer
from tiltdodge.names import fold
from tiltdodge.table.tape import Entry, Option, Question, Tape

BY_STANDING_ORDERS = "standing orders"


class Defender(Tactic):
    def __init__(self, tape: Tape, is_late: Callable[[Unit], bool] = lambda unit: False) -> None:
        self.tape = tape
        self._is_late = is_late

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        return self.tape.ask(
            lambda: pose(fight, attack),
            lambda: self._unasked(fight, attack),
            lambda entry: self._read(fight, attack, entry),
        )

    def _unasked(self, fight: Fight, attack: Attack) -> tuple[str, str] | None:
        unit = attack.target
        orders = read_standing(fight, unit, unit.standing_orders, self)
        if unit.standing_orders and not orders.asks(fight, attack):
            tactic: Tactic = orders
            by = BY_STANDING_ORDERS
        elif unit.bot or self.tape.all_bots or self._is_late(unit):
            tactic, by = Crew(fight).bot(unit), "bot"
        else:
            return None
        order = tactic.defend(fight, attack)
        return NO_DEFENSE if order is None else spell(order), by

    def _read(self, fight: Fight, attack: Attack, entry: Entry) -> Order | None:
        unit = attack.target
        order = read_defense(fight, unit, entry.text)
        if order is not None:
            try:
                legality.check_defense(fight, attack, order)
            except IllegalOrderError as error:
                earlier = [e for e in self.tape.entries[:-1] if e.kind == "answer"]
                if earlier and fold(earlier[-1].text) == fold(entry.text):
                    raise StaleAnswerError(
                        f"That answer is stale: it was already given. {error}"
                    ) from None
                raise
        cited = " by standing order" if entry.by == BY_STANDING_ORDERS else ""
        if order is not None and cited:
            fight.tell("G13", "{unit} follows a standing order: {what}", unit, what=spell(order))
        elif order is None and attack.defenses == 0:
            fight.tell("G13", "{unit} makes no defense" + cited, unit)
        return order


def pose(fight: Fight, attack: Attack) -> Question | None:
    """G13: one question offers every legal response. With none, nothing is asked."""
    if fight.forced != UNFORCED or not attack.target.active:
        return None
    options = []
    legal = legality.defenses(fight, attack)
    # Striking back is the rare choice: it comes last, and once, since any weapon can be named.
    strikes_back = [order for order in legal if order.move.attacks]
    for order in [order for order in legal if not order.move.attacks] + strikes_back[:1]:
        assert order.defense is not None
        options.append(offer(order, pipeline.defense_cost(fight, attack, order.defense, order)))
    if not options:
        return None
    if attack.unit is attack.target:
        text = f"{{unit}} must match {attack.total}"
    else:
        left = attack.incoming + attack.blocked
        threat = f"{left} missile{'s' * (left != 1)}" if attack.weapon.missile else "a hit"
        threat = "two weapons on one roll" if attack.has(PAIRED) else threat
        natural = ", a natural 20" if attack.natural == 20 else ""
        text = f"{{unit}} faces {threat} from {{target}} (strike {attack.total}{natural})"
    options.append(Option(NO_DEFENSE))
    return Question("G13", "defense", attack.target.id, text, options, attack.unit.id)
