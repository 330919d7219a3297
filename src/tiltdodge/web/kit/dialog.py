"""The one dialog of a page."""

from functools import partial

from nicegui import ui

from tiltdodge.web.kit.nodes import ACTION_NUMBER, Action, Child, Panel, attempt, el
from tiltdodge.web.kit.widgets import button, card, submit, tool


class Dialog:
    """Once an action has filled or closed it, no earlier action that ends later can."""

    def __init__(self) -> None:
        with ui.dialog().props(
            "transition-duration=0 no-backdrop-dismiss no-esc-dismiss no-shake"
        ) as self._dialog:
            self._panel = Panel()
        self._last_action = 0

    def show(self, title: str, *body: Child, wide: bool = False) -> None:
        if not self._claim():
            return
        close = tool("Close", "close", self.close, drops=True, data_closes=True)
        self._panel.show(card(title, body, tools=close, kind="dialog" + ".wide" * wide))
        self._dialog.props["aria-label"] = title
        self._dialog.open()

    def ask(self, title: str, verb: str, then: Action, *fields: Child) -> None:
        """Show a form, which closes once `then` has accepted its fields."""
        buttons = el(".buttons", button("Cancel", self.close, "quiet"), submit(verb))
        self.show(title, el("form.stack", fields, buttons, on=partial(self._send, then), key=title))

    def close(self) -> None:
        if self._claim():
            self._dialog.close()
            self._panel.show()

    def _claim(self) -> bool:
        action = ACTION_NUMBER.get()
        self._last_action = max(self._last_action, action or 0)
        return action in (None, self._last_action)

    async def _send(self, then: Action, fields: dict[str, str]) -> None:
        if await attempt(then, fields):
            self.close()
