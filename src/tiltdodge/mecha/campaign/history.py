"""CA-11: a campaign's file, in which each change is one step that can be undone."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec

from tiltdodge.core.events import Event
from tiltdodge.errors import IllegalOrderError, InputError, StaleAnswerError
from tiltdodge.mecha.campaign import sheets, views
from tiltdodge.mecha.campaign.roster import Roster
from tiltdodge.mecha.table.migrations import MIGRATIONS
from tiltdodge.table.migrations import options_and_tables
from tiltdodge.table.saved import Saved
from tiltdodge.table.sight import GM, Viewer
from tiltdodge.table.store import Format, Step

CAMPAIGN = Format("campaign", b"TILC", 1, lambda store: MIGRATIONS, options_and_tables)
EDIT, LEVEL = "edit", "level"
"""The kinds of change to one sheet, which can be undone even after later changes."""


class Change(msgspec.Struct):
    id: int
    text: str
    by: str
    details: list[str]
    can_undo: bool


@dataclass
class Draft:
    """A change that is being made."""

    roster: Roster
    text: str = ""
    details: list[str] = field(default_factory=list)
    kind: str = "change"
    undoes: int = 0


class CampaignFile(Saved):
    """Each change is saved before its method returns, and one that is refused changes nothing.

    A change with `seen`, from a status or a sheet, is refused if that is no longer how it stands.
    """

    format = CAMPAIGN

    @contextmanager
    def session(self, write: bool = False) -> Iterator[None]:
        """One transaction. Calls made inside it are part of it."""
        with self._lock, self.store.transaction(write):
            yield

    def changes(self, last: int | None = 50) -> list[Change]:
        """For the GM: those that stand, the newest first."""
        with self.session():
            found: list[Change] = []
            undone: set[int] = set()
            for step in itertools.islice(self.store.steps(newest_first=True), last):
                can = step.id not in undone and (step.kind in (EDIT, LEVEL) or not found)
                details = [event.what for event in step.events]
                found.append(Change(step.id, step.text, step.by, details, can and step.id > 1))
                undone.add(step.opener)
            return found

    def undo(self, change: int | None = None, seen: str | None = None) -> str:
        """Take back the last change or, by its id, any edit of a sheet. Returns its text."""
        with self.session(write=True):
            self._unchanged_since(seen)
            listed = self.changes(1 if change is None else None)
            chosen = next((each for each in listed if change in (None, each.id)), None)
            if chosen is None and change is not None:
                raise IllegalOrderError(f"There is no change {change}, or it is already undone.")
            if chosen is None or not chosen.can_undo:
                late = "That is already undone, or later changes must be undone first."
                raise IllegalOrderError("There is nothing to undo." if change is None else late)
            if chosen is listed[0]:
                self.store.undo(chosen.id)
            else:
                self._revert(chosen)
            return chosen.text

    def redo(self, seen: str | None = None) -> None:
        with self.session(write=True):
            self._unchanged_since(seen)
            if not self.store.redo():
                raise IllegalOrderError("There is nothing to redo.")

    @contextmanager
    def _read(self) -> Iterator[Roster]:
        with self.session():
            yield Roster(self.store)

    @contextmanager
    def _change(self, seen: str | None, by: Viewer = GM, about: str = "") -> Iterator[Draft]:
        """`about` names a character, whose player may make it and whose own `seen` will do."""
        with self.session(write=True):
            draft = Draft(Roster(self.store))
            character = draft.roster.character(about) if about else None
            if not (views.owns(by, character) if character else by.gm):
                raise IllegalOrderError("That is not your character.")
            if character is None or seen != views.seen(character):
                self._unchanged_since(seen)
            try:
                yield draft
                old, new = draft.roster.changes()
            except (msgspec.ValidationError, UnicodeEncodeError) as error:
                raise InputError(f"that cannot be kept: {error}") from None
            id = self.store.next_id()
            if old != new or id == 1:
                events = [Event("CA-11", "{what}", what=line) for line in draft.details]
                who = "GM" if by.gm else by.player or ""
                step = Step(id, 0, draft.undoes or id, draft.kind, draft.text, who, events)
                self.store.append(step, old, new)

    def _unchanged_since(self, seen: str | None) -> None:
        if seen is not None and seen != self.store.stamp():
            raise StaleAnswerError(
                "That is stale: the campaign has changed since you saw it. Nothing was changed."
            )

    def _revert(self, change: Change) -> None:
        """Each key that it changed goes back, unless someone has edited that key since."""
        id = next(iter(self.store.changed_by(change.id))).split()[1]
        keys = self._keys_changed(change.id, id)
        itself, *later = self.store.steps(after=change.id - 1)
        undone = {step.opener for step in later if step.opener != step.id}
        for step in later:
            if step.kind == EDIT and step.id not in undone:
                kept = self._keys_changed(step.id, id)
                keys = {key: values for key, values in keys.items() if key not in kept}
        with self._change(None) as draft:
            draft.text, draft.undoes = f"Undid: {change.text}", change.id
            character = draft.roster.characters.get(id)
            if character is None:
                raise IllegalOrderError("That character has left the campaign.")
            sheet = views.sheet(draft.roster, character).sheet
            now = msgspec.to_builtins(sheet)
            back = {key: _taken_back(*values, now.get(key), key) for key, values in keys.items()}
            sheets.settle(draft.roster, character, sheets.edited(sheet, back))
            if "level" in back and itself.kind == EDIT:
                sheets.count_from_level(draft.roster, character)
            draft.details = sheets.differences(sheet, views.sheet(draft.roster, character).sheet)
            if not draft.details:
                raise IllegalOrderError("All that it changed has been changed again since.")

    def _keys_changed(self, step: int, id: str) -> dict[str, tuple[Any, Any]]:
        """Of one character's sheet, each as it was and as it became."""
        was, became = (
            _sheet_in(values, id)
            for values in (self.store.replaced_by(step), self.store.changed_by(step))
        )
        pairs = {key: (was.get(key), became.get(key)) for key in was | became}
        return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _taken_back(was: Any, became: Any, now: Any, key: str) -> Any:
    """A value without one change, but with what missions and levels have added to it since."""
    if now == became:
        return was
    if isinstance(now, dict):
        was, became = was or {}, became or {}
        back = {k: _taken_back(was.get(k), became.get(k), now.get(k), k) for k in was | now}
        return {k: value for k, value in back.items() if value not in (None, {})}
    if all(isinstance(each, list) and len(each) == len(now or []) for each in (was, became, now)):
        return [_taken_back(*each, key) for each in zip(was, became, now, strict=True)]
    if isinstance(now, int) and (key == "xp" or None not in (was, became)):
        return max(min(0, was or 0), now - (became or 0) + (was or 0))
    return now if was == became else was


def _sheet_in(values: dict[str, bytes | None], id: str) -> dict[str, Any]:
    character = msgspec.json.decode(values.get(f"character {id}") or b"{}")
    portrait = values.get(f"portrait {id}")
    pictured = {"portrait": msgspec.json.decode(portrait)} if portrait else {}
    return dict(character.get("sheet", {})) | pictured
