"""Playing the bot, hidden ships, reinforcements, posts and advice."""

import msgspec
import pytest

from fleet_rig import Fleet, battloids, foe, group, scenario, ship, table
from tiltdodge import GM, PUBLIC, IllegalOrderError, InputError, Table, Viewer, hand_in, sentence
from tiltdodge import template as form
from tiltdodge.dice.fast import FastRoller
from tiltdodge.fleet.bots import admiral
from tiltdodge.fleet.orders import wording

KIM, LEE = Viewer("kim"), Viewer("lee")


def piece(fight, name, viewer=GM):
    return next((each for each in fight.status(viewer, 0).units if each.name == name), None)


def told(fight, viewer=GM):
    return "\n".join(map(sentence, fight.log(viewer)))


def duel(path=None, **more):
    pieces = {"ark": ship("Destroyer", player="kim"), "hulk": foe("Battleship", (0, 20), course=6)}
    return table(path, **pieces | more)


def test_the_bot_has_no_plot_to_show_until_the_ships_move():
    fight = Table.create(scenario(tug=ship(at=(5, 0)), scout=foe(at=(30, 0))).solo("Earth"))
    fight.do("Ark plot +1")
    assert [(u.name, u.plot) for u in fight.status().units if u.plotted] == [("Ark", "+1")]
    assert [u.name for u in fight.status().units if u.due] == ["Tug"]
    fight.do("ready")
    assert "Scout moves (P2" in told(fight)
    assert fight.undo().startswith("Scout plot")
    assert piece(fight, "Hulk").plotted and piece(fight, "Hulk").plot is None
    fight.do("continue")
    assert fight.status().moment == "Turn 2, plotting"


@pytest.mark.rule("FB-9")
def test_a_threshold_check_asks_once_for_physical_dice_and_names_each():
    fight = table()
    fight.set_own_dice(GM, True)
    fight.do("damage Hulk 6")
    asked = fight.status().waiting
    assert asked.dice == "4D6"
    assert asked.text.endswith("in order: fire control 1, fire control 2, fire control 3, drives")
    fight.do("1 6 2 6")
    assert "it loses 2 (fire control 2, drives)" in told(fight)
    fight.do("damage Ark 6")
    fight.do("auto")
    assert fight.status().waiting is None


@pytest.mark.rule("FB-13")
def test_a_plot_that_cancels_launches_says_so_to_its_side_and_then_to_all():
    fight = table(ark=ship("carrier", player="kim"), wing=group(ship="Ark"))
    fight.do("Ark plot +1", KIM)
    assert "Wing cannot launch" in fight.kind.rows(fight.status(KIM))[0]["Notes"]
    assert "launch" not in fight.kind.rows(fight.status(PUBLIC))[0]["Notes"]
    fight.do("Hulk hold")
    assert "Ark has maneuvered, and so cannot launch Wing" in told(fight, PUBLIC)


@pytest.mark.rule("FB-13")
def test_a_group_launches_with_the_facing_that_it_is_given():
    fleet = Fleet("groups move", ark=ship("carrier"), wing=group(ship="Ark"))
    fleet.do("Wing launch facing 4")
    assert fleet.wing.course == 4


def test_only_guns_that_bear_are_offered_and_no_move_without_a_map():
    fight = table(ark=ship("Battleship"), hulk=foe(at=(30, 0)))
    fight.do("plot Ark steady, Hulk steady")
    (fire,) = [option for option in fight.options() if option.words.get("verb") == "fire"]
    assert fire.words["able"] == "A3, A4"
    tabletop = table(top={"map": False}, skull=group("mecha"))
    words = {word for _, word in tabletop.completions("Skull ")}
    assert "attack" in words and words.isdisjoint({"move", "face", "hold"})
    with pytest.raises(IllegalOrderError, match="Without a map"):
        tabletop.do("Skull transform battloid toward Hulk")


