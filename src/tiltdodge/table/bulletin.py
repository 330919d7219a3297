"""What a readership has yet to be told: new steps, steps taken back, and news of the dice."""

from msgspec import Struct

from tiltdodge.table.commitments import Commitment, commitments
from tiltdodge.table.deeds import Deed, deeds_of
from tiltdodge.table.sight import Line, Sight, Viewer
from tiltdodge.table.status import Status
from tiltdodge.table.table import Table

HASH = "Dice hash"
SECRET = "Dice secret"
SCREEN_SECRET = "Screen secret"


class Bulletin(Struct):
    readers: str
    status: Status
    steps: dict[int, list[Line]]
    """The steps to tell of. One that these readers may not see has no lines."""
    taken_back: dict[int, list[Line]]
    """Steps that they were told of and that no longer stand, in the words that were used."""
    notices: list[str]
    answers: dict[str, int]
    """The answers to the waiting question with their costs, if the readers may know them."""
    deeds: list[Deed] = []


def unposted(table: Table, viewer: Viewer, whole: bool = False, place: str = "post") -> Bulletin:
    """Each `place` in which the fight is published keeps its own account of what it has had."""
    readers = f"{place} for {viewer}"
    with table.session() as present:
        store, sight = table.store, Sight(present.referee.game, viewer)
        told = store.copied(readers)
        standing = store.standing()
        due = standing if whole else standing - told
        steps = [step for step in store.steps(min(due) - 1) if step.id in due] if due else []
        noticed = [] if whole else store.record(readers, list[str], [])
        question, asked = present.question, present.asked
        readable = question and asked and sight.reads(asked) and (viewer.gm or not question.for_gm)
        return Bulletin(
            readers,
            table.status(viewer, 0),
            {step.id: sight.of_step(step) for step in steps},
            {id: store.copy(readers, id, list[Line]) for id in sorted(told - standing)},
            [notice for notice in _notices(commitments(store), viewer) if notice not in noticed],
            {o.text: o.cost for o in question.options} if question and readable else {},
            [deed for step in steps for deed in deeds_of(step, sight)],
        )


def mark_posted(table: Table, bulletin: Bulletin) -> None:
    with table.session(write=True):
        store, readers = table.store, bulletin.readers
        for id, lines in (bulletin.steps | dict.fromkeys(bulletin.taken_back)).items():
            store.file_copy(readers, id, lines)
        store.set_record(
            readers, sorted({*store.record(readers, list[str], []), *bulletin.notices})
        )


def _notices(known: list[Commitment], viewer: Viewer) -> list[str]:
    notices = []
    for commitment, following in zip(known, [*known[1:], known[-1]], strict=True):
        seeded = " (from a chosen seed, and so predictable)" * commitment.predictable
        notices.append(f"{HASH}, from die #{commitment.after.open + 1}: {commitment.hash}{seeded}")
        if commitment.revealed:
            notices.append(f"{SECRET}, now retired: {commitment.open_secret.hex()}")
        if commitment.screen_revealed:
            start, end = commitment.after, following.after
            spans = [(start.screened, end.screened)]
            spans += [(start.hidden, end.hidden)] * (viewer.gm and end.hidden > start.hidden)
            for low, high in spans:
                span = f"#s{low + 1}-{high}"
                notices.append(f"{SCREEN_SECRET}, for dice {span}: {commitment.secret.hex()}")
    return notices
