"""A GM writes a rule in words on the House rules page."""

from playwright.sync_api import expect

from tiltdodge.mecha.content.rulebooks import load_rulebook
from webrig import enter, region, serious_faults, toast

READING = "When the attacker flies: the attacker is +1 to strike."


def test_a_rule_is_written_read_back_saved_and_listed(server, visit):
    gm = visit.gm("/house-rules")
    enter(gm.get_by_label("title"), "Sky rules")
    card = region(gm, "Rules of your own")
    card.get_by_role("button", name="Add a rule").click()
    enter(card.get_by_label("name"), "<b>swoop</b>")
    enter(card.get_by_label("when"), "the attacker flys")
    expect(card).to_contain_text('"the attacker flys" is not a condition')
    gm.get_by_role("button", name="Save", exact=True).click()
    expect(gm.locator(".toast.refusal")).to_be_visible()
    enter(card.get_by_label("when"), "the attacker flies")
    enter(card.get_by_label("then"), "+1 to strike")
    expect(card).to_contain_text(READING)
    assert not serious_faults(gm)
    gm.get_by_role("button", name="Save", exact=True).click()
    expect(toast(gm, "Saved")).to_be_visible()
    path = server.home / "house-rules/sky-rules.toml"
    assert [rule.reading for rule in load_rulebook(str(path)).added] == [READING]

    visit.open(gm, "/rules")
    gm.get_by_role("combobox", name="Rules").select_option(str(path))
    entry = gm.locator("article", has_text="HR-1")
    expect(entry).to_contain_text(f"<b>swoop</b>house rule{READING}")
