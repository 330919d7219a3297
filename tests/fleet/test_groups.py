"""Fighter and mecha groups: flight, hangars, dogfights, point defense and the three modes."""

import pytest

from fleet_rig import Fleet, battloids, foe, group, ship

FAR = {"ark": ship(at=(0, -99)), "hulk": foe(at=(0, 99))}
BLANKS = " 1" * 6


def meeting(wing=None, red=None, gap=1):
    """Wing and Red face each other, far from any ship, and Wing is to attack."""
    wing = group(at=(0, 0)) | (wing or {})
    return Fleet(
        "groups attack", wing=wing, red=group(side="Raiders", at=(0, gap)) | (red or {}), **FAR
    )


def raid(wing=None, **keys):
    return Fleet("groups attack", wing=group(at=(0, 5)) | (wing or {}), **keys)


@pytest.mark.rule("FB-11", "FT-7", "FT-8", "FT-9", "FT-11")
@pytest.mark.parametrize(
    ("keys", "speed"),
    [
        ({}, 12),
        ({"type": "mecha", "mode": "fighter"}, 12),
        ({"type": "mecha", "mode": "guardian"}, 10),
        ({"type": "mecha", "mode": "battloid"}, 8),
    ],
)
def test_a_group_moves_its_speed_in_any_direction(keys, speed):
    fleet = Fleet("groups move", wing=group(at=(0, 0)) | keys, **FAR)
    fleet.refuses(f"Wing move to -{speed}.1, 0", f"can move {speed}")
    fleet.do(f"Wing move to -{speed}, 0")
    fleet.until("groups move")
    fleet.do("Wing move toward Hulk")
    assert fleet.wing.distance_to(-speed, 0) == pytest.approx(speed)


@pytest.mark.rule("FB-11")
def test_a_group_attacks_once_within_six_inches_in_its_fore_arc():
    fleet = Fleet("groups move", wing=group(at=(0, 0)), side=foe(at=(-5, 4)), far=foe(at=(0, 10.1)))
    fleet.do("Wing move to 0, 4 facing 12")
    fleet.refuses("Wing attack Side", "fore arc")
    fleet.refuses("Wing attack Far", "beyond the reach")
    fleet.do("Wing attack Hulk", "beams 4 5 6 1 2 3")
    assert (fleet.hulk.hull, fleet.battle.turn) == (20, 2)
    fleet.do("Wing attack Hulk range 3", "beams" + BLANKS)
    fleet.refuses("Wing attack Hulk range 3", "already made its attack")


@pytest.mark.rule("FB-11", "FT-8")
def test_screens_apply_to_fighters_and_to_mecha_in_fighter_mode():
    designs = {"screened": {"mass": 48, "thrust": 2, "screens": 2}}
    for kind in ("standard", "mecha"):
        fleet = raid({"type": kind}, hulk=foe("screened"), designs=designs)
        fleet.do("Wing attack Hulk", "beams 4 5 6 6 1 1")
        assert fleet.hulk.hull == 21


@pytest.mark.rule("FB-2")
def test_groups_attack_straight_after_their_target_fires_and_last_if_it_never_does():
    fleet = raid(
        ark=ship("Frigate"), hulk=foe("Frigate"), quiet=foe(at=(20, 10)), late=group(at=(20, 5))
    )
    fleet.do("Late attack Quiet")
    fleet.do("Wing attack Hulk")
    assert (fleet.due, fleet.hulk.hull) == (["Hulk"], 5)
    fleet.do("Hulk fire at Wing", "point defense 4 1, morale 5, beams 4 1 1 1 1")
    assert (fleet.hulk.hull, fleet.quiet.hull, fleet.due) == (4, 24, ["Ark"])
    fleet.do("Ark hold", "beams 6 1 1 1 1 1")
    assert fleet.quiet.hull == 22


