"""The best of a tile's exits, for every kind of tile at once.

Exits of -1 and +1 offer at one Darkness what exits of 0 and +2 offer a step lighter. So the best is
found once for each *pattern* of gaps, along a scale that is padded at both ends.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array


class ExitPatterns:
    def __init__(self, exits: Sequence[Sequence[int]], depths: int) -> None:
        """`exits` is by kind of tile."""
        ways = [np.unique(np.clip(it, -depths, depths)) for it in exits]
        gaps = [tuple((it - it[0]).tolist()) for it in ways]
        self._gaps = list(dict.fromkeys(gaps))
        self.of_kind = np.array([*map(self._gaps.index, gaps)])
        lightest = np.array([it[0] for it in ways])
        self.places: Array = (lightest - lightest.min())[:, None] + np.arange(depths)
        """By kind and Darkness: where it is along the padded scale."""
        self.count, self.length = len(self._gaps), self.places.max() + 1
        widest = max(it[-1] for it in gaps)
        self._padded = (lightest.min() + np.arange(self.length + widest)).clip(0, depths - 1)

    def best(self, worth: Array) -> Iterator[Array]:
        """For each pattern. The third axis is the Darkness at the door, and then the place."""
        padded = worth.take(self._padded, axis=2)
        found: dict[tuple[int, ...], Array] = {(0,): padded[:, :, : self.length]}
        for gaps in self._gaps:
            for count, gap in enumerate(gaps[1:], 1):
                if gaps[: count + 1] not in found:
                    last = padded[:, :, gap : gap + self.length]
                    found[gaps[: count + 1]] = np.maximum(found[gaps[:count]], last)
            yield found[gaps]
