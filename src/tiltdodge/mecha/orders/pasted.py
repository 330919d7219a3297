"""Finds a melee's orders in a player's post, among the story. docs/posts.md gives the rules."""

import itertools
import re
from collections.abc import Callable

from rapidfuzz import fuzz

from tiltdodge.core.markup import COMMENT, PostLine, about, post_lines
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.on_foot import acting_for
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import headings
from tiltdodge.mecha.orders.phrasing import Action, Phrasing, check_length
from tiltdodge.mecha.orders.slots import Knows
from tiltdodge.mecha.orders.standing import read_back, speaks_of_defense
from tiltdodge.names import fold

_LABEL = re.compile(
    r"(?:(?P<standing>standing(?: orders?)?|defen[sc]es?|auto(?:matic)?(?:s| actions?)?)"
    r"|(?P<targets>fallbacks?(?: targets?)?|other targets)"
    r"|(?P<rest>(?:the )?rest|remaining actions)"
    r"|(?:my )?(?:actions|orders)|ooc)\s*(?::|$|- )\s*",
    re.IGNORECASE,
)
_KEYWORD = re.compile(r"\b(?:standing|defen[sc]es?|fallbacks?|rest|cancel|same|again|ooc)\b")
_TALK = re.compile(r'says?(?: ?:| ["\u201c])|checks? |rolls? [0-9]*d[0-9%]', re.IGNORECASE)
_SUBJECT = re.compile(r"(?:i'll|i will|i|she|he|they|will|then|next|finally),? ")
_STORY, _DOUBTFUL, _ATTACK, _ORDER = range(4)
# Lengths of a line, in words.
_TERSE, _SHORT = 4, 24
_WHOSE = "Whose order is this? Put the unit's name on a line above it."


class _UnplacedError(InputError):
    """The line is an order, but it is not clear for whom or for when."""


class Plan:
    """What a post asks of one unit."""

    def __init__(self, phrasing: Phrasing) -> None:
        self.phrasing = phrasing
        self.actions: list[Action] = []
        self.lines: list[PostLine] = []
        """The line of each action."""
        self.melee = 0
        """The one that the heading above its actions names, if any."""
        self.stated = 0
        """How many of the actions were spelled out, and not filled in for "Rest:"."""
        self.standing: list[str] = []
        self.targets: list[PostLine] = []
        self.cancels = False


