"""Everything that a user can get wrong. Each message names its cause and is fit to show."""

from collections.abc import Iterator
from contextlib import contextmanager


class TiltdodgeError(Exception):
    """A refusal. Nothing was changed."""


class InputError(TiltdodgeError):
    """A file, a name, dice or the wording of an order cannot be read."""


class IllegalOrderError(TiltdodgeError):
    """The order was understood, but a rule forbids it."""


class StaleAnswerError(TiltdodgeError):
    """The question being answered is no longer the one that the fight waits for."""


class SaveError(TiltdodgeError):
    """A saved fight cannot be opened or written."""


class BusyError(SaveError):
    """Another program has held a saved file for too long. The same call may be tried again."""


class GoneError(SaveError):
    """An open file was deleted or moved, or another fight has taken its place."""


@contextmanager
def within(place: object) -> Iterator[None]:
    """Say where any InputError from the block arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
