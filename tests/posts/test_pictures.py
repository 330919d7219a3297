"""Pictures: the one that goes with a post, and the one that a GM lays under a map."""

import base64
import io
import random

import pytest
from PIL import Image, ImageColor

import fleet_rig
from map_rig import depot, on_map, scenario
from rig import scenario_data
from tiltdodge import GM, InputError, Table, limits
from tiltdodge.cli.commands import posts
from tiltdodge.files.pictures import reencode
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.render.post import map_picture

KIMS = {"player": "kim", "speed": 96}


def saved(image, format="PNG", **more):
    image.save(content := io.BytesIO(), format, **more)
    return content.getvalue()


def with_picture(content):
    keys = on_map()
    image = "data:image/png;base64," + base64.b64encode(content).decode()
    keys["map"]["picture"] = {"image": image, "width": 1000}
    return read_scenario(scenario_data(**keys))


@pytest.mark.rule("BF-12")
def test_the_players_picture_is_the_same_wherever_an_unseen_enemy_is():
    table = Table.create(scenario(depot(), fog=True, ash=KIMS), None, 1)
    players, gms = map_picture(table), map_picture(table, GM)
    table.do("place Pod at 700, 500")
    assert map_picture(table) == players
    assert map_picture(table, GM) != gms
    table.do("place Pod at 700, 900")
    assert map_picture(table) != players


def test_units_on_one_spot_are_all_seen():
    def pixels_by_side(table):
        counted = Image.open(io.BytesIO(map_picture(table, GM))).getcolors(1 << 24)
        counts = {color: count for count, color in counted}
        return [counts.get(ImageColor.getrgb(side), 0) for side in ("#00699b", "#b3283c")]

    table = Table.create(scenario(), None, 1)
    table.do("place Ash at 500, 500")
    apart = pixels_by_side(table)
    table.do("place Pod at 500, 500")
    assert min(apart) > 100 and pixels_by_side(table) == pytest.approx(apart, rel=0.25)


def test_the_post_command_saves_the_players_picture(tmp_path):
    fight, picture = tmp_path / "a.fight", tmp_path / "map.png"
    with Table.create(scenario(depot(), fog=True, ash=KIMS), fight, 1) as table:
        expected = map_picture(table)
    posts.post(fight, picture=picture)
    assert picture.read_bytes() == expected
    with pytest.raises(InputError, match="does not end in"):
        posts.post(fight, picture=fight)


def test_a_fleets_picture_shows_no_plot():
    pieces = {"ark": fleet_rig.ship("Frigate", (0, 0), velocity=4, player="Kim")}
    pieces["hulk"] = fleet_rig.foe("Frigate", (0, 20), player="Lee")
    table = Table.create(fleet_rig.scenario(**pieces), None, 1)
    players, gms = map_picture(table), map_picture(table, GM)
    table.do("Ark plot P1+2")
    assert map_picture(table) == players
    assert map_picture(table, GM) != gms


def test_a_fight_keeps_only_the_pixels_of_a_picture_and_posts_show_them():
    content = saved(Image.new("RGB", (50, 50), "red")) + b"<script>"
    laid = with_picture(content)
    kept = base64.b64decode(laid.field.map.picture.image.partition(",")[2])
    assert b"<script>" not in kept and Image.open(io.BytesIO(kept)).format == "WEBP"
    red, green, _ = Image.open(io.BytesIO(map_picture(Table.create(laid)))).getpixel((300, 200))
    assert red > 200 and green < 50


def test_a_photograph_is_turned_upright_and_a_heavy_one_is_shrunk(monkeypatch):
    (exif := Image.Exif())[0x0112] = 6
    assert reencode(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif)).aspect == 2
    monkeypatch.setattr(limits, "PICTURE_BYTES", 5_000)
    noise = Image.frombytes("L", (300, 300), random.Random(1).randbytes(90_000))
    assert len(base64.b64decode(reencode(saved(noise)).address.partition(",")[2])) <= 5_000


def test_what_is_no_picture_or_too_large_is_refused():
    with pytest.raises(InputError, match=r"map\.picture: that is not a PNG"):
        with_picture(saved(Image.effect_noise((50, 50), 50))[:200])
    with pytest.raises(InputError, match="at most 50,000,000 pixels"):
        reencode(saved(Image.new("1", (8000, 8000))))
