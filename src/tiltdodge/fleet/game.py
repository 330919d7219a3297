"""The fleet game, as the shared packages know it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import InputError
from tiltdodge.files.reading import key_of
from tiltdodge.fleet.content import DATA, RULES
from tiltdodge.games import Answer, GameKind

if TYPE_CHECKING:
    from tiltdodge.analysis.advice import Advice
    from tiltdodge.analysis.loops.statistics import Statistics
    from tiltdodge.core.game import Game
    from tiltdodge.core.rulebook import Rulebook
    from tiltdodge.files.rule_sets import SetFile
    from tiltdodge.fleet.engine.battle import Battle
    from tiltdodge.render.scene import Scene
    from tiltdodge.table.pasting import Receipt
    from tiltdodge.table.referee import Referee
    from tiltdodge.table.sight import Viewer
    from tiltdodge.table.status import Status
    from tiltdodge.table.table import Table


class FleetGame(GameKind):
    name = "fleet"
    data = DATA
    rules_key = "scenario"
    help = """\
A ship: plot P2+4, fire [B1, B2] at TARGET [aim SYSTEM], counterattack, hold.
A group: move to X, Y | toward PIECE, transform MODE, launch, land, divert, attack TARGET,
board SHIP, sabotage SYSTEM [with N], assault, leave, hold. "ready" holds the rest of the side.
Overrides start with: add, set, place, damage, disable, repair, hide, reveal, remove, assign, bot,
force, now, next."""

    def claims(self, keys: Mapping[str, Any]) -> bool:
        rules = keys.get("rules", [])
        names = [key_of(str(name)) for name in (rules if isinstance(rules, list) else [rules])]
        if {"full_thrust", "fullthrust"}.isdisjoint(names):
            if "ships" in keys:
                raise InputError(f'rules: a scenario with ships needs rules = "{RULES}"')
            return False
        if len(names) > 1:
            raise InputError(f"rules: {RULES} is a game of its own, and takes no other set")
        if "units" in keys:
            raise InputError(f"rules: {RULES} is played with [[ships]] and [[groups]], not units")
        return True

    def read_scenario(self, data: Mapping[str, Any], folder: Path, title: str) -> Scenario:
        from tiltdodge.fleet.content.scenario import read_fleet_scenario

        return read_fleet_scenario(data, title, bundled=folder == DATA / "scenarios")

    def rule_sets(self) -> dict[str, SetFile]:
        from tiltdodge.files.rule_sets import SetFile
        from tiltdodge.fleet.content.scenario import game_file

        return {RULES: SetFile(declares=game_file())}

    def load_rulebook(self, rules: list[str]) -> Rulebook:
        from tiltdodge.fleet.content.scenario import plain_rulebook

        return plain_rulebook()

    def referee(self) -> type[Referee]:
        from tiltdodge.fleet.table.referee import FleetReferee

        return FleetReferee

    def statistics(self, game: Game, start: Game) -> Statistics:
        from tiltdodge.fleet.analysis.statistics import FleetStatistics

        return FleetStatistics(game, start)

    def moves(self, game: Game) -> dict[str, str]:
        from tiltdodge.fleet.analysis.moves_made import MOVES

        return dict(MOVES.values())

    def play_noting_moves(self, game: Game) -> Iterable[str]:
        from tiltdodge.fleet.analysis.moves_made import play_noting_moves

        return play_noting_moves(cast("Battle", game))

    def rows(self, status: Status) -> list[dict[str, str]]:
        from tiltdodge.fleet.table.summary import cells

        return [cells(piece) for piece in status.units]

    def scene(self, table: Table, viewer: Viewer) -> Scene | None:
        from tiltdodge.fleet.table.scene import scene

        return scene(table.status(viewer, 0).units)

    def whats_next(self, status: Status) -> str:
        from tiltdodge.fleet.table.summary import whats_next

        return whats_next(status.units)

    def odds(
        self, source: Scenario | Table, order: str | None, defense: str | None, viewer: Viewer
    ) -> Answer:
        from tiltdodge.fleet.table.odds import option_odds, order_odds
        from tiltdodge.fleet.table.summary import brief, odds_lines

        if defense is not None:
            raise InputError("a fleet action's odds take no defense")
        if order is None:
            offered = {} if isinstance(source, Scenario) else option_odds(source, viewer)
            if not offered:
                raise InputError("no attack is on offer now, so name the order to weigh")
            return Answer(offered, [f"{text}: {brief(odds)}" for text, odds in offered.items()])
        odds = order_odds(source, order, viewer)
        return Answer(odds, odds_lines(odds))

    def advise(self, table: Table, playouts: int | None = None, seed: int = 0) -> Advice:
        from tiltdodge.fleet.table.advice import advise

        return advise(table, playouts, seed)

    def hand_in(
        self, table: Table, posts: Iterable[str], by: Viewer, unit: str, check: bool
    ) -> Receipt:
        from tiltdodge.fleet.table.posted import hand_in

        return hand_in(table, posts, by, unit, check)

    def template(self, table: Table, viewer: Viewer, unit: str) -> str:
        from tiltdodge.fleet.table.posted import template

        return template(table, viewer, unit)


GAME = FleetGame()
