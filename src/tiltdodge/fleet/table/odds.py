"""The odds of one attack, boarding or sabotage, from the same rules that roll it."""

from functools import cache
from typing import NamedTuple

from msgspec import Struct

from tiltdodge.analysis.loops.walk import walk
from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.fleet.engine import corridors, hangars, orders
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import ABOARD, BATTLOID, HANGAR, Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.play import play
from tiltdodge.fleet.engine.ships import Ship
from tiltdodge.fleet.orders import legality, wording
from tiltdodge.fleet.table.referee import FleetReferee
from tiltdodge.table.sight import GM, Sight, Viewer
from tiltdodge.table.table import Table

_ROLLED = (orders.FIRE, orders.ATTACK, orders.BOARD, orders.SABOTAGE)
_FOUGHT = (orders.ASSAULT, orders.COUNTERATTACK)
_VERBS = ("fire", "attack", "board", "sabotage", "assault", "counterattack")
_MOST_PAIRINGS = 400
"""Boarding factors times defense factors, past which a fight aboard is sampled."""


class FleetOdds(Struct, kw_only=True):
    order: str
    exact: bool
    counts: str
    """What `damage` counts."""
    damage: dict[int, float]
    mean: float
    destroyed: float
    """The chance that the target is destroyed or, in a fight aboard, that the boarders win."""
    system: float | None = None
    """The chance that the system aimed at is hit."""
    losses: float | None = None
    """The craft that a group loses on average, to point defense or return fire."""
    samples: int = 0


class _Result(NamedTuple):
    damage: int
    destroyed: bool
    system: bool
    losses: int


def order_odds(source: Scenario | Table, order: str, viewer: Viewer = GM) -> FleetOdds:
    """Of an order resolved at once. It reads no plot, and no sheet that the viewer may not."""
    if isinstance(source, Table):
        with source.session() as present:
            referee = present.at_start_of_step()
        assert isinstance(referee, FleetReferee)
    else:
        referee = FleetReferee.start(source)
        referee.game.turn = 1
        _stage(referee.game, _read(referee, order, viewer))
    start, twin = referee.game, FleetReferee.restore(referee.save())
    twin.game.checks_thresholds = False
    given = _read(twin, order, viewer)
    try:
        legality.check(twin.game, given)
    except IllegalOrderError as error:
        placed = given.range >= 0 or isinstance(source, Table) or given.verb > orders.BOARD
        advice = "" if placed else ' To ask about another range, add "range 5".'
        raise IllegalOrderError(f"{error}{advice}") from None
    text = wording.spell(given).removeprefix("now ")
    if given.verb in _FOUGHT:
        return _fight_aboard(twin.game, start, given, text)
    return _walked(twin.game, start, given, text)


def option_odds(table: Table, viewer: Viewer) -> dict[str, FleetOdds]:
    """Of each attack on offer, leaving out those that only differ in the system aimed at."""
    offered = [option for option in table.options(viewer) if option.words.get("verb") in _VERBS]
    plain = [o for o in offered if "system" not in o.words or o.words["verb"] == "sabotage"]
    return {option.text: order_odds(table, option.text, viewer) for option in plain}


def _read(referee: FleetReferee, text: str, viewer: Viewer) -> Order:
    reader = referee.overrides(Sight(referee.game, viewer).knows).reader(text)
    order = wording.match(reader, referee.game, None)
    if order is None:
        raise reader.error()
    if order.verb not in (*_ROLLED, *_FOUGHT):
        raise InputError("Odds are for fire, attack, board, sabotage, assault and counterattack.")
    order.at_once = True
    return order


def _stage(battle: Battle, order: Order) -> None:
    """Put a scenario's groups where the order needs them: launched, or as Battloids aboard."""
    group, target = order.piece, order.target
    for body in (group, target):
        if isinstance(body, Group) and body.station == HANGAR:
            hangars.put_outside(body, battle.ship(body.host))
    if isinstance(group, Group) and order.verb >= orders.BOARD:
        if not group.mecha:
            raise IllegalOrderError("Only Battloids board (FT-12, D2).")
        group.mode = BATTLOID
        if (
            order.verb != orders.BOARD
            and isinstance(target, Ship)
            and not target.side.backs(group.side)
        ):
            hangars.put_inside(battle, group, target, ABOARD)


