"""Works a turn backwards. Worths are by task, level of sight, column and Darkness.

A column is one way that the tiles can lie. `forecast` and `hindsight` have different ones.
"""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL
from lu_lang.analysis.exploration.chances.sampled.nodes import MISSED, Node
from lu_lang.analysis.exploration.chances.sampled.tasks import Tasks


class Turn:
    """One move into one room, for the columns whose tile is such a room."""

    def __init__(self, course: Course, tasks: Tasks, kinds: Array) -> None:
        self.course, self.tasks, self.kinds = course, tasks, kinds
        self.shape = len(tasks.all), course.sights.count, len(kinds), len(course.tiles.depths)
        self.worths: dict[Node, Array] = {}
        self._chances: dict[tuple[int, bytes], Array] = {}

    def of(self, node: Node) -> Array:
        if node not in self.worths:
            self.worths[node] = self.work_out(node)
        return self.worths[node]

    def work_out(self, node: Node) -> Array:
        match node:
            case n.Lot():
                ways = zip(node.chances, node.onward, strict=True)
                shares = [self.of(it) * odds[self.kinds] for odds, it in ways if it is not MISSED]
                worth: Array = reduce(np.add, shares)
                return worth
            case n.Shift():
                return self.of(node.onward[0]).take(node.darkness, axis=3)
            case n.Find():
                return self._finding(node)
            case _:
                return self.of(node.onward[0])

    def chance_to_find(self, find: n.Find, cards: Array) -> Array:
        """That the draw is one of the cards. It has the axes of a worth, of any length."""
        raise NotImplementedError

    def _chance(self, find: n.Find, cards: Array) -> Array:
        if (key := (find.ranges, cards.tobytes())) not in self._chances:
            self._chances[key] = self.chance_to_find(find, cards)
        return self._chances[key]

    def _finding(self, find: n.Find) -> Array:
        nothing, sights = self.of(find.onward[0]), self.course.sights
        worth = nothing
        for level, cards in sights.cards_by_level.items():
            gain = worth.take(sights.hoped[:, level], axis=1)
            gain -= worth
            gain *= self._chance(find, cards)
            gain += worth
            worth = gain
        for cards, way in self.ways_of(find):
            worth = worth + self._chance(find, cards) * self.gain(self.of(way), worth)
        return worth

    def ways_of(self, find: n.Find) -> Iterable[tuple[Array, Node]]:
        return find.ways

    def gain(self, found: Array, otherwise: Array) -> Array:
        raise NotImplementedError

    def always(self, worth: float) -> Array:
        return np.broadcast_to(REAL(worth), self.shape)

    def picked(self, pick: Callable[[Array, Array], Array], ways: Iterable[Node]) -> Array:
        return reduce(pick, map(self.of, ways))

    def tested(self, test: n.Test, holds: Array, otherwise: Array) -> Array:
        """`holds` is by task, column and Darkness."""
        worth: Array = np.where(holds[:, None], REAL(1), otherwise)
        for task in self.tasks.staged:
            later = self.tasks.next[task, test.darkness]
            met = otherwise[later, :, :, np.arange(len(later))].transpose(1, 2, 0)
            np.copyto(worth[task], met, where=holds[task])
        return worth


def at_doors(turn: Turn, root: Node) -> Array:
    """By the Darkness at the door, before the tile's shift."""
    return at_darkness(turn.of(root), turn.course.tiles.shifted[turn.kinds])


def at_darkness(worth: Array, darkness: Array) -> Array:
    """`darkness` is by column, and has the Darkness that stands in for each."""
    columns, depths = darkness.shape
    cells = (np.arange(columns)[:, None] * depths + darkness).ravel()
    found: Array = worth.reshape(-1, columns * depths).take(cells, axis=1)
    return found.reshape(worth.shape)


def after_a_look(course: Course, seen: Array) -> Array:
    """By the level of sight before it, from the worth by the level that is left."""
    flat = seen.reshape(*seen.shape[:2], -1)
    worth: Array = course.sights.looking @ flat
    return worth.reshape(seen.shape)
