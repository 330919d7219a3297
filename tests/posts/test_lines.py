"""Lines in many players' styles. None may be misread, and most must be read."""

import itertools
import re
from pathlib import Path

import pytest

from tiltdodge import InputError, Table, Viewer, load_scenario
from tiltdodge.mecha.table.posted import hand_in

UNREAD = "?"


def labelled(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    pairs = [line.rpartition(" => ")[::2] for line in lines if " => " in line]
    return [(post.replace("\\n", "\n"), meant) for post, meant in pairs]


@pytest.fixture(scope="module")
def table():
    table = Table.create(load_scenario("first-contact"), seed=1)
    table.do("assign Ash to kim")
    return table


def reading(table, post):
    try:
        receipt = hand_in(table, [post], Viewer("kim"), check=True)
    except InputError:
        return UNREAD
    said = [line for line in receipt.read_back if line != "Ash"]
    said = [re.sub(r"^([0-9]+\.|Then:|At once:|Standing orders:) ", "", line) for line in said]
    runs = [(text, len([*same])) for text, same in itertools.groupby(said)]
    told = " / ".join(text + f" x{times}" * (times > 1) for text, times in runs)
    return UNREAD if receipt.doubts else told


@pytest.mark.parametrize(("post", "meant"), labelled("lines.txt"))
def test_a_line_is_read_as_it_is_meant(table, post, meant):
    assert reading(table, post) == meant


def test_of_other_lines_three_in_four_are_read_and_none_misread(table):
    read = [(reading(table, post), meant) for post, meant in labelled("held_back.txt")]
    assert [(got, meant) for got, meant in read if got not in (meant, UNREAD)] == []
    orders = [got for got, meant in read if meant != UNREAD]
    assert orders.count(UNREAD) <= len(orders) / 4
