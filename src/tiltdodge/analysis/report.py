"""What a simulation found."""

from collections import Counter

from msgspec import Struct, field

from tiltdodge.analysis.estimates import Estimate, average, share
from tiltdodge.analysis.loops.statistics import DRAW, Sums
from tiltdodge.analysis.usage import Usage
from tiltdodge.build import COMPILED
from tiltdodge.core.game import Game, Piece


class WeaponReport(Struct):
    """Means for one fight. `ammo_used` is None for a weapon that never runs out."""

    name: str
    damage: float
    ammo_used: float | None


class UnitReport(Struct):
    name: str
    side: str
    tactics: str
    destroyed: Estimate
    disabled: float
    """Out of the fight, though not destroyed."""
    pilot_killed: Estimate | None
    pilot_unknown: float
    """Destroyed, under rules that do not say what becomes of the pilot."""
    weapons: list[WeaponReport]
    withdrew: float = 0.0


class ObjectiveReport(Struct):
    side: str
    title: str
    optional: bool
    met: Estimate


class CharacterReport(Struct):
    name: str
    side: str
    shot_down: Estimate
    """Their unit is destroyed or disabled."""
    dies: Estimate


class Wrecks(Struct):
    side: str
    position: tuple[int, int]
    """The middle of a square of the map."""
    mean: float
    """The side's units destroyed there, in each fight."""


class Length(Struct):
    period: str
    mean: Estimate
    fights: dict[int, int]
    """How many fights ended in each melee or turn."""


class Simulation(Struct):
    title: str
    fights: int
    wins: dict[str, int]
    """Allies win together, so one fight may count for several sides."""
    draws: int
    attacks: int
    seconds: float
    seed: int
    win_rates: dict[str, Estimate]
    draw_rate: Estimate
    length: Length | None
    units: list[UnitReport]
    first_wins: dict[str, int]
    """The number of the first fight that each side won, with which to replay it."""
    first_draw: int | None
    objectives: list[ObjectiveReport] = []
    characters: list[CharacterReport] = []
    wrecks: list[Wrecks] = []
    interrupted: bool = False
    compiled: bool = COMPILED
    usage: Usage | None = None
    """If it was asked for."""


class Totals(Struct, frozen=True):
    """The counts of fights 1 to `fights`, or of one batch."""

    fights: int = 0
    sums: Sums = field(default_factory=Counter)
    firsts: dict[int, int] = {}
    period: str = ""

    def then(self, later: "Totals") -> "Totals":
        sums = self.sums.copy()
        sums.update(later.sums)
        return Totals(self.fights + later.fights, sums, later.firsts | self.firsts, later.period)

    def share(self, what: str, number: int, also: str = "") -> Estimate:
        count = self.sums[what, number, ""] + self.sums[also, number, ""]
        return share(count / self.fights, self.fights)

    def win_rates(self, game: Game) -> dict[str, Estimate]:
        return {side.name: self.share("wins", side.index) for side in game.sides}


def report(title: str, game: Game, totals: Totals, seed: int, seconds: float) -> Simulation:
    sums, fights, firsts = totals.sums, totals.fights, totals.firsts
    wins = {side.name: sums["wins", side.index, ""] for side in game.sides}
    draws = sums["draws", 0, ""]
    return Simulation(
        title=title,
        fights=fights,
        wins=wins,
        draws=draws,
        attacks=sums["attacks", 0, ""],
        seconds=seconds,
        seed=seed,
        win_rates=totals.win_rates(game),
        draw_rate=share(draws / fights, fights),
        length=_length(totals),
        units=_units(game, totals),
        first_wins={side.name: firsts[side.index] for side in game.sides if side.index in firsts},
        first_draw=firsts.get(DRAW),
        objectives=[
            ObjectiveReport(game.sides[o.side].name, o.title, o.optional, totals.share("met", at))
            for at, o in enumerate(game.mission.objectives)
        ],
        wrecks=_wrecks(game, totals),
        characters=[
            CharacterReport(
                piece.name,
                piece.side.name,
                totals.share("destroyed", piece.id, also="disabled"),
                totals.share("killed", piece.id),
            )
            for piece in game.pieces()
            if ("character", piece.id, "") in sums
        ],
    )


def _wrecks(game: Game, totals: Totals) -> list[Wrecks]:
    found = []
    for (what, side, square), count in sorted(totals.sums.items()):
        if what == "wrecks":
            x, y = map(int, square.split())
            found.append(Wrecks(game.sides[side].name, (x, y), count / totals.fights))
    return found


def _length(totals: Totals) -> Length | None:
    ended = {n: count for (what, n, _), count in totals.sums.items() if what == "length" and count}
    if not ended:
        return None
    ended = dict(sorted(ended.items()))
    chances = {length: count / totals.fights for length, count in ended.items()}
    return Length(totals.period, average(chances, totals.fights), ended)


def _units(game: Game, totals: Totals) -> list[UnitReport]:
    sums, fights = totals.sums, totals.fights
    weapons: dict[int, list[WeaponReport]] = {}
    for (what, id, name), dealt in sums.items():
        if what == "dealt":
            used = sums["used", id, name] / fights if ("used", id, name) in sums else None
            weapons.setdefault(id, []).append(WeaponReport(name, dealt / fights, used))
    return [
        UnitReport(
            name=piece.name,
            side=piece.side.name,
            tactics=_tactics(piece),
            destroyed=totals.share("destroyed", piece.id),
            disabled=sums["disabled", piece.id, ""] / fights,
            pilot_killed=totals.share("killed", piece.id)
            if ("killed", piece.id, "") in sums
            else None,
            pilot_unknown=sums["unsaid", piece.id, ""] / fights,
            weapons=weapons.get(piece.id, []),
            withdrew=sums["withdrew", piece.id, ""] / fights,
        )
        for piece in game.pieces()
        if ("destroyed", piece.id, "") in sums
    ]


def _tactics(piece: Piece) -> str:
    orders = piece.standing_orders
    return f"{piece.bot_level} bot" + (f', defending with "{orders}"' if orders else "")
