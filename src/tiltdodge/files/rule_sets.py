"""Rule sets and house rules as files, and the changes that they make to options and tables."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

import msgspec

from tiltdodge import limits
from tiltdodge.core.rulebook import Cells, Rulebook, TableSpec, Value
from tiltdodge.core.specs import Positive, Spec
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert, key_of, within
from tiltdodge.names import pick

Row = dict[str, Value]


class OptionSpec(Spec):
    default: Value
    rule: str
    text: str
    choices: list[str] = []
    least: int = 0
    most: int = limits.VOLLEY
    before: Value | None = None
    """Its value in fights that were saved before it existed, if that is not the default."""


class DeclaredTable(TableSpec):
    before: list[Row] | None = None
    """Its rows in fights that were saved before it existed, if they differ."""

    def with_rows(self, rows: list[Row]) -> TableSpec:
        return TableSpec(rows, self.rule, self.standing, self.text)


class Declarations(Spec):
    """What a built-in set adds to the vocabulary of every file."""

    options: dict[str, OptionSpec] = {}
    tables: dict[str, DeclaredTable] = {}
    traits: dict[str, str] = {}
    weapon_traits: dict[str, str] = {}
    skills: dict[str, str] = {}


class TableEdit(Spec):
    """New `rows` for a whole table, or a `change` to some cells, each with its `row` number."""

    rows: list[Row] | None = None
    change: list[Row] = []


class AddedRule(Spec):
    name: str
    then: str
    when: str = ""


class HouseRules(Spec):
    title: str = ""
    credit: str = ""
    base: str | list[str] = []
    drop: list[str] = []
    borrow: list[str] = []
    plugins: list[str] = []
    add: Annotated[list[AddedRule], msgspec.Meta(max_length=limits.HOUSE_RULES)] = []
    options: dict[str, Value] = {}
    tables: dict[str, TableEdit] = {}


class SetFile(HouseRules):
    add_on: bool = False
    """It goes on top of any base set."""
    ours: bool = False
    """Our own rules, where the authors are silent. They are part of every set of their game."""
    rules: list[str] = []
    declares: Declarations = msgspec.field(default_factory=Declarations)


def declared_by(sets: Iterable[SetFile]) -> Declarations:
    merged = Declarations()
    for file in sets:
        for field in Declarations.__struct_fields__:
            getattr(merged, field).update(getattr(file.declares, field))
    return merged


def default_rulebook(name: str, known: Declarations) -> Rulebook:
    """With no named rule in force yet."""
    options = {option: spec.default for option, spec in known.options.items()}
    tables = {table: spec.with_rows(spec.rows) for table, spec in known.tables.items()}
    return Rulebook(name, [], options, tables)


def former_rulebook(known: Declarations) -> Rulebook:
    """Each option and table as it was, in effect, before it was declared."""
    book = default_rulebook("", known)
    for name, option in known.options.items():
        if option.before is not None:
            book.options[name] = _checked(option, option.before, f"{name}.before")
    for name, table in known.tables.items():
        if table.before is not None:
            book.tables[name] = table.with_rows(table.before)
    return book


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
