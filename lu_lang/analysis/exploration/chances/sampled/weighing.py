"""What the forecast expects of a room's exits, from the worth of each tile that may lie beyond."""

from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.backwards import gathered
from lu_lang.analysis.exploration.chances.sampled.course import Course

_CELLS_AT_ONCE = 65_000
"""So few stay in the processor's cache."""


class Doors(NamedTuple):
    """Of one way to leave a room. Each is by task and level of sight first."""

    beyond: Array
    """By the Darkness at the door, and the next move's column."""
    blind: Array
    """By the Darkness at the door, and anchor."""
    seen: Array
    """By pattern of exits, place and anchor, once the next tile is known."""


class Luck(NamedTuple):
    """Worths of some shuffles' next tiles, less what the tiles left let expect."""

    blind: Array
    """For a party that doesn't see them, by the Darkness at its door."""
    seen: Array
    """For one that does, by that of its room."""


class Weigher:
    """Sums over the next move's columns, for the anchors and then for some shuffles."""

    def __init__(self, course: Course, weights: Array, kinds: Array) -> None:
        """`weights` is by task, column and sum. `kinds` has the tile that each shuffle leaves."""
        self._patterns = patterns = course.tiles.patterns
        self._has_looks, self._weights = course.sights.can_look.any(), weights
        self._anchors = anchors = weights.shape[2] - len(kinds)
        self._weights_by_pattern: list[Array] = []
        self._cells, start = np.zeros((len(course.tiles.depths), len(kinds)), int), 0
        for pattern in range(patterns.count) if self._has_looks else ():
            (own,) = np.nonzero(patterns.of_kind[kinds] == pattern)
            sums = [*range(anchors), *(anchors + own)]
            self._weights_by_pattern.append(weights.take(sums, axis=2))
            cells = patterns.places[kinds[own]].T * len(sums) + np.arange(anchors, len(sums))
            self._cells[:, own] = start + cells
            start += patterns.length * len(sums)

    def weighed(self, beyond: Array) -> tuple[Doors, Luck]:
        blind, blind_luck = np.split(_summed(beyond, self._weights), [self._anchors], axis=3)
        seen, seen_luck = np.zeros(0), np.zeros(0)
        if self._has_looks:
            step = max(1, _CELLS_AT_ONCE // beyond[0].size)
            blocks = [
                self._seen(beyond, slice(at, at + step)) for at in range(0, len(beyond), step)
            ]
            sums = [np.concatenate(it) for it in zip(*blocks, strict=True)]
            seen = np.stack([it[..., : self._anchors] for it in sums], axis=2)
            seen_luck = gathered(sums, self._cells)
        return Doors(beyond, blind.copy(), seen), Luck(blind_luck, seen_luck)

    def _seen(self, beyond: Array, tasks: slice) -> list[Array]:
        """By pattern of exits, with the best one for each tile."""
        weights = (it[tasks] for it in self._weights_by_pattern)
        return [*map(_summed, self._patterns.best(beyond[tasks]), weights)]


def _summed(worths: Array, weights: Array) -> Array:
    found: Array = worths.reshape(len(worths), -1, worths.shape[3]) @ weights
    return found.reshape(*worths.shape[:3], -1)
