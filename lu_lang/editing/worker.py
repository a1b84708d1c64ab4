"""Runs slow work in a process of its own, where it never delays a keystroke and can be stopped."""

import asyncio
import gc
import os
import shutil
import signal
import tempfile
import traceback
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, Literal, NamedTuple, TypeVar

from lu_lang import progress
from lu_lang.diagnostics import LuError, UsageError

T = TypeVar("T")
OnProgress = Callable[[progress.Task], None]
_Message = tuple[Literal["result", "progress", "error", "done"], Any]

_SECONDS_BETWEEN_LOOKS = 0.005
_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_IDLE_BEFORE_COLLECTING = 1
_MUCH_GARBAGE = 100_000
_SECONDS_TO_STOP = 10
"""A job that was called off and hasn't noticed by then loses its process."""


class _Child(NamedTuple):
    process: BaseProcess
    pipe: Connection
    scratch: str
    """Its temporary files, which it can't tidy away when it is killed."""


class Worker:
    """One job at a time. Cancelling the task that waits for a job calls it off.

    A job must pickle, as a `partial` of a module's function does. The process starts with the
    first job, stays warm, and ends with the one that started it.
    """

    def __init__(self, in_background: bool = False) -> None:
        self._in_background = in_background
        self._turn = Lock()
        self._child: _Child | None = None
        self._is_stopped = False

    def warm_up(self, job: Callable[[], object]) -> None:
        """Nothing waits for this job, and the next one doesn't call it off."""
        self._submit(partial(_once, job), Event(), lambda _: None)

    async def result(self, job: Callable[[], T], on_progress: OnProgress | None = None) -> T:
        with self.started(partial(_once, job), on_progress) as results:
            (only,) = [each async for each in results]
        return only

    @contextmanager
    def started(
        self, job: Callable[[], Iterator[T]], on_progress: OnProgress | None = None
    ) -> Iterator[AsyncIterator[T]]:
        """Gives each result as soon as the job yields it. Leaving the block calls the job off.

        What the job raises is a `LuError` here.
        """
        loop, called_off = asyncio.get_running_loop(), Event()
        inbox: asyncio.Queue[_Message] = asyncio.Queue()

        def deliver(message: _Message) -> None:
            with suppress(RuntimeError):  # The loop has ended.
                loop.call_soon_threadsafe(inbox.put_nowait, message)

        async def results() -> AsyncIterator[T]:
            while (message := await inbox.get())[0] != "done":
                kind, value = message
                if kind == "error":
                    raise value
                if kind == "result":
                    yield value
                elif on_progress:
                    on_progress(value)

        self._submit(job, called_off, deliver)
        try:
            yield results()
        finally:
            called_off.set()

    def stop(self) -> None:
        self._is_stopped = True
        self._end_process()

    def _submit(self, job: object, called_off: Event, deliver: Callable[[_Message], None]) -> None:
        def converse() -> None:
            with self._turn:
                try:
                    if not (called_off.is_set() or self._is_stopped):
                        self._run(job, called_off, deliver)
                except (EOFError, OSError):
                    self._end_process()
                    message = "The process that did this work ended unexpectedly."
                    deliver(("error", UsageError(message, "Try again.")))
                except Exception as error:
                    self._end_process()
                    deliver(("error", error))

        Thread(target=converse, daemon=True).start()

    def _run(self, job: object, called_off: Event, deliver: Callable[[_Message], None]) -> None:
        pipe, deadline = self._pipe(), None
        pipe.send(job)
        while deadline is None or monotonic() < deadline:
            if deadline is None and called_off.is_set():
                pipe.send(None)
                deadline = monotonic() + _SECONDS_TO_STOP
            if pipe.poll(_SECONDS_BETWEEN_LOOKS):
                deliver(message := pipe.recv())
                if message[0] in ("done", "error"):
                    return
        self._end_process()

    def _pipe(self) -> Connection:
        if not (self._child and self._child.process.is_alive()):
            self._end_process()
            spawning = get_context("spawn")
            ours, theirs = spawning.Pipe()
            scratch = tempfile.mkdtemp(prefix="lu-")
            arguments = theirs, scratch, self._in_background
            process = spawning.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            theirs.close()
            self._child = _Child(process, ours, scratch)
        return self._child.pipe

    def _end_process(self) -> None:
        child, self._child = self._child, None
        if child:
            child.process.kill()
            child.process.join()
            shutil.rmtree(child.scratch, ignore_errors=True)


def _once(job: Callable[[], T]) -> Iterator[T]:
    yield job()


class _Reporter(progress.Listener):
    """Anything that comes down the pipe during a job calls it off."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._looked = self._reported = monotonic()

    def hear(self, tasks: Sequence[progress.Task]) -> None:
        if (now := monotonic()) - self._looked < _SECONDS_BETWEEN_LOOKS:
            return
        self._looked = now
        if self._pipe.poll():
            raise progress.Cancelled
        if tasks and now - self._reported >= _SECONDS_BETWEEN_REPORTS:
            self._reported = now
            self._pipe.send(("progress", replace(tasks[-1])))


def _serve(pipe: Connection, scratch: str, in_background: bool) -> None:
    # Ctrl-C reaches every process of a terminal, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_server, args=[scratch], daemon=True).start()
    tempfile.tempdir = scratch
    if in_background and hasattr(os, "nice"):
        os.nice(2)
    # A compilation is many objects and few cycles, so collecting can wait for a pause.
    gc.set_threshold(10 * _MUCH_GARBAGE)
    with suppress(EOFError, OSError):
        while True:
            if not pipe.poll(_SECONDS_IDLE_BEFORE_COLLECTING) and gc.get_count()[0] > _MUCH_GARBAGE:
                gc.collect()
            if job := pipe.recv():
                pipe.send(_ending_of(job, pipe))
    _end_with_server(scratch)


def _ending_of(job: Callable[[], Iterator[object]], pipe: Connection) -> _Message:
    try:
        with progress.heard_by(_Reporter(pipe)):
            for result in job():
                pipe.send(("result", result))
                progress.pulse()
    except KeyboardInterrupt:
        pass
    except LuError as error:
        # Its subclasses take other arguments, and so don't unpickle.
        return "error", LuError(error.message, *error.hints, diagnostics=error.diagnostics)
    except OSError as error:
        return "error", LuError(f"The system refused: {error}")
    except Exception as error:
        traceback.print_exc()
        return "error", LuError(f"lu has run into a fault of its own: {error!r}")
    return "done", None


def _end_with_server(scratch: str) -> None:
    if server := parent_process():
        server.join()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)
