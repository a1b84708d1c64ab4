"""Where games are played: in this process, on this machine's cores, or on a Dask cluster."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing import parent_process
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from lu_lang.diagnostics import UsageError

J = TypeVar("J")
R = TypeVar("R")
_SECONDS_TO_CONNECT = 10


class Workers(NamedTuple):
    executor: Executor
    size: Callable[[], int]


@contextmanager
def open_workers(jobs: int | None, scheduler: str | None, most: int) -> Iterator[Workers | None]:
    """None stands for this process. No more than `most` processes are started."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"Games need at least 1 job to play them, not {jobs}.")
    count = min(jobs or cores(), most)
    if scheduler is not None:
        with _cluster(scheduler) as workers:
            yield workers
    elif count <= 1:
        yield None
    else:
        pool = ProcessPoolExecutor(count, initializer=_follow_the_parent)
        try:
            yield Workers(pool, lambda: count)
        except BrokenExecutor:
            hint = "If the machine ran out of memory, try fewer --jobs."
            raise UsageError("A process that was playing games was stopped.", hint) from None
        finally:
            pool.shutdown(cancel_futures=True)


def in_order(
    workers: Workers | None, do: Callable[[J], R], jobs: Iterator[J]
) -> Iterator[tuple[J, R]]:
    """Only a few jobs wait at a time, so memory doesn't grow with the number of games."""
    if workers is None:
        yield from ((job, do(job)) for job in jobs)
        return
    waiting: deque[tuple[J, Future[R]]] = deque()
    while True:
        room = max(0, 4 * workers.size() - len(waiting))
        waiting.extend((job, workers.executor.submit(do, job)) for job in islice(jobs, room))
        if not waiting:
            return
        job, future = waiting.popleft()
        yield job, future.result()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _follow_the_parent() -> None:
    """The parent answers Ctrl-C. If it is killed, its workers would wait for it for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_it() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=end_with_it, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    """The scheduler gives a lost worker's jobs to the others."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        hint = "Install it from the project's folder: pip install '.[cluster]'"
        raise UsageError("--scheduler needs Dask, which isn't installed.", hint) from None
    hint = "An address looks like tcp://127.0.0.1:8786. `dask scheduler` prints its own."
    if not address.strip():
        raise UsageError("The scheduler's address is empty.", hint)
    try:
        connect: Any = Client  # It has no annotations.
        client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise UsageError(f"No Dask scheduler answers at {address}.", hint) from None
    with client:
        try:
            if not client.nthreads():
                hint = f"Start one with: dask worker {address}"
                raise UsageError(f"The scheduler at {address} has no workers.", hint)
            executor = client.get_executor(pure=False)
            yield Workers(executor, lambda: max(1, sum(client.nthreads().values())))
        except (OSError, CancelledError, KilledWorker, ImportError) as error:
            hint = "The scheduler and every worker need the same version of lu_lang as this one."
            raise UsageError(f"The cluster at {address} failed: {error}", hint) from None
