from functools import partial

import pytest

import rig as rigs
from rig import CANNON, MISSILES, table, told
from tiltdodge import Viewer

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "perfect", distance=200)
HULK = {"parts": {"main body": 5000, "head": 5000}}
RAGNAROK = {
    "name": "missiles",
    "kind": "missile",
    "size": "medium",
    "warhead": "ragnarok",
    "ammo": 2,
}
AJAX = {"weapons": [RAGNAROK], "traits": ["ajax"]}
BURSTER = CANNON | {"kind": "gun", "bursts": {"long": {"damage": "1D6x10"}}}
NUKE = MISSILES | {"size": "long", "kilotons": 100, "range": 50_000}
FAR = 50_000


def volley(count):
    return f"Ash fire {count} missiles at Pod"


def hits(count):
    return ", damage" + " 1" * count if count else ""


def taken(rig):
    return rig.pod.taken


@rule("PC-46", "PC-50")
def test_a_ground_unit_dodges_three_of_any_volley_and_the_rest_hit():
    rig = Rig()
    rig.do(volley(5), "strike 10, dodge 13" + hits(2), "dodge")
    assert taken(rig) == 20
    Rig().refuses(volley(5), "PC-46", "strike 10", "dodge 4")


@rule("PC-47", "PC-48", "PC-50")
@pytest.mark.parametrize("mobility", ["air", "jump"])
@pytest.mark.parametrize(
    ("answer", "face", "hit"),
    [("dodge", 19, 0), ("dodge", 18, 6), ("dodge 3", 13, 3), ("dodge 4", 15, 2)],
)
def test_aloft_any_number_can_be_dodged_at_minus_2_each_past_three(mobility, answer, face, hit):
    rig = Rig(pod={"mobility": mobility})
    rig.do(volley(6), f"strike 10, dodge {face}" + hits(hit), answer)
    assert taken(rig) == hit * 10


@rule("PC-49")
def test_an_autododge_covers_only_three():
    rig = Rig(begin="reset 2", ash={"attacks": 8}, pod={"mobility": "air", "traits": ["autododge"]})
    rig.do(volley(5), "strike 10, autododge 13" + hits(2), "autododge")
    assert (taken(rig), rig.offered[0]["dodge"]) == (20, 1)
    rig.refuses(volley(5), "PC-49", "strike 10", "autododge 4")


@rule("PC-45")
@pytest.mark.parametrize(
    ("strike", "dodge", "hit"),
    [(15, 15, 0), (15, 14, 1), (15, 12, 2), (15, 10, 4), (15, 1, 8), (20, 19, 8)],
)
def test_a_tenth_of_an_unguided_volley_hits_for_each_point_that_the_dodge_fails_by(
    strike, dodge, hit
):
    rig = Rig(ash={"weapons": [MISSILES | {"size": "mini"}]})
    rig.do(volley(8), f"strike {strike}, dodge {dodge}" + hits(hit), "dodge")
    assert taken(rig) == hit * (20 if strike == 20 else 10)


def intercept(face, warhead="counter", size="short", incoming="short", strike=10, fired=2, left=12):
    """The volley's 12 strike at 13. Returns how many were stopped."""
    ours = MISSILES | {"warhead": warhead, "size": size, "traits": []}
    rig = Rig(ash={"weapons": [MISSILES | {"size": incoming}]}, pod=HULK | {"weapons": [ours]})
    rig.do(
        volley(12), f"strike {strike}, shoot {face}" + hits(left), f"shoot with {fired} missiles"
    )
    assert (rig.offered[0]["shoot with missiles"], rig.ammo("pod")) == (1, 12 - fired)
    return 12 - taken(rig) // (20 if strike == 20 else 10)


@rule("PC-51", "PC-52", "PC-53", "PC-54")
@pytest.mark.parametrize(
    ("warhead", "face", "kills"),
    [
        ("counter", 12, 8),
        ("counter", 11, 6),
        ("counter", 8, 4),
        ("counter", 7, 2),
        ("counter", 5, 1),
        ("plasma", 12, 4),
        ("fragmentation", 10, 3),
        ("high explosive", 5, 0),
        ("armor piercing", 12, 2),
        ("armor piercing", 10, 1),
    ],
)
def test_kills_depend_on_the_missiles_type_and_the_difference_of_the_strikes(warhead, face, kills):
    assert intercept(face, warhead, strike=12, left=12 - kills) == kills


