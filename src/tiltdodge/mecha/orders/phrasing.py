"""Orders as players word them: "I launch a volley of four missiles at Pod 1, else Pod 2"."""

import re
from typing import NamedTuple

from tiltdodge import limits
from tiltdodge.core.english import digits
from tiltdodge.core.grammar import Reader
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import idioms, wording
from tiltdodge.mecha.orders.slots import Knows, Slots, fill
from tiltdodge.names import fold, hint

MOST_ORDERS = 200
MOST_FALLBACKS = 12
_SYNONYMS = dict.fromkeys(("shoot", "launch", "attack"), "fire")
_SYNONYMS |= dict.fromkeys(("mechamorph", "change", "switch"), "transform")
_ANYONE = re.compile(r"\b(?:any(?:one|body| enemy| other)?|(?:nearest|closest)(?: enemy)?)\b")
_JOINTS = re.compile(
    r"(?P<dead>\bif (?P<who>[^,;]{0,90}?)(?:'s | is | are )?(?:already )?"
    r"\b(?:dead|destroyed|down|gone)\b[,:]?(?: then\b)?)"
    r"|(?P<otherwise>\b(?:or else|else|otherwise|or|fallback)\b[,:]?)|;|\b(?:and )?then\b"
)
_TIMES = re.compile(
    r"^([0-9]{1,2}) ?[x\u00d7] |\s\(?(?:[x\u00d7] ?([0-9]{1,2})|([0-9]{1,2}) times)\)?$"
)
_SAME = re.compile(r"same(?: again)?|again|repeat|ditto")
_PRONOUNS = ("", "it", "that", "he", "she", "they", "target", "the target", "my target")
_EDGES = ' ,.!()"-'


class Choice(NamedTuple):
    order: Order
    anyone: bool = False
    """It is for the nearest enemy against whom it is legal, whichever target it names."""


Action = list[Choice]
"""An order, and those to fall back on if it cannot be carried out."""


def check_length(actions: list[Action]) -> None:
    if len(actions) > MOST_ORDERS:
        raise InputError(f"A unit can have at most {MOST_ORDERS} orders at a time.")


def retarget(order: Order, target: Unit) -> Order:
    slots = wording.words_of(order).keys() - {"others"}
    moved = fill(
        Order(order.move, order.unit),
        {slot: getattr(order, "choice" if "|" in slot else slot) for slot in slots},
    )
    aim = order.aim
    moved.target = target
    moved.aim = next((part for part in target.parts if aim and part.name == aim.name), None)
    return moved


