"""The card beside the builder's sections: how hard the fight is, and what to do with it."""

from functools import partial

from tiltdodge.analysis.balancing import balance
from tiltdodge.errors import InputError
from tiltdodge.render.reports import balance_lines
from tiltdodge.web.kit.nodes import Child, el, tell
from tiltdodge.web.kit.widgets import button, card, link, note, tag
from tiltdodge.web.pages.builder.base import Builder, scenario_of
from tiltdodge.web.pages.builder.difficulty import Gauge
from tiltdodge.web.pages.home import start
from tiltdodge.web.workers import Solo


class Briefing:
    def __init__(self) -> None:
        self._gauge: Gauge | None = None
        self._worker = Solo()

    def draw(self, builder: Builder) -> Child:
        self._gauge = self._gauge or Gauge(builder)
        scenario = builder.scenario
        if scenario is None:
            fault = note(builder.fault, kind="bad")
            unfinished = len({unit["side"] for unit in builder.units}) < 2
            body = note(f"Add {builder.pieces} to two sides.") if unfinished else fault
            return card("Briefing", builder.summary(), body, kind="sticky")
        count = tag([len(scenario.members()), " ", builder.pieces])
        aim = f"Balance for a {builder.target:.0%} chance"
        return card(
            "Briefing",
            el(".tags", tag(scenario.rulebook().name), count),
            builder.summary(),
            (note(text, kind="warn") for text in scenario.notes),
            # Above the gauge, which would move it as the rating arrives.
            button("Start the fight", partial(_start, builder), "primary.start", "play_arrow"),
            self._gauge.draw(scenario),
            button("Save as a scenario", builder.save, glyph="save"),
            button(aim, partial(self._balance, builder), glyph="balance"),
            link("Simulate", f"/simulate?scenario={builder.key}", glyph="insights"),
            builder.extras(),
            kind="sticky",
        )

    async def _balance(self, builder: Builder) -> None:
        tell("Trying more and fewer enemies…")
        scenario, before = scenario_of(builder.draft), builder.draft.fingerprint
        job = partial(balance, scenario, target=builder.target, seed=0, workers=1)
        found = await self._worker.run(job)
        if builder.draft.fingerprint != before:
            raise InputError("It was changed meanwhile, so balance it again.")
        builder.expanded = None
        builder.resize(found.units, found.best)
        tell(balance_lines(found)[0])


async def _start(builder: Builder) -> None:
    await start(scenario_of(builder.draft))