def _strength(body: Body) -> int:
    return body.hull if isinstance(body, Ship) else body.craft if isinstance(body, Group) else 0


def _host(battle: Battle, order: Order) -> Ship:
    piece = order.piece
    return battle.ship(piece.host if isinstance(piece, Group) else piece.id)


def _walked(battle: Battle, start: Battle, order: Order, text: str) -> FleetOdds:
    piece, system, boards = order.piece, order.system, order.verb == orders.BOARD
    target = order.target or _host(battle, order)

    def tallies() -> tuple[int, int, int]:
        """The target's strength, the craft aboard it, and the attacking side's craft."""
        aboard = battle.craft_inside(target, ABOARD) if isinstance(target, Ship) else 0
        return (
            _strength(target),
            aboard,
            sum(g.craft for g in battle.groups if g.side is piece.side),
        )

    strength, aboard, craft = tallies()
    working = 0 if system is None else system.left

    def step() -> _Result:
        play(battle, order)
        now = tallies()
        hit = system is not None and system.left < working
        dealt = now[1] - aboard if boards else strength - now[0]
        return _Result(dealt, bool(target.out), hit, craft - now[2])

    outcomes = walk(battle, start, step)
    results = outcomes.chances.items()
    damage: dict[int, float] = {}
    for result, chance in sorted(results):
        damage[result.damage] = damage.get(result.damage, 0.0) + chance
    counts = "damage" if isinstance(target, Ship) else "craft killed"
    if order.verb in (orders.BOARD, orders.SABOTAGE):
        counts = "Battloids aboard" if boards else ""
    return FleetOdds(
        order=text,
        exact=outcomes.samples == 0,
        samples=outcomes.samples,
        counts=counts,
        damage=damage,
        mean=sum(dealt * chance for dealt, chance in damage.items()),
        destroyed=sum(chance for result, chance in results if result.destroyed),
        system=None if system is None else sum(chance for r, chance in results if r.system),
        losses=sum(r.losses * chance for r, chance in results)
        if order.verb in (orders.ATTACK, orders.BOARD)
        else None,
    )


def _fight_aboard(battle: Battle, start: Battle, order: Order, text: str) -> FleetOdds:
    ship, counter = _host(battle, order), order.verb == orders.COUNTERATTACK
    party = battle.inside(ship, ABOARD)
    if isinstance(order.piece, Group):
        party = corridors.storming_party(battle, order.piece)
    boarders, defenders = (
        corridors.strength(party, counter),
        corridors.defense_factors(battle, ship),
    )
    samples = 0
    if boarders * defenders <= _MOST_PAIRINGS and len({group.side for group in party}) == 1:
        won = _boarders_win(battle, ship, party[0], boarders, defenders)
    else:

        def step() -> bool:
            play(battle, order)
            return bool(ship.out)

        outcomes = walk(battle, start, step)
        won, samples = outcomes.chances.get(True, 0.0), outcomes.samples
    return FleetOdds(
        order=f"{text} ({boarders} factors against {defenders})",
        exact=samples == 0,
        samples=samples,
        counts="fight aboard",
        damage={},
        mean=0.0,
        destroyed=won,
    )


def _boarders_win(
    battle: Battle, ship: Ship, leader: Group, boarders: int, defenders: int
) -> float:
    """Ties make the fight's tree endless, so each round is walked alone and the rounds chained."""
    bare = Battle(battle.numbers, battle.roller)

    @cache
    def chance(attack: int, defense: int) -> float:
        if attack == 0 or defense == 0:
            return float(attack > 0)
        round = walk(
            bare, bare, lambda: corridors.clash(bare, ship, leader, attack, defense)
        ).chances
        won = round.get(corridors.DEFENDERS_ROUTED, 0.0)
        won += round.get(corridors.DEFENDER_LOST, 0.0) * chance(attack, defense - 1)
        won += round.get(corridors.BOARDER_LOST, 0.0) * chance(attack - 1, defense)
        return won / (1 - round.get(corridors.TIE, 0.0))

    return chance(boarders, defenders)
