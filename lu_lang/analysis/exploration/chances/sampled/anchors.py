"""A deck that only remembers how many of its fitting tiles are gone.

It is worked out for a few such numbers, the *anchors*, and is taken to run straight between them.
A column is a kind of tile at an anchor.
"""

from functools import cache

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL

_SPREAD = 3.5
"""How many standard deviations the anchors cover."""
_BEYOND = 1
"""How far past the outer anchors a worth keeps its slope, in gaps."""


class Anchors:
    def __init__(self, course: Course, fits: Array, count: int) -> None:
        """`fits` is by aim and kind of tile."""
        self._copies, self.count = course.tiles.copies, count
        self.fits: Array = fits & (self._copies > 0)
        self._fitting, self._size = fits @ self._copies, max(1, self._copies.sum())
        self.weights = cache(self._weights)

    def _places(self, move: int) -> tuple[Array, Array]:
        """By aim: the first anchor, and the gap to the next."""
        share = self._fitting / self._size
        spread = np.sqrt(move * share * (1 - share) * (1 - move / self._size))
        gap = np.maximum(1, np.round(_SPREAD * spread / self.count))
        first = np.maximum(0, np.round(move * share - gap * (self.count - 1) / 2))
        return first.astype(int), gap.astype(int)

    def _weights(self, move: int) -> Array:
        """By aim, the number of fitting tiles gone, and anchor."""
        first, gap = self._places(move)
        at = (np.arange(move + 1) - first[:, None]) / gap[:, None]
        at = at.clip(-_BEYOND, self.count - 1 + _BEYOND)[..., None] * (self.count > 1)
        below, anchors = np.floor(at).clip(0, max(0, self.count - 2)), np.arange(self.count)
        weights = (anchors == below) * (1 - at + below) + (anchors == below + 1) * (at - below)
        found: Array = weights.astype(REAL)
        return found

    def next_columns(self, move: int, gone: Array, shares: Array) -> Array:
        """By aim, deck and column of the next move: its weight, given each kind's share."""
        aims, after = np.arange(len(gone))[:, None], self.weights(move + 1)
        same, more = (after[aims, np.minimum(gone + it, move + 1)] for it in (0, 1))
        fitting = shares * self.fits[:, None]
        weights: Array = np.stack([shares - fitting, fitting], 3) @ np.stack([same, more], 2)
        return weights.reshape(*gone.shape, len(self._copies) * self.count)

    def usual(self, move: int) -> Array:
        """`next_columns` for the anchors themselves."""
        first, gap = self._places(move)
        gone = first[:, None] + gap[:, None] * np.arange(self.count)
        left, fitting = self._size - move, self._fitting[:, None]
        fit = np.clip(fitting - gone, np.maximum(0, fitting - move), left) / left
        each = fit / np.maximum(1, fitting), (1 - fit) / np.maximum(1, self._size - fitting)
        shares = np.where(self.fits[:, None], each[0][..., None], each[1][..., None]) * self._copies
        return self.next_columns(move, gone, shares.astype(REAL))


class Shuffles:
    """Orders of the tiles, as the forecast sees them."""

    def __init__(self, kinds: Array, course: Course, anchors: Anchors) -> None:
        self.kinds, self._copies, self._anchors = kinds, course.tiles.copies, anchors
        self.gone = anchors.fits[:, kinds].cumsum(axis=1)
        """By aim, move and shuffle: how many fitting tiles."""

    def weights(self, move: int, aims: Array, shuffles: Array) -> Array:
        found: Array = self._anchors.weights(move)[aims, self.gone[aims, move, shuffles]]
        return found

    def luck(self, move: int, count: int) -> Array:
        """By aim, shuffle and next column: its weight, less what the tiles left let expect."""
        kinds = np.arange(len(self._copies))
        cells = self.kinds[1 : move + 1, :count] + np.arange(count) * len(kinds)
        drawn = np.bincount(cells.ravel(), minlength=count * len(kinds))
        left = self._copies - drawn.reshape(count, len(kinds))
        share = left / (self._copies.sum() - move)
        surprise = (self.kinds[move + 1, :count, None] == kinds) - share
        return self._anchors.next_columns(move, self.gone[:, move, :count], surprise.astype(REAL))
