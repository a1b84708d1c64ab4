"""Shows on standard error how long work is going. Quick work shows nothing."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from time import monotonic

from lu_lang import progress
from lu_lang.progress import Task

_SECONDS_BETWEEN_LOOKS = 0.2
_SECONDS_UNSEEN = 1.0
"""On a terminal, where the line is redrawn and then wiped."""
_SECONDS_UNLOGGED = 2.0
"""Anywhere else, where each line stays. Each wait is twice the last, up to the longest."""
_LONGEST_WAIT = 30.0
_BAR = 20


class ProgressLine(progress.Listener):
    """A thread draws it, so that it moves even while a library works and reports nothing.

    A command counts as working until its first output. After that only its tasks do: between
    them it may be waiting for a player.
    """

    def __init__(self) -> None:
        self._redraws = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._tasks: Sequence[Task] = ()
        self._has_spoken = False
        self._drawn = 0
        self._drawing = Lock()
        self._begin_again()

    def hear(self, tasks: Sequence[Task]) -> None:
        self._tasks = tasks

    def make_way(self) -> None:
        with self._drawing:
            self._has_spoken = True
            self._begin_again()
            if self._drawn:
                _write(f"\r{'':{self._drawn}}\r")
                self._drawn = 0

    @contextmanager
    def shown(self) -> Iterator[None]:
        self._start()
        try:
            with progress.heard_by(self):
                yield
        finally:
            self._stop()
            self.make_way()

    @contextmanager
    def without_threads(self) -> Iterator[None]:
        self._stop()
        try:
            yield
        finally:
            self._start()

    def _start(self) -> None:
        self._stopped = Event()
        self._thread = Thread(target=self._keep_drawing, args=[self._stopped], daemon=True)
        self._thread.start()

    def _stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _begin_again(self) -> None:
        self._began = monotonic()
        self._due = _SECONDS_UNSEEN if self._redraws else _SECONDS_UNLOGGED

    def _keep_drawing(self, stopped: Event) -> None:
        while not stopped.wait(_SECONDS_BETWEEN_LOOKS):
            with self._drawing:
                tasks, seconds = list(self._tasks), monotonic() - self._began
                if self._has_spoken and not tasks:
                    self._begin_again()
                elif seconds >= self._due:
                    self._draw(tasks, seconds)

    def _draw(self, tasks: Sequence[Task], seconds: float) -> None:
        text = progress_text(tasks, seconds)
        if not self._redraws:
            self._due = seconds + min(self._due, _LONGEST_WAIT)
            _write(text + "\n")
            return
        if counted := [it.done / it.total for it in tasks if it.total]:
            text = f"[{'#' * int(_BAR * min(1, counted[-1])):-<{_BAR}}] {text}"
        with suppress(OSError):
            # A line that wrapped couldn't be wiped.
            text = text[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        _write(f"\r{text:{self._drawn}}")
        self._drawn = len(text)


def progress_text(tasks: Sequence[Task], seconds: float) -> str:
    """`Playing games: 250 of 1,000 (3 s)`, for the innermost task."""
    task = tasks[-1] if tasks else Task("Working")
    count = f": {task.done:,} of {task.total:,}" if task.total else ""
    return f"{task.doing}{count} ({seconds:.0f} s)"


def make_way() -> None:
    """Call it before any output, or before waiting for input."""
    if isinstance(line := progress.listener(), ProgressLine):
        line.make_way()


def _write(text: str) -> None:
    # With standard error closed, the work still goes on.
    with suppress(OSError, ValueError):
        sys.stderr.write(text)
        sys.stderr.flush()
