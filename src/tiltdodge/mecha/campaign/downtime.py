"""CA-16: repairs, rearming and healing, with stores and time if the GM wants them."""

import datetime
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.mecha.campaign.records import Character, Job, Machine, Work
from tiltdodge.mecha.campaign.roster import Roster
from tiltdodge.mecha.engine.conditions import NO_TRANSFORMING
from tiltdodge.names import find, fold, pick

REARMING = ("missile", "round")
LONGEST_REST = 3650


def needs(roster: Roster, machine: Machine) -> Iterator[Job]:
    """All that would make it as good as new."""
    unit, id = roster.build(None, machine), machine.id
    for part in unit.parts:
        if part.left < part.maximum:
            work: Work = "armor" if part.left else "lost part"
            yield Job(machine=id, work=work, name=part.name, amount=part.maximum - part.left)
    faults = [weapon.name for weapon in unit.weapons if not weapon.working]
    for name in dict.fromkeys(faults + [condition.name for condition in machine.wear.conditions]):
        yield Job(machine=id, work="fault", name=name)
    for weapon in unit.weapons:
        if weapon.ammo < weapon.capacity:
            work = "missile" if weapon.missile else "round"
            yield Job(machine=id, work=work, name=weapon.name, amount=weapon.capacity - weapon.ammo)


def order(
    roster: Roster, machines: list[Machine], rearm: bool, name: str | None, amount: int | None
) -> list[str]:
    """Do the work now or, where time counts, queue it. Returns what to tell the GM."""
    jobs = [job for m in machines for job in needs(roster, m) if (job.work in REARMING) == rearm]
    if not jobs:
        raise IllegalOrderError(f"There is nothing to {'rearm' if rearm else 'repair'}.")
    if name is not None:
        name = pick(name, [job.name for job in jobs], "spent weapon" if rearm else "damaged part")
        jobs = [job for job in jobs if job.name == name]
    if amount is not None:
        if amount < 1:
            raise InputError("the amount must be 1 or more")
        jobs = _first(jobs, amount)
    if roster.settings.uses_time:
        for job in jobs:
            _enqueue(roster.settings.queue, job)
        return [f"Queued: {described(roster, job)}." for job in jobs]
    _pay(roster, jobs)
    return [_do(roster, job) for job in jobs]


def advance(roster: Roster, days: int) -> list[str]:
    """The crew takes the jobs in order, and passes over those that the stores cannot supply."""
    settings, told, spare = roster.settings, [], float(days)
    if not 1 <= days <= min(LONGEST_REST, (datetime.date.max - settings.date).days):
        raise InputError(f"the date advances by 1 to {LONGEST_REST:,} days at a time")
    settings.date += datetime.timedelta(days)
    queue, settings.queue = settings.queue, []
    for queued in queue:
        job = _still_needed(roster, queued)
        if job is None:
            continue
        if lacking := _lacking(roster, [job]):
            told.append(f"Waiting: {described(roster, job)}. {lacking}")
        elif (due := days_for(roster, job)) <= spare + 1e-9:
            spare -= due
            _pay(roster, [job])
            told.append(_do(roster, job))
            continue
        else:
            job.days_done, spare = job.days_done + spare, 0
        settings.queue.append(job)
    for character in roster.characters.values():
        if character.present and _rest(roster, character, days):
            told.append(f"{character.sheet.name} is fit again.")
    return told


def check_tables(book: Rulebook) -> None:
    """Refuse now what would otherwise stop the work later."""
    for work in get_args(Work):
        row = _row_for(book, work)
        if row.number("cost") < 0 or row.fraction("per_day") <= 0 or not row.text("store"):
            raise InputError(f"{row.where}: it needs a `store`, a `cost` and a `per_day` over 0")
    _healing(book)


def _row_for(book: Rulebook, work: str) -> Cells:
    return find(work, {row.text("work"): row for row in book.rows("repairs")}, "repairs row for")


def _healing(book: Rulebook) -> dict[str, int]:
    return {fold(row.text("heals")): max(0, row.number("per_day")) for row in book.rows("healing")}


def described(roster: Roster, job: Job) -> str:
    amount = "" if job.work == "fault" else f" +{job.amount:,}"
    return f"{roster.machines[job.machine].name}, {job.name}{amount}"


