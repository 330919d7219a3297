from playwright.sync_api import expect

from tiltdodge import load_scenario
from webrig import duel, enter, press, region, say, serious_faults, toast


def test_a_mission_is_built_from_plain_choices(server, visit):
    gm = visit.gm("/build?open=first-contact")
    enter(gm.get_by_label("title"), "Holding action")
    mission = region(gm, "Mission")
    mission.get_by_label("briefing").fill("Hold them off.")
    press(mission, "Add an objective")
    mission.get_by_label("must").select_option("survive")
    enter(mission.get_by_label("melees"), "3")
    press(mission, "Add an objective")
    enter(mission.get_by_label("at least"), "99")
    expect(mission.locator("#fault")).to_contain_text("it asks for 99")
    enter(mission.get_by_label("at least"), "5")
    enemy = mission.get_by_role("group", name="How Zentraedi fights")
    enter(enemy.get_by_label("morale"), "60%")
    enemy.get_by_label("doctrine").select_option("hunt Ash")
    press(gm, "Pilot and details of Anvil")
    gm.get_by_label("arrives").select_option(label="in melee 3")
    enter(region(gm, "Skull").get_by_label("Side's name"), "Vermilion")
    assert serious_faults(gm) == []
    press(gm, "Save as a scenario")
    expect(toast(gm, "Saved")).to_be_visible()
    saved = load_scenario(server.home / "scenarios/holding-action.toml")
    survive, destroy = saved.plan.objectives
    assert (survive.side, survive.survive, destroy.destroy, destroy.at_least) == (
        *("Vermilion", 3),
        *("Pod", 5),
    )
    assert (saved.plan.briefing, saved.plan.sides["Zentraedi"].morale) == ("Hold them off.", 60)
    units = {each.unit.name: each.unit for each in saved.units}
    assert (units["Anvil"].arrives, units["Pod 1"].doctrine) == (3, "hunt Ash")


def test_screens_show_the_mission_and_the_gm_changes_it_by_form(server, visit):
    wave = {"name": "Wave", "side": "Raiders", "mecha": "pod", "count": 2, "arrives": 3}
    secret = {"side": "Raiders", "destroy": "Ash", "secret": True}
    fight = server.fight(duel(more=[wave], briefing="<b>Hold</b> on.", objectives=[secret]))
    gm, kim = visit.gm(f"/fight/{fight}"), visit.player(fight, "Kim")
    expect(region(gm, "Mission")).to_contain_text("Wave 1, Wave 2in melee 3")
    press(gm, "Rulings")
    press(gm, "Objective: destroy, protect or escape")
    form = gm.get_by_role("dialog")
    form.get_by_label("side").select_option("Skull")
    form.get_by_label("to", exact=True).select_option("destroy")
    form.get_by_label("whom or what").select_option("Pod")
    form.get_by_label("by the end of melee").fill("4")
    press(form, "Apply")
    expect(region(kim, "Mission")).to_contain_text("Destroy Pod0 of 1 down, by melee 4")
    expect(region(kim, "Mission")).to_contain_text("<b>Hold</b> on.")
    say(gm, "damage Pod by 999")
    expect(region(kim, "Mission")).to_contain_text("Destroy Podmet")
    assert serious_faults(gm) == []
    assert not [said for said in kim.heard if "Wave" in said or "Destroy Ash" in said]


def test_a_laptop_shows_the_log_the_name_of_a_small_zone_and_the_briefing(server, visit):
    gm = visit.gm(f"/fight/{server.fight(load_scenario('downed-bird'))}", width=1280)
    gm.set_viewport_size({"width": 1280, "height": 720})
    expect(gm.locator(".map-label.placed", has_text="Crash Site")).to_be_visible()
    log = region(gm, "Log").bounding_box()
    assert log["height"] > 120 and log["y"] + log["height"] <= 720
    press(gm, "Read all")
    briefing = gm.get_by_role("dialog").get_by_text(load_scenario("downed-bird").plan.briefing)
    expect(briefing).to_be_in_viewport(ratio=0.99)
