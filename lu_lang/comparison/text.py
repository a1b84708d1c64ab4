"""A comparison for the terminal."""

from collections.abc import Iterator

from lu_lang.comparison import wording
from lu_lang.comparison.results import Comparison
from lu_lang.wording.plain_text import EVERY_COLUMN, columns, wrapped


def comparison_text(comparison: Comparison) -> str:
    sections = {
        "Cards": [line for change in comparison.cards for line in wording.card_lines(change)],
        "Findings": list(_findings(comparison)),
        "Verdicts": list(_verdicts(comparison)),
        "Odds": _odds(comparison),
        "Win rates": list(_win_rates(comparison)),
        "Left out": [line for note in comparison.left_out for line in wrapped(note)],
    }
    blocks = ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join([*blocks, "\n".join(wrapped(wording.summary(comparison), ""))])


def _findings(comparison: Comparison) -> Iterator[str]:
    for it in comparison.findings:
        yield f"  {it.change}: {it.severity}[{it.code}] {it.declaration}".rstrip()
        yield from wrapped(it.message, "    ")


def _verdicts(comparison: Comparison) -> Iterator[str]:
    for it in comparison.verdicts:
        yield from wrapped(wording.verdict_subject(it))
        yield from wrapped(f"{it.old} -> {it.new}. {it.reason}", "    ")


def _odds(comparison: Comparison) -> list[str]:
    rows = [(it.subject, it.measure, f"{it.old.text} -> {it.new.text}") for it in comparison.odds]
    return columns(rows, left=EVERY_COLUMN)


def _win_rates(comparison: Comparison) -> Iterator[str]:
    rows = [
        (wording.TOGETHER if row.mission is None else row.mission, *wording.win_rate_cells(row))
        for row in comparison.win_rates
    ]
    if rows:
        yield from columns([wording.win_rate_heads(comparison), *rows], left=EVERY_COLUMN)
        yield from wrapped(wording.win_rate_note(comparison))
