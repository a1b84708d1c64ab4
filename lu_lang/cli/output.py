"""Results go to standard output. Refusals and progress go to standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from lu_lang.diagnostics import Diagnostic, LuError
from lu_lang.terminal.diagnostics import diagnostic_text, harmless
from lu_lang.terminal.diagnostics_json import diagnostics_json

if TYPE_CHECKING:
    from rich.console import Console

_PIPE_WIDTH = 120


def say(text: str = "", *, stderr: bool = False) -> None:
    print(harmless(text), file=sys.stderr if stderr else sys.stdout)


def say_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def console(*, stderr: bool = False) -> "Console":
    """For tables and progress bars. A pack's text is never read as markup."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPE_WIDTH
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


@contextmanager
def progress_bar(doing: str = "Playing") -> Iterator[Callable[[int, int], None] | None]:
    """For `progress=`. There is no bar where standard error isn't a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (doing, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    # No thread refreshes it: one that held a lock while the workers forked would hang them.
    with Progress(
        *columns,
        console=console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def show_diagnostics(diagnostics: Iterable[Diagnostic], *, stderr: bool = False) -> None:
    stream = sys.stderr if stderr else sys.stdout
    colour = _wants_colour(stream)
    stream.write("".join(diagnostic_text(diagnostic, colour) + "\n" for diagnostic in diagnostics))


def show_refusal(error: LuError, *, as_json: bool = False) -> None:
    if as_json:
        refusal = {"error": error.message, "hints": list(error.hints)}
        say_json(refusal | diagnostics_json(error.diagnostics))
    show_diagnostics(error.diagnostics, stderr=True)
    say(error.message, stderr=True)
    for hint in error.hints:
        say(f"Hint: {hint}", stderr=True)


def _wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
