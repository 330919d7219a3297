import pytest

from rig import MODES, PARTS, Rig

SHOT = "Pod fire cannon at Ash"


def old(environment="atmosphere", base="classic", begin="", **ash):
    """Ash flies a veritech that makes no checks of its own. A wingman keeps the fight going."""
    ash = {"mobility": "air", "modes": MODES} | ash
    return Rig([base, "airframe"], begin, environment=environment, ash=ash, wren={"side": "Skull"})


def wait(rig, rounds):
    for _ in range(rounds):
        rig.next_melee()


@pytest.mark.rule("AF-5")
@pytest.mark.parametrize("base", ["classic", "frontiers"])
@pytest.mark.parametrize(("face", "fate"), [(45, "ejected"), (46, "killed")])
def test_a_breakup_leaves_45_percent_to_eject(base, face, fate):
    rig = old(base=base)
    rig.do("Ash fault 1", f"eject {face}")
    assert (rig.ash.out, rig.ash.fate, rig.left("ash")) == ("destroyed", fate, 0)


@pytest.mark.rule("AF-6")
def test_without_engines_a_craft_drifts_in_space_and_can_still_fire():
    rig = old("space")
    rig.do("Ash fault 2")
    rig.refuses("Ash close on Pod", "cannot move")
    rig.do(SHOT, "strike 10, damage 1")
    assert not {"dodge", "tilt"} & set(rig.offered[0])
    wait(rig, 2)
    rig.do("Ash fire cannon at Pod", "strike 10, damage 2")
    assert rig.left("pod") == 230


@pytest.mark.rule("AF-6")
def test_without_engines_a_craft_glides_until_the_gm_brings_it_down():
    rig = old()
    rig.do("Ash fault 4", "glide 80")
    rig.next_melee(answers="glide on")
    assert rig.ash.active
    rig.next_melee(answers="come down, crash landing")
    assert (rig.ash.out, rig.ash.fate) == ("crash-landed", "")


@pytest.mark.rule("AF-6")
def test_a_failed_glide_is_a_crash():
    rig = old()
    rig.do("Ash fault 3", "glide 81")
    assert (rig.ash.out, rig.ash.fate) == ("destroyed", "ejected")


@pytest.mark.rule("AF-7")
@pytest.mark.parametrize(
    ("order", "strike", "part", "taken"),
    [
        (" aim head", 12, "head", 20),
        (" aim head", 20, "head", 40),
        (" aim head", 11, "main body", 10),
        (" aim left arm", 12, "left arm", 10),
        ("", 12, "main body", 10),
    ],
)
def test_called_shots_where_panels_are_gone_do_double(order, strike, part, taken):
    rig = old()
    rig.do("Ash fault 5", "location 1")
    rig.do("Ash fault 16", "location 1")
    rig.do(SHOT + order, f"strike {strike}, damage 1")
    assert rig.left("ash", part) == PARTS[part] - taken


@pytest.mark.rule("AF-8")
def test_electrical_faults_take_each_system_once():
    rig = old(strike=5)
    rig.do("Ash fault 17", "system 1")
    rig.do("Ash fire cannon at Pod", "strike 10, damage 1")
    assert "+5" not in rig.said()
    rig.do("Ash fault 25", "system 1 3")
    rig.do("Ash fault 20", "system 4")
    rig.do("Ash fault 20", "system 2")
    rig.do("Ash fault 20")
    lost = ["sensors", "communications", "life support", "weapons"]
    assert rig.conditions("ash") == [f"{system} out" for system in lost]


@pytest.mark.rule("AF-9", "AF-30")
def test_a_stuck_craft_cannot_transform_and_so_cannot_seize():
    rig = old()
    rig.do("Ash fault 100")
    rig.do("Ash fault 26")
    rig.refuses("Ash transform battloid", r'"stuck in its mode" \(AF-9\)')


