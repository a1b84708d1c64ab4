"""Diagnostics as GitHub Actions workflow commands, which annotate a pull request."""

from lu_lang.diagnostics import Diagnostic
from lu_lang.terminal.diagnostics import harmless

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE_ESCAPES = str.maketrans(_IN_MESSAGE)
_PROPERTY_ESCAPES = str.maketrans(_IN_MESSAGE | {":": "%3A", ",": "%2C"})


def annotation(diagnostic: Diagnostic) -> str:
    (line, column), (end_line, end_column) = diagnostic.start, diagnostic.end
    properties = {
        "file": diagnostic.file,
        "line": line,
        "col": column,
        "endLine": end_line,
        "endColumn": end_column,
        "title": diagnostic.code,
    }
    if line != end_line:
        del properties["col"], properties["endColumn"]
    lines = [
        diagnostic.message,
        *(f"{text} ({span.source.path}:{span.line})" for span, text in diagnostic.others),
        *(f"Hint: {hint}" for hint in diagnostic.hints),
        # The log shows only the message, and holds the findings past the tenth.
        f"({diagnostic.code} at {diagnostic.file}:{line}:{column})",
    ]
    head = ",".join(f"{key}={str(v).translate(_PROPERTY_ESCAPES)}" for key, v in properties.items())
    message = "\n".join(lines).translate(_MESSAGE_ESCAPES)
    return harmless(f"::{_COMMANDS[diagnostic.severity]} {head}::{message}")
