"""A tuning as text for a terminal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from lu_lang.english import capitalised, counted, listed
from lu_lang.numerals import percent
from lu_lang.terminal.simulation import NOT_PEOPLE
from lu_lang.terminal.text_charts import bar
from lu_lang.tuning.results import Measurement, Tuning
from lu_lang.wording.plain_text import EVERY_COLUMN, columns


def tuning_text(tuning: Tuning, asked_to_write: bool) -> str:
    return result_text(tuning, _next_step(tuning, asked_to_write))


def result_text(tuning: Tuning, next_step: str = "") -> str:
    parts = [
        f"Target: {tuning.target}.",
        curve_text(tuning.curve, tuning.confirmed, is_timed=not tuning.target.startswith("win")),
        "\n".join(_verdict(tuning)),
        "\n".join(_confirmation(tuning)),
        next_step,
        NOT_PEOPLE,
    ]
    return "\n\n".join(filter(None, parts))


def curve_text(
    curve: Sequence[Measurement], chosen: Sequence[Measurement] = (), is_timed: bool = False
) -> str:
    """`is_timed` says that the curve is of minutes, and not of wins."""
    longest = Fraction(max(it.fitted for it in curve) if is_timed else 1) or Fraction(1)
    picked = [(it.mission, it.party, _values(it)) for it in chosen]
    tables = []
    for (mission, party), group in groupby(curve, lambda it: (it.mission, it.party)):
        points = list(group)
        rows = [
            (
                *_values(it),
                f"{it.win_rate.total:,}",
                *_measures(it),
                f"{it.fitted:.1f}" if is_timed else percent(it.fitted),
                bar(Fraction(max(0, it.fitted)), longest)
                + " <" * ((mission, party, _values(it)) in picked),
            )
            for it in points
        ]
        heads = (*map(capitalised, points[0].values), "Games", *_heads(points[0]), "Curve", "")
        tables.append("\n".join([f"{mission}, with {listed(party)}", *_table(heads, rows)]))
    return "\n\n".join(tables)


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return columns([heads, *rows], left=EVERY_COLUMN)


def _values(point: Measurement) -> list[str]:
    return [str(point.amounts.get(name, _one_line(text))) for name, text in point.values.items()]


def _heads(point: Measurement) -> list[str]:
    return ["Won", "Minutes"] if point.minutes else ["Won"]


def _measures(point: Measurement) -> list[str]:
    return [point.win_rate.text, *([point.minutes.text] if point.minutes else [])]


def _one_line(value: str) -> str:
    return value.replace("\n", " / ")


def _verdict(tuning: Tuning) -> Iterator[str]:
    if tuning.reason:
        yield f"The target can't be met this way. {tuning.reason}"
        yield "The nearest:"
    else:
        yield "This meets the target:" if tuning.change else "The target is met already:"
    for it in tuning.fields:
        was = "unchanged" if it.was == it.value else f"was {_one_line(it.was or 'not given')}"
        yield f"  {it.field}: {_one_line(it.value)}   ({was})"


def _confirmation(tuning: Tuning) -> Iterator[str]:
    first = tuning.confirmed[0]
    each = " each" * (len(tuning.confirmed) > 1)
    games = counted(first.win_rate.total, "fresh game")
    yield f"Measured on {games}{each} (seed {tuning.seed}), of {tuning.games:,} in all:"
    rows = [(it.mission, str(len(it.party)), *_measures(it)) for it in tuning.confirmed]
    yield from _table(("Mission", "Heroes", *_heads(first)), rows)


def _next_step(tuning: Tuning, asked_to_write: bool) -> str:
    if tuning.written:
        return f"Changed {listed(tuning.written)}."
    if asked_to_write:
        return "Nothing was written."
    if not (tuning.met and tuning.change):
        return ""
    return f"--write puts this in the pack. An expansion would say:\n\n{tuning.change.rstrip()}"
