"""The format of a saved fight, and what brings an older one up to date."""

import hashlib
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

import msgspec

from tiltdodge.files.rule_sets import declared_by, former_rulebook
from tiltdodge.games import GameKind, game_named
from tiltdodge.table.commitments import commitments
from tiltdodge.table.store import Format, Migration, Store, edited

Plain = dict[str, Any]
"""A stored value as bare JSON, since today's types may not fit it."""


def edit_values(keys: str, change: Callable[[Any], object]) -> Migration:
    """`change` alters, in place, each value whose key fits a pattern such as "unit *"."""

    def edit(key: str, value: bytes) -> bytes:
        if key == "desk":
            desk = msgspec.msgpack.decode(value)
            if pending := desk.get("pending"):
                pending["rewind"] = edited(pending["rewind"], edit)
            return msgspec.msgpack.encode(desk)
        if not fnmatchcase(key, keys):
            return value
        plain = msgspec.json.decode(value)
        change(plain)
        return msgspec.json.encode(plain)

    return lambda store: store.rewrite(edit)


def edit_rulebook(change: Callable[[Plain], object]) -> Migration:
    def migrate(store: Store) -> None:
        edit_values(_game(store).rules_key, lambda value: change(value["book"]))(store)

    return migrate


def add_rule(name: str, after: str = "") -> Migration:
    """Put a rule in force: in every fight or, with `after`, next to that rule wherever it is."""

    def change(book: Plain) -> None:
        rules = book["rules"]
        if name not in rules and (not after or after in rules):
            rules.insert(rules.index(after) + 1 if after else len(rules), name)

    return edit_rulebook(change)


def rename_rule(old: str, new: str) -> Migration:
    return edit_rulebook(
        lambda book: book.update(rules=[new if rule == old else rule for rule in book["rules"]])
    )


def _game(store: Store) -> GameKind:
    return game_named(store.fact("game"))


def began_in_format_1(store: Store) -> bool:
    return store.id == _id_of_format_1(store)


def _give_an_id(store: Store) -> None:
    store.set_fact("id", _id_of_format_1(store))


def _id_of_format_1(store: Store) -> str:
    """Worked out from the first secret, so that a backup of the fight gets the same one."""
    source = b"id" + commitments(store)[0].secret + store.fact("title").encode()
    return hashlib.sha256(source).hexdigest()[:32]


def _migrations(store: Store) -> dict[str, Migration]:
    return {"an id": _give_an_id, **_game(store).migrations()}


def options_and_tables(store: Store) -> Migration | None:
    """Those declared since it was saved, with the values that keep its rules as they were."""
    game = _game(store)
    if store.fact("sets") == game.edition():
        return None
    former = former_rulebook(declared_by(game.rule_sets().values()))
    wanted: dict[str, Plain] = {"options": former.options, "tables": former.tables}
    saved = msgspec.json.decode(store.value(game.rules_key))["book"]
    if all(wanted[part].keys() <= saved[part].keys() for part in wanted):
        return None
    return edit_rulebook(lambda book: book.update({p: wanted[p] | book[p] for p in wanted}))


FIGHT = Format("fight", b"TILT", 2, _migrations, options_and_tables)
