"""What the sections that use Chromium share: a table of their own, and a timed click."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from tests.webrig import Server, Visitors, launch

from bench.measure import MissingProgramError

# From the click until the frame after the one that shows the new state.
CLICK_TO_PAINT = """async () => {
  const title = document.querySelector("[data-revision]");
  const watch = (done) => new MutationObserver(done).observe(title, { attributes: true });
  const changed = new Promise(watch);
  const began = performance.now();
  const any = (selector) => document.querySelector(selector);
  (any(".question .tile, .go button") ?? any(".at-once")).click();
  await changed;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - began;
}"""


@contextmanager
def visiting() -> Iterator[Visitors]:
    """A new server, which is their `server`, and a browser."""
    chromium = shutil.which("chromium")
    if chromium is None:
        raise MissingProgramError("it needs chromium on the PATH")
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(home)
        try:
            yield Visitors(launch(playwright, chromium), server)
        finally:
            server.kill()
