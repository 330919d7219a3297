"""The rules in force, as data: named rules, option values and tables. A fight saves its own."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Literal, TypeVar

from msgspec import Struct

from tiltdodge import limits
from tiltdodge.dice.notation import Dice
from tiltdodge.errors import InputError

T = TypeVar("T")
N = TypeVar("N", int, float)
Value = bool | int | float | str | list[int | str]
Standing = Literal["as written", "ruling", "stand-in", "ours", "house rule"]


class TableSpec(Struct, forbid_unknown_fields=True):
    rows: list[dict[str, Value]]
    rule: str = ""
    standing: Standing = "house rule"
    text: str = ""


class Cells:
    """Values read by type, with errors that say where a wrong one is."""

    def __init__(self, values: dict[str, Value], where: str) -> None:
        self.values = values
        self.where = where

    def number(self, key: str, default: int | None = None) -> int:
        return self._bounded(key, self._read(key, default, int, "a whole number"))

    def fraction(self, key: str, default: float | None = None) -> float:
        if type(self.values.get(key)) is int:
            return float(self.number(key))
        return self._bounded(key, self._read(key, default, float, "a number"))

    def flag(self, key: str) -> bool:
        return self._read(key, False, bool, "true or false")

    def text(self, key: str, default: str | None = None) -> str:
        return self._read(key, default, str, "text")

    def dice(self, key: str) -> Dice:
        try:
            return Dice(str(self.values[key]) if key in self.values else self.text(key))
        except InputError as error:
            raise InputError(f"{self.where}: {error}") from None

    def numbers(self, key: str) -> list[int]:
        return [self._bounded(key, n) for n in self._each(key, int, "a list of whole numbers")]

    def words(self, key: str) -> list[str]:
        return self._each(key, str, "a list of words")

    def _bounded(self, key: str, number: N) -> N:
        if not -limits.TABLE_NUMBER <= number <= limits.TABLE_NUMBER:
            raise InputError(f"{self.where}: `{key}` can be at most {limits.TABLE_NUMBER:,}")
        return number

    def _each(self, key: str, kind: type[T], wanted: str) -> list[T]:
        items: list[T] = self._read(key, [], list, wanted)
        if any(type(item) is not kind for item in items):
            raise InputError(f"{self.where}: `{key}` must be {wanted}")
        return items

    def _read(self, key: str, default: T | None, kind: type[T], wanted: str) -> T:
        value = self.values.get(key, default)
        if not isinstance(value, kind) or type(value) is not kind:
            raise InputError(f"{self.where}: `{key}` must be {wanted}")
        return value


class SimpleRule(Struct):
    """One that a GM wrote in words."""

    id: str
    name: str
    when: str
    then: str
    reading: str = ""
    """How those words were understood."""


class Rulebook(Struct, dict=True, omit_defaults=True):
    name: str
    rules: list[str]
    """Named rules, such as "classic.dodge"."""
    options: dict[str, Value]
    tables: dict[str, TableSpec]
    added: list[SimpleRule] = []
    plugins: list[str] = []

    def __post_init__(self) -> None:
        self.__dict__["consulted"] = set()

    @property
    def consulted(self) -> set[str]:
        """The options and tables that some rule has read, and which therefore matter."""
        names: set[str] = self.__dict__["consulted"]
        return names

    def parsed(self, read: Callable[["Rulebook"], T]) -> T:
        """What `read` makes of the book. It is made once, unless the book is amended."""
        now = self.rules, self.options, self.tables
        if self.__dict__.get("parsed as") != now:
            self.__dict__.update({"parsed as": tuple(map(copy, now)), "parsings": {}})
        made: dict[object, T] = self.__dict__["parsings"]
        if read not in made:
            made[read] = read(self)
        return made[read]

    def number(self, option: str) -> int:
        return self._option(option).number(option)

    def flag(self, option: str) -> bool:
        return self._option(option).flag(option)

    def text(self, option: str) -> str:
        return self._option(option).text(option)

    def words(self, option: str) -> list[str]:
        return self._option(option).words(option)

    def rows(self, table: str) -> Iterator[Cells]:
        self.consulted.add(table)
        for number, row in enumerate(self.tables[table].rows, 1):
            yield Cells(row, f"table `{table}`, row {number}")

    def spans(self, table: str, low: int, high: int) -> list[Cells]:
        """The row for each result from `low` to `high`, by the columns `from` and `to`."""
        found: dict[int, Cells] = {}
        for row in self.rows(table):
            first = row.number("from")
            last = row.number("to", first)
            if not low <= first <= last <= high:
                raise InputError(f"{row.where}: {first} to {last} is not within {low} to {high}")
            for result in range(first, last + 1):
                if found.setdefault(result, row) is not row:
                    raise InputError(f"{row.where}: an overlap, as {result} already has a row")
        for result in range(low, high + 1):
            if result not in found:
                raise InputError(f"table `{table}`: a gap, as {result} has no row")
        return [found[result] for result in range(low, high + 1)]

    def _option(self, option: str) -> Cells:
        if option not in self.options:
            raise InputError(f"the rules in force have no option `{option}`")
        self.consulted.add(option)
        return Cells(self.options, "options")
