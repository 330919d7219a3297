"""Whatever is pasted is either read or refused with a reason."""

import random
import re
from contextlib import suppress

import pytest

import rig
from tiltdodge import TiltdodgeError, Viewer
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.table.posted import hand_in, stand
from tiltdodge.render.post import post
from tiltdodge.render.verify import verify_posts
from tiltdodge.table.audit import reveal

KIM = Viewer("kim")
STANDING = [
    "if 4+ missiles: shoot once, then parry with barrier; else leap; always roll; keep 2",
    "dodge unless M.D.C. under 50% or not in battloid. else if 2-3 missiles and critical ask me",
    "against a beam: none\nautododge 2, tilt, guard 2 with missiles, simultaneous with cannon",
]
POSTS = [
    "[b]Ash, melee 1[/b]\n[list][*]fire 2 missiles at Pod 1 x2 (if it's dead, Pod 2 or anyone)",
    "1-2. punch Pod 2, then same\nRest: pass\nFallback: Pod 1, anyone\nIf Pod 2 is down, pass",
    '[quote="GM"]hi[/quote] ~~no~~\nI shoot Pod 1 with cannon, aiming at head\ncancel orders',
    "- transform jet\n- spray cannon at Pod 1 catching Pod 2, or tail anyone\nDefense:\n- roll",
]
ODD = [
    "",
    "\n",
    "0",
    "-1",
    "9" * 30,
    "\u0663",
    "\u00df",
    "\ufb01",
    "\0",
    "\\",
    "{unit}",
    "(",
    ",",
    ":",
]


def mangled(samples, count, seed):
    chance = random.Random(seed)
    pieces = [re.findall(r"\w+|\W", sample) for sample in samples]
    spare = [piece for each in pieces for piece in each]
    for _ in range(count):
        text = [*chance.choice(pieces)]
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(text) + 1)
            new = chance.choice(
                [[], [chance.choice(ODD)], [chance.choice(spare)], text[at - 6 : at]]
            )
            text[at : at + chance.randint(0, 4)] = new
        yield "".join(text)


def fight(rules="frontiers"):
    ash = {"player": "kim", "modes": rig.MODES, "parts": rig.PARTS | {"barrier": 50}}
    return rig.table(rules, ash=ash, pod={"count": 2, "defense": "none"})


def accepted(texts, read):
    """How many are read. Any error but a refusal fails the test."""
    count = 0
    for text in texts:
        with suppress(TiltdodgeError):
            read(text)
            count += 1
    return count


@pytest.mark.parametrize("rules", [name for name, file in sets().items() if not file.add_on])
def test_mangled_orders(rules):
    table = fight(rules)

    def file_and_undo(give):
        with suppress(StopIteration), table.session(write=True):
            give()
            table.auto(2)
            raise StopIteration

    texts = mangled(STANDING, 150, rules)
    assert accepted(texts, lambda text: file_and_undo(lambda: stand(table, "Ash", text, KIM))) > 3
    texts = mangled(POSTS, 150, rules)
    assert accepted(texts, lambda text: file_and_undo(lambda: hand_in(table, [text], KIM))) > 3


def test_mangled_threads():
    table = fight()
    table.auto(6)
    reveal(table, screen_too=True)
    assert (
        accepted(mangled(post(table, "discord", gm=True, longest=10**6), 300, 1), verify_posts)
        > 100
    )


@pytest.mark.parametrize(
    "piece",
    [
        "(",
        "[quote=",
        "~~a",
        "if ",
        "if a is ",
        "else ",
        "1.",
        "_",
        " with ",
        "pass; ",
        "pass x99;",
        "a\n",
    ],
)
@pytest.mark.parametrize("start", ["", "1. fire cannon ", "Ash ", "Defense: if "])
def test_long_repetitions_end(start, piece):
    """A pattern that backtracked without bound would hang here."""
    table = fight()
    texts = [start + piece * (size // len(piece)) + "!x" for size in (900, 1_900, 29_000, 200_000)]
    for text in texts:
        with suppress(TiltdodgeError):
            assert hand_in(table, [text], KIM, check=True).doubts
