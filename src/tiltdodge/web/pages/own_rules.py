"""The card of the House rules page on which a GM writes rules in words, and picks plug-ins."""

from functools import partial

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.files.plugins import installed
from tiltdodge.files.reading import convert
from tiltdodge.files.rule_sets import AddedRule
from tiltdodge.mecha.content.rulebooks import understood
from tiltdodge.web.kit.forms import Form
from tiltdodge.web.kit.nodes import Node, el
from tiltdodge.web.kit.widgets import button, card, labelled, note, tool

_SUGGESTIONS = {
    "name": [],
    "when": [
        "the attacker flies and the target is on the ground",
        "the target is in battloid",
        "the target's M.D.C. is under 50%",
        "the attacker is in fighter and the range is over 1000",
        "the attack is 4+ missiles",
        "the attack is a beam",
        "the strike is critical",
        "the unit is on foot",
        "in space",
        "always",
    ],
    "then": [
        "+1 to strike",
        "-2 to dodge and parry",
        "+2 to roll",
        "+1 to initiative",
        "+5 damage",
        "double damage",
        "half damage",
        "the target cannot dodge",
    ],
}


def own_rules(form: Form, book: Rulebook) -> Node:
    rules = form.get(("add",)) or []
    blank = {"name": f"rule {len(rules) + 1}", "when": "", "then": ""}
    chosen, plugins = form.get(("plugins",)) or [], installed()
    return card(
        "Rules of your own",
        note(
            "Write each in plain words. The boxes suggest some, and the rule is read back to you."
        ),
        el("ul.rows", (_row(form, book, at) for at in range(len(rules)))),
        el("", button("Add a rule", partial(_add, form, len(rules), blank), "small", "add")),
        (
            el("datalist", (el("option", value=each) for each in words), id=f"rule-{key}")
            for key, words in _SUGGESTIONS.items()
        ),
        bool(plugins or chosen) and form.toggles(("plugins",), "Plug-ins", plugins, chosen),
    )


def _add(form: Form, at: int, rule: dict[str, str]) -> object:
    """At a stated place, so that a double click adds one."""
    rules = form.get(("add",)) or []
    return form.put(("add",), [*rules, dict(rule)]) if len(rules) == at else None


def _row(form: Form, book: Rulebook, at: int) -> Node:
    rule = form.get(("add", at))
    fields = [
        labelled(
            key,
            el(
                "input",
                value=rule.get(key, ""),
                list=f"rule-{key}",
                placeholder="always" if key == "when" else None,
                autocomplete="off",
                on=partial(form.put, ("add", at, key)),
            ),
            "whole" if words else "double",
        )
        for key, words in _SUGGESTIONS.items()
    ]
    try:
        reading = note(understood(convert(rule, AddedRule), at + 1, book).reading, kind="good")
    except InputError as error:
        reading = note(str(error), kind="bad")
    remove = tool(f"Remove {rule['name']}", "close", partial(form.put, ("add", at), None))
    return el("li", el(".stack", el(".fields", fields), reading), remove)
