"""Hand to hand: the blows that a block lists, and its bonuses."""

import re

from tiltdodge import limits
from tiltdodge.files.reading import convert
from tiltdodge.mecha.content.statblock.bursts import dice_of
from tiltdodge.mecha.content.statblock.figures import COUNT, DAMAGE, SPELLED, whole
from tiltdodge.mecha.content.statblock.passage import SENTENCE_END, Block, Match, Passage, pattern
from tiltdodge.mecha.content.statblock.words import KINDS, MODE, NATURAL, lowered, name_from
from tiltdodge.mecha.engine.modes import form_of
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import MechaSpec, PilotSpec, WeaponSpec

_STRIKES = f"{KINDS['blade']}|{KINDS['blow']}|{NATURAL}"
_NOT_A_NAME = (
    rf"{DAMAGE}|(?:\b(?:in|as) (?:an? )?)?{MODE}(?: mode)?|[^:]*:(?=.*(?:{_STRIKES}))"
    r"|\b(?:an?|the|does|do|inflicts?|is|damage)\b|[\u00b7\u2022]"
)
_LOOSE_ENDS = r"^(?:(?:for|per|from|with|and|or) )+|(?: (?:for|per|from|with|and|or))+$"
_STAT = (
    r"(?:strike|parry|(?:auto(?:matic)?|leap)[\s-]?dodge|dodge|initiative"
    r"|roll(?: with (?:an? )?(?:impact|punch|fall)"
    r"(?:(?:/|,? or |, | with an? )(?:impact|fall|explosion)){0,3})?)"
)
_BONUS = (
    rf"(?P<sign>[+-]) ?(?P<value>\d\d?)\s(?:(?:to|on)\s)?"
    rf"(?P<stats>{_STAT}(?:(?:,?\s(?:and|&)\s|,\s|/)(?:to\s)?{_STAT}(?!:? ?[+-] ?\d))*)"
)
_BONUS_AFTER = rf"(?P<stats>{_STAT}):?[ |]*(?P<sign>[+-]) ?(?P<value>\d\d?)"
_BONUS_IN_MODE = rf"(?<=[\s,])\+(?P<value>\d\d?)\s(?:in|as an?)\s(?P<mode>{MODE})"
_CONDITION = r"\s\(?(?:with|when|while|against|vs|if|in|at|using)\b"
_MORE = r"(?:additional|extra|more)\s"
_ATTACKS = (
    rf"(?P<adds>\+ ?|adds?\s)?(?P<count>{COUNT}|(?<=\+)\d)\s(?P<more>{_MORE})?"
    r"(?:hand.to.hand\s|melee\s)?(?:attacks?|actions?)(?:\sper\smelee(?: round)?)?"
    rf"|(?:attacks|actions)(?: per (?:melee(?: round)?|round))?:\s?"
    rf"(?P<plus>\+)?(?P<total>\d\d?\b|{SPELLED})"
)
_NOVICE_ATTACKS = 2
_LONGEST_NAME = 5


def read_blows(lines: list[Passage], modes: list[str]) -> list[WeaponSpec]:
    blows = []
    for line in lines:
        for figure, words in line.shares(DAMAGE, _STRIKES):
            bare = pattern(_NOT_A_NAME).sub(" ", name_from(words.plain))
            name = lowered(name_from(pattern(_LOOSE_ENDS).sub("", " ".join(bare.split()))))
            strike = words.find(_STRIKES)
            if strike and len(name.split()) > _LONGEST_NAME:
                name = lowered(strike[0])
            if strike and (dice := dice_of(figure, words)):
                for word in name.split():
                    words.take(rf"\b{re.escape(word)}")
                blade = words.find(KINDS["blade"])
                blow = WeaponSpec(
                    name=name or "blow", kind="blade" if blade else "blow", damage=dice
                )
                blow.modes = _modes_named(words, modes)
                blows.append(blow)
    return blows


