"""The buttons for orders and answers, built from the options that the table offers."""

import asyncio
from functools import partial

from tiltdodge.render.summary import whats_next
from tiltdodge.table.tape import Option
from tiltdodge.web.fight.board import Board, InHand
from tiltdodge.web.fight.dice import OwnDice
from tiltdodge.web.fight.odds import OrderOdds
from tiltdodge.web.fight.phrases import LISTS, NUMBERS, TARGET, Phrase
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.fight.selection import ATTACK, Kind, Selection
from tiltdodge.web.kit.nodes import DESKS, Child, Node, Panel, el
from tiltdodge.web.kit.widgets import button, card, chip, labelled, note, select, submit, tool
from tiltdodge.web.seat import Look

_FOR_GM = ("range",)
_GRAVE = ("eject", "dismount", "surrender")
"""They take a second click, since a player cannot undo a slip of the thumb."""


class Orders:
    def __init__(self, screen: Screen, panel: Panel, board: Board, dice: OwnDice) -> None:
        self._screen, self._panel, self._board, self._dice = screen, panel, board, dice
        self._odds = OrderOdds(screen, lambda: self.draw(screen.look))
        self._now = Selection()

    def take(self, look: Look) -> None:
        self._now.take(self._board.options(look), look.status.turn, look.question)

    async def prepare(self) -> None:
        """Ask the table what the picked order's details could be."""
        option, complete = self._now.option(), self._screen.seat.completions
        if option is not None:
            phrase = Phrase.of(option)
            slots = [slot for slot in phrase.details() if slot not in NUMBERS]
            found = await asyncio.to_thread(lambda: {s: phrase.choices(s, complete) for s in slots})
            if option == self._now.option():
                self._now.choices = found

    async def aim(self, target: str) -> None:
        self._now.target = target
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
            self._panel.show(el(f".banner.{state}", news, role="status"))
            return
        elif asked is not None:
            body = [el("p.asked", asked.text, role="status"), self._tiles(), self._form()]
            title, tools = f"{asked.unit} must answer", [self._dice.field()]
            shown = card(title, body, tools=tools, kind="orders.question")
        else:
            holdup = status.holdup and note(status.holdup, kind="warn")
            body = [holdup, self._chips(), self._tiles(), self._targets(), self._form()]
            title = f"{status.turn}'s turn" if status.turn else "Orders"
            shown = card(title, body, tools=self._tools(look), kind="orders")
        shown.attributes["reveal"] = f"{status.turn} {look.question}"
        self._panel.show(shown)
        phrase = self._now.phrase()
        options = [*map(self._now.aimed, self._large()), *self._now.targets().values()]
        texts = [phrase.text()] if phrase else []
        self._odds.want(list(dict.fromkeys(texts + [option.text for option in options])))

    def _in_hand(self) -> InHand:
        phrase = self._now.phrase()
        if phrase is None:
            return InHand()
        chances = {name: self._odds.hit(each.text) for name, each in self._now.targets().items()}
        words = phrase.words
        return InHand(phrase.text(), words.get("weapon", ""), words.get(TARGET, ""), chances)

    def _large(self) -> list[Kind]:
        """Those that get room for their figures: every answer, or one family's weapons."""
        family = (self._now.kind and self._now.kind.family) or ATTACK
        if self._screen.look.question:
            return sorted(self._now.kinds, key=lambda kind: bool(kind.family))
        return [kind for kind in self._now.kinds if kind.family == family]

    def _chips(self) -> Node:
        """One for each family, and for each order that takes no weapon."""
        now, chips = self._now, dict[str, Node]()
        several = len({kind.subject for kind in now.kinds}) > 1
        for kind in sorted(now.kinds, key=lambda kind: (kind.family != ATTACK, not kind.family)):
            label = kind.subject * several + (kind.family or f"{kind.verb} {kind.words}".strip())
            if label in chips:
                continue
            option = now.aimed(kind)
            body = [el("span.name", label), not kind.family and option.cost != 1 and _cost(option)]
            if TARGET in option.words or kind.verb in _GRAVE or self._slots(Phrase.of(option)):
                family = (
                    now.kind is not None and kind.family != "" and kind.family == now.kind.family
                )
                chips[label] = chip(body, partial(self._pick, kind), family or kind == now.kind)
            else:
                at_once = partial(self._screen.give, option.text)
                chips[label] = el("button.chip.at-once", body, on=at_once, type="button")
            chips[label].attributes["title"] = option.rule or None
        return el(".chips.verbs", chips.values())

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
                more = self._slots(Phrase.of(option)) and tool(f"Details of {label}", "tune", pick)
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
        option, phrase = self._now.option(), self._now.phrase()
        if option is None or phrase is None:
            return None
        fields = [self._field(phrase, slot) for slot in self._slots(Phrase.of(option))]
        go = submit(phrase.text().removeprefix(phrase.subject), "bolt")
        odds = self._odds.sentence(phrase.text())
        send = partial(self._send, option.text)
        return el("form.stack", el(".details", fields), el(".go", go), odds, on=send)

    def _slots(self, phrase: Phrase) -> list[str]:
        """The details to offer this viewer."""
        screen, slots = self._screen, []
        for slot in phrase.details():
            values = self._board.values_of(slot, phrase.words)
            # The table completes orders, and lists each answer's names as answers of their own.
            usable = (
                bool(values) if values is not None else slot in NUMBERS or not screen.look.question
            )
            if usable and (screen.seat.viewer.gm or slot not in _FOR_GM):
                slots.append(slot)
        return slots

    def _field(self, phrase: Phrase, slot: str) -> Node:
        value, label = phrase.words.get(slot, ""), phrase.label(slot)
        choices = self._board.values_of(slot, phrase.words) or self._now.choices.get(slot)
        change = partial(self._detail, slot)
        if not choices:
            field = el("input", on=change, value=value, name=slot, live=True, key=slot)
            field.attributes["inputmode"] = "decimal" if slot in NUMBERS else None
            return labelled(label, field, "short")
        if slot in NUMBERS:
            chips = [chip(each, partial(change, each), each == value) for each in choices]
            return el("fieldset", el("legend", label), el(".chips.numerals", chips))
        if slot not in LISTS:
            return labelled(label, select({"": "—"} | {c: c for c in choices}, value, on=change))
        named, chips = [each for each in value.split(" and ") if each], []
        for name in dict.fromkeys(choices + named):
            others = [each for each in named if each != name] + [name] * (name not in named)
            if name != phrase.words.get(TARGET):
                chips.append(chip(name, partial(change, " and ".join(others)), name in named))
        summary = el("summary", el("span", label), el("b", value or "—"))
        return el("details.several", summary, el(".chips", chips), key=slot)

    def _tools(self, look: Look) -> Child:
        def shortcut(label: str, glyph: str, key: str, text: str) -> Child:
            act, title = partial(self._screen.give, text), f"{text} ({key})"
            return text and button(label, act, "small", glyph, aria_keyshortcuts=key, title=title)

        # After an undo, a bot's unit waits, so that the GM can overrule it.
        held = any(unit.bot and unit.name == look.status.turn for unit in look.status.units)
        passing = next((option.text for option in look.options if option.syntax == "pass"), "")
        return [
            held and shortcut("Let the bots go on", "smart_toy", "B", "continue"),
            shortcut("Repeat", "replay", "R", self._now.repeat()),
            shortcut("Next", "skip_next", "N", passing),
            self._dice.field(),
        ]

    async def _pick(self, kind: Kind) -> None:
        if kind in self._now.kinds:
            self._now.pick(kind)
        await self._screen.redraw()

    async def _detail(self, slot: str, value: str) -> None:
        self._now.details = self._now.details | {slot: value.strip()}
        await self._screen.redraw()

    async def _send(self, offered: str, typed: dict[str, str]) -> None:
        """`offered` only tells this form from the last, so that a stale one is refused."""
        phrase = self._now.phrase()
        if phrase is not None:
            self._now.remember()
            await self._screen.give(phrase.text(typed))


def _cost(option: Option) -> Node:
    cost = option.cost
    return el("span.cost", f"{cost} action{'s' * (cost != 1)}" if cost else "free")
