"""The high end: a party that knows the order of the tiles, and pays for its luck with them.

A column is a shuffle, in which each goal has one party that has just drawn its quest.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.anchors import Shuffles
from lu_lang.analysis.exploration.chances.sampled.backwards import (
    Turn,
    after_a_look,
    at_doors,
    gathered,
)
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL
from lu_lang.analysis.exploration.chances.sampled.finds import Finds
from lu_lang.analysis.exploration.chances.sampled.forecast import Forecast
from lu_lang.analysis.exploration.chances.sampled.nodes import UNFOLLOWED, Node
from lu_lang.analysis.exploration.chances.sampled.parties import Drawn
from lu_lang.analysis.exploration.chances.sampled.tasks import Tasks
from lu_lang.analysis.exploration.chances.sampled.weighing import Luck


class _Leaving(NamedTuple):
    worth: Array
    seen: Array
    luck: Array
    """The last two are for a party that has looked, and has yet to pay for what it saw."""


class Hindsight:
    def __init__(self, forecast: Forecast, tasks: Tasks, shuffles: Shuffles, drawn: Drawn) -> None:
        self._forecast, self._shuffles, self._drawn = forecast, shuffles, drawn
        self.course, self.tasks, parties = forecast.course, tasks, drawn.parties
        self._count = len(parties) // len(tasks.aims)
        self.kinds = shuffles.kinds[:, : self._count]
        self.finds = Finds(self.course, parties, self.kinds)
        self.party_of = tasks.aim_of[:, None] * self._count + np.arange(self._count)
        """By task and column, as are the next two."""
        self.drawn_on, self.deadlines = parties.move[self.party_of], parties.deadline[self.party_of]
        self._counted = forecast.tasks.counted(tasks)

    def worths(self) -> Array:
        """Of each party. The forecast is worked out on the way, as its luck needs the same sums."""
        course, parties, starts = self.course, self._drawn.parties, self._drawn.by_room()
        found = np.zeros(len(parties))
        beyond: dict[n.Leave | None, Array] = {}
        for move in reversed(range(course.moves + 1)):
            lucks = self._forecast.step_back(move, self._shuffles, self._count)
            leaving = {it: self._leaving(move, it, beyond[it], lucks[it]) for it in lucks}
            turns = {}
            for room in course.roots(move):
                columns = np.flatnonzero(course.tiles.room_of[self.kinds[move]] == room)
                if len(columns):
                    turns[room] = _KnownTurn(self, move, columns, leaving)
                for node, who in starts.get((move, room), {}).items():
                    column = np.searchsorted(columns, parties.shuffle[who])
                    where = parties.task[who], parties.hoped[who], parties.darkness[who], column
                    found[who] = turns[room].of(node)[where]
            beyond = at_doors(course, move, self.kinds[move], turns)
        return found

    def _leaving(self, move: int, leave: n.Leave, beyond: Array, luck: Luck) -> _Leaving:
        columns = np.arange(self._count)
        doors = self.course.tiles.doors[self.kinds[move]].T * self._count + columns
        left = (self.deadlines - leave.marker).clip(0, self._counted.shape[1] - 1)
        guesses = np.take_along_axis(self._counted, left, axis=1)

        def by_task(guessed: Array) -> Array:
            found: Array = guessed[guesses[:, 0]]
            for task in np.flatnonzero(np.ptp(guesses, axis=1)):
                found[task] = guessed[guesses[task], :, :, columns].transpose(1, 2, 0)
            return found

        def by_the_best_exit(worth: Array) -> Array:
            return reduce(np.maximum, [gathered([worth], door) for door in doors])

        blind = by_the_best_exit(beyond - by_task(luck.blind))
        if not self.course.sights.can_look.any():
            return _Leaving(blind, blind, blind)
        seen, seen_luck = by_the_best_exit(beyond), by_task(luck.seen)
        return _Leaving(_looking_or_not(self.course, blind, seen - seen_luck), seen, seen_luck)


def _looking_or_not(course: Course, blind: Array, seen: Array) -> Array:
    looked = after_a_look(course, seen)
    cannot, free = ~course.sights.can_look, course.sights.looks_freely
    worth: Array = np.maximum(blind, looked)
    worth[:, cannot], worth[:, free] = blind[:, cannot], looked[:, free]
    return worth


class _KnownTurn(Turn):
    """What isn't followed goes as well as it can."""

    def __init__(
        self,
        whole: Hindsight,
        move: int,
        columns: Array,
        leaving: Mapping[n.Leave, _Leaving],
        has_looked: bool = False,
    ) -> None:
        super().__init__(whole.course, whole.tasks, whole.kinds[move, columns])
        self._whole, self._move, self._columns, self._leaving = whole, move, columns, leaving
        self._may_look = not has_looked and whole.course.sights.can_look.any()
        self._has_looked = has_looked

    def work_out(self, node: Node) -> Array:
        whole, columns = self._whole, self._columns
        match node:
            case n.Ending():
                return self.always(node.high)
            case n.Leave() if node in self._leaving:
                unseen, seen, _ = self._leaving[node]
                return (seen if self._has_looked else unseen).take(columns, axis=3)
            case n.Leave():
                return self.of(self.course.out_of_tiles)
            case n.Choice() | n.Another():
                return self._looking_first(node, self.picked(np.maximum, node.onward))
            case n.Meeting():
                ways = zip(node.is_open[..., None], node.onward, strict=True)
                return reduce(np.maximum, [np.where(at, self.of(it), -np.inf) for at, it in ways])
            case n.Due():
                in_time = node.marker < whole.deadlines[:, None, None, columns]
                worth: Array = self.of(node.onward[0]) * in_time.astype(REAL)
                return worth
            case n.Test():
                counts = (whole.drawn_on < self._move) & (node.marker <= whole.deadlines)
                holds = self.holds(node) & counts[:, None, columns]
                return self.tested(node, holds, self.of(node.onward[0]))
        return super().work_out(node)

    def _looking_first(self, stop: Node, worth: Array) -> Array:
        """At a stop, a party may look before it picks which other card to use."""
        leave = stop.onward[0]
        if not (self._may_look and isinstance(leave, n.Leave) and leave in self._leaving):
            return worth
        luck = self._leaving[leave].luck.take(self._columns, axis=3)
        return _looking_or_not(self.course, worth, self._after_looking.of(stop) - luck)

    @cached_property
    def _after_looking(self) -> Turn:
        return _KnownTurn(self._whole, self._move, self._columns, self._leaving, has_looked=True)

    def chance_to_find(self, find: n.Find, cards: Array, depths: slice) -> Array:
        chance = self._whole.finds.at_most(self._move, find, cards, depths)
        by_task = chance.take(self._whole.party_of[:, self._columns], axis=1).swapaxes(0, 1)
        found: Array = np.minimum(1, by_task[:, None] * self._picking, order="C")
        return found

    @cached_property
    def _picking(self) -> Array:
        """A party that sees the first treasure behind each exit has that many more to pick from."""
        tiles, whole = self.course.tiles, self._whole
        more = tiles.exit_counts[whole.kinds[self._move - 1, self._columns]] - 1
        draws = whole.finds.draws[self._move, whole.party_of[0, self._columns]]
        sees = self.course.sights.sees_treasure[:, None, None]
        factor: Array = (1 + sees * more / np.maximum(1, draws)).astype(REAL)
        return factor

    def ways_of(self, find: n.Find) -> Iterable[tuple[Array, Node]]:
        withheld = np.flatnonzero(find.is_withheld)
        return [*find.ways, *[(withheld, UNFOLLOWED)] * bool(len(withheld))]

    def gain(self, found: Array, otherwise: Array) -> Array:
        """A card that harms might not come."""
        gain: Array = np.maximum(found - otherwise, 0)
        return gain
