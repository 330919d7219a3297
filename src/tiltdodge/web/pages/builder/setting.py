"""The builder's first section: the title, the place, the rules and their options."""

from functools import partial

from tiltdodge.errors import InputError
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.mecha.content.scenario import ScenarioFile
from tiltdodge.web.documents import HOUSE_RULES, SCENARIOS, SHELVES
from tiltdodge.web.kit import vocabulary
from tiltdodge.web.kit.faults import plainly
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import card
from tiltdodge.web.library.references import reference
from tiltdodge.web.pages.builder.encounter import Encounter


def draw(encounter: Encounter) -> Child:
    form = encounter.form
    own = {reference(each, SCENARIOS.folder): each.name for each in SHELVES.own(HOUSE_RULES)}
    rules = vocabulary.listed(form.get(("rules",)) or "classic")
    try:
        options = vocabulary.options(form, load_rulebook(rules, {}, SCENARIOS.folder))
    except InputError as error:
        options = el("p.note.bad", f"Pick other rules, or mend these: {plainly(str(error))}")
    fields = form.fields(ScenarioFile, (), ("environment", "distance", "about"))
    fields.children.insert(0, encounter.name_field("title"))
    choose = partial(form.put, ("rules",))
    return card(
        "Setting", fields, vocabulary.rule_sets(vocabulary.built_in() | own, rules, choose), options
    )
