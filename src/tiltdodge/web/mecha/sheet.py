"""One unit's sheet: its damage diagram, weapons, pilot and conditions."""

from functools import partial

from tiltdodge.mecha.table.summary import position_of
from tiltdodge.mecha.table.views import ConditionView, UnitView, WeaponView
from tiltdodge.render.lines import modifier
from tiltdodge.web.fight import any_time
from tiltdodge.web.fight.board import Board
from tiltdodge.web.kit.nodes import Action, Child, Node, el
from tiltdodge.web.kit.widgets import button, card, grid, note, tag, tool
from tiltdodge.web.mecha import diagram, health, roster
from tiltdodge.web.mecha.rulings import Rulings
from tiltdodge.web.mecha.written import Written

_SIGNED = ("strike", "dodge", "parry", "roll", "initiative")
_PERCENT = ("piloting", "sensors")


def written(stat: str, value: int) -> str:
    return f"{value:+}" if stat in _SIGNED else f"{value}%" if stat in _PERCENT else str(value)


class Sheet:
    def __init__(self, board: Board, rulings: Rulings, written: Written) -> None:
        self._board, self._screen = board, board.screen
        self._rulings, self._written = rulings, written
        self._gm = board.screen.seat.viewer.gm

    def draw(self, unit: UnitView) -> Node:
        def act(part: str) -> Action | None:
            left = unit.parts[part]
            allowed = self._gm and left is not None
            return partial(self._rulings.set, unit.name, part, left or 0) if allowed else None

        figure = partial(self._rulings.figure, unit)
        parts = el("ul.parts", (self._part(unit, part) for part in unit.parts))
        weapons = [self._weapon(unit, weapon) for weapon in unit.weapons]
        filed = (el("li", order) for order in unit.filed)
        aside = partial(any_time.show, self._board, unit.name)
        sheet = card(
            unit.name,
            el("ul.conditions", (self._condition(unit, each) for each in unit.conditions)),
            el(
                ".armor",
                diagram.draw(unit, act),
                el(".stack", el("dl.stats", self._state(unit)), parts),
            ),
            unit.filed and el(".filed", el("h3", "Orders handed in"), el("ol", filed)),
            self._screen.commands(unit) and not unit.out and self._standing(unit),
            unit.masked and note("Its figures are masked."),
            weapons and grid(["Weapon", "Damage", "Range", "Ammo"], weapons, "Weapons"),
            el("dl.stats", (self._total(unit, *each) for each in unit.pilot.items())),
            el(
                "dl.stats",
                (_stat(n, figure(n, count)) for n, count in unit.tallies.items() if count),
            ),
            self._gm and el(".chips", self._rulings.buttons(unit)),
            unit.stand_ins and note("Our stand-ins: ", "; ".join(unit.stand_ins), "."),
            tools=[
                [tag(unit.side), tag(unit.mecha), roster.tags(unit)],
                unit.any_time and button("At any time", aside, "small"),
            ],
            kind="sheet",
        )
        body = sheet.children[-1]
        assert isinstance(body, Node)
        body.attributes["tabindex"] = 0
        return sheet

    def _state(self, unit: UnitView) -> Child:
        figure = partial(self._rulings.figure, unit)
        form = partial(self._rulings.ask, "set mode", {"unit": unit.name})
        mode = el("button.figure", unit.mode, on=form, type="button") if self._gm else unit.mode
        return [
            unit.actions is not None and _stat("actions", figure("actions", unit.actions)),
            unit.modules and _stat("by module", roster.pips(unit)),
            _stat("initiative", figure("initiative", unit.initiative)),
            _stat("position", figure("position", unit.position, unit.position, " m"))
            if isinstance(unit.position, int)
            else _stat("position", position_of(unit)),
            unit.mode and _stat("mode", mode),
        ]

    def _standing(self, unit: UnitView) -> Node:
        edit = partial(self._written.standing, unit.name, unit.standing_orders or "")
        otherwise = "None: its bot defends." if unit.bot else "None: each attack is asked about."
        return el(
            ".standing",
            button("Standing orders", edit, "small", "edit"),
            el("span", unit.standing_orders or otherwise),
        )

    def _part(self, unit: UnitView, part: str) -> Node:
        left, figure = unit.parts[part], partial(self._rulings.figure, unit)
        numbers: Child = "lost" if part in unit.lost_parts else "?"
        if left is not None:
            numbers = [figure(part, left), "/", figure(f"{part} maximum", unit.maximum[part])]
        row = [el("span.name", part), el("span.numbers", numbers), health.gauge(unit, part)]
        cost = part in unit.costs and el("span.cost", ", ".join(unit.costs[part]))
        return el(f"li.{health.state(unit, part)}", row, cost, data_part=part)

    def _weapon(self, unit: UnitView, weapon: WeaponView) -> list[Child]:
        figure, name = partial(self._rulings.figure, unit), weapon.name
        damages = [self._rulings.damage(unit, name, *each) for each in weapon.damage.items()]
        ammo: Child = "\u221e"
        if weapon.ammo is not None:
            ammo = [figure(f"{name} ammo", weapon.ammo), weapon.capacity and ["/", weapon.capacity]]
        if weapon.loaded is not None:
            ammo = [ammo, f", {weapon.loaded} loaded"]
        return [
            [name, " ", weapon.lost and tag("lost", "bad")],
            el("span.bursts", damages),
            figure(f"{name} range", weapon.range, weapon.range, " m"),
            el("span.numbers", ammo),
        ]

    def _total(self, unit: UnitView, stat: str, value: int) -> Node:
        shown = written(stat, value)
        name = "initiative bonus" if stat == "initiative" else stat
        workings = ", ".join(modifier(item) for each, item in unit.workings if each == stat)
        return _stat(stat, self._rulings.figure(unit, name, value, shown), workings)

    def _condition(self, unit: UnitView, condition: ConditionView) -> Node:
        effects = [f"{by:+} {stat}" for stat, by in condition.changes.items()]
        effects += [f"no {ban}" for ban in condition.bans]
        clear = partial(
            self._rulings.send, "clear", {"unit": unit.name, "condition": condition.name}
        )
        return el(
            "li",
            el("b", condition.title()),
            el("span", ", ".join([*effects, condition.ends])),
            condition.secret and tag("secret", "warn"),
            el("span.rule", condition.rule),
            self._gm and tool(f"Clear {condition.name}", "close", clear),
        )


def _stat(name: str, value: Child, title: str = "") -> Node:
    return el("", el("dt", name), el("dd", value), title=title or None)
