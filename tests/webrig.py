"""A real `tiltdodge serve` process, and the people who visit it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import tiltdodge
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.web.tokens import Holder, Tokens


class Server:
    def __init__(self, home, *arguments):
        self.home, self.arguments, self.port = Path(home), arguments, 0
        self.home.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self):
        environment = {key: value for key, value in os.environ.items() if "PYTEST" not in key}
        environment["TILTDODGE_HOME"] = str(self.home)
        environment["PYTHONPATH"] = tiltdodge.__path__[0] + "/.."
        command = [sys.executable, "-m", "tiltdodge", "serve", "--no-browser"]
        with (self.home / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                [*command, f"--port={self.port}", *map(str, self.arguments)],
                cwd=self.home,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                start_new_session=True,
            )
        said = self.process.stdout.readline() + self.process.stdout.readline()
        link, here = re.search(r"\S+/enter/(\S+)", said), re.search(r"http://[\d.]+:(\d+)", said)
        assert link and here, self.errors()
        self.gm_link, self.token, self.url, self.port = link[0], link[1], here[0], int(here[1])

    def kill(self):
        """With its workers, and with no chance to tidy up."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.process.stdout.close()

    def errors(self):
        """What it has written to standard error since this was last called."""
        path = self.home / "errors.txt"
        text = path.read_text()
        path.write_text("")
        return text.strip("\0")

    def path(self, name):
        return (self.home / "fights" / f"{name}.fight").resolve()

    def fight(self, scenario, rolls=(), seed=1):
        """Save a new fight from a Scenario or a scenario file's data, and return its name."""
        name = f"fight-{os.urandom(4).hex()}"
        loaded = read_scenario(scenario) if isinstance(scenario, dict) else scenario
        tiltdodge.Table.create(loaded, self.path(name), seed, rolls).close()
        return name

    def table(self, name):
        return tiltdodge.Table.open(self.path(name))

    def token_of(self, name, player=""):
        return Tokens(self.home / "tokens.db").of(Holder(str(self.path(name)), player))

    def fetch(self, path, body=None, headers=()):
        """The status, the body and the headers. A request with a body is a POST."""
        request = urllib.request.Request(self.url + path, body, dict(headers))
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(request, timeout=60) as response:
                return response.status, response.read(), response.headers
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read(), error.headers

    def api(self, path, body=None, token=None):
        data = None if body is None else json.dumps(body).encode()
        bearer = {"Authorization": f"Bearer {self.token if token is None else token}"}
        status, content, _ = self.fetch(f"/api{path}", data, bearer)
        return status, json.loads(content)


class Visitors:
    """Each visitor has a browser context of their own. A page's `heard` is all that it was sent."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.faults = []
        self.contexts = []

    def gm(self, path="/", **options):
        page = self.stranger(**options)
        page.context.request.get(self.server.gm_link, max_redirects=0)
        return self.open(page, path)

    def player(self, fight, name="", **options):
        """With no name, the shared screen."""
        page = self.stranger(**({"width": 390} if name else {}) | options)
        return self.open(page, f"/join/{self.server.token_of(fight, name)}")

    def stranger(self, width=1440, scheme="dark"):
        context = self.browser.new_context(
            viewport={"width": width, "height": 900 if width > 600 else 844},
            color_scheme=scheme,
            reduced_motion="reduce",
            ignore_https_errors=True,
            permissions=["clipboard-read", "clipboard-write"],
        )
        self.contexts.append(context)
        page = context.new_page()
        page.heard, page.asked, page.refuses = [], [], False
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self._reply(page, dialog))
        page.on("request", lambda request: self._check(request.url))
        page.on("websocket", lambda socket: self._listen(page, socket))
        return page

    def open(self, page, path):
        page.heard.append(page.goto(self.server.url + path).text())
        page.wait_for_function("window.did_handshake")
        return page

    def leave(self):
        for context in self.contexts:
            context.close()

    def _reply(self, page, dialog):
        """A visitor agrees to drop what they typed, unless the page's `refuses` is set."""
        page.asked.append(dialog.type)
        if dialog.type not in ("confirm", "beforeunload"):
            self.faults.append(f"a script ran: {dialog.message}")
        dialog.dismiss() if page.refuses else dialog.accept()

    def _listen(self, page, socket):
        self._check(socket.url)
        socket.on("framereceived", lambda frame: page.heard.append(str(frame)))

    def _check(self, url):
        host = urlsplit(url).hostname
        if not url.startswith(("data:", "blob:")) and host not in ("127.0.0.1", "table.localhost"):
            self.faults.append(f"a request beyond loopback: {url}")


