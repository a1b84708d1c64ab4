"""Results go to standard output. Refusals and progress go to standard error."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from lu_lang.cli.progress_line import make_way
from lu_lang.diagnostics import Diagnostic, LuError
from lu_lang.terminal.diagnostics import diagnostic_text, harmless
from lu_lang.terminal.diagnostics_json import diagnostics_json

if TYPE_CHECKING:
    from rich.console import Console

_PIPE_WIDTH = 120


def say(text: str = "", *, stderr: bool = False) -> None:
    make_way()
    print(harmless(text), file=sys.stderr if stderr else sys.stdout)


def say_json(data: object) -> None:
    make_way()
    print(json.dumps(data, indent=2))


def console(*, stderr: bool = False) -> "Console":
    """For tables. A pack's text is never read as markup."""
    from rich.console import Console

    class Piped(Console):
        def on_broken_pipe(self) -> None:
            """Rich would end the program with the status of a failure."""
            raise BrokenPipeError

    make_way()
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPE_WIDTH
    return Piped(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def show_diagnostics(diagnostics: Iterable[Diagnostic], *, stderr: bool = False) -> None:
    stream = sys.stderr if stderr else sys.stdout
    colour = _wants_colour(stream)
    make_way()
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
