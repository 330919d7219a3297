"""House rules: start from a set, drop and borrow rules, and change options and tables."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import tomlkit

from tiltdodge.core.rulebook import Rulebook, Value
from tiltdodge.errors import InputError
from tiltdodge.files.reading import load
from tiltdodge.files.reference import in_force
from tiltdodge.files.rule_sets import HouseRules
from tiltdodge.mecha.content.rulebooks import declared, load_rulebook, sets
from tiltdodge.web import documents
from tiltdodge.web.documents import HOUSE_RULES
from tiltdodge.web.kit import frame, rulebook, vocabulary
from tiltdodge.web.kit.forms import Form, number_or_text, shown, words
from tiltdodge.web.kit.nodes import Child, Node, Panel, el, tell
from tiltdodge.web.kit.widgets import button, card, chip, grid, note, save_bar, tool


class HouseRulesPage:
    def __init__(self) -> None:
        frame.menu("/house-rules")
        self._panel = Panel()
        self._form = Form({}, self.draw)
        self._opened: Path | None = None
        self._table = ""
        self._new()

    def draw(self) -> None:
        data, form = self._form.data, self._form
        bases = vocabulary.listed(data.get("base", []))
        book = plain = load_rulebook(bases)
        fault = ""
        try:
            book = _resolved(data)
        except InputError as error:
            fault = str(error)
        items = [
            el(
                "li",
                el("button", name, on=partial(self._open, at), aria_current=at == self._opened),
            )
            for name, at in documents.own(HOUSE_RULES).items()
        ]
        editor = [
            card(
                data.get("title") or "House rules",
                form.fields(HouseRules, (), ("title", "credit")),
                vocabulary.rule_sets(vocabulary.built_in(), bases, self._rebase),
                el("details", el("summary", "Drop and borrow rules"), self._rules(plain)),
                el("details", el("summary", "Options"), vocabulary.options(form, book)),
            ),
            card("Tables", self._tables(book)),
            save_bar(fault, button("Save", self._save, "primary", "save")),
        ]
        heading = frame.heading(
            "House rules",
            "Save them here, then pick them in the encounter builder.",
            button("New house rules", self._new, "primary", "add"),
        )
        saved = card("Yours", el("ul.index", items) if items else note("None yet."))
        self._panel.show(
            el(".page", heading, el(".columns.index", saved, el(".stack.loose", editor)))
        )

    def _rules(self, plain: Rulebook) -> Child:
        form = self._form
        others = [
            rule for file in sets().values() for rule in file.rules if rule not in plain.rules
        ]
        return el(
            ".stack",
            form.toggles(("drop",), "Drop", plain.rules, form.get(("drop",)) or []),
            form.toggles(("borrow",), "Borrow", others, form.get(("borrow",)) or []),
        )

    def _tables(self, book: Rulebook) -> Child:
        edited = self._form.get(("tables",)) or {}
        used = in_force(book).tables
        names = [name for name in book.tables if name in used or name in edited]
        name = self._table if self._table in names else names[0]
        table, rows = book.tables[name], self._rows(name, book.tables[name].rows)
        columns = list(dict.fromkeys(key for row in declared().tables[name].rows for key in row))
        cells = [
            [
                *(self._cell(name, at, column, row.get(column)) for column in columns),
                tool(f"Remove row {at + 1}", "close", partial(self._set_row, name, at, None)),
            ]
            for at, row in enumerate(rows)
        ]
        pick = [chip(n.replace("_", " "), partial(self._pick, n), n == name) for n in names]
        restore = partial(self._form.put, ("tables", name), None)
        return [
            el(".chips", pick),
            el(
                "p",
                table.text,
                " ",
                el("span.rule", table.rule),
                " ",
                rulebook.standing(table.standing),
            ),
            el(
                ".cells",
                grid([*(c.replace("_", " ") for c in columns), "remove"], cells, name),
                key=name,
            ),
            el(
                ".buttons",
                button("Add a row", partial(self._set_row, name, len(rows), {}), "small", "add"),
                name in edited and button("Restore the table", restore, "small"),
            ),
        ]

    def _rows(self, name: str, otherwise: list[dict[str, Value]]) -> list[dict[str, Value]]:
        rows: list[dict[str, Value]] | None = self._form.get(("tables", name, "rows"))
        return otherwise if rows is None else rows

    def _cell(self, table: str, at: int, column: str, value: Value | None) -> Node:
        change, label = partial(self._set_cell, table, at, column), f"{column}, row {at + 1}"
        if isinstance(_sample(table, column), bool):
            return el("input", type="checkbox", checked=bool(value), on=change, aria_label=label)
        width = f"min-width:{min(len(shown(value)), 40) + 4}ch"
        return el("input", value=shown(value), on=change, aria_label=label, style=width)

    def _present(self, table: str) -> list[dict[str, Value]]:
        plain = load_rulebook(vocabulary.listed(self._form.data.get("base", [])))
        return self._rows(table, plain.tables[table].rows)

    def _set_cell(self, table: str, at: int, column: str, given: str | bool) -> None:
        sample, row = _sample(table, column), dict(self._present(table)[at])
        value: Any = given if isinstance(given, bool) else given.strip()
        if isinstance(sample, list):
            value = [number_or_text(word) for word in words(value)]
        elif not isinstance(sample, str | bool):
            value = number_or_text(value)
        row[column] = value
        self._set_row(table, at, {key: cell for key, cell in row.items() if cell != ""})

    def _set_row(self, table: str, at: int, row: dict[str, Value] | None) -> None:
        rows = list(self._present(table))
        rows[at : at + 1] = [] if row is None else [row]
        self._form.put(("tables", table), {"rows": rows})

    def _pick(self, table: str) -> None:
        self._table = table
        self.draw()

    def _rebase(self, bases: list[str]) -> None:
        self._form.put(("base",), bases)

    def _new(self) -> None:
        self._form.data, self._opened = {"title": "Our table", "base": ["frontiers"]}, None
        self.draw()

    def _open(self, path: Path) -> None:
        data, book = msgspec.to_builtins(load(path, HouseRules)), load_rulebook(str(path))
        # Whole tables, so that a file's single `change`s are edited like any other cell.
        changed = [name for name, table in book.tables.items() if table.standing == "house rule"]
        data["tables"] = {name: {"rows": book.tables[name].rows} for name in changed}
        self._form.data, self._opened = {"title": path.stem} | data, path
        self.draw()

    def _save(self) -> None:
        data = self._form.data
        _resolved(data)
        self._opened = documents.save(HOUSE_RULES, data.get("title", ""), data, self._opened)
        tell(f"Saved as {self._opened}")
        self.draw()


def _sample(table: str, column: str) -> Value:
    return next(row[column] for row in declared().tables[table].rows if column in row)


def _resolved(data: dict[str, Any]) -> Rulebook:
    """Checked as the file that it would be."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "house.toml"
        path.write_text(tomlkit.dumps(data), "utf-8")
        try:
            return load_rulebook(str(path))
        except InputError as error:
            raise InputError(str(error).removeprefix(f"{path}: ")) from None


@frame.page("/house-rules", "House rules")
async def house_rules() -> None:
    HouseRulesPage()
