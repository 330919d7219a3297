"""A player on a poor connection."""

import gzip

from playwright.sync_api import expect

from tiltdodge.web.compression import squeezed_around
from webrig import bytes_loaded, duel, region, toast


def test_a_players_first_page_is_under_600_kb(server, visit):
    kim = visit.player(server.fight(duel()), "Kim")
    assert 100_000 < bytes_loaded(kim) < 600_000


def test_a_script_is_compressed_only_for_those_who_ask(server):
    cookie = {"Cookie": f"tiltdodge-{server.port}={server.token}"}
    _, plain, headers = server.fetch("/static/page.js", None, cookie)
    assert b"const toast" in plain and "content-encoding" not in headers
    asking = cookie | {"Accept-Encoding": "gzip"}
    _, packed, headers = server.fetch("/static/page.js", None, asking)
    assert gzip.decompress(packed) == plain
    again = asking | {"If-None-Match": headers["etag"]}
    assert server.fetch("/static/page.js", None, again)[:2] == (304, b"")
    assert server.fetch("/static/none.js", None, asking)[0] == 404


def test_a_players_page_is_compressed_and_its_size_tells_nothing_of_their_token(server):
    token = server.token_of(server.fight(duel()), "Kim")
    _, packed, _ = server.fetch(f"/join/{token}", None, {"Accept-Encoding": "gzip"})
    page = gzip.decompress(packed)
    assert b"Ash" in page and len(packed) < len(page) / 2
    right, wrong = b"abcdefghijklmnopqrstuvwxyz", b"zyxwvutsrqponmlkjihgfedcba"
    pages = [b"/join/%s/sheet Kim says %s" % (secret, right[:-1]) for secret in (right, wrong)]
    sizes = {len(squeezed_around(*pair)) for pair in zip((right, wrong), pages, strict=True)}
    assert len(sizes) == 1 < len({len(gzip.compress(page)) for page in pages})


def test_a_tap_into_a_dead_connection_is_shown_waiting_and_then_as_lost(server, visit):
    kim = visit.player(server.fight(duel()), "Kim")
    kim.evaluate("() => { socket.io.engine.write = () => {}; }")
    kim.locator(".go button").click()
    expect(toast(kim, "Not sent yet")).to_be_visible()
    kim.evaluate("() => { socket.io.engine.close(); }")
    expect(toast(kim, "may not have arrived")).to_be_visible()
    expect(toast(kim, "Not sent yet")).to_have_count(0)
    expect(region(kim, "Log")).not_to_contain_text("cannon")
    kim.locator(".go button").click()
    expect(region(kim, "Log")).to_contain_text("cannon")
