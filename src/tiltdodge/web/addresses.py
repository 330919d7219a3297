"""Where the table can be reached: on this computer, on its network, and from the internet."""

import ipaddress
import re
from urllib.parse import urlsplit

import ifaddr

from tiltdodge.errors import InputError

LOOPBACK = "127.0.0.1"
# A name that some site controls could be pointed at this machine; these cannot.
_OWN_HOST = re.compile(r"(localhost|[\w-]+\.local|\d+(\.\d+){3}|\[[0-9a-f:]+\])(:\d+)?")
_HOST = re.compile(r"([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:\d{1,5})?")


class Addresses:
    def __init__(self, port: int, lan: bool = False, public: str = "") -> None:
        self.port = port
        self.lan = lan
        self.public = public
        """The origin of a proxy or a tunnel, as `public_origin` gives it."""

    @property
    def here(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def for_players(self) -> list[str]:
        """The likeliest first."""
        nearby = [f"http://{host}:{self.port}" for host in (network_hosts() if self.lan else [])]
        return [*filter(None, [self.public]), *nearby] or [self.here]

    def is_public(self, host: str) -> bool:
        return f"https://{host.lower().removesuffix(':443')}" == self.public

    def origins_of(self, host: str) -> list[str]:
        """Those of our own pages, for a request to this `host`. None if it is not ours."""
        if self.is_public(host):
            return [self.public]
        if not _OWN_HOST.fullmatch(host.lower()):
            return []
        # Some proxies put our own address in place of the public one.
        return [f"http://{host}", *filter(None, [self.public])]


def network_hosts() -> list[str]:
    found = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips]
    addresses = [ipaddress.ip_address(each) for each in found if isinstance(each, str)]
    outward = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(outward, key=lambda host: not host.startswith("192.168."))


def public_origin(url: str) -> str:
    """As a browser would name it: in lower case, and without the usual port."""
    wanted = "such as https://table.example.org"
    try:
        parts = urlsplit(url.strip() if "//" in url else f"https://{url.strip()}")
        host = parts.netloc.encode("idna").decode().lower().removesuffix(":443")
    except ValueError:
        raise InputError(f'"{url}" is not a web address, {wanted}') from None
    if not _HOST.fullmatch(host):
        raise InputError(f'"{url}" is not a web address, {wanted}')
    if parts.scheme != "https":
        raise InputError(f'"{url}" must begin with https://, or the links would travel unprotected')
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise InputError(f'"{url}" has a path, and the table needs a host of its own, {wanted}')
    return f"https://{host}"
