"""What must never reach a player's browser, and who may do what."""

import json

import pytest
from playwright.sync_api import expect

import secrecy
from tiltdodge.table import handover
from webrig import duel, mdc, region, say, tile, toast, with_faces

GHOST = {"name": "Wraith", "side": "Phantoms", "mecha": "pod", "hidden": True}


def test_a_hidden_unit_reaches_no_guest(server, visit):
    """Cases 14 and 15."""
    name = server.fight(duel(more=[GHOST]))
    gm, kim, shared = visit.gm(f"/fight/{name}"), visit.player(name, "Kim"), visit.player(name)
    with_faces(gm, "15")
    say(gm, "now Wraith fire cannon at Ash")
    expect(kim.locator("p.asked")).to_contain_text("from an unseen attacker")
    tile(kim, "none").click()
    expect(shared.get_by_role("log")).to_contain_text("An unseen attacker")
    kim.get_by_role("combobox", name="Command").fill("fire cannon at ")
    expect(kim.get_by_role("listbox").get_by_role("option")).to_have_text(["Ash", "Pod"])
    token = server.token_of(name, "Kim")
    kim.heard += [
        str(server.api(f"/fights/{name}{path}", token=token)) for path in ("", "/options")
    ]
    visit.open(shared, f"/join/{server.token_of(name)}")
    assert "Wraith" in "".join(gm.heard)
    for secret in ("Wraith", "Phantoms"):
        assert secret not in "".join(kim.heard + shared.heard)

    refusals = []
    for target in ("Wraith", "Xyzzyq"):
        say(kim, f"fire cannon at {target}")
        refusals.append(toast(kim, target).inner_text().replace(target, ""))
    assert refusals[0] == refusals[1]


def test_enemy_figures_are_masked_until_the_gm_opens_them(server, visit):
    """Case 16, with the odds: they are the same against a frail, clumsy enemy and a tough one."""
    shown = []
    for armor, dodge in ((7, 0), (98_765, 19)):
        data = duel()
        data["mecha"]["pod"]["parts"]["main body"] = armor
        data["units"][1]["pilot"]["dodge"] = dodge
        name = server.fight(data)
        kim = visit.player(name, "Kim")
        expect(kim.locator(".outlook")).to_contain_text("to hit")
        shown.append(kim.locator(".orders").inner_text())
    assert shown[0] == shown[1]
    kim.locator('[data-unit="Pod"]').click()
    expect(region(kim, "Pod")).to_contain_text("Its figures are masked")
    heard = "".join(kim.heard)
    assert "98,765" not in heard and "Win chance" not in heard
    server.api(f"/fights/{name}/orders", {"text": "unmask Pod"})
    expect(mdc(kim, "Pod")).to_have_text("98,765")


@pytest.mark.parametrize(
    "foe", ["[/b]@everyone <script>alert(1)</script>", "`${alert(1)}` {{7*7}} \\"]
)
def test_a_name_stays_text(server, visit, foe):
    """Case 24."""
    name = server.fight(duel(foe=foe, title=f"</title>{foe}"))
    gm, kim = visit.gm(f"/fight/{name}"), visit.player(name, "Kim")
    expect(kim.locator(".unit .name")).to_have_text(["Ash", foe])
    expect(kim.locator("h1")).to_have_text(f"</title>{foe}")
    kim.get_by_role("button", name=f"fire cannon at {foe}").click()
    expect(gm.get_by_role("log")).to_contain_text(f"Ash fires cannon at {foe}")
    gm.get_by_label("Undo").click()
    expect(toast(gm, "Took back")).to_contain_text(foe)
    visit.open(gm, "/")
    expect(gm.get_by_role("article", name=name)).to_contain_text(foe)


def test_a_player_joins_by_link_until_it_is_revoked(server, visit):
    gm = visit.gm(f"/fight/{server.fight(duel())}")
    gm.get_by_role("button", name="Invite").click()
    gm.get_by_label("Player's name").fill("Lee")
    gm.get_by_role("dialog").get_by_role("button", name="Assign", exact=True).click()
    expect(gm.get_by_role("article", name="Lee")).to_contain_text("Pod")
    guest = gm.get_by_role("article", name="Kim")
    expect(guest.get_by_alt_text("QR code for Kim")).to_be_visible()
    link = guest.get_by_label("Link for Kim").input_value()
    kim = visit.open(visit.stranger(390), link.removeprefix(server.url))
    expect(region(kim, "Ash's turn")).to_be_visible()
    say(kim, "set Ash main body 999")
    expect(kim.locator(".toast.refusal")).to_be_visible()
    expect(mdc(gm, "Ash")).to_have_text("250")

    guest.get_by_role("button", name="Revoke").click()
    expect(kim.locator("h1")).to_have_text("No entry")
    assert kim.reload().status == 403
    expect(guest.get_by_label("Link for Kim")).not_to_have_value(link)


