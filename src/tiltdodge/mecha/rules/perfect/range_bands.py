"""PC-70 to PC-72: range changes the strike, and with it the natural roll that misses."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.attack import LOWEST_HIT, Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.weapons import Weapon


@final
class Band:
    """It reaches so many `meters`, or else a `percent` of the weapon's range."""

    def __init__(self, row: Cells) -> None:
        self.name = row.text("band")
        self.meters: i64 = row.number("meters", -1)
        self.percent: i64 = row.number("percent", -1)
        self.strike: i64 = row.number("strike")
        self.point_blank = self.name == "point blank"
        self.close = self.point_blank or self.name == "short"
        self.label = self.name if self.point_blank else f"{self.name} range"


@final
class Bands:
    def __init__(self, book: Rulebook) -> None:
        self.bands = vec[Band]([Band(row) for row in book.rows("range_bands")])
        shares = [band.percent for band in self.bands if band.meters < 0]
        if not shares or shares[-1] != 100:
            raise InputError("table `range_bands`: a gap, as the last band must reach 100 percent")
        if shares != sorted(set(shares)):
            raise InputError("table `range_bands`: an overlap, as each band must reach farther")

    def at(self, weapon: Weapon, meters: i64) -> Band:
        for band in self.bands:
            if meters <= band.meters or meters * 100 <= weapon.range * band.percent:
                return band
        return self.bands[-1]


class RangeModifier(Rule):
    """Ruling: like the +1 that it replaces, it is for what is fired, not for blows."""

    slot = "range"

    def __init__(self, book: Rulebook) -> None:
        self.bands = book.parsed(Bands)

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        weapon = attack.weapon
        unguided = weapon.missile is not None and not weapon.missile.guided
        if (weapon.shoots or unguided) and not attack.intercepting:
            band = self.bands.at(weapon, attack.meters)
            bonus.add(band.strike, band.label, "PC-70")
            attack.lowest_natural = LOWEST_HIT - band.strike


RULES: Final = (RangeModifier,)
