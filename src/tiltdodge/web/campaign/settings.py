"""A campaign's name, date and rules, and whether repairs take stores and time."""

import asyncio
from functools import partial
from typing import Any

from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.views import CampaignStatus
from tiltdodge.web import documents
from tiltdodge.web.campaign.page import CampaignPage
from tiltdodge.web.campaign.pieces import whole_number
from tiltdodge.web.kit import vocabulary
from tiltdodge.web.kit.nodes import el
from tiltdodge.web.kit.widgets import labelled, note, select

_SWITCHES = {"uses_stores": "Repairs use stores", "uses_time": "Repairs take time"}


def rule_sets() -> dict[str, str]:
    """The built-in ones and the GM's own, each with its title."""
    own = [each for each in documents.SHELVES.every(documents.HOUSE_RULES) if each.own]
    return vocabulary.built_in() | {str(each.path): each.name for each in own}


async def ask(page: CampaignPage[Any]) -> None:
    status: CampaignStatus = page.look.status
    rules = {"": f"{status.rules}, as now"} | await asyncio.to_thread(rule_sets)
    switches = [
        labelled(label, el("input", type="checkbox", name=key, defaultChecked=getattr(status, key)))
        for key, label in _SWITCHES.items()
    ]
    stores = [
        labelled(name, el("input", name=f"store {name}", value=str(count), inputmode="numeric"))
        for name, count in status.stores.items()
    ]
    date = el("input", type="date", name="date", value=str(status.date), required=True)
    page.dialog.ask(
        "Settings",
        "Save",
        partial(page.change, _apply, status),
        el(
            ".fields",
            labelled("Name", el("input", name="name", value=status.name, required=True), "whole"),
            labelled("Date", date),
            labelled("Rules", select(rules, "", name="rules")),
            switches,
        ),
        el("fieldset", el("legend", "Stores"), el(".fields", stores)),
        note("These rules give the sheets' totals. Each fight is fought under its scenario's."),
    )


def _apply(
    campaign: Campaign, shown: CampaignStatus, fields: dict[str, str], seen: str | None
) -> None:
    """Only what was changed in the form, since the rest may have moved on while it was open."""
    stores = {name: whole_number(fields[f"store {name}"], name) or 0 for name in shown.stores}
    typed = {key: fields[key] for key in ("name", "date")} | {k: k in fields for k in _SWITCHES}
    changes: dict[str, Any] = {k: v for k, v in typed.items() if str(v) != str(getattr(shown, k))}
    changes["stores"] = {
        name: count for name, count in stores.items() if count != shown.stores[name]
    }
    with campaign.session(write=True):
        campaign.configure(changes, seen)
        if fields["rules"]:
            campaign.set_rules(fields["rules"])