def test_reinforcements_fight_and_leave_earlier_lines_and_groups_as_they_were(tmp_path):
    fight = table(tmp_path / "a.fight", skull=battloids((0, 9)))
    fight.do("Skull board Hulk range 1", rolls=[1, 1, 1, 6, 6, 6])
    before = told(fight)
    fight.do("add 2 Frigates to Raiders at 10, 0 facing 9")
    fight.do("add mecha group to Earth as Indigo")
    fight.do("add Destroyer to Earth as Late in 2")
    fight = Table.open(tmp_path / "a.fight")
    assert told(fight).startswith(before) and piece(fight, "Late") is None
    assert (piece(fight, "Frigate 1").course, piece(fight, "Frigate 1").due) == (9, True)
    assert piece(fight, "Skull boarders").host == "Hulk"
    fight.do("Indigo attack Frigate 2 range 5")
    fight.do("decline", rolls=[4, 1, 1, 1, 1, 1])
    assert piece(fight, "Frigate 2").hull == 4
    fight.do("next turn")
    assert piece(fight, "Late").due
    for _ in range(5):
        fight.undo()
    assert told(fight) == before and piece(fight, "Frigate 1") is None


@pytest.mark.rule("D20")
def test_a_hidden_ship_moves_unseen_and_fights_only_once_revealed():
    ghost = foe("Light carrier", (8, 0), hidden=True, player="lee")
    fight = duel(hulk=foe(at=(0, 90)), ghost=ghost, wing=group(side="Raiders", ship="Ghost"))
    fight.do("Ghost plot +1", LEE)
    fight.do("plot Ark steady, Hulk steady")
    assert fight.status().moment == "Turn 2, plotting"
    assert piece(fight, "Ghost", LEE).position == (8, 1)
    assert b"Ghost" not in msgspec.json.encode(fight.status(KIM, None))
    assert piece(fight, "Wing", KIM) is None
    with pytest.raises(IllegalOrderError, match="hidden"):
        fight.do("Ghost fire at Ark range 5")
    fight.do("Ghost reveal", LEE)
    fight.do("plot Ark steady, Hulk steady, Ghost steady")
    assert piece(fight, "Wing", KIM).due


@pytest.mark.rule("D20")
def test_a_bot_springs_its_ambush_and_no_bot_fires_first_at_a_hidden_ship():
    hulk = foe("Destroyer", (0, 60), course=6, hidden=True)
    battle = scenario(ark=ship("Battleship"), hulk=hulk).build(FastRoller(1))
    battle.log = []
    battle.play_out()
    rules = [event.rule for event in battle.log]
    assert rules.index("FB-4") < rules.index("D20") < rules.index("FB-6")


@pytest.mark.parametrize(
    ("override", "waits"),
    [("set Red craft 2", True), ("damage Red 6", False), ("force draw", False)],
)
def test_an_override_is_taken_while_a_question_waits(override, waits):
    fight = table(wing=group(at=(0, 5)), red=group(at=(0, 5.5), side="Raiders"))
    fight.do("Wing attack Red range 1")
    fight.do(override)
    assert (fight.status().waiting is not None) == waits
    if waits:
        fight.do("dogfight", rolls=[1] * 6 + [4, 4])
    assert piece(fight, "Wing").craft == (4 if waits else 6)


def test_removing_an_attacker_while_point_defense_is_asked_for_ends_its_attack():
    fight = table(hulk=foe("Frigate"), wing=group(at=(0, 5)))
    fight.do("Wing attack Hulk range 1")
    fight.do("remove Wing")
    fight.do("defend")
    assert piece(fight, "Hulk").hull == 5 and "fires" not in told(fight)


def test_a_carrier_is_handed_over_with_its_groups_but_not_anothers():
    out, lees = group(ship="Ark", launched=True), group(ship="Ark", player="lee")
    fight = table(ark=ship("carrier"), wing=group(ship="Ark"), out=out, lees=lees)
    fight.do("assign Ark to kim")
    assert [each.player for each in fight.status().units] == ["kim", None, "kim", "kim", "lee"]


POST = """[b]Turn 1 orders[/b]
The bridge is quiet.
[quote]Ark: S3[/quote]
- Ark: +2; fire at Scout, else fire at Hulk
**Wing** move toward Hulk, then attack Hulk
Rest: hold
"""


