"""Resolves `rules = ...` into a rulebook. Each built-in set is itself a house-rules file."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec

from tiltdodge import limits
from tiltdodge.combat.ruleset import RuleSet
from tiltdodge.combat.specs import Positive, Spec
from tiltdodge.content.files import DATA, convert, key_of, load, within
from tiltdodge.core.rulebook import Cells, Rulebook, TableSpec, Value
from tiltdodge.errors import InputError
from tiltdodge.names import find, pick

Row = dict[str, Value]


class OptionSpec(Spec):
    default: Value
    rule: str
    text: str
    choices: list[str] = []
    least: int = 0
    most: int = limits.VOLLEY


class Declarations(Spec):
    """What a built-in set adds to the vocabulary of every file."""

    options: dict[str, OptionSpec] = {}
    tables: dict[str, TableSpec] = {}
    traits: dict[str, str] = {}
    weapon_traits: dict[str, str] = {}
    skills: dict[str, str] = {}


class TableEdit(Spec):
    """New `rows` for a whole table, or a `change` to some cells, each with its `row` number."""

    rows: list[Row] | None = None
    change: list[Row] = []


class HouseRules(Spec):
    title: str = ""
    credit: str = ""
    base: str | list[str] = []
    drop: list[str] = []
    borrow: list[str] = []
    options: dict[str, Value] = {}
    tables: dict[str, TableEdit] = {}


class SetFile(HouseRules):
    add_on: bool = False
    """It goes on top of any base set."""
    rules: list[str] = []
    declares: Declarations = msgspec.field(default_factory=Declarations)


@cache
def sets() -> dict[str, SetFile]:
    return {path.stem: load(path, SetFile) for path in sorted((DATA / "sets").glob("*.toml"))}


@cache
def declared() -> Declarations:
    merged = Declarations()
    for file in sets().values():
        for field in Declarations.__struct_fields__:
            getattr(merged, field).update(getattr(file.declares, field))
    return merged


def load_rulebook(
    rules: str | list[str], options: Mapping[str, Value] | None = None, folder: Path = Path()
) -> Rulebook:
    """`rules` names sets, or house-rules files in `folder`. `options` have the last word."""
    names = [rules] if isinstance(rules, str) else rules
    book = Rulebook(
        " + ".join(Path(name).stem if _is_file(name) else _set_name(name) for name in names),
        [],
        {name: option.default for name, option in declared().options.items()},
        dict(declared().tables),
    )
    _stack(book, names, folder)
    adjust(book, declared(), options or {}, {})
    RuleSet(book)
    return book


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
        RuleSet(book)


def _amend(book: Rulebook, file: HouseRules, own: list[str]) -> None:
    with within("drop"):
        for name in file.drop:
            book.rules.remove(pick(key_of(name), book.rules, "rule in force"))
    with within("borrow"):
        known = [rule for other in sets().values() for rule in other.rules]
        borrowed = [pick(key_of(name), known, "rule") for name in file.borrow]
    book.rules += [rule for rule in dict.fromkeys(own + borrowed) if rule not in book.rules]
    adjust(book, declared(), file.options, file.tables)


def adjust(
    book: Rulebook,
    known: Declarations,
    options: Mapping[str, Value],
    tables: Mapping[str, TableEdit],
) -> None:
    """Change options and tables, checking each against what is `known`."""
    for given, value in options.items():
        with within("options"):
            name = pick(key_of(given), known.options, "option")
        book.options[name] = _checked(known.options[name], value, f"options.{name}")
    for given, edit in tables.items():
        with within(f"tables.{given}"):
            name = pick(key_of(given), book.tables, "table")
            book.tables[name] = _edited(known.tables[name], book.tables[name], edit)


def _checked(option: OptionSpec, value: Value, key: str) -> Value:
    if isinstance(option.default, list):
        words = [value] if isinstance(value, str) else convert(value, list[str], key)
        with within(key):
            chosen = [pick(word, [*option.choices, "none"], "choice") for word in words]
        return [word for word in chosen if word != "none"]
    checked: Value = convert(value, type(option.default), key)
    with within(key):
        if isinstance(checked, str):
            return pick(checked, option.choices, "choice")
        if type(checked) is int and not option.least <= checked <= option.most:
            raise InputError(f"expected a number from {option.least} to {option.most}")
    return checked


def _edited(original: TableSpec, table: TableSpec, edit: TableEdit) -> TableSpec:
    columns = {column: value for row in original.rows[::-1] for column, value in row.items()}

    def cells(row: Row, number: int) -> Row:
        named = {pick(key_of(column), columns, "column"): value for column, value in row.items()}
        # Some cells are read only when a unit needs them, which would be too late to complain.
        for column in named:
            _read_like(columns[column], Cells(named, f"row {number}"), column)
        return named

    rows = (
        list(table.rows)
        if edit.rows is None
        else [cells(row, n) for n, row in enumerate(edit.rows, 1)]
    )
    for change in edit.change:
        keyed = {key_of(column): value for column, value in change.items()}
        number = convert(keyed.pop("row", None), Positive, "change.row")
        if number > len(rows):
            raise InputError(f"there is no row {number}; the table has {len(rows)}")
        rows[number - 1] = rows[number - 1] | cells(keyed, number)
    return msgspec.structs.replace(table, rows=rows, standing="house rule")


def _read_like(example: Value, row: Cells, column: str) -> None:
    if isinstance(example, bool):
        row.flag(column)
    elif isinstance(example, int | float):
        row.fraction(column)
    elif isinstance(example, list):
        row.numbers(column) if isinstance(example[0], int) else row.words(column)
    elif re.match(r"[0-9]+D[0-9]", example):
        row.dice(column)
    else:
        row.text(column)
