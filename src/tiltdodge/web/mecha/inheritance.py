"""A variant as a form shows it, whole, and as a file holds it: its differences from its base."""

from contextlib import suppress
from typing import Any

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content.hangar import Hangar, variant
from tiltdodge.mecha.engine.specs import MechaSpec
from tiltdodge.names import fold

Data = dict[str, Any]
_NEVER_INHERITED = ("based_on", "aliases")


def whole(name: str, mecha: MechaSpec) -> tuple[Data, Data | None]:
    """For the form, with all that it inherits; and its base, if that can be found."""
    base = None
    with suppress(InputError):  # The page's own check says what is wrong.
        base = Hangar().base_of(name, mecha.based_on) if mecha.based_on else None
    data: Data = plain(variant(base, mecha) if base else mecha)
    parts = data.get("parts", {}).items()
    data["parts"] = {key: {"mdc": p} if isinstance(p, int) else p for key, p in parts}
    return data | ({"based_on": mecha.based_on} if base else {}), plain(base)


def as_written(form: Data, base: Data | None) -> Data:
    """A variant cannot take anything away from its base. One that does is written whole."""
    given = {key: value for key, value in form.items() if value != {}}
    parts = given.get("parts", {}).items()
    given["parts"] = {name: part["mdc"] if [*part] == ["mdc"] else part for name, part in parts}
    data: Data = plain(convert(given, MechaSpec))
    if base is None:
        return data
    own: Data = {k: v for k, v in data.items() if k in _NEVER_INHERITED or v != base.get(k)}
    parts = data.get("parts", {}).items()
    own["parts"] = {name: part for name, part in parts if base.get("parts", {}).get(name) != part}
    own["weapons"] = [w for w in data.get("weapons", []) if w not in base.get("weapons", [])]
    stated = convert(own, MechaSpec)
    rebuilt = plain(variant(convert(base, MechaSpec), stated))
    data.pop("based_on", None)
    return dict(plain(stated)) if _sorted(rebuilt) == _sorted(data) else data


def changes(written: Data) -> list[str]:
    """What a variant states for itself, by name."""
    listed = (*_NEVER_INHERITED, "parts", "weapons")
    keys = [key.replace("_", " ") for key in written if key not in listed]
    return [*keys, *written.get("parts", {}), *(w["name"] for w in written.get("weapons", []))]


def _sorted(mecha: Data) -> Data:
    return mecha | {"weapons": sorted(mecha.get("weapons", []), key=lambda w: fold(w["name"]))}
