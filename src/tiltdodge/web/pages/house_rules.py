"""House rules: start from a set, drop and borrow rules, and change options and tables."""

from functools import partial
from typing import Any

from tiltdodge.core.rulebook import Rulebook, Value
from tiltdodge.files.reference import in_force
from tiltdodge.files.rule_sets import HouseRules
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content.rulebooks import declared, load_rulebook
from tiltdodge.web.documents import HOUSE_RULES, house_rulebook
from tiltdodge.web.kit import frame, rulebook, vocabulary
from tiltdodge.web.kit.forms import shown, words
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.numbers import number_or_text
from tiltdodge.web.kit.widgets import button, card, chip, grid, save_bar, tool
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor
from tiltdodge.web.library.kinds import Document
from tiltdodge.web.pages.own_rules import own_rules
from tiltdodge.web.pages.rule_choices import rule_choices


class HouseRulesPage(Editor):
    kind = HOUSE_RULES
    _table = ""

    def blank(self) -> Draft:
        return Draft(self.kind.name, "Our table", {"base": ["frontiers"]})

    def unfolded(self, document: Document) -> Draft:
        """With whole tables, so that a file's single `change`s are edited like any other cell."""
        draft, book = super().unfolded(document), load_rulebook(str(document.path))
        changed = [name for name, table in book.tables.items() if table.standing == "house rule"]
        draft.data["tables"] = {name: {"rows": plain(book.tables[name].rows)} for name in changed}
        return draft

    def check(self) -> None:
        self._book = house_rulebook({"title": "?"} | self.form.data)

    def page(self) -> Child:
        form = self.form
        bases = vocabulary.listed(form.data.get("base", []))
        book = base = load_rulebook(bases)
        if not self.fault:
            book = self._book
        fields = form.fields(HouseRules, (), ("credit",))
        fields.children.insert(0, self.name_field("title"))
        cards = [
            card(
                self.draft.name or "House rules",
                fields,
                vocabulary.rule_sets(vocabulary.built_in(), bases, partial(form.put, ("base",))),
                rule_choices(form, base),
                vocabulary.options(form, book),
            ),
            own_rules(form, book),
            card("Tables", self._tables(book)),
            save_bar(self.fault, button("Save", self.save, "primary", "save")),
        ]
        heading = frame.heading(
            "House rules",
            "Save them here, then pick them in the encounter builder.",
            button("New house rules", self.new, "primary", "add"),
        )
        columns = el(".columns.index", self.index(), el(".stack.loose", cards))
        return [heading, self.unsaved(), columns]

    def _tables(self, book: Rulebook) -> Child:
        edited = self.form.get(("tables",)) or {}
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
        restore = partial(self.form.put, ("tables", name), None)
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
            self.form.complaint(("tables", name)),
            el(
                ".buttons",
                button("Add a row", partial(self._set_row, name, len(rows), {}), "small", "add"),
                name in edited and button("Restore the table", restore, "small"),
            ),
        ]

    def _rows(self, name: str, otherwise: list[dict[str, Value]]) -> list[dict[str, Value]]:
        rows: list[dict[str, Value]] | None = self.form.get(("tables", name, "rows"))
        return otherwise if rows is None else rows

    def _cell(self, table: str, at: int, column: str, value: Value | None) -> Node:
        change, label = partial(self._set_cell, table, at, column), f"{column}, row {at + 1}"
        if isinstance(_sample(table, column), bool):
            return el("input", type="checkbox", checked=bool(value), on=change, aria_label=label)
        marks = self.form.marks(("tables", table, "rows", at, column))
        width = f"min-width:{min(len(shown(value)), 40) + 4}ch"
        return el("input", value=shown(value), on=change, aria_label=label, style=width, **marks)

    def _present(self, table: str) -> list[dict[str, Value]]:
        base = load_rulebook(vocabulary.listed(self.form.data.get("base", [])))
        return self._rows(table, base.tables[table].rows)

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
        self.form.put(("tables", table), {"rows": rows})

    def _pick(self, table: str) -> None:
        self._table = table
        self.draw()


def _sample(table: str, column: str) -> Value:
    return next(row[column] for row in declared().tables[table].rows if column in row)


@frame.page("/house-rules", "House rules")
async def house_rules(open: str = "", draft: str = "") -> None:
    HouseRulesPage(open, draft)
