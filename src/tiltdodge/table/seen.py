"""Names the state that a viewer saw, so that an action made on an older one can be refused."""

import hashlib
from collections.abc import Collection

import msgspec

from tiltdodge.errors import StaleAnswerError
from tiltdodge.table.status import Status


def name_of(status: Status, gm: bool, aside: Collection[str]) -> str:
    """Made of the viewer's own status alone, so that it tells them nothing more.

    It leaves out the fields `aside`, which people write at the same time as others act.
    The GM's also counts every step, since undo takes back the last one, whatever it was.
    """
    pieces = [
        [getattr(piece, field) for field in piece.__struct_fields__ if field not in aside]
        for piece in status.units
    ]
    turn = None if "turn" in aside else status.turn
    situation = (status.moment, turn, status.waiting, status.over, status.objectives, pieces)
    digest = hashlib.sha256(msgspec.json.encode(situation)).hexdigest()[:16]
    return f"{digest}-{status.revision}" if gm else digest


def refuse_stale(seen: str, now: str, every_step: bool = False) -> None:
    if seen != now and (every_step or seen.partition("-")[0] != now.partition("-")[0]):
        raise StaleAnswerError(
            "That is stale: the fight has moved on since you saw it. Nothing was changed."
        )
