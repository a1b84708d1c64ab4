"""What tuning aims at: a band for the win rate, or for the mean length of a game."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import exp, inf, isfinite, log

from lu_lang.diagnostics import UsageError
from lu_lang.playtest.statistics import Estimate, Rate, estimate_of, rate, spread
from lu_lang.playtest.tally import Tally

Wanted = float | tuple[float, float] | str
"""A number, the ends of a range, or text: `"50%"`, `"40%..65%"`, `"at least 45"`."""

_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]+)?) ?(?:%|percent|minutes|mins?)?"
_FORMS = re.compile(rf"(?:at (least|most) )?{_NUMBER}|{_NUMBER} ?(?:\.\.|-|–|to) ?{_NUMBER}")
_WIDEST_MARGIN = 0.05
"""In points of wins, or as a share of the minutes."""


@dataclass(frozen=True)
class Target(ABC):
    low: float
    high: float
    text: str

    @property
    @abstractmethod
    def margin(self) -> float:
        """How far inside the band to aim, so that fresh games fall inside it too."""

    @property
    def aim(self) -> tuple[float, float]:
        return self.low + self.margin if self.low > 0 else 0, self.high - self.margin

    def holds(self, value: float) -> bool:
        return self.low <= round(value, 9) <= self.high

    @abstractmethod
    def measured(self, tally: Tally) -> tuple[float, float, float]:
        """The measure, and the ends of its interval."""

    @abstractmethod
    def straightened(self, tally: Tally) -> tuple[float, float]:
        """The measure and its variance, on a scale where it goes roughly in a straight line."""

    @abstractmethod
    def natural(self, straight: float) -> float:
        """Back from that scale."""


class Wins(Target):
    @property
    def margin(self) -> float:
        width = self.high - self.low
        return min(_WIDEST_MARGIN, (width if isfinite(width) else 1 - self.low) / 3)

    def measured(self, tally: Tally) -> tuple[float, float, float]:
        wins = win_rate_of(tally)
        return wins.share, wins.low, wins.high

    def straightened(self, tally: Tally) -> tuple[float, float]:
        won = tally.counts["result"]["won"] + 0.5
        others = tally.games + 1 - won
        return log(won / others), 1 / won + 1 / others

    def natural(self, straight: float) -> float:
        return 1 / (1 + exp(min(30, -straight)))


class Minutes(Target):
    _STRETCH = 5
    """So that a twentieth more time counts about as much as six points more wins."""

    @property
    def margin(self) -> float:
        return min(_WIDEST_MARGIN * (self.low or self.high), (self.high - self.low) / 3)

    def measured(self, tally: Tally) -> tuple[float, float, float]:
        minutes = minutes_of(tally)
        return minutes.mean, minutes.low, minutes.high

    def straightened(self, tally: Tally) -> tuple[float, float]:
        sample = spread(tally.counts["minutes"]).sample
        slope = self._STRETCH / (sample.mean + 1)
        return self._STRETCH * log(sample.mean + 1), slope**2 * sample.variance_of_mean

    def natural(self, straight: float) -> float:
        return exp(min(30, straight / self._STRETCH)) - 1


def win_rate_of(tally: Tally) -> Rate:
    return rate(tally.counts["result"]["won"], tally.games)


def minutes_of(tally: Tally) -> Estimate:
    return estimate_of(spread(tally.counts["minutes"]).sample)


def targets_of(wins: Wanted | None, minutes: Wanted | None, within: float | None) -> list[Target]:
    """`within` is for a target that is one number: in points, or else in minutes."""
    if wins is None and minutes is None:
        raise UsageError("Say what to aim at.", "Add --wins 50%, --minutes 45..60, or both.")
    if within is not None and not 0.5 <= within <= 50:
        raise UsageError(f"--within goes from 0.5 to 50, not {within:g}.")
    targets: list[Target] = []
    if wins is not None:
        hint = "Write --wins 50%, --wins 40%..65% or --wins 'at least 40%'."
        low, high = _ends(wins, "a win rate", hint, 100)
        if "min" in str(wins).lower():
            raise UsageError(f"`{wins}` isn't a win rate.", hint)
        largest = high if isfinite(high) else low
        if largest > 100:
            raise UsageError(f"A party can't win {largest:g}% of its games.", hint)
        if isinstance(wins, str) and 0 < largest <= 1 and not re.search("%|percent", wins):
            raise UsageError(f"`{wins}` could be a share or a percentage.", hint)
        low, high, text = _band(low, high, within or 3, "%", " points")
        high = inf if high >= 100 else high
        targets.append(Wins(round(low / 100, 9), round(high / 100, 9), f"win {text}"))
    if minutes is not None:
        hint = "Write --minutes 50, --minutes 45..60 or --minutes 'at most 60'."
        low, high = _ends(minutes, "a length in minutes", hint, 1)
        if not (low or isfinite(high)) or not high or "%" in str(minutes):
            raise UsageError(f"`{minutes}` isn't a length in minutes.", hint)
        slack = within if within and wins is None else max(1, round(low / 20))
        low, high, text = _band(low, high, slack, " minutes", "")
        targets.append(Minutes(low, high, f"last {text} on average"))
    return targets


def _ends(wanted: Wanted, what: str, hint: str, scale: int) -> tuple[float, float]:
    """`scale` takes a number from Python to the unit that people write."""
    low = high = -1.0
    if isinstance(wanted, int | float):
        low = high = wanted * scale
    elif not isinstance(wanted, str):
        low, high = (end * scale for end in wanted)
    elif found := _FORMS.fullmatch(" ".join(wanted.lower().split())):
        numbers = [float(it.replace(",", ".")) for it in found.groups()[1:] if it]
        low = 0 if found[1] == "most" else numbers[0]
        high = inf if found[1] == "least" else numbers[-1]
    if not (0 <= low <= high and isfinite(low)):
        raise UsageError(f"`{wanted}` isn't {what}.", hint)
    return low, high


def _band(low: float, high: float, slack: float, unit: str, gap: str) -> tuple[float, float, str]:
    if low == high:
        return max(0, low - slack), high + slack, f"{low:g}{unit}, give or take {slack:g}{gap}"
    if high == inf:
        return low, high, f"at least {low:g}{unit}"
    return low, high, f"{low:g} to {high:g}{unit}" if low else f"at most {high:g}{unit}"
