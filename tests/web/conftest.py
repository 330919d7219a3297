import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from webrig import Server, Visitors, launch, program

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    started = Server(tmp_path_factory.mktemp("table"))
    yield started
    started.kill()


@pytest.fixture
def server(running, monkeypatch, _own_home):
    """One server for all tests, each of which makes its own fights. It must log no error."""
    monkeypatch.setenv("TILTDODGE_HOME", str(running.home))
    yield running
    # What one test put in the library must not be on the pages of the next.
    for folder in running.home.iterdir():
        if folder.is_dir() and folder.name not in ("fights", "campaigns"):
            shutil.rmtree(folder, ignore_errors=True)
    errors = running.errors()
    assert not errors, errors


# Not for the session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # The headless shell opens a page in little more than half the time.
        yield launch(playwright, program("chromium-headless-shell", "chromium", "chromium-browser"))


@pytest.fixture
def visit(browser, server):
    visitors = Visitors(browser, server)
    yield visitors
    visitors.leave()
    assert visitors.faults == []
