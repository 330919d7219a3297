"""The buttons for orders and answers, built from the options that the table offers."""

import asyncio
from functools import partial
from itertools import starmap
from typing import Any

from tiltdodge.core.english import agreeing
from tiltdodge.render.summary import whats_next
from tiltdodge.table.tape import Option
from tiltdodge.web.fight.board import Board, InHand
from tiltdodge.web.fight.details import Details, Fit, field
from tiltdodge.web.fight.dice import OwnDice
from tiltdodge.web.fight.odds import OrderOdds
from tiltdodge.web.fight.phrases import TARGET, WEAPONS, Phrase
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.fight.selection import ATTACK, Kind, Selection
from tiltdodge.web.kit.nodes import DESKS, Child, Node, Panel, el
from tiltdodge.web.kit.widgets import button, card, chip, icon, note, submit, tool
from tiltdodge.web.seat import Look

_HOME: dict[str, Any] = {"data-home": True, "tabindex": -1}
_GRAVE = ("eject", "dismount", "surrender")
"""They take a second click, since a player cannot undo a slip of the thumb."""


class Orders:
    def __init__(self, screen: Screen, panel: Panel, board: Board, dice: OwnDice) -> None:
        self._screen, self._panel, self._board, self._dice = screen, panel, board, dice
        self._odds = OrderOdds(screen, lambda: self.draw(screen.look))
        self._now, self._details = Selection(), Details(screen.seat, board)
        self._fit, self._repeat = Fit(), ""
        self._fitted: tuple[object, ...] = ()
        self._unfolded: str | None = None
        """The group whose buttons were asked for. With None, it is the picked order's."""
        self._choosing = asyncio.Lock()
        """Some clicks wait for the table, and those that follow must not overtake them."""

    def take(self, look: Look) -> None:
        self._now.take(self._board.options(look), look.status.turn, look.question)
        self._now.ranges = self._board.ranges(look)
        if self._fitted[:1] != (look.version,):
            self._unfolded = None

    async def prepare(self) -> None:
        """Ask the table what the picked order's details could be."""
        wanted = self._to_fit()
        option, details, habit = self._now.option(), self._now.details, self._now.habit()
        answer = self._screen.look.question is not None

        def ask() -> tuple[Fit, str]:
            fit = Fit() if option is None else self._details.fit(option, details, answer)
            again = habit is not None and not self._details.refusal(*habit)
            return fit, self._details.text(*habit) if habit and again else ""

        if wanted != self._fitted:
            found = await asyncio.to_thread(ask) if option or habit else ask()
            if wanted == self._to_fit():
                self._fitted, (self._fit, self._repeat) = wanted, found

    async def aim(self, target: str) -> None:
        async with self._choosing:
            self._now.aim(target)
        await self._screen.redraw()

    def draw(self, look: Look) -> None:
        status, asked = look.status, look.status.waiting
        self._board.weigh(InHand() if asked else self._in_hand())
        if asked is not None and asked.dice and look.options:
            shown = self._dice.question(asked)
        elif not self._now.kinds:
            state = "waiting" if asked else "over" if status.over else ""
            people = " and ".join(status.waits_for) or "an answer"
            news = f"{asked.text}. Waiting for {people}." if asked else whats_next(status)
            self._panel.show(el(f".banner.{state}", news, role="status", **_HOME))
            return
        elif asked is not None:
            body = [el("p.asked", asked.text, role="status"), self._tiles(), self._form()]
            title = f"Your ruling on {asked.unit}" if asked.for_gm else f"{asked.unit} must answer"
            shown = card(title, body, tools=self._dice.field(), kind="orders.question")
        else:
            holdup = status.holdup and note(status.holdup, kind="warn")
            body = [holdup, self._chips(), self._tiles(), self._targets(), self._form()]
            title = f"{status.turn}'s turn" if status.turn else "Orders"
            shown = card(title, body, tools=self._tools(look), kind="orders")
        shown.attributes |= {"reveal": f"{status.turn} {look.question}", **_HOME}
        self._panel.show(shown)
        phrase = self._phrase()
        options = [*map(self._now.aimed, self._large()), *self._now.targets().values()]
        texts = [phrase.text()] if phrase and not self._fit.refusal else []
        self._odds.want(list(dict.fromkeys(texts + [option.text for option in options])))

    def _to_fit(self) -> tuple[object, ...]:
        return self._screen.look.version, self._now.option(), self._now.details

    def _phrase(self) -> Phrase | None:
        option = self._now.option()
        return None if option is None else Phrase.of(option).with_details(self._fit.details)

    def _in_hand(self) -> InHand:
        phrase = self._phrase()
        if phrase is None:
            return InHand()
        chances = {name: self._odds.hit(each.text) for name, each in self._now.targets().items()}
        words = phrase.words
        return InHand(phrase.text(), words.get("weapon", ""), words.get(TARGET, ""), chances)

    def _large(self) -> list[Kind]:
        """Those that get room for their figures: every answer, or one family's weapons."""
        family = self._now.kind and self._now.kind.family
        if self._screen.look.question:
            return sorted(self._now.kinds, key=lambda kind: bool(kind.family))
        return [kind for kind in self._now.kinds if family and kind.family == family]

    def _chips(self) -> Child:
        """One for each family, and each order that takes no weapon. The rarer ones are folded."""
        now, rows = self._now, dict[str, dict[str, Kind]]({"": {}})
        several = len({kind.subject for kind in now.kinds}) > 1
        for kind in sorted(now.kinds, key=lambda kind: (kind.family != ATTACK, not kind.family)):
            label = kind.subject * several + (kind.family or f"{kind.verb} {kind.words}".strip())
            rows.setdefault(self._group(kind), {}).setdefault(label, kind)
        shown = self._group(now.kind) if self._unfolded is None else self._unfolded
        folds = [
            el(
                "button.chip.fold",
                el("span.name", group),
                icon("expand_less" if group == shown else "expand_more"),
                on=partial(self._unfold, "" if group == shown else group),
                type="button",
                aria_expanded=group == shown,
                title=", ".join(rows[group]),
            )
            for group in self._board.groups
            if group in rows
        ]
        usual = starmap(self._chip, rows.pop("").items())
        rarer = shown in rows and starmap(self._chip, rows[shown].items())
        return [
            el(".chips.verbs", usual, folds),
            rarer and el(".chips.verbs.unfolded", rarer, role="group", aria_label=shown),
        ]

    def _group(self, kind: Kind | None) -> str:
        verb = kind.verb.split()[0] if kind else ""
        return next((title for title, verbs in self._board.groups.items() if verb in verbs), "")

    def _chip(self, label: str, kind: Kind) -> Node:
        option, picked = self._now.aimed(kind), self._now.kind
        body = [el("span.name", label), not kind.family and option.cost != 1 and _cost(option)]
        title = option.rule or None
        if TARGET in option.words or kind.verb in _GRAVE or self._slots(option):
            family = picked is not None and kind.family != "" and kind.family == picked.family
            return chip(body, partial(self._pick, kind), family or kind == picked, title=title)
        at_once = partial(self._screen.give, option.text)
        return el("button.chip.at-once", body, on=at_once, type="button", title=title)

    def _tiles(self) -> Child:
        screen, asked, tiles = self._screen, self._screen.look.question, []
        for kind in self._large():
            option, pick = self._now.aimed(kind), partial(self._pick, kind)
            label = f"{kind.verb} {kind.words}".strip() if asked else kind.words
            label = label.removesuffix(" burst")
            cost = (asked or option.cost != 1) and _cost(option)
            body = [
                el("span.name", label),
                el("span.about", self._board.describe(option.words), cost),
                self._odds.badge(option.text),
            ]
            if asked:
                tile = el("button.tile", body, on=partial(screen.give, option.text))
                more = self._slots(option) and tool(f"Details of {label}", "tune", pick)
                tiles.append(el(".holder", tile, more))
            else:
                tiles.append(el("button.tile", body, on=pick, aria_pressed=kind == self._now.kind))
        return tiles and el(".tiles", tiles)

    def _targets(self) -> Child:
        board, odds, picked = self._board, self._odds, self._now.option()
        chips = [
            chip(
                [el("span.name", name), board.describe_target(name), odds.chance(option.text)],
                partial(self.aim, name),
                option is picked,
                reveal=option is picked,
                reveal_if=DESKS,
            )
            for name, option in self._now.targets().items()
        ]
        return chips and el(".chips.targets", chips, role="group", aria_label="Target")

    def _form(self) -> Child:
        option, phrase = self._now.option(), self._phrase()
        if option is None or phrase is None:
            return None
        fit, change = self._fit, self._detail
        fields = [field(phrase, slot, names, change) for slot, names in fit.choices.items()]
        label = agreeing(phrase.text().removeprefix(phrase.subject), phrase.words.get("weapon", ""))
        go = submit(label, "bolt", data_refused=bool(fit.refusal))
        outlook = (
            el("p.outlook.refused", fit.refusal, role="status")
            if fit.refusal
            else self._odds.sentence(phrase.text())
        )
        send = partial(self._send, option.text)
        return el("form.stack", el(".details", fields), el(".go", go), outlook, on=send)

    def _slots(self, option: Option) -> list[str]:
        return self._details.slots(Phrase.of(option), self._screen.look.question is not None)

    def _tools(self, look: Look) -> Child:
        def shortcut(label: str, glyph: str, key: str, text: str) -> Child:
            act, title = partial(self._screen.give, text), text.partition("\n")[0] + f" ({key})"
            return text and button(label, act, "small", glyph, aria_keyshortcuts=key, title=title)

        # After an undo, a bot's unit waits, so that the GM can overrule it.
        held = any(unit.bot and unit.name == look.status.turn for unit in look.status.units)
        passing = next((option.text for option in look.options if option.syntax == "pass"), "")
        back = partial(self._screen.undo, True)
        return [
            held
            and self._screen.seat.viewer.gm
            and button("Back past the bots", back, "small", "undo", aria_keyshortcuts="P"),
            held and shortcut("Let the bots go on", "smart_toy", "B", "continue"),
            shortcut("Repeat", "replay", "R", self._repeat),
            shortcut("Next", "skip_next", "N", passing),
            self._dice.field(),
        ]

    def _unfold(self, group: str) -> None:
        self._unfolded = group
        self.draw(self._screen.look)

    async def _pick(self, kind: Kind) -> None:
        async with self._choosing:
            if kind in self._now.kinds:
                self._now.pick(kind)
                self._unfolded = None
        await self._screen.redraw()

    async def _detail(self, slot: str, value: str) -> None:
        async with self._choosing:
            option = self._now.option()
            if slot == WEAPONS and option is not None:
                known = self._fit.choices.get(slot, [])
                value = await asyncio.to_thread(self._details.without_rivals, option, value, known)
            self._now.details = self._now.details | {slot: value.strip()}
        await self._screen.redraw()

    async def _send(self, offered: str, typed: dict[str, str]) -> None:
        """`offered` only tells this form from the last, so that a stale one is refused."""
        async with self._choosing:
            await self.prepare()
            option = self._now.option()
            if option is None:
                return
            self._now.details = {**self._fit.details, **typed}
            self._now.remember()
        await self._screen.give(self._details.text(option, self._now.details))


def _cost(option: Option) -> Node:
    cost = option.cost
    return el("span.cost", f"{cost} action{'s' * (cost != 1)}" if cost else "free")
