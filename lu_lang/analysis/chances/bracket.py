"""Closes in on the chance from both sides, over sampled shuffles.

Working backwards, each door's worth is fitted as a smooth function of the tiles that are left.
On other shuffles, a party that follows the fit can do no better than the best party, which gives
the low end. A party that knows the whole shuffle can do no worse, which gives the high end. Both
are charged for the luck of each tile, as the fit sees it. That averages nothing for any honest
party, so it keeps the ends true however poor the fit is, but it takes away most of the noise and
most of the gain from knowing the shuffle (an information relaxation).
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.chances.layers import Array, ExitChooser, Layer, Layers, batches

CONFIDENCE = 0.99
_STANDARD_ERRORS = 3.3
"""Well beyond 99% for a bell curve, to allow for skew and for a second, closer look."""
_REAL = np.float32
_ROUNDING = 1e-5
_SHUFFLES = (400, 30_000)
_POWERS = 4
_RIDGE = 1e-4


def bracket(layers: Layers, work: float) -> tuple[float, float]:
    """Spends about `work` cells. The shuffles are seeded, so the answer is repeatable."""
    cells = sum(layer.wins.size + 16 * len(layer.wins) for layer in layers.turns)
    shuffles = int(np.clip(work / cells, *_SHUFFLES))
    taught = min(shuffles // 2, 4000)
    drawn, left = _shuffled(layers, shuffles)
    goal = np.any([layer.wins.any(axis=0) for layer in layers.turns], axis=0)
    fit = ends = None
    for gone, layer in reversed(list(enumerate(layers.turns))):
        left[drawn[gone], np.arange(shuffles)] += 1
        worth, met = _looking_ahead(layer, layers, fit, left, drawn[gone])
        ends = _stepped_back(layer, ends, drawn[gone, taught:], worth[:, taught:], met[:, taught:])
        fit = _Fit(layers, goal, left[:, :taught], worth[:, :taught]) if gone else None
    assert ends
    low = (ends.honest.mean(axis=1, dtype=float) - _margin(ends.honest)).max()
    high = (ends.foreseeing.mean(axis=1, dtype=float) + _margin(ends.foreseeing)).max()
    return max(0.0, float(low)), min(1.0, float(high))


def _margin(samples: Array) -> Array:
    """The last term allows for shuffles so rare that none came up."""
    count = samples.shape[1]
    spread: Array = samples.std(axis=1, dtype=float)
    unseen: Array = (np.ptp(samples, axis=1) + 0.1) / count
    return spread * (_STANDARD_ERRORS / sqrt(count)) + _ROUNDING + unseen


def _shuffled(layers: Layers, shuffles: int) -> tuple[Array, Array]:
    """The kind drawn by turn and shuffle, and what is left by kind and shuffle after them all."""
    random = np.random.default_rng(0)
    tiles = int(layers.copies.sum())
    below = np.repeat(layers.copies.cumsum().astype(np.int32)[:, None], shuffles, axis=1)
    drawn = np.empty((len(layers.turns), shuffles), dtype=np.int64)
    for gone in range(len(drawn)):
        beyond = below > random.integers(tiles - gone, size=shuffles, dtype=np.int32)
        drawn[gone] = len(below) - beyond.sum(axis=0)
        below -= beyond
    return drawn, np.diff(below, axis=0, prepend=0).astype(_REAL)


class _Fit:
    """A curve in the number of goal tiles left, whose first terms lean on every other count."""

    def __init__(self, layers: Layers, goal: Array, left: Array, worth: Array) -> None:
        self._goal = goal.astype(_REAL)
        self._usual = left.mean(axis=1, keepdims=True)
        self._usual_goals = max(1.0, float(self._goal @ self._usual[:, 0]))
        kinds, decks = left.shape
        self._leaning = min(2, decks // (3 * kinds), 600 // kinds)
        curve = self._curve(self._goal @ left)
        terms = np.concatenate([curve, *(c * (left - self._usual) for c in curve[: self._leaning])])
        terms = terms.astype(float)
        squares = terms @ terms.T
        squares[np.diag_indices(len(terms))] += _RIDGE * decks * (
            np.arange(len(terms)) >= _POWERS
        ) + 1e-9 * (1 + squares.diagonal())
        found = np.linalg.solve(squares, terms @ worth.T).T.astype(_REAL)
        self._on_curve = found[:, :_POWERS]
        self._on_counts = found[:, _POWERS:].reshape(len(worth), self._leaning, kinds)
        sides = np.stack([1 - self._goal, self._goal])
        by_side = [
            np.concatenate([np.ones((len(worth), 1, kinds), _REAL), -self._on_counts], 1) * side
            for side in sides
        ]
        self._by_kind = np.concatenate(by_side, axis=1).transpose(0, 2, 1).copy()

    def _curve(self, goals: Array) -> Array:
        """Each term is 0 when no goal tile is left."""
        bent = goals / (goals + self._usual_goals)
        return np.cumprod([2 * bent, *[4 * bent - 2] * (_POWERS - 1)], axis=0, dtype=_REAL)

    def factors(self, left: Array) -> Array:
        """By door, term and deck: what `after_each_kind` needs."""
        goals, leaning = self._goal @ left, self._leaning
        leans = self._on_counts @ (left - self._usual)
        factors = np.empty((len(leans), 2, 1 + leaning, len(goals)), _REAL)
        for taken in (0, 1):
            curve = self._curve(np.maximum(goals - taken, 0))
            factors[:, taken, 0] = self._on_curve @ curve + (leans * curve[:leaning]).sum(axis=1)
            factors[:, taken, 1:] = curve[:leaning]
        return factors.reshape(len(leans), -1, len(goals))

    def after_each_kind(self, factors: Array) -> Array:
        """By door, kind and deck: the worth once a tile of that kind is gone too."""
        worth: Array = self._by_kind @ factors
        return worth


def _looking_ahead(
    layer: Layer, layers: Layers, fit: _Fit | None, left: Array, drawn: Array
) -> tuple[Array, Array]:
    """By door and deck: its worth before the tile is seen, and with the tile that comes."""
    share = left / left[:, 0].sum()
    wins, goes_on = layer.wins.astype(_REAL), layer.goes_on.astype(_REAL)
    worth, met = wins @ share, wins.take(drawn, axis=1)
    if fit:
        chooser, factors = ExitChooser(layer, layers.exits), fit.factors(left)
        onward = np.empty_like(met)
        for some in batches(len(drawn), layer):
            best = chooser.best(fit.after_each_kind(factors[:, :, some]))
            decks = best.shape[2]
            cells = drawn[some] * decks + np.arange(decks)
            onward[:, some] = best.reshape(len(best), -1).take(cells, axis=1)
            best *= share[:, some]
            worth[:, some] += (goes_on[:, None, :] @ best)[:, 0]
        met += goes_on.take(drawn, axis=1) * onward
    return worth, met


class _Ends(NamedTuple):
    """By door and shuffle."""

    expected: Array
    """What the honest party goes by. It depends only on the tiles that are gone."""
    honest: Array
    foreseeing: Array


def _stepped_back(
    layer: Layer, ahead: _Ends | None, drawn: Array, worth: Array, met: Array
) -> _Ends:
    gain = layer.wins.astype(_REAL).take(drawn, axis=1) - (met - worth)
    if ahead is None:
        return _Ends(worth.copy(), gain, gain)
    first, *others = (layer.doors * len(drawn)).take(drawn, axis=2) + np.arange(len(drawn))
    picked, hoped, foreseen = first, ahead.expected.take(first), ahead.foreseeing.take(first)
    for cells in others:
        hope = ahead.expected.take(cells)
        picked = picked + (cells - picked) * (hope > hoped)
        np.maximum(hoped, hope, out=hoped)
        np.maximum(foreseen, ahead.foreseeing.take(cells), out=foreseen)
    goes_on = layer.goes_on.astype(_REAL).take(drawn, axis=1)
    honest = gain + goes_on * ahead.honest.take(picked)
    return _Ends(worth.copy(), honest, gain + goes_on * foreseen)
