"""The order that a player is putting together. It lives in their page, until they give it."""

import math
from dataclasses import dataclass, field

from tiltdodge.fleet.table.views import BodyView, GroupView, Preview, ShipView, previews
from tiltdodge.render.scene import Point
from tiltdodge.table.tape import Option


@dataclass
class UnsentOrder:
    piece: BodyView
    options: list[Option]
    plotting: bool
    helm: tuple[int, int] = (0, 0)
    point: Point | None = None
    facing: str = ""
    mode: str = ""
    target: str = ""
    weapons: list[str] = field(default_factory=list)
    aim: str = ""
    count: str = ""
    range: str = ""

    def __post_init__(self) -> None:
        ship = self.piece
        self.plots: dict[tuple[int, int], Preview] = {}
        if self.plotting and isinstance(ship, ShipView):
            self.plots = previews(ship)
            written = (helm for helm, each in self.plots.items() if each.plot == ship.plot)
            self.helm = next(written, self.helm)

    def offered(self, *verbs: str) -> list[Option]:
        return [option for option in self.options if option.words.get("verb") in verbs]

    def targets(self) -> list[str]:
        aimed = self.offered("fire", "attack", "board")
        return list(dict.fromkeys(option.words["target"] for option in aimed))

    def flies(self) -> bool:
        """Whether a click on the map would send it somewhere."""
        return self.piece.position is not None and bool(self.offered("move", "launch"))

    def steers(self) -> bool:
        return self.flies() or bool(self.plots)

    def steer(self, x: float, y: float) -> None:
        """A ship takes the plot that ends nearest."""
        if self.plots:
            ends = {helm: (each.track.x, each.track.y) for helm, each in self.plots.items()}
            self.helm = min(ends, key=lambda helm: math.dist(ends[helm], (x, y)))
        elif self.flies():
            self.go_to(x, y)

    def set_helm(self, turning: int | None, burn: int | None) -> None:
        """The half that is None stays, unless that leaves too little thrust."""
        now = self.helm
        both = now[0] if turning is None else turning, now[1] if burn is None else burn
        choices = both, (turning or 0, burn or 0)
        self.helm = next((helm for helm in choices if helm in self.plots), now)

    def reach(self) -> float:
        return self.piece.rings["transform" if self.mode else "move"]

    def go_to(self, x: float, y: float) -> None:
        """A click beyond its reach means as far as it can go that way."""
        assert self.piece.position is not None
        here = self.piece.position
        inches = math.dist(here, (x, y))
        # A hair short, so that rounding cannot carry it over.
        share = min(1.0, (self.reach() - 0.01) / inches) if inches else 0.0
        east, north = here[0] + (x - here[0]) * share, here[1] + (y - here[1]) * share
        self.point, self.target = (round(east, 2), round(north, 2)), ""

    def move(self) -> str:
        """The order to move, launch or transform as picked so far. Empty if nothing is."""
        route = f" toward {self.target}" if self.target else ""
        if self.point is not None:
            route = f" to {self.point[0]:.2f}, {self.point[1]:.2f}"
        facing = f" facing {self.facing}" if self.facing else ""
        if not self.flies():
            route = facing = ""
        name, stowed = self.piece.name, isinstance(self.piece, GroupView) and self.piece.host
        if self.mode:
            return f"{name} transform {self.mode}" + ("" if stowed else route + facing)
        if self.offered("launch"):
            return f"{name} launch{route}{facing}"
        if route:
            return f"{name} move{route}{facing}"
        return f"{name} face {self.facing}" if self.facing else ""

    def attacks(self) -> dict[str, str]:
        """By verb, the orders against the picked target, and those given aboard a ship."""
        name, found = self.piece.name, {}
        aim = f" aim {self.aim}" if self.aim in self.aims("fire", "attack") else ""
        stated = f" range {self.range}" if self.range else ""
        for option in self.offered("fire", "attack", "board"):
            verb = option.words["verb"]
            if option.words["target"] == self.target:
                at = f"{', '.join(self.chosen())} at ".lstrip() if verb == "fire" else ""
                found[verb] = f"{name} {verb} {at}{self.target}{aim * (verb != 'board')}{stated}"
        if systems := self.aims("sabotage"):
            system = self.aim if self.aim in systems else systems[0]
            found["sabotage"] = f"{name} sabotage {system}" + (self.count and f" with {self.count}")
        return found | {o.words["verb"]: o.text for o in self.offered("assault", "counterattack")}

    def able(self) -> list[str]:
        """The weapons that can fire at the picked target, with the picked aim."""
        aim = self.aim if self.aim in self.aims("fire") else None
        for option in self.offered("fire"):
            if (option.words["target"], option.words.get("system")) == (self.target, aim):
                return option.words["able"].split(", ")
        return []

    def chosen(self) -> list[str]:
        return [weapon for weapon in self.able() if weapon in self.weapons]

    def by_target(self) -> dict[str, str]:
        """The plain attack on each. Without a map its odds would depend on the range."""
        plain = (o for o in self.offered("fire", "attack") if "system" not in o.words)
        return {o.words["target"]: o.text for o in plain if self.piece.position is not None}

    def aims(self, *verbs: str) -> list[str]:
        words = (option.words for option in self.offered(*verbs))
        return [
            w["system"] for w in words if "system" in w and w.get("target") in (self.target, None)
        ]
