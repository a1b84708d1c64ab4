"""The sentences and cells of a comparison. Those that hold a pack's text say so."""

from collections import Counter
from collections.abc import Iterator

from lu_lang.comparison.results import (
    CardChange,
    Comparison,
    FieldChange,
    VerdictChange,
    WinRateChange,
)
from lu_lang.compile.scope import written
from lu_lang.english import capitalised, counted, listed, quoted
from lu_lang.numerals import percent, points, points_between

TOGETHER = "All together"


def summary(comparison: Comparison) -> str:
    """Without any of the pack's text."""
    if not (comparison.cards or comparison.findings):
        return "Nothing changed. Layout, comments and the order of cards don't count."
    cards = Counter(change.change for change in comparison.cards)
    findings = Counter(change.change for change in comparison.findings)
    kinds = [f"{count:,} {change}" for change, count in sorted(cards.items())]
    sentences = [f"Declarations: {listed(kinds)}." if kinds else "No declaration changed."]
    counts = [
        (findings["new"], "new finding", ""),
        (findings["gone"], "finding", " gone"),
        (len(comparison.verdicts), "verdict", " changed"),
        (len(comparison.odds), "figure", " of odds moved"),
    ]
    facts = [counted(count, noun) + rest for count, noun, rest in counts if count]
    sentences.append(
        f"{listed(facts)}." if facts else "Findings, verdicts and odds show no change."
    )
    return " ".join([*sentences, *_win_rates(comparison.win_rates)])


def _win_rates(rows: list[WinRateChange]) -> Iterator[str]:
    missions = [row for row in rows if row.mission is not None]
    verdicts = Counter((row.kind, verdict(row)) for row in missions if row.difference.clear)
    moves = [f"{counted(n, kind)} got {way}" for (kind, way), n in sorted(verdicts.items())]
    if len(rows) > len(missions) and rows[-1].difference.clear:
        moves.append(f"the game as a whole got {verdict(rows[-1])}")
    if moves:
        yield f"{capitalised(', and '.join(moves))}."
    elif any(row.flipped for row in rows):
        yield "No win rate moved by more than chance could explain."
    elif rows:
        yield "The bots won and lost the same games."


def verdict(row: WinRateChange) -> str:
    if row.difference.clear:
        return "easier" if row.difference.change > 0 else "harder"
    return "could be noise" if row.flipped else "same results"


def win_rate_heads(comparison: Comparison) -> tuple[str, ...]:
    return capitalised(_played(comparison)), "Old", "New", "Points", "Likely range", "Verdict"


def _played(comparison: Comparison) -> str:
    return listed(sorted({row.kind for row in comparison.win_rates if row.mission}), "or")


def win_rate_cells(row: WinRateChange) -> list[str]:
    """All but the mission's name."""
    gap = row.difference
    rates = percent(row.old.share), percent(row.new.share)
    return [*rates, points(gap.change), points_between(gap.low, gap.high), verdict(row)]


def win_rate_note(comparison: Comparison, with_options: bool = True) -> str:
    """The studio has no options to speak of."""
    is_even = all(row.new.total == comparison.games for row in comparison.win_rates if row.mission)
    times = "up to " * (not is_even) + counted(comparison.games, "time")
    seed = f" (--seed {comparison.seed})" * with_options
    more = ", and four times the --games would halve them" * with_options
    return (
        f"The {comparison.bot} bot played each version {times} a"
        f" {_played(comparison)},"
        f" on the same seeds{seed}. These are bots' results, not people's."
        f" All the ranges hold together 95 times in 100{more}."
    )


def card_lines(change: CardChange) -> Iterator[str]:
    """As a diff shows them, with `-`, `+` or a space first. They hold the pack's text."""
    header = _header(change.kind, change.name)
    if change.old_name is not None:
        yield f"- {_header(change.kind, change.old_name)}"
        yield f"+ {header}  # renamed, and otherwise the same"
        return
    yield {"added": "+ ", "removed": "- "}.get(change.change, "  ") + header
    for field in change.fields:
        yield from _field_lines(field)


def _header(kind: str, name: str) -> str:
    return f"{kind} {written(kind, name)}" if name else kind


def _field_lines(change: FieldChange) -> Iterator[str]:
    old, new = change.old or [], change.new or []
    if max(len(old), len(new)) <= 1:
        for sign, side in (("-", change.old), ("+", change.new)):
            if side is not None:
                yield f"{sign}   {change.field}: {''.join(side)}"
            elif change.default:
                yield f"{sign}   # {change.field}: {change.default} by default"
        return
    yield f"{' ' if old and new else '+' if new else '-'}   {change.field}:"
    gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
    # With the same bullets on both sides, it is their order that changed.
    yield from (f"-     - {line}" for line in (gone.elements() if gone or come else old))
    yield from (f"+     - {line}" for line in (come.elements() if gone or come else new))


def verdict_subject(change: VerdictChange) -> str:
    """It holds the pack's text."""
    if change.question:
        return f"{change.subject}: {change.question}"
    return f"{change.subject} in {listed(map(quoted, change.missions), most=3)}"
