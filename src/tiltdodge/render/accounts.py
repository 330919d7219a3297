"""A few sentences on how each character has fared, for the head of a post."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiltdodge.core.english import listed, times
from tiltdodge.table.deeds import Deed


class _Attack(NamedTuple):
    deed: Deed
    harm: list[Deed]
    fallen: list[str]
    open: bool
    """It still waits for an answer."""


def account(name: str, deeds: list[Deed], waiting: bool) -> str:
    """The player's own story, then what the character did, and what was done to them."""
    story = [deed.text for deed in deeds if deed.unit == name and deed.kind == "story"]
    attacks = list(_attacks(deeds, waiting))
    said = [*_doings(name, deeds, attacks), *_sufferings(name, deeds, attacks)]
    said += [deed.text for deed in deeds if deed.unit == name and deed.kind in ("fall", "fate")]
    return " ".join(map(closed, [*story, *said]))


def closed(text: str) -> str:
    return text + "." * (not text.rstrip("\"'\u201d\u2019)").endswith((".", "!", "?", "\u2026")))


def _attacks(deeds: list[Deed], waiting: bool) -> Iterator[_Attack]:
    for at, deed in enumerate(deeds):
        if deed.kind == "attack":
            rest = (deeds[n] for n in range(at + 1, len(deeds)))
            after = [*itertools.takewhile(lambda d: not d.opens and d.kind != "attack", rest)]
            harm = [each for each in after if each.harm and each.unit != deed.unit]
            fallen = [each.unit for each in after if each.kind == "fall" and each.unit != deed.unit]
            yield _Attack(deed, harm, fallen, waiting and at + len(after) + 1 == len(deeds))


def _doings(name: str, deeds: list[Deed], attacks: list[_Attack]) -> Iterator[str]:
    came_of = {id(attack.deed): attack for attack in attacks}
    own = [d for d in deeds if d.unit == name and d.kind in ("attack", "move")]
    runs = [[*run] for _, run in itertools.groupby(own, lambda deed: deed.text)]
    for number, run in enumerate(runs):
        text = run[0].text + f" {times(len(run))}" * (len(run) > 1)
        if run[0].kind == "attack":
            text += _result([came_of[id(deed)] for deed in run])
        yield ("", "Then ", "Next, ")[number and 2 - number % 2] + text


def _result(run: list[_Attack]) -> str:
    hits, fallen = [a for a in run if a.harm], [name for a in run for name in a.fallen]
    if not hits:
        return "" if run[-1].open else ", to no effect"
    often = f"hitting {times(len(hits))} for" if len(run) > 1 else "doing"
    victims = "it" if fallen == [run[0].deed.target] else listed(fallen)
    harm = _total(deed for attack in hits for deed in attack.harm)
    return f", {often} {harm}" + f" and bringing {victims} down" * bool(fallen)


def _sufferings(name: str, deeds: list[Deed], attacks: list[_Attack]) -> Iterator[str]:
    met = [attack for attack in attacks if attack.deed.target == name and not attack.open]
    harm = [deed for deed in deeds if deed.unit == name and deed.harm]
    if met:
        foes = listed([*dict.fromkeys(attack.deed.unit for attack in met)])
        often = f" {times(len(met))}" * (len(met) > 1)
        upshot = f"and takes {_total(harm)}" if harm else "but comes to no harm"
        yield f"{name} is attacked{often} by {foes}, {upshot}"
    elif harm:
        yield f"{name} takes {_total(harm)}"


def _total(harm: Iterable[Deed]) -> str:
    sums: dict[str, int] = {}
    for deed in harm:
        sums[deed.measure] = sums.get(deed.measure, 0) + deed.harm
    return listed([f"{amount:,} {measure}" for measure, amount in sums.items()])
