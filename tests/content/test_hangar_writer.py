import msgspec
import pytest

from tiltdodge import InputError
from tiltdodge.mecha.content.hangar import Hangar, own_folder, starters
from tiltdodge.mecha.content.hangar_writer import own_entry, save_mecha
from tiltdodge.mecha.engine.specs import MechaSpec, ModeSpec, PartSpec, WeaponSpec

LASER = WeaponSpec(name="laser", kind="beam", damage="2D6", range=600)
PUNCH = WeaponSpec(name="punch", kind="blow", damage="1D6")
SCOUT = MechaSpec(parts={"main body": 90}, weapons=[LASER])
HEADINGS = """\
# My own designs
[Mecha.Scout]  # the fast one
Mobility = "JUMP"  # no wings
Speed = 120

[Mecha.Scout.parts]
"Main Body" = 90  # thin
head = 20  # thinner

[Mecha.Scout.modes]
walker = { speed = 60 }
roller = { speed = 120 }

[[Mecha.Scout.weapons]]
name = "laser"  # salvaged
kind = "beam"
damage = "2D6"
range = 600

[Mecha.Hauler]  # the slow one
parts = { "main body" = 400 }
"""
INLINE = """\
# My own designs
[mecha.Scout]  # the fast one
mobility = "jump"  # no wings
speed = 120
parts = { "Main Body" = 90, head = 20 }  # thin
modes = { walker = { speed = 60 }, roller = { speed = 120 } }
weapons = [
  { name = "laser", kind = "beam", damage = "2D6", range = 600 },  # salvaged
]

[mecha.Hauler]  # the slow one
parts."main body" = 400
"""
CHANGES = {
    "a figure": {"speed": 150},
    "a new key": {"height": 7.5, "traits": ["autododge"]},
    "a key gone": {"speed": 0},
    "parts": {"parts": {"Main Body": 95, "tail": PartSpec(sdc=40)}},
    "a weapon before": {"weapons": [PUNCH, LASER]},
    "a weapon after": {"weapons": [LASER, PUNCH]},
    "a weapon's figure": {"weapons": [msgspec.structs.replace(LASER, ammo=9)]},
    "modes reordered": {"modes": {"roller": ModeSpec(speed=120), "walker": ModeSpec(speed=60)}},
}


def shelve(text, name="mine.toml"):
    own_folder().mkdir(parents=True, exist_ok=True)
    (own_folder() / name).write_text(text, encoding="utf-8")
    return own_folder() / name


@pytest.mark.parametrize("name", list(starters()))
def test_every_starter_comes_back_as_it_was_saved(name):
    _, mecha = Hangar().mecha(name)
    save_mecha("Copy", mecha)
    assert Hangar().mecha("copy") == ("Copy", mecha)


@pytest.mark.parametrize("text", [HEADINGS, INLINE], ids=["headings", "inline"])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_an_edit_keeps_comments_and_neighbors(text, change):
    path = shelve(text)
    changed = msgspec.structs.replace(own_entry("scout").mecha, **change)
    assert save_mecha("SCOUT", changed, replace=True) == path
    assert own_entry("Scout").mecha == changed
    assert list(own_entry("Scout").mecha.modes) == list(changed.modes)
    assert own_entry("Hauler").mecha.parts == {"main body": 400}
    for comment in ("My own designs", "the fast one", "no wings", "thin", "salvaged", "slow one"):
        assert comment in path.read_text()


def test_a_namesake_is_kept_unless_it_is_to_be_replaced():
    path = shelve(HEADINGS)
    with pytest.raises(InputError, match=r'mine\.toml already has a different "Scout"'):
        save_mecha("scout", SCOUT)
    assert save_mecha("scout", own_entry("Scout").mecha) == path
    assert path.read_text() == HEADINGS


def test_each_name_gets_a_file_of_its_own_inside_the_hangar():
    names = ["Mk. II", "Mk II", "../../up", "???", "飛燕", 'say "hi"', "Ж" * 80]
    paths = {save_mecha(name, SCOUT) for name in names}
    assert len(paths) == len(names)
    assert {path.parent for path in paths} == {own_folder()}
    assert set(names) <= set(Hangar().names())


@pytest.mark.parametrize(
    ("mecha", "reason"),
    [
        (MechaSpec(parts={"head": 5}), '^`parts` needs exactly one "main body"'),
        (MechaSpec(parts={"main body": -5}), r"parts\.main body"),
        (MechaSpec(based_on="VF-1Z"), 'Did you mean "VF-1'),
    ],
)
def test_a_mecha_that_could_not_fight_is_not_saved(mecha, reason):
    with pytest.raises(InputError, match=reason):
        save_mecha("Wreck", mecha)
    assert not own_folder().exists()


def test_a_variant_may_take_the_name_of_its_starter():
    save_mecha("VF-1A", MechaSpec(based_on="VF-1A", parts={"main body": 300}))
    parts = Hangar().mecha("VF-1A")[1].parts
    assert (parts["main body"], parts["head"]) == (300, 75)
    assert Hangar().mecha("VF-1J")[1].parts["main body"] == 300
