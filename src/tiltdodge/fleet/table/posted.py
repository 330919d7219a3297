"""Handing in a turn's orders from a post, and the form on which to write them."""

import re
from collections.abc import Iterable

from tiltdodge.core.markup import COMMENT, PostLine, about, post_lines
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.fleet.engine import helm, orders
from tiltdodge.fleet.engine.battle import GROUP_MOVES, PHASES, PLOTTING, TABLETOP
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import Ship
from tiltdodge.fleet.orders import legality, wording
from tiltdodge.fleet.table.queues import Queue, filing
from tiltdodge.fleet.table.referee import FleetReferee
from tiltdodge.names import find, fold
from tiltdodge.table.pasting import Receipt, refuse, take
from tiltdodge.table.reading import check_text
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import Sight, Viewer
from tiltdodge.table.steps import Present
from tiltdodge.table.table import Table

_TURN = re.compile(
    r"(?:.{0,60}?\b(?:orders?|fleet)\W+(?:for )?)?turn ([0-9]{1,4})(?:\W+orders?)?\W*"
)
_REST = re.compile(r"(?:the )?rest\W+holds?\W*|ready\W*")
_JOINT = re.compile(r";|,? \b(?:then|else)\b", re.IGNORECASE)
_VERBS = {"plot", "face", *wording.verbs(wording.FOR_SHIPS | wording.FOR_GROUPS)}
_TERSE = 6
"""The most words in which a line that begins with a piece's name is surely no story."""


def hand_in(table: Table, posts: Iterable[str], by: Viewer, unit: str, check: bool) -> Receipt:
    receipt, posts = Receipt(), list(posts)
    with table.session(write=not check) as present:
        mark, referee = table.last_step(), _referee(present)
        own = _own(referee, by, unit)
        filed, problems = [], []
        for number, text in enumerate(posts, 1):
            check_text(text)
            post = _Post(referee, by, own, receipt)
            filed.append(post.read(text))
            problems += [f"Post {number}. " * (len(posts) > 1) + each for each in post.problems]
        refuse(problems)
        if check:
            return receipt
        for queues in filed:
            take(table, Command("override", filing(queues)), by)
    table.play_on()
    receipt.log = table.log(by, after=mark)
    return receipt


def template(table: Table, viewer: Viewer, unit: str) -> str:
    """One for each player. The GM's are for posting, so they name nothing that is hidden."""
    with table.session() as present:
        referee = _referee(present)
        battle, own = referee.game, _own(referee, viewer, unit)
        own = [piece for piece in own if unit or not (viewer.gm and piece.hidden)]
        forms: dict[str, list[str]] = {}
        for piece in [each for each in own if each.player] or [e for e in own if not e.bot]:
            forms.setdefault(fold(piece.player), []).append(f"{piece.name}: ")
        head = [
            f"Turn {battle.turn + (battle.phase != PLOTTING)}",
            f"{COMMENT} A ship: P2+4; fire at TARGET, else fire at ANOTHER",
            f"{COMMENT} A group: launch toward TARGET, or move toward TARGET; attack TARGET",
            f'{COMMENT} Add the line "Rest: hold" to be asked for no other order this turn.',
        ]
        return "\n\n".join("\n".join(head + lines) for lines in forms.values())


def _referee(present: Present) -> FleetReferee:
    referee = present.referee
    assert isinstance(referee, FleetReferee)
    if referee.game.over:
        raise IllegalOrderError("The battle is over (D16).")
    if referee.game.phase == TABLETOP:
        raise IllegalOrderError("Without a map there are no phases to hand in orders for (D18).")
    return referee


def _own(referee: FleetReferee, by: Viewer, name: str) -> list[Body]:
    battle = referee.game
    own = [each for each in wording.present(battle, Sight(battle, by).commands) if not each.out]
    if not own:
        raise IllegalOrderError("You have no piece that can still fight.")
    return [find(name, {piece.name: piece for piece in own}, "piece of yours")] if name else own


