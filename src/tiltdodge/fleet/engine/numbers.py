"""The rulebook's numbers, read once and checked."""

from typing import Final, final

from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.errors import InputError
from tiltdodge.names import fold

D6: Final = 6
_MOST: Final = 1_000


@final
class Battery:
    def __init__(self, row: Cells) -> None:
        self.name = row.text("battery")
        self.dice = _scores(row, "dice", 3)
        self.at_craft = row.flag("at_craft")


@final
class Hull:
    def __init__(self, row: Cells) -> None:
        self.mass = _number(row, "mass", 1)
        self.rows = _number(row, "rows", 1)
        self.fire_controls = _number(row, "fire_controls", 0)
        # A table without these two, as in an older save, treats all of a class alike.
        self.merchant_controls = _number(row, "merchant_controls", 0, self.fire_controls)
        self.step = _number(row, "step", 0, 0)


@final
class Numbers:
    def __init__(self, book: Rulebook) -> None:
        number = book.number
        self.turns = number("turns")
        self.transforming_speed = float(number("transforming_speed"))
        self.boarding_range = float(number("boarding_range"))
        self.boarding_roll = number("boarding_roll")
        self.saboteurs_per_pip = number("saboteurs_per_pip")
        self.short_range = float(number("short_range"))
        self.medium_range = float(number("medium_range"))
        self.long_range = float(number("long_range"))
        self.mass_per_point = number("mass_per_point")
        self.merchant_mass_per_point = number("merchant_mass_per_point")
        self.needle_range = float(number("needle_range"))
        self.needle_roll = number("needle_roll")
        self.group_size = number("group_size")
        self.group_range = float(number("group_range"))
        self.contact = float(number("contact"))
        self.launches = number("launches")
        self.carrier_launches = number("carrier_launches")
        self.recoveries = number("recoveries")
        self.rearming_turns = number("rearming_turns")
        self.defense_range = float(number("defense_range"))
        self.endurance = number("endurance")
        self.return_turns = number("return_turns")
        self.evade_roll = number("evade_roll")
        self.engage_roll = number("engage_roll")
        self.morale_failures = number("morale_failures")
        self.ace_dice = number("ace_dice")
        self.ace_morale = number("ace_morale")
        self.points_per_factor = number("points_per_factor")
        self.merchant_points_per_factor = number("merchant_points_per_factor")
        self.rout_ratio = number("rout_ratio")
        if not self.short_range <= self.medium_range <= self.long_range:
            raise InputError("options: short_range, medium_range and long_range must not fall")

        modes = _named(book, "modes", "mode", ["fighter", "guardian", "battloid"])
        self.speeds = [float(_number(row, "speed", 0)) for row in modes]
        self.batteries = [Battery(row) for row in _rows(book, "batteries")]
        self.screens = [_scores(row, "damage", D6) for row in _rows(book, "screens")]
        self.hulls = [Hull(row) for row in _rows(book, "hulls")]
        self.thresholds = [_number(row, "lost_on", 1) for row in _rows(book, "thresholds")]
        kills = _named(book, "kills", "fire", ["standard", "heavy", "battery"])
        self.kills = _scores(kills[0], "kills", D6)
        self.heavy_kills = _scores(kills[1], "kills", D6)
        self.battery_kills = _scores(kills[2], "kills", D6)
        # D9: the bonus comes first, and then a heavy craft ignores what are now 4s.
        self.intercepted = _raised(self.kills, number("interceptor_bonus"))
        self.heavy_intercepted = _raised(self.heavy_kills, number("interceptor_bonus"))
        kinds = ["standard", "heavy", "interceptor", "mecha", "armored mecha"]
        prices = _named(book, "group_points", "group", kinds)
        self.group_points = {
            kind: _number(prices[at], "points", 0) for at, kind in enumerate(kinds)
        }


def _raised(scores: list[int], bonus: int) -> list[int]:
    return [scores[min(face + bonus, D6 - 1)] for face in range(D6)]


def _rows(book: Rulebook, table: str) -> list[Cells]:
    rows = list(book.rows(table))
    if not rows:
        raise InputError(f"table `{table}`: it needs at least one row")
    return rows


def _named(book: Rulebook, table: str, column: str, names: list[str]) -> list[Cells]:
    rows = {fold(row.text(column)): row for row in book.rows(table)}
    if sorted(rows) != sorted(names):
        raise InputError(f"table `{table}`: it needs a row for each of {', '.join(names)}")
    return [rows[name] for name in names]


def _number(row: Cells, key: str, least: int, default: int | None = None) -> int:
    value = row.number(key) if default is None else row.number(key, default)
    if not least <= value <= _MOST:
        raise InputError(f"{row.where}: `{key}` must be from {least} to {_MOST:,}")
    return value


def _scores(row: Cells, key: str, length: int) -> list[int]:
    scores = row.numbers(key)
    if len(scores) != length or min(scores) < 0 or max(scores) > 20:
        raise InputError(f"{row.where}: `{key}` must be {length} numbers from 0 to 20")
    return scores
