"""A unit's damage diagram: a figure made of whichever parts it has."""

import re
from collections.abc import Callable, Mapping

from tiltdodge.mecha.table.views import Chassis, UnitView
from tiltdodge.web.kit.nodes import Action, Node, el
from tiltdodge.web.mecha import health

# The right half, from the back to the front. Parts that share a role share out its shapes.
_PAIRED = {
    "wing": ["M24 44 58 20 90 6 84 24 62 40 44 44z"],
    "tail": ["M13 34 19 6 27 0 25 26 20 38z"],
    "leg": [
        "M5 119 24 110 29 122 27 152 10 152z",
        "M9 155 29 155 39 170 37 204 47 216 47 222 10 222 13 204 7 172z",
    ],
    "arm": [
        "M34 47 56 45 66 56 64 70 58 72 60 90 45 92 41 72 35 68z",
        "M43 95 63 93 71 104 69 130 52 132 45 112z",
    ],
    "hand": ["M53 135 68 133 71 146 65 154 54 151z"],
}
_SINGLE = {
    "barrier": "M0-6 62 4 97 60 97 170 62 227-62 227-97 170-97 60-62 4z",
    "main body": "M-14 42 14 42 31 47 33 72 19 92 22 107 0 124-22 107-19 92-33 72-31 47z",
    "head": "M-7 14 7 14 12 22 11 33 5 39-5 39-11 33-12 22z",
    "pilot": "M-7 52 7 52 10 66 4 88-4 88-10 66z",
    "shield": "M72 78 88 84 90 124 80 146 73 132z",
}
# Bodies with no arms.
_HULLS: dict[Chassis, str] = {
    "person": "M-8 16 8 16 12 26 8 42 28 50 40 122 30 124 22 76 20 124 24 216 8 216 0 136"
    "-8 216-24 216-20 124-22 76-30 124-40 122-28 50-8 42-12 26z",
    "walker": "M-20 30 20 30 44 48 50 76 38 100 20 108 4 116-4 116-20 108-38 100-50 76-44 48z",
    "aircraft": "M0 0 14 34 22 90 62 160 62 182 26 172 20 204-20 204-26 172-62 182-62 160"
    "-22 90-14 34z",
    "vehicle": "M-30 14 30 14 42 28 42 44 50 44 50 78 42 78 42 146 50 146 50 180 42 180 42 200"
    "-42 200-42 180-50 180-50 146-42 146-42 78-50 78-50 44-42 44-42 28z",
    "structure": "M-20 40 20 40 44 64 44 130 66 140 66 190-66 190-66 140-44 130-44 64z",
}
_MOST_PLATES = 10


def draw(unit: UnitView, act: Callable[[str], Action | None]) -> Node:
    """`act` gives what a click on a part does."""
    looks = {
        part: health.state(unit, part) + ".useless" * (part in unit.costs) for part in unit.roles
    }
    return figure(unit.name, unit.chassis, unit.roles, looks, act, unit.costs)


def figure(
    name: str,
    chassis: Chassis,
    role_of: Mapping[str, str],
    looks: Mapping[str, str],
    act: Callable[[str], Action | None] = lambda part: None,
    costs: Mapping[str, list[str]] = {},
) -> Node:
    roles = set(role_of.values())
    placed: set[str] = set()

    def shape(part: str, path: str, flip: bool = False) -> Node:
        placed.add(part)
        look = f"path.{looks[part]}.{role_of[part].replace(' ', '-')}"
        transform = "scale(-1 1)" if flip else None
        cost = f": {', '.join(costs[part])}" if part in costs else ""
        return el(look, el("title", part + cost), d=path, transform=transform, on=act(part))

    shapes = []
    for role, paths in _PAIRED.items():
        # It faces us, so its right is on our left.
        for other, flip in (("right", False), ("left", True)):
            parts = [
                part
                for part, its in role_of.items()
                if its == role and not re.search(rf"\b{other}\b", part, re.I)
            ]
            for at, path in enumerate(paths if parts else []):
                shapes.append(shape(parts[min(at, len(parts) - 1)], path, flip))
    for role, path in _SINGLE.items():
        for part in [part for part, its in role_of.items() if its == role][:1]:
            armless = role == "main body" and "arm" not in roles
            hull = _HULLS["walker" if "leg" in roles and chassis != "person" else chassis]
            shapes.append(shape(part, hull if armless else path))
    others = [part for part in role_of if part not in placed][:_MOST_PLATES]
    for at, part in enumerate(others):
        shapes.append(shape(part, f"M70 {208 - at // 2 * 14}h18l4 4v7h-22z", at % 2 == 0))
    label = f"Damage diagram of {name}"
    return el("svg.diagram", shapes, viewBox="-100 -10 200 240", role="img", aria_label=label)