def program(*names):
    """Its path. Without it the test is skipped, except in CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"this test needs {names[0]} on the PATH")
    return found


def launch(playwright, executable):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=executable, args=quiet)


def say(page, text):
    """Type a line in the command bar."""
    line = page.get_by_role("combobox", name="Command")
    line.fill(text)
    line.press("Enter")


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def choose(select, value):
    """Pick from a list whose dialog is then drawn anew, and wait for that."""
    select.select_option(value)
    select.and_(select.page.locator(f'[data-value="{value}"]')).wait_for()


def answered(page):
    """Wait until the server has finished all that was clicked or changed in the page's panels."""
    page.wait_for_function(
        "Object.values(mounted_app.$refs).every(each => !Object.keys(each?.unanswered ?? {})[0])"
    )


@contextmanager
def still_loading(page, address):
    """Within it, the server has drawn the page, and the page has yet to connect."""
    held = []
    page.route("**/nicegui.js", lambda route: held.append(route))
    with page.expect_request("**/nicegui.js"):
        page.goto(address, wait_until="commit")
    yield
    page.unroute("**/nicegui.js")
    page.wait_for_function("window.did_handshake")


def serious_faults(page):
    """What axe finds serious or critical."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        (
            violation["id"],
            [(node["html"], node["failureSummary"]) for node in violation["nodes"][:3]],
        )
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]


def bytes_loaded(page):
    """All that was sent for the page, headers included, once its fonts are in."""
    page.wait_for_selector(".bar .icon")
    return page.evaluate("""async () => {
      await new Promise(requestAnimationFrame);
      await document.fonts.ready;
      return performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
    }""")


def duel(rules="frontiers", foe="Pod", more=(), **changes):
    """Kim's Ash acts first, against one enemy of the GM's. Odd figures make a leak easy to spot."""
    cannon = {"name": "cannon", "kind": "beam", "damage": "1D6x10", "range": 1200}
    missiles = {"name": "missiles", "kind": "missile", "damage": "1D6x10", "ammo": 8, "volley": 4}
    ash = {"attacks": 8, "strike": 3, "dodge": 2, "initiative": 50, "piloting": 80}
    return {
        "title": "Duel",
        "rules": rules,
        "distance": 200,
        "units": [
            {"name": "Ash", "side": "Skull", "mecha": "trainer", "player": "Kim", "pilot": ash},
            {"name": foe, "side": "Raiders", "mecha": "pod", "pilot": {"attacks": 8, "strike": 2}},
            *more,
        ],
        "mecha": {
            "trainer": {
                "mobility": "air",
                "speed": 900,
                "parts": {"main body": 250, "head": 75},
                "weapons": [cannon, missiles],
            },
            "pod": {"mobility": "air", "parts": {"main body": 137}, "weapons": [cannon]},
        },
    } | changes


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def tile(page, name):
    """An order's or an answer's button."""
    named = page.locator(".name").get_by_text(name, exact=True)
    return page.locator(".orders button").filter(has=named)


def mdc(page, unit):
    """Its main body, as the turn order shows it."""
    return page.locator(f'[data-unit="{unit}"] .left')


def toast(page, text):
    return page.locator(".toast", has_text=text).first


def with_faces(gm, faces):
    gm.get_by_label("Faces of physical dice").fill(faces)
