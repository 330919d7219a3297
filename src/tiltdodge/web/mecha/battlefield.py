"""The map of a mecha fight, and the move that its viewer is trying out on it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from nicegui import background_tasks

from tiltdodge.core.forms import filled
from tiltdodge.errors import InputError, TiltdodgeError
from tiltdodge.mecha.table import map_previews, map_views, scene
from tiltdodge.mecha.table.map_overrides import PLACE
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.render.scene import Frame, Point, Shape, Token
from tiltdodge.table.tape import Option
from tiltdodge.web.fight.board import InHand
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.numbers import METERS, number_or_text
from tiltdodge.web.kit.widgets import button, tool
from tiltdodge.web.map.shots import Shots
from tiltdodge.web.map.view import Gesture, MapView
from tiltdodge.web.mecha.map_maker import HOW_TO_DRAW
from tiltdodge.web.mecha.survey import Survey
from tiltdodge.web.mecha.terrain_tools import TerrainTools

_GUNS = ("gun", "beam")
_NOTHING = ("", "", "", "")


class Battlefield:
    def __init__(self, screen: Screen, pick: Callable[[str], Awaitable[None]]) -> None:
        self._screen, self._pick, self._gm = screen, pick, screen.seat.viewer.gm
        self._view = MapView(self._gesture)
        assert screen.side.parent_slot is not None
        self._view.move(screen.side.parent_slot.parent, 1)
        self._terrain, self._shots = TerrainTools(screen), Shots()
        self._version = screen.look.version
        self._hand, self.picked = InHand(), ""
        self._point, self._altitude, self._tapped = "", "", ""
        self._attacks: list[Option] | None = None
        """From the point, once the unit is let go there."""
        self._trying = asyncio.Lock()
        self._survey, self._surveyed = Survey(), _NOTHING
        self._reach: dict[str, list[map_previews.Point]] = {}
        self._task: asyncio.Task[None] | None = None
        self._view.opening = self._opening()
        background_tasks.create(self._paper())

    def options(self, offered: list[Option]) -> list[Option]:
        """With a move in hand, the attacks are those that can be made with it."""
        if self._screen.look.version != self._version:
            self._version, self._reach, self._survey = self._screen.look.version, {}, Survey()
            self._surveyed = _NOTHING
            self._forget()
        # A drag does what a button for each zone would.
        offered = [option for option in offered if "place" not in option.words]
        if self._attacks is None:
            return offered
        return self._attacks + [option for option in offered if "weapon" not in option.words]

    def weigh(self, hand: InHand) -> None:
        self._hand = hand
        self._draw()
        if self._wanted() != self._surveyed and (self._task is None or self._task.done()):
            self._task = background_tasks.create(self._catch_up())

    @property
    def _field(self) -> map_views.MapView:
        field = self._screen.look.status.map
        assert isinstance(field, map_views.MapView)
        return field

    def _opening(self) -> Frame:
        """Where the units are, with room to move, and the zones that they may have to reach."""
        units = (unit for unit in self._screen.look.status.units if isinstance(unit, UnitView))
        room = max(self._field.size) / 8
        west, south, east, north = Frame.around(map(scene.at, units), room)
        whole = self._field.fog and not self._gm
        corners = [(0, 0), self._field.size] if whole else [(west, south), (east, north)]
        corners += [(x, y) for zone in self._field.zones for x, y in zone.shape]
        return Frame.around(map(self._within, corners), 0)

    def _focus(self) -> str:
        """The order's target, or else an enemy that was picked and that it cannot reach."""
        enemy = any(line.name == self.picked for line in self._survey.lines)
        return self.picked if enemy and self.picked not in self._hand.chances else self._hand.target

    def _unit(self, name: str | None) -> UnitView | None:
        units = (unit for unit in self._screen.look.status.units if isinstance(unit, UnitView))
        return next((unit for unit in units if unit.name == name and not unit.out), None)

    def _mover(self) -> UnitView | None:
        """The unit whose turn it is, if this viewer can give its order now."""
        look = self._screen.look
        unit = self._unit(look.status.turn)
        return unit if unit and not look.question and self._screen.commands(unit) else None

    def _wanted(self) -> tuple[str, str, str, str]:
        """The unit, the place and the order to survey, and the terrain that it is aimed at."""
        if mover := self._mover():
            if shot := self._shot_at_tapped(mover):
                return mover.name, self._place(), f"{mover.name} {shot}", self._tapped
            aimed = self._hand.target or self._hand.weapon
            return mover.name, self._place(), self._hand.text if aimed else "", ""
        unit = self._unit(self.picked)
        return unit.name if unit and not unit.masked else "", "", "", ""

    def _place(self) -> str:
        return _place(self._point, self._altitude)

    async def _catch_up(self) -> None:
        """One at a time, skipping any that a newer one has overtaken."""
        seat = self._screen.seat
        while (wanted := self._wanted()) != self._surveyed and not self._view.is_deleted:
            version, name, survey = self._version, wanted[0], Survey()
            reach = self._reach.get(name)
            with suppress(TiltdodgeError):
                if name:
                    survey = await asyncio.to_thread(Survey.of, seat, *wanted)
                if reach is None and self._mover():
                    reach = await asyncio.to_thread(
                        map_previews.reach, seat.table, seat.viewer, name
                    )
            if version == self._version:
                self._survey, self._surveyed = survey, wanted
                self._reach |= {} if reach is None else {name: reach}
                self._draw()

    async def _paper(self) -> None:
        if self._field.has_picture:
            with suppress(TiltdodgeError):
                table = self._screen.seat.table
                self._view.show_backdrop(await asyncio.to_thread(scene.backdrop_at, table))

    def _draw(self) -> None:
        status, hand, mover = self._screen.look.status, self._hand, self._mover()
        drawn = scene.scene(self._field, status.units)
        tokens = {token.name: token for token in drawn.tokens if token.role == "piece"}
        acting = status.waiting.unit if status.waiting else status.turn
        caught = self._survey.caught.units if self._survey.caught else []
        for name, token in tokens.items():
            marks = {"acting": name == acting, "aimed": name == hand.target}
            marks |= {"picked": name == self.picked, "caught": name in caught}
            token.looks += "".join(f" {mark}" for mark, holds in marks.items() if holds)
            token.drags = self._gm or (mover is not None and name == mover.name)
            token.alarm = hand.chances.get(name, "")
        self._view.show(drawn, "draw" if self._terrain.drawing else "point" if mover else "")
        self._view.show_plan(self._plan(tokens, mover))
        self._view.show_shots(self._shots.latest(status.log, drawn.tokens))
        self._view.tools.show(self._gm and self._terrain.buttons(self._field))
        self._view.prompt.show(self._prompt(mover))

    def _plan(self, tokens: dict[str, Token], mover: UnitView | None) -> list[Shape | Token]:
        subject = tokens.get(self._surveyed[0])
        if subject is None:
            return []
        weapons = {each.name: (each.name, each.range) for each in mover.weapons} if mover else {}
        things: list[Shape | Token] = []
        if reach := self._reach.get(subject.name):
            things.append(Shape(f"ring move {subject.looks.split()[0]}", reach))
        weapon = weapons.get(self._hand.weapon)
        return [*things, *self._survey.drawn(subject, tokens, self._focus(), weapon)]

    def _prompt(self, mover: UnitView | None) -> Child:
        if self._terrain.drawing:
            return el("p", HOW_TO_DRAW)
        remarks, route = self._survey.remarks(self._focus()), self._survey.route
        buttons: list[Child] = [self._tapped_buttons(mover)]
        if mover is not None and route is not None and self._point:
            short = "" if route.arrives else f"; one action covers {route.stride:,} m"
            remarks.insert(0, f"A move of {route.meters:,} m{short}.")
            buttons += [
                route.flies and self._altitude_field(route.altitude),
                self._gm
                and button("Place here", partial(self._put, mover.name, self._place()), "small"),
                button("Move here", partial(self._screen.give, route.order), "small.primary"),
                tool("Stay here", "close", self._cancel),
            ]
        elif mover is not None and mover.chassis != "structure":
            remarks.append(f"Drag {mover.name}, or tap a place, to move.")
        tools = el(".buttons", buttons)
        return [
            remarks and el("p", (el("span", each, " ") for each in remarks), role="status"),
            tools.children and tools,
        ]

    def _altitude_field(self, meters: int) -> Child:
        box = el("input", value=self._altitude, placeholder=meters, on=self._climb, size=4)
        return el("label.altitude", "Altitude", box)

    def _shot_at_tapped(self, mover: UnitView) -> str:
        guns = [w.name for w in mover.weapons if w.kind in _GUNS and not w.lost]
        weapon = self._hand.weapon or next(iter(guns), "")
        breaks = any(each.name == self._tapped and each.mdc for each in self._field.terrain)
        return f"fire {weapon} at {self._tapped}" if weapon and breaks else ""

    def _tapped_buttons(self, mover: UnitView | None) -> Child:
        terrain = next((each for each in self._field.terrain if each.name == self._tapped), None)
        if terrain is None:
            return None
        fire = None
        if mover and (shot := self._shot_at_tapped(mover)):
            fire = button(shot, partial(self._screen.give, f"{mover.name} {shot}"), "small")
        return [fire, self._gm and self._terrain.changes(terrain)]

    async def _gesture(self, gesture: Gesture) -> None:
        kind, name, mover = gesture.kind, gesture.name, self._mover()
        corners = [self._within(point) for point in gesture.points]
        point = "{}, {}".format(*corners[0])
        steers = mover is not None and (kind == "point" or name == mover.name)
        if kind == "pick":
            await self._pick(name)
        elif kind == "cancel":
            self._terrain.drawing = False
            await self._cancel()
        elif kind == "draw" and self._gm:
            self._terrain.ask(corners)
            self._draw()
        elif kind == "drag" and steers:
            self._point = point
            self.weigh(self._hand._replace(text="", chances=dict.fromkeys(self._hand.chances, "")))
        elif kind == "drop" and not steers:
            await self._put(name, point)
        elif kind in ("drop", "point"):
            self._tapped = name if kind == "point" else ""
            await self._try(point if steers else "")

    def _within(self, point: Point) -> Point:
        width, depth = self._field.size
        return round(min(max(point[0], 0), width)), round(min(max(point[1], 0), depth))

    async def _try(self, point: str, altitude: str | None = None) -> None:
        """Nothing is done yet: the orders become those that can be given from there."""
        seat, mover, version = self._screen.seat, self._mover(), self._version
        self._point, attacks = point, None
        async with self._trying:
            altitude = self._altitude if altitude is None else altitude
            if mover is not None and point:
                ask = partial(map_previews.attacks_from, seat.table, seat.viewer, mover.name)
                attacks = await asyncio.to_thread(ask, _place(point, altitude))
            if version != self._version:
                return
            # An altitude holds for the next point too, unless the move was dropped.
            self._altitude = altitude if self._point else ""
        if point == self._point:
            self._attacks = attacks
            await self._screen.refresh()

    async def _climb(self, text: str) -> None:
        meters = number_or_text(text.strip(), METERS) if text.strip() else None
        if isinstance(meters, str) or (meters is not None and meters < 0):
            raise InputError(f'"{text}" is not an altitude, such as 300.')
        await self._try(self._point, "" if meters is None else str(round(meters)))

    async def _put(self, name: str, place: str) -> None:
        await self._screen.give(filled(PLACE.syntax, {"unit": name, "place": place}))

    async def _cancel(self) -> None:
        self._forget()
        await self._screen.refresh()

    def _forget(self) -> None:
        self._point, self._altitude, self._tapped, self._attacks = "", "", "", None


def _place(point: str, altitude: str) -> str:
    return f"{point} at altitude {altitude}" if point and altitude else point
