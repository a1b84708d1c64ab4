"""The one record for everything that lu has to say about content, and the errors that carry it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lu_lang.source import Span

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
"""The worst first."""


class Label(NamedTuple):
    """Another place that has a part in a finding."""

    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    hints: tuple[str, ...] = ()
    others: tuple[Label, ...] = ()
    severity: Severity = "error"
    replacements: tuple[str, ...] = ()
    """Texts that could stand in place of the span, best first."""

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def start(self) -> tuple[int, int]:
        return self.span.source.position(self.span.start)

    @property
    def end(self) -> tuple[int, int]:
        """The line and column one past the last character."""
        return self.span.source.position(self.span.end)


def in_reading_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place, and each once: packs that share a base would repeat its findings."""
    unique = {(d.file, d.span.start, d.code, d.message): d for d in diagnostics}
    return [unique[key] for key in sorted(unique)]


class LuError(Exception):
    """A refusal that is worded for the designer."""

    exit_status = 2

    def __init__(self, message: str, *hints: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.hints = hints
        self.diagnostics = tuple(diagnostics)


class UsageError(LuError):
    """The call is wrong: a path with no content, an unknown mission, a bad argument."""


class ContentError(LuError):
    """The content can't do what was asked of it."""

    exit_status = 1
