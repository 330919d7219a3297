"""The fleet battle that the builder's sections edit."""

import itertools
from collections import Counter
from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from tiltdodge.analysis import variants
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.files.writing import plain
from tiltdodge.fleet.content import RULES, designs
from tiltdodge.fleet.content.scenario import (
    FleetFile,
    FleetScenario,
    game_file,
    plain_rulebook,
    read_fleet_scenario,
    rulebook_of,
)
from tiltdodge.fleet.content.shipyard import price_of
from tiltdodge.fleet.engine.numbers import Numbers
from tiltdodge.fleet.engine.specs import MOST_PIECES, DesignSpec, GroupSpec
from tiltdodge.names import fold
from tiltdodge.web.documents import FLEET_BATTLES
from tiltdodge.web.kit import frame, vocabulary
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, link, meter, note
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.kinds import Document
from tiltdodge.web.pages.builder import mission
from tiltdodge.web.pages.builder.base import Builder, Row
from tiltdodge.web.pages.home import start

_LABELS = {
    "distance": "distance (inches)",
    "position": "position (x, y)",
    "points": "budget for each side",
    "map": "on a map",
    "by": "by turn",
    "survive": "turns",
    "melees": "turns",
    "course": "course (1 to 12)",
    "damage": "damage taken",
    "tactics": "bot's skill",
    "ace": "has an Ace",
}
_UNITS = {
    "distance": dict.fromkeys(("in", "inch", "inche", '"'), 1.0),
    "points": dict.fromkeys(("point", "pt"), 1.0),
    "morale": {"%": 1.0},
}
_INHERITED = ("player", "bot", "tactics", "arrives")


