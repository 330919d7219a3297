"""The simulator's page counts moves and rules when it is asked to."""

from playwright.sync_api import expect

from tiltdodge import load_scenario, simulate


def test_the_simulator_reports_the_moves_in_play(visit):
    gm = visit.gm("/simulate?scenario=furball")
    gm.get_by_label("Fights", exact=True).select_option("100")
    gm.get_by_label("Seed").fill("7")
    gm.get_by_label("Report").select_option("usage")
    gm.get_by_role("button", name="Simulate").click()
    moves = simulate(load_scenario("furball"), 100, 7, 1, usage=True).usage.moves
    shadows = next(use.per_fight for use in moves if use.name == "shadow")
    row = gm.get_by_role("row").filter(has_text="NC-86").first
    expect(row).to_contain_text(f"{shadows:.2f}", timeout=120_000)
