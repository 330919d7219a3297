"""The ship designer."""

from contextlib import suppress
from functools import partial

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.fleet.content.construction import Bill, bill
from tiltdodge.fleet.content.scenario import plain_rulebook
from tiltdodge.fleet.content.shipyard import Mount, read_mount
from tiltdodge.fleet.engine.numbers import Numbers
from tiltdodge.fleet.engine.specs import DesignSpec
from tiltdodge.web.documents import DESIGNS
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import (
    button,
    card,
    chip,
    grid,
    labelled,
    link,
    meter,
    note,
    save_bar,
    select,
    tool,
)
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor
from tiltdodge.web.library.kinds import Document
from tiltdodge.web.pages.fleets import paper

_ARCS = ("port", "fore", "starboard")
_MOST_IN_A_ROW = 20
_LABELS = {"hull": "hull points", "pdaf": "PDAF", "adaf": "ADAF", "screens": "screen level"}


class Designer(Editor):
    kind = DESIGNS
    _bill: Bill | None

    def __init__(self, key: str, draft: str) -> None:
        self._book = plain_rulebook()
        self._numbers = Numbers(self._book)
        super().__init__(key, draft)

    def blank(self) -> Draft:
        return Draft(self.kind.name, "New design", {"mass": 20, "thrust": 4, "batteries": ["B"]})

    def unfolded(self, document: Document) -> Draft:
        """A price that is just that of its parts, as a starter's is, follows any refit."""
        draft = super().unfolded(document)
        with suppress(InputError):
            if draft.data.get("points") == bill(self._book, convert(draft.data, DesignSpec)).points:
                del draft.data["points"]
        return draft

    def check(self) -> None:
        self._bill, self.form.labels = None, _LABELS
        self._bill = found = bill(self._book, convert(self.form.data, DesignSpec))
        self.form.implied = {
            ("hull",): found.ship.full_hull,
            ("fire_controls",): found.ship.fire_controls,
            ("points",): found.points,
        }

    def page(self) -> Child:
        form, found = self.form, self._bill
        first = form.fields(DesignSpec, (), ("mass", "thrust", "hull", "points", "merchant"))
        first.children.insert(0, self.name_field("Design's name"))
        systems = ("pdaf", "adaf", "screens", "fire_controls", "bays", "carrier")
        bar = save_bar(self.fault, button("Save", self.save, "primary", "save"))
        bar.children[:0] = [self._totals(found)] if found else []
        cards = [
            card(
                self.draft.name or "Design",
                first,
                note("Hull points follow from the mass, and points from the parts, unless stated."),
            ),
            card("Guns", self._guns()),
            card(
                "Systems",
                form.fields(DesignSpec, (), systems),
                note(
                    "A PDAF fires at craft that attack its ship, and an ADAF covers friends too. "
                    "A bay holds one group, and a carrier launches two a turn."
                ),
            ),
            found and el(".columns.even", _cost(found), self._sheet(found)),
        ]
        heading = frame.heading(
            "Shipyard",
            "Design a ship, and any fleet battle can use it.",
            link("Build a battle", "/battle", glyph="rocket_launch"),
            button("New design", self.new, "primary", "add"),
        )
        body = el(".stack.loose", cards, bar, key=self.draft.opened)
        return [heading, self.unsaved(), el(".columns.index", self.index(), body)]

    def _sheet(self, found: Bill) -> Node:
        return card("Status sheet", paper.ship_body(self._numbers, found.ship))

    def _totals(self, found: Bill) -> Node:
        over = found.mass > found.room
        return el(
            ".spending" + ".over" * over,
            el("b", self.form.data.get("points", found.points), " points"),
            "points" in self.form.data and el("span", "Its parts come to ", found.points),
            el("span", "Systems: mass ", found.mass, " of ", found.room, over and ", overloaded"),
            meter(min(1, found.mass / found.room)),
            role="status",
        )

    def _guns(self) -> Child:
        form = self.form
        batteries, needles = (form.get((key,)) or [] for key in ("batteries", "needles"))
        rows = [self._row("batteries", at, self._battery(at, b)) for at, b in enumerate(batteries)]
        for at, arc in enumerate(needles):
            aim = select(_ARCS, arc, on=partial(form.put, ("needles", at)))
            rows.append(self._row("needles", at, labelled("needle beam", aim)))
        adds = [
            button("Add a battery", partial(form.put, ("batteries",), [*batteries, "B"]), "small"),
            button(
                "Add a needle beam", partial(form.put, ("needles",), [*needles, "fore"]), "small"
            ),
        ]
        wrong = [form.complaint(("batteries",)), form.complaint(("needles",))]
        return [el("ul.rows.mounts", rows), wrong, el(".buttons", adds)]

    def _row(self, key: str, at: int, fields: Child) -> Node:
        rest = [each for n, each in enumerate(self.form.data[key]) if n != at]
        name = f"{'battery' if key == 'batteries' else 'needle beam'} {at + 1}"
        remove = tool(f"Remove {name}", "close", partial(self.form.put, (key,), rest))
        return el("li", el(".fields", fields, role="group", aria_label=name), remove)

    def _battery(self, at: int, text: str) -> Child:
        try:
            mount = read_mount(self._numbers, text)
        except InputError:
            mend = partial(self.form.put, ("batteries", at))
            return labelled("battery", el("input", value=text, on=mend), "double")
        counts = map(str, sorted({*range(1, _MOST_IN_A_ROW + 1), mount.number}))
        classes = {
            each.name: f"{each.name}: {'/'.join(map(str, each.dice))} dice"
            for each in self._numbers.batteries
        }
        change = partial(self._refit, at, mount)
        arcs = (chip(arc, partial(change, "arcs", arc), arc in mount.arcs) for arc in _ARCS)
        return [
            labelled("how many", select(counts, str(mount.number), on=partial(change, "number"))),
            labelled("class", select(classes, mount.battery.name, on=partial(change, "name"))),
            el("fieldset.double", el("legend", "bears"), el(".chips", arcs)),
        ]

    def _refit(self, at: int, mount: Mount, part: str, value: str) -> None:
        number = int(value) if part == "number" else mount.number
        arcs = [arc for arc in _ARCS if (arc in mount.arcs) != ((part, arc) == ("arcs", value))]
        if not arcs:
            raise InputError("A battery must bear on at least one arc.")
        words = [str(number)] * (number != 1) + [value if part == "name" else mount.battery.name]
        self.form.put(("batteries", at), " ".join(words + arcs * (len(arcs) < len(_ARCS))))


def _cost(found: Bill) -> Node:
    rows: list[list[Child]] = [
        [f"{item.number} \u00d7 " * (item.number > 1) + item.name, item.mass or "", item.points]
        for item in found.items
    ]
    rows.append([el("b", each) for each in ("In all", found.mass, found.points)])
    return card(
        "Mass and points",
        grid(["Part", "Mass", "Points"], rows, "Parts"),
        found.mass > found.room
        and note(
            "Its systems outweigh what this hull has room for. It can still fight.", kind="warn"
        ),
        note("These prices are ours. They add up to the game's own for its seven listed ships."),
    )
