"""The forms that a mecha can take."""

from typing import Final, final

from mypy_extensions import i64

from tiltdodge.mecha.engine.specs import MechaSpec, ModeSpec
from tiltdodge.names import fold, tidy

OTHER_NAMES: Final = {
    "gerwalk": "guardian",
    "jet": "fighter",
    "battroid": "battloid",
    "soldier": "battloid",
}
"""G10: Macross and Robotech name the same three modes differently."""


def form_of(name: str) -> str:
    return OTHER_NAMES.get(fold(name), fold(name))


@final
class Mode:
    def __init__(self, index: int, name: str, spec: ModeSpec, mecha: MechaSpec) -> None:
        self.index: i64 = index
        self.name = tidy(name) if name else ""
        self.form = form_of(name)
        self.fighter = self.form == "fighter"
        self.speed: i64 = round(mecha.speed if spec.speed is None else spec.speed)
        """In km/h."""
        self.mobility: str = spec.mobility or mecha.mobility
        self.flies = self.mobility == "air"
        self.jumps = self.mobility == "jump"
        self.dodge: i64 = spec.dodge


def build_modes(mecha: MechaSpec) -> list[Mode]:
    """A mecha that cannot transform has one mode, with no name."""
    specs = mecha.modes or {"": ModeSpec()}
    return [Mode(index, name, specs[name], mecha) for index, name in enumerate(specs)]


def fly_in_space(modes: list[Mode]) -> None:
    """G16: there, whatever can jump or fly is a flyer in every mode."""
    if any(mode.mobility != "ground" for mode in modes):
        for mode in modes:
            mode.mobility, mode.flies, mode.jumps = "air", True, False


def mode_names(modes: list[Mode]) -> dict[str, Mode]:
    """Every name that these modes answer to."""
    names = {mode.name: mode for mode in modes if mode.name}
    for mode in modes:
        for other, form in OTHER_NAMES.items():
            if form == mode.form:
                names.setdefault(form, mode)
                names.setdefault(other, mode)
    return names
