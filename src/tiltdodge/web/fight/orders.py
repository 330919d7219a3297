"""The buttons for orders and answers, built from the options that the table offers."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tiltdodge.render.summary import whats_next
from tiltdodge.table.status import QuestionView
from tiltdodge.table.tape import Option
from tiltdodge.web.fight.phrases import LISTS, NUMBERS, TARGET, Phrase
from tiltdodge.web.kit.nodes import Child, Node, Panel, el
from tiltdodge.web.kit.widgets import button, card, chip, labelled, note, select, submit, tool
from tiltdodge.web.seat import Look

if TYPE_CHECKING:
    from tiltdodge.web.fight.screen import Screen

_USUAL = ("fire", "strike")
_FOR_GM = ("range",)
Kind = tuple[str, str, str]


class Orders:
    """An order is a kind, such as a weapon; then a target; then any details."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._panel = Panel()
        self._kinds: dict[Kind, dict[str, Option]] = {}
        self._kind: Kind | None = None
        self._target = ""
        self._details: dict[str, str] = {}
        self._choices: dict[str, list[str]] = {}
        self._occasion: object = None
        self._habits: dict[str | None, tuple[Kind, str, dict[str, str]]] = {}

    def take(self, look: Look) -> None:
        """Sort a new set of options. A unit starts from what it did last."""
        self._kinds = {}
        for option in filter(self._screen.board.offers, look.options):
            phrase = Phrase.of(option)
            kind = (phrase.subject, *phrase.title())
            self._kinds.setdefault(kind, {}).setdefault(option.words.get(TARGET, ""), option)
        status = look.status
        occasion = status.turn, look.question
        if occasion != self._occasion:
            self._occasion = occasion
            habit = None if status.waiting else self._habits.get(status.turn)
            self._kind, self._target, self._details = habit or (None, self._target, {})
        if self._kind not in self._kinds:
            aimed = [kind for kind, options in self._kinds.items() if "" not in options]
            self._kind = aimed[0] if aimed and not status.waiting else None
            self._details = {}

    def prepare(self) -> None:
        """Ask the table what the picked order's details could be. It may wait for the file."""
        option = self.picked()
        phrase = Phrase.of(option or Option(""))
        slots = [slot for slot in phrase.details() if slot not in NUMBERS]
        self._choices = {
            slot: phrase.choices(slot, self._screen.seat.completions) for slot in slots
        }

    def picked(self) -> Option | None:
        options = self._kinds.get(self._kind) if self._kind else None
        return None if options is None else self._aimed(options)

    def _shown(self) -> list[str]:
        """The order that each button stands for at present."""
        targets = self._kinds.get(self._kind, {}) if self._kind else {}
        asked = self._screen.look.question
        texts = [
            self._aimed(options).text
            for options in self._kinds.values()
            if asked or "" not in options
        ]
        texts += [option.text for option in targets.values()]
        return list(dict.fromkeys(filter(None, [self._text(), *texts])))

    async def aim(self, target: str) -> None:
        self._target = target
        await self._screen.redraw()

    def draw(self, look: Look) -> None:
        status, screen = look.status, self._screen
        screen.odds.want(self._shown())
        if status.waiting is not None and status.waiting.dice and look.options:
            self._panel.show(screen.dice.question(status.waiting))
        elif not self._kinds:
            waiting = "waiting" if status.waiting else "over" if status.over else ""
            self._panel.show(el(f".banner.{waiting}", _news(look), role="status"))
        elif status.waiting is not None:
            self._panel.show(self._question(status.waiting))
        else:
            title = f"{status.turn}'s turn" if status.turn else "Orders"
            holdup = status.holdup and note(status.holdup, kind="warn")
            body = [holdup, self._tiles(), self._targets(), self._form()]
            tools = [self._resume(look), self._repeat(), self._next(look), screen.dice.field()]
            self._panel.show(card(title, body, tools=tools, kind="orders"))

    def _question(self, question: QuestionView) -> Node:
        body = [el("p.asked", question.text, role="status"), self._tiles(), self._form()]
        tools = self._screen.dice.field()
        return card(f"{question.unit} must answer", body, tools=tools, kind="orders.question")

    def _aimed(self, options: dict[str, Option]) -> Option:
        return options.get(self._target) or next(iter(options.values()))

    def _tiles(self) -> Node:
        """Attacks and answers get room for their figures; other orders are small."""
        asked = self._screen.look.question
        large: list[Node] = []
        small: list[Node] = []
        subjects = {subject for subject, _, _ in self._kinds}
        for kind, options in self._kinds.items():
            subject, verb, rest = kind
            option = self._aimed(options)
            remark = self._screen.board.describe(option.words)
            name = subject * (len(subjects) > 1) + verb
            cost = (asked or option.cost != 1) and el("span.cost", _cost(option.cost))
            plain = "" in options and not Phrase.of(option).details()
            act = partial(self._give, option.text, asked)
            more: dict[str, object] = {"type": "button", "title": option.rule or None}
            if not (asked or plain):
                act, more["aria_pressed"] = partial(self._pick, kind), kind == self._kind
            if not (asked or remark):
                label = f"{name} {rest}".strip()
                small.append(el("button.chip", el("span.name", label), cost, on=act, **more))
                continue
            label = rest if rest and not asked else f"{name} {rest}".strip()
            body = [
                el("span.name", label),
                el("span.about", name not in _USUAL and not asked and name, remark, cost),
            ]
            tile = el("button.tile", body, self._screen.odds.badge(option.text), on=act, **more)
            detailed = asked is not None and not plain
            extra = detailed and tool(f"Details of {label}", "tune", partial(self._pick, kind))
            large.append(el(".holder", tile, extra))
        return el(".stack", large and el(".tiles", large), small and el(".chips", small))

    def _targets(self) -> Child:
        options = self._kinds.get(self._kind, {}) if self._kind else {}
        if "" in options or not options:
            return None
        board, odds, picked = self._screen.board, self._screen.odds, self.picked()
        chips = [
            chip(
                [el("span.name", name), board.describe_target(name), odds.chance(option.text)],
                partial(self.aim, name),
                option is picked,
            )
            for name, option in options.items()
        ]
        return el(".chips.targets", chips, role="group", aria_label="Target")

    def _form(self) -> Child:
        option = self.picked()
        if option is None:
            return None
        phrase, gm = Phrase.of(option), self._screen.seat.viewer.gm
        fields = [
            self._field(phrase, slot) for slot in phrase.details() if gm or slot not in _FOR_GM
        ]
        asked = self._screen.look.question
        odds = self._screen.odds.sentence(self._text())
        go = submit(self._text().removeprefix(phrase.subject), "bolt")
        send = partial(self._send, option.text, asked)
        return el("form.stack", el(".details", fields), el(".go", go), odds, on=send)

    def _field(self, phrase: Phrase, slot: str) -> Child:
        value, label = self._stated(phrase).get(slot, ""), phrase.label(slot)
        choices, change = self._choices.get(slot, []), partial(self._detail, slot)
        numbers = self._screen.board.range_of(slot, dict(phrase.words))
        if numbers is not None:
            picked = value or str(numbers.start)
            chips = [chip(n, partial(change, str(n)), str(n) == picked) for n in numbers]
            return chips and el("fieldset", el("legend", label), el(".chips.numerals", chips))
        if slot in LISTS and choices:
            named = value.split(" and ")
            chips = [
                chip(name, partial(self._toggle, slot, value, name), name in named)
                for name in choices
                if name != phrase.words.get(TARGET)
            ]
            summary = el("summary", el("span", label), el("b", value or "—"))
            return el("details.several", summary, el(".chips", chips), key=slot)
        if choices:
            return labelled(label, select({"": "—"} | {c: c for c in choices}, value, on=change))
        if slot == "burst":
            return None
        typed = {"inputmode": "decimal"} if slot in NUMBERS else {}
        field = el("input", on=change, value=value, name=slot, live=True, key=slot, **typed)
        return labelled(label, field, "short")

    def _stated(self, phrase: Phrase) -> dict[str, str]:
        """The details that fit this order: another target may have no such part."""
        fitting = {
            slot: word
            for slot, word in self._details.items()
            if slot in LISTS or word in (self._choices.get(slot) or [word])
        }
        return {**phrase.words, **fitting}

    def _text(self) -> str:
        option = self.picked()
        return "" if option is None else Phrase.of(option).text(self._stated(Phrase.of(option)))

    def _repeat(self) -> Child:
        habit = self._habits.get(self._screen.look.status.turn)
        option = habit and self._kinds.get(habit[0], {}).get(habit[1])
        if not (habit and option):
            return None
        text = Phrase.of(option).text(habit[2])
        again = partial(self._give, text, None)
        return button(
            "Repeat", again, "small", "replay", aria_keyshortcuts="R", title=f"{text} (R)"
        )

    def _resume(self, look: Look) -> Child:
        """After an undo, a bot's unit waits, so that the GM can overrule it."""
        held = any(unit.bot and unit.name == look.status.turn for unit in look.status.units)
        go_on = partial(self._give, "continue", None)
        return held and self._screen.seat.viewer.gm and button("Let the bots go on", go_on, "small")

    def _next(self, look: Look) -> Child:
        passes = [option for option in look.options if option.syntax == "pass"]
        if not passes:
            return None
        act = partial(self._give, passes[0].text, None)
        return button("Next", act, "small", "skip_next", aria_keyshortcuts="N", title="Pass (N)")

    async def _pick(self, kind: Kind) -> None:
        self._kind, self._details = kind, {}
        await self._screen.redraw()

    async def _detail(self, slot: str, value: str) -> None:
        self._details = self._details | {slot: value.strip()}
        await self._screen.redraw()

    async def _toggle(self, slot: str, value: str, name: str) -> None:
        named = [each for each in value.split(" and ") if each]
        named = [each for each in named if each != name] if name in named else [*named, name]
        await self._detail(slot, " and ".join(named))

    async def _send(self, offered: str, question: int | None, typed: dict[str, str]) -> None:
        option = self.picked()
        if option is None or self._kind is None:
            return
        phrase = Phrase.of(option)
        stated = self._stated(phrase) | typed
        if question is None:
            details = {slot: stated.get(slot, "") for slot in phrase.details()}
            habit = self._kind, option.words.get(TARGET, ""), details
            self._habits[self._screen.look.status.turn] = habit
        await self._give(phrase.text(stated), question)

    async def _give(self, text: str, question: int | None) -> None:
        await self._screen.give(text, question)


def _cost(actions: int) -> str:
    return f"{actions} action{'s' * (actions != 1)}" if actions else "free"


def _news(look: Look) -> str:
    waiting = look.status.waiting
    return f"{waiting.text}. Waiting for an answer." if waiting else whats_next(look.status)
