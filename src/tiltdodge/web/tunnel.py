"""An address on the internet with no account and no set-up, by way of Cloudflare's quick tunnel."""

import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from concurrent.futures import Future

from tiltdodge.errors import TiltdodgeError
from tiltdodge.web.addresses import Addresses

NOTICE = "The traffic passes through Cloudflare, which could read it."
_HOW_TO_GET = {
    "win32": "Install it with: winget install Cloudflare.cloudflared",
    "darwin": "Install it with: brew install cloudflared",
}
_RELEASES = "https://github.com/cloudflare/cloudflared/releases"
# Its error messages name api.trycloudflare.com, which is no tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_START_SECONDS = 30
# An application that was double-clicked on a Mac does not have these on its PATH.
_HOMEBREW = "/opt/homebrew/bin:/usr/local/bin"


class Tunnel:
    """While it runs, its address is the table's public one."""

    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.RLock()

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        """Returns once the address is known."""
        with self._lock:
            if self.running:
                return
            command = [_program(), "tunnel", "--no-autoupdate", "--url", self._addresses.here]
            try:
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    errors="replace",
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except OSError as error:
                raise TiltdodgeError(f"cloudflared would not start: {error.strerror}") from None
            opened: Future[None] = Future()
            threading.Thread(target=self._follow, args=(self._process, opened), daemon=True).start()
            try:
                opened.result(_START_SECONDS)
            except TimeoutError:
                self.stop()
                raise TiltdodgeError(
                    f"cloudflared gave no address in {_START_SECONDS} seconds. Are you online?"
                ) from None

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            self._addresses.public = ""
            # Asked politely, it would wait half a minute for the players' connections to end.
            process.kill()
            process.wait()

    def _follow(self, process: subprocess.Popen[str], opened: Future[None]) -> None:
        """Reads to the end, since a full pipe would stall the tunnel."""
        assert process.stdout is not None
        last: deque[str] = deque(["it said nothing"], maxlen=1)
        with process.stdout as output:
            for line in filter(None, map(str.strip, output)):
                last.append(line)
                if not opened.done() and (found := _ADDRESS.search(line)):
                    self._addresses.public = found[0]
                    opened.set_result(None)
        if self._process is process:
            self.stop()
        if not opened.done():
            opened.set_exception(TiltdodgeError(f"cloudflared stopped: {last[0]}"))


def _program() -> str:
    found = shutil.which("cloudflared") or shutil.which("cloudflared", path=_HOMEBREW)
    if found is None:
        how = _HOW_TO_GET.get(sys.platform, f"Get it from {_RELEASES}")
        raise TiltdodgeError(f"That needs Cloudflare's free program, cloudflared. {how}")
    return found
