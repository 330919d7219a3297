"""What one running server holds: its tokens, its fights and its addresses."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import uvicorn
from nicegui import app, background_tasks
from starlette.requests import Request

from tiltdodge.errors import SaveError
from tiltdodge.files.home import home
from tiltdodge.web.addresses import Addresses
from tiltdodge.web.campaigns import Campaigns
from tiltdodge.web.fights import Fights
from tiltdodge.web.listening import NetworkServer
from tiltdodge.web.seat import Seat
from tiltdodge.web.tokens import THE_GM, Holder, NotAdmittedError, Tokens
from tiltdodge.web.tunnel import Tunnel

GM_ONLY = "This page is the GM's. Start tiltdodge, and open the link that it gives."


class Site:
    server: uvicorn.Server

    def __init__(self, addresses: Addresses, fights: Iterable[Path] = ()) -> None:
        self.addresses = addresses
        self.tunnel = Tunnel(addresses)
        self.is_application = False
        """It has no terminal, and so is stopped from its home page."""
        # Cookies ignore ports, and two servers must not overwrite each other's.
        self.cookie = f"tiltdodge-{addresses.port}"
        try:
            home().mkdir(parents=True, exist_ok=True)
            self.tokens = Tokens(home() / "tokens.db")
            self.fights = Fights(home() / "fights", self.tokens, fights)
            self.campaigns = Campaigns(home() / "campaigns", self.tokens, self.fights)
        except OSError as error:
            raise SaveError(f"{error.filename}: {error.strerror}") from None

    def open_to_network(self) -> None:
        if not self.addresses.lan:
            more = NetworkServer(self.server.config.app, self.addresses)
            background_tasks.create(more.serve(more.listeners))

    def link(self, holder: Holder, origin: str = "") -> str:
        door = "join" if holder.fight else "enter"
        return f"{origin or self.addresses.here}/{door}/{self.tokens.of(holder)}"

    def token_in(self, request: Request) -> str:
        """A guest's token is in the page's address. The GM's is in a cookie, out of sight."""
        return str(request.path_params.get("token") or request.cookies.get(self.cookie, ""))

    def is_gm(self, request: Request) -> bool:
        try:
            return self.tokens.holder(self.token_in(request)) == THE_GM
        except NotAdmittedError:
            return False

    def admit_gm(self, request: Request) -> None:
        if not self.is_gm(request):
            raise NotAdmittedError(GM_ONLY)

    def seat(self, token: str, name: str | None = None) -> Seat:
        holder = self.tokens.holder(token)
        if not holder.of_campaign:
            return Seat(partial(self.tokens.holder, token), self.fights, name)
        mission = self.campaigns.mission_of(holder)
        if mission is None:
            raise NotAdmittedError("You are on no mission just now.")

        def check() -> Holder:
            self.tokens.holder(token)
            return mission

        return Seat(check, self.fights, name)


def site() -> Site:
    running: Site = app.state.site
    return running
