"""A guess at the worth of every place, with a deck that only remembers its `anchors`."""

from collections.abc import Mapping, Sequence

import numpy as np

from lu_lang import progress
from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.anchors import Anchors, Shuffles
from lu_lang.analysis.exploration.chances.sampled.backwards import (
    Turn,
    after_a_look,
    at_doors,
    gathered,
)
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL
from lu_lang.analysis.exploration.chances.sampled.finds import Expected
from lu_lang.analysis.exploration.chances.sampled.nodes import Node
from lu_lang.analysis.exploration.chances.sampled.tasks import Aim, Tasks
from lu_lang.analysis.exploration.chances.sampled.weighing import Doors, Luck, Weigher


class Forecast:
    def __init__(
        self, course: Course, aims: Sequence[Aim], anchors: Anchors, finds: Expected, keeps: bool
    ) -> None:
        """Unless it `keeps` the worths within each turn, it holds those of one move at a time."""
        self.course, self.tasks = course, Tasks(course, aims, counting=True)
        self.anchors, self.finds = anchors, finds
        self.doors: dict[tuple[int, n.Leave], Doors] = {}
        self._keeps, self._kept = keeps, dict[int, Mapping[int, Turn]]()
        tiles = course.tiles
        self._place = (np.tril(tiles.room_of[:, None] == tiles.room_of, -1)).sum(axis=1)
        """Of each kind, among those of its room."""
        self._kinds, anchor = np.divmod(np.arange(len(tiles.kinds) * anchors.count), anchors.count)
        places = tiles.patterns.of_kind * tiles.patterns.length + tiles.patterns.places.T
        self._cells = places[:, self._kinds] * anchors.count + anchor
        """By Darkness and column: where it is among patterns, places and anchors."""
        self._beyond: dict[n.Leave | None, Array] = {}

    def worth(self, move: int, room: int, node: Node, *where: Array) -> Array:
        """From each party's task, level of sight, Darkness, kind of tile and weights.

        The levels may have one more axis in front, and then so has the answer.
        """
        tasks, levels, darkness, kinds, weights = where
        if isinstance(node, n.Ending):
            return np.full(levels.shape, node.low, REAL)
        worths = self._turns(move)[room].of(node)
        by_kind = worths.reshape(*worths.shape[:3], -1, self.anchors.count)
        found: Array = np.vecdot(by_kind[tasks, levels, darkness, self._place[kinds]], weights)
        return found

    def step_back(self, move: int, shuffles: Shuffles, count: int = 0) -> dict[n.Leave, Luck]:
        """Works a move out, once the later ones are. Gives the luck of the first few shuffles."""
        progress.pulse()
        course, lucks = self.course, {}
        if move < course.moves:
            both = [self.anchors.usual(move), shuffles.luck(move, count)]
            weights = np.concatenate(both, axis=1)[self.tasks.aim_of].swapaxes(1, 2)
            weigher = Weigher(course, weights, shuffles.kinds[move, :count])
            for leave in course.leaves[move]:
                self.doors[move, leave], lucks[leave] = weigher.weighed(self._beyond[leave])
        self._beyond = at_doors(course, move, self._kinds, self._turns(move))
        return lucks

    def _turns(self, move: int) -> Mapping[int, Turn]:
        """By room."""
        if move not in self._kept:
            if not self._keeps:
                self._kept.clear()
            self._kept[move] = self._new_turns(move)
        return self._kept[move]

    def _new_turns(self, move: int) -> Mapping[int, Turn]:
        course, turns = self.course, {}
        leaves = course.leaves[move] if move < course.moves else ()
        leaving = {leave: self._leaving(self.doors[move, leave]) for leave in leaves}
        for room in course.roots(move):
            columns = course.tiles.room_of[self._kinds] == room
            turn = turns[room] = _GuessedTurn(self, move, self._kinds[columns])
            cells = self._cells[:, columns]
            turn.worths = {leave: gathered([worth], cells) for leave, worth in leaving.items()}
        return turns

    def _leaving(self, doors: Doors) -> Array:
        """By pattern of exits, place and anchor."""
        worth = np.stack([*self.course.tiles.patterns.best(doors.blind)], axis=2)
        if len(able := np.flatnonzero(self.course.sights.can_look)):
            looked = after_a_look(self.course, doors.seen)
            worth[:, able] = np.maximum(worth[:, able], looked[:, able])
        return worth


class _GuessedTurn(Turn):
    """What isn't followed goes badly, as the party that follows the forecast must expect."""

    def __init__(self, forecast: Forecast, move: int, kinds: Array) -> None:
        super().__init__(forecast.course, forecast.tasks, kinds)
        self._finds, self._move = forecast.finds, move

    def work_out(self, node: Node) -> Array:
        match node:
            case n.Ending():
                return self.always(node.low)
            case n.Leave():
                return self.always(self.course.out_of_tiles.low)
            case n.Choice():
                return self.picked(np.maximum if node.is_the_partys else np.minimum, node.onward)
            case n.Another():
                return self.picked(np.maximum, node.onward)
            case n.Shift():
                return self._after(node.turns, super().work_out(node))
            case n.Test():
                return self.tested(node, self.holds(node), self._after(1, self.of(node.onward[0])))
        return super().work_out(node)

    def _after(self, turns: int, worth: Array) -> Array:
        if not (turns and any(task.tries for task in self.tasks.all)):
            return worth
        later, too_late = self.tasks.after(turns)
        worth = worth.take(later, axis=0)
        worth[too_late] = 0
        return worth

    def chance_to_find(self, find: n.Find, cards: Array, depths: slice) -> Array:
        return self._finds(self._move, find, cards, depths)[:, None].repeat(len(self.kinds), axis=1)

    def gain(self, found: Array, otherwise: Array) -> Array:
        return found - otherwise