def test_the_gms_pages_need_the_gms_token(server):
    name = server.fight(duel())
    cookie = f"tiltdodge-{server.port}="
    for path in (
        "/",
        "/build",
        "/hangar",
        "/battle",
        "/shipyard",
        "/status-sheets?battle=fleet-action",
        "/house-rules",
        "/simulate",
        "/rules",
        f"/fight/{name}",
        f"/download/{name}",
    ):
        for token in ("", "guess", server.token_of(name, "Kim")):
            status, body, _ = server.fetch(path, headers={"Cookie": cookie + token})
            assert status == 403 and b"Raiders" not in body
        assert server.fetch(path, headers={"Cookie": cookie + server.token})[0] == 200
    assert server.fetch("/upload?name=a.fight", server.path(name).read_bytes())[0] == 403


def test_requests_in_the_name_of_another_site_are_refused(server):
    name = server.fight(duel())
    own = {"Cookie": f"tiltdodge-{server.port}={server.token}"}
    bearer = {"Authorization": f"Bearer {server.token}"}
    order = json.dumps({"text": "Ash pass"}).encode()
    socket = "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
    for foreign in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": f"elsewhere.example:{server.port}"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ):
        followed_link = foreign.get("Sec-Fetch-Dest") == "document"
        assert server.fetch(f"/fight/{name}", headers=own | foreign)[0] == (
            200 if followed_link else 403
        )
        assert server.fetch(f"/download/{name}", headers=own | foreign)[0] == 403
        assert server.fetch(socket, headers=own | foreign)[0] == 403
        assert server.fetch(f"/api/fights/{name}/orders", order, bearer | foreign)[0] == 403
    assert server.fetch(f"/api/fights/{name}/orders", order, own)[0] == 401
    from_a_chat = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert server.fetch(f"/join/{server.token_of(name, 'Kim')}", headers=from_a_chat)[0] == 200
    assert server.api(f"/fights/{name}")[1]["turn"] == "Ash"
    assert "frame-ancestors 'none'" in server.fetch("/", headers=own)[2]["Content-Security-Policy"]


@pytest.mark.parametrize("kind", ["hidden reinforcements", "an enemy's plot"])
def test_a_players_page_socket_and_api_are_the_same_with_a_secret_and_without(server, visit, kind):
    secret = secrecy.SECRETS[kind]
    names = [server.fight(each) for each in secrecy.scenarios(secret, secret.rules[0])]
    pages = [visit.player(name, "kim") for name in names]
    tables = [server.table(name) for name in names]
    for _ in secrecy.play(secret, *tables):
        documents = [
            [
                server.api(f"/fights/{name}{path}", token=server.token_of(name, "kim"))
                for path in ("", "/options")
            ]
            for name in names
        ]
        assert documents[0] == documents[1]
        for page in pages:
            revision = str(documents[0][0][1]["revision"])
            expect(page.locator(".title")).to_have_attribute("data-revision", revision)
    # The odds arrive in their own time.
    assert any(pages[0].wait_for_timeout(300) or same_markup(pages) for _ in range(100))

    heard = len(pages[1].heard)
    tables[1].do("add Pod type to Raiders hidden" if "hidden" in kind else "bot Hulk")
    pages[1].wait_for_timeout(700)
    assert not [frame for frame in pages[1].heard[heard:] if "update" in frame]


def same_markup(pages):
    first, second = (page.locator(".fight").inner_html() for page in pages)
    return first == second


def test_the_gm_hands_a_fight_over_to_discord(server, visit):
    name = server.fight(duel())
    gm = visit.gm(f"/fight/{name}")
    gm.get_by_role("button", name="Invite").click()
    gm.get_by_role("button", name="Hand over to Discord").click()
    command, _, code = gm.get_by_label("Command for Discord").input_value().partition(" code:")
    assert command == f"/start scenario:{name}.fight" and handover.fits(server.table(name), code)
