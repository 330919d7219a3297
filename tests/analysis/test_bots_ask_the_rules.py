"""Bots take their chances from the rules, and an ace imagines the attack that is really coming."""

import pytest

from rig import CANNON, MISSILES, MODES, Rig
from tiltdodge.analysis.loops.walk import walk
from tiltdodge.mecha.bots.cloning import attack_in, order_in
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.bots.habits import percent_stopped
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import THIS_FIGHT, Condition, Effect
from tiltdodge.mecha.orders.wording import read_defense, read_order, spell

SETS = ["classic", "frontiers", "perfect", "new-combat"]
FLYER = {"mobility": "air", "dodge": 2, "roll": 1, "strike": 3}


def hit(rig, weapon=0, count=1, total=12):
    weapon = rig.ash.weapons[weapon]
    attack = Attack(rig.ash, rig.pod, weapon, weapon.shot, count, 500)
    attack.natural = attack.total = total
    return attack


def hamper(unit, by, secret=False):
    changes = {"dodge": by, "roll": by, "strike": by, "piloting": 5 * by}
    unit.add_condition(Condition(Effect("hampered", "GM", changes, secret=secret), THIS_FIGHT))


@pytest.mark.parametrize("rules", SETS)
def test_a_bot_counts_the_penalties_that_it_knows_of(rules):
    def answer(secret):
        pod = {"weapons": [CANNON], "dodge": 2, "parts": {"main body": 250}}
        rig = Rig(rules, ash={"weapons": [CANNON | {"damage": "60"}]}, pod=pod)
        hamper(rig.pod, -6, secret)
        percent = percent_stopped(rig.fight, hit(rig), read_defense(rig.fight, rig.pod, "dodge"))
        order = Crew(rig.fight).regular(rig.pod).defend(rig.fight, hit(rig))
        return percent, order is not None and order.move.verb == "dodge"

    # At +2 a 10 meets the 12, and at -4 it takes a 16.
    assert answer(secret=True) == (55, True)
    assert answer(secret=False) == (25, False)


@pytest.mark.parametrize(
    ("rules", "defense", "count"),
    [
        *[(rules, defense, 1) for rules in SETS for defense in ("dodge", "roll")],
        *[(rules, "tilt", 1) for rules in ("classic", "perfect", "new-combat")],
        ("perfect", "dodge 5", 5),
        ("perfect", "tilt", 5),
        ("new-combat", "shoot", 4),
        ("frontiers", "shoot", 4),
    ],
)
def test_what_a_rule_tells_a_bot_is_what_its_dice_do(rules, defense, count):
    rig, start = (Rig(rules, ash={"weapons": [MISSILES]}, pod=FLYER) for _ in range(2))
    for each in (rig, start):
        hamper(each.pod, -3)
    order = read_defense(rig.fight, rig.pod, defense)

    def hits_stopped():
        attack = hit(rig, count=count)
        order.defense.resolve(rig.fight, attack, order, 1)
        return count - attack.incoming * attack.times / attack.over

    attack = hit(rig, count=count)
    told = percent_stopped(rig.fight, attack, order) * order.defense.hits_met(attack, order)
    chances = walk(rig.fight, start.fight, hits_stopped).chances
    assert told > 0
    assert told == pytest.approx(100 * sum(n * chance for n, chance in chances.items()), abs=0.51)


@pytest.mark.parametrize("rules", ["classic", "perfect"])
def test_a_bot_is_told_its_chance_of_shooting_a_volley_down(rules):
    pod = FLYER | {"weapons": [CANNON | {"damage": "2D6"}]}
    rig, start = (Rig(rules, ash={"weapons": [MISSILES | {"mdc": 6}]}, pod=pod) for _ in range(2))
    order = read_defense(rig.fight, rig.pod, "shoot")

    def stopped():
        attack = hit(rig, count=4)
        order.defense.resolve(rig.fight, attack, order, 1)
        return 100 - 25 * attack.incoming

    told = percent_stopped(rig.fight, hit(rig, count=4), order)
    chances = walk(rig.fight, start.fight, stopped).chances
    # It rounds down, and overlooks the double damage of a natural 20.
    assert told == pytest.approx(sum(n * chance for n, chance in chances.items()), abs=2.5)


def first_move(rules, **units):
    rig = Rig(rules, distance=100, **units)
    order = Crew(rig.fight).regular(rig.ash).act(rig.fight, rig.ash)
    return spell(order)


def test_a_bot_tails_by_its_own_skill_and_never_reads_its_rivals():
    def move(ours, theirs):
        flyer = FLYER | {"speed": 1000, "weapons": [CANNON]}
        return first_move(
            "new-combat", ash=flyer | {"piloting": ours}, pod=flyer | {"piloting": theirs}
        )

    assert move(90, 10) == move(90, 98) == "tail Pod"
    assert move(50, 10) == move(50, 98) == "fire cannon at Pod"


def test_a_bot_shadows_for_a_volley():
    flyer = FLYER | {"speed": 1000, "piloting": 90}
    assert first_move("new-combat", ash=flyer, pod=flyer) == "shadow Pod"


def test_a_bot_raises_its_arms_where_they_parry_anything():
    ash = {"modes": MODES, "weapons": [CANNON | {"damage": "20"}]}
    assert first_move("frontiers", ash=ash) == "transform guardian"
    assert first_move("classic", ash=ash) == "fire cannon at Pod"


def test_a_bot_calls_a_shot_at_a_frail_gun_unless_it_could_as_soon_kill():
    def move(damage):
        pods = {"count": 2, "parts": {"main body": 100, "cannon": 10}, "weapons": [CANNON]}
        return first_move("classic", ash={"weapons": [CANNON | {"damage": damage}]}, pod=pods)

    assert move("10").endswith("aim cannon") and "aim" not in move("100")


def test_an_unskilled_bot_pairs_only_guns_that_are_nearly_a_match():
    def move(damage):
        guns = [CANNON, CANNON | {"name": "laser", "damage": damage}]
        return first_move("perfect", ash={"weapons": guns})

    assert move("30") == "fire cannon and laser at Pod" and move("5") == "fire cannon at Pod"


def test_a_copy_of_an_attack_has_every_field_and_none_of_the_originals_units():
    rig, twin = Rig(scout={}), Rig(scout={})
    attack = hit(rig, weapon=1, count=3)
    plain = [name for name, value in attack.__getstate__().items() if type(value) in (int, bool)]
    for number, name in enumerate(plain, 50):
        setattr(attack, name, True if getattr(attack, name) is False else number)
    attack.aim, attack.others, attack.remark = rig.pod.parts[1], [rig.scout], "wild"
    copy = attack_in(twin.fight, attack)
    assert len(plain) > 15
    assert [getattr(copy, name) for name in plain] == [getattr(attack, name) for name in plain]
    assert (copy.unit, copy.weapon) == (twin.ash, twin.ash.weapons[1])
    assert (copy.aim, copy.others, copy.remark) == (twin.pod.parts[1], [twin.scout], "wild")


def test_a_copy_of_an_order_names_the_twins_own_weapons():
    guns = {"weapons": [CANNON, CANNON | {"name": "laser"}]}
    rig, twin = (Rig("perfect", ash=guns) for _ in range(2))
    copy = order_in(twin.fight, read_order(rig.fight, "Ash fire cannon and laser at Pod aim head"))
    assert copy.weapons == [(gun, gun.shot) for gun in twin.ash.weapons]
    assert (copy.target, copy.aim) == (twin.pod, twin.pod.parts[1])
