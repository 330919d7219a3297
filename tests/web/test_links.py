"""A link opens the fight that it was made for, for as long as its player has a unit."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import rig
from tiltdodge import Table
from tiltdodge.web.addresses import Addresses
from tiltdodge.web.site import Site
from tiltdodge.web.tokens import THE_GM, Holder, NotAdmittedError

KIM = {"player": "Kim"}


@pytest.fixture
def site():
    return Site(Addresses(0))


def invite(site, name="duel", player="Kim"):
    path = site.fights.folder / f"{name}.fight"
    table = Table.open(path) if path.exists() else rig.table(path=path, ash=KIM)
    return table, site.tokens.of(Holder(str(path), player, table.id))


def test_a_link_does_not_open_a_new_fight_at_the_same_path(site):
    old, token = invite(site)
    open_page = site.seat(token)
    old.store.path.unlink()
    rig.table(path=old.store.path, ash=KIM)
    for enter in (lambda: site.seat(token), lambda: open_page.table):
        with pytest.raises(NotAdmittedError):
            enter()
    new, fresh = invite(site)
    assert fresh != token and site.seat(fresh).table.id == new.id


def test_a_link_follows_a_renamed_fight_and_can_be_revoked_there(site):
    table, token = invite(site)
    moved = table.store.path.rename(site.fights.folder / "renamed.fight")
    assert site.seat(token, "renamed").table.id == table.id
    site.tokens.revoke(Holder(str(moved), "Kim", table.id))
    with pytest.raises(NotAdmittedError):
        site.seat(token)


def test_a_link_closes_when_its_player_has_no_unit_left(site):
    table, token = invite(site)
    open_page = site.seat(token)
    table.do("assign Ash to nobody")
    for enter in (lambda: site.seat(token), lambda: open_page.table):
        with pytest.raises(NotAdmittedError, match="no unit"):
            enter()
    table.undo()
    assert site.seat(token).viewer.player == "kim"


def test_tokens_from_before_ids_keep_to_fights_of_that_time(tmp_path):
    folder = tmp_path / "home" / "fights"
    folder.mkdir(parents=True)
    old, new = folder / "old.fight", folder / "new.fight"
    shutil.copy(Path(__file__).parents[1] / "saves" / "format-1-perfect.fight", old)
    rig.table(path=new).close()
    with closing(sqlite3.connect(folder.parent / "tokens.db")) as db, db:
        db.execute(
            "CREATE TABLE tokens"
            " (token TEXT PRIMARY KEY, fight TEXT, player TEXT, UNIQUE (fight, player))"
        )
        rows = [("gm", "", ""), ("kept", str(old), ""), ("stale", str(new), "")]
        db.executemany("INSERT INTO tokens VALUES (?, ?, ?)", rows)
    site = Site(Addresses(0))
    assert site.tokens.of(THE_GM) == "gm" and site.seat("kept").path == old
    with pytest.raises(NotAdmittedError):
        site.seat("stale")


def test_the_command_line_hands_a_fight_over(cli, tmp_path):
    from tiltdodge.table.handover import fits

    table = rig.table(path=tmp_path / "duel.fight")
    command, _, code = cli("handover", "duel.fight").stdout.partition(" code:")
    assert command == "/start scenario:duel.fight" and fits(table, code)