def test_a_post_gives_each_order_in_its_phase_and_falls_back(tmp_path):
    wing = group(at=(0, 10), player="kim")
    fight = duel(tmp_path / "a.fight", wing=wing, scout=foe(at=(0, 90)))
    receipt = hand_in(fight, [POST], KIM)
    assert receipt.read_back[1] == "Ark: plot +2; fire at Scout; fire at Hulk; otherwise hold"
    assert receipt.story == ["The bridge is quiet."] and piece(fight, "Ark").plot == "+2"
    fight = Table.open(tmp_path / "a.fight")
    fight.do("ready Raiders")
    fight.do("Hulk hold")
    assert "Ark fires B1, B2 at Hulk" in told(fight) and "Wing starts its run" in told(fight)
    assert fight.status().moment == "Turn 2, plotting" and piece(fight, "Ark").due


def test_a_posted_order_that_cannot_be_carried_out_waits_and_says_why():
    fight = duel(scout=foe(at=(0, 90)), hulk=foe(at=(0, 20), player="lee"))
    hand_in(fight, ["Ark steady\nfire at Scout"], KIM)
    fight.do("ready Raiders")
    assert "Scout is beyond the reach" in fight.status(KIM).holdup
    assert fight.status(LEE).holdup == ""


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        ("Ark plot P9", "can turn at most 3"),
        ("Ark fire at Hlk", "Hulk"),
        ("Akr: P2", "Line 1"),
        ("Hulk plot +1", "takes no orders from you"),
        ("Turn 5\nArk +1", "it is turn 1"),
        ("Ark fire at Hulk range 2", "range from the map"),
        ("Good luck, all.", "no order"),
    ],
)
def test_a_faulty_post_is_refused_whole(post, reason):
    fight = duel()
    with pytest.raises(InputError, match=reason):
        hand_in(fight, [post], KIM)
    assert fight.last_step() == 1


def test_the_form_can_be_filled_in_and_handed_back():
    fight = duel(wing=group(at=(0, 1), player="kim"))
    hand_in(fight, [form(fight).replace("Ark: ", "Ark: S1+1")])
    assert piece(fight, "Ark").plot == "S1+1"


def finishing_shot(**keys):
    """Only the cripple can hurt Ark, and only if it is left to fire."""
    gun = {"mass": 2, "thrust": 0, "batteries": ["9 A"]}
    hulk, cripple = foe("raft", (0, 2)), foe("gun", (0, 30), course=6)
    designs = {"gun": gun, "raft": {"mass": 2, "thrust": 0}}
    spares = {f"spare{n}": ship("raft", (900, n)) for n in range(2)}
    return table(designs=designs, ark=ship("gun", **keys), hulk=hulk, cripple=cripple, **spares)


def test_advice_and_the_ace_see_the_shot_that_the_regular_bot_misses():
    fight = finishing_shot()
    best, usual = fight.kind.advise(fight, 30).options
    assert (best.text, usual.text) == ("Ark fire at Cripple", "Ark fire at Hulk")
    assert usual.usual and best.win.value > 0.8 > 0.2 > usual.win.value
    fight.do("bot Ark as ace")
    assert "Ark fires" in told(fight) and piece(fight, "Cripple").destroyed


def test_odds_are_given_for_each_attack_on_offer():
    fight = finishing_shot()
    odds = fight.kind.odds(fight, None, None, GM).data
    assert odds["Ark fire at Cripple"].destroyed == pytest.approx(1 - 0.5**9)
    assert list(odds) == ["Ark fire at Hulk", "Ark fire at Cripple"]


def test_the_ace_reads_no_enemy_plot_no_hidden_ship_and_none_of_the_battles_dice():
    def order(plot, **more):
        ark, hulk = ship("Frigate", tactics="ace"), foe("Frigate", (9, 9), velocity=4)
        fleet = Fleet(options={"turns": 3}, ark=ark, hulk=hulk, **more)
        fleet.do(f"Hulk plot {plot}")
        # Any die drawn from the scripted roller would fail the test.
        return wording.spell(admiral.order_for(fleet.battle, fleet.ark))

    ghost = foe("Battleship", (0, 5), hidden=True)
    assert len({order("P3+3"), order("S3-3"), order("+6"), order("+6", ghost=ghost)}) == 1
