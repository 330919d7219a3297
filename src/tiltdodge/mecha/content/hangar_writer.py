"""Saves a mecha in the user's own hangar, and leaves the rest of its file as it was written."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from tiltdodge.errors import InputError
from tiltdodge.files import writing
from tiltdodge.files.reading import convert, load
from tiltdodge.files.writing import plain, replace_file, sole_writer
from tiltdodge.mecha.content.hangar import Entry, HangarFile, entries, own_folder, starters
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine.specs import MechaSpec
from tiltdodge.names import fold, tidy

_LONGEST_STEM = 40


def own_entry(name: str) -> Entry | None:
    """The user's own mecha of that name, as it is written."""
    return next((entry for entry in entries(own_folder()) if fold(entry.name) == fold(name)), None)


def starter_names() -> set[str]:
    """Folded, with their aliases."""
    return {fold(each) for name, mecha in starters().items() for each in (name, *mecha.aliases)}


def vacant_name(name: str, mecha: MechaSpec) -> str:
    """The name, numbered if need be so that saving this mecha replaces no other, nor a starter."""
    own = entries(own_folder())
    others = {fold(entry.name) for entry in own if entry.mecha != mecha}
    others |= starter_names() - {fold(entry.name) for entry in own}
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if fold(each) not in others)


def check_mecha(name: str, mecha: MechaSpec) -> None:
    """Raise InputError unless it can be put into a fight."""
    units = [{"name": side, "side": side, "mecha": name} for side in ("one", "two")]
    try:
        read_scenario({"units": units, "mecha": {tidy(name): plain(mecha)}})
    except InputError as error:
        trial = f'units[1] ("one", a "{name}"): '
        raise InputError(str(error).removeprefix(trial)) from None


def save_mecha(
    name: str, mecha: MechaSpec, replace: bool = False, remarks: Iterable[str] = ()
) -> Path:
    """Check and save it, whole or not at all, and return its file.

    A different mecha of the same name is refused, unless it is to be replaced. `remarks` head a new
    file as comments.
    """
    name = tidy(name)
    check_mecha(name, mecha)
    mecha = convert(plain(mecha), MechaSpec)
    with sole_writer(own_folder()):
        old = own_entry(name)
        if old is None or old.path is None:
            comments = "".join(f"# {' '.join(remark.split())}\n" for remark in remarks)
            path, text = _unused_path(name), comments + mecha_toml(name, mecha)
        elif replace or old.mecha == mecha:
            path, text = old.path, _edited(old.path, old, mecha)
        else:
            raise InputError(
                f'{old.path} already has a different "{old.name}". '
                "Choose another name, or replace it."
            )
        replace_file(path, text)
    return path


def mecha_toml(name: str, mecha: MechaSpec) -> str:
    """A hangar file with this one mecha."""
    return tomlkit.dumps({"mecha": {name: writing.table_of(plain(mecha))}})


def _edited(path: Path, old: Entry, mecha: MechaSpec) -> str:
    """The file with this entry changed."""

    def edit(file: Any) -> None:
        shelf = file[writing.spelling(file, "mecha")]
        writing.update(shelf[old.name], plain(old.mecha), plain(mecha))

    expected = load(path, HangarFile).mecha | {old.name: mecha}
    return writing.edited(path, edit, lambda found: convert(found, HangarFile).mecha == expected)


def _unused_path(name: str) -> Path:
    """In ASCII, which is all that some locales can spell a path in."""
    letters = unicodedata.normalize("NFKD", fold(name)).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"\w+", letters))[:_LONGEST_STEM] or "mecha"
    paths = (own_folder() / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    return next(path for path in paths if not path.exists())
