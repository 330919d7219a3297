"""A battle through the command line."""

import json

import pytest


def test_every_command_takes_a_battle(cli):
    def run(*words):
        return json.loads(cli(*words, "--json").stdout)

    start = run("new", "boarding-action", "b.fight", "--seed", 2)
    assert (start["turn"], start["units"][0]["parts"]) == ("Meridian", {"hull": 35})
    assert run("do", "b.fight", "Kestrel plot P2+4")["units"][1]["plot"] == "P2+4"
    assert "FB-3" in cli("do", "b.fight", "Meridian plot P2+4", status=2).stderr
    assert run("show", "b.fight", "--as", "public")["units"][1]["plot"] is None
    posted = "".join(run("post", "b.fight", "--format", "bbcode")["messages"])
    assert "Kestrel has its orders" in posted and "P2" not in posted
    assert run("undo", "b.fight")["units"][1]["plot"] is None
    played = cli("play", "b.fight", stdin="plot -1\nready\nready\n").stdout
    assert "Meridian moves (-1)" in played
    assert run("auto", "b.fight")["over"]
    result = run("sim", "fleet-action", "--fights", 20, "--workers", 1)
    assert sum(result["wins"].values()) + result["draws"] == 20
    odds = run("odds", "fleet-action", "Kestrel fire C at Quel range 3")
    assert odds["damage"] == pytest.approx({"0": 2 / 3, "1": 1 / 3})
