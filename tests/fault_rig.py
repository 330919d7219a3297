"""Processes to kill, starve and race. They fork, so each job runs in a process of its own."""

import itertools
import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path

import campaign_rig
import rig
import tiltdodge
from tiltdodge import Campaign, IllegalOrderError, Table
from tiltdodge.mecha.content.hangar import entries, own_folder
from tiltdodge.mecha.content.hangar_writer import save_mecha
from tiltdodge.mecha.engine.specs import MechaSpec

TOUGH = {"parts": {"main body": 1_000_000}}
KILLS = 200
SAVES_IN_A_LIFE = 2


def python(*words, caps=(), cwd=None):
    """Run Python, with `caps` such as {resource.RLIMIT_CPU: 5} on that process alone."""

    def cap():
        for kind, most in dict(caps).items():
            resource.setrlimit(kind, (most, most))

    path = os.pathsep.join([tiltdodge.__path__[0] + "/..", str(Path(__file__).parent)])
    return subprocess.run(
        [sys.executable, "-B", *map(str, words)],
        env=os.environ | {"PYTHONPATH": path},
        preexec_fn=cap,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def run(job, path=""):
    done = python("-c", f"import fault_rig; fault_rig.{job.__name__}({str(path)!r})")
    assert done.returncode == 0, done.stderr


def duel(path=None):
    return rig.table("frontiers", path, ash=TOUGH, pod=TOUGH)


def fork(work, *given):
    child = os.fork()
    if child == 0:
        try:
            work(*given)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    return child


def kill_while_saving(save, saved, chance):
    """Kill a process that is saving, and return how many saves it had acknowledged.

    The moment is a random share of the time that its first save took, so that on any machine
    it falls within the next.
    """
    reading, writing = os.pipe()

    def work():
        for number in range(saved, saved + SAVES_IN_A_LIFE + 1):
            began = time.perf_counter()
            save(number)
            os.write(writing, b"%f\n" % (time.perf_counter() - began))
        signal.pause()

    child = fork(work)
    os.close(writing)
    with os.fdopen(reading) as acknowledgments:
        time.sleep(float(acknowledgments.readline()) * chance.random())
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        return 1 + len(acknowledgments.readlines())


def act(table):
    """Attack, or dodge the attack that waits: half of the saves hold a question."""
    status = table.status(lines=0)
    if status.waiting:
        table.do(status.waiting.options[0])
    else:
        table.do(f"{status.turn} fire cannon at {'Pod' if status.turn == 'Ash' else 'Ash'}")


def steps_in(table):
    with table.session():
        return table.store.next_id()


def assert_same_fight(path, twin):
    """The file opens, and holds just what an undisturbed fight does after as many steps."""
    with Table.open(path) as table:
        while steps_in(twin) < steps_in(table):
            act(twin)
        assert table.store.state() == twin.store.state()
        assert table.status() == twin.status()
    assert_intact(path)


def assert_intact(path):
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def kill_fights_at_random(path):
    def save(_):
        with Table.open(path) as table:
            act(table)

    duel(path).close()
    twin, chance = duel(), random.Random(1)
    act(duel())
    for _ in range(KILLS):
        before = steps_in(twin)
        acknowledged = kill_while_saving(save, before, chance)
        assert_same_fight(path, twin)
        assert steps_in(twin) - before in (acknowledged, acknowledged + 1)


def kill_at_each_statement(path, open, save, check):
    def save_until(last):
        file, counter = open(path), itertools.count()
        # So small a cache spills into the file before the commit, as a large step would.
        file.store._db.execute("PRAGMA cache_size = 1")
        file.store._db.set_trace_callback(
            lambda _: next(counter) == last and os.kill(os.getpid(), signal.SIGKILL)
        )
        save(file)

    torn = 0
    for last in itertools.count():
        status = os.waitstatus_to_exitcode(os.waitpid(fork(save_until, last), 0)[1])
        torn += Path(f"{path}-journal").exists()
        check()
        if status != -signal.SIGKILL:
            break
    assert status == 0 and torn > 0


def kill_a_fight_at_each_statement(path):
    duel(path).close()
    twin = duel()
    kill_at_each_statement(path, Table.open, act, lambda: assert_same_fight(path, twin))


def state_of(path):
    assert_intact(path)
    with Campaign.open(path) as campaign:
        return campaign.store.state()


def kill_a_debriefing_at_each_statement(path):
    with campaign_rig.squadron(path) as campaign:
        table = campaign_rig.fly(campaign, "damage Ash 50", "damage Wren 250")
        before = campaign.store.state()
        campaign.store.copy_to(twin := Path(f"{path}.twin"))
    with Campaign.open(twin) as campaign:
        campaign.debrief(table)
    after, found = state_of(twin), []
    kill_at_each_statement(
        path, Campaign.open, lambda c: c.debrief(table), lambda: found.append(state_of(path))
    )
    assert before != after and found == [before] * (len(found) - 1) + [after]


def give_experience(path):
    with Campaign.open(path) as campaign, campaign.session(write=True):
        for name in ("Ash", "Wren"):
            campaign.edit_character(name, {"xp": campaign.sheet(name).sheet.xp + 1})


def experience(path):
    assert_intact(path)
    with Campaign.open(path) as campaign:
        ash, wren = (character.xp for character in campaign.status().characters)
    assert ash == wren
    return ash


def kill_campaigns_at_random(path):
    campaign_rig.squadron(path).close()
    chance, before = random.Random(1), 0
    for _ in range(KILLS // 4):
        acknowledged = kill_while_saving(lambda _: give_experience(path), 0, chance)
        gained = experience(path) - before
        assert gained in (acknowledged, acknowledged + 1)
        before += gained


def race_to_debrief(path):
    def work(_):
        with Campaign.open(path) as campaign, suppress(IllegalOrderError):
            campaign.debrief(table)
        for _ in range(10):
            give_experience(path)

    with campaign_rig.squadron(path) as campaign:
        table = campaign_rig.fly(campaign)
        earned = campaign.preview(table).characters[0].xp
    race(work, "one", "two")
    assert experience(path) == earned + 20


def set_armor(name, points):
    save_mecha(name, MechaSpec(parts={"main body": points}), replace=True)


def share_a_file(*names):
    own_folder().mkdir(parents=True)
    text = "".join(f'[mecha.{name}]  # mine\nparts = {{ "main body" = 1 }}\n' for name in names)
    (own_folder() / "mine.toml").write_text(text)


def armor():
    return {entry.name: entry.mecha.parts["main body"] for entry in entries(own_folder())}


def kill_hangar_saves_at_random(_):
    share_a_file("Busy", "Idle")
    set_armor("Busy", 1)
    chance = random.Random(1)
    for _ in range(KILLS):
        before = armor()["Busy"]
        acknowledged = kill_while_saving(lambda n: set_armor("Busy", n + 1), before, chance)
        assert armor()["Busy"] - before in (acknowledged, acknowledged + 1)
        assert armor()["Idle"] == 1


def race(work, *names):
    for child in [fork(work, name) for name in names]:
        assert os.waitpid(child, 0)[1] == 0


def race_for_a_fight(path):
    def work(_):
        with Table.open(path) as table:
            for _ in range(100):
                table.do("damage Pod by 1")

    duel(path).close()
    race(work, "one", "two")


def race_for_a_hangar_file(_):
    def work(name):
        for points in range(2, 41):
            assert armor()[name] == points - 1
            set_armor(name, points)

    share_a_file("One", "Two")
    race(work, "One", "Two")
