"""Exact odds beside icepool on the same attack, each from cold caches; and advice."""

import math
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from icepool import Die, d

from bench.measure import TILTDODGE, best_of, report, skirmish
from tiltdodge import Table, load_scenario, option_odds, win_chance
from tiltdodge.analysis.attacks import attack_odds
from tiltdodge.dice import spread
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import MechaScenario, read_scenario
from tiltdodge.table.mecha.odds import advise
from tiltdodge.web.fight.forecast import playouts_for

STRIKE, DODGE, ROLL = 3, 5, 3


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
    """The odds of every attack that the first unit is offered."""
    with Table.create(load_scenario(name), seed=1) as table:
        seconds, found = best_of(2, lambda: option_odds(table)), option_odds(table)
    figure = (
        f"{seconds * 1000:.0f} ms, {sum(o.exact for o in found.values())} of {len(found)} exact"
    )
    report(f"A turn's odds, {name}", figure, "300 ms", seconds <= 0.3)


def in_a_large_fight() -> None:
    with Table.create(skirmish("frontiers", 7), seed=1) as table:
        # With as many playouts as the page asks for.
        chance = partial(win_chance, playouts=playouts_for(len(table.status().units)))
        for label, work in (("Advice", advise), ("The win chance", chance)):
            seconds = best_of(1, partial(work, table))
            report(f"{label}, 112 units", f"{seconds:.2f} s", "1 s", seconds <= 1)


def run() -> None:
    for name in ("first-contact", "hold-the-line", "hive-road", "furball"):
        on_the_screen(name)
    in_a_large_fight()
    for attack in ATTACKS:
        exact(*attack)
    for rules, file in sets().items():
        if not file.add_on:
            advice(rules)
