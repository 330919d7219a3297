"""A sheet's skills, its style of hand to hand and its trainings."""

import re
from typing import Any

from tiltdodge.mecha.content.statblock.passage import Block, Passage, pattern, take_first
from tiltdodge.mecha.content.statblock.sheet.labels import HAND_TO_HAND, key_of
from tiltdodge.mecha.content.statblock.sheet.lines import Line
from tiltdodge.mecha.content.statblock.sheet.seats import machines, seats_named, trainings
from tiltdodge.mecha.content.statblock.words import BULLET, PROSE, name_from
from tiltdodge.mecha.engine.specs import ATTRIBUTES
from tiltdodge.names import fold

_STYLE = r"basic|expert|martial arts?|m\.?a\b\.?|assassin|commando"
_PERCENT = r"(?<![\d+/-])(?<!\+ )(\d{1,3})(?:%? ?/ ?\d{1,3})? ?%|(?<=[a-z]-)(\d\d)%"
_BARE = r"(?<![\w+-])(\d\d)(?=\W*$| \(\+)"
_STEP = r"\+ ?(\d\d?) ?%? ?(?:per|/|an?|each) ?(?:level|lvl|lv|l)\b\.?|\(\+(\d)%?\)"
_NEXT_SKILL = (
    r"(?:[,;\u00b7\u2022]|(?<=[%)])[ |.]+(?=(?-i:[A-Z]))|(?<=%) and |(?<=[a-z])\|(?=[a-z]))"
    r"(?![^()]{0,80}\))"
)
_NO_SKILL = r"\bsaves?\b|\bvs\b|coma|trust|intimidate|charm|impress|bonus|penalty|chance"
_LEAD = rf"\W*{BULLET}(?:\d\d?[.)] )?(?:and )?(?:.*\bskills?(?: of note)?(?: are| include|:) )?"
# The names under which the rules look for them.
_RULES_NAMES = {
    "Veritech piloting": r"pilot(?:ing)?\W+(?:mecha\W+)?(?:veritech|valkyrie)s?(?: fighters?)?",
    "Jet piloting": r"pilot(?:ing)?\W+jets?(?: fighters?| aircraft)?",
    "Destroid piloting": r"pilot(?:ing)?\W+(?:mecha\W+)?destroids?",
    "Reading sensors": r"(?:read )?sensory? (?:equip|instr)\w*\.?|read sensors",
    "Weapon systems": r"weapons? systems?",
    "Paired weapons": r"w\.?p\.?:? paired(?: weapons)?",
}
_LONGEST_NAME = 6
_MOST_SKILLS = 200


def read_training(block: Block, lines: list[Line], occ: str) -> dict[str, Any]:
    passages = [line.whole for line in lines]
    stated: dict[str, Any] = {}
    label = (
        rf"(?:{HAND_TO_HAND}(?: combat)?(?: type| style| skill)?|(?:combat|fighting) "
        rf"(?:style|skill))"
    )
    styled = rf"{label}[^\w\n]*({_STYLE})|({_STYLE}) (?:in )?{HAND_TO_HAND}|(martial art)(?:s|ist)"
    if found := take_first(passages, styled):
        style = fold(found[1] or found[2] or found[3])
        stated["hand_to_hand"] = style if style in ("basic", "expert") else "martial arts"
        if style in ("assassin", "commando"):
            block.guess(f"The rules have no {style} hand to hand, so martial arts is used.")
    trained: list[str] = []
    for piece in (piece for line in passages for piece in line.split(_NEXT_SKILL)):
        if piece.find(r"training|(?:mecha|robot|veritech) combat(?! bonus| stat)|\bmect\b"):
            known = _trainings(piece)
            trained += known
            if known and not piece.find(r"[+%]"):
                piece.use()
    if not trained and pattern(r"veritech.* pilot").search(occ):
        trained = ["veritech"]
        block.guess(f"{occ}: taken to have veritech training.")
    return stated | {"training": list(dict.fromkeys(trained)) or None}


def _trainings(words: Passage) -> list[str]:
    seats = [seat for found in words.find_all(machines()) for seat in seats_named([found[0]])]
    named = {"veritech" if fold(seat).startswith("vf") else fold(seat) for seat in seats}
    return [training for training in trainings() if fold(training) in named]


def read_skills(lines: list[Line]) -> dict[str, Any]:
    skills: dict[str, dict[str, Any]] = {}
    for line in lines:
        listed = line.subject == "skills"
        scored = any(entry.keys[0] in ATTRIBUTES for entry in line.entries)
        if listed or (line.subject == "self" and (not scored or line.whole.find("skills"))):
            for piece in line.body.split(_NEXT_SKILL):
                if len(skills) < _MOST_SKILLS and (skill := _skill(piece, listed)):
                    skills.setdefault(fold(skill["name"]), skill)
    piloting = skills.get("piloting", {}).get("percent")
    return {"skills": list(skills.values()), "piloting": piloting}


def _skill(piece: Passage, listed: bool) -> dict[str, Any] | None:
    """Only under a heading for skills can one do without a percentage."""
    lead = piece.begins(_LEAD)
    piece = piece.cut(lead.end() if lead else None)
    percent = piece.find(r"= ?(\d{1,3}) ?%") or piece.find(_PERCENT)
    percent = percent or (piece.find(_BARE) if listed else None)
    if not (percent or listed) or piece.find(_NO_SKILL if not listed else r"\bsaves?\b|:\W*\Z"):
        return None
    after = percent and percent.start() == piece.start
    words = piece.cut(percent.end()) if percent and after else piece
    end = words.find(r"(?: at| of)?[ :|=-]*(?:\(?\+|\(?(?<![\w-])\d+(?!\w)|(?<=-)\d+%)|\.\.\.")
    words = words.cut(end=end.start() if end else None)
    name = name_from(re.sub(r"\(([^()\d]*)\)", r"\1", str(words)))
    plain = len(name.split()) <= _LONGEST_NAME and not words.find(PROSE)
    if not (plain and words.find(r"[^\W\d]{2}")) or words.touched():
        return None
    if key_of(name) and not percent:
        return None
    words.use()
    ours = next((n for n, said in _RULES_NAMES.items() if pattern(said).fullmatch(name)), name)
    if fold(ours) != fold(name):
        piece.block.guess(f'"{name}" is the skill that the rules call {ours.lower()}.')
    skill: dict[str, Any] = {"name": ours}
    if percent:
        piece.use(percent)
        skill["percent"] = int(percent[1] or percent[2])
        if step := piece.cut(percent.end()).take(_STEP):
            skill["step"] = int(step[1] or step[2])
    return skill