@pytest.mark.rule("AF-10")
@pytest.mark.parametrize(("mode", "penalty"), [("fighter", 3), ("guardian", 2), ("battloid", 1)])
def test_lost_verniers_spoil_a_dodge_by_the_present_mode(mode, penalty):
    rig = old(mode="fighter" if mode != "fighter" else "battloid")
    rig.do("Ash fault 36")
    rig.do(f"Ash transform {mode}")
    rig.do(SHOT, f"strike 10, dodge {10 + penalty}", "dodge")
    rig.do(SHOT, f"strike 10, dodge {9 + penalty}, damage 1", "dodge")
    assert rig.left("ash") == 240


@pytest.mark.rule("AF-10")
def test_lost_verniers_end_all_maneuver_in_space():
    rig = old("space")
    rig.do("Ash fault 40")
    rig.refuses("Ash open from Pod", "cannot move")
    rig.refuses(SHOT, "verniers out", "strike 10", "dodge")


@pytest.mark.rule("AF-11", "AF-12")
def test_each_lost_surface_costs_a_quarter_in_space():
    rig = old("space", dodge=6, attacks=9, parts=PARTS | {"left wing": 90, "right wing": 90})
    for faces, bonus in (("25", 5), ("1 26", 3), ("75", 2), ("76", 0)):
        rig.do("Ash fault 41", f"surface {faces}")
        rig.do(SHOT, f"strike 10, dodge {9 - bonus}, damage 1", "dodge")
        if faces == "25":
            assert (rig.left("ash", "left wing"), rig.left("ash", "right wing")) == (0, 90)
        rig.gm("set Pod actions 4")
        rig.do(SHOT, f"strike 10, dodge {10 - bonus}", "dodge")
    assert rig.left("ash") == 210
    rig.do("Ash fault 42")
    assert len(rig.conditions("ash")) == 4


@pytest.mark.rule("AF-13")
def test_a_lost_stabilizer_calls_for_a_check_each_round():
    rig = old()
    rig.do("Ash fault 41", "surface 50")
    rig.next_melee("control 81")
    assert rig.fight.turn is rig.pod
    rig.do(SHOT, "strike 10, damage 1")
    assert rig.offered == []
    rig.next_melee("control 80")
    assert rig.fight.turn is rig.ash and rig.ash.actions == 4


@pytest.mark.rule("AF-13")
def test_a_lost_wing_is_a_crash_but_not_while_a_battloid():
    rig = old()
    rig.do("Ash fault 41", "surface 100")
    assert rig.ash.out == "destroyed"
    rig = old(mode="battloid")
    rig.do("Ash fault 41", "surface 1")
    rig.next_melee()
    assert rig.ash.active
    rig.do("Ash transform guardian")
    assert rig.ash.out == "destroyed"


@pytest.mark.rule("AF-14", "AF-15")
def test_without_hydraulics_each_round_is_15_percent_harder():
    rig = old("space", piloting=45)
    rig.do("Ash fault 43")
    rig.next_melee()
    assert rig.conditions("ash") == ["on backup hydraulics"]
    rig.do("Ash fault 50")
    for face, actions in ((45, 4), (31, 0), (15, 4)):
        rig.next_melee(f"control {face}")
        assert rig.ash.actions == actions
        rig.do("Ash fault 50")
    rig.next_melee()
    assert rig.ash.out == "adrift"


@pytest.mark.rule("AF-16")
def test_a_wiring_fire_takes_a_system_at_once_and_every_five_rounds():
    rig = old()
    rig.do("Ash fault 51", "fire 50, system 3")
    for system in (1, 2, 4):
        wait(rig, 4)
        assert "wiring fire" in rig.conditions("ash")
        rig.next_melee(f"system {system}")
    assert len(rig.conditions("ash")) == 4 and "wiring fire" not in rig.conditions("ash")


@pytest.mark.rule("AF-16")
def test_a_wiring_fire_can_be_put_out_once_it_is_noticed():
    rig = old()
    rig.do("Ash fault 56", "fire 1, system 3")
    rig.refuses("Ash extinguish", "knows of no fire")
    rig.do("Ash notices the fire")
    rig.do("Ash extinguish", "extinguish 81")
    rig.do("Ash extinguish the fire", "extinguish 80")
    assert rig.ash.actions == 2
    wait(rig, 6)
    assert rig.conditions("ash") == ["communications out"]


