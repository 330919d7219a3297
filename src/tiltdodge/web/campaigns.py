"""The campaigns that the server offers, and the fights that are their missions."""

from contextlib import suppress
from pathlib import Path

from tiltdodge.errors import SaveError
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.records import Deployment
from tiltdodge.web.fights import Fights, players
from tiltdodge.web.saves import Saves
from tiltdodge.web.tokens import Holder, Tokens


class Campaigns(Saves[Campaign]):
    noun, kind = "campaign", Campaign

    def __init__(self, folder: Path, tokens: Tokens, fights: Fights) -> None:
        super().__init__(folder, tokens)
        self._fights = fights

    def named(self, name: str) -> Campaign:
        return self.opened(self.path(name))

    def fight_of(self, mission: Deployment) -> Path | None:
        return self._fights.whereabouts(self._fights.folder / mission.file, mission.fight)

    def mission_of(self, holder: Holder) -> Holder | None:
        """A campaign's player, as a guest at the newest mission in which they have a unit."""
        for mission in reversed(self.opened(self.admit(holder)).deployments()):
            path = self.fight_of(mission)
            if path and holder.player in players(self._fights.table(path)):
                return Holder(str(path), holder.player, mission.fight)
        return None

    def that_sent(self, fight: str) -> str:
        """The name of the campaign of which the fight with this id is a mission, if any."""
        for name, path in self.paths().items():
            with suppress(SaveError):
                if self.opened(path).has_mission(fight):
                    return name
        return ""

    def read_whole(self, saved: Campaign) -> None:
        for character in saved.status().characters:
            saved.sheet(character.id)
        saved.journal()
        saved.changes()
