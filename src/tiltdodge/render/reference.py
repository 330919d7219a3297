"""The rule reference as plain text for a terminal, as Markdown to print, and as TOML to paste."""

import json
import textwrap
from itertools import groupby

from tiltdodge.core.rulebook import TableSpec, Value
from tiltdodge.files import reference
from tiltdodge.files.reference import Entry, Option, Reference, sets

KEY = (
    "A rule is marked *as written* if it is its author's, put in our words; *ruling* if the text "
    "left it open and we chose; *stand-in* if the author's table or figure is missing and we "
    "made our own; and *ours* if we added it where all the authors are silent. "
    "A *house rule* is yours."
)
_WIDTH = 100


def overview() -> str:
    """The sets, and how to ask for more."""
    lines = [f"{name:<13}{file.title}: {file.credit}" for name, file in reference.files().items()]
    examples = {
        "perfect,airframe": "the rules in force; also for house rules, a scenario or a fight",
        "PC-9": "one rule, by its id or its name; also an option or a table",
        "range_bands --toml": "a table, to paste into a house-rules file",
        "house.toml --full": "the whole text, as Markdown to print",
    }
    lines += ["", *(f"tiltdodge rules {words:<20}{gives}" for words, gives in examples.items())]
    return "\n".join(lines)


def listing(part: Reference) -> str:
    """One line for each entry, under the named rule that it belongs to."""
    lines = [f"The rules in force: {part.name}"]
    built_in = "built in" if part.rules else "rules"
    by_rule: dict[str, list[Entry]] = {rule: [] for rule in (built_in, *part.rules)}
    own = [entry for entry in part.entries if entry.set == reference.OWN]
    for entry in part.entries:
        if entry not in own:
            by_rule.get(entry.rule, by_rule[built_in]).append(entry)
    for rule, entries in by_rule.items():
        lines += ["", rule, *(f"  {e.id:<8}{e.standing:<12}{e.name}" for e in entries)]
    if own:
        lines += ["", reference.OWN]
        lines += [f"  {e.id:<8}{e.standing:<12}{e.name}. {e.text}" for e in own]
    lines += ["", "options"]
    lines += [f"  {o.id:<8}{o.standing:<12}{o.name} = {_toml(o.value)}" for o in part.options]
    lines += ["", "tables"]
    lines += [f"  {t.rule:<8}{t.standing:<12}{name}" for name, t in part.tables.items()]
    return "\n".join(lines)


def explanation(part: Reference) -> str:
    blocks = [
        f"{e.id} {e.name} ({e.standing}; {e.set}; {_home(e)})\n{_wrapped(e.text)}"
        for e in part.entries
    ]
    blocks += [
        f"Option {o.name} = {_toml(o.value)} ({o.standing}; {o.id})\n"
        + _wrapped(f"{o.text} Values: {o.allowed}. Default: {_toml(o.default)}.")
        for o in part.options
    ]
    blocks += [
        f"Table {name} ({table.standing}; {table.rule})\n{_wrapped(table.text)}\n\n{_grid(table)}"
        for name, table in part.tables.items()
    ]
    return "\n\n".join(blocks)


def as_toml(part: Reference) -> str:
    """Options and tables as a house-rules file would state them."""
    blocks = []
    if part.options:
        lines = [f"{option.name} = {_toml(option.value)}" for option in part.options]
        blocks.append("\n".join(["[options]", *lines]))
    for name, table in part.tables.items():
        about = textwrap.wrap(f"{table.rule}, {table.standing}. {table.text}", _WIDTH - 2)
        rows = [", ".join(f"{key} = {_toml(v)}" for key, v in row.items()) for row in table.rows]
        lines = [*(f"# {line}" for line in about), f"[tables.{name}]", "rows = ["]
        blocks.append("\n".join([*lines, *(f"  {{ {row} }}," for row in rows), "]"]))
    return "\n\n".join(blocks)