@rule("PC-38", "PC-51")
def test_the_chart_has_a_counter_missile_that_does_no_damage():
    rig = Rig(ash={"weapons": [{"name": "missiles", "kind": "missile", "warhead": "counter"}]})
    rig.do(volley(3), "strike 15")
    assert taken(rig) == 0


@rule("PC-55", "PC-57", "PC-59")
@pytest.mark.parametrize(("incoming", "evens_at"), [("mini", 5), ("medium", 12), ("long", 14)])
def test_the_size_of_the_attacking_missiles_moves_their_total(incoming, evens_at):
    assert intercept(evens_at, incoming=incoming, left=4) == 8
    if evens_at > 5:
        assert intercept(evens_at - 1, incoming=incoming, left=6) == 6
    else:
        assert intercept(5, incoming=incoming, strike=11, left=6) == 6


@rule("PC-56", "PC-58", "PC-60")
@pytest.mark.parametrize(("size", "evens_at"), [("mini", 15), ("medium", 8), ("long", 6)])
def test_the_size_of_the_defending_missiles_moves_theirs(size, evens_at):
    assert intercept(evens_at, "plasma", size, left=8) == 4
    assert intercept(evens_at - 1, "plasma", size, left=9) == 3


@rule("PC-61", "PC-62")
def test_natural_twenties_between_missiles():
    assert intercept(19, size="long", strike=20) == 0
    assert intercept(20, "armor piercing", "mini", strike=20, left=4) == 8


@rule("PC-63", "PC-65", "PC-66")
@pytest.mark.parametrize(
    ("burst", "face", "kills"),
    [("long", 11, 7), ("", 11, 5), ("long", 10, 6), ("long", 7, 4), ("", 5, 2)],
)
def test_a_burst_stops_more_of_a_volley_than_a_shot_and_halves_round_down(burst, face, kills):
    rig = Rig(pod=HULK | {"weapons": [BURSTER], "strike": 2})
    rig.do(
        volley(10),
        f"strike 10, shoot {face}, damage 1" + hits(10 - kills),
        f"shoot with cannon {burst}",
    )
    assert taken(rig) == (10 - kills) * 10


@rule("PC-64")
def test_a_gun_must_first_destroy_one_missile_and_then_stops_at_least_that():
    weak = {"weapons": [CANNON | {"damage": "1D6"}]}
    rig = Rig(pod=weak)
    rig.do(volley(4), "strike 10, shoot 19, damage 4" + hits(4), "shoot")
    rig = Rig(pod=weak)
    rig.do(volley(4), "strike 19, shoot 5, damage 5" + hits(3), "shoot")
    assert taken(rig) == 30


@rule("PC-67")
@pytest.mark.parametrize(("size", "evens_at"), [("mini", 8), ("medium", 15), ("long", 17)])
def test_the_size_of_the_missiles_matters_to_guns_too(size, evens_at):
    for face, left in ((evens_at, 5), (evens_at - 1, 6)):
        rig = Rig(ash={"weapons": [MISSILES | {"size": size}]})
        rig.do(volley(10), f"strike 10, shoot {face}, damage 6" + hits(left), "shoot")
        assert taken(rig) == left * 10


@rule("PC-68", "PC-69")
@pytest.mark.parametrize(
    ("dice", "damage"), [("shoot 19" + hits(4), 80), ("shoot 20, damage 1", 0)]
)
def test_natural_twenties_between_a_gun_and_missiles(dice, damage):
    rig = Rig(pod={"strike": 30})
    rig.do(volley(4), f"strike 20, {dice}", "shoot")
    assert taken(rig) == damage


@rule("PC-39")
def test_only_an_ajax_fires_a_ragnarok():
    Rig(ash={"weapons": [RAGNAROK]}).refuses(volley(1), "only an Ajax")


