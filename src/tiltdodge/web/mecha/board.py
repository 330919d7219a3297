"""A mecha fight on the screen: the turn order, the map or the range line, and one unit's sheet."""

import math
from collections.abc import Mapping
from functools import partial

from tiltdodge.mecha.engine.on_foot import PICKED_UP
from tiltdodge.mecha.orders.places import COVERS
from tiltdodge.mecha.orders.wording import as_form
from tiltdodge.mecha.table.views import UnitView, WeaponView
from tiltdodge.table.tape import Option
from tiltdodge.web.fight.board import Board, InHand
from tiltdodge.web.fight.phrases import WEAPONS, Phrase
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import PHONES, Child, Panel, el
from tiltdodge.web.kit.widgets import button, icon, tool
from tiltdodge.web.mecha import health, next_fight, range_line, roster
from tiltdodge.web.mecha.battlefield import Battlefield
from tiltdodge.web.mecha.order_groups import GROUPS
from tiltdodge.web.mecha.postmaster import TITLE, Postmaster
from tiltdodge.web.mecha.rulings import Rulings
from tiltdodge.web.mecha.sheet import Sheet
from tiltdodge.web.mecha.talk import TalkDialog
from tiltdodge.web.mecha.written import Written
from tiltdodge.web.seat import Look

_MOST_BUTTONS = 12


