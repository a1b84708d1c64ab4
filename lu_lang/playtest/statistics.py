"""Estimates from counts, each with its 95% interval."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, comb, floor, sqrt
from statistics import NormalDist
from typing import NamedTuple

from lu_lang.numerals import percent_within, points, points_between

Z_95 = NormalDist().inv_cdf(0.975)
WON = "W"
_FEW = 20


@dataclass(frozen=True)
class Rate:
    """How often something happened, and Wilson's interval for how often it would."""

    count: int
    total: int
    share: float
    low: float
    high: float

    @property
    def text(self) -> str:
        return percent_within(self.share, self.low, self.high)


def rate(count: int, total: int, z: float = Z_95) -> Rate:
    if not total:
        return Rate(0, 0, 0, 0, 1)
    centre = (count + z * z / 2) / (total + z * z)
    margin = z * sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    low, high = (centre - margin if count else 0), (centre + margin if count < total else 1)
    return Rate(count, total, count / total, low, high)


def cautious_rate(count: int, total: int, z: float) -> Rate:
    """For a verdict. Wilson's interval makes too much of a few games: there it is widened."""
    found = rate(count, total, z)
    if 0 < count <= _FEW:
        found = replace(found, low=min(found.low, _exact_low(count, total, z)))
    if 0 < total - count <= _FEW:
        found = replace(found, high=max(found.high, 1 - _exact_low(total - count, total, z)))
    return found


@lru_cache(maxsize=4096)
def _exact_low(count: int, total: int, z: float) -> float:
    """Clopper and Pearson's bound: the least rate that would give so many often enough."""
    ways, usual = [comb(total, fewer) for fewer in reversed(range(count))], NormalDist().cdf(z)
    low, high = 0.0, count / total
    for _ in range(24):
        middle = (low + high) / 2
        odds, series = middle / (1 - middle), 0.0
        for way in ways:
            series = series * odds + way
        fewer = series * (1 - middle) ** total
        low, high = (middle, high) if fewer > usual else (low, middle)
    return low


@dataclass(frozen=True)
class Difference:
    """One rate less another."""

    change: float
    low: float
    high: float
    clear: bool
    """The interval leaves out 0, so chance is an unlikely cause."""

    @property
    def text(self) -> str:
        """In points: `+12.0 (+3.1 to +20.4)`."""
        return f"{points(self.change)} ({points_between(self.low, self.high)})"


def difference(first: Rate, second: Rate, correlation: float = 0) -> Difference:
    """Newcombe's interval, from the two rates' own."""

    def margin(one: float, other: float) -> float:
        return sqrt(max(0, one * one + other * other - 2 * correlation * one * other))

    change = first.share - second.share
    low = change - margin(first.share - first.low, second.high - second.share)
    high = change + margin(first.high - first.share, second.share - second.low)
    return Difference(change, low, high, low > 0 or high < 0)


def paired_difference(first: str, second: str, z: float = Z_95) -> Difference:
    """The first batch's win rate less the second's, from their `outcomes` on the same seeds."""
    pairs = [(one == WON, other == WON) for one, other in zip(first, second, strict=False)]
    games = len(pairs)
    wins, others = sum(one for one, _ in pairs), sum(other for _, other in pairs)
    together = games * pairs.count((True, True)) - wins * others
    if together > 0:
        # Newcombe's correction, without which a few alike games would seem to prove a lot.
        together = max(0, together - games // 2)
    spread = sqrt(wins * (games - wins) * others * (games - others))
    gap = difference(rate(wins, games, z), rate(others, games, z), spread and together / spread)
    return unless_chance(gap, [one - other for one, other in pairs], z)


def unless_chance(gap: Difference, gains: Sequence[int], z: float) -> Difference:
    """McNemar's test on each seed's gain in wins, or two games of two would pass for an effect."""
    if abs(sum(gains)) - 1 <= z * sqrt(sum(gain * gain for gain in gains)):
        return Difference(gap.change, min(gap.low, 0), max(gap.high, 0), clear=False)
    return gap


class Sample(NamedTuple):
    """Enough of some measurements to tell how sure their mean is."""

    size: int
    mean: float
    mean_square: float

    @property
    def variance_of_mean(self) -> float:
        return max(0, self.mean_square - self.mean**2) / max(1, self.size - 1)


@dataclass(frozen=True)
class Estimate:
    """A mean, and its interval."""

    mean: float
    low: float
    high: float

    @property
    def text(self) -> str:
        return f"{self.mean:.1f} ({floor(10 * self.low) / 10} to {ceil(10 * self.high) / 10})"


def estimate_of(sample: Sample) -> Estimate:
    margin = Z_95 * sqrt(sample.variance_of_mean)
    return Estimate(sample.mean, sample.mean - margin, sample.mean + margin)


def mean_difference(first: Sample, second: Sample, z: float) -> Difference:
    """Welch's interval. Each sample needs some dozens of measurements."""
    noise = first.variance_of_mean + second.variance_of_mean
    change, margin = first.mean - second.mean, z * sqrt(noise)
    return Difference(change, change - margin, change + margin, abs(change) > margin)


def z_for(comparisons: float) -> float:
    """Widens intervals so that all of several hold together 95 times in 100."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


@dataclass(frozen=True)
class Spread:
    mean: float
    low: int
    """The 10th percentile."""
    median: int
    high: int
    """The 90th percentile."""
    counts: dict[int, int]

    @property
    def sample(self) -> Sample:
        size = sum(self.counts.values())
        squares = sum(value * value * count for value, count in self.counts.items())
        return Sample(size, self.mean, ratio(squares, size))


def spread(counts: Mapping[int, int]) -> Spread:
    ordered = dict(sorted(counts.items()))
    total = sum(ordered.values())

    def percentile(percent: int) -> int:
        seen = 0
        for value, count in ordered.items():
            seen += count
            if seen * 100 >= percent * total:
                return value
        return 0

    mean = ratio(sum(value * count for value, count in ordered.items()), total)
    return Spread(mean, percentile(10), percentile(50), percentile(90), ordered)


def ratio(amount: float, among: float) -> float:
    return amount / among if among else 0
