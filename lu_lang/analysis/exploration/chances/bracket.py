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

from lu_lang import progress
from lu_lang.analysis.exploration.chances.layers import (
    FIRST_ROOM,
    MET,
    Array,
    Block,
    Layer,
    Layers,
    Stepper,
    doors_beyond,
    worth_of_nodes,
    worth_of_opening,
)
from lu_lang.analysis.exploration.stepping.forks import Decider

CONFIDENCE = 0.99
_STANDARD_ERRORS = 3.3
"""Well beyond 99% for a bell curve, to allow for skew and for a second, closer look."""
_REAL = np.float32
_ROUNDING = 1e-5
_SHUFFLES = (400, 30_000)
_POWERS = 4
_RIDGE = 1e-4


class Ends(NamedTuple):
    """By door or node, and by shuffle."""

    expected: Array
    """What the honest party goes by. It depends only on the tiles that are gone."""
    honest: Array
    foreseeing: Array


def bracket(layers: Layers, work: float) -> tuple[float, float]:
    """Spends about `work` cells. The shuffles are seeded, so the answer is repeatable."""
    cells = sum(layer.doors * (len(layers.copies) + 16) for layer in layers.moves)
    shuffles = int(np.clip(work / cells, *_SHUFFLES))
    taught = min(shuffles // 2, 4000)
    drawn = _shuffled(layers.copies, len(layers.moves), shuffles)
    _, honest, foreseeing = _first_doors(layers, drawn, taught)
    low = honest.mean(axis=1, dtype=float) - margin(honest)
    high = foreseeing.mean(axis=1, dtype=float) + margin(foreseeing)
    return worth_of_opening(layers, low, False), worth_of_opening(layers, high, True)


def margin(samples: Array, standard_errors: float = _STANDARD_ERRORS) -> Array:
    """The last term allows for shuffles so rare that none came up."""
    count = samples.shape[-1]
    spread: Array = samples.std(axis=-1, dtype=float)
    unseen: Array = (np.ptp(samples, axis=-1) + 0.1) / count
    return spread * (standard_errors / sqrt(count)) + _ROUNDING + unseen


def _shuffled(copies: Array, moves: int, shuffles: int) -> Array:
    """The kind that is drawn, by move and shuffle."""
    random = np.random.default_rng(0)
    tiles = int(copies.sum())
    below = np.repeat(copies.cumsum().astype(np.int32)[:, None], shuffles, axis=1)
    drawn = np.empty((moves, shuffles), dtype=np.int64)
    for gone in range(moves):
        beyond = below > random.integers(tiles - gone, size=shuffles, dtype=np.int32)
        drawn[gone] = len(below) - beyond.sum(axis=0)
        below -= beyond
    return drawn


def _first_doors(layers: Layers, drawn: Array, taught: int) -> Ends:
    """The fit learns from the first shuffles, which the ends omit."""
    kinds, shuffles = len(layers.copies), drawn.shape[1]
    left = np.repeat(layers.copies[:, None], shuffles, axis=1).astype(_REAL)
    for taken in drawn[: len(layers.moves)]:
        left[taken, np.arange(shuffles)] -= 1
    steppers = [Stepper(layer, kinds, _REAL) for layer in layers.moves]
    goal = np.any([stepper.wins.any(axis=0) for stepper in steppers], axis=0)
    fit = None
    ahead = Ends(*np.zeros((3, doors_beyond(layers.moves[-1]), shuffles - taught), _REAL))
    for gone, layer in reversed(list(enumerate(layers.moves))):
        progress.pulse()
        left[drawn[gone], np.arange(shuffles)] += 1
        worth, met = _looking_ahead(layer, steppers[gone], fit, left, drawn[gone])
        luck = (met - worth)[:, taught:]
        ahead = _stepped(layer, ahead, drawn[gone, taught:], worth[:, taught:], luck)
        fit = _Fit(goal, left[:, :taught], worth[:, :taught]) if gone and layer.doors else None
    return ahead


class _Fit:
    """A curve in the number of goal tiles left, whose first terms lean on every other count."""

    def __init__(self, goal: Array, left: Array, worth: Array) -> None:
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
    layer: Layer, stepper: Stepper, fit: _Fit | None, left: Array, drawn: Array
) -> tuple[Array, Array]:
    """By door and deck: its worth before the tile is seen, and with the tile that comes."""
    share = left / left[:, 0].sum()
    worth, met = stepper.wins @ share, stepper.wins.take(drawn, axis=1)
    if fit and layer.doors:
        factors = fit.factors(left)
        for some in stepper.batches(len(drawn)):
            onward = stepper.onward(fit.after_each_kind(factors[:, :, some]), hopeful=True)
            decks = onward.shape[2]
            cells = drawn[some] * decks + np.arange(decks)
            met[:, some] += onward.reshape(len(onward), -1).take(cells, axis=1)
            worth[:, some] += np.einsum("dkn,kn->dn", onward, share[:, some])
    return worth, met


def _stepped(layer: Layer, ahead: Ends, drawn: Array, worth: Array, luck: Array) -> Ends:
    honest, foreseeing = -luck, -luck
    for block in layer.blocks:
        (shuffles,) = np.nonzero((drawn >= block.kinds.start) & (drawn < block.kinds.stop))
        kinds = drawn[shuffles] - block.kinds.start
        cells = block.doors.take(kinds, axis=2) * len(drawn) + shuffles
        nodes = _nodes(block, Ends(*(each.take(cells) for each in ahead)))
        roots = block.roots.take(kinds, axis=2) * len(kinds) + np.arange(len(kinds))
        shares, wins = block.shares.take(kinds, axis=2), block.wins.take(kinds, axis=1)
        honest[:, shuffles] += wins + (shares * nodes.honest.take(roots)).sum(axis=0)
        foreseeing[:, shuffles] += wins + (shares * nodes.foreseeing.take(roots)).sum(axis=0)
    return Ends(worth.copy(), honest, foreseeing)


def _nodes(block: Block, by_exit: Ends) -> Ends:
    expected = worth_of_nodes(block, by_exit.expected.max(axis=0), hopeful=True)
    foreseeing = worth_of_nodes(block, by_exit.foreseeing.max(axis=0), hopeful=True)
    honest = np.zeros_like(expected)
    first = FIRST_ROOM + by_exit.honest.shape[1]
    honest[MET], honest[FIRST_ROOM:first] = 1, _picked(by_exit.honest, by_exit.expected)
    for decider, branches, chances in block.levels:
        worths = honest[branches]
        if decider is Decider.CHANCE:
            found = np.einsum("bn,bn...->n...", chances, worths)
        else:
            is_chosen = decider is Decider.PARTY
            found = _picked(worths, expected[branches]) if is_chosen else worths.min(axis=0)
        honest[first : first + len(found)] = found
        first += len(found)
    return Ends(expected, honest, foreseeing)


def _picked(worths: Array, hopes: Array) -> Array:
    """Of each choice, the worth of the way that looks best."""
    picked, hoped = worths[0], hopes[0]
    for worth, hope in zip(worths[1:], hopes[1:], strict=True):
        picked, hoped = np.where(hope > hoped, worth, picked), np.maximum(hoped, hope)
    found: Array = picked
    return found