@pytest.mark.rule("AF-17")
def test_a_cockpit_fire_blinds_but_spares_a_suited_pilot():
    rig = old()
    rig.do("Ash fault 51", "fire 51")
    wait(rig, 13)
    rig.do("Ash fire cannon at Pod", "strike 14")
    assert "-10 cockpit fire = 4, a miss" in rig.said()


@pytest.mark.rule("AF-17")
@pytest.mark.parametrize(
    ("environment", "end"),
    [("space", ("pilot overcome", "")), ("atmosphere", ("destroyed", "killed"))],
)
def test_smoke_overcomes_a_pilot_with_no_suit_in_12_rounds(environment, end):
    rig = old(environment, traits=["no TLS"])
    rig.do("Ash fault 51", "fire 100")
    wait(rig, 11)
    assert rig.ash.active
    rig.next_melee()
    assert (rig.ash.out, rig.ash.fate) == end


@pytest.mark.rule("AF-19")
def test_a_minor_leak_is_safe_only_by_leaving_at_once():
    rig = old()
    rig.do("Ash fault 69", "leak 25", "return to base")
    assert (rig.ash.out, rig.conditions("ash")) == ("returned to base", ["minor fuel leak"])
    rig = old()
    rig.do("Ash fault 74", "leak 1, rounds 7", "fight on")
    assert [(c.effect.name, c.amount) for c in rig.ash.conditions] == [("fuel leak", 70)]


@pytest.mark.rule("AF-20", "AF-21", "AF-22")
@pytest.mark.parametrize(
    ("dice", "rounds"), [("leak 26, rounds 1", 10), ("leak 75, rounds 2", 27), ("leak 76", 20)]
)
def test_a_leak_stops_the_engines_in_its_time(dice, rounds):
    rig = old("space")
    rig.do("Ash fault 70", dice)
    rig.do("Ash fault 70", "leak 50, rounds 3")
    wait(rig, rounds - 1)
    assert rig.ash.speed() > 0
    rig.next_melee()
    assert "engines out" in rig.conditions("ash") and rig.ash.speed() == 0


@pytest.mark.rule("AF-22")
def test_a_faster_leak_takes_over():
    rig = old()
    rig.do("Ash fault 70", "leak 51, rounds 100")
    rig.do("Ash fault 70", "leak 100")
    wait(rig, 19)
    rig.next_melee("glide 1")
    assert rig.ash.active


@pytest.mark.rule("AF-23")
@pytest.mark.parametrize(
    ("environment", "traits", "told", "out"),
    [
        ("space", [], "living on the life-support suit", ""),
        ("atmosphere", ["no TLS"], "below 3,000 m", ""),
        ("space", ["no TLS"], "passes out: 12", "pilot overcome"),
    ],
)
def test_life_support(environment, traits, told, out):
    rig = old(environment, traits=traits)
    rig.do("Ash fault 75")
    assert told in rig.said()
    wait(rig, 12)
    assert rig.ash.out == out


@pytest.mark.rule("AF-24", "AF-5")
def test_a_dead_escape_system_leaves_the_gm_to_judge_a_jump():
    rig = old()
    rig.do("Ash fault 84")
    rig.do("Ash fault 1", answers="dies")
    assert rig.ash.fate == "killed"


@pytest.mark.rule("AF-24")
@pytest.mark.parametrize(("base", "fate"), [("classic", "bailed out"), ("frontiers", "killed")])
def test_a_dead_escape_system_comes_to_light_when_the_craft_is_shot_down(base, fate):
    rig = old(base=base, parts={"main body": 10})
    rig.do("Ash fault 86")
    rig.do(SHOT, "strike 10, damage 1")
    assert rig.ash.fate == fate and "did not fire" in rig.said()