class MechaBoard(Board):
    groups = GROUPS

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._rulings = Rulings(screen)
        self._posts = Postmaster(screen)
        self._written = Written(screen, self._posts.show)
        self._talk = TalkDialog(screen)
        self._sheet = Sheet(self, self._rulings, self._written)
        self._range_panel, self._sheet_panel = Panel(), Panel()
        self._map = Battlefield(screen, self._pick) if screen.look.status.map else None
        self._units: dict[str, UnitView] = {}
        self._actor: UnitView | None = None
        self._picked = ""
        self._losses: list[str] = []

    def show(self, look: Look) -> None:
        status = look.status
        units = [unit for unit in status.units if isinstance(unit, UnitView)]
        self._note_losses(units)
        self._units = {unit.name: unit for unit in units}
        actor = self._due()
        if (actor and actor.name) != (self._actor and self._actor.name):
            self._picked = ""
        self._actor = actor
        shown = self._units.get(self._picked) or self._usual(units)
        self.screen.side.show(roster.draw(status, units, shown.name if shown else "", self._pick))
        onward = status.over and self.screen.seat.viewer.gm and not self.screen.seat.campaign
        carry = button(
            "Carry the survivors into the next fight",
            partial(next_fight.ask, self.screen),
            "primary",
        )
        self._range_panel.show(
            self._alarm(),
            self._posts.reminder(),
            onward and carry,
            range_line.draw(units, status.turn, self._pick),
        )
        sheet = None if shown is None else self._sheet.draw(shown)
        if sheet is not None and self._picked and not self._map:
            sheet.attributes |= {"reveal": self._picked, "reveal-if": PHONES}
        self._sheet_panel.show(sheet)
        if self._map:
            self._map.picked = self._picked

    def options(self, look: Look) -> list[Option]:
        return self._map.options(look.options) if self._map else look.options

    def ranges(self, look: Look) -> dict[str, float]:
        units = (unit for unit in look.status.units if isinstance(unit, UnitView))
        places = {
            u.name: [u.position] if isinstance(u.position, int) else u.position for u in units
        }
        here = places.get(look.status.turn or "")
        return {name: math.dist(here, place) for name, place in places.items()} if here else {}

    def weigh(self, hand: InHand) -> None:
        if self._map:
            self._map.weigh(hand)

    def submission(self, phrase: Phrase) -> str:
        waiting = self.screen.look.status.waiting
        unit = phrase.subject or (waiting.unit if waiting else "")
        return as_form(phrase.syntax, unit, phrase.words)

    def describe(self, words: dict[str, str]) -> Child:
        weapon = self._weapon(words)
        if weapon is None:
            return None
        burst = words.get("burst", "").removesuffix(" burst")
        damage = weapon.damage.get(burst) or next(iter(weapon.damage.values()), "")
        return [el("b", damage), weapon.ammo is not None and el("span", weapon.ammo, " left")]

    def values_of(self, slot: str, words: Mapping[str, str]) -> list[str] | None:
        weapon = self._weapon(words)
        if slot == "cover":
            return [*COVERS] if self._map and self.screen.seat.viewer.gm else []
        if slot == "heading":
            return [] if self._map else None
        if slot == "others" and slot not in words:
            # On a map a blast finds its own victims, unless the GM says otherwise.
            bursts = (
                weapon is None or weapon.kind == "missile" or bool(self._map and "burst" in words)
            )
            return None if bursts and (self.screen.seat.viewer.gm or not self._map) else []
        if slot == WEAPONS and (actor := self._due()):
            loads = ((each.name, burst) for each in actor.weapons for burst in each.damage)
            return [f"{name} {burst} burst" if burst else name for name, burst in loads]
        if slot == "burst":
            return [f"{burst} burst" for burst in (weapon.damage if weapon else ()) if burst]
        if slot != "count" or weapon is None:
            return None
        most = min(weapon.volley, weapon.ammo or weapon.volley)
        return None if most > _MOST_BUTTONS else [str(n + 1) for n in range(most) if most > 1]

    def describe_target(self, name: str) -> Child:
        unit = self._units.get(name)
        return unit is not None and health.gauge(unit, health.body(unit))

    def tools(self) -> Child:
        seat = self.screen.seat
        return [
            seat.plays and button("Say or roll", self._say, "quiet", "chat", aria_keyshortcuts="S"),
            seat.plays and tool("Paste orders", "content_paste", self._written.paste),
            seat.viewer.gm and tool(TITLE, "schedule", self._posts.open),
            seat.viewer.gm and button("Rulings", self._rulings.menu, "quiet", "gavel"),
        ]

    async def _say(self) -> None:
        likely = (self._units.get(self._picked), self._usual(list(self._units.values())))
        unit = next((u.name for u in likely if u and self.screen.commands(u)), "")
        await self._talk.open("" if self.screen.seat.viewer.gm else unit, unit)

    def _due(self) -> UnitView | None:
        """The unit that is to act or answer."""
        status = self.screen.look.status
        name = status.waiting.unit if status.waiting else status.turn
        return next((u for u in status.units if u.name == name and isinstance(u, UnitView)), None)

    def _weapon(self, words: Mapping[str, str]) -> WeaponView | None:
        weapons = actor.weapons if (actor := self._due()) else []
        return next((each for each in weapons if each.name == words.get("weapon")), None)

    def _usual(self, units: list[UnitView]) -> UnitView | None:
        """Players see their own unit; the GM and the shared screen, whoever is to act."""
        own = list(filter(self.screen.commands, units))
        if own and self._actor not in own:
            return min(own, key=lambda unit: unit.out is not None)
        return self._actor or next(iter(units), None)

    def _note_losses(self, units: list[UnitView]) -> None:
        """Bots play on at once, so a player's loss is held up until the GM has seen it."""
        fallen = [unit.name for unit in units if unit.player and unit.out not in (None, PICKED_UP)]
        fresh = [name for name in fallen if name in self._units and not self._units[name].out]
        self._losses = [name for name in fallen if name in self._losses + fresh]

    def _alarm(self) -> Child:
        if not (self._losses and self.screen.seat.viewer.gm):
            return None
        text = "; ".join(f"{name} is out of the fight" for name in self._losses)
        seen = button("Seen", self._seen, "small")
        return el(".banner.alarm", icon("warning"), el("span", text), seen, role="alert")

    def _seen(self) -> None:
        self._losses = []
        self.screen.draw()

    async def _pick(self, name: str) -> None:
        self._picked = name
        await self.screen.aim(name)


BOARD = MechaBoard
