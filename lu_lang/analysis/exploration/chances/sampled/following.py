"""The low end: parties that follow the forecast through real decks, and pay for their luck."""

from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.anchors import Shuffles
from lu_lang.analysis.exploration.chances.sampled.forecast import Forecast
from lu_lang.analysis.exploration.chances.sampled.nodes import MET, Node
from lu_lang.analysis.exploration.chances.sampled.parties import Drawn
from lu_lang.analysis.exploration.chances.sampled.tasks import DONE, Tasks
from lu_lang.analysis.exploration.chances.sampled.walks import (
    Draw,
    Moves,
    OtherQuests,
    Walk,
    by_way,
    picked_by_lot,
)


class Unseen(NamedTuple):
    """By party, before it has seen its next tile."""

    best_door: Array
    would_look: Array
    best_glass: Array
    """Its place in the hand."""
    worth_of_look: Array
    """Also by the level of sight that is left after it."""


class Following(Walk):
    def __init__(
        self,
        forecast: Forecast,
        tasks: Tasks,
        shuffles: Shuffles,
        drawn: Drawn,
        others: OtherQuests,
        random: np.random.Generator,
    ) -> None:
        parties = drawn.parties[np.arange(len(drawn.parties))]
        parties.weight[:] = 1
        super().__init__(forecast.course, shuffles.kinds, parties, others, random)
        self._forecast, self._tasks, self._shuffles, self._drawn = forecast, tasks, shuffles, drawn
        self._counted = forecast.tasks.counted(tasks)
        self._worths = np.zeros(len(parties))
        self._luck = -1, np.zeros(0)

    def worths(self) -> Array:
        self.run(self._drawn.by_room())
        return self._worths

    # What a party chooses. None of it reads a tile or a card that the party hasn't seen.

    def best_ways(self, choice: n.Choice, who: Array) -> Array:
        """What isn't followed goes as badly as it can."""
        worths = np.array([self._hope(way, who) for way in choice.onward])
        ways: Array = worths.argmax(axis=0) if choice.is_the_partys else worths.argmin(axis=0)
        return ways

    def unseen_doors(self, leave: n.Leave, who: Array) -> Unseen:
        parties, tiles, kinds = self.parties, self.course.tiles, self.kinds_of(who)
        guess, (tasks, weights) = self._forecast.doors[self.move, leave], self._guess(who)
        doors, sight = tiles.doors[kinds, parties.darkness[who]], parties.sight[who]
        blind = np.vecdot(guess.blind[tasks, sight, doors.T], weights)
        best = doors[np.arange(len(who)), blind.argmax(axis=0)]
        if not len(guess.seen):
            return Unseen(best, np.zeros(len(who), bool), np.zeros(len(who), int), guess.seen)
        patterns, sights = tiles.patterns, self.course.sights
        where = patterns.of_kind[kinds], patterns.places[kinds, parties.darkness[who]]
        seen = np.vecdot(guess.seen[tasks, :, *where], weights[:, None])
        looks = (sights.looking[:, sight] * seen).sum(axis=2)
        is_worth_it = (looks.max(axis=0) > blind.max(axis=0)) | sights.looks_freely[sight]
        return Unseen(best, is_worth_it & sights.can_look[sight], looks.argmax(axis=0), seen)

    def seen_doors(self, leave: n.Leave, who: Array) -> Array:
        """The best door for a party that has seen its next tile."""
        parties, anchors = self.parties, self._forecast.anchors.count
        doors = self.course.tiles.doors[self.kinds_of(who), parties.darkness[who]]
        tasks, weights = self._guess(who, ahead=1)
        columns = self.kinds_of(who, 1)[:, None, None] * anchors + np.arange(anchors)
        beyond = self._forecast.doors[self.move, leave].beyond
        where = tasks[:, None, None], parties.sight[who, None, None], doors[..., None], columns
        best = (beyond[where] @ weights[..., None])[..., 0].argmax(axis=1)
        found: Array = doors[np.arange(len(who)), best]
        return found

    def _guess(self, who: Array, ahead: int = 0) -> tuple[Array, Array]:
        """Each one's task in the forecast, and its weight on each anchor."""
        parties = self.parties
        left = np.maximum(0, parties.deadline[who] - parties.marker[who])
        tasks = self._counted[parties.task[who], np.minimum(left, self._counted.shape[1] - 1)]
        aims = self._forecast.tasks.aim_of[tasks]
        return tasks, self._shuffles.weights(self.move + ahead, aims, parties.shuffle[who])

    def _hope(self, node: Node, who: Array, levels: Array | None = None) -> Array:
        """At each one's own level of sight, unless others are given."""
        parties, (tasks, weights) = self.parties, self._guess(who)
        levels = parties.sight[who] if levels is None else levels
        where = tasks, levels, parties.darkness[who], self.kinds_of(who), weights
        return self._forecast.worth(self.move, self.room, node, *where)

    # What happens, and what it pays

    def step(self, node: Node, who: Array) -> Moves:
        parties = self.parties
        match node:
            case n.Choice():
                return by_way(node, who, self.best_ways(node, who))
            case n.Due():
                who = who[node.marker < parties.deadline[who]]
            case n.Test():
                tasks, darkness = parties.task[who], parties.darkness[who]
                is_met = self._tasks.holds(node)[tasks, self.kinds_of(who), darkness]
                is_met &= (parties.move[who] < self.move) & (node.marker <= parties.deadline[who])
                later = np.where(is_met, self._tasks.next[tasks, node.darkness[darkness]], tasks)
                parties.task[who] = later
                return [(MET, who[later == DONE]), *super().step(node, who[later != DONE])]
        return super().step(node, who)

    def end(self, ending: n.Ending, who: Array, weights: Array) -> None:
        self._worths[who] += weights * ending.low

    def pick_door(self, leave: n.Leave, who: Array) -> Array:
        parties, sights = self.parties, self.course.sights
        doors, looks, glasses, seen = self.unseen_doors(leave, who)
        open_doors = np.repeat(doors[:, None], self.course.tiles.doors.shape[2], axis=1)
        if len(rows := np.flatnonzero(looks)):
            lookers, seen = who[rows], seen[rows]
            chances = sights.looking[glasses[rows], parties.sight[lookers]]
            left = parties.sight[lookers] = picked_by_lot(chances, self.random)
            self._pay(lookers, seen[np.arange(len(rows)), left] - (chances * seen).sum(axis=1))
            doors[rows] = self.seen_doors(leave, lookers)
            open_doors[rows] = self.course.tiles.doors[
                self.kinds_of(lookers), parties.darkness[lookers]
            ]
        self._pay_for_tile(leave, who, open_doors)
        return doors

    def _pay_for_tile(self, leave: n.Leave, who: Array, open_doors: Array) -> None:
        parties, (tasks, _) = self.parties, self._guess(who)
        if self._luck[0] != self.move:
            self._luck = self.move, self._shuffles.luck(self.move, parties.shuffle.max() + 1)
        luck = self._luck[1][self._forecast.tasks.aim_of[tasks], parties.shuffle[who]]
        beyond = self._forecast.doors[self.move, leave].beyond
        worths = beyond[tasks, parties.sight[who], open_doors.T].max(axis=0)
        self._pay(who, np.einsum("pc,pc->p", luck, worths))

    def note_lot(self, lot: n.Lot, who: Array, chances: Array, ways: Array) -> None:
        if sum(not isinstance(way, n.Ending) for way in lot.onward) > 1:
            hopes = np.array([self._hope(way, who) for way in lot.onward])
            self._pay(who, hopes[ways, np.arange(len(who))] - (chances * hopes).sum(axis=0))

    def note_draw(self, find: n.Find, who: Array, draw: Draw) -> None:
        sights, sight = self.course.sights, self.parties.sight[who]
        if not len(cards := np.flatnonzero((sights.of_card >= 0) | (find.way_of > 0))):
            return
        levels = np.vstack([sights.kept[sight].T, sight])
        hopes = self._hope(find.onward[0], who, levels)
        gains = hopes[sights.of_card[cards]]
        for own, way in find.ways:
            gains[np.searchsorted(cards, own)] = self._hope(way, who)
        expected = draw.matching[:, cards].T / np.maximum(1, draw.matching.sum(axis=1))
        surprise = (draw.card == cards[:, None]) - expected
        self._pay(who, (surprise * (gains - hopes[-1])).sum(axis=0))

    def _pay(self, who: Array, luck: Array) -> None:
        self._worths[who] -= self.parties.weight[who] * luck
