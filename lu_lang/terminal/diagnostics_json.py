"""Diagnostics as the JSON that `--format json` prints."""

from collections.abc import Iterable
from typing import Any

from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Span


def diagnostics_json(diagnostics: Iterable[Diagnostic]) -> dict[str, Any]:
    return {
        "diagnostics": [
            {
                "code": diagnostic.code,
                "severity": diagnostic.severity,
                "message": diagnostic.message,
                "hints": list(diagnostic.hints),
                **_place(diagnostic.span),
                "others": [{"message": text, **_place(span)} for span, text in diagnostic.others],
            }
            for diagnostic in diagnostics
        ]
    }


def _place(span: Span) -> dict[str, Any]:
    line, column = span.source.position(span.start)
    end_line, end_column = span.source.position(span.end)
    return {
        "file": span.source.path,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
    }
