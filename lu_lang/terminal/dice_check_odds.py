"""The odds of checks and challenges, as text and as JSON."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from lu_lang.analysis.dice.check_odds import CheckOdds
from lu_lang.english import capitalised
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.numerals import decimal, exact_decimal, exact_percent, is_short, percent
from lu_lang.rules.dice_checks import pool_text
from lu_lang.terminal.text_charts import bar, fractions_json, given_json, given_lines
from lu_lang.wording.plain_text import columns

if TYPE_CHECKING:
    from lu_lang.analysis.dice.challenge_odds import HeroOdds

_NEGLIGIBLE = Fraction(1, 10_000)


def table_json(check: DiceCheck, rows: Sequence[CheckOdds]) -> dict[str, object]:
    if len(rows) == 1:
        return {"check": check.name, **_odds_json(rows[0])}
    return {"check": check.name, "table": list(map(_odds_json, rows))}


def challenge_json(challenge: str, heroes: Sequence["HeroOdds"]) -> dict[str, object]:
    rows = [
        {"hero": it.hero, "scene": it.scene, "darkness": it.darkness, "reasons": it.reasons}
        | _odds_json(it.odds)
        for it in heroes
    ]
    return {"challenge": challenge, "heroes": rows}


def _odds_json(odds: CheckOdds) -> dict[str, object]:
    return {
        "dice": odds.dice,
        "tracks": odds.tracks,
        "given": given_json(odds.given),
        "outcomes": {outcome: str(chance) for outcome, chance in odds.outcomes.items()},
        "counts": {
            name: {
                "distribution": fractions_json(count.distribution),
                "mean": str(count.mean),
                "at_least_one": str(count.at_least_one),
            }
            for name, count in odds.counts.items()
        },
    }


def measures_of(
    rows: Sequence[CheckOdds],
) -> dict[str, tuple[list[Fraction], Callable[[Fraction], str]]]:
    """What a table can show, by title: a value for each row, and how one is written."""
    chances = {it: [row.outcomes[it] for row in rows] for it in rows[0].outcomes}
    means = {it: [row.counts[it].mean for row in rows] for it in rows[0].counts}
    return {
        **{f"Chance of {name}": (values, percent) for name, values in chances.items()},
        **{f"Mean {name}": (values, decimal) for name, values in means.items()},
    }


def table_text(check: DiceCheck, rows: Sequence[CheckOdds]) -> str:
    if len(rows) == 1:
        [odds] = rows
        title = pool_text(check, odds.dice) + _tracks(odds)
        return "\n".join([title, *given_lines(odds.given), *_odds_lines(odds)])
    measures = {
        title: list(map(text, values)) for title, (values, text) in measures_of(rows).items()
    }
    varied = [pool for pool in rows[0].dice if len({row.dice[pool] for row in rows}) > 1]
    if len(varied) != 2:
        sizes = (pool_text(check, row.dice) for row in rows)
        lines = zip(sizes, *measures.values(), strict=True)
        corner = _supposing(rows[0]).removeprefix(", ")
        return "\n".join(columns([(corner, *measures), *lines], left=[0]))
    grids = (_grid(title, cells, rows, *varied) for title, cells in measures.items())
    return "\n\n".join(map("\n".join, grids))


def _grid(
    title: str, cells: list[str], rows: Sequence[CheckOdds], down: str, across: str
) -> list[str]:
    grid: dict[int, dict[int, str]] = {}
    for row, cell in zip(rows, cells, strict=True):
        grid.setdefault(row.dice[down], {})[row.dice[across]] = cell
    head = (down, *next(iter(grid.values())))
    lines = [(size, *line.values()) for size, line in grid.items()]
    return [
        f"{title}, by {down} dice (down) and {across} dice (across){fixed_dice(rows)}",
        *columns([head, *lines]),
    ]


def fixed_dice(rows: Sequence[CheckOdds]) -> str:
    """`, with 1 red`, for the dice and whatever else is the same all over a table."""
    return _supposing(rows[0]) + "".join(
        f", with {count} {pool}"
        for pool, count in rows[0].dice.items()
        if all(row.dice[pool] == count for row in rows)
    )


def _tracks(odds: CheckOdds) -> str:
    return "".join(f", with {track} at {value}" for track, value in odds.tracks.items())


def _supposing(odds: CheckOdds) -> str:
    return _tracks(odds) + (f", given {odds.given.condition}" if odds.given else "")


def _odds_lines(odds: CheckOdds) -> Iterator[str]:
    longest = max(odds.outcomes.values())
    yield from columns(
        (
            (outcome, percent(chance), chance if is_short(chance) else "", bar(chance, longest))
            for outcome, chance in odds.outcomes.items()
        ),
        left=[0, 2, 3],
    )
    for name, count in odds.counts.items():
        yield ""
        yield (
            f"{capitalised(name)}: mean {exact_decimal(count.mean)},"
            f" at least one {exact_percent(count.at_least_one)}"
        )
        yield from columns(_with_short_tail(count.distribution))


def _with_short_tail(chances: dict[int, Fraction]) -> list[tuple[str, str]]:
    """The amounts that together are next to impossible share a line."""
    amounts, tail = sorted(chances), Fraction()
    rare: list[int] = []
    while tail + chances[amounts[-1]] < _NEGLIGIBLE:
        tail += chances[amounts[-1]]
        rare.append(amounts.pop())
    rows = [(str(amount), percent(chances[amount])) for amount in amounts]
    return [*rows, (f"{rare[-1]}{'+' * (len(rare) > 1)}", percent(tail))] if rare else rows


def challenge_text(challenge: str, check: DiceCheck, heroes: Sequence["HeroOdds"]) -> str:
    lines = [f"{challenge}, for heroes who come to it fresh and add every help that fits"]
    for hero, scene, reasons, odds, darkness in heroes:
        where = f", in {scene}" if scene else ""
        where += f", at Darkness {darkness}" if darkness is not None else ""
        outcomes = (f"{outcome} {percent(chance)}" for outcome, chance in odds.outcomes.items())
        means = [f"mean {name} {decimal(count.mean)}" for name, count in odds.counts.items()]
        lines += ["", f"{hero}{where}: {pool_text(check, odds.dice)}{_supposing(odds)}"]
        lines += [*(f"    {reason}" for reason in reasons), f"  {', '.join([*outcomes, *means])}"]
    return "\n".join(lines)
