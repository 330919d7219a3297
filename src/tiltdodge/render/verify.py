"""Checks a fight's dice against its secret: from the saved fight, or from its posts alone."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from tiltdodge.dice.record import Die
from tiltdodge.dice.secret import digest, screen_number
from tiltdodge.errors import InputError
from tiltdodge.render.lines import OWN_MARK, PHYSICAL_MARK, die_label, numbered_faces, sentence
from tiltdodge.render.post import OVERRIDE, ROLLS, STATUS, TAKEN_BACK
from tiltdodge.table.audit import Key, dice_record, true_face
from tiltdodge.table.bulletin import HASH, SCREEN_SECRET, SECRET
from tiltdodge.table.steps import REROLL
from tiltdodge.table.table import Table

_HEX = "([0-9a-f]{64})"
_N = "([0-9]{1,9})"
_DICE = re.compile(
    r"\(#(s?)([1-9][0-9]{0,8})(?:-[0-9]+)? D([1-9][0-9]{0,8}): ([0-9]{1,9}(?: [0-9]{1,9})*)\)"
)
_ANY_DICE = re.compile(r" D[0-9]+: [0-9]")
_BARE_TOTAL = re.compile(r": -?[0-9]+(,|$)")
_MARKUP = re.compile(r"\[/?(?:b|spoiler|quote)\]|\|\||\*\*|\u200b|\\(?=\W)")
_MOST_LISTED = 20


class Verdict(Struct):
    ok: bool = True
    checked: int = 0
    """Dice whose faces were worked out from a secret."""
    unchecked: int = 0
    """Dice whose secret is not yet revealed."""
    screened: int = 0
    """Rolls that are shown without numbered dice, and so count as neither."""
    screened_checked: bool = False
    """Their dice were checked all the same, as they can be in the saved fight."""
    hashes: list[str] = []
    faults: list[str] = []
    physical: list[str] = []
    rerolls: list[str] = []
    overrides: list[str] = []
    undone: list[str] = []
    missing: list[int] = []
    """Numbers of open dice that were passed over, or else are in a post that is not there."""


def verify(table: Table, secret: str = "", hash: str = "", for_gm: bool = False) -> Verdict:
    """Check every die in a saved fight. `hash` is the one that its first post gave."""
    found = dice_record(table, for_gm)
    verdict = Verdict(hashes=[commitment.hash for commitment in found.commitments])
    verdict.screened, verdict.screened_checked = found.screened, True
    for name in ("physical", "rerolls", "overrides", "undone"):
        setattr(verdict, name, [sentence(line, numbered_faces) for line in getattr(found, name)])
    keys = [
        Key(commitment.after.open + 1, commitment.open_secret) for commitment in found.commitments
    ]
    screen_keys = [
        Key(drawn + 1, commitment.secret)
        for commitment in found.commitments
        for drawn in (commitment.after.screened, commitment.after.hidden)
    ]
    _check(verdict, found.dice + found.undone_dice, keys, screen_keys, for_gm)
    for number, uses in Counter(die.number for die in found.dice).items():
        if uses > 1:
            verdict.faults.append(f"{_name(Die(0, 0, number), for_gm)} is used {uses} times.")
    for each in _given(secret):
        if bytes.fromhex(each) not in [key.secret for key in keys + screen_keys]:
            verdict.faults.append(f"The secret {each} is not this fight's.")
    if not for_gm:
        # The number of dice behind the screen would tell of hidden units.
        verdict.checked = sum(die.number > 0 for die in {*found.dice, *found.undone_dice})
    return _closed(verdict, hash)


def verify_posts(text: str, secret: str = "", hash: str = "") -> Verdict:
    """Check the dice in a fight's posts, copied in any format, against the secrets in them."""
    text = _MARKUP.sub("", text)
    sealed = {h: int(first) for first, h in re.findall(rf"{HASH}, from die #{_N}: {_HEX}", text)}
    if not sealed:
        raise InputError(f'there is no "{HASH}" in these posts; the first post of a fight has it')
    screens = re.findall(rf"{SCREEN_SECRET}, for dice #s{_N}-{_N}: {_HEX}", text)
    screen_keys = [Key(int(first), bytes.fromhex(each)) for first, _, each in screens]
    given = [*re.findall(rf"{SECRET}, now retired: {_HEX}", text), *_given(secret)]
    secrets = [*map(bytes.fromhex, given), *(digest(key.secret or b"") for key in screen_keys)]
    screen_keys += [Key(int(last) + 1, None) for _, last, _ in screens]
    by_hash = {digest(each).hex(): each for each in secrets}
    if not by_hash:
        raise InputError("no secret is revealed in these posts yet; the GM runs `tiltdodge reveal`")
    verdict = Verdict(hashes=list(sealed))
    for each in by_hash.keys() - sealed.keys():
        verdict.faults.append(f"The secret {by_hash[each].hex()} fits no hash that was posted.")
    keys = [Key(first, by_hash.get(each)) for each, first in sealed.items()]
    dice = _posted_dice(text)
    _check(verdict, dice, keys, screen_keys, True)
    verdict.screened = sum(map(_screened, _rolls(text)))
    for line in map(str.strip, text.splitlines()):
        if line.startswith(TAKEN_BACK):
            verdict.undone += [line.removeprefix(TAKEN_BACK)] * bool(re.search(r": .*\d", line))
            continue
        verdict.physical += [line] * (f"({PHYSICAL_MARK} D" in line or f"({OWN_MARK} " in line)
        if line.startswith(OVERRIDE):
            told = line.removeprefix(OVERRIDE)
            (verdict.rerolls if told == REROLL.text else verdict.overrides).append(told)
    return _closed(verdict, hash)


