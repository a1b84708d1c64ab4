"""Long work says here how far it has come, and is stopped from here, whoever is listening.

    with progress.task("Playing games", total=1000) as playing:
        playing.advance(50)

Each thread has its own tasks and its own listener. A report costs next to nothing.
"""

import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class Cancelled(KeyboardInterrupt):
    """A listener raises this to stop the work, which then ends just as it does on Ctrl-C."""


@dataclass(slots=True, eq=False)
class Task:
    doing: str
    """For the designer: `Playing games`."""
    total: int | None = None
    done: int = 0

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        pulse()


class Listener:
    """Hears nothing. A terminal or an editor overrides what it needs."""

    def hear(self, tasks: Sequence[Task]) -> None:
        """The tasks under way, the outermost first. Is called often, on the working thread."""

    def without_threads(self) -> AbstractContextManager[None]:
        """Rests any thread of its own, so that worker processes can be forked."""
        return nullcontext()


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.listener = Listener()
        self.tasks: list[Task] = []


_HERE = _ThisThread()


@contextmanager
def task(doing: str, total: int | None = None) -> Iterator[Task]:
    """Inside a task with the same words it counts toward that one, as a batch does in a sweep."""
    tasks = _HERE.tasks
    if whole := next((it for it in tasks if it.doing == doing), None):
        yield whole
        return
    tasks.append(new := Task(doing, total))
    try:
        pulse()
        yield new
    finally:
        tasks.remove(new)
    pulse()


def each(doing: str, items: Collection[T]) -> Iterator[T]:
    """A loop as a task: `for quest in progress.each("Trying quests", quests)`."""
    with task(doing, len(items)) as loop:
        for item in items:
            yield item
            loop.advance()


def pulse() -> None:
    """Gives the listener a chance to cancel. For a long loop that has nothing to count."""
    _HERE.listener.hear(_HERE.tasks)


def listener() -> Listener:
    return _HERE.listener


@contextmanager
def heard_by(new: Listener) -> Iterator[None]:
    """For the work that this thread does meanwhile."""
    earlier, _HERE.listener = _HERE.listener, new
    try:
        yield
    finally:
        _HERE.listener = earlier
