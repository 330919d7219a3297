"""The order in hand is one that the table would take."""

import pytest
from msgspec.structs import replace

import rig
from map_rig import on_map
from screen_rig import Screen, act, words
from tiltdodge import InputError
from tiltdodge.analysis.attacks import Odds
from tiltdodge.dice.record import Die, Roll
from tiltdodge.mecha.engine.conditions import THIS_FIGHT, Condition
from tiltdodge.mecha.rules.airframe.fire import NOTICED
from tiltdodge.mecha.table import posted
from tiltdodge.table.sight import Line, Viewer
from tiltdodge.web.fight import log, odds

BURSTS = {"short": {"damage": "3D6", "rounds": 10}, "long": {"damage": "6D6", "rounds": 20}}
GUN = {"name": "gun", "kind": "gun", "range": 1200, "ammo": 200, "bursts": BURSTS}
STURDY = {"defense": "none", "parts": {"main body": 9000, "head": 900}}
FLYING = {"mobility": "air", "speed": 900}


@pytest.fixture
def screen_of(monkeypatch):
    return lambda *rules, viewer=rig.GM, **keys: Screen(
        monkeypatch, rig.table(*rules, **({"pod": STURDY} | keys)), viewer
    )


def test_a_volley_is_kept_while_it_is_legal_and_a_stated_range_is_not(screen_of):
    screen = screen_of(ash={"weapons": [rig.MISSILES | {"ammo": 10, "volley": 4}]})
    screen.click("4")
    screen.fill("range", "90")
    assert screen.red_button == "fire 4 missiles at Pod range 90"
    screen.submit()
    screen.click("pass")
    assert screen.red_button == "fire 4 missiles at Pod"
    screen.click("Repeat")
    screen.click("pass")
    assert rig.unit(screen.seat.table, "Ash").ammo == {"missiles": 2}
    assert screen.red_button == "fire missiles at Pod"
    assert not {"3", "4", "Repeat"} & {*screen.labels()}


def test_a_tail_that_was_won_gives_way_to_an_attack_on_its_target(screen_of):
    screen = screen_of("new-combat", ash=FLYING, pod=FLYING, scout=FLYING)
    screen.click("tail")
    screen.click("Scout")
    screen.seat.do = lambda text: screen.seat.table.do(text, rolls=[5, 99])
    screen.submit()
    del screen.seat.do
    for _ in range(2):
        if screen.look.status.turn != "Ash":
            screen.click("pass")
    assert screen.red_button == "fire cannon at Scout"
    act(screen.board._pick, "Scout")
    assert "tailed by Ash" in screen.labels("b", screen.sheet)


def test_reading_a_sheet_keeps_the_target(screen_of):
    screen = screen_of(scout={})
    screen.click("Scout")
    act(screen.board._pick, "Ash")
    assert screen.red_button == "fire cannon at Scout"


@pytest.mark.parametrize(("distance", "offered"), [(0, False), (1, True)])
def test_closing_is_offered_only_from_some_way_off(screen_of, distance, offered):
    assert ("close on" in screen_of(ash=FLYING, distance=distance).labels()) == offered


def test_a_field_cannot_run_into_the_next(screen_of):
    screen = screen_of()
    screen.fill("range", "90 aim head")
    assert "aim" in screen.labels("p.outlook.refused")[0]
    with pytest.raises(InputError):
        screen.submit()
    assert rig.unit(screen.seat.table, "Ash").actions == 4


def test_an_answer_takes_its_details_as_fields(screen_of):
    screen = screen_of("frontiers", pod={})
    screen.seat.table.do("fire 3 missiles at Pod", rolls=[15])
    act(screen.refresh)
    act(next(n for n in screen.find("button.tool") if "dodge" in n.attributes["title"]).on)
    screen.submit(count="1")
    assert '"count":"1"' in screen.given[-1] and "dodge" in rig.told(screen.seat.table)


def test_a_pair_has_a_choice_of_burst_and_no_missiles(screen_of):
    screen = screen_of("perfect", ash={"weapons": [rig.CANNON, GUN, rig.MISSILES, rig.PUNCH]})
    screen.click("fire together")
    several = screen.find("details.several")[0]
    assert screen.labels("button", several) == ["cannon", "gun short burst", "gun long burst"]
    screen.click("gun long burst", several)
    assert screen.red_button == "fire cannon and gun long burst at Pod"
    screen.submit()
    assert rig.unit(screen.seat.table, "Ash").ammo["gun"] == 180


def test_a_stunt_asks_for_a_ruling(screen_of):
    screen = screen_of(ash={"player": "Kim"})
    screen.click("try")
    screen.submit(stunt="kick the crane over")
    assert screen.labels("h2") == ["Your ruling on Ash"]


