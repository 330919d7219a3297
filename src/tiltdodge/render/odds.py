"""Odds and advice as lines of plain text."""

from collections.abc import Mapping, Sequence

from tiltdodge.analysis.advice import Advice
from tiltdodge.analysis.attacks import Odds
from tiltdodge.analysis.dice import DiceOdds
from tiltdodge.analysis.estimates import share
from tiltdodge.render.charts import bar, columns, histogram, interval, percent
from tiltdodge.table.win_chances import Prospect

_HEADINGS = ("Hit", "Critical", "Destroyed", "Mean M.D.", "Damage taken")
_UNSEEN = 0.05
"""A margin, in percent or in M.D., of half the last digit that is ever shown."""
UNDEFENDED = "A masked target's defenses are not counted, and may stop it all."


def dice_lines(odds: DiceOdds) -> list[str]:
    mean = f"{odds.mean:,.1f}".removesuffix(".0")
    lines = [f"{odds.dice}: mean {mean}, from {odds.min:,} to {odds.max:,}"]
    if not odds.exact:
        lines.append(
            f"The chances are sampled from {odds.samples:,} rolls, each to within "
            f"{share(0.5, odds.samples).margin:.1%} (95% interval)."
        )
    return [*lines, "", *histogram("Total", odds.chances)]


def attack_lines(rows: Sequence[Odds]) -> list[str]:
    """One attack against each defense. Against only one, with the chart of its damage."""
    lines = [rows[0].order or "The attack, from where it stands", ""]
    lines += _table("Defense", {odds.defense: odds for odds in rows})
    if len(rows) == 1 and rows[0].damage:
        lines += ["", *histogram("M.D.", rows[0].damage)]
    idle = [odds.defense for odds in rows if not odds.defended and odds.defense.lower() != "none"]
    lines += [f'\n"{defense}" is never legal against this attack.' for defense in idle]
    return lines + _footnotes(rows)


def option_lines(options: Mapping[str, Odds]) -> list[str]:
    rows = {f"{text}  ({odds.defense})": odds for text, odds in options.items()}
    return _table("Order  (defense)", rows) + _footnotes(list(rows.values()))


def brief(odds: Odds) -> str:
    """For a button or a post: "62% to hit, 21.7 M.D., 4% to destroy"."""
    words = [f"{percent(odds.hit)} to {'hit' + _assumed(odds) if odds.order else 'be hit'}"]
    if odds.mean is not None:
        words.append(f"{odds.mean:,.1f} M.D. on average")
    elif odds.share is not None:
        words.append(f"{odds.share:.0%} of the damage")
    if odds.destroyed:
        words.append(f"{percent(odds.destroyed)} {'to destroy' if odds.order else 'fatal'}")
    about = any(is_rough(odds, name) for name in ("hit", "mean", "destroyed"))
    return "about " * about + ", ".join(words)


def is_rough(odds: Odds, name: str) -> bool:
    """Whether sampling leaves enough doubt in one figure to be worth a mark."""
    if odds.exact or getattr(odds, name) is None:
        return False
    estimate = odds.intervals.get(name)
    return estimate is None or estimate.margin * (1 if name == "mean" else 100) > _UNSEEN


def _assumed(odds: Odds) -> str:
    if odds.masked:
        return " if undefended"
    return f" against {' or '.join(odds.answers)}" * bool(odds.answers)


def advice_lines(advice: Advice) -> list[str]:
    rows = [("Option", "Wins", "95% interval", "Gain", "")]
    for choice in advice.options:
        gain = "usual" if choice.usual else f"{choice.gain.value:+.1%} ±{choice.gain.margin:.1%}"
        win = choice.win
        rows.append((choice.text, percent(win.value), interval(win), gain, bar(win.value, 10)))
    best = advice.options[0]
    verdict = (
        f'"{best.text}" is better than the usual choice.'
        if best.gain.low > 0
        else "Nothing is clearly better than the usual choice, which is the regular bot's."
    )
    return [
        f"{advice.unit}: how often {advice.side} wins, in {advice.playouts:,} playouts of each",
        "",
        *columns(rows, "<>>><"),
        "",
        verdict,
    ]


def history_lines(history: Sequence[Prospect]) -> list[str]:
    sides = list(dict.fromkeys(side for prospect in history for side in prospect.sides))
    rows = [("Step", "", *sides, sides[0])]
    for prospect in history:
        chances = [prospect.sides[s].value if s in prospect.sides else 0.0 for s in sides]
        rows.append((str(prospect.step), prospect.moment, *map(percent, chances), bar(chances[0])))
    return columns(rows, "><" + ">" * len(sides) + "<")


def _table(heading: str, rows: Mapping[str, Odds]) -> list[str]:
    cells = [
        (
            label,
            *(_figure(odds, name) for name in ("hit", "critical", "destroyed", "mean")),
            "" if odds.share is None else f"{odds.share:.0%}",
        )
        for label, odds in rows.items()
    ]
    return columns([(heading, *_HEADINGS), *cells], "<>>>>>")


def _figure(odds: Odds, name: str) -> str:
    value, estimate = getattr(odds, name), odds.intervals.get(name)
    if value is None:
        return ""
    if name == "mean":
        return f"{value:,.1f}" + (f" ±{max(0.1, estimate.margin):,.1f}" if estimate else "")
    return percent(value) + (f" ±{max(0.001, estimate.margin):.1%}" if estimate else "")


def _footnotes(rows: Sequence[Odds]) -> list[str]:
    samples = min((odds.samples for odds in rows if odds.samples), default=0)
    sampled = (
        f"A figure with ± is sampled, from {samples:,} runs or more; that is its 95% interval."
    )
    masked = "What would reveal a masked unit's figures is left out."
    most = max((odds.sampled for odds in rows), default=0.0)
    sampled += f" All but {percent(most)} of the outcomes were counted exactly." * (most < 0.5)
    notes = dict.fromkeys(note for odds in rows for note in odds.notes)
    lines = ["", sampled if samples else "These odds are exact.", *notes]
    lines += [UNDEFENDED] * any(odds.masked and odds.order for odds in rows)
    return lines + [masked] * any(odds.masked for odds in rows)
