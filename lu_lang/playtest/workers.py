"""Where games are played: in this process, on this machine's cores, or on a Dask cluster."""

import os
import signal
import sys
from _thread import interrupt_main
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
)
from contextlib import ExitStack, contextmanager
from itertools import islice
from multiprocessing import Pipe, connection, get_context, parent_process
from threading import Thread, active_count, local
from typing import Any, NamedTuple, TypeVar

from lu_lang import progress
from lu_lang.diagnostics import UsageError

J = TypeVar("J")
R = TypeVar("R")
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_PULSES = 0.1
_MOST_ON_WINDOWS = 61
"""Python refuses a larger pool there."""


class Workers(NamedTuple):
    executor: Executor
    size: Callable[[], int]


class _Open(local):
    def __init__(self) -> None:
        self.workers: dict[tuple[int | None, str | None], Workers] = {}


_OPEN = _Open()


@contextmanager
def open_workers(jobs: int | None, scheduler: str | None, most: int) -> Iterator[Workers | None]:
    """None stands for this process. No more than `most` processes are started.

    Batches that are played meanwhile use the same workers, which so start only once.
    """
    if jobs is not None and jobs < 1:
        raise UsageError(f"Games need at least 1 job to play them, not {jobs}.")
    count = min(jobs or cores(), most, _MOST_ON_WINDOWS if sys.platform == "win32" else most)
    if (jobs, scheduler) in _OPEN.workers or (scheduler is None and count <= 1):
        yield _OPEN.workers.get((jobs, scheduler))
        return
    with _processes(count) if scheduler is None else _cluster(scheduler) as workers:
        _OPEN.workers[jobs, scheduler] = workers
        try:
            yield workers
        finally:
            del _OPEN.workers[jobs, scheduler]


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
        waiting.extend(
            (job, workers.executor.submit(_stoppable, do, job)) for job in islice(jobs, room)
        )
        if not waiting:
            return
        job, future = waiting.popleft()
        yield job, _result(future)


def under_way(
    workers: Workers | None, do: Callable[[J], R], jobs: Sequence[J]
) -> Iterator[tuple[J, R]]:
    """For a few jobs, which the workers start on now, while this process does something else."""
    if workers is None:
        return ((job, do(job)) for job in jobs)
    futures = [workers.executor.submit(_stoppable, do, job) for job in jobs]
    return zip(jobs, map(_result, futures), strict=True)


def _result(future: Future[R]) -> R:
    """In short waits: on Windows, Ctrl-C can't end a long one."""
    while True:
        try:
            return future.result(_SECONDS_BETWEEN_PULSES)
        except TimeoutError:
            if future.done():
                return future.result()
            progress.pulse()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    orders, to_workers = Pipe(duplex=False)
    with ExitStack() as ending, orders, to_workers:
        with progress.listener().without_threads():
            pool = ProcessPoolExecutor(count, get_context(_start_method()), _obey, (orders,))
            ending.callback(pool.shutdown, cancel_futures=True)
            with _ctrl_c_held_back():
                for _ in range(count):
                    pool.submit(int)  # A pool starts its processes only for jobs.
        try:
            yield Workers(pool, lambda: count)
        except BrokenExecutor:
            hint = "If the machine ran out of memory, try fewer --jobs."
            raise UsageError("A process that was playing games was stopped.", hint) from None
        finally:
            to_workers.send_bytes(b"stop")


def _start_method() -> str:
    """A fork is far quicker, but copies the locks that other threads hold, and never frees them."""
    return "fork" if sys.platform == "linux" and active_count() == 1 else "spawn"


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """New processes inherit this. One that was still starting would answer with a traceback."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


class _Worker:
    """The state of a worker process."""

    is_busy = False
    must_stop = False


def _stoppable(do: Callable[[J], R], job: J) -> R:
    try:
        _Worker.is_busy = True
        if _Worker.must_stop:
            raise progress.Cancelled
        with progress.heard_by(progress.Listener()):  # A fork has a copy of its parent's.
            return do(job)
    finally:
        _Worker.is_busy = False


def _obey(orders: Any) -> None:
    """Only the parent answers Ctrl-C. Its workers drop their jobs on its word, and end with it.

    They aren't killed: one that was halfway through sending a result would hang the pool.
    """
    parent = parent_process()
    assert parent

    def drop_the_job(*_: object) -> None:
        if _Worker.must_stop and _Worker.is_busy:
            raise progress.Cancelled

    def listen() -> None:
        connection.wait([orders, parent.sentinel])
        _Worker.must_stop = True
        interrupt_main()
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, drop_the_job)
    Thread(target=listen, daemon=True).start()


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