def test_a_player_evades_out_of_turn_and_sees_the_orders_handed_in(screen_of):
    lee = Viewer("lee")
    screen = screen_of("new-combat", viewer=lee, pod=FLYING | {"player": "lee"})
    table = screen.seat.table
    posted.hand_in(table, ["fire cannon at Ash, else pass"], lee, "Pod")
    act(screen.refresh)
    assert "fire cannon at Ash, or else pass" in screen.labels("li", screen.sheet)
    screen.click("At any time", screen.sheet)
    assert screen.labels("button", screen.dialog.tree) == ["evade"]
    screen.submit(screen.dialog.tree)
    assert rig.unit(table, "Pod").conditions and table.status().turn == "Ash"
    assert table.at_any_time("Ash", lee) == [] and not rig.unit(table, "Pod", Viewer()).filed


def test_the_gm_drops_a_unit_whose_turn_it_is_not(screen_of):
    screen = screen_of()
    act(screen.board._pick, "Pod")
    screen.click("At any time", screen.sheet)
    screen.submit(screen.dialog.tree, dice="7")
    assert rig.unit(screen.seat.table, "Pod").parts["main body"] == 8993


def test_a_fires_countdown_is_on_the_sheet(screen_of):

    screen = screen_of(["classic", "airframe"])
    with screen.seat.table.session() as present:
        present.referee.game.units[0].add_condition(Condition(NOTICED, THIS_FIGHT, 3))
    act(screen.refresh)
    assert any("wiring fire 3 rounds to go" in each for each in screen.labels("li", screen.sheet))


def test_the_mode_dialog_lists_only_modes(screen_of):
    screen = screen_of(ash={"modes": rig.MODES})
    screen.click("fighter", screen.sheet)
    assert screen.labels("option", screen.dialog.tree) == ["", *rig.MODES]


def test_the_zero_on_a_d10_is_ten(screen_of):
    table = screen_of(ash={"weapons": [rig.CANNON | {"damage": "1D10"}]}).seat.table
    table.do("fire cannon at Pod", rolls=[15, 0])
    assert rig.unit(table, "Pod").parts["main body"] == 8990
    with pytest.raises(InputError, match="D20, which cannot show 0"):
        table.do("fire cannon at Ash", rolls=[0])


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        ({}, "60%"),
        ({"exact": False}, "~60%"),
        ({"exact": False, "hit": 0.998}, ">99%"),
        ({"exact": False, "hit": 1.0}, ">99%"),
        ({"notes": ["Harm to anyone but the target is left out."]}, "60%*"),
        ({"masked": True}, "≤60%*"),
    ],
)
def test_short_odds_claim_no_more_than_is_known(changes, shown):
    unknown = dict.fromkeys(("critical", "destroyed", "mean"))
    sure = Odds(
        order="fire", defense="", exact=True, samples=0, hit=0.6, damage={}, defended=0, **unknown
    )
    found = replace(sure, **changes)
    assert odds._hit(found) == shown and all(note in odds._in_full(found) for note in found.notes)


def test_the_last_of_several_rolls_is_not_shown_as_their_total():
    rolls = [Roll("G7", "module", 0, [Die(4, face)], face, "1D4") for face in (1, 3)]
    assert log._total(Line("resets", "G7", rolls=rolls[1:])) == 3
    assert words(log._total(Line("resets", "G7", rolls=rolls))) == ""


def test_a_low_natural_says_why_it_missed(screen_of):
    table = screen_of(ash={"strike": 12}).seat.table
    table.do("fire cannon at Pod", rolls=[4])
    assert table.log()[-1].outcome == "a miss on a natural 4 or less"


def test_a_skilled_pair_is_logged_and_asked_as_two_weapons(screen_of):
    pilot = {"attacks": 8, "skills": ["paired weapons"]}
    ash = {"weapons": [rig.CANNON, GUN], "pilot": pilot}
    table = screen_of("perfect", ash=ash, pod={}).seat.table
    table.do("Ash fire cannon and gun long burst at Pod", rolls=[15])
    assert "Ash fires cannon and gun (long burst) at Pod" in rig.told(table)
    assert "two weapons" in table.status().waiting.text


def test_an_interception_shows_its_workings(screen_of):
    table = screen_of("perfect", pod={}).seat.table
    table.do("Ash fire 4 missiles at Pod", rolls=[12])
    table.do("shoot with cannon", rolls=[17])
    margin = next(line for line in table.log() if "margin" in line.text)
    assert {"the shot", "the volley"} <= {item.label for item in margin.modifiers}
    assert sum(item.plus for item in margin.modifiers) == margin.total
    assert margin.figures.endswith("% of the volley")


@pytest.mark.parametrize(
    ("weapon", "offered"),
    [(GUN, False), (rig.MISSILES | {"blast": 0}, False), (rig.MISSILES | {"blast": 30}, True)],
)
def test_only_a_blast_offers_others_to_catch(screen_of, weapon, offered):
    screen = screen_of(**on_map(ash={"weapons": [weapon]}, scout={}))
    assert bool(screen.find("details.several")) == offered
