"""The parts of a page, with no browser, when their threads end in the worst order."""

import asyncio

import pytest

import rig
from screen_rig import Screen, Shown, words
from tiltdodge import GM, PUBLIC, StaleAnswerError, post
from tiltdodge.web.fight import posts as posting
from tiltdodge.web.fight.posts import Posts
from tiltdodge.web.pages import home


def last_first(monkeypatch, *actions):
    """Begin them in order. Their threads work at once, but the latest to begin ends first."""
    ending = []

    async def to_thread(work, *arguments):
        result = work(*arguments)
        ending.append(turn := asyncio.Event())
        await turn.wait()
        return result

    async def run():
        tasks = [asyncio.create_task(action()) for action in actions]
        while not all(task.done() for task in tasks):
            await asyncio.sleep(0)
            if ending:
                ending.pop().set()
        await asyncio.gather(*tasks)

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "to_thread", to_thread)
        asyncio.run(run())


def test_a_post_is_not_marked_for_more_than_it_showed(monkeypatch):
    screen = Screen(monkeypatch, rig.table())
    posts, table = Posts(screen), screen.seat.table

    async def someone_acts():
        table.do("note A later line.")
        screen.look = screen.seat.look(0)

    last_first(monkeypatch, posts.open, someone_acts)
    with pytest.raises(StaleAnswerError):
        screen.click("Mark as posted", screen.dialog.tree)
    assert "A later line." in post(table)[0]


def test_the_players_post_never_has_the_gms_picture(monkeypatch):
    screen = Screen(monkeypatch, rig.table())
    posts, pictured = Posts(screen), []
    monkeypatch.setattr(posting, "map_picture", lambda table, viewer: pictured.append(viewer))
    asyncio.run(posts.open())
    secrets = screen.find("button.chip", screen.dialog.tree)[-1]
    last_first(monkeypatch, posts.open, secrets.on)
    assert pictured == [PUBLIC, GM, PUBLIC]


def test_an_order_goes_to_the_target_that_it_was_sent_at(monkeypatch):
    screen = Screen(monkeypatch, rig.table(wren={"side": "Raiders"}), live=False)
    send = screen.find("form")[0].on
    last_first(monkeypatch, lambda: screen.aim("Wren"), lambda: send({}), lambda: screen.aim("Pod"))
    assert screen.given == ["Ash fire cannon at Wren"]


def test_the_home_page_ends_on_its_latest_drawing(monkeypatch):
    for part in ("Dialog", "Panel"):
        monkeypatch.setattr(home, part, Shown)
    monkeypatch.setattr(home.frame, "menu", lambda here: None)
    page, drawings = home.Home(), iter(["older", "newer"])
    monkeypatch.setattr(page, "_page", lambda: next(drawings))
    last_first(monkeypatch, page.draw, page.draw)
    assert words(page._panel.tree) == "newer"
