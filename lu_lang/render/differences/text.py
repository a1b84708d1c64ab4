"""A comparison for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from lu_lang.comparison.results import Comparison
from lu_lang.render.differences import wording

_WIDTH = 96


def comparison_text(comparison: Comparison) -> str:
    sections = {
        "Cards": [line for change in comparison.cards for line in wording.card_lines(change)],
        "Findings": list(_findings(comparison)),
        "Verdicts": list(_verdicts(comparison)),
        "Odds": list(_odds(comparison)),
        "Win rates": list(_win_rates(comparison)),
        "Left out": [line for note in comparison.left_out for line in _wrapped(note)],
    }
    blocks = ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join([*blocks, "\n".join(_wrapped(wording.summary(comparison), ""))])


def _findings(comparison: Comparison) -> Iterator[str]:
    for it in comparison.findings:
        yield f"  {it.change}: {it.severity}[{it.code}] {it.declaration}".rstrip()
        yield from _wrapped(it.message, "    ")


def _verdicts(comparison: Comparison) -> Iterator[str]:
    for it in comparison.verdicts:
        yield from _wrapped(wording.verdict_subject(it))
        yield from _wrapped(f"{it.old} -> {it.new}. {it.reason}", "    ")


def _odds(comparison: Comparison) -> Iterator[str]:
    rows = [(it.subject, it.measure, f"{it.old.text} -> {it.new.text}") for it in comparison.odds]
    return _columns(rows)


def _win_rates(comparison: Comparison) -> Iterator[str]:
    rows = [
        (wording.TOGETHER if row.mission is None else row.mission, *wording.win_rate_cells(row))
        for row in comparison.win_rates
    ]
    if rows:
        yield from _columns([wording.WIN_RATE_HEADS, *rows])
        yield from _wrapped(wording.win_rate_note(comparison))


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return (("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def _wrapped(text: str, indent: str = "  ") -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
