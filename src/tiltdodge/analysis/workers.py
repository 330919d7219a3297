"""Where batches of fights run: here, in local processes, or on a Dask cluster."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, NamedTuple, ParamSpec, TypeVar

from tiltdodge import limits
from tiltdodge.errors import InputError, TiltdodgeError

P = ParamSpec("P")
T = TypeVar("T")

_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 61


class Workers(NamedTuple):
    executor: Executor
    width: int
    """How many batches it can run at once."""


class InlineExecutor(Executor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def hire(workers: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """So many processes, by default one for each core; or the cluster of a Dask `scheduler`."""
    if workers is not None and not 1 <= workers <= limits.WORKERS:
        raise InputError(f"the number of workers must be from 1 to {limits.WORKERS}")
    workers = workers or min(os.cpu_count() or 1, limits.WORKERS)
    if scheduler is not None:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif workers == 1:
        yield Workers(InlineExecutor(), 1)
    else:
        workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        pool = ProcessPoolExecutor(workers, initializer=serve_parent)
        try:
            yield Workers(pool, workers)
        except BrokenProcessPool:
            raise TiltdodgeError("a worker was killed, perhaps for lack of memory") from None
        finally:
            pool.shutdown(cancel_futures=True)


def serve_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise InputError(
            "a scheduler needs Dask: install '.[dask]' from tiltdodge's folder"
        ) from None
    if not address.strip():
        raise InputError("the scheduler's address is empty")
    try:
        client = distributed.Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f'cannot reach a Dask scheduler at "{address}": {error}') from None
    with client:
        threads = sum(client.nthreads().values())
        if threads == 0:
            raise InputError(f'the Dask scheduler at "{address}" has no workers')
        check_installed(client, address)
        # The scheduler reruns the batches of a worker that is lost.
        yield Workers(client.get_executor(pure=False), threads)


def check_installed(client: Any, address: str) -> None:
    """Asked with the standard library's own function, which a cluster without ours can load."""
    from importlib import metadata

    wanted = metadata.version("tiltdodge")
    for who, run in (("scheduler", client.run_on_scheduler), ("workers", client.run)):
        try:
            found = run(metadata.version, "tiltdodge")
        except ImportError:
            found = None
        versions = set(found.values()) if isinstance(found, dict) else {found}
        if versions != {wanted}:
            raise InputError(
                f'the Dask {who} at "{address}" must have tiltdodge {wanted} installed'
            )
