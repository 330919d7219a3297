"""Odds, advice and win chances in a saved fight."""

import pytest

from rig import CANNON, MISSILES, PARTS, table
from tiltdodge import GM, PUBLIC, IllegalOrderError, InputError, Viewer
from tiltdodge.analysis.estimates import Estimate, share
from tiltdodge.render.odds import attack_lines, brief
from tiltdodge.table.mecha.odds import advise, fight_odds, option_odds
from tiltdodge.table.win_chances import win_chance, win_history

KIM = Viewer("kim")
FLAT = CANNON | {"damage": "40"}
SETS = ["classic", "frontiers", "perfect", "new-combat"]


def test_odds_start_from_the_fight_as_it_stands():
    with table(pod={"dodge": 2}) as fight:
        fight.do("damage Pod 200")
        fight.do("set Ash strike 10")
        [odds] = fight_odds(fight, "fire cannon at Pod", "none")
    # A 5 or 6 on the die does the 50 that is left; doubled, so does a 3 or 4.
    assert odds.destroyed == pytest.approx(15 / 20 * 2 / 6 + 1 / 20 * 4 / 6)


def test_each_answer_has_its_odds_from_the_strike_that_was_rolled():
    with table("frontiers", ash={"weapons": [FLAT]}, pod={"dodge": 2, "roll": 5}) as fight:
        fight.do("fire cannon at Pod", rolls=[13])
        before = fight.status()
        odds = option_odds(fight)
        assert fight.status() == before
    assert odds["none"].damage == {40: 1}
    assert odds["dodge"].damage == pytest.approx({0: 0.5, 40: 0.5})
    assert odds["roll"].damage == pytest.approx({20: 0.65, 40: 0.35})
    assert odds["roll"].share == pytest.approx(0.675)


def test_a_later_question_keeps_the_rolls_and_answers_so_far():
    volley = MISSILES | {"damage": "10"}
    with table("frontiers", ash={"weapons": [volley]}) as fight:
        fight.do("fire 4 missiles at Pod", rolls=[8])
        fight.do("dodge 3", rolls=[20, 20, 1])
        # One has hit, and one is still to be tried against the strike of 11.
        assert option_odds(fight)["dodge"].damage == pytest.approx({10: 0.5, 20: 0.5})


def test_an_override_during_the_question_counts_from_then_on():
    with table(ash={"weapons": [FLAT]}) as fight:
        fight.do("fire cannon at Pod", rolls=[11])
        for override in ("set Ash strike 9", "set Pod dodge 5", "damage Pod 220"):
            fight.do(override)
        fight.do("add Pod type to Raiders as Extra")
        [odds] = fight_odds(fight, None, "dodge")
    assert odds.destroyed == pytest.approx(0.25)


def test_the_rest_of_an_order_counts_after_its_first_question():
    guns = [FLAT | {"name": "left gun"}, FLAT | {"name": "right gun"}]
    with table(
        "perfect", ash={"weapons": guns, "attacks": 16}, pod={"attacks": 16}, distance=250
    ) as fight:
        fight.do("now Ash fire left gun and right gun at Pod", rolls=[12, 12])
        assert fight.status().waiting is not None
        assert max(option_odds(fight)["none"].damage) > 40


def test_missiles_that_turn_back_are_weighed_alone():
    smart = MISSILES | {"warhead": "reflex", "damage": "10"}
    with table(ash={"weapons": [smart]}) as fight:
        fight.do("fire 2 missiles at Pod", rolls=[1])
        fight.do("Pod pass", rolls=[6])
        odds = option_odds(fight)["dodge"]
    assert odds.exact and odds.damage == pytest.approx({0: 0.5, 20: 0.5})


def test_every_offered_attack_has_odds_against_the_defense_to_expect():
    with table(pod={"defense": "dodge"}, scout={}) as fight:
        odds = option_odds(fight)
        assert set(odds) == {o.text for o in fight.options() if "weapon" in o.words}
        [dodged] = fight_odds(fight, "fire cannon at Pod", "dodge")
    assert odds["Ash fire cannon at Pod"] == dodged
    assert odds["Ash fire cannon at Scout"].defense == "as a bot would"