@rule("PC-40", "PC-41", "PC-42", "PC-44")
def test_one_strike_releases_eight_and_each_pair_hits_a_random_location():
    rig = Rig(ash=AJAX, pod=HULK)
    dice = "strike 10, dodge 13, location 1, damage 3, location 2, damage 4"
    dice += ", location 2, damage 1 1 1 1 2"
    rig.do(volley(1), dice, "opened, dodge")
    assert [5000 - part.left for part in rig.pod.parts] == [46, 30]
    assert "roll" not in rig.offered[1]


@rule("PC-40", "PC-41")
def test_by_option_each_does_5d6_and_the_gm_may_have_it_dodged_whole():
    rig = Rig(options={"ragnarok_damage": "each"}, ash=AJAX | {"attacks": 8}, pod=HULK)
    rig.do(volley(1), "strike 10, dodge 13", "whole, dodge")
    rig.do(volley(1), "strike 10" + (", location 2" + hits(10)) * 4, "whole")
    assert taken(rig) == 40


@rule("PC-43")
def test_each_submunition_is_jammed_separately_if_jamming_is_in_use():
    rig = Rig(options={"jamming": True}, ash=AJAX, pod=HULK | {"jamming": 40})
    rig.do(volley(1), "strike 10, jamming 40 41 1 1 1 1 1 99, location 2, damage 6")
    assert taken(rig) == 60
    Rig(pod={"jamming": 40}).do(volley(1), "strike 10, damage 1")


@rule("PC-81", "PC-84")
def test_100_kilotons_at_500_m_in_air_is_205_in_packets_of_50():
    rig = Rig(pod=HULK, distance=FAR)
    rig.do("Ash detonate 100 kilotons at Pod range 500", "blast 1, location 1 2 2 1 1")
    assert [5000 - part.left for part in rig.pod.parts] == [100, 105]


@rule("PC-84", "A24")
def test_an_overwhelming_blast_rolls_no_locations():
    rig = Rig(environment="space", pod=HULK, distance=10 * FAR)
    rig.do("Ash detonate 1 kilotons at Pod range 4", "blast 1")
    assert (rig.pod.taken, rig.pod.active) == (1_000_000 // 16, False)


@rule("PC-80", "PC-81", "PC-85")
@pytest.mark.parametrize(
    ("environment", "die", "roll", "damage"),
    [("space", 2, 13, 800), ("space", 2, 14, 400), ("atmosphere", 4, 1, 821)],
)
def test_space_does_not_weaken_a_blast_and_a_mecha_may_roll_with_it(environment, die, roll, damage):
    rig = Rig(environment=environment, distance=FAR, pod={"parts": {"main body": 5000}})
    rig.do("Ash detonate 100 kilotons at Pod range 500", f"blast {die}, roll {roll}", "roll")
    assert taken(rig) == damage


@rule("PC-82", "PC-83")
@pytest.mark.parametrize(("environment", "damage"), [("space", 1200), ("atmosphere", 616)])
def test_a_spacecraft_takes_a_tenth_as_much_for_each_square_meter(environment, damage):
    rig = Rig(environment=environment, distance=FAR, pod=HULK | {"traits": ["spacecraft"]})
    rig.do("Ash detonate 100 kilotons at Pod range 500 exposing 30", "blast 1")
    assert 5000 - rig.left("pod") == damage


@rule("PC-80", "PC-86")
def test_a_players_nuclear_missile_is_rolled_in_secret_and_destroys_what_it_hits():
    keys = {
        "pod": {"parts": {"main body": 5000}, "defense": "none"},
        "scout": {"position": FAR + 3000, "defense": "none"},
    }
    fight = table(
        "perfect",
        distance=FAR,
        environment="space",
        ash={"weapons": [NUKE], "player": "kim"},
        **keys,
    )
    fight.do(volley(1), rolls=[17, 3, 6])
    units = fight.status().units
    assert (units[1].destroyed, units[2].parts["main body"]) == (True, 250 - 33)
    assert "17 (physical) +3 guided = 20" in told(fight)
    seen = told(fight, Viewer("kim"))
    assert "Ash fires 1 missile at Pod\n" in seen
    assert "guided" not in seen
    assert "strength" not in seen
