"""From what a clause says to the orders that it means, filled out from the order before it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from tiltdodge.core import grammar
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.orders.choices import Choice, Pick, retarget
from tiltdodge.mecha.orders.clause import SAME, Clause, Target
from tiltdodge.mecha.orders.lexicon import Lexicon
from tiltdodge.mecha.orders.vocabulary import FIRE
from tiltdodge.names import fold

T = TypeVar("T")
_OF_A_WEAPON = {"weapon", "burst", "count", "warhead"}
_VOLLEYS = {"volley", "volleys", "full volley"}


class Meaning:
    """One reading of a line. Where several things could be meant, it takes the `guess`th."""

    def __init__(
        self, lexicon: Lexicon, moves: Sequence[Maneuver], exact: Callable[[str], Order], guess: int
    ) -> None:
        self.doubts: list[str] = []
        self.had_choices = False
        self._unit, self._enemies = lexicon.unit, lexicon.enemies
        self._moves, self._exact, self._guess = moves, exact, guess

    def doubt(self, reason: str) -> None:
        self.doubts.append(reason)

    def choices(self, clause: Clause, last: Choice | None, goes_on: bool) -> list[Choice]:
        """One for each target. With `goes_on`, what it leaves unsaid is as in the `last` order."""
        slots, marks = clause.slots, clause.marks
        again = goes_on or bool(marks & {"again", "persist"})
        targets = clause.targets or [SAME] * ("its" in marks)
        bare = slots.keys() <= {"times", "verb"} and not marks & _VOLLEYS
        fires = slots.get("verb") == FIRE and last is not None and last.order.weapon is not None
        if last and again and bare and (fires or "verb" not in slots):
            return [self._redirected(last, target) for target in targets or [SAME]]
        return [self._choice(clause, target, last, again) for target in targets or [""]]

    def _redirected(self, last: Choice, target: Target) -> Choice:
        self._leans_on(last)
        if target == SAME:
            return Choice(last.order, last.pick)
        if last.order.target is None:
            raise InputError("The order before it has no target to change.")
        unit, pick = self._target(target, last, last.order.weapon is not None)
        return Choice(retarget(last.order, unit), pick)

    def _leans_on(self, last: Choice) -> None:
        if last.doubt:
            self.doubt("It depends on the line before it.")

    def _one_of(self, things: Sequence[T], question: str) -> T:
        if not things:
            raise InputError(question)
        if len(things) > 1:
            self.doubt(question)
            self.had_choices = True
        return things[min(self._guess, len(things) - 1)]

    def _target(
        self, target: Target, last: Choice | None, hostile: bool
    ) -> tuple[Unit, Pick | None]:
        if isinstance(target, Unit):
            if hostile and target not in self._enemies:
                self.doubt(f"{target.name} is not an enemy.")
            return target, None
        if isinstance(target, str):
            if last is not None and last.order.target is not None:
                self._leans_on(last)
                return last.order.target, last.pick
            self.doubt("At whom?")
            target = Pick()
        fitting = [unit for unit in self._enemies if not target.among or unit.id in target.among]
        return self._one_of(fitting[:1], "No enemy is known."), target

    def _choice(self, clause: Clause, target: Target, last: Choice | None, again: bool) -> Choice:
        slots, marks = clause.slots, clause.marks
        armed = bool(slots.keys() & _OF_A_WEAPON or marks & {*_VOLLEYS, "called", "shot", "shots"})
        verb = slots.get("verb") or self._implied(clause, armed)
        words: dict[str, str] = {
            slot: str(slots[slot]) for slot in ("mode", "meters") if slot in slots
        }
        attacks, pick = verb == FIRE, None
        if "place" in slots:
            words["terrain" if attacks else "place"] = slots["place"]
        elif attacks and not target and not again:
            self.doubt("At whom?")
        if marks & {"from", "beside"} and verb not in ("open", "close") and "aim" not in marks:
            self.doubt("It is not clear who the target is.")
        if target or (attacks and "place" not in slots):
            unit, pick = self._target(target, last, attacks)
            words["target"] = unit.name
            words |= self._aim(clause, unit, pick)
        elif "part" in slots:
            raise InputError("Whose part is meant?")
        if attacks or armed:
            words |= self._armament(clause, last if again else None)
        if verb == "move" and "target" in words and "place" not in words:
            if "from" in marks:
                verb = "open"
            elif pick is None and any(move.verb == verb for move in self._moves):
                words["place"] = words.pop("target")
            else:
                verb = "close"
        return Choice(self._order(verb, words), pick)

    def _implied(self, clause: Clause, armed: bool) -> str:
        """The verb of a clause that has none."""
        slots, marks = clause.slots, clause.marks
        if "mode" in slots:
            return "transform"
        if "place" in slots and not armed:
            return "move"
        if not (armed or clause.targets):
            raise InputError("No order could be found in it.")
        fired = marks & {*_VOLLEYS, "called", "shot", "shots", "persist"} or "part" in slots
        blow = "weapon" in slots and slots["weapon"][0].melee
        if marks & {"aim", "color", "switch"} and not (fired or blow):
            self.doubt("It does not say to fire.")
        return FIRE

    def _aim(self, clause: Clause, target: Unit, pick: Pick | None) -> dict[str, str]:
        if "part" not in clause.slots:
            if "called" in clause.marks:
                self.doubt("A called shot at which part?")
            return {}
        if "body" in clause.marks:
            self.doubt("It names two parts.")
        names = [part.name for part in target.parts if part.name in clause.slots["part"]]
        return {"aim": self._one_of(names, f"Which part of {pick or target.name}?")}

    def _armament(self, clause: Clause, last: Choice | None) -> dict[str, str]:
        slots, marks = clause.slots, clause.marks
        before = last.order if last else None
        weapon = self._weapon(clause, before.weapon if before else None)
        words: dict[str, Any] = {"weapon": weapon.name}
        if last and before and before.weapon is weapon:
            self._leans_on(last)
            words |= {"count": before.count, "burst": before.burst and before.burst.name}
        words |= {slot: slots[slot] for slot in ("count", "burst") if slot in slots}
        if weapon.missile is None:
            if "count" in slots or marks & _VOLLEYS - {"volley"}:
                self.doubt(f"The {weapon.name} cannot fire a volley.")
        elif "count" not in slots:
            one = "single" in marks or not (clause.plural or marks & _VOLLEYS or words.get("count"))
            if "full volley" in marks or one:
                words["count"] = 1 if one else weapon.volley
            elif not words.get("count") or "both" in marks:
                counts = [count for count in (2, weapon.volley, 1) if count <= weapon.volley]
                self.doubt("How many missiles?")
                words["count"] = self._one_of(counts, "How many missiles?")
        if words.get("burst"):
            words["burst"] += " burst"
        return {slot: str(word) for slot, word in words.items() if word}

    def _weapon(self, clause: Clause, before: Weapon | None) -> Weapon:
        slots, unit = clause.slots, self._unit
        volley = "weapon" not in slots and ("count" in slots or clause.marks & _VOLLEYS)
        fitting: list[Weapon] = [
            weapon
            for weapon in slots.get("weapon") or [w for w in unit.weapons if not w.melee]
            if slots.get("burst", "") in ("", *(fold(burst.name) for burst in weapon.bursts))
            and slots.get("warhead", "") in fold(weapon.spec.warhead)
            and (weapon.missile or not volley)
        ]
        if before is not None and before in fitting:
            return before
        if "weapon" not in slots and not (volley or "burst" in slots) and len(unit.weapons) > 1:
            self.doubt("With which weapon?")
        fitting.sort(key=lambda weapon: not weapon.modes >> unit.mode.index & 1)
        return self._one_of(fitting, "With which weapon?")

    def _order(self, verb: str, words: dict[str, str]) -> Order:
        """In the first wording of the verb that has a place for all the `words`, and lacks none."""
        melee = any(w.melee and w.name == words.get("weapon") for w in self._unit.weapons)
        verb = "strike" if melee and verb == FIRE else verb
        syntaxes = [s for move in self._moves for s in move.syntax if s.split()[0] == verb]
        if not syntaxes:
            raise InputError(f'These rules have no order "{verb}".')
        for syntax in syntaxes:
            needed = grammar.slots_in(grammar.pattern(syntax))
            if {*needed} <= words.keys() <= {*grammar.all_slots(syntax)}:
                return self._exact(grammar.spell([syntax], words))
        raise InputError(f'It does not fit the order "{verb}".')
