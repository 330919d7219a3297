"""What forms need to know of the files: which keys lead, which words fit, and the options."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from tiltdodge.core.rulebook import Rulebook, Value
from tiltdodge.files.reference import in_force
from tiltdodge.files.rule_sets import OptionSpec
from tiltdodge.mecha.content.rulebooks import declared, declared_for, sets
from tiltdodge.mecha.engine.pilot import STATS, Pilot
from tiltdodge.mecha.engine.specs import PartSpec, PilotSpec, UnitSpec, WeaponSpec
from tiltdodge.web.kit.forms import Form, Leading, Place, shown
from tiltdodge.web.kit.nodes import Action, Child, Node, el
from tiltdodge.web.kit.numbers import number_or_text
from tiltdodge.web.kit.widgets import button, chip, note, select


def _of_a_weapon(weapon: dict[str, Any]) -> Sequence[str]:
    """A gun that fires only bursts has no damage but theirs."""
    bursts, missile = bool(weapon.get("bursts")), weapon.get("kind") == "missile"
    damage = ["damage"] * ("damage" in weapon or not bursts)
    return [
        "name",
        "kind",
        *damage,
        "range",
        "ammo",
        *["size", "warhead"] * missile,
        *["bursts"] * bursts,
    ]


LEADING: dict[type, Leading] = {
    PartSpec: ("mdc",),
    WeaponSpec: _of_a_weapon,
    UnitSpec: ("name", "count", "mecha", "side", "player"),
}
_SHEET = ("level", "hand_to_hand", "training", "pp", "iq")
_EITHER = ("hit_points", "skills")


def known_words(place: Place) -> list[str]:
    columns = {
        "hand_to_hand": ("hand_to_hand", "style"),
        "training": ("mecha_training", "training"),
        "warhead": ("missiles", "warhead"),
    }
    if place[-1] in columns:
        table, column = columns[str(place[-1])]
        return list(dict.fromkeys(str(row[column]) for row in declared().tables[table].rows))
    if place[-1] == "traits":
        return list(declared().weapon_traits if "weapons" in place else declared().traits)
    return list(declared().skills) if place[-1] == "skills" else []


def pilot(form: Form, place: Place, built: Pilot | None, rules: str) -> Child:
    """A sheet or finished totals, whichever it has. `built` is what the `rules` make of it."""
    given = form.get(place) or {}
    either = {key: value for key, value in given.items() if key not in (*_SHEET, *STATS)}
    totals = {stat: built.totals[at] for at, stat in enumerate(STATS)} if built else {}
    if given.keys() & _SHEET or not given.keys() & STATS:
        stats = (el("", el("dt", stat), el("dd", str(total))) for stat, total in totals.items())
        by_hand = partial(form.put, place, totals | either)
        shown_keys = [*_SHEET, *(stat for stat in STATS if stat in given)]
        body: Child = [
            form.fields(PilotSpec, place, shown_keys),
            built and note(f"Under {rules}, that comes to:"),
            built and el("dl.totals", stats),
            built and el("", button("Set the totals by hand", by_hand, "small")),
        ]
    else:
        form.implied |= {(*place, stat): total for stat, total in totals.items()}
        sheet = partial(form.put, place, {"level": 1, "hand_to_hand": "basic"} | either)
        body = [
            form.fields(PilotSpec, place, STATS),
            el("", button("Work them out from a sheet instead", sheet, "small")),
        ]
    return [body, form.fields(PilotSpec, place, _EITHER), form.complaint(place, exactly=True)]


def rule_sets(bases: Mapping[str, str], chosen: list[str], choose: Action) -> Node:
    """Buttons for one of `bases`, each with its title, and for any add-ons."""
    add_ons = {name: file.title or name for name, file in sets().items() if file.add_on}
    extra = [name for name in chosen if name in add_ons]
    base = next((name for name in chosen if name not in add_ons), "classic")
    chips = [chip(bases[name], partial(choose, [name, *extra]), name == base) for name in bases]
    for name, title in add_ons.items():
        others = [each for each in extra if each != name] + [name] * (name not in extra)
        chips.append(chip(f"+ {title}", partial(choose, [base, *others]), name in extra))
    return el("fieldset", el("legend", "Rules"), el(".chips", chips))


def built_in() -> dict[str, str]:
    return {name: file.title or name for name, file in sets().items() if not file.add_on}


def listed(rules: str | list[str]) -> list[str]:
    return [rules] if isinstance(rules, str) else rules


def options(form: Form, book: Rulebook) -> Child:
    """A control for each option that matters under `book`, whose values stand where none is set."""
    used = {option.name for option in in_force(book).options} | {*(form.get(("options",)) or {})}
    specs = declared_for(book).options
    return option_rows(form, book, {name: specs[name] for name in specs if name in used})


def option_rows(form: Form, book: Rulebook, specs: Mapping[str, OptionSpec]) -> Child:
    given: dict[str, Any] = form.get(("options",)) or {}
    rows = [
        el(
            "li" + ".changed" * (name in given),
            el(
                "",
                el("b", name.replace("_", " ")),
                " ",
                el("span.rule", spec.rule),
                note(spec.text),
            ),
            _control(form, name, spec, given.get(name, book.options[name])),
            form.complaint(("options", name)),
        )
        for name, spec in specs.items()
    ]
    return form.folded("Options", el("ul.options", rows), [("options",)])


def _control(form: Form, name: str, spec: OptionSpec, value: Value) -> Node:
    place, label = ("options", name), name.replace("_", " ")
    if isinstance(spec.default, list):
        held = [str(word) for word in (value if isinstance(value, list) else [value])]
        return form.toggles(place, label, spec.choices, held)
    change = partial(form.put, place)
    if isinstance(spec.default, bool):
        return el("input", type="checkbox", checked=value, on=change, aria_label=label)
    if spec.choices:
        return select(spec.choices, str(value), on=change, aria_label=label)
    return el(
        "input",
        value=shown(value),
        on=partial(_number, form, place),
        aria_label=label,
        **form.marks(place),
    )


def _number(form: Form, place: Place, text: str) -> object:
    return form.put(place, number_or_text(text.strip()) if text.strip() else None)
