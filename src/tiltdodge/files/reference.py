"""The rule reference: what each rule says, how it stands, and which named rule carries it out."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.core.rulebook import Rulebook, Standing, TableSpec, Value
from tiltdodge.core.specs import Spec
from tiltdodge.errors import InputError
from tiltdodge.files.plugins import load_plugin, options_of
from tiltdodge.files.reading import key_of, load
from tiltdodge.files.rule_sets import Declarations, SetFile, declared_by
from tiltdodge.games import games
from tiltdodge.names import fold, hint

OWN = "house rules"
"""Stands for the set of an entry that a GM added."""


class EntrySpec(Spec):
    name: str
    rule: str
    text: str
    standing: Standing | None = None


class ReferenceFile(Spec):
    title: str
    credit: str
    about: str
    sections: dict[str, dict[str, EntrySpec]]


class Entry(Struct):
    id: str
    name: str
    standing: Standing
    text: str
    rule: str
    """A named rule such as "classic.dodge", or else the engine's module that holds it."""
    set: str
    section: str
    in_force: bool = True


class Option(Struct):
    name: str
    value: Value
    default: Value
    allowed: str
    standing: Standing
    text: str
    id: str


class Reference(Struct):
    """Some of the reference, with the options and tables as one rulebook has them."""

    name: str
    rules: list[str]
    entries: list[Entry]
    options: list[Option]
    tables: dict[str, TableSpec]


@cache
def sets() -> dict[str, SetFile]:
    """Those of every game. Within one, the add-ons come last."""
    listed = (
        sorted(game.rule_sets().items(), key=lambda named: named[1].add_on) for game in games()
    )
    return {name: file for each in listed for name, file in each}


@cache
def files() -> dict[str, ReferenceFile]:
    paths = {p.stem: p for game in games() for p in (game.data / "reference").glob("*.toml")}
    return {name: load(paths[name], ReferenceFile) for name in sets() if name in paths}


@cache
def entries() -> dict[str, Entry]:
    return {
        id: Entry(id, e.name, e.standing or _standing(id, name), e.text, e.rule, name, section)
        for name, file in files().items()
        for section, listed in file.sections.items()
        for id, e in listed.items()
    }


def _standing(id: str, set: str) -> Standing:
    """CL-7 is the author's. G1 and CL-R1 are rulings, and CL-S1 is a stand-in."""
    if sets()[set].ours and "-S" not in id:
        return "ours"
    if re.fullmatch(r"[A-Z]+-[0-9]+", id):
        return "as written"
    return "stand-in" if "-S" in id else "ruling"


def named_rules() -> list[str]:
    return [rule for file in sets().values() for rule in file.rules]


def of_set(name: str) -> Reference:
    """What one set adds, with its defaults."""
    known = sets()[name].declares
    own = [entry for entry in entries().values() if entry.set == name]
    return Reference(name, sets()[name].rules, own, list(_options(known, {})), {**known.tables})


def in_force(book: Rulebook) -> Reference:
    ours = _sets_of_its_game(book)
    active = {e.id: e for e in entries().values() if e.set in ours and _applies(e, book, ours)}
    active |= {entry.id: entry for entry in _own_entries(book)}
    known = declared_by(ours.values())
    known.options.update(options_of(book.plugins))
    options = [
        option
        for option in _options(known, book.options)
        if option.name in book.consulted or option.id in active
    ]
    tables = {
        name: table
        for name, table in book.tables.items()
        if name in book.consulted or table.rule in active
    }
    return Reference(book.name, book.rules, list(active.values()), options, tables)


def _own_entries(book: Rulebook) -> Iterator[Entry]:
    for rule in book.added:
        yield Entry(rule.id, rule.name, "house rule", rule.reading, OWN, OWN, "In your own words")
    for name in book.plugins:
        for id, entry in load_plugin(name).reference.items():
            yield Entry(id, entry.name, "house rule", entry.text, OWN, OWN, f"The plug-in {name}")


def title_of(set: str) -> str:
    return "House rules" if set == OWN else files()[set].title


def _sets_of_its_game(book: Rulebook) -> dict[str, SetFile]:
    """A rulebook has a value for every option of its game."""
    each = (game.rule_sets() for game in games())
    return max(each, key=lambda own: len(declared_by(own.values()).options.keys() & book.options))


def _applies(entry: Entry, book: Rulebook, ours: dict[str, SetFile]) -> bool:
    """An entry that leans on the engine, or on another set's rule, goes with its set as a whole."""
    if entry.rule in named_rules() and entry.rule not in book.rules:
        return False
    if sets()[entry.set].ours:
        return True
    own = sets()[entry.set].rules
    most_of_its_set = 2 * sum(rule in book.rules for rule in own) > len(own)
    return entry.set == next(iter(ours)) or entry.rule in own or most_of_its_set


def _options(known: Declarations, values: dict[str, Value]) -> Iterator[Option]:
    for name, spec in known.options.items():
        value = values.get(name, spec.default)
        if isinstance(spec.default, bool):
            allowed = "true, false"
        elif spec.choices:
            allowed = "any of " * isinstance(spec.default, list) + ", ".join(spec.choices)
        else:
            allowed = f"{spec.least} to {spec.most}"
        by_a_set = any(file.options.get(name) == value for file in sets().values())
        standing: Standing = "house rule"
        ours = any(name in file.declares.options for file in sets().values())
        if ours and (value == spec.default or by_a_set):
            standing = entries()[spec.rule].standing if spec.rule in entries() else "ruling"
        yield Option(name, value, spec.default, allowed, standing, spec.text, spec.rule)


def explain(topic: str, book: Rulebook | None = None) -> Reference:
    """All that answers to an id, a named rule, an option, a table, or a word of a rule's name."""
    parts = [of_set(name) for name in files()]
    current = [] if book is None else [in_force(book)]
    options = {option.name: option for part in parts + current for option in part.options}
    tables = {name: table for part in parts + current for name, table in part.tables.items()}
    key, everything = key_of(topic), list(entries().values())
    everything += [] if book is None else _own_entries(book)

    found = [e for e in everything if key.replace("_", "") == key_of(e.id).replace("_", "")]
    ids = {entry.id for entry in found}
    found = found or [e for e in everything if key in (key_of(e.name), e.rule, _last(e.rule))]
    chosen = [option for option in options.values() if key == option.name or option.id in ids]
    shown = {name: table for name, table in tables.items() if key == name or table.rule in ids}
    if not (found or chosen or shown):
        found = [e for e in everything if f" {fold(topic)}" in f" {fold(e.name)}"]
    if not (found or chosen or shown):
        names = [*files(), *entries(), *named_rules(), *options, *tables]
        names += [entry.name for entry in everything]
        raise InputError(f'there is no rule, set or file "{topic}".{hint(topic, names)}')
    if current:
        active = {entry.id for entry in current[0].entries}
        found = [replace(entry, in_force=entry.id in active) for entry in found]
    return Reference(topic, [], found, chosen, shown)


def _last(rule: str) -> str:
    return rule.rpartition(".")[2] if rule in named_rules() else rule
