"""Handing in a melee's orders and standing orders, and the form on which to write them."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from tiltdodge.core.markup import COMMENT, about
from tiltdodge.dice.roller import NOBODY
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.mecha.engine.circumstances import actions_left
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.orders.doubts import Doubt
from tiltdodge.mecha.orders.pasted import Pasted
from tiltdodge.mecha.orders.standing import read_back
from tiltdodge.mecha.table.filings import queue_for, read_out, rehearse
from tiltdodge.mecha.table.queues import Filing, Queue, known_to
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.mecha.table.talk import Talk
from tiltdodge.names import find
from tiltdodge.table.pasting import Receipt, take
from tiltdodge.table.reading import check_text
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import GM, Sight, Viewer
from tiltdodge.table.steps import Present
from tiltdodge.table.table import Table


def hand_in(
    table: Table, posts: Iterable[str], by: Viewer = GM, unit: str = "", check: bool = False
) -> Receipt:
    """File the orders in some posts, and play on until a person is needed.

    A line that is not certain waits for the GM. With `check`, nothing is filed.
    """
    posts = list(posts)
    with table.session(write=not check):
        mark = table.last_step()
        receipt = take_posts(table, posts, by, unit, check)
    if not check:
        table.play_on()
        receipt.log = table.log(by, after=mark)
    return receipt


def take_posts(
    table: Table, posts: list[str], by: Viewer, unit: str, check: bool, under: Doubt | None = None
) -> Receipt:
    """`under` is the doubtful heading whose lines these are."""
    receipt = Receipt()
    for number, post in enumerate(posts, 1):
        check_text(post)
        with table.session(write=not check) as present:
            fight, where = _fight(present), f"Post {number}. " * (len(posts) > 1)
            if fight.over:
                raise IllegalOrderError("The fight is over (G15).")
            units = [each for each in _units(fight, by, unit) if each.active]
            if not units:
                raise IllegalOrderError("You have no unit that can still fight.")
            pasted = Pasted(fight, post, units, partial(known_to, fight))
            remarks = _remarks(fight, pasted, by)
            filings = _filings(present, pasted, receipt, by, under)
            if not (filings or remarks):
                raise InputError("\n".join([f"{where}There is no order in it.", *pasted.warnings]))
            receipt.read_back += [f"At once: {each.text.splitlines()[0]}" for each in remarks]
            receipt.warnings += [where + warning for warning in pasted.warnings]
            receipt.doubts += [where + doubt.told() for doubt in pasted.doubts]
            receipt.story += pasted.story
            for remark in [] if check else remarks:
                take(table, remark, by)
            for filing in [] if check else filings:
                file(table, filing, by)
    return receipt


def stand(table: Table, unit: str, text: str, by: Viewer = GM) -> list[str]:
    """Set a unit's standing orders, or with no text clear them. Returns how they were read."""
    check_text(text)
    with table.session(write=True) as present:
        one = _one(_fight(present), by, unit)
        said = _said(_fight(present), one, text)
        file(table, Filing(one.id, None, text.strip()), by)
    table.play_on()
    return said


def standing_orders(table: Table, unit: str = "", by: Viewer = GM) -> list[str]:
    with table.session() as present:
        one = _one(_fight(present), by, unit)
        return _said(_fight(present), one, one.standing_orders)


def template(table: Table, viewer: Viewer = GM, unit: str = "") -> str:
    """A form for each of the viewer's units; for the GM, one for each player's unit."""
    with table.session() as present:
        fight = _fight(present)
        units = [each for each in _units(fight, viewer, unit) if each.active]
        # The GM's forms are for posting, so they leave out the hidden unless one is named.
        units = [each for each in units if unit or not viewer.gm or each.known_to_all()]
        played = [each for each in units if each.player]
        if not units or (not played and not unit and any(each.player for each in fight.units)):
            raise IllegalOrderError("No player's unit is left to take orders.")
        return "\n\n".join(_form(fight, each) for each in played or units)


def referee_of(present: Present) -> MechaReferee:
    if not isinstance(present.referee, MechaReferee):
        raise InputError("That is for mecha fights only.")
    return present.referee


def _fight(present: Present) -> Fight:
    return referee_of(present).game


def _units(fight: Fight, by: Viewer, name: str) -> list[Unit]:
    sight = Sight(fight, by)
    own = [unit for unit in fight.units if unit.exists() and sight.commands(unit)]
    if not own:
        raise IllegalOrderError("You have no unit in this fight.")
    kind = "unit" if by.gm else "unit of yours called"
    return [find(name, {unit.name: unit for unit in own}, kind)] if name else own