@pytest.mark.rule("FB-12")
def test_a_dogfight_in_contact_is_simultaneous():
    fleet = meeting()
    fleet.do("Wing attack Red", "dogfight 4 5 6 3 2 1, dogfight 6 1 1 1 1 1")
    assert (fleet.wing.craft, fleet.red.craft) == (4, 2)
    assert (fleet.wing.endurance, fleet.red.endurance) == (2, 2)


@pytest.mark.rule("FB-12")
def test_out_of_contact_or_declining_there_is_no_return_fire():
    for fleet, answers in ((meeting(gap=2), ""), (meeting(), "decline")):
        fleet.do("Wing attack Red", "dogfight 4 1 1 1 1 1", answers)
        assert (fleet.red.craft, fleet.red.endurance, fleet.due) == (5, 3, ["Red"])


@pytest.mark.rule("FB-12")
def test_breaking_off_concedes_a_parting_shot():
    fleet = meeting()
    fleet.do("Wing attack Red", f"dogfight{BLANKS}, dogfight{BLANKS}")
    fleet.until("groups move")
    fleet.do("Wing move to 0, -9", "dogfight 6 4 1 1 1 1")
    assert (fleet.wing.craft, fleet.wing.y) == (3, -9)
    fleet.do("Red move to 0, 9")
    assert fleet.red.craft == 6


@pytest.mark.rule("FB-13")
@pytest.mark.parametrize(("design", "launches"), [("tender", 1), ("carrier", 2)])
def test_a_carrier_launches_two_groups_a_turn_and_other_ships_one(design, launches):
    fleet = Fleet("groups move", ark=ship(design), wing=group("mecha", ship="Ark", count=3))
    for number in range(1, launches + 1):
        fleet.do(f"Wing {number} launch to 0, -12")
    assert (fleet.wing_1.x, fleet.wing_1.y) == (0, -12)
    fleet.refuses("Wing 3 launch", "launched all that it can")


@pytest.mark.rule("FB-13")
@pytest.mark.parametrize("plot", ["P1", "+1"])
def test_a_ship_must_hold_course_and_speed_to_launch_or_recover(plot):
    fleet = Fleet(ark=ship("carrier"), wing=group("mecha", ship="Ark"), back=group(at=(0, -5)))
    fleet.do(f"plot Ark {plot}, Hulk steady")
    fleet.refuses("Wing launch", "changed course or speed")
    fleet.refuses("Back land on Ark", "changed course or speed")


@pytest.mark.rule("FB-13")
def test_a_ship_recovers_one_group_a_turn_and_rearming_takes_a_turn():
    fleet = Fleet(
        ark=ship("carrier"), wing=group("mecha", (0, -12), count=2), far=group(at=(0, -13))
    )
    fleet.do("set Wing 1 endurance 1")
    fleet.until("groups move")
    fleet.refuses("Far land", "farther than")
    fleet.do("Wing 1 land")
    fleet.refuses("Wing 2 land", "recovered all that it can")
    fleet.next_turn("groups move")
    fleet.refuses("Wing 1 launch", "rearming")
    fleet.next_turn("groups move")
    fleet.do("Wing 1 launch")
    assert fleet.wing_1.endurance == 3


def test_a_group_in_a_lost_bay_is_lost():
    fleet = Fleet(ark=ship("tender"), wing=group(ship="Ark", count=2))
    fleet.do("disable Ark bay")
    assert not fleet.wing_2.out
    fleet.do("disable Ark bay")
    assert (fleet.wing_1.out, fleet.wing_2.out) == ("", "lost")


@pytest.mark.rule("FB-14", "FT-1")
@pytest.mark.parametrize("kind", ["standard", "mecha"])
def test_a_pdaf_fires_only_at_a_group_attacking_its_ship(kind):
    fleet = raid({"type": kind}, hulk=foe("Frigate"), idle=group(at=(1, 5)))
    fleet.do("Wing attack Hulk")
    fleet.do("Idle hold")
    fleet.refuses("Hulk fire PDAF at Idle", "only at a group that is attacking")
    fleet.do("Hulk fire PDAF 1 at Wing", "point defense 6")
    fleet.do("Hulk hold", "point defense 4, morale 4")
    assert fleet.wing.craft == 3


