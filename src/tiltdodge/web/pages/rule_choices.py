"""The lists of rules to drop and to borrow, each with its name and a line on what it does."""

from collections.abc import Iterable
from functools import cache, partial

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.files import reference
from tiltdodge.files.reading import key_of, read_toml
from tiltdodge.mecha.content import DATA
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.web.kit.forms import Form
from tiltdodge.web.kit.nodes import Child, Node, el


def rule_choices(form: Form, base: Rulebook) -> Child:
    offered = {
        name: [r for r in file.rules if r not in base.rules] for name, file in sets().items()
    }
    borrowed = [
        _choices(form, "borrow", f"Borrow from {sets()[name].title}", rules)
        for name, rules in offered.items()
        if rules
    ]
    return [
        form.folded("Drop rules", _choices(form, "drop", "Tick those to drop", base.rules), []),
        form.complaint(("drop",)),
        form.folded("Borrow rules", el(".stack", borrowed), []),
        form.complaint(("borrow",)),
    ]


@cache
def summary(rule: str) -> str:
    set_name, _, name = rule.partition(".")
    written = read_toml(DATA / "summaries.toml").get(set_name, {}).get(name)
    entries = (entry.text for entry in reference.entries().values() if entry.rule == rule)
    return str(written or next(entries, "")).replace("`", "").partition(". ")[0].rstrip(".") + "."


def _choices(form: Form, key: str, title: str, rules: Iterable[str]) -> Node:
    held = [key_of(rule) for rule in form.get((key,)) or []]
    # A dropped rule that a new base lacks must still be there to untick.
    listed = dict.fromkeys([*rules, *(held if key == "drop" else [])])
    boxes = [
        el(
            "label",
            el("input", type="checkbox", checked=rule in held, on=partial(_tick, form, key, rule)),
            el(
                "span",
                el("b", rule.rpartition(".")[2].replace("_", " ").capitalize()),
                " ",
                el("span.note", summary(rule)),
            ),
        )
        for rule in listed
    ]
    return el("fieldset", el("legend", title), el(".choices", boxes))


def _tick(form: Form, key: str, rule: str, ticked: bool) -> object:
    others = [each for each in form.get((key,)) or [] if key_of(each) != rule]
    return form.put((key,), others + [rule] * ticked or None)
