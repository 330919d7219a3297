"""Simulations, comparisons and balance as lines of plain text."""

from collections.abc import Iterable
from statistics import fmean

from tiltdodge.analysis.balancing import Balance
from tiltdodge.analysis.comparison import Comparison
from tiltdodge.analysis.report import CharacterReport, Simulation, UnitReport, WeaponReport
from tiltdodge.analysis.usage import Use
from tiltdodge.analysis.variants import group_of
from tiltdodge.render.charts import bar, columns, histogram, interval, percent

USE_HEADINGS = ("Id", "Times a fight", "Share of fights")
_MOST_UNITS = 24
"""Past this, namesakes share a row."""


def simulation_lines(result: Simulation) -> list[str]:
    stopped = "interrupted after " if result.interrupted else ""
    rates = [(side, rate, result.wins[side]) for side, rate in result.win_rates.items()]
    rows = [
        (side, percent(rate.value), interval(rate), f"{count:,}", bar(rate.value))
        for side, rate, count in [*rates, ("Draws", result.draw_rate, result.draws)]
    ]
    lines = [
        f"{result.title}: {stopped}{result.fights:,} fights in {result.seconds:.2f} s "
        f"(seed {result.seed})",
        "",
        *columns([("Side", "Wins", "95% interval", "Fights", ""), *rows], "<>>><"),
    ]
    mission = (_objectives(result), _characters(result.characters))
    for section in (*mission, _length(result), _losses(result.units), _weapons(result.units)):
        lines += ["", *section] if section else []
    if result.usage is not None:
        lines += ["", *_uses("Move", result.usage.moves), "", *_uses("Rule", result.usage.rules)]
    return [*lines, "", *_tactics(result.units), *_examples(result)]


def comparison_lines(comparison: Comparison) -> list[str]:
    results = comparison.variants
    first = next(iter(results.values()))
    side, *others = first.wins
    rows = [("", f"{side} wins", "95% interval", *others, "Draws", "Length", "Losses", "")]
    for label, result in results.items():
        rate = result.win_rates[side]
        losses = sum(unit.destroyed.value for unit in result.units if unit.side == side)
        rows.append(
            (
                label,
                percent(rate.value),
                interval(rate),
                *(percent(result.win_rates[other].value) for other in others),
                percent(result.draw_rate.value),
                "" if result.length is None else f"{result.length.mean.value:.1f}",
                f"{losses:.1f}" if result.units else "",
                bar(rate.value, 20),
            )
        )
    fights = min(result.fights for result in results.values())
    same = all(result.fights == fights for result in results.values())
    return [
        f"{first.title}: {fights:,}{'' if same else ' or more'} fights each "
        f"(seed {comparison.seed})",
        "",
        *columns(rows, "<" + ">" * (len(others) + 5) + "<"),
        "",
        f"Length and losses (the units that {side} loses) are means for one fight.",
    ]


def balance_lines(result: Balance) -> list[str]:
    rows = [(result.vary.capitalize(), f"{result.side} wins", "95% interval", "Losses", "", "")]
    for value, fight in result.tried.items():
        win = fight.win
        cells = (percent(win.value), interval(win), f"{fight.losses:.1f}", fight.label)
        rows.append((str(value), *cells, bar(win.value, 20)))
    best = result.tried[result.best]
    what = f"{result.best} x {result.units}"
    if result.vary == "level":
        what = f"{result.units} at level {result.best}"
    missed = "" if result.reached else f"No {result.vary} gives {result.target:.0%}. "
    return [
        f"{missed}With {what}, {result.side} wins {percent(best.win.value)} of the time: "
        f"the nearest to {result.target:.0%}.",
        "",
        *columns(rows, ">>>><<"),
        "",
        *([f"With {what}:", *_characters(best.characters), ""] if best.characters else []),
        f"{best.fights:,} fights each (seed {result.seed}).",
    ]


def _objectives(result: Simulation) -> list[str]:
    rows = [
        (o.title + " (optional)" * o.optional, o.side, percent(o.met.value), interval(o.met))
        for o in result.objectives
    ]
    return columns([("Objective", "Side", "Met", "95% interval"), *rows], "<<>>") if rows else []


def _characters(characters: list[CharacterReport]) -> list[str]:
    rows = [(c.name, percent(c.shot_down.value), percent(c.dies.value)) for c in characters]
    return columns([("Character", "Shot down", "Dies"), *rows], "<>>") if rows else []


