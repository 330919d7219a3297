"""Odds on the buttons."""

from tiltdodge.web.kit.nodes import Child


class Odds:
    def badge(self, text: str) -> Child:
        return None

    def brief(self, text: str) -> Child:
        return None

    def sentence(self, text: str) -> Child:
        return None
