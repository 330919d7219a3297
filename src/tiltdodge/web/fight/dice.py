"""Physical dice."""

from tiltdodge.dice.secret import read_faces
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import icon


class OwnDice:
    def __init__(self) -> None:
        self._typed = ""
        self._uses = 0

    def field(self) -> Child:
        faces = el(
            "input",
            on=self._type,
            live=True,
            key=self._uses,
            placeholder="17, 4",
            aria_label="Faces of physical dice for the next rolls",
            title="Faces of physical dice for the next rolls",
            value=self._typed,
        )
        return el("label.faces", icon("casino"), faces)

    def faces(self) -> list[int]:
        return read_faces(self._typed)

    def spend(self) -> None:
        self._typed, self._uses = "", self._uses + 1

    def _type(self, text: str) -> None:
        self._typed = text
