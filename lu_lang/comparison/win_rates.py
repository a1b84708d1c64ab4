"""Win rates on paired seeds, with the chance of the dice told apart from the edit's effect."""

from collections.abc import Sequence
from math import sqrt
from statistics import stdev

from lu_lang.comparison.results import WinRateChange
from lu_lang.playtest.results import Score
from lu_lang.playtest.statistics import WON, Difference, paired_difference, rate, z_for


def win_rate_changes(old: Sequence[Score], new: Sequence[Score]) -> list[WinRateChange]:
    """A row for each mission, and one for several together.

    The intervals are wide enough to hold all at once, so that ten missions don't give ten
    chances of a false alarm. A batch that Ctrl-C cut short is left out.
    """
    pairs = [
        (after.mission, before.outcomes or "", after.outcomes or "")
        for before, after in zip(old, new, strict=False)
        if before.games == after.games
    ]
    several = len(pairs) > 1
    z = z_for(len(pairs) + several)
    rows = [_row(name, was, now, paired_difference(now, was, z)) for name, was, now in pairs]
    if several:
        _, olds, news = zip(*pairs, strict=True)
        rows.append(_row(None, "".join(olds), "".join(news), _together(olds, news, z)))
    return rows


def _row(mission: str | None, old: str, new: str, difference: Difference) -> WinRateChange:
    flipped = sum((one == WON) != (other == WON) for one, other in zip(old, new, strict=True))
    rates = rate(old.count(WON), len(old)), rate(new.count(WON), len(new))
    return WinRateChange(mission, *rates, flipped, difference)


def _together(olds: Sequence[str], news: Sequence[str], z: float) -> Difference:
    """Missions share their seeds, and so some of their luck. Each seed is one piece of evidence."""
    plain = paired_difference("".join(news), "".join(olds), z)
    gains = [
        (now.count(WON) - was.count(WON)) / len(olds)
        for was, now in zip(zip(*olds, strict=True), zip(*news, strict=True), strict=True)
    ]
    margin = z * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 2
    low = max(-1, min(plain.low, plain.change - margin))
    high = min(1, max(plain.high, plain.change + margin))
    return Difference(plain.change, low, high, low > 0 or high < 0)
