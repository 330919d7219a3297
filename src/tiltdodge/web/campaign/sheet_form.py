"""A character's sheet as a form. Each field is saved as it is left."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from tiltdodge.errors import InputError, StaleAnswerError
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.views import SheetView
from tiltdodge.mecha.engine.specs import ATTRIBUTES, PilotSpec, SkillSpec, WeaponSpec
from tiltdodge.table.sight import Viewer
from tiltdodge.web.campaign import pieces, portraits
from tiltdodge.web.kit import vocabulary
from tiltdodge.web.kit.faults import Fault, locate
from tiltdodge.web.kit.forms import Form, Place
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import button, card, icon, labelled, note

Data = dict[str, Any]

_BODY = ("hit_points", "sdc", "mdc", "armor_name", "armor", "armor_sdc")


class SheetForm:
    """It holds the stored sheet, and over that whatever was typed and could not be saved yet."""

    def __init__(self, view: SheetView, save: Callable[[], object]) -> None:
        self.id = view.sheet.id
        self._stored = _as_data(view.sheet)
        self.form = Form(copy.deepcopy(self._stored), save, _known, vocabulary.LEADING)

    def unsaved(self) -> Data:
        typed, stored = self.form.data, self._stored
        keys = [key for key in typed | stored if typed.get(key) != stored.get(key)]
        return {key: copy.deepcopy(typed.get(key)) for key in keys}

    def take(self, view: SheetView) -> None:
        unsaved, self._stored = self.unsaved(), _as_data(view.sheet)
        merged = copy.deepcopy(self._stored) | unsaved
        self.form.data = {key: value for key, value in merged.items() if value is not None}

    def send(self, campaign: Campaign, changes: Data, by: Viewer) -> None:
        """Key by key, so that a mistake in one field holds up no other."""
        fault: Fault | None = None
        for key, value in changes.items():
            try:
                with campaign.session(write=True):
                    now = _as_data(campaign.sheet(self.id, by).sheet)
                    if now.get(key) not in (self._stored.get(key), value):
                        self._stored[key] = value
                        raise StaleAnswerError("Someone has just changed that. Look at it again.")
                    campaign.edit_character(self.id, {key: value}, by)
                self._stored[key] = value
            except InputError as error:
                found = locate(str(error), {key: value})
                fault = found if found.place[:1] == (key,) else found._replace(place=(key,))
        self.form.fault = fault

    def draw(self, gm: bool, totals: Child) -> Child:
        form, fields = self.form, partial(self.form.fields, PilotSpec, ())
        who = ["name", "callsign", *["player"] * gm, "occ", "level", "xp", "hand_to_hand"]
        trainings = form.get(("training",)) or []
        notes = el("textarea", value=form.get(("notes",)) or "", rows=6)
        notes.on = partial(form.put, ("notes",))
        return el(
            ".stack.loose.editor",
            card(
                "Who they are",
                el(".sitter", self._portrait(), fields(who)),
                form.toggles(("training",), "Mecha training", _known(("training",)), trainings),
                form.complaint(("training",)),
            ),
            el(
                ".halves",
                card("Combat", totals),
                el(
                    ".stack.loose",
                    card("Attributes", fields(ATTRIBUTES), kind="attributes"),
                    card("Body", fields(_BODY), form.folded("Traits", fields(["traits"]), [])),
                ),
            ),
            card(
                "Skills",
                note("The step is what each new level adds."),
                form.rows(SkillSpec, ("skills",), "skill"),
            ),
            card("Weapons", form.rows(WeaponSpec, ("weapons",), "weapon")),
            card(
                "Notes",
                labelled("Notes, which their player reads too", notes),
                form.complaint(("notes",)),
            ),
            key=self.id,
        )

    def _portrait(self) -> Child:
        picture = self._stored.get("portrait", "")
        choose = el("input", type="file", accept="image/*", data_portrait=True)
        return el(
            ".stack",
            pieces.face(self._stored["name"], picture),
            el("label.button.small", icon("image"), el("span", "Portrait"), choose),
            el("input", type="hidden", data_portrait_carrier=True, on=self._picture),
            picture
            and button("Remove", partial(self.form.put, ("portrait",), None), "small.quiet"),
        )

    def _picture(self, address: str) -> object:
        return self.form.put(("portrait",), portraits.reencoded(address))


def _as_data(sheet: PilotSpec) -> Data:
    """With every skill as a row, and the trainings as a list."""
    data = msgspec.to_builtins(sheet) | msgspec.to_builtins({"skills": sheet.all_skills})
    return dict(data, training=list(sheet.trainings))


def _known(place: Place) -> list[str]:
    return vocabulary.known_words(("skills",) if place[::2] == ("skills", "name") else place)
