"""The range line: where each unit stands, one lane to a side."""

from collections.abc import Callable
from functools import partial

from tiltdodge.mecha.table.views import UnitView
from tiltdodge.web.kit.nodes import Child, el

# Units nearer than this share of the line would overlap, so they share a marker.
_CROWDED = 0.2


def draw(units: list[UnitView], turn: str | None, pick: Callable[[str], object]) -> Child:
    along = {unit.name: unit.position for unit in units if isinstance(unit.position, int)}
    standing = sorted(
        (u for u in units if u.name in along and not u.out), key=lambda u: along[u.name]
    )
    if not standing:
        return None
    low, high = along[standing[0].name], along[standing[-1].name]
    span = max(high - low, 1)
    lanes = []
    for number, side in enumerate(dict.fromkeys(unit.side for unit in units)):
        groups: list[list[UnitView]] = []
        for unit in (unit for unit in standing if unit.side == side):
            if not groups or along[unit.name] - along[groups[-1][0].name] > _CROWDED * span:
                groups.append([])
            groups[-1].append(unit)
        markers = []
        for group in groups:
            lead = next((unit for unit in group if unit.name == turn), group[0])
            at = (along[lead.name] - low) / span if high > low else 0.5
            marker = el(
                "button.marker" + ".acting" * (lead.name == turn),
                el("span", lead.name),
                len(group) > 1 and el("b", f"+{len(group) - 1}"),
                on=partial(pick, lead.name),
                type="button",
                style=f"--at:{at:.1%}",
                title=", ".join(f"{unit.name} at {along[unit.name]:,} m" for unit in group),
                key=lead.name,
            )
            markers.append(marker)
        ticks = {(along[unit.name] - low) / span for group in groups for unit in group}
        dots = [el("i", style=f"left:{at if high > low else 0.5:.1%}") for at in sorted(ticks)]
        lanes.append(el(f".lane.side{number % 6}", dots, markers))
    scale = [el("span", low, " m"), el("b", "Range ", high - low, " m"), el("span", high, " m")]
    return el("section.range", lanes, el(".scale", scale), aria_label="Range line")