def read_bonuses(block: Block, lines: list[Passage], mecha: MechaSpec) -> None:
    """They become the totals of its usual pilot. One that depends on anything stays unread."""
    totals: dict[str, int] = {}
    for line, sentence in ((one, each) for one in lines for each in one.split(SENTENCE_END)):
        # A higher grade of training replaces the first, and does not add to it.
        if totals and line.begins(r"\W*(?:advanced|elite)\b"):
            break
        if sentence.find(r"\blevels?\b(?! one| 1\b)") and not sentence.find(r"[+-]\d+ (?:to|on)"):
            continue
        _attacks(sentence, totals)
        for source in (_BONUS, _BONUS_AFTER)[:: -1 if sentence.find(rf"{_STAT}:") else 1]:
            for found, words in sentence.shares(source, MODE):
                if not block.used[found.start("value")]:
                    _bonus(found, words, totals, mecha)
        for found in sentence.find_all(_BONUS_IN_MODE) if sentence.find("dodge") else []:
            if form_of(found["mode"]) in mecha.modes:
                sentence.use(found)
                mecha.modes[form_of(found["mode"])].dodge = int(found["value"])
        for trait, source in (("autododge", r"auto(?:matic)?"), ("leap dodge", "leap")):
            named = rf"\b{source}[\s-]?dodge"
            explains = trait == "autododge" and line.begins(r"\W*leap[\s-]?dodge[.:]")
            if not (explains or sentence.find(r"\b(?:no|not|cannot)\b")) and sentence.take(named):
                mecha.traits = list(dict.fromkeys([*mecha.traits, trait]))
    for name, mode in mecha.modes.items():
        # A mode's bonus is listed in place of the usual one, and the rules add the two.
        if mode.dodge and totals.get("dodge"):
            mode.dodge -= totals["dodge"]
            block.guess(f"In {name} mode it dodges at {mode.dodge:+} more than its usual bonus.")
    if totals:
        mecha.pilot = convert(totals, PilotSpec)
        listed = ", ".join(f"{stat} {value}" for stat, value in totals.items())
        block.guess(f"Its bonuses go to its usual pilot, whom a scenario may replace: {listed}.")


def _attacks(sentence: Passage, totals: dict[str, int]) -> None:
    found = sentence.find(_ATTACKS)
    if found is None or "attacks" in totals or sentence.find(f"{DAMAGE}|counts as|uses"):
        return
    sentence.use(found)
    count = whole(found["count"] or found["total"])
    sentence.take(r"plus (?:those of )?the pilot(?:'s)?")
    if found["adds"] or found["more"] or found["plus"] or sentence.find(r"\bplus\b"):
        remark = f"Attacks per melee: its {count} more are added to a novice's {_NOVICE_ATTACKS}."
        sentence.block.guess(remark, "the pilot's own attacks")
        count += _NOVICE_ATTACKS
    totals["attacks"] = max(1, min(count, limits.ATTACKS))


def _bonus(found: Match, words: Passage, totals: dict[str, int], mecha: MechaSpec) -> None:
    value = int(found["sign"] + found["value"])
    after = words.cut(found.end()).split(r",|\+")[:1]
    near = words.cut(end=after[0].end) if after else words
    modes = _modes_named(near, list(mecha.modes))
    stats = [
        stat[0].casefold().split()[0] for stat in words.cut(*found.span("stats")).find_all(_STAT)
    ]
    if modes and stats == ["dodge"]:
        words.use(found)
        for mode in modes:
            mecha.modes[mode].dodge = value
    elif not near.find(rf"{MODE}|\blevel") and not words.cut(found.end()).begins(_CONDITION):
        plain = [stat for stat in stats if stat in STATS and stat not in totals]
        totals |= dict.fromkeys(plain, value)
        if plain == stats:
            words.use(found)


def _modes_named(words: Passage, modes: list[str]) -> list[str]:
    named = [found for found in words.find_all(MODE) if form_of(found[0]) in modes]
    for found in named:
        words.use(found)
    return list(dict.fromkeys(form_of(found[0]) for found in named))
