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
from tiltdodge.mecha.orders import headings, idioms
from tiltdodge.mecha.orders.doubts import MOST_DOUBTS, Doubt
from tiltdodge.mecha.orders.likeness import ATTACK, ORDER, STORY, commands, likeness
from tiltdodge.mecha.orders.phrasing import REST, Phrasing
from tiltdodge.mecha.orders.plan import Plan
from tiltdodge.mecha.orders.slots import Knows
from tiltdodge.mecha.orders.standing import speaks_of_defense
from tiltdodge.names import fold

_LABEL = re.compile(
    r"(?:(?P<standing>standing(?: orders?)?|defen[sc]es?|reactions?|auto(?:matic)?(?:s| actions?)?)"
    r"|(?P<targets>(?:fallback|backup|secondary)s?(?: targets?)?|other targets)"
    r"|(?P<rest>(?:the )?rest(?: of (?:my|the) \w+)?|(?:all )?remaining(?: actions| attacks)?)"
    r"|(?P<ooc>ooc)|(?P<story>ic)|contingenc(?:y|ies)|plan b|(?:my )?(?:actions?|orders?|attacks?)"
    r")\s*(?::|$|- )\s*",
    re.IGNORECASE,
)
_KEYWORD = re.compile(r"\b(?:standing|defen[sc]es?|fallbacks?|rest|cancel|same|again|ooc)\b")
_TALK = re.compile(r'says?(?: ?:| ["\u201c])|checks? |rolls? [0-9]*d[0-9%]', re.IGNORECASE)
_SUBJECT = re.compile(r"(?:(?:i['\u2019]ll|i|she|he|will|then|next|finally),? )+", re.IGNORECASE)
_TERSE = 4
_WHOSE = "Whose orders are these?"