WEAK = {"parts": dict.fromkeys(PARTS, 21), "dodge": 0, "attacks": 16}
STRONG = {"parts": dict.fromkeys(PARTS, 900), "dodge": 9, "roll": 7, "attacks": 20, "jamming": 60}


@pytest.mark.parametrize("rules", SETS)
def test_case_16_a_players_odds_do_not_depend_on_a_masked_target(rules):
    def seen(viewer, **others):
        ash, options = {"player": "kim", "weapons": [CANNON, MISSILES]}, {"jamming": True}
        with table(rules, options=options, ash=ash, **others) as fight:
            return option_odds(
                fight, viewer, ["Ash fire 2 missiles at Pod", "Ash fire cannon at Pod"]
            )

    weak = seen(KIM, pod=WEAK)
    assert len(weak) == 2
    assert weak == seen(KIM, pod=STRONG | {"defense": "dodge"}, ghost={"hidden": True})
    assert all(odds.masked and odds.destroyed is None and odds.mean > 0 for odds in weak.values())
    assert "if undefended" in brief(weak["Ash fire cannon at Pod"])


@pytest.mark.parametrize("rules", SETS)
def test_case_16_a_players_odds_do_not_depend_on_a_masked_attacker(rules):
    def seen(face, bonus, damage):
        ash = {"strike": bonus, "weapons": [CANNON | {"damage": damage}], "attacks": 16}
        pod = {"player": "kim", "attacks": 16, "weapons": []}
        with table(rules, ash=ash, pod=pod, distance=250) as fight:
            fight.do("now Ash fire cannon at Pod", rolls=[face])
            return option_odds(fight, KIM), attack_lines(fight_odds(fight, viewer=KIM))

    answers, lines = seen(11, 0, "1D4")
    assert (answers, lines) == seen(6, 5, "9D6x10")
    assert answers["dodge"].hit == pytest.approx(0.5, abs=0.02)
    assert (answers["dodge"].damage, answers["dodge"].mean) == ({}, None)


def test_a_player_cannot_ask_about_what_is_masked_or_hidden():
    with table(ash={"player": "kim"}, ghost={"hidden": True}) as fight:
        with pytest.raises(IllegalOrderError, match="masked"):
            fight_odds(fight, "Pod fire cannon at Ash", viewer=KIM)
        with pytest.raises(InputError, match="masked"):
            fight_odds(fight, "Ash fire cannon at Pod", "dodge", KIM)
        errors = []
        for name in ("Ghost", "Ghoul"):
            with pytest.raises(InputError) as error:
                fight_odds(fight, f"Ash fire cannon at {name}", viewer=KIM)
            errors.append(str(error.value).replace(name, "").replace(name.lower(), ""))
        assert errors[0] == errors[1]
        fight.do("fire cannon at Pod", rolls=[15])
        assert option_odds(fight, KIM, ["dodge"]) == option_odds(fight, PUBLIC) == {}
        with pytest.raises(InputError, match="no defense of yours"):
            fight_odds(fight, viewer=KIM)


def test_an_opened_target_shows_a_player_everything():
    with table(ash={"player": "kim"}) as fight:
        fight.do("unmask Pod")
        order = "Ash fire 8 missiles at Pod"
        assert fight_odds(fight, order, "roll", KIM) == fight_odds(fight, order, "roll", GM)


def test_advice_finds_the_kill_and_leaves_the_fight_alone():
    killer = {"weapons": [CANNON | {"damage": "300"}], "defense": "none"}
    frail = {"parts": {"main body": 10}}
    ash = {
        "weapons": [FLAT, MISSILES | {"damage": "1", "ammo": 1}],
        "attacks": 1,
        "defense": "none",
    }
    with table(ash=ash, pod=killer | frail, wall={"weapons": [], "defense": "none"}) as fight:
        before = fight.status()
        advice = advise(fight, playouts=200)
        assert (advice, fight.status()) == (advise(fight, playouts=200), before)
        fight.do(advice.options[0].text)
    assert advice.options[0].text == "Ash fire cannon at Pod"
    assert 2 < len(advice.options) <= 8
    assert advice.options[0].win.low > advice.options[-1].win.high
    assert [choice.usual for choice in advice.options].count(True) == 1


