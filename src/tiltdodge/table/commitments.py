"""The secrets behind a fight's dice, and the hashes that commit the GM to them.

There are two numbered sequences. Dice that everyone may see come from the open secret. The rest
are rolled behind the screen, so that no gap in the open numbers betrays a hidden unit, and the
open secret betrays no enemy's faces. Hidden units' dice are numbered apart there too.
Each link is the SHA-256 of the one before, in hex: screen secret, open secret, hash.
"""

from collections.abc import Iterable

import msgspec

from tiltdodge.dice.record import Die
from tiltdodge.dice.secret import digest, new_secret, screen_number
from tiltdodge.table.store import Store

HIDDEN_BASE = 1_000_000
"""What concerns hidden pieces is numbered on from here."""


class Drawn(msgspec.Struct, frozen=True, array_like=True):
    """How many dice of each sequence are used up."""

    open: int = 0
    screened: int = 0
    hidden: int = HIDDEN_BASE

    def at_least(self, other: "Drawn") -> "Drawn":
        return Drawn(*map(max, msgspec.structs.astuple(self), msgspec.structs.astuple(other)))

    def including(self, dice: Iterable[Die]) -> "Drawn":
        numbers = [die.number for die in dice]
        behind = [screen_number(number) for number in numbers]
        return Drawn(
            max([self.open, *numbers]),
            max([self.screened, *(number for number in behind if number <= HIDDEN_BASE)]),
            max([self.hidden, *behind]),
        )


class Commitment(msgspec.Struct):
    """One secret's term of service."""

    secret: bytes
    after: Drawn
    """Its dice are those numbered higher, up to the next commitment's."""
    predictable: bool = False
    revealed: bool = False
    screen_revealed: bool = False

    @property
    def open_secret(self) -> bytes:
        return digest(self.secret)

    @property
    def hash(self) -> str:
        return digest(self.open_secret).hex()


def first_commitment(store: Store, seed: int | None) -> None:
    store.set_record("seals", [Commitment(new_secret(seed), Drawn(), seed is not None)])


def commitments(store: Store) -> list[Commitment]:
    """Oldest first. The last is in use."""
    return store.record("seals", list[Commitment], [])


def ever_drawn(store: Store) -> Drawn:
    """Undone dice included."""
    return store.record("dice drawn", Drawn, Drawn())


def retire(store: Store, screen_too: bool) -> list[Commitment]:
    """Reveal every secret so far, and go on with a new one. Returns them all."""
    known, drawn = commitments(store), ever_drawn(store)
    # A secret that has rolled nothing has nothing to prove.
    if known[-1].after != drawn:
        known.append(Commitment(new_secret(), drawn))
    for commitment in known[:-1]:
        commitment.revealed = True
        commitment.screen_revealed |= screen_too
    store.set_record("seals", known)
    return known