def days_for(roster: Roster, job: Job) -> float:
    """Those that are still to go."""
    days = sum(n / row.fraction("per_day") for row, n in _items(roster, job))
    return max(0, days - job.days_done)


def cost(roster: Roster, jobs: list[Job]) -> Counter[str]:
    """By store."""
    total: Counter[str] = Counter()
    for job in jobs:
        for row, count in _items(roster, job):
            total[fold(row.text("store"))] += row.number("cost") * count
    return total


def _items(roster: Roster, job: Job) -> list[tuple[Cells, int]]:
    """A lost part takes a new one, and then its armor."""
    items = {"lost part": 1, "armor": job.amount} if job.work == "lost part" else {}
    wanted = items or {job.work: job.amount}
    return [(_row_for(roster.book, work), count) for work, count in wanted.items()]


def _first(jobs: list[Job], amount: int) -> list[Job]:
    """So many points or rounds in all, beginning with the main body."""
    chosen = []
    for job in [job for job in jobs if job.work != "fault"] or jobs:
        if amount > 0:
            chosen.append(replace(job, amount=min(amount, job.amount)))
        amount -= job.amount
    return chosen


def _same(job: Job, other: Job) -> bool:
    kinds = [each.work.replace("lost part", "armor") for each in (job, other)]
    return (job.machine, job.name, kinds[0]) == (other.machine, other.name, kinds[1])


def _enqueue(queue: list[Job], job: Job) -> None:
    queued = next((other for other in queue if _same(job, other)), None)
    if queued is None:
        queue.append(job)
    else:
        queued.amount = job.amount


def _still_needed(roster: Roster, job: Job) -> Job | None:
    for need in needs(roster, roster.machines[job.machine]):
        if _same(job, need):
            return replace(job, work=need.work, amount=min(job.amount, need.amount))
    return None


def _lacking(roster: Roster, jobs: list[Job]) -> str:
    stores = roster.settings.stores
    due = cost(roster, jobs) if roster.settings.uses_stores else {}
    return " ".join(
        f"It takes {count:,} {store}, and the stores hold {stores.get(store, 0):,}."
        for store, count in due.items()
        if count > stores.get(store, 0)
    )


def _pay(roster: Roster, jobs: list[Job]) -> None:
    if lacking := _lacking(roster, jobs):
        raise IllegalOrderError(lacking)
    if roster.settings.uses_stores:
        for store, count in cost(roster, jobs).items():
            roster.settings.stores[store] = roster.settings.stores.get(store, 0) - count


def _do(roster: Roster, job: Job) -> str:
    machine = roster.machines[job.machine]
    wear, unit = machine.wear, roster.build(None, machine)
    if job.work == "fault":
        wear.disabled = [name for name in wear.disabled if fold(name) != fold(job.name)]
        wear.conditions = [each for each in wear.conditions if each.name != job.name]
        if not roster.build(None, machine).bans & NO_TRANSFORMING:
            machine.stuck_in = None
    elif job.work in REARMING:
        wear.ammo = _topped_up({w.name: (w.ammo, w.capacity) for w in unit.weapons}, job)
    else:
        wear.parts = _topped_up({p.name: (p.left, p.maximum) for p in unit.parts}, job)
    return f"Done: {described(roster, job)}."


def _topped_up(levels: dict[str, tuple[int, int]], job: Job) -> dict[str, int]:
    """Those that are still short."""
    now = {name: left + job.amount * (name == job.name) for name, (left, _) in levels.items()}
    return {name: left for name, left in now.items() if left < levels[name][1]}


def _rest(roster: Roster, character: Character, days: int) -> bool:
    """Whether it has made them fit."""
    wear, rates = character.sheet.wear, _healing(roster.book)
    unit = roster.build(character.sheet, None)
    for part in unit.parts:
        part.left = min(part.maximum, part.left + days * rates.get(fold(part.name), 0))
    if wear is not None:
        wear.parts = {part.name: part.left for part in unit.parts if part.left < part.maximum}
    recovered = character.fate == "wounded" and unit.body.left == unit.body.maximum
    character.fate = "fit" if recovered else character.fate
    return recovered
