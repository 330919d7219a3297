"""AF-10: with no verniers a craft cannot maneuver in space (E14), and dodges worse in air."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.conditions import NO_DODGE, NO_MOVING, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import form_of
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put, suffer

IN_SPACE: Final = Effect("verniers out", "AF-10", bans=NO_MOVING | NO_DODGE)


class Verniers(Fault):
    results = ["verniers"]

    def __init__(self, book: Rulebook) -> None:
        self.in_air = {
            form_of(row.text("mode")): Effect(
                IN_SPACE.name, "AF-10", {"dodge": row.number("dodge")}
            )
            for row in book.rows("airframe_verniers")
        }
        for form in ("fighter", "guardian", "battloid"):
            if form not in self.in_air:
                raise InputError(f"table `airframe_verniers`: a gap, as {form} has no row")

    def effect(self, fight: Fight, unit: Unit) -> Effect:
        """Ruling: any other mode counts as a fighter if it flies, and as a battloid if not."""
        if fight.in_space:
            return IN_SPACE
        like = self.in_air["fighter" if unit.mode.flies else "battloid"]
        return self.in_air.get(unit.mode.form, like)

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        suffer(fight, unit, self.effect(fight, unit), "{unit} loses its verniers")

    def mode_changed(self, fight: Fight, unit: Unit) -> None:
        if has(unit, IN_SPACE):
            put(unit, self.effect(fight, unit))

    def round_begins(self, fight: Fight, unit: Unit) -> None:
        """The fault may have come from a fight elsewhere, or the GM may have set the mode."""
        self.mode_changed(fight, unit)


RULES: Final = (Verniers,)
