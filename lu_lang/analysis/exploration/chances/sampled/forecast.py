"""A guess at the worth of every place, from a deck that only remembers its fitting tiles.

It is worked out for a few numbers of fitting tiles gone, the *anchors*, and is taken to run
straight between them. A column is a kind of tile at an anchor.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.backwards import Turn, after_a_look, at_doors
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL
from lu_lang.analysis.exploration.chances.sampled.finds import Finds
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
        return weights.reshape(*gone.shape, -1)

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
        left = self._copies - (self.kinds[1 : move + 1, :count, None] == kinds).sum(axis=0)
        surprise = (self.kinds[move + 1, :count, None] == kinds) - left / left[0].sum()
        return self._anchors.next_columns(move, self.gone[:, move, :count], surprise.astype(REAL))


class Doors(NamedTuple):
    """Of one way to leave a room."""

    beyond: Array
    """By task, Darkness at the door, level of sight and the next move's column."""
    blind: Array
    """By task, anchor, Darkness at the door and level of sight."""
    seen: Array
    """By set of exits and then the same, for the room's Darkness, once the next tile is known."""


class Forecast:
    def __init__(self, course: Course, aims: Sequence[Aim], anchors: Anchors, finds: Finds) -> None:
        """It expects treasure as soon as the parties of `finds` might, on average."""
        self.course, self.tasks = course, Tasks(course, aims, counting=True)
        self.anchors, self.finds = anchors, finds
        self.doors: dict[tuple[int, n.Leave], Doors] = {}
        self._worths: dict[tuple[int, int], Mapping[Node, Array]] = {}
        room_of = course.tiles.room_of
        self._place = (np.tril(room_of[:, None] == room_of, -1)).sum(axis=1)
        """Of each kind, among those of its room."""
        self._beyond: dict[n.Leave | None, Array] = {}

    def worth(self, move: int, room: int, node: Node, *where: Array) -> Array:
        """By party and level of sight, from each one's task, kind of tile, Darkness and weights."""
        tasks, kinds, darkness, weights = where
        if isinstance(node, n.Ending):
            return np.full((len(tasks), self.course.sights.count), node.low, REAL)
        columns = self._place[kinds, None] * self.anchors.count + np.arange(self.anchors.count)
        worths = self._worths[move, room][node][tasks[:, None], :, columns, darkness[:, None]]
        found: Array = np.einsum("pas,pa->ps", worths, weights)
        return found

    def step_back(self, move: int, luck: Array, kinds: Array) -> dict[n.Leave, tuple[Array, Array]]:
        """Works a move out, once the later ones are. Gives the luck of some shuffles' next tiles.

        It is for a party that doesn't see them, by its door, and for one that does, by its room.
        """
        course, lucks, leaving = self.course, {}, {}
        for leave in course.leaves[move] if move < course.moves else ():
            self.doors[move, leave], lucks[leave] = self._at_doors(move, leave, luck, kinds)
            leaving[leave] = self._leaving(self.doors[move, leave])
        self._beyond = {}
        column_kinds = np.repeat(np.arange(len(course.tiles.kinds)), self.anchors.count)
        for room, roots in course.roots(move).items():
            columns = np.flatnonzero(course.tiles.room_of[column_kinds] == room)
            turn = _GuessedTurn(self, move, column_kinds[columns])
            turn.worths = {leave: worth.take(columns, axis=2) for leave, worth in leaving.items()}
            for last, root in roots.items():
                worth = at_doors(turn, root).transpose(0, 3, 1, 2)
                if last not in self._beyond:
                    self._beyond[last] = np.zeros((*worth.shape[:3], len(column_kinds)), REAL)
                self._beyond[last][..., columns] = worth
            self._worths[move, room] = turn.worths
        return lucks

    def _at_doors(
        self, move: int, leave: n.Leave, luck: Array, kinds: Array
    ) -> tuple[Doors, tuple[Array, Array]]:
        beyond, aims, count = self._beyond[leave], self.tasks.aim_of, self.anchors.count
        weights = np.concatenate([self.anchors.usual(move), luck], axis=1)[aims]
        blind = _weighed(weights, beyond)
        seen, seen_luck = [], np.empty_like(blind[:, count:])
        exit_sets = self.course.tiles.exit_set_of[kinds]
        for at, best in enumerate(self._best_exits(beyond)):
            shuffles = np.flatnonzero(exit_sets == at)
            found = _weighed(weights[:, [*range(count), *(count + shuffles)]], best)
            seen.append(found[:, :count])
            seen_luck[:, shuffles] = found[:, count:]
        return Doors(beyond, blind[:, :count].copy(), np.array(seen)), (blind[:, count:], seen_luck)

    def _best_exits(self, beyond: Array) -> Iterator[Array]:
        """For each set of exits, with the best one for each tile."""
        tiles = self.course.tiles
        if self.course.sights.count > 1:
            by_exit = [beyond.take(darkness, axis=1) for darkness in tiles.beyond]
            for exits in tiles.exit_sets:
                yield reduce(np.maximum, [by_exit[at] for at in exits])

    def _leaving(self, doors: Doors) -> Array:
        tiles = self.course.tiles
        by_exit = doors.blind.transpose(0, 3, 1, 2)[..., tiles.beyond].transpose(3, 0, 1, 2, 4)
        worth = np.stack([reduce(np.maximum, by_exit[it]) for it in tiles.exit_sets], axis=2)
        if len(doors.seen):
            seen = doors.seen.transpose(1, 4, 0, 2, 3)
            worth = np.maximum(worth, after_a_look(self.course, seen))
        worth = worth.take(tiles.exit_set_of, axis=2)
        found: Array = worth.reshape(*worth.shape[:2], -1, worth.shape[-1])
        return found


def _weighed(weights: Array, worths: Array) -> Array:
    """Over the columns, which are the last axis of both."""
    tasks, depths, sights, columns = worths.shape
    found: Array = weights @ worths.reshape(tasks, -1, columns).swapaxes(1, 2)
    return found.reshape(tasks, -1, depths, sights)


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
                holds = self.tasks.holds(node)[:, self.kinds]
                return self.tested(node, holds, self._after(1, self.of(node.onward[0])))
        return super().work_out(node)

    def _after(self, turns: int, worth: Array) -> Array:
        if not (turns and any(task.tries for task in self.tasks.all)):
            return worth
        later, too_late = self.tasks.after(turns)
        worth = worth.take(later, axis=0)
        worth[too_late] = 0
        return worth

    def chance_to_find(self, find: n.Find, cards: Array) -> Array:
        return np.tile(self._finds.usual(self._move, find, cards), (len(self.kinds), 1))

    def gain(self, found: Array, otherwise: Array) -> Array:
        return found - otherwise