class _Post:
    def __init__(
        self, referee: FleetReferee, by: Viewer, own: list[Body], receipt: Receipt
    ) -> None:
        self.problems: list[str] = []
        self._referee, self._battle, self._by, self._receipt = referee, referee.game, by, receipt
        self._own = sorted(own, key=lambda piece: -len(piece.name))
        self._piece = own[0] if len(own) == 1 else None
        self._orders: dict[Body, list[tuple[PostLine, Order]]] = {}
        self._turn, self._holds = 0, False

    def read(self, text: str) -> list[Queue]:
        for line in post_lines(text):
            try:
                self._line(line)
            except (InputError, IllegalOrderError) as error:
                self.problems.append(about(line, error))
        battle, given = self._battle, [o for each in self._orders.values() for _, o in each]
        plots = any(order.verb == orders.PLOT for order in given)
        turn = self._turn or battle.turn + (plots and battle.phase != PLOTTING)
        if not battle.turn <= turn <= battle.turn + 1:
            self.problems.append(f"These are orders for turn {turn}, and it is turn {battle.turn}.")
        pieces = list(self._orders)
        if self._holds:
            # The GM commands both fleets, and means only that of the post.
            owners = {(piece.side, fold(piece.player)) for piece in pieces}
            rest = [p for p in self._own if not self._by.gm or (p.side, fold(p.player)) in owners]
            pieces += sorted((p for p in rest if p not in pieces and not p.bot), key=lambda p: p.id)
        if not (pieces or self.problems):
            self.problems.append("There is no order in it.")
        self._receipt.read_back.append(f"Turn {turn}")
        return [self._queue(piece, turn) for piece in pieces]

    def _line(self, line: PostLine) -> None:
        text = fold(line.text)
        if line.text.startswith(COMMENT):
            return
        if line.aside:
            self._receipt.warnings.append(about(line, "quoted or struck out, so not read."))
        elif heading := _TURN.fullmatch(text):
            if self._turn not in (0, int(heading[1])):
                raise InputError("A post holds the orders of one turn.")
            self._turn = int(heading[1])
        elif _REST.fullmatch(text):
            self._holds = True
        else:
            self._content(line)

    def _content(self, line: PostLine) -> None:
        known = wording.present(self._battle, Sight(self._battle, self._by).knows)
        text, named = line.text, None
        for piece in sorted(known, key=lambda piece: -len(piece.name)):
            if found := re.match(
                rf"{re.escape(piece.name)}(?![\w'])[:,]?( - )?", text, re.IGNORECASE
            ):
                text, named = text[found.end() :].strip(), piece
                break
        parts = [part.strip(" .") for part in _JOINT.split(text) if part.strip(" .")]
        if named is not None and not parts:
            self._piece = named
            return
        first = fold(text).partition(" ")[0]
        like_one = first in _VERBS or first.removesuffix("s") in _VERBS
        terse = len(text.split()) <= _TERSE
        # "Kestrl: P2" and "Kestrl fire at Tarn" are slips, and no story.
        slip = terse and (":" in text or not _VERBS.isdisjoint(fold(text).split()))
        subject = named or self._piece
        try:
            if subject is None:
                raise InputError("Whose order is this? Begin with the name of a ship or a group.")
            read = [self._order(subject, part) for part in parts]
        except InputError:
            if line.listed or (named is not None and (like_one or terse)) or slip:
                raise
            if named is not None or like_one:
                self._receipt.warnings.append(about(line, "taken as story."))
            self._receipt.story.append(line.text)
            return
        if subject not in self._own:
            raise IllegalOrderError(f"{subject.name} takes no orders from you.")
        self._piece = subject
        self._orders.setdefault(subject, []).extend((line, order) for order in read)

    def _order(self, piece: Body, text: str) -> Order:
        """Read as the piece's player knows the battle, whoever pastes it."""
        viewer = Viewer(piece.player) if piece.player and self._by.gm else self._by
        overrides = self._referee.overrides(Sight(self._battle, viewer).knows)
        reader = overrides.reader(f"{piece.name} {text}")
        order = wording.match(reader, self._battle, None) or wording.match(
            overrides.reader(f"{piece.name} plot {text}"), self._battle, None
        )
        if order is None:
            wording.refuse_others_verb(reader)
            raise reader.error()
        if order.at_once:
            raise IllegalOrderError("A posted order takes its range from the map (D18).")
        return order

    def _queue(self, piece: Body, turn: int) -> Queue:
        battle, queue = self._battle, Queue(piece.id, turn, [], self._holds)
        phase = PLOTTING if isinstance(piece, Ship) else GROUP_MOVES
        for line, order in self._orders.get(piece, []):
            # "hold" is for the phase of the order before it.
            phase = legality.PHASE_OF.get(order.verb, phase)
            queue.orders.append((phase, wording.spell(order)))
            try:
                if turn == battle.turn and phase < battle.phase:
                    raise IllegalOrderError(f'The phase "{PHASES[phase]}" of turn {turn} is over.')
                self._vet(line, order)
            except IllegalOrderError as error:
                self.problems.append(about(line, error))
        said = [text.removeprefix(f"{piece.name} ") for _, text in queue.orders]
        said += ["otherwise hold"] * self._holds
        self._receipt.read_back.append(f"{piece.name}: {'; '.join(said)}")
        return queue

    def _vet(self, line: PostLine, order: Order) -> None:
        """Only what no later move could change is checked now."""
        ship, target = order.piece, order.target
        attacks = order.verb in (orders.FIRE, orders.ATTACK, orders.BOARD)
        if attacks and target is not None and (reason := legality.of_target(ship, target)):
            if target.out or target.side.backs(ship.side):
                raise IllegalOrderError(legality.filled(self._battle, order, reason))
        if isinstance(ship, Ship) and order.verb == orders.PLOT:
            if reason := helm.plot_objection(ship, order.turning, order.burn):
                raise IllegalOrderError(legality.filled(self._battle, order, reason))
            kept = ", ".join(helm.ready_to_launch(self._battle, ship))
            if kept and (order.turning or order.burn):
                self._receipt.warnings.append(about(line, f"then {kept} cannot launch (FB-13)."))
