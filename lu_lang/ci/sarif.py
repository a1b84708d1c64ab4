"""Diagnostics as a SARIF 2.1.0 log, in the subset that GitHub's code scanning reads."""

import os
import textwrap
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from lu_lang.checks.check import Check
from lu_lang.checks.registry import all_checks
from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Span

MOST_RESULTS = 25_000
_MOST_DESCRIPTION = 1_024
_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
# Braces would be read as placeholders, and square brackets as a link.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]", "\\": "\\\\"})


def sarif_log(diagnostics: Sequence[Diagnostic], version: str) -> dict[str, Any]:
    """`diagnostics` has paths from the top of the repository, and the worst first."""
    invocation: dict[str, Any] = {"executionSuccessful": True}
    if len(diagnostics) > MOST_RESULTS:
        text = f"Only the worst {MOST_RESULTS:,} of {len(diagnostics):,} findings are listed."
        invocation["toolExecutionNotifications"] = [{"level": "warning", "message": {"text": text}}]
    rules = [_rule(check) for check in all_checks().values()]
    run = {
        "tool": {"driver": {"name": "lu", "version": version, "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic) for diagnostic in diagnostics[:MOST_RESULTS]],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(check: Check) -> dict[str, Any]:
    explanation = textwrap.dedent(check.explanation).strip()
    return {
        "id": check.code,
        "shortDescription": {"text": check.summary},
        "fullDescription": {"text": textwrap.shorten(explanation, _MOST_DESCRIPTION)},
        "help": {"text": f"{explanation}\n\n`lu explain {check.code}` shows an example."},
        "defaultConfiguration": {"level": check.severity},
    }


def _result(diagnostic: Diagnostic) -> dict[str, Any]:
    lines = [diagnostic.message.translate(_LITERAL)]
    # GitHub shows a related location only where the message links to it.
    for number, (_, label) in enumerate(diagnostic.others, 1):
        lines.append(f"[{label.translate(_LITERAL)}]({number})")
    lines += [f"Hint: {hint.translate(_LITERAL)}" for hint in diagnostic.hints]
    return {
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": {"text": "\n".join(lines)},
        "locations": [_location(diagnostic.span)],
        "relatedLocations": [
            {"id": number, "message": {"text": label.translate(_LITERAL)}, **_location(span)}
            for number, (span, label) in enumerate(diagnostic.others, 1)
        ],
    }


def _location(span: Span) -> dict[str, Any]:
    line, column = span.source.position(span.start)
    end_line, end_column = span.source.position(span.end)
    region = {
        "startLine": line,
        "startColumn": column,
        "endLine": end_line,
        "endColumn": end_column,
    }
    artifact = {"uri": quote(os.fsencode(span.source.path)), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}
