"""The encounter builder. Each section of the page is a module, listed here."""

from tiltdodge.web.kit import frame
from tiltdodge.web.pages.builder import mission, setting, units
from tiltdodge.web.pages.builder.battlefield import Battlefield
from tiltdodge.web.pages.builder.briefing import Briefing
from tiltdodge.web.pages.builder.encounter import Encounter


@frame.page("/build", "Encounter")
async def build(open: str = "", draft: str = "") -> None:
    # From the top down. Each is given the `Encounter`, and edits its `form`.
    sections = (setting.draw, units.draw, Battlefield().section, mission.draw)
    Encounter(sections, Briefing().draw, open, draft)
