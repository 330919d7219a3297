"""All odds and simulation run in other processes, since every page shares one event loop."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Generic, TypeVar
from weakref import WeakSet

from nicegui import background_tasks, ui

from tiltdodge.errors import TiltdodgeError
from tiltdodge.web.jobs import begin_work

T = TypeVar("T")

_executors: WeakSet[ProcessPoolExecutor] = WeakSet()
_STOPPED = "The work was stopped before it was done."


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        if self._executor is None:
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._size, spawn, begin_work)
            _executors.add(self._executor)
        try:
            return await asyncio.wrap_future(self._executor.submit(job))
        except BrokenProcessPool:
            self._executor = None
            raise TiltdodgeError(_STOPPED) from None


class Solo(Pool):
    """A page's own worker, for work that may be long enough to want stopping."""

    def __init__(self) -> None:
        super().__init__(1)
        self._pid, self._stopped = 0, False
        ui.context.client.on_delete(self.stop)

    async def run(self, job: Callable[[], T]) -> T:
        self._stopped = False
        self._pid = await super().run(os.getpid)
        if self._stopped:
            raise TiltdodgeError(_STOPPED)
        return await super().run(job)

    def stop(self) -> None:
        self._stopped = True
        for worker in multiprocessing.active_children():
            if worker.pid == self._pid:
                worker.kill()


# Apart, so that the odds on a button never wait for a simulation.
QUICK = Pool(1)
SLOW = Pool(2)


def dismiss() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()
    for executor in _executors:
        executor.shutdown()


class Latest(Generic[T]):
    """Runs one job at a time for a page, and skips any that a newer one has overtaken."""

    def __init__(
        self, pool: Pool, done: Callable[[T | TiltdodgeError], object], late: bool = False
    ) -> None:
        """With `late`, the result of a job that was overtaken as it ran is still handed over."""
        self._pool, self._done, self._late = pool, done, late
        self.behind = False
        self._wanted: tuple[object, Callable[[], T] | None] = None, None
        self._task: asyncio.Task[None] | None = None
        ui.context.client.on_delete(lambda: self._task and self._task.cancel())

    def want(self, key: object, job: Callable[[], T] | None) -> None:
        """The same `key` as last time asks for nothing new. No `job` drops the one that runs."""
        if key != self._wanted[0]:
            self._wanted, self.behind = (key, job), job is not None
            if self._task is None or self._task.done():
                self._task = background_tasks.create(self._work())

    async def _work(self) -> None:
        started = None
        while started is not self._wanted and (job := self._wanted[1]) is not None:
            started = self._wanted
            result: T | TiltdodgeError
            try:
                result = await self._pool.run(job)
            except TiltdodgeError as error:
                result = error
            self.behind = started is not self._wanted
            if self._late or not self.behind:
                self._done(result)