class Pasted:
    """A post as read. Each line is used, or is among the `doubts`, `warnings` or `story`."""

    def __init__(
        self, fight: Fight, post: str, units: list[Unit], knows: Callable[[Unit], Knows]
    ) -> None:
        """The post may speak for any of `units`. `knows` gives what each one's player knows."""
        self.plans: dict[Unit, Plan] = {}
        self.doubts: list[Doubt] = []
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
        self._title = ""
        """A line like a heading, though of no one, that has come since the latest action."""
        self._holding: Doubt | None = None
        """The doubtful heading that the lines are now under."""
        self._untold: list[str] = []
        """Story from before it was known whose post this is."""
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
            self._read(line)
            if len(self.doubts) > MOST_DOUBTS:
                raise InputError(f"More than {MOST_DOUBTS} of its lines cannot be read.")
        for plan in self.plans.values():
            # A melee may also be named at the foot of the post.
            if self._untaken and not plan.melee:
                plan.melee = self._melee if plan.unit is self._unit else self._melee_of_all
            plan.finish()

    def plan(self, unit: Unit) -> Plan:
        if unit not in self.plans:
            phrasing = Phrasing(self._fight, unit, self._knows(unit))
            self.plans[unit] = Plan(self._fight, phrasing, self.doubts)
        return self.plans[unit]

    def _read(self, line: PostLine) -> None:
        if line.text.startswith(COMMENT):
            return
        if line.aside:
            self.warnings.append(about(line, "quoted or struck out, so not read."))
            return
        if self._heading(line):
            return
        if self._holding is not None:
            self._holding.held.append(line.source)
            return
        named, text = self._named(line.text)
        label = _LABEL.match(text)
        kind = (label.lastgroup or "orders") if label else ""
        if label:
            text = text[label.end() :]
            self._in_standing = kind == "standing"
            self._unit = named or self._unit
        if not text:
            return
        unit, said = named or self._unit, idioms.as_check(text)
        cancels = fold(text).strip(".") == "cancel orders"
        if _TALK.match(said) and unit:
            self.talk.append((line, unit, said))
        elif kind == "story":
            self._tale(line._replace(text=text), False)
        elif not (cancels or kind in ("targets", "standing")):
            listed = line.listed or kind in ("orders", "rest")
            self._content(line._replace(listed=listed), named, text, kind)
        elif unit is None:
            self._hold(line, _WHOSE)
        elif cancels:
            self.plan(unit).cancels = True
        elif kind == "targets" and not fold(text).startswith("if "):
            self.plan(unit).targets.append(line._replace(text=text))
        elif kind == "targets":
            self.plan(unit).act(line, [text], 0)
        else:
            self.plan(unit).stand(text)

    def _heading(self, line: PostLine) -> bool:
        for unit, text in itertools.product(
            (*self._named_in_headings, None), (line.text, line.raw)
        ):
            heading = headings.read_heading(text, unit, loosely=not line.listed)
            if heading is None or self._is_more_than_names(heading):
                continue
            unit, now = unit and acting_for(unit), self._fight.melee
            if unit is None and not heading.melee and self._holding is not None:
                return True
            self._in_standing, self._title, self._holding = False, "", None
            if unit is not None:
                self._unit = unit if unit in self._units else None
            if unit is not None and self._unit is None:
                self._doubt(line.text, f"This post cannot give orders to {unit.name}.", [unit], 0)
            elif heading.melee not in (0, now, now + 1):
                reason = f"It is for melee {heading.melee}, and this is melee {now}."
                self._doubt(line.text, reason, [self._unit] if self._unit else self._units, now)
            elif unit is None:
                self._untaken = True
                self._melee = self._melee_of_all = heading.melee or self._melee
            else:
                self._untaken, self._melee = True, heading.melee or self._melee_of_all
            return True
        return False

    def _doubt(self, text: str, reason: str, units: list[Unit], melee: int) -> None:
        """The lines from here to the next heading wait for the GM."""
        readings = [unit.name + f", melee {melee}" * bool(melee) for unit in units[:4]]
        self._untaken = False
        self._holding = Doubt(text, reason, readings, "heading")
        self.doubts.append(self._holding)

    def _hold(self, line: PostLine, reason: str, unit: Unit | None = None) -> None:
        def unlikely(each: Unit) -> tuple[float, bool, bool]:
            words = re.findall(r"\w+", fold(self._title)) or [""]
            like = max(fuzz.ratio(word, fold(each.name), score_cutoff=60) for word in words)
            return -like, not each.player, bool(each in self.plans and self.plans[each].actions)

        units = [unit] if unit else sorted(self._units, key=lambda u: (*unlikely(u), u.id))
        melee = headings.melee_in(self._title) or self._melee
        self._doubt(self._title or line.text, reason, units, melee)
        self.doubts[-1].held += ["Standing orders:"] * self._in_standing + [line.source]

    def _is_more_than_names(self, heading: headings.Heading) -> bool:
        """As in "Ash (pass)" or "Wren: Dodge"; or it is only an enemy's name in the story."""
        unit, remarks = heading.unit, heading.remarks
        if unit is not None and unit not in self._units and not self._is_ally(unit):
            return True
        if unit is None or not remarks:
            return False
        lexicon = Phrasing(self._fight, unit, self._knows(unit)).lexicon
        return bool(
            any(
                word.value in lexicon.verbs
                for word in lexicon.words(remarks)
                if word.kind == "verb" and word.text.startswith(word.value)
            )
            or _KEYWORD.search(remarks)
            or speaks_of_defense(self._fight, remarks)
            or likeness(lexicon, remarks) >= ATTACK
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

    def _content(self, line: PostLine, named: Unit | None, text: str, label: str) -> None:
        unit = named or self._unit
        subject = _SUBJECT.match(text)
        bare = text[subject.end() :] if subject else text
        # With no unit to go by, any one's vocabulary will tell an order from story.
        plan = self.plan(unit or self._units[0])
        like = likeness(plan.phrasing.lexicon, bare)
        wordings = list(dict.fromkeys([self._named(line.raw)[1], text, bare]))
        # Only its subject shows that "Ash hit Pod 2" is past.
        wordings += [line.text] * bool(re.match(r"(?:\w+ )+?(?:hit|put|cut|let)\b", line.text))
        places = REST if label == "rest" else line.places
        # Under one unit's heading, a line that begins with another's name may well be about it.
        another = self._unit not in (None, unit)
        told = subject or not commands(plan.phrasing.lexicon, bare)
        if self._defends(line, plan, bare):
            if unit is None:
                self._hold(line, _WHOSE)
            else:
                plan.stand(bare)
        elif not line.listed and (
            (told and (self._has_list or another))
            or not (plan.reads(wordings, places) or like >= (ORDER if self._has_list else ATTACK))
        ):
            self._tale(line, like > STORY, label == "ooc")
        elif unit is None or (plan.actions and self._title and line.first):
            self._hold(line, _WHOSE)
        elif another and not self._is_ally(unit) and not unit.player and not plan.actions:
            self._title = ""
            self._hold(line, f"Is this an order for {unit.name}?", unit)
            self._holding = None
        elif plan.actions and self._melee and self._melee != (plan.melee or self._fight.melee):
            self._hold(line, f"{unit.name} can have orders for one melee at a time.", unit)
        else:
            plan.act(line, wordings, places)
            plan.melee = self._melee or plan.melee
            plan.story, self._untold = self._untold + plan.story, []
            self._unit, self._title, self._untaken, self._in_standing = unit, "", False, False

    def _defends(self, line: PostLine, plan: Plan, text: str) -> bool:
        """Whether the line is one of standing orders, readable or not."""
        if self._in_standing and line.listed and not plan.reads([text], line.places):
            return True
        if not speaks_of_defense(self._fight, text) or re.search(" at (?!least)", fold(text)):
            return False
        if self._in_standing:
            return plan.can_stand(text) or not plan.reads([text], line.places)
        if line.places or (plan.reads([text], 0) and not fold(text).startswith("keep")):
            return False
        terse = len(text.split()) <= _TERSE or re.search(r"[:;0-9]", text)
        return plan.can_stand(text) or (bool(line.listed or terse) and not plan.reads([text], 0))

    def _tale(self, line: PostLine, doubtful: bool, private: bool = False) -> None:
        allies = [u for u in self._named_in_headings if u is not self._unit and self._is_ally(u)]
        unsettles = headings.unsettles(line.text, allies)
        if unsettles or headings.is_title(line.text):
            self._title = line.text
        if unsettles:
            self._unit = None
        if doubtful:
            self.warnings.append(about(line, "taken as story, though it is much like an order."))
        else:
            self.story.append(line.text)
        if not (
            private or unsettles or re.match(r"\(\(|\(?ooc\b", fold(line.text)) or line.private
        ):
            (self.plan(self._unit).story if self._unit else self._untold).append(line.text)
