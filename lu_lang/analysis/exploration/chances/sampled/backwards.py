"""Works a turn backwards. Worths are by task, level of sight, Darkness and column.

A column is one way that the tiles can lie. `forecast` and `hindsight` have different ones.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
        self.shape = len(tasks.all), course.sights.count, len(course.tiles.depths), len(kinds)
        self.worths: dict[Node, Array] = {}
        self._chances: dict[tuple[int, bytes], tuple[slice, Array]] = {}

    def of(self, node: Node) -> Array:
        if node not in self.worths:
            self.worths[node] = self.work_out(node)
        return self.worths[node]

    def work_out(self, node: Node) -> Array:
        match node:
            case n.Lot():
                ways = zip(
                    node.chances.swapaxes(1, 2).take(self.kinds, 2), node.onward, strict=True
                )
                shares = [self.of(it) * odds for odds, it in ways if it is not MISSED]
                worth: Array = reduce(np.add, shares)
                return worth
            case n.Shift():
                return self.of(node.onward[0]).take(node.darkness, axis=2)
            case n.Find():
                return self._finding(node)
            case _:
                return self.of(node.onward[0])

    def chance_to_find(self, find: n.Find, cards: Array, depths: slice) -> Array:
        """That the draw is one of the cards. It has the axes of a worth, of any length."""
        raise NotImplementedError

    def _chance(self, find: n.Find, cards: Array) -> tuple[slice, Array]:
        """With the Darkness that it is for. Elsewhere none of the cards match."""
        if (key := (find.ranges, cards.tobytes())) not in self._chances:
            (matching,) = np.nonzero(self.course.ranges[find.ranges][:, cards].any(axis=1))
            depths = slice(matching[0], matching[-1] + 1) if len(matching) else slice(0)
            self._chances[key] = depths, self.chance_to_find(find, cards, depths)
        return self._chances[key]

    def _finding(self, find: n.Find) -> Array:
        worth, sights = self.of(find.onward[0]).copy(), self.course.sights
        for glass, cards in sights.cards_by_glass.items():
            depths, chance = self._chance(find, cards)
            gain = worth[:, sights.hoped[:, glass], depths]
            gain -= worth[:, :, depths]
            gain *= chance
            worth[:, :, depths] += gain
        for cards, way in self.ways_of(find):
            depths, chance = self._chance(find, cards)
            gain = self.gain(self.of(way)[:, :, depths], worth[:, :, depths])
            gain *= chance
            worth[:, :, depths] += gain
        return worth

    def ways_of(self, find: n.Find) -> Iterable[tuple[Array, Node]]:
        return find.ways

    def gain(self, found: Array, otherwise: Array) -> Array:
        raise NotImplementedError

    def always(self, worth: float) -> Array:
        return np.broadcast_to(REAL(worth), self.shape)

    def picked(self, pick: Callable[[Array, Array], Array], ways: Iterable[Node]) -> Array:
        return reduce(pick, map(self.of, ways))

    def holds(self, test: n.Test) -> Array:
        """By task, Darkness and column."""
        return self.tasks.holds(test).swapaxes(1, 2).take(self.kinds, axis=2)

    def tested(self, test: n.Test, holds: Array, otherwise: Array) -> Array:
        worth: Array = np.where(holds[:, None], REAL(1), otherwise)
        for task in self.tasks.staged:
            later = self.tasks.next[task, test.darkness]
            met = otherwise[later, :, np.arange(len(later))].swapaxes(0, 1)
            np.copyto(worth[task], met, where=holds[task])
        return worth


def at_doors(
    course: Course, move: int, kinds: Array, turns: Mapping[int, Turn]
) -> dict[n.Leave | None, Array]:
    """By how the last move ended: the worths by the Darkness at the door, before the tile's shift.

    `kinds` is by column, and each room's turn has its own columns in that order.
    """
    tiles, roots = course.tiles, course.roots(move)
    cells, start = np.zeros((len(tiles.depths), len(kinds)), int), 0
    for room, turn in turns.items():
        own = tiles.shifted[turn.kinds].T * len(turn.kinds) + np.arange(len(turn.kinds))
        cells[:, tiles.room_of[kinds] == room] = start + own
        start += own.size
    return {
        last: gathered([turn.of(roots[room][last]) for room, turn in turns.items()], cells)
        for last in next(iter(roots.values()))
    }


def gathered(worths: Sequence[Array], cells: Array) -> Array:
    """The cells of Darkness and column are numbered row by row, through one worth after another."""
    flat = [worth.reshape(*worth.shape[:2], -1) for worth in worths]
    whole = np.concatenate(flat, axis=2) if flat[1:] else flat[0]
    return whole.take(cells, axis=2, mode="clip")  # That mode checks no bounds, and is quicker.


def after_a_look(course: Course, seen: Array) -> Array:
    """By the level of sight before it, from the worth by the level that is left."""
    flat = seen.reshape(*seen.shape[:2], -1)
    worth: Array = reduce(np.maximum, [glass @ flat for glass in course.sights.looking])
    return worth.reshape(seen.shape)
