"""A finished mission's results, for the GM to correct and bring back."""

import copy
from functools import partial
from typing import Any, NamedTuple

import msgspec
from nicegui import ui

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.debriefing import Debriefing, Offer, Result
from tiltdodge.mecha.campaign.views import SheetView
from tiltdodge.table.table import Table
from tiltdodge.web.campaign import pieces
from tiltdodge.web.campaign.page import CampaignPage, address
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.faults import locate
from tiltdodge.web.kit.forms import Form, Place, shown
from tiltdodge.web.kit.nodes import Child, Node, el, leave_for
from tiltdodge.web.kit.numbers import number_or_text
from tiltdodge.web.kit.widgets import button, card, labelled, link, note, save_bar
from tiltdodge.web.library import drafts
from tiltdodge.web.site import site

Data = dict[str, Any]

_KIND = "debriefing"
_ROWS = {"characters": "character", "salvage": "unit", "recruits": "unit"}
"""Each list of a debriefing, and the key by which its rows are known."""


class Look(NamedTuple):
    seen: str
    proposed: Debriefing | None
    """None once the mission is no longer under way."""
    sheets: dict[str, SheetView]


class DebriefingPage(CampaignPage[Look]):
    """What the GM has changed is unsaved work, and outlasts the page."""

    def __init__(self, name: str, fight: str) -> None:
        super().__init__(name)
        self._fight, key = fight, f"{name}/{site().fights.table(site().fights.path(fight)).id}"
        self._draft = _stored(key) or drafts.Draft(_KIND, key, {})
        self._form = Form({}, self._changed)
        ui.add_head_html('<script src="/static/editor.js"></script>')
        ui.context.client.on_connect(self._catch_up)

    def read(self, campaign: Campaign) -> Look:
        table = self._table(campaign)
        proposed = campaign.preview(table) if table else None
        ids = [each.character for each in proposed.characters] if proposed else []
        return Look(campaign.stamp, proposed, {id: campaign.sheet(id) for id in ids})

    def take(self, look: Look) -> None:
        self.look, draft = look, self._draft
        if look.proposed is not None:
            fresh = msgspec.json.decode(msgspec.json.encode(look.proposed))
            edited = _with_edits(copy.deepcopy(fresh), draft.notes, draft.data)
            draft.data = self._form.data = edited
            draft.notes = fresh

    def page(self) -> Child:
        proposed, form = self.look.proposed, self._form
        back = link("The campaign", address(self.name), "quiet", "arrow_back")
        if proposed is None:
            return frame.heading("Debriefing", "This mission is no longer under way.", back)
        heading = frame.heading(
            f"Debriefing: {proposed.title}",
            f"The mission was {proposed.result}. Correct anything, then bring it home.",
            back,
        )
        heading.attributes["data-seen"] = self.look.seen
        text = el("textarea", value=form.get(("text",)), rows=4, on=partial(form.put, ("text",)))
        return [
            heading,
            el(
                ".cards.editor",
                map(self._result, proposed.characters, range(len(self.look.sheets))),
            ),
            el(
                ".halves",
                card("For the journal", labelled("What happened, for the players to read", text)),
                self._offers("Salvage", "salvage", proposed.salvage),
                self._offers("Recruits", "recruits", proposed.recruits),
            ),
            save_bar(
                form.told(form.fault) if form.fault else "",
                button("Bring it home", self._finish, "primary", "check"),
            ),
        ]

    def _result(self, result: Result, at: int) -> Node:
        self._form.implied["characters", at, "kills"] = "none"
        form, place, view = self._form, ("characters", at), self.look.sheets[result.character]
        awards = [el("li", el("span", why), el("b", "+", xp)) for why, xp in result.awards]
        wounds = [
            self._wound((*place, "wounds", layer), most) for layer, (_, most) in view.body.items()
        ]
        return el(
            "article.entry.pilot.result",
            el(
                "header",
                pieces.face(result.name, view.sheet.portrait),
                el("", el("h3", result.name), note(view.sheet.callsign)),
            ),
            form.fields(Result, place, ["fate", "xp"]),
            el("ul.ledger", awards),
            form.fields(Result, place, ["kills"]),
            el("fieldset", el("legend", "They have left"), el(".fields.layers", wounds)),
            form.complaint((*place, "wounds")),
            result.machine
            and [
                el("", el("b", result.machine), note("; ".join(result.damage) or "Not a scratch")),
                form.fields(Result, place, ["machine_lost"]),
            ],
            aria_label=result.name,
        )

    def _wound(self, place: Place, most: int) -> Node:
        form = self._form
        typed, value = partial(self._type_wound, place), shown(form.get(place))
        field = el("input", value=value, placeholder=str(most), on=typed, **form.marks(place))
        return labelled(str(place[-1]), field)

    def _type_wound(self, place: Place, text: str) -> None:
        self._form.put(place, number_or_text(text.strip()) if text.strip() else None)

    def _offers(self, title: str, key: str, offers: list[Offer]) -> Child:
        def row(at: int, offer: Offer) -> Node:
            place = (key, at, "take")
            box = el("input", type="checkbox", checked=self._form.get(place))
            box.on = partial(self._form.put, place)
            return el("li", el("label", box, offer.name), note(offer.model))

        return bool(offers) and card(title, el("ul.crew", map(row, range(len(offers)), offers)))

    async def _catch_up(self) -> None:
        """As an editor does, with what the page before sent as it unloaded."""
        stored = _stored(self._draft.name)
        if stored and stored.kept != self._draft.kept:
            self._draft = stored
            await self.refresh()

    def _changed(self) -> None:
        self._checked()
        drafts.keep(self._draft)
        self.draw()

    def _checked(self) -> Debriefing | None:
        form = self._form
        form.fault = None
        for row in form.data["characters"]:
            row.setdefault("kills", [])
        try:
            return convert(form.data, Debriefing)
        except InputError as error:
            form.fault = locate(str(error), form.data)
            return None

    def _table(self, campaign: Campaign) -> Table | None:
        table = site().fights.table(site().fights.path(self._fight))
        return table if any(each.fight == table.id for each in campaign.deployments()) else None

    async def _finish(self) -> None:
        def debrief(campaign: Campaign, edited: Debriefing, seen: str | None) -> None:
            if table := self._table(campaign):
                campaign.debrief(table, edited, seen)

        if edited := self._checked():
            await self.change(debrief, edited)
            drafts.discard(self._draft)
            await leave_for(address(self.name))
        self.draw()


def _stored(key: str) -> drafts.Draft | None:
    return next((draft for draft in drafts.of_kind(_KIND) if draft.name == key), None)


def _with_edits(fresh: Data, proposed: Data, edited: Data) -> Data:
    """A new proposal, with whatever the GM had changed in an earlier one."""
    for rows, id in _ROWS.items():
        now = {row[id]: row for row in fresh[rows]}
        for was, row in zip(proposed.get(rows, []), edited.get(rows, []), strict=True):
            now.get(row[id], {}).update({k: v for k, v in row.items() if v != was[k]})
    return fresh | {"text": edited.get("text", "")}