def _length(result: Simulation) -> list[str]:
    if result.length is None:
        return []
    period, chances = result.length.period, result.length.fights
    return [
        f"A fight lasts {result.length.mean.value:.1f} {period}s on average.",
        *histogram(f"Ends in {period}", {n: count / result.fights for n, count in chances.items()}),
    ]


def _losses(units: list[UnitReport]) -> list[str]:
    groups = grouped(units) if len(units) > _MOST_UNITS else [(u.name, [u]) for u in units]
    unknown = any(unit.pilot_unknown for unit in units)
    killed = any(unit.pilot_killed and unit.pilot_killed.value for unit in units) or not unknown
    left = any(unit.withdrew for unit in units)
    rows = [("Unit", "Side", "Destroyed", "Disabled", "Pilot killed", *["Withdrew"] * left, "")]
    for name, group in groups:
        destroyed = fmean(unit.destroyed.value for unit in group)
        disabled = fmean(unit.disabled for unit in group)
        deaths = [unit.pilot_killed.value for unit in group if unit.pilot_killed and killed]
        cells = [percent(disabled or None), percent(fmean(deaths) if deaths else None)]
        cells += [percent(fmean(unit.withdrew for unit in group) or None)] * left
        rows.append((name, group[0].side, percent(destroyed), *cells, bar(destroyed, 20)))
    note = "These rules do not say what becomes of the pilot of a destroyed mecha"
    note += ", so only certain deaths are counted." if killed else "."
    return columns(rows, "<<>>>" + ">" * left + "<") + [note] * unknown if units else []


def weapon_figures(units: list[UnitReport]) -> list[tuple[tuple[str, str], float, float | None]]:
    """For each group and weapon that was used: one unit's damage and ammunition in one fight."""
    arms: dict[tuple[str, str], list[WeaponReport]] = {}
    for name, group in grouped(units):
        for weapon in (weapon for unit in group for weapon in unit.weapons):
            arms.setdefault((name, weapon.name), []).append(weapon)
    figures = [
        (key, fmean(weapon.damage for weapon in kind), _mean(w.ammo_used for w in kind))
        for key, kind in arms.items()
    ]
    return [(key, damage, ammo) for key, damage, ammo in figures if damage or ammo]


def _weapons(units: list[UnitReport]) -> list[str]:
    used = weapon_figures(units)
    most = max((damage for _, damage, _ in used), default=0) or 1
    rows = [
        (*key, f"{damage:,.1f}", "" if ammo is None else f"{ammo:,.1f}", bar(damage / most, 20))
        for key, damage, ammo in used
    ]
    heading = ("Unit", "Weapon", "Damage", "Ammo used", "")
    return ["Each unit, in one fight:", *columns([heading, *rows], "<<>><")] if rows else []


def use_cells(use: Use) -> tuple[str, str, str, str]:
    if use.share == 0:
        return use.name, use.rule, "never", ""
    times = f"{use.per_fight:,.2f}" if use.per_fight >= 0.005 else "<0.01"
    return use.name, use.rule, times, percent(use.share)


def _uses(kind: str, uses: list[Use]) -> list[str]:
    return columns([(kind, *USE_HEADINGS), *map(use_cells, uses)], "<<>>")


def _tactics(units: list[UnitReport]) -> list[str]:
    kinds: dict[str, list[UnitReport]] = {}
    for unit in units:
        kinds.setdefault(unit.tactics, []).append(unit)
    if len(kinds) <= 1:
        return [f"Tactics assumed for every unit: {next(iter(kinds), 'regular bot')}."]
    return [
        f"Tactics assumed for {', '.join(name for name, _ in grouped(group))}: {tactics}."
        for tactics, group in kinds.items()
    ]


def _examples(result: Simulation) -> list[str]:
    firsts = [f"{side} wins fight {number:,}" for side, number in result.first_wins.items()]
    firsts += [f"fight {result.first_draw:,} is a draw"] if result.first_draw else []
    return [
        f"For example: {'; '.join(firsts)}.",
        f"To read one: tiltdodge replay SCENARIO NEW.fight --seed {result.seed} --number N",
    ]


def grouped(units: list[UnitReport]) -> list[tuple[str, list[UnitReport]]]:
    """Namesakes together, as "Pod x 9"."""
    groups: dict[tuple[str, str], list[UnitReport]] = {}
    for unit in units:
        groups.setdefault((group_of(unit.name), unit.side), []).append(unit)
    return [
        (f"{name} x {len(group)}" if len(group) > 1 else group[0].name, group)
        for (name, _), group in groups.items()
    ]


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
