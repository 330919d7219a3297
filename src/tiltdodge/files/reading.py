"""Reads a user's TOML file into typed specs, with errors that name the file and the key."""

import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.errors import within as within
from tiltdodge.names import fold, pick

T = TypeVar("T")

_GIVEN = "given keys"
_PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "object": "a table",
    "array": "a list",
}
# What `tomllib` spends on a dotted key grows with the square of its length.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{limits.KEY_PARTS}}}")


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        if path.suffix in (".fight", ".campaign"):
            raise InputError(f"{path}: a saved {path.suffix[1:]} cannot be used here") from None
        raise InputError(f"{path}: this is not UTF-8 text; save it again as UTF-8") from None
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"{path}: a file can have at most {limits.FILE_BYTES:,} characters")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    # Text pasted from a forum or a word processor is full of no-break spaces.
    text = read_text(path).replace("\u00a0", " ")
    if deep := _DEEP_KEY.search(text):
        at_line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"{path}: line {at_line}: a key can have at most {limits.KEY_PARTS} parts")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1].strip()[:80] if at else ""
        advice = ". Use straight quotes." if re.search("[\u201c\u201d\u2018\u2019]", line) else ""
        advice = ". Delete the lines of backticks." if line.startswith("```") else advice
        reason = ": ".join(filter(None, (str(error), line)))
        raise InputError(f"{path}: this is not valid TOML: {reason}{advice}") from None


def load(path: Path, kind: type[T]) -> T:
    data = read_toml(path)
    with within(path):
        return convert(data, kind)


def key_of(name: str) -> str:
    """Keys ignore letter case, and may have spaces or hyphens for underscores."""
    return re.sub(r"[ -]", "_", fold(name))


def convert(value: object, kind: type[T], key: str = "") -> T:
    """As `msgspec.convert`, but forgiving of case, with a "did you mean" and the whole key."""
    shape = _shape(kind, value)
    if isinstance(value, dict) and get_origin(shape) is dict:
        _refuse_twins([fold(name) for name in value], key)
        inner = get_args(shape)[1]
        value = {name: convert(item, inner, f"{key}.{name}") for name, item in value.items()}
    elif isinstance(value, dict) and _is_struct(shape):
        value = _fields(value, shape, key)
    elif isinstance(value, list) and get_origin(shape) is list:
        inner = get_args(shape)[0]
        value = [convert(item, inner, f"{key}[{at}]") for at, item in enumerate(value, 1)]
    elif isinstance(value, str) and get_origin(shape) is Literal:
        with within(key):
            value = pick(value, get_args(shape), "choice")
    try:
        converted = msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        reason = str(error).replace("Object missing required field", "missing the key")
        reason = reason.replace("Invalid RFC3339 encoded date", "expected a date like 2011-06-01")
        reason = re.sub(r"(?:Expected|got) `[^`]*`", _plainly, reason)
        raise InputError(f"{key}: {reason}" if key else reason) from None
    if isinstance(value, dict) and hasattr(converted, "__dict__"):
        vars(converted)[_GIVEN] = list(value)
    return converted


def stated(spec: msgspec.Struct) -> set[str]:
    """The keys that it was given. With `dict=True`, also those given their default value."""
    return {*msgspec.to_builtins(spec), *getattr(spec, _GIVEN, ())}


def _plainly(found: re.Match[str]) -> str:
    word, types, _ = found[0].split("`")
    plain = [_PLAIN_TYPES.get(name, name) for name in types.split(" | ") if name != "null"]
    return word.lower() + " or ".join(plain)


def _fields(table: dict[str, object], struct: Any, key: str) -> dict[str, object]:
    types = _field_types(struct)
    _refuse_twins([key_of(name) for name in table], key)
    fields: dict[str, object] = {}
    for name, item in table.items():
        with within(key or "at the top"):
            field = key_of(name) if key_of(name) in types else pick(name, types, "key")
        fields[field] = convert(item, types[field], f"{key}.{field}".removeprefix("."))
    return fields


@cache
def _field_types(struct: Any) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(struct)}


def _refuse_twins(names: list[str], key: str) -> None:
    if len(set(names)) < len(names):
        twin = Counter(names).most_common(1)[0][0]
        raise InputError(f'{key or "at the top"}: "{twin}" is given twice')


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _shape(kind: Any, value: object) -> Any:
    """The member of a union, if any, that `value` has to be walked as."""
    origin = get_origin(kind)
    if origin is Annotated:
        return _shape(get_args(kind)[0], value)
    if origin in (Union, UnionType):
        return next(filter(None, (_shape(member, value) for member in get_args(kind))), None)
    if isinstance(value, dict):
        return kind if origin is dict or _is_struct(kind) else None
    return kind if origin is (list if isinstance(value, list) else Literal) else None
