import pytest

import rig
from campaign_rig import character, fly, machine, squadron
from tiltdodge import IllegalOrderError, InputError

pytestmark = pytest.mark.rule("CA-16")


@pytest.fixture
def battered():
    campaign = squadron()
    orders = ["damage Ash 200", "set Ash head to 0", "set Ash missiles to 2", "give Ash shaky"]
    campaign.debrief(fly(campaign, *orders, "damage Wren 50"))
    return campaign


def state(campaign, pilot="Ash"):
    own = machine(campaign, pilot)
    return own.parts["main body"], own.parts["head"], own.ammo["missiles"], own.faults


HEAD = rig.PARTS["head"]


def test_by_amount_by_part_and_in_whole_for_nothing(battered):
    battered.repair("Ash", amount=30)
    assert state(battered) == (80, 0, 2, ["shaky"])
    battered.repair("Ash", "Head")
    battered.rearm("Ash", "missiles", 3)
    assert state(battered) == (80, HEAD, 5, ["shaky"])
    battered.repair("Ash", "main body", 9999)
    assert state(battered)[0] == 250 and state(battered, "Wren")[0] == 200
    battered.repair()
    battered.rearm()
    assert state(battered) == state(battered, "Wren") == (250, HEAD, 12, [])
    assert rig.unit(fly(battered), "Ash").parts["head"] == HEAD
    with pytest.raises(IllegalOrderError, match="nothing to repair"):
        battered.repair()


@pytest.mark.rule("CA-S4")
def test_with_stores_the_work_is_paid_for_or_refused_whole(battered):
    battered.configure({"uses_stores": True, "stores": {"armor": 200 + HEAD, "spares": 1}})
    with pytest.raises(IllegalOrderError, match="takes 2 spares, and the stores hold 1"):
        battered.repair("Ash")
    assert state(battered) == (50, 0, 2, ["shaky"])
    battered.configure({"stores": {"spares": 3}})
    battered.repair("Ash")
    assert state(battered) == (250, HEAD, 2, [])
    assert battered.status().stores == {"armor": 0, "spares": 1, "missiles": 0, "rounds": 0}


def test_with_time_the_queue_is_worked_in_order_at_100_points_a_day(battered):
    battered.configure({"uses_time": True, "date": "2012-02-28"})
    for pilot in ("Ash", "Wren", "Ash"):
        battered.repair(pilot, "main body")
    assert [job.days for job in battered.status().queue] == [2, 0.5]
    battered.advance(1)
    assert (state(battered)[0], state(battered, "Wren")[0]) == (50, 200)
    battered.move_job(1, 0)
    battered.advance(1)
    assert (state(battered)[0], state(battered, "Wren")[0]) == (50, 250)
    battered.advance(1)
    status = battered.status()
    assert (state(battered)[0], status.queue, str(status.date)) == (250, [], "2012-03-02")


def test_a_job_that_lacks_stores_waits_and_goes_with_its_machine(battered):
    battered.configure({"uses_time": True, "uses_stores": True, "stores": {"armor": 60}})
    battered.repair(part="main body")
    assert "Waiting" in battered.advance(9)[0]
    assert (state(battered)[0], state(battered, "Wren")[0]) == (50, 250)
    battered.remove_machine("Ash")
    assert battered.status().queue == []


@pytest.mark.rule("CA-S5")
def test_wounds_heal_by_the_day_and_the_wounded_stay_behind_until_then(battered):
    battered.edit_character("Ash", {"wear": {"parts": {"hit points": 15}}})
    battered.advance(2)
    assert battered.sheet("Ash").body["hit points"] == (19, 20)
    assert [unit.name for unit in fly(battered).status().units] == ["Wren", "Pod"]
    assert battered.advance(1) == ["Ash is fit again."]
    assert character(battered, "Ash").fate == "fit"


def test_a_replaced_table_counts_and_a_broken_one_is_refused(battered):
    rows = battered.rulebook().tables["repairs"].rows
    for broken in (rows[1:], [rows[0] | {"per_day": 0}, *rows[1:]]):
        with pytest.raises(InputError, match="repairs"):
            battered.set_table("repairs", broken)
    battered.set_table("repairs", [rows[0] | {"store": "credits", "cost": 3}, *rows[1:]])
    battered.configure({"uses_stores": True, "stores": {"credits": 1000}})
    battered.repair("Wren")
    assert battered.status().stores["credits"] == 850
