"""A post: what happened, the rolls in a spoiler, the status, and who is next."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tiltdodge.dice.record import Roll
from tiltdodge.names import find
from tiltdodge.render import summary
from tiltdodge.render.accounts import account, closed
from tiltdodge.render.lines import numbered_faces, sentence
from tiltdodge.render.markups import DIE_SIGN, MARKUPS, Block, Markup, messages, plain
from tiltdodge.table.bulletin import Bulletin, mark_posted, unposted
from tiltdodge.table.sight import GM, PUBLIC, Line, Viewer
from tiltdodge.table.status import Status
from tiltdodge.table.table import Table

TAKEN_BACK = "Taken back: "
OVERRIDE = "Override: "
_NO_NEWS = "Nothing new has happened."
FIRST_STEP = 1
ROLLS, STATUS, BRIEFING, MISSION = "Rolls", "Status", "Briefing", "Mission"


def post(
    table: Table,
    format: str = "text",
    gm: bool = False,
    whole: bool = False,
    peek: bool = False,
    longest: int | None = None,
    deliver: Callable[[list[str]], None] = lambda texts: None,
) -> list[str]:
    """The messages that tell what happened since the last post, or with `whole` since the start.

    The public's posts and the GM's are counted apart. A `peek` does not count as a post, nor
    does one for which `deliver` raises.
    """
    markup = find(format, MARKUPS, "format")
    with table.session():
        bulletin = unposted(table, GM if gm else PUBLIC, whole)
        warning = [Block([("For the GM alone: this holds secrets.", "")])] * gm
        status = bulletin.status
        blocks = [*warning, Block([(summary.headline(status), "")])]
        if status.briefing and min(bulletin.steps, default=None) == FIRST_STEP:
            blocks.append(plain(status.briefing.splitlines())._replace(title=BRIEFING))
        blocks += news(bulletin, markup, _characters(bulletin)) or [plain([_NO_NEWS])]
        blocks += [status_block(status, markup), *mission_blocks(status, markup)]
        blocks += [next_block(status, bulletin.answers)]
        texts = messages(blocks, markup, longest)
    deliver(texts)
    if not peek:
        mark_posted(table, bulletin)
    return texts


def map_picture(table: Table, viewer: Viewer = PUBLIC) -> bytes | None:
    """A PNG of the map as the viewer knows it, if the fight has one."""
    scene = table.kind.scene(table, viewer)
    if scene is None:
        return None
    # Imported late: Pillow is slow to load.
    from tiltdodge.render.picture import png

    return png(scene)


def _characters(bulletin: Bulletin) -> list[tuple[str, str]]:
    """An account for each unit that has a player, or a story."""
    status, deeds = bulletin.status, bulletin.deeds
    names = [piece.name for piece in status.units if piece.player]
    names += [deed.unit for deed in deeds if deed.kind == "story"]
    told = {name: account(name, deeds, status.waiting is not None) for name in names}
    return [(f"{name}:", f" {text}") for name, text in told.items() if text]


def news(
    bulletin: Bulletin, markup: Markup, accounts: Sequence[tuple[str, str]] = ()
) -> list[Block]:
    wrong = [line for lines in bulletin.taken_back.values() for line in lines]
    lines = [line for lines in bulletin.steps.values() for line in lines]
    rolls = [
        OVERRIDE * (line.kind == "override") + sentence(line, _true_dice)
        for line in lines
        if line.rolls or line.total is not None or line.kind == "override"
    ]
    blocks = [
        plain(TAKEN_BACK + sentence(line, _true_dice) for line in wrong)._replace(
            title="Correction"
        ),
        *(Block([each]) for each in accounts),
        Block(
            _blow_by_blow([line for line in lines if not (accounts and line.kind == "story")]),
            title="Blow by blow" * bool(accounts),
        ),
        plain(rolls)._replace(within=markup.spoiler, title=ROLLS),
        plain(bulletin.notices),
    ]
    return [block for block in blocks if block.lines]


def status_block(status: Status, markup: Markup) -> Block:
    rows = []
    for piece, cells in zip(status.units, summary.rows(status), strict=True):
        facts = [
            value if column == "Notes" else f"{column} {value}"
            for column, value in cells.items()
            if value and value not in (piece.name, piece.side)
        ]
        who = ", ".join(filter(None, (piece.side, piece.player)))
        rows.append((piece.name, f" ({who}): {'; '.join(facts)}".removesuffix(": ")))
    return Block(rows, markup.panel, STATUS)


def mission_blocks(status: Status, markup: Markup) -> list[Block]:
    lines = [(what, f" ({standing})") for what, standing in summary.mission(status)]
    return [Block(lines, markup.panel, MISSION)] if lines else []


def next_block(status: Status, answers: dict[str, int]) -> Block:
    waiting = summary.whats_next(status)
    people = " and ".join("the GM" if name == "GM" else name for name in status.waits_for)
    awaited = f"Waiting for {people}." if people else waiting
    lines = [
        ("Next:" if people else "Result:", f" {waiting}" + f" {awaited}" * (awaited != waiting))
    ]
    lines += [("", status.holdup)] * bool(status.holdup)
    lines += [("", reminder) for reminder in status.reminders]
    if answers and status.waiting is not None and not status.waiting.dice:
        lines.append(("", "Answers: " + ", ".join(map(summary.priced, answers, answers.values()))))
    return Block(lines)


def _true_dice(roll: Roll) -> str:
    return numbered_faces(roll).replace("#", DIE_SIGN)


def _blow_by_blow(lines: list[Line]) -> list[tuple[str, str]]:
    """Each order with all that came of it, as a paragraph without the arithmetic."""
    told: list[tuple[str, str]] = []
    goes_on = False
    for line in lines:
        text = sentence(replace(line, rolls=[], modifiers=[], total=None, against=None))
        goes_on = goes_on and not line.opens and line.kind != "heading"
        if line.kind == "heading":
            told.append((text, ""))
        elif not line.aside:
            before = told.pop()[1] + " " if goes_on else ""
            told.append(("", before + (text if line.kind == "speech" else closed(text))))
            goes_on = True
    return told