def _one(fight: Fight, by: Viewer, name: str) -> Unit:
    units = _units(fight, by, name)
    if len(units) > 1:
        raise InputError(f"Say which unit, such as {units[0].name}.")
    return units[0]


def _said(fight: Fight, unit: Unit, text: str) -> list[str]:
    return read_back(fight, unit, text) or [f"{unit.name} has no standing orders."]


def _remarks(fight: Fight, pasted: Pasted, by: Viewer) -> list[Command]:
    """A player's are read as that player's, whoever pastes them."""
    remarks: list[Command | None] = []
    for line, unit, text in pasted.talk:
        sight = Sight(fight, Viewer(unit.player) if unit.player else by)
        text = text if text.casefold().startswith("say") else text.rstrip(".")
        try:
            remarks.append(Talk(fight, sight.knows).command(f"{unit.name} {text}", sight))
        except InputError as error:
            if line.listed:
                pasted.plan(unit).put_to_gm(line, str(error))
            else:
                pasted.warnings.append(about(line, f"taken as story. {error}"))
    return list(filter(None, remarks))


def file(table: Table, filing: Filing, by: Viewer) -> None:
    with table.session(write=True) as present:
        name = "the melee" if filing.unit == NOBODY else _fight(present).units[filing.unit].name
        take(table, Command("override", filing.command(name)), by)


def _filings(
    present: Present, pasted: Pasted, receipt: Receipt, by: Viewer, under: Doubt | None
) -> list[Filing]:
    fight, queues, filings = _fight(present), referee_of(present).queues, list[Filing]()
    own_rolls, raised = queues.tray.terms.own_rolls, queues.tray.doubts_raised
    for unit, plan in pasted.plans.items():
        ordered = bool(plan.actions or plan.keeps or plan.cancels)
        if not (ordered or plan.standing):
            continue
        pasted.warnings += rehearse(present, fight, plan, own_rolls) if plan.actions else []
        queue = queue_for(fight, plan, own_rolls, raised) if ordered else None
        if queue and under and unit.id in under.beside and unit.id in queues.by_unit:
            queue = _joined(queues.by_unit[unit.id], queue, fight.melee)
        filings.append(Filing(unit.id, queue, plan.standing or None, plan.story))
        receipt.read_back += read_out(plan, own_rolls)
        if plan.standing or unit.standing_orders:
            said = " ".join(read_back(fight, unit, plan.standing or None))
            receipt.read_back.append(
                f"Standing orders{', as before' * (not plan.standing)}: {said}"
            )
        elif unit.player:
            pasted.warnings.append(f"{unit.name} has no standing orders, so each attack will wait.")
    beside = [filing.unit for filing in filings if filing.queue]
    for id, doubt in enumerate(pasted.doubts, raised + 1):
        if doubt.unit not in [filing.unit for filing in filings]:
            filings.append(Filing(doubt.unit, None, None))
        filing = next(filing for filing in filings if filing.unit == doubt.unit)
        filing.doubts.append(replace(doubt, id=id, sender=str(by), beside=beside))
    return filings


def _joined(first: Queue, second: Queue, now: int) -> Queue:
    if (first.melee or now) != (second.melee or now):
        raise IllegalOrderError("A unit can have orders for one melee at a time. Read these later.")
    stated = first.actions[: max(0, len(first.actions) - first.spare)]
    return Queue(stated + second.actions, first.melee or second.melee, second.spare)


def _form(fight: Fight, unit: Unit) -> str:
    # A form may be posted, so even that of a GM's unit lists only what a player could know.
    left, knows = actions_left(fight, unit), Sight(fight, Viewer(unit.player)).knows
    enemies = [u.name for u in fight.enemies(unit.side) if u.active and knows(u)]
    legal = legality.maneuvers(fight, unit, knows, for_gm=False)
    attack = next(
        (wording.spell(order) for order in legal if order.weapon), "fire WEAPON at TARGET"
    )
    weapons = [weapon.name for weapon in unit.weapons if not weapon.lost()]
    example = "if 4+ missiles: shoot, then dodge; otherwise dodge; always roll; keep 1 action"
    return "\n".join(
        [
            f"{unit.name}, melee {fight.melee + (left == 0)}",
            f"{COMMENT} Weapons: {', '.join(weapons) or 'none'}",
            f"{COMMENT} Targets: {', '.join(enemies) or 'none'}",
            f"{COMMENT} An order: {attack}, else anyone",
            *(f"{number}. " for number in range(1, (left or unit.attacks()) + 1)),
            "Fallback: anyone",
            f"{COMMENT} Standing orders are kept until changed: {example}",
            f"Standing orders: {'; '.join(unit.standing_orders.splitlines())}",
        ]
    )