def markdown(part: Reference) -> str:
    """The whole text of some rules in force."""
    blocks = [f"# The rules in force: {part.name}", KEY]
    for name, entries in groupby(part.entries, lambda entry: entry.set):
        credit = [] if name == reference.OWN else [f"From: {reference.files()[name].credit}."]
        blocks += [f"## {reference.title_of(name)}", *credit, *_sections(list(entries), "###")]
    return "\n\n".join(blocks + _figures(part)) + "\n"


def pages() -> dict[str, str]:
    """The pages of docs/rules, by file name."""
    made = "`tiltdodge rules --write docs/rules` writes this page from the reference data."
    rows = [[f"[`{n}`]({n}.md)", f.title, f.credit] for n, f in reference.files().items()]
    index = ["# Rule reference", KEY, _table(["Set", "Title", "From"], rows)]
    index += ["[House rules](../house-rules.md) tells how to mix them and to replace their tables."]
    found = {"README.md": index}
    for name, file in reference.files().items():
        part = reference.of_set(name)
        blocks = [f"# `{name}`: {file.title}", f"From: {file.credit}.", file.about, KEY]
        blocks += _sections(part.entries, "##") + _figures(part)
        found[f"{name}.md"] = blocks + (_vocabulary(name) if part.rules else [])
    return {name: "\n\n".join([f"<!-- {made} -->", *page]) + "\n" for name, page in found.items()}


def _sections(entries: list[Entry], level: str) -> list[str]:
    blocks = []
    for section, listed in groupby(entries, lambda entry: entry.section):
        items = [f"- **{e.id} {e.name}** (*{e.standing}*). {e.text}" for e in listed]
        blocks += [f"{level} {section}", "\n".join(items)]
    return blocks


def _figures(part: Reference) -> list[str]:
    blocks = []
    if part.options:
        heads = ["Option", "Value", "Allowed", "Rule", "Meaning"]
        blocks += ["## Options", _table(heads, [_option_row(option) for option in part.options])]
    blocks += ["## Tables"] * bool(part.tables)
    for name, table in part.tables.items():
        blocks += [f"### `{name}`", f"{table.rule}, *{table.standing}*. {table.text}", _grid(table)]
    return blocks


def _option_row(option: Option) -> list[str]:
    rule = f"{option.id}, *{option.standing}*"
    return [f"`{option.name}`", f"`{_toml(option.value)}`", option.allowed, rule, option.text]


def _vocabulary(name: str) -> list[str]:
    """The names that a scenario or a house-rules file can use."""
    file, blocks = sets()[name], []
    known = file.declares
    kinds = {"trait": known.traits, "weapon trait": known.weapon_traits, "skill": known.skills}
    words = [[f"`{w}`", kind, text] for kind, listed in kinds.items() for w, text in listed.items()]
    if words:
        blocks += ["## Traits and skills", _table(["Name", "Kind", "Meaning"], words)]
    entries = reference.entries().values()
    rows = [[f"`{r}`", ", ".join(e.id for e in entries if e.rule == r)] for r in file.rules]
    blocks += ["## Named rules", _table(["To drop or borrow", "Carries out"], rows)]
    if file.drop:
        blocks.append(f"This set drops {', '.join(f'`{rule}`' for rule in file.drop)}.")
    return blocks


def _home(entry: Entry) -> str:
    if entry.set == reference.OWN:
        return entry.section[0].lower() + entry.section[1:]
    home = entry.rule if entry.rule in reference.named_rules() else "built in"
    return home if entry.in_force else f"{home}; not in force"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")


def _toml(value: Value) -> str:
    """TOML writes these values just as JSON does."""
    return json.dumps(value, ensure_ascii=False)


def _grid(table: TableSpec) -> str:
    columns = list(dict.fromkeys(column for row in table.rows for column in row))
    rows = [
        [str(number), *(_cell(row.get(column, "")) for column in columns)]
        for number, row in enumerate(table.rows, 1)
    ]
    return _table(["row", *columns], rows, aligned=True)


def _cell(value: Value) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return value if isinstance(value, str) else _toml(value)


def _table(heads: list[str], rows: list[list[str]], aligned: bool = False) -> str:
    cells = [[cell.replace("|", "\\|") for cell in row] for row in (heads, *rows)]
    widths = [max(3, *map(len, column)) if aligned else 3 for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
