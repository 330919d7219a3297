"""A line of the log as plain text: "Ash fires 4 missiles at Pod 2: 14 +3 pilot +3 guided = 20"."""

from collections.abc import Callable

from tiltdodge.core.events import Modifier
from tiltdodge.dice.record import PHYSICAL, Die, Roll
from tiltdodge.dice.secret import UNNUMBERED, screen_number
from tiltdodge.table.sight import Line

PHYSICAL_MARK = "physical"
OWN_MARK = "own roll"
_MOST_FACES = 30


def faces(roll: Roll) -> str:
    if roll.own:
        return (
            f"{roll.notation} [{roll.value}]" if roll.notation else f"{roll.value}"
        ) + f" ({OWN_MARK})"
    shown = " ".join(str(die.face) for die in roll.dice[:_MOST_FACES])
    shown += " ..." if len(roll.dice) > _MOST_FACES else ""
    if roll.notation:
        shown = f"{roll.notation} [{shown}]" if roll.dice else roll.notation
    elif len(roll.dice) > 1:
        shown = f"[{shown}]"
    return shown + (f" ({PHYSICAL_MARK})" if any(die.physical for die in roll.dice) else "")


def numbered_faces(roll: Roll) -> str:
    """Every face, in the form that `verify` reads: "2D6x10 (#13-14 D6: 3 4)"."""
    if roll.own:
        return f"({OWN_MARK} {roll.notation or 'D20'}: {roll.value})"
    runs: list[list[Die]] = []
    for die in roll.dice:
        if runs and len(runs[-1]) < _MOST_FACES and _follows(runs[-1][-1], die):
            runs[-1].append(die)
        else:
            runs.append([die])
    groups = [
        f"({_span(run)} D{run[0].sides}: {' '.join(str(die.face) for die in run)})" for run in runs
    ]
    return " ".join(filter(None, (roll.notation, *groups)))


def die_label(die: Die) -> str:
    """Its number: "#12", or "#s12" behind the screen."""
    if die.number in (PHYSICAL, UNNUMBERED):
        return PHYSICAL_MARK if die.physical else "screened"
    return f"#{die.number}" if die.number > 0 else f"#s{screen_number(die.number)}"


def _follows(last: Die, die: Die) -> bool:
    step = 1 if last.number > 0 else -1 if last.number < PHYSICAL else 0
    return (die.sides, die.number) == (last.sides, last.number + step)


def _span(run: list[Die]) -> str:
    first, last = die_label(run[0]), die_label(run[-1])
    return first if first == last else f"{first}-{last.lstrip('#s')}"


def sentence(line: Line, dice: Callable[[Roll], str] = faces) -> str:
    text = ": ".join(filter(None, (line.text, arithmetic(line, dice))))
    if line.outcome:
        text += f", {joint(line.outcome)}{line.outcome}"
    if line.figures:
        text += f" {line.figures}" if line.kind == "override" else f" ({line.figures})"
    return text


def joint(outcome: str) -> str:
    """The word that ties an outcome to its sentence, if it has a verb of its own."""
    if outcome == "fails":
        return "but "
    clause = outcome.startswith(("it ", "all ", "the "))
    return "and " if clause or outcome.endswith(("succeeds", "succeed")) else ""


def arithmetic(line: Line, show: Callable[[Roll], str] = faces) -> str:
    """The dice, each modifier, the total, and what it was rolled against."""
    dice = ", ".join(map(show, line.rolls))
    modifiers = " ".join(map(modifier, line.modifiers))
    sides = [die.sides for roll in line.rolls for die in roll.dice]
    if line.against is not None and sides[-1:] == [100]:
        return f"{dice} against {line.against}% ({modifiers.removeprefix('+')})".removesuffix(" ()")
    text = " ".join(filter(None, (dice, modifiers)))
    summed = bool(modifiers) or any(roll.notation and roll.dice for roll in line.rolls)
    if line.total is not None and (summed or not text):
        text = f"{text} = {line.total}" if text else str(line.total)
    elif line.total is None and summed and not modifiers:
        text += f" = {line.rolls[-1].value}"
    return text if line.against is None else f"{text} against {line.against}"


def modifier(item: Modifier) -> str:
    if item.plus:
        return f"{item.plus:+} {item.label}"
    return f"x{item.times}{'' if item.over == 1 else f'/{item.over}'} {item.label}"
