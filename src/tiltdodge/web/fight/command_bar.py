"""The line in which any order or override can be typed."""

import asyncio

from nicegui import ui

from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import attempt

_MOST_SUGGESTIONS = 40


class CommandBar(ui.element, component="command_bar.js"):
    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen
        self.props["hint"] = "Type an order. Tab completes."
        self.on("typed", lambda event: attempt(self._suggest, *map(str, event.args)), throttle=0.03)
        self.on("said", lambda event: attempt(self._say, str(event.args[0]), seen=event.args[1]))

    def draw(self) -> None:
        """What could come next changes with the fight, so the bar then asks again."""
        if self.props.get("state") != (state := self._screen.look.status.seen):
            self.props["state"] = state

    async def _suggest(self, text: str, state: str) -> None:
        found = await asyncio.to_thread(self._screen.seat.completions, text)
        self.run_method("suggest", text, state, found[:_MOST_SUGGESTIONS])

    async def _say(self, text: str) -> None:
        await self._screen.give(text)
        self.run_method("accepted", text)
