"""The GM's part in play by post: doubtful lines, players' own rolls, and the deadline."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.dice.roller import NOBODY
from tiltdodge.errors import IllegalOrderError, InputError, StaleAnswerError
from tiltdodge.mecha.engine.circumstances import actions_left
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import wording
from tiltdodge.mecha.orders.choices import Action, Choice, Pick, all_worded, retarget
from tiltdodge.mecha.orders.doubts import Doubt
from tiltdodge.mecha.orders.notes import without_notes
from tiltdodge.mecha.orders.phrasing import Phrasing
from tiltdodge.mecha.orders.plan import turns_in_a_melee
from tiltdodge.mecha.table import posted, terms
from tiltdodge.mecha.table.filings import wishes
from tiltdodge.mecha.table.queues import Filing, Queue, Wish, known_to
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.mecha.table.terms import Terms
from tiltdodge.table.pasting import Receipt
from tiltdodge.table.reading import check_text
from tiltdodge.table.sight import GM
from tiltdodge.table.table import Table


class DoubtView(Struct):
    id: int
    about: str
    """Such as "Ash's order"."""
    line: str
    reason: str
    readings: list[str]
    held: list[str]

    def lines(self) -> list[str]:
        head = f'{self.id}. {self.about}, "{self.line}": {self.reason}'
        likely = [
            f"   {'Or' if n else 'Likeliest'}: {text}" for n, text in enumerate(self.readings)
        ]
        return [head, *(f"   | {line}" for line in self.held), *likely]


def doubts(table: Table) -> list[DoubtView]:
    """The lines that wait for the GM. Only the GM may be shown them."""
    with table.session() as present:
        if not isinstance(referee := present.referee, MechaReferee):
            return []
        units = referee.game.units
        return [
            DoubtView(
                doubt.id,
                "A heading" if doubt.unit == NOBODY else f"{units[doubt.unit].name}'s {doubt.kind}",
                *(doubt.line, doubt.reason, doubt.readings, doubt.held),
            )
            for doubt in referee.queues.tray.doubts
        ]


def settle(table: Table, id: int, reading: str | None = None, line: str | None = None) -> Receipt:
    """Say how a line is read: by default in the likeliest way, and with "" not at all.

    With `line`, the doubt has to be about that one: its number can recur after an undo.
    """
    check_text(reading or "")
    with table.session(write=True) as present:
        referee, mark = posted.referee_of(present), table.last_step()
        doubt = next((each for each in referee.queues.tray.doubts if each.id == id), None)
        if doubt is None or line not in (None, doubt.line):
            raise StaleAnswerError(f"Line {id} is not waiting to be read.")
        if reading is None and not doubt.readings:
            raise InputError(f"Line {id} has no likely reading. Say how to read it, or drop it.")
        reading = doubt.readings[0] if reading is None else reading.strip()
        receipt, filing = Receipt(), Filing(doubt.unit, None, None, settles=id)
        if doubt.kind == "order":
            filing.queue = _reordered(referee, doubt, reading, receipt)
        posted.file(table, filing, GM)
        if not reading:
            receipt.read_back = [f'Left out: "{doubt.line}"']
        elif doubt.kind == "standing orders":
            receipt.read_back = posted.stand(table, referee.game.units[doubt.unit].name, reading)
        elif doubt.kind == "heading":
            post = "\n".join([reading, *doubt.held])
            receipt = posted.take_posts(table, [post], GM, "", False, doubt)
    table.play_on()
    receipt.log = table.log(after=mark)
    return receipt


def _reordered(referee: MechaReferee, doubt: Doubt, reading: str, receipt: Receipt) -> Queue:
    """The unit's queue, with the reading in the line's place."""
    fight, queue = referee.game, referee.queues.by_unit[doubt.unit]
    unit = fight.units[doubt.unit]
    phrasing = Phrasing(fight, unit, known_to(fight, unit))
    at = next(n for n, action in enumerate(queue.actions) if action[0].doubt == doubt.id)
    before, kept = queue.actions[:at], queue.actions[at]
    after = [action for action in queue.actions[at:] if action[0].doubt != doubt.id]
    if not reading:
        return replace(queue, actions=before + after)
    earlier = [_choices(referee, action) for action in before]
    read = phrasing.extend(earlier, reading, places=doubt.places)
    added, own_rolls = read.actions[at:], referee.queues.tray.terms.own_rolls
    for old, was, now in zip(before, earlier, read.actions, strict=False):
        old += map(Wish.of, now[len(was) :])
    fallbacks = _choices(referee, kept)
    likely = fallbacks.pop(0) if fallbacks else None
    for action in added:
        # The fallbacks that the rest of the post gave the line stay with it.
        first = action[0].order
        if likely and len(action) == 1 and first.target and first.target is likely.order.target:
            action += [
                Choice(retarget(first, each.order.target), each.pick)
                if each.order.target and each.order.weapon is likely.order.weapon
                else each
                for each in fallbacks
            ]
    if len(added) == 1:
        added[0][0] = added[0][0]._replace(notes=without_notes(doubt.line)[1])
    more = turns_in_a_melee(fight, phrasing)
    spare = [[*map(Wish.of, added[-1])]] * more if read.lasts else []
    holds = [[Wish.of(Choice(phrasing.exact("hold")))]] * more * bool(read.keeps)
    receipt.read_back = [f"{unit.name}: {all_worded(added) or reading}"]
    actions = [*before, *(wishes(each, own_rolls) for each in added), *spare, *after, *holds]
    return Queue(actions, queue.melee, queue.spare + len(spare) + len(holds))


def _choices(referee: MechaReferee, action: list[Wish]) -> Action:
    """Less any that are about a unit that has since been removed."""
    choices: Action = []
    for wish in action:
        with suppress(InputError):
            pick = Pick(wish.attacker, wish.among) if wish.anyone else None
            choices.append(Choice(wording.read_order(referee.game, wish.text), pick))
    return choices


def terms_of(table: Table) -> Terms:
    with table.session() as present:
        return posted.referee_of(present).queues.tray.terms


def set_terms(table: Table, own_rolls: bool | None = None, deadline: str | None = None) -> Terms:
    """None leaves a term as it is. A deadline is for the orders that the fight needs next."""
    with table.session(write=True) as present:
        fight, new = posted.referee_of(present).game, terms_of(table)
        if own_rolls is not None:
            new = replace(new, own_rolls=own_rolls)
        if deadline is not None:
            played = [unit for unit in fight.units if unit.player and unit.active]
            melee = fight.melee + (bool(played) and not any(actions_left(fight, u) for u in played))
            late = new.late * (melee == new.melee)
            new = Terms(new.own_rolls, melee, terms.read_deadline(deadline), late)
        _set(table, new)
        return new


def go(table: Table) -> Receipt:
    """Play on without those who are late: standing orders defend them, and a bot does the rest."""
    with table.session(write=True) as present:
        referee, mark, old = posted.referee_of(present), table.last_step(), terms_of(table)
        if old.deadline is not None and terms.now() < old.deadline:
            raise IllegalOrderError(f"Orders are not due until {old.due()}. Lift that to go now.")
        late = [unit for unit in referee.game.units if unit.id not in old.late]
        late = [unit for unit in late if _is_late(referee, unit, present.asked is unit)]
        if not late or referee.game.over:
            raise IllegalOrderError("No player is late.")
        melee, ids = max(old.melee, referee.game.melee), [unit.id for unit in late]
        _set(table, Terms(old.own_rolls, melee, None, old.late + ids))
    table.play_on()
    said = f"A bot acts for {', '.join(unit.name for unit in late)} in melee {melee}."
    return Receipt([said], log=table.log(after=mark))


def _is_late(referee: MechaReferee, unit: Unit, asked: bool) -> bool:
    """It has no orders, or the fight is waiting for its player."""
    stuck = referee.game.turn is unit and not referee.queues.awaits_reading()
    stuck = stuck and referee.posted_order() is None
    wanting = asked or stuck or unit.id not in referee.queues.by_unit
    return bool(unit.player) and unit.active and not unit.bot and wanting


def _set(table: Table, new: Terms) -> None:
    if new != terms_of(table):
        posted.file(table, Filing(NOBODY, None, None, terms=new), GM)
