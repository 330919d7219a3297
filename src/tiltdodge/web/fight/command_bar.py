"""The line in which any order or override can be typed."""

import asyncio

from nicegui import ui

from tiltdodge.names import fold
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import attempt, tell

_MOST_SUGGESTIONS = 40
_HELP = "Begin with a unit's name, or with what it does. Tab takes the word that is suggested."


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
        screen, word = self._screen, fold(text)
        if word in ("help", "?"):
            tell(_HELP)
        elif word in ("undo", "redo"):
            await (screen.undo() if word == "undo" else screen.redo())
        else:
            await screen.give(text)
        self.run_method("accepted", text)
