"""The exact chance, worked backwards over every set of tiles that could be gone."""

import numpy as np

from lu_lang import progress
from lu_lang.analysis.exploration.chances.layers import (
    Array,
    Layers,
    Stepper,
    doors_beyond,
    worth_of_opening,
)

_BLOCK_CELLS = 200_000
_NUMBERING_COST = 4


def exact_work(layers: Layers) -> tuple[float, float]:
    """How many cells `exact_chance` would work out, and the most that it would hold for a move."""
    decks = _Decks(layers).sizes
    doors = np.array([layer.doors for layer in layers.moves])
    weighed = np.append(doors[:-1], 0) + _NUMBERING_COST
    return float(decks @ weighed * len(layers.copies)), float((decks * doors).max())


def exact_chance(layers: Layers, hopeful: bool) -> float:
    decks, kinds = _Decks(layers), len(layers.copies)
    tiles = int(layers.copies.sum())
    ahead = None
    for gone, layer in reversed(list(enumerate(layers.moves))):
        count, stepper = int(decks.sizes[gone]), Stepper(layer, kinds, np.float64)
        worth = np.empty((layer.doors, count))
        block = max(1, _BLOCK_CELLS // kinds)
        if ahead is None:
            last = stepper.onward(np.zeros((doors_beyond(layer), kinds, 1)), hopeful)
            stepper.wins += last[..., 0]
        for start in range(0, count, block):
            progress.pulse()
            numbers = np.arange(start, min(count, start + block))
            left, after = decks.described(numbers, gone, ahead is not None)
            left /= tiles - gone
            here = worth[:, start : start + block]
            here[:] = stepper.wins @ left
            if ahead is None:
                continue
            for some in stepper.batches(len(numbers)):
                onward = stepper.onward(ahead.take(after[:, some], axis=1, mode="clip"), hopeful)
                here[:, some] += np.einsum("dkn,kn->dn", onward, left[:, some])
        ahead = worth
    assert ahead is not None
    return worth_of_opening(layers, ahead[:, 0], hopeful)


class _Decks:
    """Numbers the sets of tiles of each size from 0, with no gaps, so that none is looked up.

    They are in order of how many tiles of the last kind they hold, then of the one before.
    """

    def __init__(self, layers: Layers) -> None:
        self._copies = layers.copies.tolist()
        turns = len(layers.moves)
        self._before: list[Array] = []
        """By kind, a count c and a size: the sets of the kinds so far with fewer than c of it."""
        ways = np.zeros(turns + 1)
        ways[0] = 1
        for copies in self._copies:
            before = np.zeros((min(copies, turns) + 2, turns + 1))
            for count in range(len(before) - 1):
                before[count + 1, count:] = ways[: turns + 1 - count]
            self._before.append(np.minimum(before.cumsum(axis=0), 2.0**53).astype(np.int64))
            ways = self._before[-1][-1] * 1.0
        self.sizes = ways[:turns]

    def described(self, numbers: Array, gone: int, look_ahead: bool) -> tuple[Array, Array]:
        """By kind and set: the tiles left, and the number of the set with one more gone."""
        left = np.empty((len(self._copies), len(numbers)))
        after = np.empty(left.shape, dtype=np.int64)
        size = np.full(len(numbers), gone)
        later = np.zeros_like(numbers)
        for kind in reversed(range(len(left))):
            before, copies = self._before[kind], self._copies[kind]
            count = (numbers >= before[1].take(size)).astype(np.int64)
            for more in range(2, min(copies, gone) + 1):
                count += numbers >= before[more].take(size)
            cell = count * before.shape[1] + size
            cells = before.ravel()
            numbers = numbers - cells.take(cell)
            if look_ahead:
                after[kind] = numbers + cells[before.shape[1] + 1 :].take(cell) + later
                later += cells[1:].take(cell)
            left[kind] = copies - count
            size -= count
        return left, after