@pytest.mark.rule("FB-14")
def test_an_adaf_covers_six_inches_and_friends_within_six():
    escort = foe("Escort cruiser", at=(0, 16))
    fleet = raid(escort=escort, near=group(at=(6, 16)), idle=group(at=(1, 5)))
    fleet.do("Wing attack Hulk")
    fleet.do("ready")
    fleet.refuses("Escort fire ADAF at Idle", "beyond the reach")
    assert {o.text for o in fleet.referee.options(fleet._sight())} >= {"Escort fire at Near"}
    fleet.do("Escort fire ADAF at Wing", "point defense 5, morale 6")
    assert fleet.wing.craft == 5


@pytest.mark.rule("FB-14", "FT-1")
def test_a_c_battery_kills_one_on_five_or_six_if_a_fire_control_works():
    def carrier():
        wing = group("mecha", (0, 4), command_armor=True)
        return Fleet("ships fire", hulk=foe("Light carrier", course=6), wing=wing)

    for faces, left in (("4 5", 5), ("6 6", 4)):
        fleet = carrier()
        fleet.do("Hulk fire C at Wing", f"point defense {faces}")
        assert fleet.wing.craft == left
    fleet = carrier()
    fleet.do("Hulk fire C1 at Wing", "point defense 1")
    fleet.refuses("Hulk fire C1 at Ark", "already fired")
    for _ in range(3):
        fleet.do("disable Hulk fire control")
    fleet.refuses("Hulk fire C2 at Wing range 3", "needs a working fire control")


@pytest.mark.rule("FB-15", "FT-2")
@pytest.mark.parametrize(
    "heavy", [{"type": "heavy"}, {"type": "mecha", "command_armor": True, "mode": "guardian"}]
)
def test_heavy_craft_and_command_armor_ignore_fours(heavy):
    fleet = meeting(red=heavy, gap=3)
    fleet.do("Wing attack Red", "dogfight 4 4 4 5 1 1")
    assert fleet.red.craft == 5


@pytest.mark.rule("FB-15", "FT-2")
def test_command_armor_ignores_the_fours_of_a_pdaf():
    fleet = raid({"type": "mecha", "command_armor": True}, hulk=foe("Frigate"))
    fleet.do("Wing attack Hulk")
    fleet.do("Hulk fire at Wing", "point defense 4 5, morale 6")
    assert fleet.wing.craft == 5


@pytest.mark.rule("FB-15", "FT-9")
@pytest.mark.parametrize("wing", [{"type": "interceptor"}, {"type": "mecha", "mode": "guardian"}])
def test_interceptors_and_guardians_add_one_and_cannot_attack_ships(wing):
    for red, left in (({}, 2), ({"type": "heavy"}, 3)):
        fleet = meeting(wing, red, gap=3)
        fleet.refuses("Wing attack Hulk range 3", "cannot attack ships")
        fleet.do("Wing attack Red", "dogfight 3 4 5 2 1 1")
        assert fleet.red.craft == left


@pytest.mark.rule("FB-16")
def test_a_group_is_spent_after_three_turns_and_lost_three_turns_later():
    fleet = raid()
    for _ in range(3):
        fleet.until("groups attack")
        fleet.do("Wing attack Hulk", "beams" + BLANKS)
    fleet.refuses("Wing attack Hulk range 3", "spent its endurance")
    fleet.until("groups move", turn=6)
    assert not fleet.wing.out
    fleet.next_turn()
    assert fleet.wing.out == "lost"


