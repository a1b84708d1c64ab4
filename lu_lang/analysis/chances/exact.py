"""The exact chance, worked backwards over every set of tiles that could be gone."""

import numpy as np

from lu_lang.analysis.chances.layers import Array, ExitChooser, Layers, batches

_BLOCK_CELLS = 200_000
_NUMBERING_COST = 4


def exact_work(layers: Layers) -> tuple[float, float]:
    """How many cells `exact_chance` would work out, and the most that it would hold for a turn."""
    decks = _Decks(layers).sizes
    doors = np.array([len(layer.wins) for layer in layers.turns])
    weighed = np.append(doors[:-1], 0) + _NUMBERING_COST
    return float(decks @ weighed * len(layers.copies)), float((decks * doors).max())


def exact_chance(layers: Layers) -> float:
    decks = _Decks(layers)
    tiles = int(layers.copies.sum())
    ahead = None
    for gone, layer in reversed(list(enumerate(layers.turns))):
        count = int(decks.sizes[gone])
        worth = np.empty((len(layer.wins), count))
        chooser, goes_on = ExitChooser(layer, layers.exits), layer.goes_on[:, None, :]
        block = max(1, _BLOCK_CELLS // len(layers.copies))
        for start in range(0, count, block):
            numbers = np.arange(start, min(count, start + block))
            left, after = decks.described(numbers, gone, ahead is not None)
            left /= tiles - gone
            here = worth[:, start : start + block]
            here[:] = layer.wins @ left
            if ahead is not None:
                for some in batches(len(numbers), layer):
                    best = chooser.best(ahead.take(after[:, some], axis=1, mode="clip"))
                    best *= left[:, some]
                    here[:, some] += (goes_on @ best)[:, 0]
        ahead = worth
    assert ahead is not None
    return min(1.0, float(ahead.max()))


class _Decks:
    """Numbers the sets of tiles of each size from 0, with no gaps, so that none is looked up.

    They are in order of how many tiles of the last kind they hold, then of the one before.
    """

    def __init__(self, layers: Layers) -> None:
        self._copies = layers.copies.tolist()
        turns = len(layers.turns)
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
