"""Small pieces of markup that many pages share."""

from collections.abc import Iterable, Mapping
from typing import Any

from tiltdodge.analysis.estimates import Estimate
from tiltdodge.render.charts import interval
from tiltdodge.web.kit.nodes import Action, Child, Node, el


def icon(name: str) -> Node:
    # Drawn by CSS, so that its name is no part of the page's text.
    return el("i.icon", data_icon=name, aria_hidden="true")


def button(label: Child, on: Action | None, kind: str = "", glyph: str = "", **more: Any) -> Node:
    """`kind` is "primary", "quiet" or "small", or several with dots between."""
    more = {"type": "button"} | more
    return el(f"button.button.{kind}", glyph and icon(glyph), el("span", label), on=on, **more)


def submit(label: str, glyph: str = "", **more: Any) -> Node:
    return button(label, None, "primary", glyph, type="submit", **more)


def tool(label: str, glyph: str, on: Action | None, key: str = "", **more: Any) -> Node:
    """A button that shows only its icon."""
    if key:
        more["aria_keyshortcuts"] = key
    title = f"{label} ({key})" if key else label
    return el(
        "button.tool", icon(glyph), on=on, type="button", aria_label=label, title=title, **more
    )


def tool_link(label: str, glyph: str, address: str) -> Node:
    return el("a.tool", icon(glyph), href=address, aria_label=label, title=label)


def link(label: Child, address: str, kind: str = "", glyph: str = "", **more: Any) -> Node:
    return el(f"a.button.{kind}", glyph and icon(glyph), el("span", label), href=address, **more)


def chip(label: Child, on: Action, pressed: bool, **more: Any) -> Node:
    return el("button.chip", label, on=on, type="button", aria_pressed=pressed, **more)


def tag(label: Child, kind: str = "", **more: Any) -> Node:
    return el(f"span.tag.{kind}", label, **more)


def card(title: str, *body: Child, tools: Child = None, kind: str = "") -> Node:
    head = el("header", el("h2", title), el(".tools", tools))
    return el(f"section.card.{kind}", head, el(".body", body), aria_label=title)


def labelled(label: str, control: Node, kind: str = "") -> Node:
    control.attributes.setdefault("aria-label", label)
    return el(f"label.field.{kind}", el("span", label), control)


def select(choices: Iterable[str] | Mapping[str, str], value: str, **more: Any) -> Node:
    """A mapping gives each value its label."""
    labels = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    options = [el("option", label, value=each) for each, label in labels.items()]
    return el("select", options, value=value, **more)


def grid(head: Iterable[Child], rows: Iterable[Iterable[Child]], label: str) -> Node:
    table = el(
        "table",
        el("thead", el("tr", (el("th", cell, scope="col") for cell in head))),
        el("tbody", (el("tr", (el("td", cell) for cell in row)) for row in rows)),
    )
    return el(".scroll", table, tabindex=0, role="group", aria_label=label)


def save_bar(fault: str, *buttons: Child) -> Node:
    """It stays in view under a long form, with whatever is wrong."""
    return el(".save-bar", fault and note(fault, kind="bad"), el(".buttons", buttons))


def meter(share: float, kind: str = "") -> Node:
    return el(f"span.meter.{kind}", el("span", style=f"width:{share:.1%}"))


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def note(*text: Child, kind: str = "") -> Node:
    return el(f"p.note.{kind}", text, role="alert" if kind == "bad" else None)


def estimate(chance: Estimate) -> Node:
    """A bar, with its 95% interval marked on it."""
    span = el("i", style=f"left:{chance.low:.1%};right:{1 - chance.high:.1%}")
    track = el("span.track", meter(chance.value), span)
    return el(".estimate", el("b", percent(chance.value)), track, title=interval(chance))
