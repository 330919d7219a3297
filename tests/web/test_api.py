"""The JSON API, uploads, and the `serve` command."""

import json
import re
import sqlite3
from contextlib import closing

import psutil
import pytest

from webrig import Server, duel


def test_a_script_plays_as_the_gm_and_as_a_player(server):
    name = server.fight(duel())
    fight, kim = f"/fights/{name}", server.token_of(name, "Kim")
    assert server.api("/fights", token=kim) == (200, [name])
    assert "Ash pass" in [option["text"] for option in server.api(f"{fight}/options", token=kim)[1]]
    assert server.api(f"{fight}/completions?text=fire+can", token=kim)[1] == [
        {"offset": 5, "word": "cannon"}
    ]
    assert server.api(f"{fight}/orders", {"text": "pass"}, kim)[0] == 200
    _, outcome = server.api(f"{fight}/orders", {"text": "fire cannon at Ash", "rolls": [15]})
    assert outcome["log"][0]["total"] == 17

    _, status = server.api(f"{fight}?lines=1", token=kim)
    assert [unit["parts"]["main body"] for unit in status["units"]] == [250, None]
    assert len(status["log"]) == 1
    answer = {"text": "dodge", "rolls": [19], "question": status["waiting"]["id"]}
    assert [server.api(f"{fight}/orders", answer, kim)[0] for _ in range(2)] == [200, 409]
    assert server.api(f"{fight}/undo", {}) == (200, {"text": "Pod fire cannon at Ash"})
    assert server.api(f"{fight}/redo", {})[1]["units"][0]["actions"] == 6


def test_each_refusal_has_its_status_and_changes_nothing(server):
    name, other = server.fight(duel()), server.fight(duel())
    fight, kim, shared = f"/fights/{name}", server.token_of(name, "Kim"), server.token_of(name)
    before = server.api(fight)
    for path, body, token, code in [
        (fight, None, "guess", 401),
        (f"/fights/{other}", None, kim, 403),
        ("/fights/none", None, kim, 403),
        ("/fights/none", None, None, 404),
        (f"{fight}/undo", {}, kim, 403),
        ("/fights", {"scenario": "first-contact"}, kim, 403),
        ("/fights", {"scenario": str(server.path(name))}, None, 400),
        (f"{fight}/orders", {"text": "Ash pass"}, shared, 403),
        (f"{fight}/orders", {"text": "Pod pass"}, kim, 422),
        (f"{fight}/orders", {"text": "dance"}, kim, 400),
        (f"{fight}/orders", {"txet": "Ash pass"}, kim, 400),
        (f"{fight}/orders", {"text": "x" * 1_100_000}, kim, 400),
        (f"{fight}?lines=-1", None, kim, 400),
    ]:
        status, reply = server.api(path, body, token)
        assert (path, status, list(reply)) == (path, code, ["error"])
    assert server.api(fight) == before


def test_the_openapi_document_is_whole(server):
    text = server.fetch("/api/openapi.json")[1].decode()
    document = json.loads(text)
    assert set(re.findall(r'schemas/(\w+)"', text)) <= set(document["components"]["schemas"])
    body = document["paths"]["/fights/{name}/orders"]["post"]["requestBody"]
    assert body["content"]["application/json"]["schema"] == {"$ref": "#/components/schemas/Order"}
    _, name = server.api("/fights", {"scenario": "first-contact"})
    assert set(server.api(f"/fights/{name}")[1]) == set(
        document["components"]["schemas"]["Status"]["properties"]
    )


@pytest.mark.parametrize(
    "harm",
    [
        b"",
        b"not a fight",
        "UPDATE facts SET value = 'chess' WHERE key = 'game'",
        "DELETE FROM state WHERE key != 'desk'",
        "UPDATE steps SET events = x'c1'",
        "CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM state; END",
    ],
)
def test_a_bad_upload_is_refused_and_not_kept(server, harm):
    path = server.path(server.fight(duel()))
    if isinstance(harm, str):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(harm)
        harm = path.read_bytes()
    path.unlink()
    before = sorted(path.parent.iterdir())
    cookie = {"Cookie": f"tiltdodge-{server.port}={server.token}"}
    status, body, _ = server.fetch("/upload?name=../gift.fight", harm, cookie)
    assert status == 400 and body.startswith(b"../gift.fight: ")
    assert sorted(path.parent.iterdir()) == before


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


def test_a_port_in_use_is_a_plain_error(server, cli):
    said = cli("serve", f"--port={server.port}", "--no-browser", status=2).stderr
    assert "--port" in said and "running in another terminal" in said


def test_it_offers_a_fight_from_elsewhere_to_an_allowed_site(tmp_path, cli):
    cli("new", "first-contact", "night raid.fight")
    origin = "http://tabletop.example"
    server = Server(tmp_path / "table", tmp_path / "night raid.fight", f"--allow-origin={origin}")
    try:
        headers = {"Origin": origin, "Authorization": f"Bearer {server.token}"}
        _, body, replied = server.fetch("/api/fights", headers=headers)
        assert (json.loads(body), replied["Access-Control-Allow-Origin"]) == (
            ["night-raid"],
            origin,
        )
        assert server.fetch("/api-docs", headers=headers)[0] == 403
    finally:
        server.kill()
