"""Diagnostics for a person to read: a sentence, the snippet with the place marked, and hints."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from lu_lang.diagnostics import SEVERITIES, Diagnostic
from lu_lang.english import counted, listed
from lu_lang.source import CONTROL, Span
from lu_lang.wording.plain_text import WIDTH, wrapped

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "other": "34", "dim": "2"}
_MOST_LINES = 5


def harmless(text: str) -> str:
    """The same text, but unable to steer a terminal."""
    return CONTROL.sub("\ufffd", text)


def diagnostic_text(diagnostic: Diagnostic, colour: bool = False) -> str:
    severity = diagnostic.severity
    title = _paint(f"{severity}[{diagnostic.code}]", severity, colour)
    lines = [f"{title} {_where(diagnostic.span)}", *_wrapped(diagnostic.message), ""]
    lines += _snippet(diagnostic.span, "^", severity, colour)
    for span, text in diagnostic.others:
        lines += [*_wrapped(f"{text} ({_where(span)})"), "", *_snippet(span, "-", "other", colour)]
    for hint in diagnostic.hints:
        lines += _wrapped(f"Hint: {hint}")
    return "\n".join(lines).rstrip() + "\n"


def summary_text(diagnostics: Sequence[Diagnostic]) -> str:
    counts = Counter(diagnostic.severity for diagnostic in diagnostics)
    found = [counted(counts[level], level) for level in SEVERITIES if counts[level]]
    if not found:
        return "No problems found."
    return f"Found {listed(found)}. `lu explain {diagnostics[0].code}` tells more about a code."


def _where(span: Span) -> str:
    line, column = span.source.position(span.start)
    return harmless(f"{span.source.path}:{line}:{column}").replace("\n", "\ufffd")


def _wrapped(text: str) -> list[str]:
    text = harmless(text)
    return [f"  {text}"] if len(text) <= WIDTH - 2 else wrapped(text)


def _snippet(span: Span, mark: str, style: str, colour: bool) -> list[str]:
    source = span.source
    if not source.text:
        return []
    (first, start), (last, end) = source.position(span.start), source.position(span.end)
    lines = []
    for number in range(first, min(last, first + _MOST_LINES - 1) + 1):
        text = source.lines[number - 1]
        low = start - 1 if number == first else len(text) - len(text.lstrip())
        before, marked, after = _window(text, low, end - 1 if number == last else len(text))
        gutter = _paint(f"{number:>5} |", "dim", colour)
        marks = _paint(mark * max(1, _columns(marked)), style, colour)
        lines.append(f"{gutter} {before}{marked}{after}")
        lines.append(f"{_paint('      |', 'dim', colour)} {' ' * _columns(before)}{marks}")
    return [*lines, ""]


def _window(text: str, low: int, high: int) -> list[str]:
    """The text before, in and after the marked part, each cut short if it is very long."""
    before = text[:low] if low <= 160 else "..." + text[low - 60 : low]
    marked = text[low:high] if high - low <= 200 else text[low : low + 120] + "..."
    after = text[high:] if len(text) - high <= 160 else text[high : high + 60] + "..."
    return [harmless(part).replace("\t", "    ") for part in (before, marked, after)]


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(bool(unicodedata.combining(character)) for character in text)


def _paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if colour else text
