"""A rulebook resolved into fixed slots and ordered hook lists, so that a fight never searches."""

from __future__ import annotations

import importlib
import re
from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.cues import CuedHook
from tiltdodge.mecha.engine.moves import Defense, Maneuver, Move
from tiltdodge.mecha.engine.rule import Rule, Sequence
from tiltdodge.mecha.engine.victory import Victory
from tiltdodge.mecha.engine.weapons import Weapon


def load_rule(name: str) -> list[type[Rule]]:
    """A named rule is a module of `tiltdodge.mecha.rules` that lists its classes in RULES."""
    # The name may come from a saved fight, and so from anyone.
    if re.fullmatch(r"[a-z]\w*\.[a-z]\w*", name):
        try:
            module = importlib.import_module(f"tiltdodge.mecha.rules.{name}")
            return list(getattr(module, "RULES", ()))
        except ModuleNotFoundError:
            pass
    raise InputError(f'this version has no rule "{name}"')


@final
class RuleSet:
    def __init__(self, book: Rulebook, added: Iterable[tuple[str, Rule]] = ()) -> None:
        """`added` are rules that are not ours, each with a name for messages."""
        named = [(name, book.parsed(kind)) for name in book.rules for kind in load_rule(name)]
        named += added
        taken = {_slot(rule) for _, rule in named if not rule.gives_way}
        named = [each for each in named if not (each[1].gives_way and _slot(each[1]) in taken)]
        _check_slots(named)
        rules = [rule for _, rule in named]
        sequences = [rule for rule in rules if isinstance(rule, Sequence)]
        if not sequences:
            raise InputError('no rule gives the turn order; keep "classic.rotation" or borrow one')
        self.book = book
        self.sequence: Final = sequences[0]
        self.victory = next((r for r in rules if isinstance(r, Victory)), Victory(book))
        self.own_victory: Final = type(self.victory) is not Victory
        self.turn_begins: Final = CuedHook()
        self.forbids: Final = CuedHook()
        self.surcharge: Final = CuedHook()
        self.thwarts: Final = CuedHook()
        self.order_done: Final = CuedHook()
        self.check_bonus: Final = CuedHook()
        self.strike_bonus: Final = CuedHook()
        self.strike_rolled: Final = CuedHook()
        self.attack_nears: Final = CuedHook()
        self.attack_lands: Final = CuedHook()
        self.part_struck: Final = CuedHook()
        self.attack_ends: Final = CuedHook()
        self.offer([rule for rule in rules if isinstance(rule, Maneuver)])
        defenses = [rule for rule in rules if isinstance(rule, Defense)]
        self.defenses = sorted(defenses, key=lambda defense: defense.rank)
        self.borrow_actions = book.flag("borrow_actions")
        self.impacts: dict[tuple[str, str], Weapon] = {}
        """The stand-in weapons of falls and the like, by name and dice."""

        self.all = rules
        self.equip = _hooked(rules, "equip")
        self.mount = _hooked(rules, "mount")
        self.refit = _hooked(rules, "refit")
        self.quarry = _hooked(rules, "quarry")
        self.enlist(rules)

    def offer(self, maneuvers: list[Maneuver]) -> None:
        self.maneuvers: list[Maneuver] = maneuvers
        self._by_verb: dict[str, Maneuver] = {move.verb: move for move in reversed(maneuvers)}

    def wake(self, rule: Rule | None = None) -> None:
        """Call the hooks of a rule that was being skipped; or with none named, of every rule."""
        if len(self.awake) < len(self.all) and not self._is_awake(rule):
            self.enlist([r for r in self.all if rule is None or r is rule or self._is_awake(r)])

    def _is_awake(self, rule: Rule | None) -> bool:
        """Not with `in`, which when compiled finds anything in a vec of objects."""
        for other in self.awake:
            if other is rule:
                return True
        return False

    def enlist(self, rules: list[Rule]) -> None:
        """Call the hooks of these rules only."""
        self.awake: vec[Rule] = vec[Rule](rules)
        self.unit_joins = _hooked(rules, "unit_joins")
        self.melee_begins = _hooked(rules, "melee_begins")
        self.module_begins = _hooked(rules, "module_begins")
        self.melee_ends = _hooked(rules, "melee_ends")
        self.turn_begins.enlist(_hooked(rules, "turn_begins"))
        self.forbids.enlist(_hooked(rules, "forbids"))
        self.forbids_defense = _hooked(rules, "forbids_defense")
        self.surcharge.enlist(_hooked(rules, "surcharge"))
        self.thwarts.enlist(_hooked(rules, "thwarts"))
        self.order_done.enlist(_hooked(rules, "order_done"))
        self.mode_changed = _hooked(rules, "mode_changed")
        self.check_bonus.enlist(_hooked(rules, "check_bonus"))
        self.defense_bonus = _hooked(rules, "defense_bonus")
        self.strike_bonus.enlist(_hooked(rules, "strike_bonus"))
        self.strike_rolled.enlist(_hooked(rules, "strike_rolled"))
        self.attack_splits = _hooked(rules, "attack_splits")
        self.attack_nears.enlist(_hooked(rules, "attack_nears"))
        self.attack_lands.enlist(_hooked(rules, "attack_lands"))
        self.damage_change = _hooked(rules, "damage_change")
        self.shelters = _hooked(rules, "shelters")
        self.part_struck.enlist(_hooked(rules, "part_struck"))
        self.part_settled = _hooked(rules, "part_settled")
        self.part_lost = _hooked(rules, "part_lost")
        self.attack_ends.enlist(_hooked(rules, "attack_ends"))
        self.unit_destroyed = _hooked(rules, "unit_destroyed")

    def maneuver(self, verb: str) -> Maneuver | None:
        return self._by_verb.get(verb)


def _hooked(rules: list[Rule], hook: str) -> vec[Rule]:
    """A vec, since compiled code must check the type of whatever it takes from a list."""
    return vec[Rule]([r for r in rules if getattr(type(r), hook) is not getattr(Rule, hook)])


def _slot(rule: Rule) -> str:
    return rule.slot or (rule.verb if isinstance(rule, Move) else "")


def _check_slots(named: list[tuple[str, Rule]]) -> None:
    claimed: dict[str, str] = {}
    for name, rule in named:
        if rule.needs and all(rule.needs != other for other, _ in named):
            raise InputError(
                f'the rule "{name}" needs "{rule.needs}"; borrow that too, or drop both'
            )
        slot = _slot(rule)
        if slot and claimed.setdefault(slot, name) != name:
            raise InputError(
                f'the rules "{claimed[slot]}" and "{name}" both govern "{slot}"; drop one of them'
            )
