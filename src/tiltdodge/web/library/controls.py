"""The buttons that every document has, on whichever page it is shown."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from tiltdodge.names import tidy
from tiltdodge.web.documents import SHELVES
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.faults import plainly
from tiltdodge.web.kit.nodes import Child, Node, el, tell
from tiltdodge.web.kit.widgets import button, icon, labelled, link, note, tag, tool, tool_link
from tiltdodge.web.library.finding import starters
from tiltdodge.web.library.kinds import Document, Kind


class Controls:
    def __init__(self, dialog: Dialog, changed: Callable[[Document | None], object]) -> None:
        """`changed` is given what was made, renamed or brought back, and None after a deletion."""
        self._dialog, self._changed = dialog, changed
        self._deleted: tuple[Document, Path] | None = None

    def card(self, document: Document) -> Node:
        fault = document.own and document.fault()
        verb = "Mend" if fault else "Edit"
        return el(
            "article.entry",
            el("h3", document.name),
            fault and [el(".tags", tag("broken", "bad")), el("p.note.bad", plainly(fault))],
            el(".buttons", link(verb, document.address, "", "edit"), self.tools(document)),
            aria_label=document.name,
        )

    def tools(self, document: Document) -> Child:
        name, readable = document.name, not document.unreadable
        return [
            readable
            and tool(f"Copy {name}", "content_copy", partial(self._ask_name, "Copy", document)),
            readable
            and document.own
            and tool(
                f"Rename {name}",
                "drive_file_rename_outline",
                partial(self._ask_name, "Rename", document),
            ),
            self.download(document),
            self.delete(document),
        ]

    def download(self, document: Document) -> Node:
        address = f"/library/download/{document.kind.name}?{urlencode({'key': document.key})}"
        return tool_link(f"Download {document.name}", "download", address)

    def delete(self, document: Document) -> Child:
        ask = partial(self._confirm_delete, document)
        return document.own and tool(f"Delete {document.name}", "delete", ask)

    def undo(self) -> Child:
        """Offers to bring back what was last deleted here."""
        if self._deleted is None:
            return None
        document, binned = self._deleted
        back = button("Undo", partial(self.restore, document.kind, binned), "small", "undo")
        return el(".undo", el("span", f'Deleted "{document.name}".'), back, role="status")

    async def restore(self, kind: Kind, binned: Path) -> None:
        self._deleted = None
        restored = SHELVES.restore(kind, binned)[0]
        tell(f'"{restored.name}" is back.')
        await self._done(restored)

    def _ask_name(self, verb: str, document: Document) -> None:
        copying = verb == "Copy"
        name = el("input", name="name", value=document.name + " (copy)" * copying, autofocus=True)
        self._dialog.ask(
            f"{verb} {document.name}",
            verb,
            partial(self._copy if copying else self._rename, document),
            labelled("Name", name),
            not copying and _users(document, "These use it, and will go on doing so:"),
        )

    async def _copy(self, document: Document, fields: dict[str, str]) -> None:
        present = SHELVES.at(document.kind, document.key)
        await self._done(SHELVES.copy(present.kind, tidy(fields["name"]), present.data))

    async def _rename(self, document: Document, fields: dict[str, str]) -> None:
        await self._done(SHELVES.rename(document, fields["name"]))

    def _confirm_delete(self, document: Document) -> None:
        beneath = document.is_entry and any(
            each.names & document.names for each in starters(document.kind)
        )
        effect = "will go back to the starter" if beneath else "will not work without it"
        self._dialog.ask(
            f"Delete {document.name}",
            "Delete",
            partial(self._delete, document),
            _users(document, f"These use it, and {effect}:") or el("p", "Nothing else uses it."),
            note("The library can bring it back. Fights that have begun have their own copy."),
        )

    async def _delete(self, document: Document, fields: dict[str, str]) -> None:
        self._deleted = document, SHELVES.delete(document)
        await self._done(None)

    async def _done(self, document: Document | None) -> None:
        if inspect.isawaitable(result := self._changed(document)):
            await result


def upload(kind: Kind) -> Node:
    file = el("input", type="file", accept=".toml", data_upload=f"/library/upload/{kind.name}")
    file.attributes["aria-label"] = f"Upload {kind.plural.lower()}"
    return el("label.button.small", icon("upload"), el("span", "Upload"), file)


def _users(document: Document, heading: str) -> Child:
    users = [el("li", f"{each.name} ({each.kind.noun})") for each in SHELVES.users(document)]
    return users and el(".review", el("p", heading), el("ul", users))
