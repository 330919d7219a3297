"""What a post asks of one unit."""

from collections.abc import Sequence

from tiltdodge.core.markup import PostLine
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.orders.choices import Action, Choice
from tiltdodge.mecha.orders.doubts import Doubt
from tiltdodge.mecha.orders.phrasing import REST, Phrasing, Unsure
from tiltdodge.mecha.orders.standing import read_back


def turns_in_a_melee(fight: Fight, phrasing: Phrasing) -> int:
    """At most. A unit may be offered a turn twice in a module without spending anything (PC-7)."""
    return phrasing.unit.attacks() + 2 * fight.rules.sequence.modules


class Plan:
    def __init__(self, fight: Fight, phrasing: Phrasing, doubts: list[Doubt]) -> None:
        """What cannot be read is added to `doubts`, which are the whole post's."""
        self.phrasing, self.unit = phrasing, phrasing.unit
        self.actions: list[Action] = []
        self.lines: list[PostLine] = []
        """The line of each action."""
        self.melee = 0
        """The one that the heading above its actions names, if any."""
        self.lasts: PostLine | None = None
        """The line whose order is for all the unit's remaining turns."""
        self.keeps = 0
        """Actions that are saved for defense."""
        self.standing = ""
        self.targets: list[PostLine] = []
        self.cancels = False
        self.story: list[str] = []
        self._fight, self._doubts = fight, doubts
        self._defenses: list[str] = []

    def reads(self, wordings: list[str], places: int) -> bool:
        """Whether the line is an order for certain. A stunt is not: any words would make one."""
        try:
            read = self.phrasing.extend(self.actions, *wordings, places=places)
        except InputError:
            return False
        return all(each[0].order.move.verb != "try" for each in read.actions[len(self.actions) :])

    def act(self, line: PostLine, wordings: list[str], places: int) -> None:
        try:
            read = self.phrasing.extend(self.actions, *wordings, places=places)
        except InputError as error:
            readings = error.readings if isinstance(error, Unsure) else []
            self.put_to_gm(line, str(error), readings, places)
            return
        if self.lasts and len(read.actions) > len(self.actions):
            self.put_to_gm(line, "An order above takes every action.", wordings[-1:], places)
            return
        self.lines += [line] * (len(read.actions) - len(self.actions))
        self.actions, self.keeps = read.actions, self.keeps + read.keeps
        self.lasts = line if read.lasts else self.lasts

    def question(self, line: PostLine, reason: str) -> None:
        """Put a line that was read to the GM after all."""
        mine = [at for at, each in enumerate(self.lines) if each is line]
        self._doubts.append(
            Doubt(
                line.text,
                reason,
                unit=self.unit.id,
                places=REST if line is self.lasts else line.places,
            )
        )
        for at in mine:
            self.actions[at][0] = self.actions[at][0]._replace(doubt=len(self._doubts))

    def can_stand(self, text: str) -> bool:
        # A condition may have its defenses on the next line.
        return self._fault([*self._defenses, text + " none" * text.endswith(":")]) is None

    def stand(self, text: str) -> None:
        self._defenses.append(text)

    def finish(self) -> None:
        for line in self.targets:
            try:
                self.actions = self.phrasing.fall_back(self.actions, line.text)
            except InputError as error:
                self.put_to_gm(line, str(error))
        # With a clause left out they would be other orders, so all of them wait.
        if (fault := self._fault(self._defenses)) is None:
            self.standing = _joined(self._defenses)
            return
        sound: list[str] = []
        for clause in _joined(self._defenses).split("; "):
            sound += [clause] * (self._fault([*sound, clause]) is None)
        readings = [_joined(sound)] * bool(sound)
        doubt = Doubt(_joined(self._defenses), fault, readings, "standing orders", self.unit.id)
        self._doubts.append(doubt)

    def _fault(self, defenses: list[str]) -> str | None:
        try:
            read_back(self._fight, self.unit, _joined(defenses))
        except InputError as error:
            return str(error)
        return None

    def put_to_gm(
        self, line: PostLine, reason: str, readings: Sequence[str] = (), places: int = 0
    ) -> None:
        """The likeliest reading keeps the line's place, and takes the fallbacks that follow."""
        self._doubts.append(Doubt(line.text, reason, [*readings], unit=self.unit.id, places=places))
        try:
            likely = self.phrasing.extend(
                [], readings[0] if readings else "", places=places
            ).actions
        except InputError:
            likely = []
        marked = [
            [first._replace(doubt=len(self._doubts)), *others]
            for first, *others in likely or [[Choice(self.phrasing.exact("pass"))]]
        ]
        self.actions += marked
        self.lines += [line] * len(marked)


def _joined(defenses: list[str]) -> str:
    return "; ".join(defenses).replace(":; ", ": ")
