"""The rule reference as markup."""

from itertools import groupby

from tiltdodge.core.rulebook import TableSpec
from tiltdodge.files import reference
from tiltdodge.files.reference import Entry, Reference
from tiltdodge.web.kit.forms import shown
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import grid, note, tag

_LOOKS = {
    "as written": "good",
    "ruling": "lit",
    "ours": "lit",
    "stand-in": "warn",
    "house rule": "bad",
}


def standing(word: str) -> Node:
    return tag(word, _LOOKS[word])


def text(part: Reference) -> Node:
    blocks: list[Child] = []
    for (name, section), listed in groupby(part.entries, lambda entry: (entry.set, entry.section)):
        blocks += [el("h3", f"{reference.title_of(name)}: {section}"), *map(_entry, listed)]
    options: list[list[Child]] = [
        [o.name.replace("_", " "), shown(o.value).lower(), standing(o.standing), o.text]
        for o in part.options
    ]
    if options:
        blocks += [
            el("h3", "Options"),
            grid(["Option", "Value", "Standing", "Meaning"], options, "Options"),
        ]
    blocks += [_table(*each) for each in part.tables.items()]
    return el(".reference", blocks, tabindex=0)


def _entry(entry: Entry) -> Node:
    head = el("p", el("span.rule", entry.id), el("b", entry.name), standing(entry.standing))
    head.children += [] if entry.in_force else [tag("not in force", "off")]
    return el("article", head, el("p", _marked(entry.text)))


def _table(name: str, table: TableSpec) -> Child:
    columns = list(dict.fromkeys(column for row in table.rows for column in row))
    rows = [[shown(row.get(column)) for column in columns] for row in table.rows]
    return [
        el("h3", "Table: ", name.replace("_", " ")),
        note(standing(table.standing), " ", _marked(table.text)),
        grid([column.replace("_", " ") for column in columns], rows, name),
    ]


def _marked(words: str) -> Child:
    return [el("code", piece) if at % 2 else piece for at, piece in enumerate(words.split("`"))]
