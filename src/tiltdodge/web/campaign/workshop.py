"""The machines and their repairs, the calendar and the stores."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from tiltdodge.errors import StaleAnswerError
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.views import CampaignStatus, MachineView
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.names import fold
from tiltdodge.web.campaign import enlisting, pieces
from tiltdodge.web.campaign.page import CampaignPage
from tiltdodge.web.campaign.pieces import whole_number
from tiltdodge.web.kit.nodes import Child, Node, el, tell
from tiltdodge.web.kit.widgets import button, card, labelled, note, select, submit, tag, tool

_MOST_TOLD = 6


class Workshop:
    def __init__(self, page: CampaignPage[Any]) -> None:
        self._page = page

    @property
    def _status(self) -> CampaignStatus:
        status: CampaignStatus = self._page.look.status
        return status

    def machines(self) -> Node:
        every = self._status.machines
        tools = [
            self._orders(every, None, " all"),
            button("Add a machine", self._ask_for_machine, "small", "add"),
        ]
        cards = el(".cards", map(self._machine, every)) if every else note("There are none yet.")
        return card("Machines", cards, tools=tools, kind="open")

    def downtime(self) -> Node:
        status = self._status
        days = el("input", name="days", value="1", required=True, inputmode="numeric")
        stores = [
            el("li", el("span", name), el("b", count)) for name, count in status.stores.items()
        ]
        queue = [
            el(
                "li",
                el(
                    "",
                    job.text,
                    note(
                        f"{job.days:g} days",
                        status.uses_stores and [f", {n:,} {of}" for of, n in job.cost.items()],
                    ),
                ),
                at > 0 and tool(f"Do first: {job.text}", "vertical_align_top", self._move(at, 0)),
                tool(f"Drop: {job.text}", "close", self._move(at, None)),
            )
            for at, job in enumerate(status.queue)
        ]
        free = not (status.uses_stores or status.uses_time)
        return card(
            "Downtime",
            el("p.today", pieces.day(status.date)),
            el("form.inline-form", labelled("Days", days), submit("Advance"), on=self._advance),
            free and note("Repairs are free and instant. Passing days heal wounds."),
            status.uses_stores and [el("h3", "Stores"), el("ul.ledger", stores)],
            (status.uses_time or queue) and el("h3", "Repair queue"),
            el("ol.ledger", queue) if queue else status.uses_time and note("The crew is idle."),
        )

    def _machine(self, machine: MachineView) -> Node:
        ready = not (pieces.damaged(machine) or pieces.spent(machine) or machine.faults)
        return el(
            "article.entry",
            el(".tags", tag(machine.model), ready and tag("ready", "good")),
            el("", el("h3", machine.name), el("p.small", machine.pilot or "No pilot")),
            pieces.condition(machine),
            el(
                ".buttons",
                self._orders([machine], machine.id),
                button("Details", partial(self._details, machine.id), "small.quiet"),
            ),
            aria_label=machine.name,
        )

    def _orders(self, machines: list[MachineView], id: str | None, which: str = "") -> Child:
        repair, rearm = (partial(self._work, how, id) for how in (Campaign.repair, Campaign.rearm))
        return [
            any(pieces.damaged(each) or each.faults for each in machines)
            and button(f"Repair{which}", repair, "small", "build"),
            any(map(pieces.spent, machines)) and button(f"Rearm{which}", rearm, "small", "rocket"),
        ]

    def _move(self, at: int, to: int | None) -> Callable[..., object]:
        return partial(self._page.change, Campaign.move_job, at, to)

    async def _work(self, method: Callable[..., list[str]], *arguments: object) -> None:
        lines = await self._page.change(method, *arguments)
        more = len(lines) - _MOST_TOLD
        if lines:
            tell("\n".join(lines[:_MOST_TOLD] + [f"And {more} more."] * (more > 0)))

    async def _advance(self, fields: dict[str, str]) -> None:
        await self._work(Campaign.advance, whole_number(fields["days"], "Days") or 0)

    async def _ask_for_machine(self) -> None:
        models = await asyncio.to_thread(enlisting.models)
        afoot = [c.id for c in self._status.characters if not c.machine and c.fate != "dead"]
        flown = [machine.model for machine in self._status.machines]
        self._page.dialog.ask(
            "Add a machine",
            "Add",
            self._add,
            labelled("Model", select(models, max(models, key=flown.count), name="model")),
            labelled("Name", el("input", name="name", placeholder="numbered by its model")),
            self._pilots(afoot[0] if afoot else ""),
        )

    def _pilots(self, chosen: str) -> Node:
        names = {each.id: each.name for each in self._status.characters if each.fate != "dead"}
        return labelled("Pilot", select({"": "no one"} | names, chosen, name="pilot"))

    async def _add(self, fields: dict[str, str]) -> None:
        given = (fields[key].strip() for key in ("model", "name", "pilot"))
        await self._page.change(Campaign.add_machine, *given)

    def _find(self, id: str) -> MachineView:
        for machine in self._status.machines:
            if machine.id == id:
                return machine
        raise StaleAnswerError("That machine is no longer in the campaign.")

    async def _details(self, id: str) -> None:
        machine, models = self._find(id), await asyncio.to_thread(enlisting.models)
        pilot = next((c.id for c in self._status.characters if c.name == machine.pilot), "")
        loadouts = {"": "its own"} | {name: f"those of the hangar's {name}" for name in models}
        jobs = [self._job(id, Campaign.repair, n) for n in pieces.damaged(machine) + machine.faults]
        jobs += [self._job(id, Campaign.rearm, weapon) for weapon in pieces.spent(machine)]
        form = el(
            "form.stack",
            el(
                ".fields",
                labelled("Name", el("input", name="name", value=machine.name, required=True)),
                self._pilots(pilot),
                labelled("Age in years", el("input", name="age", value=str(machine.age))),
                labelled("Parts and weapons", select(loadouts, "", name="loadout"), "double"),
            ),
            _figures("M.D.C. left", "parts", machine.parts, machine.maximums),
            _figures("Ammunition left", "ammo", machine.ammo, machine.capacity),
            el(
                ".buttons",
                button("Scrap it", partial(self._scrap, id), "quiet", "delete"),
                submit("Save"),
            ),
            on=partial(self._edit, machine, pilot),
        )
        self._page.dialog.show(machine.name, jobs and el(".jobs", jobs), form, wide=True)

    def _job(self, id: str, method: Callable[..., list[str]], name: str) -> Node:
        machine, verb = self._find(id), method.__name__.title()
        levels = (machine.ammo, machine.capacity)
        left, most = levels if method is Campaign.rearm else (machine.parts, machine.maximums)
        amount = el("input", name="amount", placeholder="all", aria_label=f"Amount for {name}")
        return el(
            "form",
            [pieces.gauge(name, left[name], most[name]), amount]
            if name in left
            else tag(name, "bad"),
            button(verb, None, "small", type="submit", aria_label=f"{verb} {name}"),
            on=partial(self._do_job, method, id, name),
            key=f"{verb} {name} {left.get(name)}",
        )

    async def _do_job(
        self, method: Callable[..., list[str]], id: str, name: str, fields: dict[str, str]
    ) -> None:
        await self._work(method, id, name, whole_number(fields.get("amount", ""), "Amount"))
        await self._details(id)

    async def _edit(self, shown: MachineView, pilot: str, fields: dict[str, str]) -> None:
        await self._page.change(_edit_machine, shown, pilot, fields)
        self._page.dialog.close()

    async def _scrap(self, id: str) -> None:
        await self._page.change(Campaign.remove_machine, id)
        self._page.dialog.close()


def _figures(title: str, key: str, left: dict[str, int], most: dict[str, int]) -> Child:
    fields = [
        labelled(f"{name} / {most[name]:,}", el("input", name=f"{key} {name}", value=str(count)))
        for name, count in left.items()
    ]
    return fields and [el("h3", title), el(".fields", fields)]


def _edit_machine(
    campaign: Campaign, shown: MachineView, pilot: str, fields: dict[str, str], seen: str | None
) -> None:
    """Only the figures that were typed over, and all of them or none."""
    with campaign.session(write=True):
        wear = msgspec.to_builtins(campaign.machine(shown.id).wear)
        for key, levels in (("parts", shown.parts), ("ammo", shown.ammo)):
            for name, left in levels.items():
                if (typed := whole_number(fields[f"{key} {name}"], name)) not in (None, left):
                    others = {n: v for n, v in wear.get(key, {}).items() if fold(n) != fold(name)}
                    wear[key] = others | {name: typed}
        changes = {"name": fields["name"], "age": whole_number(fields["age"], "Age"), "wear": wear}
        if fields["loadout"]:
            changes["mecha"] = Hangar().mecha(fields["loadout"])[1]
        campaign.edit_machine(shown.id, changes, seen)
        if fields["pilot"] != pilot:
            campaign.assign(fields["pilot"] or pilot, shown.id if fields["pilot"] else None)
