"""The mecha game, as the shared packages know it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import InputError
from tiltdodge.games import Answer, GameKind
from tiltdodge.mecha.content import DATA

if TYPE_CHECKING:
    from tiltdodge.analysis.advice import Advice
    from tiltdodge.analysis.attacks import Odds
    from tiltdodge.analysis.loops.statistics import Statistics
    from tiltdodge.core.game import Game
    from tiltdodge.core.rulebook import Rulebook
    from tiltdodge.files.rule_sets import SetFile
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.render.scene import Scene
    from tiltdodge.table.pasting import Receipt
    from tiltdodge.table.referee import Referee
    from tiltdodge.table.sight import Viewer
    from tiltdodge.table.status import Status
    from tiltdodge.table.store import Migration
    from tiltdodge.table.table import Table


class MechaGame(GameKind):
    name = "mecha"
    data = DATA
    rules_key = "battlefield"
    advises = True
    help = """\
Overrides start with: set, pin, damage, repair, rearm, give, clear, add, remove, hide, reveal,
standing, force, now."""

    def read_scenario(self, data: Mapping[str, Any], folder: Path, title: str) -> Scenario:
        from tiltdodge.mecha.content.scenario import read_scenario

        return read_scenario(data, folder, title)

    def rule_sets(self) -> dict[str, SetFile]:
        from tiltdodge.mecha.content.rulebooks import our_sets, sets

        return sets() | our_sets()

    def load_rulebook(self, rules: list[str]) -> Rulebook:
        from tiltdodge.mecha.content.rulebooks import load_rulebook

        return load_rulebook(rules)

    def referee(self) -> type[Referee]:
        from tiltdodge.mecha.table.referee import MechaReferee

        return MechaReferee

    def migrations(self) -> dict[str, Migration]:
        from tiltdodge.mecha.table.migrations import MIGRATIONS

        return MIGRATIONS

    def statistics(self, game: Game, start: Game) -> Statistics:
        from tiltdodge.mecha.analysis.statistics import MechaStatistics

        return MechaStatistics(game, start)

    def moves(self, game: Game) -> dict[str, str]:
        from tiltdodge.mecha.analysis.moves_made import on_offer

        return on_offer(cast("Fight", game))

    def play_noting_moves(self, game: Game) -> Iterable[str]:
        from tiltdodge.mecha.analysis.moves_made import play_noting_moves

        return play_noting_moves(cast("Fight", game))

    def rows(self, status: Status) -> list[dict[str, str]]:
        from tiltdodge.mecha.table.summary import cells

        return [cells(unit) for unit in status.units]

    def scene(self, table: Table, viewer: Viewer) -> Scene | None:
        from tiltdodge.mecha.table.scene import scene_at

        return scene_at(table, viewer)

    def odds(
        self, source: Scenario | Table, order: str | None, defense: str | None, viewer: Viewer
    ) -> Answer:
        from tiltdodge.render.odds import attack_lines, option_lines

        if isinstance(source, Scenario):
            if order is None:
                raise InputError('name the order to weigh, such as "Ash fire cannon at Pod 2"')
            rows = self.attack_odds(source, order, defense)
        else:
            from tiltdodge.table.mecha.odds import fight_odds, option_odds

            if order is None and defense is None and source.status(viewer, 0).waiting is None:
                if options := option_odds(source, viewer):
                    return Answer(options, option_lines(options))
                raise InputError("no attack is on offer now, so name the order to weigh")
            rows = fight_odds(source, order, defense, viewer)
        compared = {"order": rows[0].order, "defenses": rows}
        return Answer(compared if defense is None else rows[0], attack_lines(rows))

    def attack_odds(self, scenario: Scenario, order: str, defense: str | None) -> list[Odds]:
        from tiltdodge.mecha.analysis.matchup import fresh_matchup

        matchup = fresh_matchup(scenario, order)
        return matchup.compared() if defense is None else [matchup.against(defense)]

    def option_odds(self, table: Table, viewer: Viewer, texts: Iterable[str]) -> dict[str, Odds]:
        from tiltdodge.table.mecha.odds import option_odds

        return option_odds(table, viewer, texts)

    def advise(self, table: Table, playouts: int | None = None, seed: int = 0) -> Advice:
        from tiltdodge.table.mecha.odds import advise

        return advise(table, playouts, seed)

    def hand_in(
        self, table: Table, posts: Iterable[str], by: Viewer, unit: str, check: bool
    ) -> Receipt:
        from tiltdodge.mecha.table.posted import hand_in

        return hand_in(table, posts, by, unit, check)

    def template(self, table: Table, viewer: Viewer, unit: str) -> str:
        from tiltdodge.mecha.table.posted import template

        return template(table, viewer, unit)


GAME = MechaGame()
