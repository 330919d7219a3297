"""A fleet action on the screen, and what its viewer has picked."""

import asyncio
from collections.abc import Collection
from functools import partial

from nicegui import background_tasks

from tiltdodge.errors import TiltdodgeError
from tiltdodge.fleet.table.batches import READY
from tiltdodge.fleet.table.odds import FleetOdds, order_odds
from tiltdodge.fleet.table.scene import scene
from tiltdodge.fleet.table.views import BodyView, GroupView, ShipView, SystemView
from tiltdodge.render.scene import Shape, Token, side_looks
from tiltdodge.table.tape import Option
from tiltdodge.web.fight.board import Board
from tiltdodge.web.fight.pasting import Pasting
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.fleet import controls, plan, results, sheets
from tiltdodge.web.fleet.rulings import Rulings
from tiltdodge.web.fleet.unsent_order import UnsentOrder
from tiltdodge.web.kit.nodes import Child, Panel, el
from tiltdodge.web.kit.widgets import button, card, note, tool
from tiltdodge.web.map.shots import Shots
from tiltdodge.web.map.view import Gesture, MapView
from tiltdodge.web.seat import Look, for_guests


class FleetBoard(Board):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.gm = screen.seat.viewer.gm
        self.rulings = Rulings(screen)
        self.pieces: dict[str, BodyView] = {}
        self.odds: dict[str, FleetOdds | str | None] = {}
        self._map = MapView(self._gesture) if scene(screen.look.status.units) else None
        self._card, self._shots = Panel(), Shots()
        self._results = Panel().classes("latest")
        self._pasting = Pasting(screen)
        self._picked = ""
        self._unsent: UnsentOrder | None = None
        self._version: object = None
        self._staying = False
        """The GM is reading or correcting the picked piece's sheet."""
        self._moment = ""

    def options(self, look: Look) -> list[Option]:
        return look.options if look.question else []

    def tools(self) -> Child:
        pastes = self.screen.seat.plays and self._map is not None
        return [
            pastes and tool("Paste orders", "content_paste", self._pasting.paste),
            self.gm and button("Rulings", self.rulings.menu, "quiet", "gavel"),
        ]

    def show(self, look: Look) -> None:
        if look.version != self._version:
            self._take(look)
        picked = self.pieces.get(self._picked)
        sheet = picked is not None and sheets.sheet(self, picked)
        self.screen.side.show(sheet, sheets.roster(self, picked))
        if picked is not None:
            self._chart(look, picked)
        self._card.show(self._orders(look))
        ours = [piece.name for piece in self.pieces.values() if piece.yours and not piece.bot]
        self._results.show(results.strip(look.status.log, ours))
        unsent = self._unsent
        for text in [*unsent.attacks().values(), *unsent.by_target().values()] if unsent else ():
            if text not in self.odds:
                self.odds[text] = None
                background_tasks.create(self._work_out(text, self.odds))

    async def give(self, text: str) -> None:
        self._staying = False
        await self.screen.give(text)

    async def _correct(self, text: str) -> None:
        self._staying = True
        await self.screen.give(text)

    def ask_figure(self, piece: str, figure: str, value: int) -> None:
        self._staying = True
        self.rulings.set(piece, figure, value)

    def ask_system(self, ship: ShipView, system: SystemView) -> None:
        self._staying = True
        groups = (piece for piece in self.pieces.values() if isinstance(piece, GroupView))
        stowed = [
            each.name for each in groups if (each.host, each.station) == (ship.name, "hangar")
        ]
        self.rulings.system(ship, system, stowed)

    def overrides_of(self, piece: BodyView) -> Child:
        return self.gm and el(".chips.overrides", self.rulings.buttons(piece))

    def pick(self, name: str) -> None:
        self._staying = self.gm and not self.pieces[name].due
        self._picked, self._unsent = name, self._draft_for(self.screen.look, name)
        self.screen.draw()

    def aim(self, name: str) -> None:
        if self._unsent is not None:
            self._unsent.point = None
        self.set("target", name)

    def set(self, field: str, value: object) -> None:
        unsent = self._unsent
        if unsent is not None:
            setattr(unsent, field, value)
            if unsent.point is not None:
                unsent.go_to(*unsent.point)
        self.screen.draw()

    def helm(self, turning: int | None = None, burn: int | None = None) -> None:
        if self._unsent is not None:
            self._unsent.set_helm(turning, burn)
        self.screen.draw()

    def toggle(self, weapon: str) -> None:
        chosen = self._unsent.weapons if self._unsent else []
        self.set("weapons", sorted({*chosen} ^ {weapon}))

    def _take(self, look: Look) -> None:
        """Keep the order in hand if the change did not touch it, as when the enemy plots."""
        status, before = look.status, self.pieces.get(self._picked)
        due_before = [piece for piece in self.pieces.values() if piece.yours and piece.due]
        self.pieces = {p.name: p for p in status.units if isinstance(p, BodyView)}
        self.odds = {}
        picked = self.pieces.get(self._picked)
        same = picked is not None and picked == before and status.moment == self._moment
        self._version, self._moment = look.version, status.moment
        ours = [piece for piece in self.pieces.values() if piece.yours and not piece.out]
        due = sorted((piece for piece in ours if piece.due), key=lambda piece: not piece.hidden)
        # Move on to the next piece to act, unless the viewer is just reading another's sheet.
        reading = self._staying or (same and due == due_before)
        if picked is None or (due and not picked.due and not reading):
            picked, same = next(iter(due or ours or self.pieces.values()), None), False
        self._picked = picked.name if picked else ""
        fresh = self._draft_for(look, self._picked)
        if not (same and fresh and self._unsent and fresh.options == self._unsent.options):
            self._unsent = fresh

    def _draft_for(self, look: Look, name: str) -> UnsentOrder | None:
        piece = self.pieces.get(name)
        if piece is None or look.question is not None:
            return None
        options = [option for option in look.options if option.words.get("piece") == name]
        written = isinstance(piece, ShipView) and piece.yours and piece.plotted
        plotting = written or any(option.words["verb"] == "plot" for option in options)
        if not (options or plotting):
            return None
        unsent = UnsentOrder(piece, options, plotting)
        unsent.target = next(iter(unsent.targets()), "")
        return unsent

    def _chart(self, look: Look, picked: BodyView) -> None:
        drawn, unsent = scene(look.status.units), self._unsent
        if self._map is None or drawn is None:
            return
        steered = unsent is not None and unsent.steers()
        for token in drawn.tokens:
            if token.role == "piece":
                token.looks = plan.marked(token, picked, unsent)
                token.drags = self.gm or (steered and token.name == picked.name)
        side = side_looks(piece.side for piece in self.pieces.values())[picked.side]
        things: list[Shape | Token] = [] if picked.out else [*plan.reach(picked, unsent, side)]
        things += plan.course_of(unsent, self.pieces, side) if unsent else []
        self._map.show(drawn, "point" if unsent and unsent.flies() else "")
        self._map.show_plan(things)
        self._map.show_shots(self._shots.latest(look.status.log, drawn.tokens))

    def _orders(self, look: Look) -> Child:
        for_all = [
            button(label, partial(self.give, text), "small", "skip_next")
            for label, text in self._for_all({option.text for option in look.options}).items()
        ]
        # After an undo the bots wait, so that the GM can go further back or overrule them.
        if self.gm and not look.question and any(p.due and p.bot for p in self.pieces.values()):
            go_on = partial(self.give, "continue")
            for_all.insert(0, button("Let the bots go on", go_on, "small.primary", "smart_toy"))
        unsent, holdup = self._unsent, look.status.holdup
        if unsent is None and not for_all:
            return None
        body = controls.draw(self, unsent) if unsent else el("p", "Pick a piece that is to act.")
        title = f"Orders for {unsent.piece.name}" if unsent else "Orders"
        return card(
            title,
            holdup and note(holdup, kind="warn"),
            body,
            tools=[for_all, self.screen.faces_field()],
            kind="orders",
        )

    def _for_all(self, offered: Collection[str]) -> dict[str, str]:
        """Orders to many pieces, by label. On a piece's card, they go to its side alone."""
        if READY not in offered:
            return {"Next turn": "next turn"} if "next turn" in offered else {}
        if not self.gm:
            return {"The rest hold": READY}
        sides = dict.fromkeys(piece.side for piece in self.pieces.values() if piece.due)
        if self._unsent is not None and self._unsent.piece.side in sides:
            return {"The rest hold": f"{READY} {self._unsent.piece.side}"}
        return {f"The rest of {side} hold": f"{READY} {side}" for side in sides}

    def _touch(self, name: str) -> None:
        """A click on a piece aims at it if the order in hand can, and otherwise picks it."""
        unsent = self._unsent
        hostile = unsent is not None and self.pieces[name].side != unsent.piece.side
        if unsent is not None and (name in unsent.targets() or (hostile and unsent.flies())):
            self.aim(name)
        else:
            self.pick(name)

    async def _gesture(self, gesture: Gesture) -> None:
        """Dragging the piece in hand steers it. The GM drags any other to place it."""
        unsent, name, (x, y) = self._unsent, gesture.name, gesture.at
        steered = unsent is not None and name == unsent.piece.name and unsent.steers()
        if gesture.kind == "pick" and name in self.pieces:
            self._touch(name)
        elif gesture.kind == "drop" and not steered:
            await self._correct(f"place {name} at {x:.1f}, {y:.1f}")
        elif unsent is not None and (steered or gesture.kind == "pick"):
            unsent.steer(x, y)
        elif unsent is not None and gesture.kind == "point" and unsent.flies():
            unsent.go_to(x, y)
        self.screen.draw()

    async def _work_out(self, text: str, into: dict[str, FleetOdds | str | None]) -> None:
        seat = self.screen.seat
        try:
            into[text] = await asyncio.to_thread(lambda: order_odds(seat.table, text, seat.viewer))
        except TiltdodgeError as error:
            into[text] = for_guests(error)
        if not self._card.is_deleted:
            self._card.show(self._orders(self.screen.look))


BOARD = FleetBoard