class Phrasing:
    """Reads lines for one unit. The exact wording is tried first, so any name can be used."""

    def __init__(self, fight: Fight, unit: Unit, knows: Knows) -> None:
        self.unit = unit
        self.enemies = [u for u in fight.enemies(unit.side) if u.exists() and knows(u)]
        self._moves = fight.rules.maneuvers
        self._slots = Slots(fight, knows).readers
        self._verbs = {syntax.split()[0] for move in self._moves for syntax in move.syntax}
        self._public = [move.verb for move in self._moves if not move.for_gm]
        self._blows = {fold(weapon.name) for weapon in unit.weapons if weapon.melee}

    def verbs(self) -> set[str]:
        return self._verbs | self._blows | {*_SYNONYMS}

    def verb(self, word: str) -> str:
        """The plain form of a word that could begin an order, or else nothing."""
        forms = (word, word.removesuffix("s"), word.removesuffix("es"))
        return next((form for form in forms if form in self.verbs()), "")

    def exact(self, text: str) -> Order:
        reader = Reader(text, self._slots)
        for move in self._moves:
            for syntax in move.syntax:
                values = reader.read(syntax, 0, {"unit": self.unit})
                if values is not None:
                    return fill(Order(move, self.unit), values)
        raise reader.error()

    def extend(self, actions: list[Action], *wordings: str) -> list[Action]:
        """`actions` with a line added. The last of its `wordings` may be a loose one."""
        for text in wordings:
            try:
                return [*actions, [Choice(self.exact(text))]]
            except InputError:
                continue
        text, actions = fold(wordings[-1]), [[*action] for action in actions]
        if len(text) > limits.ORDER_TEXT:
            raise InputError(f"An order can have at most {limits.ORDER_TEXT:,} characters.")
        joints = list(_JOINTS.finditer(text))
        starts, ends = [0, *(j.end() for j in joints)], [*(j.start() for j in joints), len(text)]
        # Those that a fallback would join, and the joint that makes the next part one.
        latest, falls_back = actions[-1:], None
        for joint, start, end in zip([None, *joints], starts, ends, strict=True):
            if joint and joint.lastgroup:
                falls_back = joint
            part, times = _repeated(text[start:end].strip(" ,.!"))
            if not part:
                continue
            if falls_back is None:
                latest = [self._action(part, actions)]
                actions += latest
            else:
                for action in self._concerned(falls_back["who"] or "", latest, actions):
                    self.fall_back(action, part, action[-1].order)
            latest += [[*latest[0]] for _ in range(times - 1)]
            actions += latest[len(latest) - times + 1 :]
            falls_back = None
            check_length(actions)
        if falls_back is not None:
            raise InputError(f'Nothing follows "{falls_back[0]}".')
        return actions

    def fall_back(self, action: Action, text: str, order: Order) -> None:
        """Add other targets for `order`, or another order."""
        action += self._fallbacks(text.removesuffix(" instead"), order)
        if len(action) > MOST_FALLBACKS + 1:
            raise InputError(f'An order can have at most {MOST_FALLBACKS} fallbacks. Try "anyone".')

    def _fallbacks(self, text: str, order: Order) -> list[Choice]:
        plain = re.sub(r"^(?:(?:fire|shoot|switch|go) )?(?:at|to|for|target) ", "", fold(text))
        plain = plain.removeprefix("the ").strip(_EDGES)
        if order.target is not None:
            if _ANYONE.fullmatch(plain):
                return [Choice(order, anyone=True)]
            reader = Reader(plain, self._slots)
            if values := reader.read("{others}"):
                return [Choice(retarget(order, target)) for target in values["others"]]
            if not self.verb(re.split(r"\W", fold(text))[0]):
                raise reader.error()
        return [self._choice(text)]

    def _action(self, text: str, before: list[Action]) -> Action:
        return [*before[-1]] if before and _SAME.fullmatch(text) else [self._choice(text)]

    def _concerned(self, who: str, latest: list[Action], actions: list[Action]) -> list[Action]:
        """A fallback is for the order before it or, if it names a target, for all at that one."""
        if who.strip() not in _PRONOUNS:
            targets = [(action, action[-1].order.target) for action in actions]
            latest = [action for action, unit in targets if unit and fold(unit.name) == who.strip()]
        if not latest:
            raise InputError("A fallback must follow the order that it is for.")
        return latest

    def _choice(self, text: str) -> Choice:
        try:
            return Choice(self.exact(text))
        except InputError:
            first, _, rest = text.strip(_EDGES).partition(" ")
        verb = self.verb(first)
        if not verb:
            raise InputError(f'No order begins with "{first}".{hint(first, self._public)}')
        if verb in self._blows and verb not in self._verbs:
            verb, rest = "strike", f"{rest} with {verb}"
        text = f"{verb if verb in self._verbs else _SYNONYMS.get(verb, verb)} {rest}"
        text = idioms.plain(text, idioms.OF_ORDERS)
        anyone = _ANYONE.search(text) if self.enemies else None
        if anyone:
            text = text[: anyone.start()] + self.enemies[0].name + text[anyone.end() :]
        # "One" may be part of a weapon's name, or else a count.
        try:
            return Choice(self.exact(text), bool(anyone))
        except InputError:
            return Choice(self.exact(digits(text)), bool(anyone))


def _repeated(text: str) -> tuple[str, int]:
    """The text without its "x3", and how many times it counts."""
    text = re.sub(r"\btwice$", "2 times", text)
    text = re.sub(r"\w+ times$", lambda found: digits(found[0]), text)
    found = _TIMES.search(text)
    if found is None:
        return text.strip(_EDGES), 1
    return _TIMES.sub("", text, 1).strip(_EDGES), max(1, int(max(found.groups(""))))
