"""A mecha fight's map as things to draw, in meters. It is made only from what a viewer may see."""

from collections.abc import Sequence

from msgspec.structs import replace

from tiltdodge.mecha.engine.specs import MapSpec, PictureSpec, ZoneSpec
from tiltdodge.mecha.table.map_views import LastSeenView, MapView, TerrainView, ZoneView
from tiltdodge.mecha.table.views import Chassis, UnitView
from tiltdodge.render.scene import CRAFT, Backdrop, Frame, Point, Scene, Shape, Token, side_looks
from tiltdodge.table.referee import PieceView
from tiltdodge.table.sight import Viewer
from tiltdodge.table.table import Table

_OUTLINES: dict[Chassis, str] = {
    "person": "0,-.8 .22,-.55 .1,-.3 .35,-.2 .25,.8 -.25,.8 -.35,-.2 -.1,-.3 -.22,-.55",
    "walker": "0,-.85 .55,-.6 .6,-.05 .3,.2 .6,.85 .28,.85 0,.3 -.28,.85 -.6,.85 -.3,.2 -.6,-.05 "
    "-.55,-.6",
    "aircraft": CRAFT["fighter"],
    "vehicle": "-.85,-.45 .55,-.45 .85,-.05 .85,.3 .65,.3 .6,.55 .3,.55 .25,.3 -.25,.3 -.3,.55 "
    "-.6,.55 -.65,.3 -.85,.3",
    "structure": "-.7,.6 -.7,.1 -.45,.1 -.45,-.4 -.2,-.65 .2,-.65 .45,-.4 .45,.1 .7,.1 .7,.6",
}
_WRECK = "-.6,-.4 -.4,-.6 0,-.2 .4,-.6 .6,-.4 .2,0 .6,.4 .4,.6 0,.2 -.4,.6 -.6,.4 -.2,0"
_UNKNOWN = "0,-.6 .6,0 0,.6 -.6,0"
_SHADOW, _LONGEST_SHADOW = 0.25, 25


def scene(field: MapView, pieces: Sequence[PieceView]) -> Scene:
    sides = side_looks([*(p.side for p in pieces), *(mark.side for mark in field.last_seen)])
    units = [unit for unit in pieces if isinstance(unit, UnitView)]
    tokens = [_mark(mark, sides[mark.side]) for mark in field.last_seen]
    tokens += [token(unit, sides[unit.side]) for unit in units if unit.destroyed or not unit.out]
    ground = [*map(_zone, field.zones), *map(_terrain, field.terrain)]
    return Scene(Frame(0, 0, *field.size), " m", True, ground, tokens=tokens)


def scene_at(table: Table, viewer: Viewer) -> Scene | None:
    status = table.status(viewer, 0)
    if not isinstance(status.map, MapView):
        return None
    return replace(scene(status.map, status.units), backdrop=backdrop_at(table))


def empty_scene(spec: MapSpec) -> Scene:
    """A map as it was made: its zones and then its terrain, in their order."""
    terrain = [
        TerrainView(t.name, t.kind, t.shape, round(t.height or 0), t.mdc, t.mdc, False)
        for t in spec.terrain
    ]
    ground = [*map(_zone, spec.zones), *map(_terrain, terrain)]
    return Scene(Frame(0, 0, *spec.size), " m", True, ground, backdrop=backdrop(spec.picture))


def backdrop(spec: PictureSpec | None) -> Backdrop | None:
    if spec is None or not spec.image:
        return None
    from tiltdodge.files.pictures import fit_to_serve

    (address, aspect), (west, south) = fit_to_serve(spec.image), spec.at
    return Backdrop(address, Frame(west, south, west + spec.width, south + spec.width * aspect))


def backdrop_at(table: Table) -> Backdrop | None:
    with table.session() as present:
        field = getattr(present.referee.game, "map", None)
    return backdrop(field and field.spec.picture)


def at(unit: UnitView) -> Point:
    assert not isinstance(unit.position, int)
    return unit.position[0], unit.position[1]


def token(unit: UnitView, side: str) -> Token:
    if unit.out:
        return Token("", at(unit), f"{side} wreck", _WRECK, role="ghost")
    body = next(iter(unit.parts))
    left = unit.parts[body]
    health = None if left is None else round(left / unit.maximum[body], 2)
    state = "" if health is None else state_at(health)
    looks = f"{side} based {state}" + " aloft" * bool(unit.altitude) + " unseen" * unit.hidden
    outline = CRAFT.get(unit.mode or "", _OUTLINES[unit.chassis])
    caption = f"{unit.altitude:,} m up" if unit.altitude else ""
    return Token(unit.name, at(unit), looks, outline, caption=caption, health=health)


def state_at(share: float) -> str:
    return "sound" if share > 2 / 3 else "hurt" if share > 1 / 3 else "failing"


def _mark(mark: LastSeenView, side: str) -> Token:
    caption = f"last seen, melee {mark.melee}"
    return Token(mark.name, mark.position, f"{side} based", _UNKNOWN, caption=caption, role="ghost")


def _terrain(terrain: TerrainView) -> Shape:
    height, solid = terrain.height, terrain.kind in ("building", "rock")
    facts = [
        terrain.name,
        height and f"{height:,} m high",
        terrain.mdc and f"{terrain.mdc:,} M.D.C.",
    ]
    return Shape(
        f"terrain {terrain.kind}" + " damaged" * (terrain.mdc != terrain.maximum),
        terrain.shape,
        label=f"{height:,}" if solid and height else "",
        name=terrain.name,
        about=", ".join(fact for fact in facts if fact),
        shadow=min((height or 0) * _SHADOW, _LONGEST_SHADOW) * solid,
    )


def _zone(zone: ZoneView | ZoneSpec) -> Shape:
    return Shape("zone", zone.shape, label=zone.name, name=zone.name, about=zone.name)
