"""PC-51 to PC-69: one attack against a volley, with missiles or a gun, read against its strike."""

from typing import Final, final

from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack, rounded
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.interception import Interception
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.classic.shoot_down import percent_pierced, pierces
from tiltdodge.mecha.rules.classic.smart_missiles import slips_past
from tiltdodge.names import fold, pick

BY_SIZE: Final = {"mini": -2, "short": 0, "medium": 2, "long": 4}
"""PC-55 to PC-60, PC-67: added to either side's total, for interception alone (A16)."""
WIDEST: Final = 30


@final
class Row:
    """Kills for each missile fired, in hundredths; and a gun's share of the volley, in percent."""

    def __init__(self, row: Cells) -> None:
        self.kills = {kind: round(row.fraction(kind) * 100) for kind in ("a", "b", "c")}
        self.burst = row.number("burst")
        self.single = row.number("single")


def _size(weapon: Weapon) -> int:
    return 0 if weapon.missile is None else BY_SIZE[weapon.missile.size]


def _lead(volley: Attack, shot: Attack) -> int:
    return shot.total + _size(shot.weapon) - volley.total - _size(volley.weapon)


class Intercept(Interception):
    """Ruling: a volley is shot at once, and G1 holds: a natural 1 to 4 stops nothing."""

    syntax = [
        "shoot [down] [with {weapon}] [{count}] [{burst}]",
        "shoot [down] with {count} {weapon}",
    ]
    rule = "PC-52"
    repeatable = False

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.rows = [Row(row) for row in book.spans("interception", -WIDEST, WIDEST)]
        self.kinds = {
            fold(warhead.replace("-", " ")): pick(row.text("type"), ("a", "b", "c"), "type")
            for row in book.rows("counter_types")
            for warhead in row.words("warheads")
        }

    def wordings(self, order: Order) -> list[str]:
        return self.syntax[::-1] if order.count else self.syntax

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        shot = self.shoot(fight, attack, order)
        if shot.incoming == 0:
            return
        if attack.natural == 20 and shot.natural != 20:
            fight.tell("PC-61", "{unit} needed a natural 20 to stop a natural 20", shot.unit)
            return
        if fight.log is not None:
            self._show_lead(fight, attack, shot)
        if shot.weapon.missile is None:
            hits = pierces(fight, attack, shot)
        else:
            hits = not slips_past(fight, attack, shot)
        if hits:
            self.bring_down(fight, attack, self._kills(attack, shot))

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        shot = self.shot_at(attack, order)
        if shot is None:
            return 0
        bonus, kills = prospects.bonus_to_strike(fight, shot), 0
        lowest = 20 if attack.natural == 20 else prospects.lowest_face(shot, bonus, 0)
        for face in range(lowest, 21):
            shot.natural, shot.total = face, face + bonus
            kills += min(attack.incoming, self._kills(attack, shot))
        pierced = percent_pierced(attack, shot) if shot.weapon.missile is None else 100
        return kills * pierced // (20 * max(1, attack.incoming))

    def _show_lead(self, fight: Fight, attack: Attack, shot: Attack) -> None:
        lead, rate = fight.bonus(), self._rate(attack, shot)
        lead.add(shot.total, "the shot", "PC-52")
        lead.add(_size(shot.weapon), "its missiles' size", "PC-55")
        lead.add(-attack.total, "the volley", "PC-52")
        lead.add(-_size(attack.weapon), "the volley's size", "PC-55")
        worth = f"{rate / 100} kills a missile" if shot.weapon.missile else f"{rate}% of the volley"
        text = "{unit}'s margin over the volley"
        fight.tell("PC-52", text, shot.unit, bonus=lead, total=lead.total, figures=f"worth {worth}")

    def _kills(self, attack: Attack, shot: Attack) -> int:
        rate = self._rate(attack, shot)
        if shot.weapon.missile is not None:
            return rounded(shot.count * rate, 100)
        return max(1, rounded(attack.incoming * rate, 100))

    def _rate(self, attack: Attack, shot: Attack) -> int:
        """The cell of its `Row`."""
        lead = 0 if shot.natural == 20 else max(-WIDEST, min(WIDEST, _lead(attack, shot)))
        row, missile = self.rows[WIDEST + lead], shot.weapon.missile
        if missile is not None:
            kind = "a" if shot.natural == 20 else self.kinds.get(missile.warhead, "c")
            return row.kills[kind]
        return 100 if shot.natural == 20 else row.burst if shot.burst.name else row.single


RULES: Final = (Intercept,)
