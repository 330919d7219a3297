"""Which odds are exact, and how quick, on the screen and beside icepool. Advice."""

import math
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import median

from icepool import Die, d

from bench.measure import TILTDODGE, best_of, report, skirmish
from tiltdodge import IllegalOrderError, Table, load_scenario, option_odds, win_chance
from tiltdodge.analysis.attacks import Odds, attack_odds
from tiltdodge.dice import spread
from tiltdodge.dice.roller import Roller
from tiltdodge.files.library import bundled
from tiltdodge.mecha.analysis.matchup import Matchup, fresh_matchup
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import MechaScenario, read_scenario
from tiltdodge.table.mecha.odds import advise
from tiltdodge.web.fight.forecast import playouts_for

STRIKE, DODGE, ROLL = 3, 5, 3
TURNS = 20
SHOWCASES = {
    "classic": "hold-the-line",
    "frontiers": "first-contact",
    "perfect": "hive-road",
    "new-combat": "furball",
}


def duel(rules: str) -> MechaScenario:
    pilot = {"attacks": 8, "strike": STRIKE, "dodge": DODGE, "roll": ROLL}
    weapons = [
        {"name": "cannon", "kind": "beam", "damage": "4D10", "range": 1200},
        {"name": "missiles", "kind": "missile", "damage": "1D6x10", "range": 5000, "ammo": 8},
    ]
    units = [{"name": name, "side": name, "mecha": "m", "pilot": pilot} for name in ("Ash", "Pod")]
    mecha = {"m": {"mobility": "air", "parts": {"main body": 250}, "weapons": weapons}}
    return read_scenario({"rules": rules, "distance": 250, "units": units, "mecha": mecha})


