"""A missile's figures: those that its definition gives, and the rest from the missile chart."""

from typing import Final, final

from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.dice.notation import Dice
from tiltdodge.mecha.engine.specs import WeaponSpec
from tiltdodge.names import fold, pick

METERS_IN_MILE: Final = 1609.344
METERS_IN_FOOT: Final = 0.3048


@final
class MissileChart:
    def __init__(self, book: Rulebook) -> None:
        self.by_name: dict[str, list[Cells]] = {}
        self.by_size: dict[str, list[Cells]] = {}
        for row in book.rows("missiles"):
            self.by_size.setdefault(fold(row.text("size")), []).append(row)
            for name in _names(row):
                self.by_name.setdefault(name, []).append(row)


@final
class Missile:
    def __init__(self, spec: WeaponSpec, book: Rulebook) -> None:
        chart = book.parsed(MissileChart)
        named = pick(_plain(spec.warhead), list(chart.by_name), "warhead")
        kin = chart.by_name[named]
        # A warhead that the chart lacks in this size flies like the first missile of that size.
        sized = chart.by_size.get(spec.size, [])
        row = ([row for row in kin if row in sized] + sized + kin)[0]
        self.size: str = spec.size
        self.warhead = _plain(kin[0].text("warhead"))
        self.heavy = "heavy" in named.split() or row.flag("heavy")
        self.damage: Dice = row.dice("damage")
        self.range = round(row.fraction("miles") * METERS_IN_MILE)
        chart_speed = row.fraction("mph") * METERS_IN_MILE / 1000
        self.speed = round(chart_speed if spec.speed is None else spec.speed)
        """In km/h."""
        chart_blast = row.fraction("blast_feet") * METERS_IN_FOOT
        self.blast: float = chart_blast if spec.blast is None else spec.blast
        """The radius, in meters."""
        self.mdc: int = row.number("mdc") if spec.mdc is None else spec.mdc
        self.plasma = self.warhead == "plasma"
        self.smart = False
        """Whether it is smart, and whether guided, the rules in force decide."""
        self.guided = True


def _plain(warhead: str) -> str:
    return fold(warhead.replace("-", " "))


def _names(row: Cells) -> list[str]:
    warhead, grade = _plain(row.text("warhead")), fold(row.text("grade", ""))
    return [warhead, f"{warhead} {grade}", f"{grade} {warhead}"] if grade else [warhead]
