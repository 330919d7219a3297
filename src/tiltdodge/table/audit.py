"""Revealing the secret of a fight's dice, and checking the dice against it."""

from collections.abc import Iterable

from msgspec import Struct

from tiltdodge.dice.record import Die, Roll
from tiltdodge.dice.secret import UNNUMBERED, screen_number, secret_face
from tiltdodge.errors import InputError
from tiltdodge.table.commitments import Commitment, commitments, retire
from tiltdodge.table.sight import GM, PUBLIC, Line, Sight
from tiltdodge.table.steps import REROLL
from tiltdodge.table.table import UNDONE, Table


class Revealed(Struct):
    secrets: list[str]
    """Every dice secret so far, oldest first."""
    screen_secrets: list[str]
    next_hash: str


class DiceRecord(Struct):
    """A saved fight's dice, and the lines in which a person had a hand, for one reader."""

    commitments: list[Commitment]
    dice: list[Die] = []
    undone_dice: list[Die] = []
    screened: int = 0
    """Lines that the reader sees without the numbers of their dice."""
    physical: list[Line] = []
    rerolls: list[Line] = []
    overrides: list[Line] = []
    undone: list[Line] = []


class Key(Struct):
    """A secret, and the number of the first die of its sequence that it rolled."""

    first: int
    secret: bytes | None


def reveal(table: Table, screen_too: bool = False) -> Revealed:
    """Retire the secret, so that the next post carries it. The fight goes on with a new one."""
    with table.session(write=True):
        *retired, current = retire(table.store, screen_too)
    return Revealed(
        [commitment.open_secret.hex() for commitment in retired],
        [commitment.secret.hex() for commitment in retired if commitment.screen_revealed],
        current.hash,
    )


def dice_record(table: Table, for_gm: bool = False) -> DiceRecord:
    viewer = GM if for_gm else PUBLIC
    with table.session() as present:
        store, sight = table.store, Sight(present.referee.game, viewer)
        if store.fact("simulated"):
            raise InputError(
                "This fight was rolled by the simulator, which has no secret to check."
            )
        found = DiceRecord(commitments(store))
        for step in store.steps(undone=True):
            dice = found.undone_dice if step.undone else found.dice
            dice += [die for e in step.events for die in _dice(e.rolls) if not die.physical]
            if step.undone:
                lines = store.copy(UNDONE[viewer], step.id, list[Line])
                found.undone += [line for line in lines if line.rolls or line.total is not None]
                continue
            for event in step.events:
                line = sight.line(event)
                if line is not None and line.total is not None and not line.rolls:
                    found.screened += bool(_dice(event.rolls))
                elif line is not None:
                    found.screened += any(die.number == UNNUMBERED for die in _dice(line.rolls))
                if line is not None and (
                    any(die.physical for die in _dice(event.rolls))
                    or any(roll.own for roll in event.rolls)
                ):
                    found.physical.append(line)
                if line is not None and event.kind == "override":
                    (found.rerolls if event == REROLL else found.overrides).append(line)
    return found


def true_face(die: Die, keys: list[Key], screen_keys: list[Key]) -> int | None:
    """What the die must show, or None if its secret is not known."""
    number, among = (
        (die.number, keys) if die.number > 0 else (screen_number(die.number), screen_keys)
    )
    begun = (key for key in among if key.first <= number)
    key = max(begun, key=lambda key: (key.first, key.secret is not None), default=None)
    if key is None or key.secret is None:
        return None
    return secret_face(key.secret, number, die.sides)


def _dice(rolls: Iterable[Roll]) -> list[Die]:
    return [die for roll in rolls for die in roll.dice]
