"""A smooth curve through noisy measurements: a Gaussian process around a straight line.

Every game informs the values near its own, so the search needs few games at each. Where the truth
has a step, many games at one value outweigh the line.
"""

from collections.abc import Mapping, Sequence
from math import asinh, dist, exp, fsum, sqrt
from operator import mul
from statistics import fmean

from lu_lang.tuning.shapes import Numbers

_LEVEL, _SLOPE, _BEND, _STEP = 10.0, 6.0, 0.6, 0.01
"""How large each may be before any game is played, on a target's straight scale."""
_BEND_WIDTH = 0.35


def placed(features: Numbers) -> tuple[float, ...]:
    """Like a logarithm, as 10 to 20 matters as much as 100 to 200, but it goes through 0."""
    return tuple(asinh(it / 2) for it in features)


class Curve:
    def __init__(self, measured: Mapping[Numbers, tuple[float, float]]) -> None:
        """Each measurement comes with its variance."""
        self._centre = [fmean(axis) for axis in zip(*map(placed, measured), strict=True)]
        self._points = [self._centred(it) for it in measured]
        self._level = fmean(value for value, _ in measured.values())
        self._factor: list[list[float]] = []
        """Cholesky's, of the measurements' covariances."""
        for at, (_, noise) in enumerate(measured.values()):
            point = self._points[at]
            row = self._solved([_covariance(point, it) for it in self._points[:at]])
            rest = _covariance(point, point) + noise - _dot(row, row)
            self._factor.append([*row, sqrt(max(rest, 1e-9))])
        self._weights = self._solved([value - self._level for value, _ in measured.values()])
        self._known: dict[Numbers, tuple[float, float]] = {}

    def at(self, features: Numbers) -> tuple[float, float]:
        """The likely value, and its standard deviation."""
        if features not in self._known:
            point = self._centred(features)
            row = self._solved([_covariance(point, it) for it in self._points])
            doubt = sqrt(max(0, _covariance(point, point) - _dot(row, row)))
            self._known[features] = self._level + _dot(row, self._weights), doubt
        return self._known[features]

    def _centred(self, features: Numbers) -> list[float]:
        return [it - centre for it, centre in zip(placed(features), self._centre, strict=True)]

    def _solved(self, column: Sequence[float]) -> list[float]:
        solved: list[float] = []
        for row, value in zip(self._factor, column, strict=True):
            solved.append((value - _dot(row, solved)) / row[-1])
        return solved


def _covariance(one: Sequence[float], other: Sequence[float]) -> float:
    apart = dist(one, other) / _BEND_WIDTH
    line = _LEVEL**2 + _SLOPE**2 * _dot(one, other)
    return line + _BEND**2 * (1 + apart) * exp(-apart) + (0 if apart else _STEP**2)


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return fsum(map(mul, one, other))
