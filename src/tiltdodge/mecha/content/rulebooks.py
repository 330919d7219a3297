"""Resolves `rules = ...` into a rulebook. Each built-in set is itself a house-rules file."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tiltdodge.core.rulebook import Rulebook, SimpleRule, Value
from tiltdodge.errors import InputError
from tiltdodge.files.plugins import load_plugin, options_of
from tiltdodge.files.reading import key_of, load, within
from tiltdodge.files.rule_sets import (
    AddedRule,
    Declarations,
    HouseRules,
    SetFile,
    adjust,
    declared_by,
    default_rulebook,
)
from tiltdodge.mecha.content import DATA
from tiltdodge.mecha.engine.moves import Defense
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.ruleset import RuleSet, load_rule
from tiltdodge.names import find, fold, pick, tidy

if TYPE_CHECKING:
    from tiltdodge.mecha.orders.simple_rules import Reading


@cache
def sets() -> dict[str, SetFile]:
    """`classic` first, since the others amend it."""
    paths = sorted((DATA / "sets").glob("*.toml"), key=lambda path: (path.stem != "classic", path))
    return {path.stem: load(path, SetFile) for path in paths}


@cache
def our_sets() -> dict[str, SetFile]:
    """Those that no one chooses, since they are part of every set."""
    files = {path.stem: load(path, SetFile) for path in sorted(DATA.glob("sets/ours/*.toml"))}
    return {name: replace(file, add_on=True, ours=True) for name, file in files.items()}


@cache
def declared() -> Declarations:
    return declared_by((sets() | our_sets()).values())


def declared_for(book: Rulebook) -> Declarations:
    """With the options of its plug-ins."""
    return replace(declared(), options=declared().options | options_of(book.plugins))


def load_rulebook(
    rules: str | list[str], options: Mapping[str, Value] | None = None, folder: Path = Path()
) -> Rulebook:
    """`rules` names sets, or house-rules files in `folder`. `options` have the last word."""
    names = [rules] if isinstance(rules, str) else rules
    title = " + ".join(Path(name).stem if _is_file(name) else _set_name(name) for name in names)
    book = default_rulebook(title, declared())
    _stack(book, names, folder)
    adjust(book, declared_for(book), options or {}, {})
    rule_set(book)
    return book


def rule_set(book: Rulebook, extra: Iterable[type[Rule]] = ()) -> RuleSet:
    """Our rules, then those of plug-ins, those written in words, and the `extra` ones."""
    added: list[tuple[str, Rule]] = []
    for name in book.plugins:
        plugin = load_plugin(name)
        for option, spec in plugin.options.items():
            # The plug-in may have gained it since the fight was saved.
            book.options.setdefault(option, spec.default)
        added += [(name, kind(book)) for kind in plugin.rules]
    for rule in book.added:
        added += [(rule.name, made) for made in _read(rule, book).rules]
    return RuleSet(book, added + [(kind.__name__, kind(book)) for kind in extra])


def understood(given: AddedRule, number: int, book: Rulebook) -> SimpleRule:
    """A rule in words, checked against the `book` that it is to join, and read back."""
    rule = SimpleRule(f"HR-{number}", tidy(given.name), given.when, given.then)
    rule.reading = _read(rule, book).said
    return rule


def _read(rule: SimpleRule, book: Rulebook) -> "Reading":
    # Imported late: most fights have no such rule.
    from tiltdodge.mecha.orders.simple_rules import read_rule

    kinds = [kind for name in book.rules for kind in load_rule(name)]
    kinds += [kind for name in book.plugins for kind in load_plugin(name).rules]
    defenses = [kind for kind in kinds if issubclass(kind, Defense)]
    return read_rule(rule, defenses, declared().traits)


def _is_file(name: str) -> bool:
    return name.strip().lower().endswith(".toml") or "/" in name or "\\" in name


def _set_name(name: str) -> str:
    return find(key_of(name).replace("_", "-"), {known: known for known in sets()}, "rule set")


def _stack(book: Rulebook, names: list[str], folder: Path | None) -> None:
    add_ons = [name for name in names if not _is_file(name) and sets()[_set_name(name)].add_on]
    bases = [name for name in names if name not in add_ons]
    if len(bases) > 1:
        raise InputError(
            f'"{bases[0]}" and "{bases[1]}" are rivals. Use one, and borrow single rules from '
            "the other in a house-rules file."
        )
    for name in (bases or ["classic"]) + add_ons:
        if not _is_file(name):
            file = sets()[_set_name(name)]
            if file.base:
                _stack(book, _listed(file.base), None)
            _amend(book, file, file.rules)
            if not (file.base or file.add_on):
                for ours in our_sets().values():
                    _amend(book, ours, ours.rules)
        elif folder is None:
            raise InputError(f'base: "{name}" is a file; house rules start from built-in sets')
        else:
            _apply_house_rules(book, folder / name.strip().replace("\\", "/"))


def _listed(base: str | list[str]) -> list[str]:
    return [base] if isinstance(base, str) else base


def _apply_house_rules(book: Rulebook, path: Path) -> None:
    house = load(path, HouseRules)
    with within(path):
        if house == HouseRules():
            raise InputError("this file holds no rules")
        _stack(book, _listed(house.base), None)
        _amend(book, house, [])
        rule_set(book)


def _amend(book: Rulebook, file: HouseRules, own: list[str]) -> None:
    with within("drop"):
        for name in file.drop:
            book.rules.remove(pick(key_of(name), book.rules, "rule in force"))
    with within("borrow"):
        known = [rule for other in sets().values() for rule in other.rules]
        borrowed = [pick(key_of(name), known, "rule") for name in file.borrow]
    book.rules += [rule for rule in dict.fromkeys(own + borrowed) if rule not in book.rules]
    with within("plugins"):
        for name in dict.fromkeys(map(fold, file.plugins)):
            _plug_in(book, name)
    for number, rule in enumerate(file.add, 1):
        with within(f'the rule "{rule.name}"'):
            book.added.append(understood(rule, number, book))
    adjust(book, declared_for(book), file.options, file.tables)


def _plug_in(book: Rulebook, name: str) -> None:
    for option, spec in load_plugin(name).options.items():
        if option in book.options:
            raise InputError(
                f'the plug-in "{name}" has an option "{option}", and that name is taken'
            )
        book.options[option] = spec.default
    book.plugins.append(name)
