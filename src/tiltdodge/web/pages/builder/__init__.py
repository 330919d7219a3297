"""The encounter builder. Each section of the page is a module, listed here."""

from tiltdodge.web.kit import frame
from tiltdodge.web.pages.builder import mission, setting, sides
from tiltdodge.web.pages.builder.briefing import Briefing
from tiltdodge.web.pages.builder.encounter import Encounter

SECTIONS = (setting.draw, sides.draw, mission.draw)
"""From the top down. Each is given the `Encounter`, and edits its `form`."""


@frame.page("/build", "Encounter")
async def build(open: str = "", draft: str = "") -> None:
    Encounter(SECTIONS, Briefing().draw, open, draft)