@pytest.mark.rule("FT-6", "FB-16")
@pytest.mark.parametrize("why", ["transforming", "spent"])
@pytest.mark.parametrize(
    ("roll", "wing", "red"), [(1, 6, 5), (2, 6, 5), (3, 6, 6), (4, 6, 6), (5, 5, 5), (6, 5, 5)]
)
def test_a_transforming_or_spent_group_rolls_when_attacked(why, roll, wing, red):
    raiders = group("mecha", (0, 1), "Raiders")
    fleet = Fleet("groups move", wing=group(at=(0, 0)), red=raiders, **FAR)
    fleet.do("Wing hold")
    fleet.do("Red transform guardian" if why == "transforming" else "set Red endurance 0")
    fleet.until("groups attack")
    # As a Guardian, Red would also kill with its 3 (D7).
    shots = ", dogfight 4 1 1 1 1 1" * (red < 6) + ", dogfight 4 3 1 1 1 1" * (wing < 6)
    fleet.do("Wing attack Red", f"evasion {roll}{shots}")
    assert (fleet.wing.craft, fleet.red.craft) == (wing, red)


@pytest.mark.rule("FB-17")
def test_three_morale_failures_running_break_a_group():
    fleet = raid()
    fleet.do("damage Wing 3")
    for dice in ("morale 4", "morale 4", "morale 3, beams 4 1 1", "morale 4", "morale 5"):
        fleet.until("groups attack")
        fleet.do("Wing attack Hulk", dice)
    assert (fleet.hulk.hull, fleet.wing.endurance, fleet.wing.broken) == (23, 2, False)
    fleet.until("groups attack")
    fleet.do("Wing attack Hulk", "morale 6")
    fleet.refuses("Wing attack Hulk range 3", "morale is broken")


@pytest.mark.rule("FB-18", "FT-10", "FT-11")
@pytest.mark.parametrize("wing", [{"ace": True}, battloids((0, 5)), battloids((0, 5), ace=True)])
def test_an_ace_or_battloid_mode_adds_one_die_steadies_morale_and_dies_last(wing):
    fleet = raid(wing)
    fleet.do("damage Wing 5")
    fleet.do("Wing attack Hulk", "morale 2, beams 4 6")
    assert fleet.hulk.hull == 21
    fleet.until("groups attack")
    fleet.do("Wing attack Hulk", "morale 3")


@pytest.mark.rule("FB-18", "FT-10")
@pytest.mark.parametrize("wing", [{"ace": True}, battloids((0, 5))])
def test_an_ace_may_roll_a_needle_die_while_the_rest_attack(wing):
    fleet = raid(wing)
    fleet.do("Wing attack Hulk aim fire control 2", "needle 6, beams 4 1 1 1 1")
    assert (fleet.lost("hulk"), fleet.hulk.hull) == (["fire control 2"], 23)
    raid().refuses("Wing attack Hulk aim drives", "Only an Ace")


@pytest.mark.rule("FT-3", "FT-4", "FT-5")
@pytest.mark.parametrize(("start", "end"), [("fighter", "battloid"), ("battloid", "fighter")])
def test_transforming_takes_a_turn_at_speed_ten_with_no_attack(start, end):
    fleet = Fleet("groups move", wing=group("mecha", (0, -2), mode=start), spare=group(at=(0, 5)))
    fleet.refuses(f"Wing transform {end} to 0, 8.5", r"can move 10 \(FT-4\)")
    fleet.do(f"Wing transform {end} to 0, 8")
    fleet.until("groups attack")
    fleet.refuses("Wing attack Hulk", "FT-5")
    fleet.refuses("Wing board Hulk", "FT-5")
    fleet.next_turn("groups attack")
    fleet.do("Wing attack Hulk")
    fleet.do("ready", "beams 4" + " 1" * (6 if end == "battloid" else 5))
    assert fleet.hulk.hull == 23


@pytest.mark.rule("FT-7")
def test_only_mecha_transform_and_only_to_another_mode():
    fleet = Fleet("groups move", wing=group(at=(0, 0)), skull=group("mecha", (0, 0)))
    fleet.refuses("Wing transform guardian", "Only mecha")
    fleet.refuses("Skull transform fighter", "already in fighter mode")
