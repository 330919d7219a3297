"""The ways from a mission's fight back to its campaign."""

from urllib.parse import quote

from tiltdodge.web.campaign.page import address
from tiltdodge.web.kit.nodes import Child
from tiltdodge.web.kit.widgets import link, tool_link
from tiltdodge.web.seat import Seat
from tiltdodge.web.site import site


def campaign_of(seat: Seat, token: str) -> str:
    """The address of this viewer's page of the fight's campaign, if it has one."""
    if not seat.viewer.gm:
        return f"/join/{token}/sheet" if site().tokens.holder(token).of_campaign else ""
    name = site().campaigns.that_sent(seat.table.id)
    return name and address(name)


def back(seat: Seat) -> Child:
    label = "The campaign" if seat.viewer.gm else "Your sheet"
    return seat.campaign and tool_link(label, "badge", seat.campaign)


def onward(seat: Seat) -> Child:
    """For a fight that is over."""
    debriefing = f"{seat.campaign}/debrief/{quote(seat.path.stem)}"
    return seat.viewer.gm and seat.campaign and link("Debrief", debriefing, "primary", "fact_check")
