"""The builder's first section: the title, the place, the rules and their options."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from tiltdodge.errors import InputError
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.mecha.content.scenario import ScenarioFile
from tiltdodge.web.documents import HOUSE_RULES, SCENARIOS, SHELVES
from tiltdodge.web.kit import vocabulary
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import card
from tiltdodge.web.pages.builder.encounter import Encounter


def draw(encounter: Encounter) -> Child:
    form = encounter.form
    own = {
        Path(os.path.relpath(each.path, SCENARIOS.folder)).as_posix(): each.name
        for each in SHELVES.own(HOUSE_RULES)
    }
    rules = vocabulary.listed(form.get(("rules",)) or "classic")
    options: Child = None
    with suppress(InputError):  # The briefing says what is wrong.
        book = load_rulebook(rules, {}, SCENARIOS.folder)
        options = el("details", el("summary", "Options"), vocabulary.options(form, book))
    fields = form.fields(ScenarioFile, (), ("environment", "distance", "about"))
    fields.children.insert(0, encounter.name_field("title"))
    choose = partial(form.put, ("rules",))
    return card(
        "Setting", fields, vocabulary.rule_sets(vocabulary.built_in() | own, rules, choose), options
    )
