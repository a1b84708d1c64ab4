"""A guess at the worth of every place, from a deck that only remembers its fitting tiles.

It is worked out for a few numbers of fitting tiles gone, the *anchors*, and is taken to run
straight between them. A column is a kind of tile at an anchor.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lu_lang import progress
from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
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
            weigher = _Weigher(course, weights, shuffles.kinds[move, :count])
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


class _Weigher:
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
            sums = [*map(_summed, self._patterns.best(beyond), self._weights_by_pattern)]
            seen = np.stack([it[..., : self._anchors] for it in sums], axis=2)
            seen_luck = gathered(sums, self._cells)
        return Doors(beyond, blind.copy(), seen), Luck(blind_luck, seen_luck)


def _summed(worths: Array, weights: Array) -> Array:
    found: Array = worths.reshape(len(worths), -1, worths.shape[3]) @ weights
    return found.reshape(*worths.shape[:3], -1)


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