class BattleBuilder(Builder):
    kind = FLEET_BATTLES
    rosters = ("ships", "groups")
    first_sides = ("Earth", "Zentraedi")
    pieces, period, doctrines = "ships and groups", "turn", False
    target, effort = 0.5, 4_000
    scenario: FleetScenario | None
    book: Rulebook
    designs: dict[str, DesignSpec]
    _christened: list[tuple[Row, list[str]]]
    """Each row of ships, with their names as of the last edit that left them any."""

    @property
    def ships(self) -> list[Row]:
        return list(self.draft.data.get("ships", []))

    @property
    def groups(self) -> list[Row]:
        return list(self.draft.data.get("groups", []))

    def blank(self) -> Draft:
        return Draft(self.kind.name, "Fleet battle", {"rules": RULES})

    def unfolded(self, document: Document) -> Draft:
        """Every row gets a side, so that it has a card to be in."""
        draft = super().unfolded(document)
        draft.data["rules"] = RULES
        spellings: dict[str, str] = {}
        homes: dict[str, str] = {}
        for row in (*draft.data.get("ships", []), *draft.data.get("groups", [])):
            side = row.get("side") or homes.get(fold(row.get("ship", "")), self.first_sides[0])
            row["side"] = spellings.setdefault(fold(side), side)
            homes |= dict.fromkeys(map(fold, names_of(row)), row["side"])
        return draft

    def resume(self, draft: Draft) -> None:
        self.form.labels, self.form.units = _LABELS, _UNITS
        self._christened = [(row, names_of(row)) for row in draft.data.get("ships", [])]
        super().resume(draft)

    def changed(self) -> None:
        """Groups and objectives follow a ship to its new name or side."""
        christened = []
        for row in self.ships:
            before = next((names for each, names in self._christened if each is row), [])
            now = names_of(row)
            # A name that two ships share is a fault, and must not merge their groups.
            if any({*now} & {*names_of(other)} for other in self.ships if other is not row):
                now = []
            christened.append((row, now or before))
            for old, new in zip(before, itertools.cycle(now)):
                self._follow(old, new, row["side"])
        self._christened = christened
        super().changed()

    def _follow(self, old: str, new: str, side: str) -> None:
        for group in self.groups:
            if fold(group.get("ship", "")) == fold(old):
                group.update(ship=new, side=side)
            if fold(group.get("aboard", "")) == fold(old):
                group["aboard"] = new
        if old not in (new, variants.group_of(new)):
            mission.follow_name(self.draft.data, old, new)
            if not any(fold(variants.group_of(old)) in _covered(row) for row in self.units):
                mission.follow_name(self.draft.data, variants.group_of(old), variants.group_of(new))

    def check(self) -> None:
        data = self.draft.data
        self.scenario, self.book, self.designs = None, plain_rulebook(), designs.listed()
        own = convert(data.get("designs", {}), dict[str, DesignSpec], "designs")
        self.designs = designs.on_offer(own)
        numbers = {key: data[key] for key in ("options", "tables") if key in data}
        self.book = rulebook_of(convert(numbers, FleetFile))
        self.scenario = read_fleet_scenario(data, self.draft.name or "Untitled")

    def price(self, row: Row) -> int:
        """Of one of a row's ships or groups. It is 0 while the row is at fault."""
        with suppress(InputError):
            if "design" in row:
                return designs.priced(self.book, row["design"], self.designs)[1].points or 0
            return price_of(Numbers(self.book), convert(row, GroupSpec))
        return 0

    def heading(self) -> Node:
        return frame.heading(
            "Fleet battle",
            "Set a budget, field the fleets, and hand them to players or bots.",
            link("Design a ship", "/shipyard", glyph="architecture"),
            button("New battle", self.new, glyph="add"),
        )

    def summary(self) -> Child:
        return [self.spending(side, side) for side in self.sides]

    def spending(self, side: str, title: str = "") -> Node:
        spent = Counter[str]()
        for row in self.units:
            spent[row["side"]] += self.price(row) * len(names_of(row))
        budget = self.draft.data.get("points")
        budget = budget if isinstance(budget, int) else None
        over = budget is not None and spent[side] > budget
        return el(
            f".spending.side{self.sides.index(side) % 6}" + ".over" * over,
            el("span", title),
            el("b", spent[side], budget is not None and [" of ", budget], " points"),
            meter(min(1, spent[side] / max(1, budget or max(spent.values(), default=1)))),
        )

    def extras(self) -> Child:
        assert self.scenario is not None
        address = f"/status-sheets?{urlencode({'battle': self.key})}"
        solo = [
            button(f"Play {side} against the bot", partial(self._play, side), "small")
            for side in dict.fromkeys(member.side for member in self.scenario.members())
        ]
        return [link("Status sheets", address, glyph="print"), self.scenario.map and solo]

    async def _play(self, side: str) -> None:
        assert self.scenario is not None
        await start(self.scenario.solo(side))

    def resize(self, group: str, count: int) -> None:
        assert self.scenario is not None
        changed = variants.with_count(self.scenario, group, count)
        assert isinstance(changed, FleetScenario)
        ships, groups = [*map(plain, changed.ships)], [*map(plain, changed.groups)]
        homes = {fold(ship["name"]): ship for ship in ships}
        for row in groups:
            home = homes.get(fold(row.get("ship", "")), {})
            for key in _INHERITED:
                if key in row and row[key] == home.get(key):
                    del row[key]
        self.draft.data.update(ships=_counted(ships), groups=_counted(groups))
        self.changed()


def names_of(row: Row) -> list[str]:
    """None while its name or its count is at fault."""
    name, count = row.get("name", ""), row.get("count", 1)
    if not (name and isinstance(count, int) and count <= MOST_PIECES):
        return []
    return [name] if count == 1 else [f"{name} {n}" for n in range(1, count + 1)]


def _covered(row: Row) -> set[str]:
    return {fold(variants.group_of(name)) for name in names_of(row)}


def _counted(rows: list[Row]) -> list[Row]:
    """Like pieces that are numbered from 1 share a row."""
    found: list[Row] = []
    for like, members in itertools.groupby(
        rows, lambda row: row | {"name": variants.group_of(row["name"])}
    ):
        run = list(members)
        shared = like | {"count": len(run)}
        found += [shared] if names_of(shared) == [row["name"] for row in run] else run
    return found


def setting(builder: BattleBuilder) -> Child:
    form = builder.form
    fields = form.fields(FleetFile, (), ("points", "distance", "map", "about"))
    fields.children.insert(0, builder.name_field("title"))
    tabletop = form.get(("map",)) is False and note("For miniatures: you state each range.")
    options = vocabulary.option_rows(form, builder.book, game_file().options)
    return card("Setting", fields, tabletop, options)
