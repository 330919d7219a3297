"""Dice for a table: typed-in faces, and sequences that only a secret's holder knows."""

import hashlib
import hmac
import re
import secrets

from tiltdodge import limits
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.record import PHYSICAL, Die, Roll
from tiltdodge.dice.roller import NOBODY, Purpose, RecordingRoller
from tiltdodge.errors import InputError

UNNUMBERED = 0
"""The number of a die, as it is shown to a viewer who may not know it."""


def screen_number(number: int) -> int:
    """Between a die's place among those rolled behind the screen and its `number`, either way."""
    return PHYSICAL - number


def digest(secret: bytes) -> bytes:
    """The hash of a secret as it is printed, so that `sha256sum` can check it."""
    return hashlib.sha256(secret.hex().encode()).digest()


def new_secret(seed: int | None = None) -> bytes:
    """256 random bits, or a predictable secret made from `seed`."""
    if seed is None:
        return secrets.token_bytes(32)
    return hashlib.sha256(f"tiltdodge seed {seed}".encode()).digest()


def secret_face(secret: bytes, number: int, sides: int) -> int:
    """The face of die `number`. Reducing 256 bits leaves no bias that could be measured."""
    bits = hmac.digest(secret, number.to_bytes(8, "big"), "sha256")
    return int.from_bytes(bits, "big") % sides + 1


def read_faces(text: str) -> list[int]:
    """Faces typed as "17,4" or "17 4". Percentile dice show 100 as 00 (G11)."""
    words = [word for word in re.split(r"[,;\s]+", text) if word]
    if len(words) > limits.DICE:
        raise InputError(f"at most {limits.DICE:,} faces can be typed in at once")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise InputError(f'"{word}" is not a die face. Type faces like 17,4.')
    return [100 if word == "00" else int(word) for word in words]


def typed_die(why: Purpose, sides: int, face: int) -> Die:
    if face == 0 and sides == 10:
        face = 10
    if not 1 <= face <= sides:
        raise InputError(f"the {why.name} roll uses a D{sides}, which cannot show {face}")
    return Die(sides, face)


class SecretRoller(RecordingRoller):
    def __init__(self, secret: bytes, drawn: int = 0) -> None:
        super().__init__()
        self._secret = secret
        self.drawn = drawn

    def draw(self, why: Purpose, who: int, sides: int) -> Die:
        self.drawn += 1
        return Die(sides, secret_face(self._secret, self.drawn, sides), self.drawn)


def roll(dice: str, seed: int | None = None) -> Roll:
    """Roll dice outside any fight. The result's `value` is the total."""
    roller = SecretRoller(new_secret(seed))
    roller.total(Purpose("", "dice"), NOBODY, Dice(dice), 1)
    return roller.take_rolls()[0]
