"""A check's explanation, for the terminal and for the reference page."""

import textwrap
from collections.abc import Iterable

from lu_lang.checks.check import Check
from lu_lang.wording.plain_text import paragraph


def explanation_text(check: Check) -> str:
    paragraphs = [
        f"{check.code} ({check.severity}): {check.summary}",
        paragraph(check.explanation),
        "This raises it:",
        textwrap.indent(check.bad.rstrip(), "    "),
        "This mends it:",
        textwrap.indent(check.mended.rstrip(), "    "),
    ]
    return "\n\n".join(paragraphs)


def index_text(checks: Iterable[Check]) -> str:
    return "\n".join(f"{check.code:<24}{check.severity:<9}{check.summary}" for check in checks)


def reference_page(checks: Iterable[Check]) -> str:
    checks = list(checks)
    lines = [
        "# Checks",
        "",
        "Every code that `lu` can report. `lu explain CODE` shows the same in the terminal,",
        "and `lu explain --format markdown` writes this page.",
        "",
        "| Code | Severity | When |",
        "|---|---|---|",
        *(f"| [`{c.code}`](#{c.code}) | {c.severity} | {c.summary} |" for c in checks),
    ]
    for check in checks:
        lines += ["", f"## {check.code}", "", f"{check.summary} {check.explanation}"]
        for lead, example, role in (
            ("raises", check.bad, "bad"),
            ("mends", check.mended, "mended"),
        ):
            lines += ["", f"This {lead} it:", "", f"```lu check={role}", example.rstrip(), "```"]
    return "\n".join(lines)