def test_advice_on_a_defense_goes_on_from_the_strike():
    sure = {"weapons": [CANNON | {"damage": "300"}], "attacks": 1, "defense": "none"}
    with table(ash=sure, pod=sure | {"attacks": 4, "defense": "", "dodge": 5}) as fight:
        fight.do("fire cannon at Pod", rolls=[6])
        wins = {choice.text: choice.win.value for choice in advise(fight, playouts=200).options}
    assert wins["none"] == 0 and wins["dodge"] > 0.9


def test_the_win_chance_follows_the_fight():
    with table(ash={"initiative": 0}, pod={"initiative": 0}, seed=2) as fight:
        even = win_chance(fight, 300)
        fight.do("damage Pod 249")
        fight.do("damage Ash 249")
        fight.undo()
        ahead = win_chance(fight, 300)
        fight.auto()
        history = win_history(fight, 300)
        winner = fight.status().winner
        with pytest.raises(InputError, match="over"):
            advise(fight)
    assert history[:2] == [even, ahead]
    assert even.sides["Skull"].high < ahead.sides["Skull"].low
    assert history[-1].sides[winner].low == 1


def test_bystanders_change_no_odds_and_an_ally_who_joins_in_is_counted():
    def mean(**others):
        fight = table(
            "new-combat", options={"critical_hits": False}, wing={"side": "Skull"}, **others
        )
        fight.do("now Wing combine cannon at Pod")
        (odds,) = fight_odds(fight, "Ash fire cannon at Pod", "none")
        assert odds.exact
        return odds.mean

    # Each of the two shots hits on 5 to 19 for 35, and on 20 for twice that.
    assert mean() == pytest.approx(2 * 35 * 17 / 20)
    assert mean(crowd={"count": 30}) == pytest.approx(2 * 35 * 17 / 20)


@pytest.mark.rule("NC-55")
def test_the_gm_and_a_player_are_each_told_what_defense_their_odds_assume():
    order = "Ash fire 2 missiles at Pod"
    keys = {"options": {"critical_hits": False}, "pod": {"defense": "guard"}}
    with table("new-combat", ash={"player": "kim"}, **keys) as fight:
        gms, kims = (option_odds(fight, viewer, [order])[order] for viewer in (GM, KIM))
    # Missiles miss only on a 1, and a guard volley never does.
    assert brief(gms).startswith("0.0% to hit against guard,")
    assert brief(kims).startswith("95.0% to hit if undefended,") and kims.answers == []
    assert any("defenses are not counted" in line for line in attack_lines([kims]))


def test_advice_on_a_long_fight_has_fewer_playouts_unless_they_are_asked_for(monkeypatch):
    """No one can fall, so each playout is 100 melees of 8 orders, less the one that is weighed."""
    monkeypatch.setattr("tiltdodge.mecha.analysis.advice._ORDERS", 20_000)
    wall = {"weapons": [FLAT], "parts": {"main body": 1_000_000}, "defense": "none"}
    with table(ash=wall, pod=wall) as fight:
        advice = advise(fight)
        assert advice == advise(fight)
        monkeypatch.setattr("tiltdodge.mecha.analysis.advice._ORDERS", 1)
        assert (advise(fight).playouts, advise(fight, playouts=2).playouts) == (1, 2)
    # Up to two fifths of the orders go on cutting the list.
    assert 20_000 / 3 < advice.playouts * len(advice.options) * 799 <= 20_000
    assert {choice.win for choice in advice.options} == {share(0, advice.playouts)}


@pytest.mark.parametrize(("margin", "about"), [(0.04, False), (0.06, True)])
def test_brief_odds_say_about_only_if_sampling_could_move_a_digit(margin, about):
    with table() as fight:
        [odds] = fight_odds(fight, "fire cannon at Pod", "none")
    odds.exact = False
    odds.intervals = {name: share(getattr(odds, name), 0) for name in ("hit", "destroyed")}
    odds.intervals["mean"] = Estimate(odds.mean, odds.mean - margin, odds.mean + margin)
    assert brief(odds).startswith("about ") == about
