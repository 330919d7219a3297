"""What a footnote says of a part: how hard it is to hit, and what its loss does."""

from typing import Any

from tiltdodge.files.reading import convert
from tiltdodge.mecha.content.statblock.passage import SENTENCE_END, Passage
from tiltdodge.mecha.engine.specs import LossSpec

LOSS = (
    r"\b(?:destr(?:oy\w*|uction)|deplet\w+|los(?:es?|ing|s|t)|gone|without(?! penalty)|at zero"
    r"|knock\w* out|reduced to (?:0|zero)|shot (?:off|away))\b"
)
_AIMING = r"\b(?:called|small|difficult|hard to|tiny|aim)"
_MINUS = r"(?<![\w-])(?:-\s?|minus )(\d\d?)\b(?! ?%)"
_STAT = r"\b(?:strike|parry|dodge|roll|initiative)\b"
_PENALTY = (
    rf"{_MINUS}\s(?:penalty\s)?(?:(?:to|on)\s)?"
    rf"(?:(?P<all>all (?:combat )?(?:rolls|bonuses))|(?:{_STAT}(?:,? and |, | ?/ ?"
    rf"| or )?(?:to )?)+)"
)
_FEWER_ATTACKS = r"(?:-|loses? |lose )(1|2|one|two) (?:melee )?(?:attack|action)"
_PILOTING = r"-\s?(\d\d?)% (?:to|on) (?:all )?pilot"
_SLOWER = r"speed[a-z ]{0,25}?(?:(by|to) (\d\d)%|hal(?:f|ved))|hal(?:f|ves)[a-z' ]{0,15} speed"
_MACHINE = r"(?:mecha?|unit|robot|machine|vehicle|craft|ship|pod|creature|invid)"
_KILLS = (
    r"\bkill(?:s|ing)? (?:\w+ ){0,2}(?:pilot|crew|occupant)|(?:pilot|crew) (?:is \w* ?killed|dies)"
)
_DESTROYS = (
    rf"(?:destroys|will destroy|kills?|shuts? down|disables?) the (?:entire "
    rf"|whole )?{_MACHINE}\b(?!')"
    rf"|shuts? (?:it|the {_MACHINE}) down|{_MACHINE} (?:is destroyed|explodes|shuts down)"
)
_CANNOT = r"(?:no(?: more| longer)?|cannot|can't|unable to|prevents?|ends?|eliminates?|knocks? out)"
_BANS = {
    "lock": r"radar|targeting|lock(?:.on)?",
    "flight": r"fl(?:y|ying|ight)",
    "leaping": r"(?:leap|jump)(?:s|ing)?",
}
_SLOWED_BY_ROLE = ("leg", "wing", "thruster")


def aiming_penalty(note: Passage, name: str) -> int:
    """Of several, as at rest and in flight, the first. One that follows a loss is no such thing."""
    if not note.find(_AIMING) and note.find(LOSS):
        return 0
    sentences = [each for each in note.split(SENTENCE_END) if _is_of_aiming(each, note)]
    figures = [int(found[1]) for each in sentences for found in each.find_all(_MINUS)]
    if not figures or not note.find(r"strike|\bhit\b|called"):
        return 0
    if rest := [f"-{figure}" for figure in figures[1:] if figure != figures[0]]:
        note.block.guess(f"{name}: -{figures[0]} to aim at it is used, and not {', '.join(rest)}.")
    return figures[0]


def _is_of_aiming(sentence: Passage, note: Passage) -> bool:
    """A sentence that names neither subject goes on with the last that was named."""
    minus = sentence.find(_MINUS)
    before = note.cut(end=minus.start() if minus else sentence.end)
    subjects = before.find_all(f"(?P<loss>{LOSS}(?: th\\w+ \\w+)?)|{_AIMING}")
    return not (subjects and subjects[-1]["loss"])


def loss(note: Passage, name: str, role: str) -> LossSpec | None:
    """Only what does not already follow from the part's role."""
    sentences = [each for each in note.split(SENTENCE_END) if not _is_of_aiming(each, note)]
    effects: dict[str, Any] = {}
    for sentence in sentences if role != "main body" else []:
        if sentence.find(r"\b(?:both|all (?:\w+ )?(?:are|of)|chance|may|might)\b|(?:not|n't) kill"):
            note.block.guess(f'{name}: "{sentence}" is left to the GM.')
        else:
            effects = _effects(sentence, role) | effects
    if effects:
        note.block.guess(f"{name}: its loss is taken to mean {_in_words(effects)}.")
    return convert(effects, LossSpec) if effects else None


def _effects(sentence: Passage, role: str) -> dict[str, Any]:
    changes: dict[str, int] = {}
    for found in sentence.find_all(_PENALTY):
        named = [stat[0].casefold() for stat in sentence.cut(*found.span()).find_all(_STAT)]
        stats = ["strike", "parry", "dodge"] if found["all"] else named
        changes = dict.fromkeys(stats, -int(found[1])) | changes
    if fewer := sentence.find(_FEWER_ATTACKS):
        changes["attacks"] = -1 if fewer[1].casefold() in ("1", "one") else -2
    if piloting := sentence.find(_PILOTING):
        changes["piloting"] = -int(piloting[1])
    bans = [ban for ban, words in _BANS.items() if sentence.find(_banned(words))]
    effects: dict[str, Any] = {
        "changes": changes,
        "bans": [ban for ban in bans if ban == "lock" or role not in _SLOWED_BY_ROLE],
        "kills_pilot": bool(sentence.find(_KILLS)),
        "destroys": bool(sentence.find(_DESTROYS)),
    }
    if role not in _SLOWED_BY_ROLE and (slower := sentence.find(_SLOWER)):
        share = int(slower[2] or 50)
        effects["speed"] = 100 - share if (slower[1] or "").casefold() == "by" else share
    return {key: value for key, value in effects.items() if value}


def _banned(words: str) -> str:
    return (
        rf"\b{_CANNOT} (?:[\w,]+ ){{0,4}}(?:{words})\b"
        rf"|\b(?:{words}) (?:\w+ ){{0,3}}(?:impossible|lost|destroyed|knocked out)"
    )


def _in_words(effects: dict[str, Any]) -> str:
    said = [f"{stat} {change}" for stat, change in effects.get("changes", {}).items()]
    said += [f"no {ban}" for ban in effects.get("bans", [])]
    said += [f"{effects['speed']}% of its speed"] if "speed" in effects else []
    said += ["the pilot's death"] if "kills_pilot" in effects else []
    said += ["the end of the mecha"] if "destroys" in effects else []
    return ", ".join(said)
