"""The rule reference: the rules in force under a set or the GM's house rules."""

from tiltdodge.errors import InputError
from tiltdodge.files import reference
from tiltdodge.files.rule_search import search
from tiltdodge.table.rulebooks import rulebook_of
from tiltdodge.web import documents
from tiltdodge.web.kit import frame, rulebook
from tiltdodge.web.kit.faults import plainly
from tiltdodge.web.kit.nodes import Child, Panel, el
from tiltdodge.web.kit.widgets import card, labelled, note, select


class Rules:
    def __init__(self) -> None:
        frame.menu("/rules")
        self._panel = Panel()
        self._books = {name: file.title for name, file in reference.files().items()}
        own = documents.SHELVES.own(documents.HOUSE_RULES)
        self._books |= {str(each.path): f"House rules: {each.name}" for each in own}
        self._book, self._topic = next(iter(self._books)), ""
        self.draw()

    def draw(self) -> None:
        body: Child
        try:
            book = rulebook_of(self._book)
            part = search(self._topic, book) if self._topic else reference.in_force(book)
            body = rulebook.text(part)
        except InputError as error:
            body = note(plainly(str(error)), kind="bad")
        controls = [
            labelled("Rules", select(self._books, self._book, on=self._pick)),
            labelled(
                "Find",
                el("input", placeholder="PC-9, or any words", value=self._topic, on=self._find),
            ),
        ]
        about = "Each is marked as written, as our ruling or as our stand-in. Print it for players."
        title = self._topic or self._books[self._book]
        page = [frame.heading("Rules", about), el(".fields.run", controls), card(title, body)]
        self._panel.show(el(".page", page))

    def _pick(self, book: str) -> None:
        self._book = book if book in self._books else self._book
        self.draw()

    def _find(self, topic: str) -> None:
        self._topic = topic.strip()
        self.draw()


@frame.page("/rules", "Rules")
async def rules() -> None:
    Rules()
