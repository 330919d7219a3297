"""Turns what a file's reader says is wrong into the field that it concerns, and plain words."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tiltdodge.names import fold

Place = tuple[str | int, ...]
"""The keys that lead to a value."""

_PLAINLY = {
    r"(?:\S*[/\\])?([^/\\:]+\.toml): No such file or directory": r'the file "\1" is missing',
    r"(?:[A-Z]:)?[/\\][^:\"]*[/\\](?=[^/\\:]+\.toml)": "",
    r"\b\w+\[[0-9]+\] \(\"([^\"]*)\"[^:]*\)": r"\1",
    r"\b(\w+?)s?\[([0-9]+)\]\.?": r"\1 \2 ",
    r"expected a (whole )?number(?: or [a-z ]+)?, got text": r"enter a \1number",
    r"expected a whole number(?: or [a-z ]+)?, got a number": "enter a whole number",
    r"expected (a (?:whole )?number) >= (-?[0-9]+)(?:\.0)?": r"enter \1, \2 or more",
    r"expected (a (?:whole )?number) <= (-?[0-9]+)(?:\.0)?": r"enter \1, \2 or less",
    r"expected a number from": "enter a number from",
    r"missing the key `(\w+)`": r"`\1` is missing",
    r"this is not valid TOML": "the text cannot be read",
    r"`([ms])dc`": lambda found: f"{found[1].upper()}.D.C.",
    r"`(\w+)`": lambda found: found[1].replace("_", " "),
    r" :": ":",
}


class Fault(NamedTuple):
    place: Place
    text: str
    row: str = ""
    """The name of the unit, weapon or the like that it is in."""


def plainly(message: str) -> str:
    for pattern, plain in _PLAINLY.items():
        message = re.sub(pattern, plain, message)  # type: ignore[call-overload]
    return message


def locate(message: str, data: dict[str, Any]) -> Fault:
    """A message begins with the keys that lead to its cause, and may quote the value or its key."""
    place: Place = ()
    here: Any = data
    row = ""
    while step := _step(message, here):
        keys, message = step
        for key in keys:
            here, place = here[key], (*place, key)
            row = str(here.get("name", row)) if isinstance(here, dict) else row
    message = message.removeprefix(": ")
    if isinstance(here, dict):
        if len(place) == 2 and not row and isinstance(place[1], str):
            row = place[1]
        named = re.search(r"`(\w+)`", message)
        quoted = [fold(word) for word in re.findall(r'"([^"]*)"', message)]
        holders = [at for at, value in _leaves(here) if fold(str(value)) in quoted[:1]]
        if named and re.search("missing|needs", message):
            place = (*place, named[1])
            message = "fill this in" if "missing" in message else message
        elif holders:
            place += min(holders, key=lambda at: (at[-1] == "name", len(at)))
        elif place and len(here) == 1:
            place += tuple(here)
    return Fault(place, plainly(message), row)


def _step(message: str, here: object) -> tuple[Place, str] | None:
    """The keys of `here` with which the message begins, and the rest of it."""
    message = re.sub(r'^(?:\.|: | \(".*?\): )', "", message)
    if isinstance(here, list) and (index := re.match(r"\[([0-9]+)\]", message)):
        rest = re.sub(r'^ \(".*?\)(?=: )', "", message[index.end() :])
        return ((int(index[1]) - 1,), rest) if int(index[1]) <= len(here) else None
    if not isinstance(here, dict):
        return None
    for key in sorted(here, key=len, reverse=True):
        if re.match(rf"{re.escape(key)}[.:\[]", message):
            return (key,), message[len(key) :]
    found = re.match(r'(\w+) (?:"([^"]*)"|([0-9]+))(?=[:,] )', message)
    rows = found and here.get(f"{found[1]}s")
    for at, row in enumerate(rows if isinstance(rows, list) else []):
        if found and (found[3] == str(at + 1) or (found[2] and found[2] == row.get("name"))):
            return (f"{found[1]}s", at), ": " + message[found.end() + 2 :]
    return None


def _leaves(value: object, place: Place = ()) -> Iterator[tuple[Place, object]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*place, key))
    else:
        yield place, value
