"""One line that orders several pieces: all of a player's plots, or "ready" for all the rest."""

from tiltdodge.core.grammar import Reader, Readings, Values
from tiltdodge.errors import IllegalOrderError
from tiltdodge.fleet.engine import orders, sequence
from tiltdodge.fleet.engine.battle import PLOTTING, Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.helm import spell_plot
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.names import fold
from tiltdodge.table.sight import Viewer

READY = "ready"


def match(reader: Reader, battle: Battle, viewer: Viewer) -> tuple[str, list[Order]] | None:
    """The line in words that mean the same from the GM, and the orders that it comes to."""
    for _, start in reader.slot("plot|", 0):
        for plots, end in reader.several(start, {}, _plot):
            if end == len(reader.words):
                each = (f"{o.piece.name} {spell_plot(o.turning, o.burn)}" for o in plots)
                return f"plot {' and '.join(each)}", plots
    for syntax in ("{ready|done}", "{ready|done} {side}", "{ready|done} for {text}"):
        values = reader.read(syntax)
        if values is not None:
            return _ready(battle, viewer, values)
    return None


def _plot(reader: Reader, at: int, values: Values) -> Readings:
    for ship, middle in reader.slot("ship", at):
        for (turning, burn), end in reader.slot("plot", middle):
            order = Order(orders.PLOT, ship, None)
            order.turning, order.burn = turning, burn
            yield order, end


def _ready(battle: Battle, viewer: Viewer, values: Values) -> tuple[str, list[Order]]:
    """Those of a player, or of a side, that have yet to act in this phase all hold."""
    due = sequence.due_now(battle)
    player = values.get("text", "") if viewer.gm else viewer.player

    def meant(body: Body) -> bool:
        if player or not viewer.gm:
            return player != "" and fold(body.player) == fold(player)
        return body.side is values.get("side", min(due, key=lambda each: each.hidden).side)

    first = next(filter(meant, due), None)
    if first is None:
        raise IllegalOrderError("None of those pieces is due to act now (FB-1).")
    rest = [b for b in battle.bodies() if b.due and meant(b) and b is not first]
    if sequence.alternates(battle.phase):
        rest = [body for body in rest if body.side is first.side]
    if battle.phase == PLOTTING:
        rest = [body for body in rest if body in due]
    else:
        rest = [body for body in rest if not body.hidden]
    holding = [first, *(body for body in rest if sequence.has_choice(battle, body))]
    text = f"{READY} for {player}" if player else f"{READY} {first.side.name}"
    return text, [Order(orders.HOLD, body, None) for body in holding]
