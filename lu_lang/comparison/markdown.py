"""A comparison for a pull request.

Whatever comes from a pack goes in code spans or code blocks: only there does GitHub make no
link, mention, emoji or formula of it.
"""

from collections.abc import Iterable, Sequence

from lu_lang.comparison import wording
from lu_lang.comparison.results import Comparison
from lu_lang.terminal.diagnostics import harmless
from lu_lang.wording.plain_text import fence

_SECTION_CHARACTERS = 9_500
"""Six sections of this length fit in a comment, which GitHub limits to 65,536."""
_LINE_CHARACTERS = 600


def comparison_markdown(comparison: Comparison) -> str:
    title = f"## What changed from {_code(comparison.old)} to {_code(comparison.new)}"
    sections = {
        "Win rates": _win_rates(comparison),
        "Findings": _list(
            f"**{it.change.capitalize()} {it.severity}** {_code(it.code)}: {_code(it.message)}"
            for it in comparison.findings
        ),
        "Verdicts": _list(
            f"{_code(wording.verdict_subject(it))}: {it.old} → **{it.new}**. {_code(it.reason)}"
            for it in comparison.verdicts
        ),
        "Odds": _table(
            ("Of", "Measure", "Old", "New"),
            [
                (_code(it.subject), _code(it.measure), *map(_figure, (it.old.text, it.new.text)))
                for it in comparison.odds
            ],
        ),
        "Cards": _cards(comparison),
        "Left out": _list(map(_code, comparison.left_out)),
    }
    blocks = [f"### {name}\n\n{body}" for name, body in sections.items() if body]
    return "\n\n".join([title, wording.summary(comparison), *blocks])


def _win_rates(comparison: Comparison) -> str:
    rows = []
    for row in comparison.win_rates:
        *figures, verdict = wording.win_rate_cells(row)
        name = f"**{wording.TOGETHER}**" if row.mission is None else _code(row.mission)
        rows.append((name, *figures, f"**{verdict}**" if row.difference.clear else verdict))
    table = _table(wording.win_rate_heads(comparison), rows)
    return table and f"{table}\n\n{wording.win_rate_note(comparison)}"


def _cards(comparison: Comparison) -> str:
    lines = [_one_line(line) for card in comparison.cards for line in wording.card_lines(card)]
    shown, more = _fitting(lines)
    ticks = fence(shown)
    return shown and f"{ticks}diff\n{shown}\n{ticks}{more}"


def _list(items: Iterable[str]) -> str:
    return "".join(_fitting([f"- {item}".rstrip() for item in items]))


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    # A bar ends a cell even inside a code span.
    cells = ((cell.replace("|", "\\|") for cell in row) for row in (heads, *rows))
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return "".join(_fitting([lines[0], "|---" * len(heads) + "|", *lines[1:]])) if rows else ""


def _fitting(lines: Sequence[str]) -> tuple[str, str]:
    """The lines that fit in a section, and a note about the others."""
    room = _SECTION_CHARACTERS
    for count, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            more = f"\n\nAnd {len(lines) - count:,} more lines, which `lu diff` shows as text."
            return "\n".join(lines[:count]), more
    return "\n".join(lines), ""


def _figure(text: str) -> str:
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _code(text: str) -> str:
    text = _one_line(text)
    ticks, space = fence(text, least=1), " " * ("`" in text or text != text.strip())
    return text.strip() and f"{ticks}{space}{text}{space}{ticks}"


def _one_line(text: str) -> str:
    text = harmless(text).replace("\n", " ")
    return text if len(text) <= _LINE_CHARACTERS else text[:_LINE_CHARACTERS] + "…"
