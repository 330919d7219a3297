"""Numbers as people type them: "1,200", "1200 m", "4,000 ft", "+3", "60%"."""

import re
from collections.abc import Mapping

from tiltdodge.names import fold

Units = Mapping[str, float]
"""What may follow a number, without dots or a plural's s, and what it multiplies the number by."""

METERS: Units = {"m": 1, "meter": 1, "metre": 1, "km": 1000, "mi": 1609.344, "mile": 1609.344} | (
    dict.fromkeys(("ft", "feet", "foot", "'"), 0.3048)
)
KM_PER_HOUR: Units = {"km/h": 1, "kph": 1, "kmh": 1, "kmph": 1, "mph": 1.609344}

_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?P<whole>[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,3}|[0-9]{0,12})"
    r"(?:(?:\.|,(?![0-9]{3}))(?P<fraction>[0-9]{1,12}))? ?(?P<unit>[^0-9]*)"
)


def number_or_text(text: str, units: Units | None = None) -> int | float | str:
    """Text that is no number, or is in other units, is kept for the check to point at."""
    found, units = _NUMBER.fullmatch(fold(text)), units or {}
    if found is None or not (found["whole"] or found["fraction"]):
        return text
    unit = found["unit"].replace(".", "").removesuffix("s")
    if found["unit"] and unit not in units:
        return text
    whole = re.sub("[, ]", "", found["whole"])
    number = float(f"{found['sign']}0{whole}.{found['fraction'] or 0}")
    number = round(number * units[unit], 2) if units.get(unit, 1) != 1 else number
    return int(number) if number.is_integer() else number
