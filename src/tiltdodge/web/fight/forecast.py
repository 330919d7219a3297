"""For the GM alone: each side's win chance, its course over the fight, and advice."""

from functools import partial

from tiltdodge.analysis.estimates import Estimate
from tiltdodge.errors import TiltdodgeError
from tiltdodge.render.charts import interval
from tiltdodge.render.scene import side_looks
from tiltdodge.table.win_chances import Prospect
from tiltdodge.web import jobs
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, Node, Panel, el
from tiltdodge.web.kit.widgets import button, card, estimate, grid, note, percent, tag
from tiltdodge.web.workers import SLOW, Latest

_PLAYOUTS = 400
# A large fight gets fewer playouts, so that the figure keeps up with the table.
_UNIT_PLAYOUTS = 8_000


def playouts_for(units: int) -> int:
    return max(20, min(_PLAYOUTS, _UNIT_PLAYOUTS // max(units, 1)))


class Forecast:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._course: list[Prospect] = []
        self._fault = ""
        self._panel = Panel()
        self._worker = Latest[list[Prospect]](SLOW, self._take, late=True)

    def draw(self) -> None:
        status = self._screen.look.status
        playouts = playouts_for(len(status.units))
        job = partial(jobs.course, self._screen.seat.path, self._course, playouts)
        self._worker.want((self._screen.look.version, bool(self._course)), job)
        body: Child = note(self._fault or "Bots are playing it out…")
        if self._course and not self._fault:
            sides = self._course[-1].sides
            looks = side_looks([*(unit.side for unit in status.units), *sides])
            chances = [
                el(
                    f"li.{looks[side]}",
                    el("span", side),
                    el("b", _chance(win)),
                    title=interval(win),
                )
                for side, win in sides.items()
            ]
            body = [
                el("ul.chances", chances, aria_busy=self._worker.behind),
                self._chart(looks),
            ]
        advise = not (status.over or self._fault) and button(
            "Advice", self._advise, "small", "lightbulb"
        )
        self._panel.show(card("Win chance", body, tools=advise, kind="forecast"))

    def _take(self, found: list[Prospect] | TiltdodgeError) -> None:
        self._fault = str(found) if isinstance(found, TiltdodgeError) else ""
        # In place, since the next job already holds the list.
        self._course[:] = found if isinstance(found, list) else []
        self.draw()

    def _chart(self, looks: dict[str, str]) -> Node:
        course = self._course * 2 if len(self._course) == 1 else self._course
        first, span = course[0].step, course[-1].step - course[0].step
        lines = []
        for side in course[-1].sides:
            points = " ".join(
                f"{100 * (past.step - first) / span if span else 100 * at:.1f},"
                f"{100 - 100 * past.sides[side].value:.1f}"
                for at, past in enumerate(course)
                if side in past.sides
            )
            lines.append(el(f"polyline.{looks[side]}", points=points))
        label = f"Win chances from {course[0].moment} to {course[-1].moment}"
        return el(
            "svg.course",
            el("path", d="M0 50h100"),
            lines,
            role="img",
            aria_label=label,
            viewBox="0 -3 100 106",
            preserveAspectRatio="none",
        )

    async def _advise(self) -> None:
        screen, dialog = self._screen, self._screen.dialog
        seen = screen.look.status.seen
        dialog.show("Advice", note("Playing each option out…"), wide=True)
        try:
            advice = await SLOW.run(partial(jobs.advice, screen.seat.path))
        except TiltdodgeError:
            dialog.close()
            raise
        rows = [
            [
                el("button.chip", choice.text, on=partial(self._follow, choice.text, seen)),
                estimate(choice.win),
                tag("usual")
                if choice.usual
                else f"{choice.gain.value:+.1%} ±{choice.gain.margin:.1%}",
            ]
            for choice in advice.options
        ]
        dialog.show(
            "Advice",
            grid([advice.unit, f"{advice.side} wins", "Gain"], rows, "Options"),
            note(advice.playouts, " playouts of each, with 95% intervals. Click one to give it."),
            wide=True,
        )

    async def _follow(self, text: str, seen: str) -> None:
        await self._screen.give(text, seen)
        self._screen.dialog.close()


def _chance(win: Estimate) -> str:
    """Nothing is certain until the fight is over."""
    return percent(min(max(win.value, 0.001), 0.999) if win.margin else win.value)