class Pasted:
    """A post as read. Each line is used, or is among the `problems`, `warnings` or `story`."""

    def __init__(
        self, fight: Fight, post: str, units: list[Unit], knows: Callable[[Unit], Knows]
    ) -> None:
        """The post may speak for any of `units`. `knows` gives what each one's player knows."""
        self.plans: dict[Unit, Plan] = {}
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self.story: list[str] = []
        self.talk: list[tuple[PostLine, Unit, str]] = []
        """Lines that look like speech, a check or free dice, which take no action."""
        self._fight, self._knows = fight, knows
        self._units = sorted(units, key=lambda unit: -len(unit.name))
        self._unit = units[0] if len(units) == 1 else None
        self._in_standing = False
        self._melee = self._melee_of_all = 0
        """That of the latest heading, and that of the latest which names no unit."""
        self._untaken = False
        """No action has come since the latest heading."""
        self._titled = False
        """A line like a heading, though of no one, has come since the latest action."""
        known = knows(units[0])
        self._named_in_headings = sorted(
            (unit for unit in fight.units if unit in units or known(unit)),
            key=lambda unit: -len(unit.name),
        )
        lines = post_lines(post)
        self._has_list = any(
            line.listed and not speaks_of_defense(fight, line.text) for line in lines
        )
        for line in lines:
            try:
                self._read(line)
            except InputError as error:
                self.problems.append(about(line, error))
        for plan in self.plans.values():
            self._finish(plan)

    def _plan(self, unit: Unit | None) -> Plan:
        if unit is None:
            raise InputError(_WHOSE)
        if unit not in self.plans:
            self.plans[unit] = Plan(Phrasing(self._fight, unit, self._knows(unit)))
        return self.plans[unit]

    def _read(self, line: PostLine) -> None:
        if line.text.startswith(COMMENT):
            return
        if line.aside:
            self.warnings.append(about(line, "quoted or struck out, so not read."))
            return
        if self._heading(line):
            return
        unit, text = self._named(line.text)
        label = _LABEL.match(text)
        if label:
            text = text[label.end() :]
            self._in_standing = label.lastgroup == "standing"
            self._unit = unit or self._unit
        if not text:
            return
        if _TALK.match(text) and (speaker := unit or self._unit):
            self.talk.append((line, speaker, text))
        elif fold(text).strip(".") == "cancel orders":
            self._plan(unit or self._unit).cancels = True
        elif label and label.lastgroup == "targets":
            self._plan(self._unit).targets.append(line._replace(text=text))
        elif label and label.lastgroup == "standing":
            self._stand(self._plan(self._unit), text)
        else:
            rest = label is not None and label.lastgroup == "rest"
            listed = line.listed or (label is not None and fold(label[0])[:3] != "ooc")
            self._content(line._replace(listed=listed), unit, text, rest)

    def _heading(self, line: PostLine) -> bool:
        for unit, text in itertools.product(
            (*self._named_in_headings, None), (line.text, line.raw)
        ):
            heading = headings.read_heading(text, unit, loosely=not line.listed)
            if heading is None or self._is_more_than_names(heading):
                continue
            unit = unit and acting_for(unit)
            if unit is None:
                self._melee = self._melee_of_all = heading.melee or self._melee
            else:
                self._melee = heading.melee or self._melee_of_all
            self._in_standing, self._titled, self._untaken = False, False, True
            if unit is not None:
                self._unit = unit if unit in self._units else None
            if unit is not None and self._unit is None:
                raise InputError(f"This post cannot give orders to {unit.name}.")
            if heading.melee not in (0, now := self._fight.melee, now + 1):
                raise InputError(f"It is for melee {heading.melee}, and this is melee {now}.")
            return True
        return False

    def _is_more_than_names(self, heading: headings.Heading) -> bool:
        """As in "Ash (pass)" or "Wren: Dodge"; or it is only an enemy's name in the story."""
        unit, remarks = heading.unit, heading.remarks
        if unit is not None and unit not in self._units and not self._is_ally(unit):
            return True
        if unit is None or not remarks:
            return False
        phrasing = Phrasing(self._fight, unit, self._knows(unit))
        return bool(
            any(map(phrasing.verb, re.findall(r"\w+", remarks)))
            or _KEYWORD.search(remarks)
            or speaks_of_defense(self._fight, remarks)
            or _likeness(phrasing, remarks) >= _ATTACK
        )

    def _is_ally(self, unit: Unit) -> bool:
        return any(unit.side is own.side for own in ([self._unit] if self._unit else self._units))

    def _named(self, text: str) -> tuple[Unit | None, str]:
        """The unit with whose name the line begins, and the rest of it."""
        names = [(unit.name, unit) for unit in self._units]
        names += [(unit.machine.name, unit) for unit in self._units if unit.machine]
        for name, unit in names:
            if fold(text[: len(name)]) == fold(name) and (
                found := re.match(r"(?:['\u2019]s)?[:,]? (?:- )?", text[len(name) :])
            ):
                return unit, text[len(name) + found.end() :]
        return None, text

    def _content(self, line: PostLine, named: Unit | None, text: str, rest: bool) -> None:
        unit = named or self._unit
        bare = fold(text)
        subject = _SUBJECT.match(bare)
        bare = bare[subject.end() :] if subject else bare
        # With no unit to go by, any one's vocabulary will tell an order from story.
        phrasing = self._plan(unit or self._units[0]).phrasing
        first = re.split(r"\W", bare.lstrip("(\"'"))[0]
        told = subject or phrasing.verb(first) not in ("", first) or bare.startswith('"')
        # Any words at all make a stunt, so one has to be listed as an action.
        if phrasing.verb(first) == "try" and not line.listed:
            self._tale(line, not self._has_list)
            return
        if told and not line.listed and (self._has_list or self._unit not in (None, unit)):
            self._tale(line, _likeness(phrasing, bare) > _STORY)
            return
        try:
            self._act(self._plan(unit), line, [self._named(line.raw)[1], text, bare], rest)
        except _UnplacedError:
            raise
        except InputError:
            defends = speaks_of_defense(self._fight, bare) and not re.search(" at (?!least)", bare)
            if defends or (self._in_standing and line.listed):
                self._defend(line, unit, bare if subject else text)
                return
            likeness = _likeness(phrasing, bare)
            orphan = unit is None and first in phrasing.verbs()
            if line.listed or orphan or likeness >= (_ORDER if self._has_list else _ATTACK):
                raise
            self._tale(line, likeness > _STORY)
        else:
            self._unit = unit
        self._in_standing = False

    def _act(self, plan: Plan, line: PostLine, wordings: list[str], rest: bool) -> None:
        before, now = len(plan.actions), self._fight.melee
        actions = plan.phrasing.extend(plan.actions, *dict.fromkeys(wordings))
        if len(actions) == before and line.places:
            raise InputError("Write it as an order with a fallback: fire ... at A, else B.")
        # A unit may be offered a turn twice in a module without spending anything (PC-7).
        turns = plan.phrasing.unit.attacks() + 2 * self._fight.rules.sequence.modules
        places = turns if rest else line.places
        if len(actions) == before + 1:
            actions += [[*actions[-1]] for _ in range(places - 1)]
        check_length(actions)
        if before and self._titled and line.first:
            self._titled = False
            raise _UnplacedError(_WHOSE)
        if before and self._melee and self._melee != (plan.melee or now):
            raise _UnplacedError(
                f"{plan.phrasing.unit.name} can have orders for one melee at a time."
            )
        plan.actions, plan.melee = actions, self._melee or plan.melee
        self._titled = self._untaken = False
        plan.lines += [line] * (len(actions) - before)
        plan.stated = plan.stated if rest else len(actions)

    def _defend(self, line: PostLine, unit: Unit | None, text: str) -> None:
        if line.places and not self._in_standing:
            raise InputError('A defense takes no turn. Put it after "Standing orders:".')
        try:
            self._stand(self._plan(unit), text)
        except InputError:
            terse = len(text.split()) <= _TERSE or re.search(r"[:;0-9]", text)
            if self._in_standing or line.listed or terse:
                raise
            self._tale(line, True)

    def _stand(self, plan: Plan, text: str) -> None:
        # A condition may have its defenses on the next line.
        whole = "; ".join([*plan.standing, text]) + " none" * text.endswith(":")
        read_back(self._fight, plan.phrasing.unit, whole)
        plan.standing.append(text)

    def _tale(self, line: PostLine, doubtful: bool) -> None:
        allies = [u for u in self._named_in_headings if u is not self._unit and self._is_ally(u)]
        self._titled = self._titled or headings.is_title(line.text)
        if headings.unsettles(line.text, allies):
            self._unit = None
        if doubtful:
            self.warnings.append(about(line, "taken as story, though it is much like an order."))
        else:
            self.story.append(line.text)

    def _finish(self, plan: Plan) -> None:
        # A melee may also be named at the foot of the post.
        if self._untaken and not plan.melee:
            plan.melee = self._melee if plan.phrasing.unit is self._unit else self._melee_of_all
        aimed = [action for action in plan.actions if action[0].order.target is not None]
        for line in plan.targets:
            parts = filter(str.strip, re.split(r",|\b(?:then|or|else)\b", fold(line.text)))
            try:
                for part, action in itertools.product(parts, aimed):
                    plan.phrasing.fall_back(action, part.strip(), action[0].order)
            except InputError as error:
                self.problems.append(about(line, error))
        if plan.standing and plan.standing[-1].endswith(":"):
            self.problems.append(f'"{plan.standing[-1]}" has no defense after it.')


def _likeness(phrasing: Phrasing, text: str) -> int:
    """How much a line that cannot be read is like an order."""
    words = re.findall(r"\w+", text) or [""]
    kit = [fold(weapon.name) for weapon in phrasing.unit.weapons]
    kit += [mode.name for mode in phrasing.unit.modes if mode.name]
    armed = any(name.removesuffix("s") in text for name in kit)
    # A gun pod is no Pod.
    for name in kit:
        text = text.replace(name, "")
    others = set(re.findall(r"\w+", text))
    aimed = any(fold(enemy.name).split()[0] in others for enemy in phrasing.enemies)
    commands = any(fuzz.ratio(words[0], verb) >= 75 for verb in phrasing.verbs())
    imperative = words[0] in phrasing.verbs() and '"' not in text
    terse = imperative and (len(words) <= _TERSE or re.search("[0-9]", text))
    if terse or (commands and (armed or aimed) and len(words) <= _SHORT):
        return _ORDER
    acts = any(map(phrasing.verb, words))
    if armed and aimed and (acts or len(words) <= _SHORT // 2):
        return _ATTACK
    return _DOUBTFUL if imperative or (acts and (armed or aimed)) else _STORY