@pytest.mark.rule("AF-24")
def test_a_pilot_may_abandon_a_failing_craft():
    rig = old()
    rig.do("Ash fault 85")
    rig.do("Ash fault 92")
    rig.do("Ash eject")
    assert rig.ash.active and rig.ash.actions == 3
    rig.do("Ash bail out", answers="survives")
    assert (rig.ash.out, rig.ash.fate) == ("abandoned", "bailed out")


@pytest.mark.rule("AF-25")
def test_an_automatic_reboot_takes_three_rounds():
    rig = old(age=20, wear={"tallies": {"rounds of stress": 9}})
    rig.next_melee("stress 100, failure 87, reboot 50")
    for _ in range(3):
        assert rig.fight.turn is rig.pod
        rig.next_melee()
    assert rig.fight.turn is rig.ash and rig.conditions("ash") == []


@pytest.mark.rule("AF-26")
def test_a_manual_reboot_takes_six_rounds_from_the_pilots_action():
    rig = old()
    rig.refuses("Ash reboot", "needs no reboot")
    rig.do("Ash fault 91", "reboot 51")
    wait(rig, 7)
    rig.refuses("Ash fire cannon at Pod", "computer down")
    rig.do("Ash reboot")
    wait(rig, 5)
    assert rig.conditions("ash") == ["rebooting"]
    rig.next_melee()
    assert rig.fight.turn is rig.ash and rig.conditions("ash") == []


@pytest.mark.rule("AF-27")
@pytest.mark.parametrize(
    ("where", "mobility", "out"),
    [
        ("space", "air", "adrift"),
        ("atmosphere", "air", "destroyed"),
        ("atmosphere", "jump", "disabled"),
    ],
)
def test_a_dead_computer_ends_the_craft(where, mobility, out):
    rig = old(where, mobility=mobility)
    rig.do("Ash fault 90", "reboot 76")
    assert rig.ash.out == out


@pytest.mark.rule("AF-28")
def test_no_weapon_system_works():
    rig = old()
    rig.do("Ash fault 96")
    for weapon in ("cannon", "missiles"):
        rig.refuses(f"Ash fire {weapon} at Pod", r'"weapons out" \(AF-28\)')
    rig.do("Pod fire missiles at Ash", "strike 10, damage 1")
    assert not any(option.startswith("shoot") for option in rig.offered[0])


@pytest.mark.rule("AF-30")
@pytest.mark.parametrize(
    ("where", "answer", "end"),
    [
        ("space", "", ("adrift", "")),
        ("atmosphere", "confirm", ("destroyed", "killed")),
        ("atmosphere", "spare", ("destroyed", "spared")),
    ],
)
def test_the_next_transformation_seizes(where, answer, end):
    rig = old(where, "frontiers")
    rig.do("Ash fault", "failure 100")
    rig.next_melee()
    rig.do("Ash transform guardian", answers=answer)
    assert (rig.ash.out, rig.ash.fate) == end


def test_repair_mends_every_fault_known_or_not():
    rig = old("space")
    for face, dice in ((36, ""), (51, "fire 1, system 1"), (70, "leak 99"), (84, ""), (100, "")):
        rig.do(f"Ash fault {face}", dice)
    rig.do("Ash fault 87", "reboot 100")
    rig.gm("rearm Ash")
    assert len(rig.conditions("ash")) == 7
    rig.gm("repair Ash")
    wait(rig, 21)
    rig.do("Ash transform battloid")
    assert rig.ash.active and rig.conditions("ash") == [] and rig.ash.bans == 0


@pytest.mark.rule("AF-12")
def test_a_lost_surface_also_costs_a_quarter_of_a_leap_dodges_own_bonus():
    ash = {"mobility": "air", "traits": ["leap dodge"], "leap": 4, "dodge": 12}
    rig = Rig(["frontiers", "airframe"], environment="space", ash=ash)
    rig.do("Ash fault 41", "surface 25")
    rig.do(SHOT, "strike 10, leap 7", "leap")
    assert "7 +4 airframe -1 lost surfaces = 10" in rig.said()
