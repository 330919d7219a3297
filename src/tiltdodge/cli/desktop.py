"""The application that is double-clicked. Given arguments, it is the `tiltdodge` command."""

import multiprocessing
import os
import sys
import time
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from tiltdodge.files.home import home

if TYPE_CHECKING:
    from tiltdodge.web.site import Site

_WAIT_SECONDS = 60


def main() -> None:
    multiprocessing.freeze_support()
    _restore_library_path()
    home().mkdir(parents=True, exist_ok=True)
    if sys.stdout is None:
        # Without a console, there is nowhere else for a message to go.
        sys.stdout = sys.stderr = (home() / "log.txt").open("a", encoding="utf-8", buffering=1)
    if sys.argv[1:]:
        from tiltdodge.cli import main as command

        command.main()
    else:
        launch(home() / ".link", FileLock(home() / ".application.lock"))


def launch(link: Path, lock: FileLock) -> None:
    """Serve the table, or if an earlier launch does, open the `link` that it left."""
    for _ in range(_WAIT_SECONDS * 5):
        try:
            with lock.acquire(blocking=False):
                return _serve(link)
        except Timeout:
            if link.exists() and (address := link.read_text("utf-8")):
                webbrowser.open(address)
                return None
        time.sleep(0.2)
    sys.exit("tiltdodge is running, and does not answer. Close it and try again.")


def _serve(link: Path) -> None:
    link.unlink(missing_ok=True)
    from tiltdodge.web import server
    from tiltdodge.web.listening import listen_anywhere
    from tiltdodge.web.tokens import THE_GM

    def ready(site: "Site") -> None:
        site.is_application = True
        link.touch(mode=0o600)
        link.write_text(site.link(THE_GM), "utf-8")
        server.open_browser(site.link(THE_GM))

    try:
        server.serve(listen_anywhere(), ready)
    finally:
        link.unlink(missing_ok=True)


def _restore_library_path() -> None:
    """On Linux the bundle's own libraries would otherwise be forced on the browser."""
    if getattr(sys, "frozen", False):
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")


if __name__ == "__main__":
    main()
