"""Handing in a melee's orders and standing orders, and the form on which to write them."""

from collections.abc import Iterable

from tiltdodge import limits
from tiltdodge.core.markup import COMMENT, PostLine, about
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.circumstances import actions_left
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.orders.pasted import Pasted, Plan
from tiltdodge.mecha.orders.phrasing import Choice
from tiltdodge.mecha.orders.standing import read_back
from tiltdodge.mecha.table.queues import Filing, Queue, Wish, first_legal, known_to
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.mecha.table.talk import Talk
from tiltdodge.names import find
from tiltdodge.table.pasting import Receipt, refuse, take
from tiltdodge.table.reading import check_text
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import GM, Sight, Viewer
from tiltdodge.table.steps import Present
from tiltdodge.table.table import Table

_NEAREST = "the nearest enemy"


def hand_in(
    table: Table, posts: Iterable[str], by: Viewer = GM, unit: str = "", check: bool = False
) -> Receipt:
    receipt, posts = Receipt(), list(posts)
    with table.session(write=not check) as present:
        mark, fight = table.last_step(), _fight(present)
        if fight.over:
            raise IllegalOrderError("The fight is over (G15).")
        units = [each for each in _units(fight, by, unit) if each.active]
        if not units:
            raise IllegalOrderError("You have no unit that can still fight.")
        filings: list[Filing] = []
        remarks: list[Command] = []
        problems: list[str] = []
        for number, post in enumerate(posts, 1):
            check_text(post)
            pasted = Pasted(fight, post, units, lambda each: known_to(fight, each))
            said = _remarks(fight, pasted, by)
            filed = _filings(present, pasted, receipt)
            if not (filed or said or pasted.problems):
                pasted.problems.append("There is no order in it.")
            filings += filed
            remarks += said
            receipt.read_back += [f"At once: {each.text.splitlines()[0]}" for each in said]
            where = f"Post {number}. " * (len(posts) > 1)
            problems += [where + problem for problem in pasted.problems]
            receipt.warnings += [where + warning for warning in pasted.warnings]
            receipt.story += pasted.story
        refuse(problems)
        if check:
            return receipt
        for remark in remarks:
            take(table, remark, by)
        for filing in filings:
            _file(table, filing, by)
    table.play_on()
    receipt.log = table.log(by, after=mark)
    return receipt


def stand(table: Table, unit: str, text: str, by: Viewer = GM) -> list[str]:
    """Set a unit's standing orders, or with no text clear them. Returns how they were read."""
    check_text(text)
    with table.session(write=True) as present:
        one = _one(_fight(present), by, unit)
        said = _said(_fight(present), one, text)
        _file(table, Filing(one.id, None, text.strip()), by)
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


def _fight(present: Present) -> Fight:
    if not isinstance(present.referee, MechaReferee):
        raise InputError("Standing orders are for mecha fights only.")
    return present.referee.game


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
                pasted.problems.append(about(line, error))
            else:
                pasted.warnings.append(about(line, f"taken as story. {error}"))
    return list(filter(None, remarks))


def _file(table: Table, filing: Filing, by: Viewer) -> None:
    with table.session(write=True) as present:
        take(
            table, Command("override", filing.command(_fight(present).units[filing.unit].name)), by
        )


def _filings(present: Present, pasted: Pasted, receipt: Receipt) -> list[Filing]:
    fight, filings = _fight(present), []
    for unit, plan in pasted.plans.items():
        queue = Queue([list(map(_wish, action)) for action in plan.actions], plan.melee)
        queue.spare = len(plan.actions) - plan.stated
        standing = "; ".join(plan.standing).replace(":; ", ": ") or None
        if not (plan.actions or plan.cancels or standing) or pasted.problems:
            continue
        filings.append(Filing(unit.id, queue if plan.actions or plan.cancels else None, standing))
        _rehearse(present, pasted, plan, queue)
        receipt.read_back.append(unit.name + f", melee {plan.melee}" * bool(plan.melee))
        for number, action in enumerate(plan.actions[: plan.stated + 1], 1):
            label = f"{number}." if number <= plan.stated else "Rest:"
            receipt.read_back.append(f"{label} {', else '.join(_worded(action))}")
        receipt.read_back += ["Its orders are canceled."] * (plan.cancels and not plan.actions)
        if standing or unit.standing_orders:
            said = " ".join(read_back(fight, unit, standing))
            receipt.read_back.append(f"Standing orders{', as before' * (not standing)}: {said}")
        elif unit.player:
            pasted.warnings.append(f"{unit.name} has no standing orders, so each attack will wait.")
    return filings


def _wish(choice: Choice) -> Wish:
    return Wish(wording.spell_in_full(choice.order), choice.anyone)


def _worded(action: list[Choice]) -> Iterable[str]:
    """A fallback that changes only the target is told by that alone."""
    before = ""
    for order, anyone in action:
        name, text = order.target.name if order.target else "", wording.spell(order)
        head, _, tail = text.rpartition(name) if name else (text, "", "")
        name = _NEAREST if anyone else name
        yield name if name and f"{head}\n{tail}" == before else head + name + tail
        before = f"{head}\n{tail}"


class _Uneventful(Roller):
    """Dice for a rehearsal: checks succeed, and nothing is harmed."""

    def die(self, why: Purpose, who: int, sides: int) -> int:
        return (sides + 1) // 2

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        return 0 if why.secret else count

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        return 0


def _rehearse(present: Present, pasted: Pasted, plan: Plan, queue: Queue) -> None:
    """Play the orders on a copy. One that is illegal both there and as things stand is refused."""
    fight, unit = _fight(present), plan.phrasing.unit
    now, later = (MechaReferee.restore(present.state).game for _ in range(2))
    later.roller = _Uneventful()
    ahead = plan.melee > fight.melee or not (plan.melee or actions_left(fight, unit))
    # What it has used up in this melee or module is no reason to refuse an order outright.
    for rested in (now, later) if ahead else (now,):
        rested.units[unit.id].tallies.new_melee()
        for weapon in rested.units[unit.id].weapons:
            weapon.fired = 0
    spent, refused = 0, set[PostLine]()
    for at, wishes in enumerate(queue.actions[: plan.stated + 1]):
        line, orders = plan.lines[at], [choice.order for choice in plan.actions[at]]
        gm_only = (o.move.for_gm or o.range != ACTUAL_RANGE for o in orders)
        now.units[unit.id].actions = later.units[unit.id].actions = limits.ATTACKS
        if line in refused:
            continue
        if unit.player and any(gm_only):
            refused.add(line)
            pasted.problems.append(about(line, "Only the GM may say that (G14)."))
            continue
        try:
            order = first_legal(later, later.units[unit.id], wishes)
        except IllegalOrderError as error:
            refused.add(line)
            try:
                first_legal(now, now.units[unit.id], wishes)
            except IllegalOrderError:
                pasted.problems.append(about(line, error))
            else:
                pasted.warnings.append(about(line, f"by then, it may be refused. {error}"))
        else:
            assert order.maneuver is not None
            spent += turns.cost(later, order.maneuver, order) * (at < plan.stated)
            turns.carry_out(later, order)
    left = unit.attacks() if ahead else actions_left(fight, unit)
    if spent > left:
        pasted.warnings.append(f"{unit.name} has {left} of the {spent} actions that this needs.")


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
