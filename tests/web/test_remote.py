"""Players in other cities: a real proxy, a stand-in for the tunnel, and the door's limits."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import tiltdodge
from tiltdodge import InputError, TiltdodgeError, limits
from tiltdodge.web.addresses import Addresses, public_origin
from tiltdodge.web.tunnel import Tunnel
from webrig import Server, Visitors, duel, mdc, press, program, say, tile, with_faces

CADDYFILE = """{{
  admin off
  auto_https disable_redirects
  skip_install_trust
  storage file_system {folder}
  servers {{
    protocols h1 h2
  }}
}}
https://table.localhost:{port} {{
  bind 127.0.0.1
  tls internal
  reverse_proxy 127.0.0.1:{table}
}}"""
TUNNEL = "https://quiet-river-stone.trycloudflare.com"
STAND_IN = f"""#!{sys.executable}
import os, pathlib, sys, time
pathlib.Path(sys.argv[0] + ".ran").write_text(" ".join([str(os.getpid()), *sys.argv[1:]]))
print("INF Requesting new quick Tunnel on trycloudflare.com...", file=sys.stderr)
if "OFFLINE" in os.environ:
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"')
print("INF |  {TUNNEL}  |", file=sys.stderr, flush=True)
time.sleep(600)
"""


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@contextmanager
def own_server(folder, *arguments):
    server = Server(folder / "home", *arguments)
    try:
        yield server
        assert server.errors() == ""
    finally:
        server.kill()


@contextmanager
def caddy(folder, port, table):
    (folder / "Caddyfile").write_text(CADDYFILE.format(folder=folder, port=port, table=table))
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    command = [program("caddy"), "run"]
    with subprocess.Popen(command, cwd=folder, env=homes, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: answers(port) and any(folder.rglob("table.localhost.crt")))
            yield
        finally:
            process.kill()


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    """The file in which the stand-in notes its process and its arguments."""
    (tmp_path / "cloudflared").write_text(STAND_IN)
    (tmp_path / "cloudflared").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return tmp_path / "cloudflared.ran"


def test_a_gm_and_two_players_play_through_a_proxy_across_a_dropped_connection(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public, data = f"https://table.localhost:{port}", duel()
    data["units"][1]["player"] = "Lee"
    with own_server(tmp_path, "--public-url", public) as server:
        name, visitors = server.fight(data), Visitors(browser, server)
        gm, kim, lee = (visitors.stranger(width) for width in (1440, 390, 390))
        with caddy(tmp_path, port, server.port):
            assert server.gm_link.startswith(f"{public}/enter/")
            gm.goto(server.gm_link)
            gm.goto(f"{public}/fight/{name}")
            gm.wait_for_function("window.did_handshake")
            press(gm, "Invite")
            for page, player in ((kim, "Kim"), (lee, "Lee")):
                link = gm.get_by_label(f"Link for {player}").input_value()
                assert link.startswith(f"{public}/join/")
                assert "noindex" in page.goto(link).headers["x-robots-tag"]
                page.wait_for_function("window.did_handshake")
                assert [(c["secure"], c["httpOnly"]) for c in page.context.cookies()] == [(1, 1)]
            assert [cookie["secure"] for cookie in gm.context.cookies()] == [True]
            gm.keyboard.press("Escape")
            expect(gm.locator(".q-dialog")).to_have_count(0)
            with_faces(gm, "15")
            say(gm, "Ash fire cannon at Pod")
            expect(tile(lee, "none")).to_be_visible()
        lee.wait_for_function("!window.socket.connected")
        with caddy(tmp_path, port, server.port):
            for page in (gm, kim, lee):
                page.wait_for_function("window.socket?.connected && window.did_handshake")
            tile(lee, "none").click()
            expect(mdc(gm, "Pod")).not_to_have_text("137")
            say(lee, "pass")
            expect(kim.get_by_role("log")).to_contain_text("Pod passes")
            assert kim.goto(public).status == 403
        visitors.leave()
        assert visitors.faults == []


def test_a_stranger_gets_only_a_refusal_even_from_loopback(tmp_path):
    with own_server(tmp_path, "--public-url", "Table.Example.org/") as server:
        name, ours = server.fight(duel()), {"Host": "table.example.org"}
        paths = ["/", f"/fight/{name}", "/rules", "/join/guess", "/enter/guess", "/static/page.js"]
        paths += ["/_nicegui_ws/socket.io/?EIO=4&transport=polling", "/api/openapi.json", "/none"]
        for path in [*paths, "/api/fights", f"/download/{name}"]:
            for headers in (ours, {}):
                status, body, sent = server.fetch(path, headers=headers)
                assert status in (401, 403) and len(body) < 600 and "Set-Cookie" not in sent, path
        bearer = {"Authorization": f"Bearer {server.token}"}
        for headers, status in (
            (ours | {"Origin": "https://table.example.org"}, 200),
            ({"Origin": "https://table.example.org"}, 200),
            (ours | {"Origin": "http://table.example.org"}, 403),
            (ours | {"Origin": "https://table.example.org.example"}, 403),
            ({"Host": "other.example.org"}, 403),
        ):
            assert server.fetch("/api/fights", headers=bearer | headers)[0] == status, headers


def test_a_player_who_asks_too_much_is_refused_and_holds_up_no_one(server):
    name = server.fight(duel())
    link, token = f"/join/{server.token_of(name, 'Kim')}", server.token_of(name, "Kim")
    bearer = {"Authorization": f"Bearer {token}"}
    order = json.dumps({"text": "x" * limits.GUEST_BYTES}).encode()
    status, body, _ = server.fetch(f"/api/fights/{name}/orders", order, bearer)
    assert status == 400 and b"at most 250,000 bytes" in body
    # As posts, so that the test need not wait for forty of them to be built.
    with ThreadPoolExecutor(60) as many:
        found = set(many.map(lambda _: server.fetch(link, b"")[0], range(60)))
    assert found == {405, 429}
    assert server.fetch(f"/join/{server.token_of(name)}")[0] == 200
    assert server.api(f"/fights/{name}/orders", {"text": "Ash pass"})[0] == 200


def test_the_invite_dialog_opens_and_closes_a_tunnel(browser, cloudflared, tmp_path):
    with own_server(tmp_path) as server:
        visitors = Visitors(browser, server)
        gm = visitors.gm(f"/fight/{server.fight(duel())}")
        press(gm, "Invite")
        expect(gm.get_by_role("dialog")).to_contain_text("passes through Cloudflare")
        assert not cloudflared.exists()
        press(gm, "Invite over the internet")
        link = gm.get_by_label("Link for Kim")
        expect(link).to_have_value(re.compile(f"^{TUNNEL}/join/"))
        pid, *arguments = cloudflared.read_text().split()
        assert arguments == ["tunnel", "--no-autoupdate", "--url", server.url]
        path, host = link.input_value().removeprefix(TUNNEL), {"Host": TUNNEL[len("https://") :]}
        assert server.fetch(path, headers=host)[0] == 200
        press(gm, "Stop sharing")
        expect(link).to_have_value(server.url + path)
        assert not alive(int(pid)) and server.fetch(path, headers=host)[0] == 403
        visitors.leave()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_shared_table_stops_its_tunnel_on_the_way_out(cloudflared, tmp_path, stop):
    with own_server(tmp_path, "--share") as server:
        assert "passes through Cloudflare" in server.process.stdout.readline()
        server.process.send_signal(stop)
        server.process.wait(30)
        assert not alive(int(cloudflared.read_text().split()[0]))


def test_a_tunnel_that_cannot_start_says_why(cli, cloudflared, monkeypatch):
    command = ("serve", "--share", "--no-browser", "--port=0")
    monkeypatch.setenv("OFFLINE", "yes")
    assert "failed to request quick Tunnel" in cli(*command, status=2).stderr


def test_a_missing_tunnel_program_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *name, **where: None)
    with pytest.raises(TiltdodgeError, match=r"needs .*cloudflared\. (Get it|Install it)"):
        Tunnel(Addresses(1)).start()


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("http://table.example.org", "must begin with https"),
        ("https://example.org/table", "has a path"),
        ("https://", "not a web address"),
        ("https://my table.org", "not a web address"),
        ("https://[oops", "not a web address"),
    ],
)
def test_a_public_address_that_cannot_work_is_refused(url, why):
    with pytest.raises(InputError, match=why):
        public_origin(url)


def test_the_application_is_found_by_a_second_launch_and_quit_from_its_page(browser, tmp_path):
    opened, opener = tmp_path / "opened", tmp_path / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    opener.chmod(0o755)
    environment = {key: value for key, value in os.environ.items() if "PYTEST" not in key}
    environment |= {"BROWSER": str(opener), "PYTHONPATH": tiltdodge.__path__[0] + "/.."}
    command = [sys.executable, "-m", "tiltdodge.cli.desktop"]
    with subprocess.Popen(command, env=environment) as first:
        try:
            until(opened.exists)
            subprocess.run(command, env=environment, timeout=60, check=True)
            link, again = opened.read_text().split()
            assert link == again
            with browser.new_page() as page:
                page.goto(link)
                page.wait_for_function("window.did_handshake")
                press(page, "Quit tiltdodge")
                expect(page.locator("h1")).to_have_text("tiltdodge has stopped")
                assert first.wait(30) == 0
        finally:
            first.kill()
