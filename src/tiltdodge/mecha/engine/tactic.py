"""Whoever decides for a unit: a bot, standing orders, a person at the table, or a test."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.attack import Attack
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.moves import Order
    from tiltdodge.mecha.engine.unit import Unit


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactic:
    """The engine trusts what is returned to be legal, and is done with it by the next call."""

    def act(self, fight: Fight, unit: Unit) -> Order:
        raise NotImplementedError

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        """The target's next defense, or None to make no more against this attack."""
        return None
