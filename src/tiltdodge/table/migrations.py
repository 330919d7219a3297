"""The format of a saved fight, and what brings an older one up to date."""

import hashlib

from tiltdodge.table.commitments import commitments
from tiltdodge.table.store import Format, Migration, Store


def _give_an_id(store: Store) -> None:
    """Worked out from the first secret, so that a backup of the fight gets the same one."""
    source = b"id" + commitments(store)[0].secret + store.fact("title").encode()
    store.set_fact("id", hashlib.sha256(source).hexdigest()[:32])


def _migrations(store: Store) -> dict[str, Migration]:
    return {"an id": _give_an_id}


FIGHT = Format("fight", b"TILT", 2, _migrations)
