"""What one running server holds: its tokens, its fights and its addresses."""

import ipaddress
from collections.abc import Iterable
from pathlib import Path

import ifaddr
from nicegui import app
from starlette.requests import Request

from tiltdodge.errors import SaveError
from tiltdodge.files.home import home
from tiltdodge.web.fights import Fights
from tiltdodge.web.seat import Seat
from tiltdodge.web.tokens import THE_GM, Holder, NotAdmittedError, Tokens

LOOPBACK = "127.0.0.1"


class Site:
    def __init__(self, port: int, lan: bool = False, fights: Iterable[Path] = ()) -> None:
        self.port = port
        self.lan = lan
        # Cookies ignore ports, and two servers must not overwrite each other's.
        self.cookie = f"tiltdodge-{port}"
        try:
            home().mkdir(parents=True, exist_ok=True)
            self.tokens = Tokens(home() / "tokens.db")
            self.fights = Fights(home() / "fights", self.tokens, fights)
        except OSError as error:
            raise SaveError(f"{error.filename}: {error.strerror}") from None

    def hosts(self) -> list[str]:
        """The addresses at which players reach the server, the likeliest first."""
        found = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips] if self.lan else []
        addresses = [ipaddress.ip_address(each) for each in found if isinstance(each, str)]
        outward = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
        return sorted(outward, key=lambda host: not host.startswith("192.168.")) or [LOOPBACK]

    def link(self, holder: Holder, host: str = LOOPBACK) -> str:
        door = "join" if holder.fight else "enter"
        return f"http://{host}:{self.port}/{door}/{self.tokens.of(holder)}"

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
            raise NotAdmittedError(
                "This page is the GM's. Open the link that `tiltdodge serve` printed."
            )

    def seat(self, token: str, name: str | None = None) -> Seat:
        return Seat(self.tokens, self.fights, token, name)


def site() -> Site:
    running: Site = app.state.site
    return running