def verdict_lines(verdict: Verdict) -> list[str]:
    if not verdict.ok:
        lines = ["THE DICE DO NOT MATCH.", *verdict.faults]
    elif verdict.checked or (verdict.screened and verdict.screened_checked):
        lines = ["The dice match the secret, as far as they were checked."]
    else:
        lines = ["NOTHING IS PROVED: there is no die here that can be checked."]
    lines.append(f"Numbered dice checked: {verdict.checked:,}")
    if verdict.unchecked:
        lines.append(f"Dice not checked, as their secret is not revealed: {verdict.unchecked:,}")
    if verdict.screened:
        how = "checked too" if verdict.screened_checked else "not checked, as no dice are given"
        lines.append(f"Rolls behind the screen, {how}: {verdict.screened:,}")
    lines += [f"{HASH}: {each}" for each in verdict.hashes]
    if verdict.missing:
        listed = ", ".join(f"#{number}" for number in verdict.missing[:_MOST_LISTED])
        more = ", ..." * (len(verdict.missing) > _MOST_LISTED)
        lines.append(f"Numbers that no roll here has: {listed}{more}")
    for title, told in (
        ("Physical rolls", verdict.physical),
        ("Rerolls", verdict.rerolls),
        ("Overrides", verdict.overrides),
        ("Undone rolls", verdict.undone),
    ):
        lines += [f"{title}: {len(told) or 'none'}", *(f"  {line}" for line in told)]
    return lines


def _given(secret: str) -> list[str]:
    if secret and not re.fullmatch(_HEX, secret.strip().lower()):
        raise InputError("a secret is 64 hexadecimal digits")
    return [secret.strip()] * bool(secret)


def _rolls(text: str) -> Iterator[str]:
    """The lines from each post's title "Rolls" to its next title."""
    inside = False
    for line in map(str.strip, text.splitlines()):
        if line in (ROLLS, STATUS) or line.startswith(("Next:", "Result:")):
            inside = line == ROLLS
        elif inside and not line.startswith((OVERRIDE, TAKEN_BACK)):
            yield line


def _screened(line: str) -> bool:
    return "(screened D" in line or bool(_BARE_TOTAL.search(line) and not _ANY_DICE.search(line))


def _posted_dice(text: str) -> list[Die]:
    return [
        Die(int(sides), int(face), screen_number(number) if screened else number)
        for screened, first, sides, faces in _DICE.findall(text)
        for number, face in enumerate(faces.split(), int(first))
    ]


def _check(
    verdict: Verdict, dice: list[Die], keys: list[Key], screen_keys: list[Key], for_gm: bool
) -> None:
    for die in dict.fromkeys(dice):
        face = true_face(die, keys, screen_keys)
        verdict.checked += face is not None
        verdict.unchecked += face is None
        if face is not None and face != die.face:
            shown = f" shows {die.face}, and the secret gives {face}"
            told = shown if for_gm or die.number > 0 else " is wrong"
            verdict.faults.append(f"{_name(die, for_gm)}{told}.")
    numbers = sorted({0, *(die.number for die in dice if die.number > 0)})
    gaps = (range(low + 1, high)[:1000] for low, high in pairwise(numbers))
    verdict.missing = [number for gap in gaps for number in gap]


def _name(die: Die, for_gm: bool) -> str:
    return f"Die {die_label(die)}" if for_gm or die.number > 0 else "A die behind the screen"


def _closed(verdict: Verdict, hash: str) -> Verdict:
    if hash and hash.strip().lower() not in verdict.hashes:
        verdict.faults.append(f"The hash {hash.strip()} is not this fight's.")
    verdict.ok = not verdict.faults
    return verdict
