"""A line of the log as plain text: "Ash fires 4 missiles at Pod 2: 14 +3 pilot +3 guided = 20"."""

from tiltdodge.core.events import Modifier
from tiltdodge.dice.record import Roll
from tiltdodge.table.sight import Line

_MOST_FACES = 30


def sentence(line: Line) -> str:
    text = ": ".join(filter(None, (line.text, arithmetic(line))))
    if line.outcome:
        text += f", {line.outcome}"
    if line.figures:
        text += f" {line.figures}" if line.kind == "override" else f" ({line.figures})"
    return text


def arithmetic(line: Line) -> str:
    """The dice, each modifier, the total, and what it was rolled against."""
    dice = ", ".join(map(faces, line.rolls))
    modifiers = " ".join(map(modifier, line.modifiers))
    if line.against is not None and line.rolls and line.rolls[-1].dice[0].sides == 100:
        return f"{dice} against {line.against}% ({modifiers.removeprefix('+')})".removesuffix(" ()")
    text = " ".join(filter(None, (dice, modifiers)))
    summed = bool(modifiers) or any(roll.notation and roll.dice for roll in line.rolls)
    if line.total is not None and (summed or not text):
        text = f"{text} = {line.total}" if text else str(line.total)
    elif line.total is None and summed and not modifiers:
        text += f" = {line.rolls[-1].value}"
    return text if line.against is None else f"{text} against {line.against}"


def faces(roll: Roll) -> str:
    shown = " ".join(str(die.face) for die in roll.dice[:_MOST_FACES])
    shown += " ..." if len(roll.dice) > _MOST_FACES else ""
    if roll.notation:
        shown = f"{roll.notation} [{shown}]" if roll.dice else roll.notation
    elif len(roll.dice) > 1:
        shown = f"[{shown}]"
    return shown + (" (physical)" if any(die.physical for die in roll.dice) else "")


def modifier(item: Modifier) -> str:
    if item.plus:
        return f"{item.plus:+} {item.label}"
    return f"x{item.times}{'' if item.over == 1 else f'/{item.over}'} {item.label}"
