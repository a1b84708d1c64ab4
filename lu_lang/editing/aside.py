"""Runs an analysis beside the server, so that the next keystroke needn't wait for it."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from threading import Event, Thread
from typing import TypeVar

from lu_lang import progress

T = TypeVar("T")


class _UntilCalledOff(progress.Listener):
    def __init__(self) -> None:
        self.called_off = Event()

    def hear(self, tasks: Sequence[progress.Task]) -> None:
        if self.called_off.is_set():
            raise progress.Cancelled


async def aside(work: Callable[[], T]) -> T:
    """A pool's thread would keep the process alive after the editor has gone."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()
    listener = _UntilCalledOff()

    def run() -> None:
        try:
            with progress.heard_by(listener):
                result.set_result(work())
        except progress.Cancelled:
            return
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wrap_future(result)
    finally:
        listener.called_off.set()