def model(strike: int, each: Die, count: int, dodge: int | None, singly: bool, roll: bool) -> Die:
    """The attack as one would write it for icepool. `singly` dodges missile by missile."""

    def damage(natural: int) -> Die | int:
        if natural < 5:
            return 0

        def meets(bonus: int) -> Die:
            return d(20) >= (20 if natural == 20 else min(20, natural + strike - bonus))

        if dodge is None:
            dealt = count @ each
        elif singly:
            dealt = (count - count @ meets(dodge)) @ each
        else:
            dealt = meets(dodge).if_else(0, count @ each)
        dealt = dealt * 2 if natural == 20 else dealt
        return meets(ROLL).if_else(dealt // 2, dealt) if roll else dealt

    return d(20).map(damage)


def cannon(roll: bool) -> Die:
    return model(STRIKE, 4 @ Die(range(1, 11)), 1, DODGE, False, roll)


def volley(strike: int, count: int, dodge: int | None, singly: bool = False) -> Die:
    return model(strike, Die(range(10, 61, 10)), count, dodge, singly, True)


ATTACKS: list[tuple[str, str, Callable[[], Die]]] = [
    ("classic", "cannon", lambda: cannon(False)),
    ("frontiers", "cannon", lambda: cannon(True)),
    ("classic", "8 missiles", lambda: volley(3, 8, None)),
    ("perfect", "8 missiles", lambda: volley(3, 8, DODGE - 10)),
    ("frontiers", "4 missiles", lambda: volley(3 + STRIKE, 4, DODGE, True)),
    ("frontiers", "8 missiles", lambda: volley(3 + STRIKE, 8, DODGE, True)),
]


def exact(rules: str, weapon: str, theirs: Callable[[], Die]) -> None:
    scenario = duel(rules)

    def ours() -> float:
        for cached in (spread.of_successes, spread.of_terms):
            cached.cache_clear()
        odds = attack_odds(scenario, f"Ash fire {weapon} at Pod", "dodge, roll")
        assert odds.exact and odds.mean is not None
        return odds.mean

    assert math.isclose(ours(), theirs().mean()), "the two must answer the same question"
    mine, other = best_of(30, ours), best_of(30, theirs)
    figure = f"{mine * 1000:.2f} / {other * 1000:.2f} ms = {other / mine:.1f}x"
    report(f"{rules}, {weapon}, dodge and roll", figure, "2x", 2 * mine <= other)


def advice(rules: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "skirmish.fight")
        with Table.create(skirmish(rules), path, seed=1) as table:
            call = best_of(3, lambda: advise(table))
        command = [TILTDODGE, "advise", str(path)]
        whole = best_of(3, lambda: subprocess.run(command, check=True, capture_output=True))
    figure = f"{call:.2f} s, {whole:.2f} s as a command"
    report(f"Advice, 4 against 12, {rules}", figure, "1 s", whole <= 1)


def on_the_screen(name: str) -> None:
    """The odds of everything that is offered, on each of the first turns."""
    seconds, exact_ones, every = [], 0, 0
    with Table.create(load_scenario(name), seed=1) as table:
        while len(seconds) < TURNS and not table.status().over:
            found = option_odds(table)
            seconds.append(best_of(2, lambda: option_odds(table)))
            exact_ones, every = (
                exact_ones + sum(o.exact for o in found.values()),
                every + len(found),
            )
            table.auto(1)
    figure = f"{median(seconds) * 1000:.0f} ms, at worst {max(seconds) * 1000:.0f}"
    label = f"A turn's odds, {name} ({exact_ones} of {every} exact)"
    report(label, figure, "300 ms", max(seconds) <= 0.3)


def attacks_in(scenario: MechaScenario, paired: bool) -> Iterator[Matchup]:
    """Each model's weapons and bursts, and its largest volleys, at the first of its enemies."""
    units = scenario.build(Roller()).units
    for unit in {unit.blueprint.unit.mecha: unit for unit in units}.values():
        enemy = next(other for other in units if other.side.opposes(unit.side))
        shots = [
            f"{min(w.volley, w.loaded())} {w.name}" if w.missile else f"{w.name} {burst.name}"
            for w in unit.weapons
            for burst in w.bursts
        ]
        guns = [weapon.name for weapon in unit.weapons if weapon.shoots]
        for words in map(" and ".join, combinations(guns, 2)) if paired else shots:
            with suppress(IllegalOrderError):
                yield fresh_matchup(scenario, f"{unit.name} fire {words} at {enemy.name} range 10")


def weighed(matchups: Iterable[Matchup]) -> list[Odds]:
    """Against each legal defense, named as `odds --defense` names it."""
    return [matchup.against(text) for matchup in matchups for text in matchup.defenses()]


def exactness(label: str, rows: list[Odds], must: bool) -> None:
    sampled = [odds.sampled for odds in rows if not odds.exact]
    figure = f"{len(rows) - len(sampled)} of {len(rows)}"
    figure += f", up to {max(sampled):.2%} sampled" if sampled else ""
    report(f"Exact, {label}" + " (aim: all)" * (not must), figure, "all" * must, not sampled)


def which_are_exact() -> None:
    """Any roll on the critical table can set off three more, so that is held only to the aim."""
    for rules, name in SHOWCASES.items():
        plain = {"critical_hits": False} if rules == "new-combat" else {}
        rows = weighed(attacks_in(load_scenario(name, options=plain), False))
        exactness(rules + ", no critical table" * bool(plain), rows, True)
    road = load_scenario("hive-road")
    orders = [f"Vane fire 2 Ragnaroks at {name} range 10" for name in ("Trooper 1", "Inorganic")]
    rows = weighed(fresh_matchup(road, order) for order in orders)
    exactness("two Ragnaroks at larger Invid", rows, True)
    exactness("the critical table", weighed(attacks_in(load_scenario("furball"), False)), False)
    exactness("paired weapons", weighed(attacks_in(road, True)), False)


def in_a_large_fight() -> None:
    with Table.create(skirmish("frontiers", 7), seed=1) as table:
        # With as many playouts as the page asks for.
        chance = partial(win_chance, playouts=playouts_for(len(table.status().units)))
        for label, work in (("Advice", advise), ("The win chance", chance)):
            seconds = best_of(1, partial(work, table))
            report(f"{label}, 112 units", f"{seconds:.2f} s", "1 s", seconds <= 1)


def run() -> None:
    for name in bundled():
        if load_scenario(name).game == "mecha":
            on_the_screen(name)
    which_are_exact()
    in_a_large_fight()
    for attack in ATTACKS:
        exact(*attack)
    for rules, file in sets().items():
        if not file.add_on:
            advice(rules)
