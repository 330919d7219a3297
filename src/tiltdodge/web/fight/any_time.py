"""The dialog for a unit's orders that need not wait for its turn."""

import asyncio
from collections.abc import Mapping
from functools import partial

from tiltdodge.table.tape import Option
from tiltdodge.web.fight.board import Board
from tiltdodge.web.fight.phrases import TARGET, Phrase
from tiltdodge.web.fight.selection import sort_options
from tiltdodge.web.kit.nodes import Node, el
from tiltdodge.web.kit.widgets import labelled, note, select, submit


async def show(board: Board, unit: str) -> None:
    seat = board.screen.seat
    options = await asyncio.to_thread(lambda: seat.table_for_players.at_any_time(unit, seat.viewer))
    forms = [_form(board, by_target) for by_target in sort_options(options).values()]
    body = forms or note(f"{unit} has no such order just now.")
    board.screen.dialog.show(f"{unit}: at any time", body, wide=len(forms) > 1)


def _form(board: Board, by_target: dict[str, Option]) -> Node:
    option = next(iter(by_target.values()))
    phrase = Phrase.of(option)
    fields = [
        labelled(
            phrase.label(slot),
            el(
                "input",
                name=slot,
                value=phrase.words.get(slot, ""),
                required=slot in phrase.required(),
                autocomplete="off",
            ),
            "short",
        )
        for slot in phrase.details()
    ]
    target = phrase.words.get(TARGET, "")
    return el(
        "form.talk",
        target and labelled(TARGET, select([*by_target], target, name=TARGET)),
        fields,
        el("span.rule", option.rule),
        submit(phrase.name()),
        on=partial(_send, board, phrase),
        key=option.text,
        aria_label=phrase.name(),
    )


async def _send(board: Board, phrase: Phrase, typed: Mapping[str, str]) -> None:
    await board.screen.give(board.submission(phrase.with_details(typed)))
    board.screen.dialog.close()
