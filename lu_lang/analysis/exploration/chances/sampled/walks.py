"""Takes parties forwards through a course, with real decks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lu_lang import progress
from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.course import Course, other_quests
from lu_lang.analysis.exploration.chances.sampled.decks import (
    marks_past,
    put_back,
    reshuffled,
    shares_by_way,
    take_out,
    turn_over,
)
from lu_lang.analysis.exploration.chances.sampled.nodes import Node
from lu_lang.analysis.exploration.chances.sampled.parties import Parties
from lu_lang.analysis.exploration.chances.sampled.tasks import DONE, Aim, Tasks

Moves = Iterable[tuple[Node, Array]]
"""Which parties go on to which node."""


class Draw(NamedTuple):
    """One card, for each of some parties."""

    matching: Array
    """By party and card: those that could have come."""
    card: Array
    """One past the last stands for none."""


class OtherQuests:
    """All that the deck holds, where finishing any of them sets an effect off."""

    def __init__(self, course: Course) -> None:
        dungeon, quests = course.small.dungeon, other_quests(course.small)
        self.count = len(quests)
        self.tasks = Tasks(
            course, [Aim.of(dungeon, it.find, it.within) for it in quests] or [Aim(())]
        )
        numbers = {quest.name: at for at, quest in enumerate(quests)}
        self._of_card = np.array([*(numbers.get(it.name, -1) for it in course.treasure.cards), -1])

    def take(self, parties: Parties, who: Array, cards: Array, move: int) -> None:
        quests = self._of_card[cards]
        who, quests = who[quests >= 0], quests[quests >= 0]
        parties.other_tasks[who, quests] = self.tasks.first[quests, parties.darkness[who]]
        parties.other_moves[who, quests] = move
        parties.other_deadlines[who, quests] = parties.marker[who] + self.tasks.within[quests]

    def test(self, parties: Parties, who: Array, test: n.Test, kinds: Array, move: int) -> None:
        tasks, darkness = parties.other_tasks[who], parties.darkness[who, None]
        is_met = (tasks != DONE) & self.tasks.holds(test)[tasks, kinds[:, None], darkness]
        is_met &= (parties.other_moves[who] < move) & (test.marker <= parties.other_deadlines[who])
        later = np.where(is_met, self.tasks.next[tasks, test.darkness[darkness]], tasks)
        parties.other_tasks[who] = later
        parties.finished[who] += (is_met & (later == DONE)).sum(axis=1)


class Walk:
    """It goes by the rules alone. What the parties choose, and what is noted, is left open."""

    def __init__(
        self,
        course: Course,
        kinds: Array,
        parties: Parties,
        others: OtherQuests,
        random: np.random.Generator,
    ) -> None:
        """`kinds` is by move and shuffle."""
        self.course, self.kinds, self.parties = course, kinds, parties
        self.others, self.random = others, random
        self.move = self.room = 0

    def run(self, starts: dict[tuple[int, int], dict[Node, Array]]) -> None:
        """`starts` has the parties that join in each move and room."""
        course, left = self.course, dict[n.Leave, Array]()
        for self.move in range(course.moves + 1):
            progress.pulse()
            leaving: dict[n.Leave, list[Array]] = defaultdict(list)
            for room, roots in course.roots(self.move).items():
                self.room = room
                moves = [*starts.get((self.move, self.room), {}).items()]
                moves += [(roots[leave], self._enter(who)) for leave, who in left.items()]
                for leave, who in self._turn(moves):
                    leaving[leave].append(who)
            left = {leave: np.concatenate(groups) for leave, groups in leaving.items()}
            for leave, who in left.items() if self.move < course.moves else ():
                self.parties.darkness[who] = self.pick_door(leave, who)

    def kinds_of(self, who: Array, ahead: int = 0) -> Array:
        kinds: Array = self.kinds[self.move + ahead, self.parties.shuffle[who]]
        return kinds

    def _enter(self, who: Array) -> Array:
        """Those of the parties at a door whose tile is of this room."""
        tiles, parties = self.course.tiles, self.parties
        who = who[tiles.room_of[self.kinds_of(who)] == self.room]
        parties.darkness[who] = tiles.shifted[self.kinds_of(who), parties.darkness[who]]
        parties.marker[who] += 1
        put_back(parties.encounters, who)
        return np.asarray(who)

    def _turn(self, moves: Moves) -> Iterator[tuple[n.Leave, Array]]:
        waiting: dict[Node, list[Array]] = defaultdict(list)
        while True:
            for node, who in moves:
                if len(who):
                    waiting[node].append(who)
            if not waiting:
                return
            # All that come to a node go on together.
            node = max(waiting, key=lambda it: it.height)
            who, moves = np.concatenate(waiting.pop(node)), ()
            if isinstance(node, n.Leave):
                yield node, who
            else:
                moves = self.step(node, who)

    def step(self, node: Node, who: Array) -> Moves:
        parties = self.parties
        match node:
            case n.Ending():
                self.end(node, who, parties.weight[who])
                return ()
            case n.Meeting():
                return self._meet(node, who)
            case n.Stir():
                self._stir(node, who)
            case n.Lot():
                return self._by_lot(node, who)
            case n.Find():
                return self._find(node, who)
            case n.Another():
                has_finished = parties.finished[who] > 0
                parties.finished[who] -= has_finished
                return by_way(node, who, has_finished)
            case n.Shift():
                parties.darkness[who] = node.darkness[parties.darkness[who]]
                parties.marker[who] += node.turns
            case n.Test() if self.others.count:
                self.others.test(parties, who, node, self.kinds_of(who), self.move)
        return [(node.onward[0], who)]

    def _by_lot(self, lot: n.Lot, who: Array) -> Moves:
        """No party is sent to an ending. Each gives up that share of its weight instead."""
        parties = self.parties
        chances = lot.chances[:, self.kinds_of(who), parties.darkness[who]]
        for node, chance in zip(lot.onward, chances, strict=True):
            if isinstance(node, n.Ending):
                self.end(node, who, parties.weight[who] * chance)
                chance[:] = 0
        going_on = chances.sum(axis=0)
        parties.weight[who] *= going_on
        who, chances = who[going_on > 0], chances[:, going_on > 0] / going_on[going_on > 0]
        ways = picked_by_lot(chances.T, self.random)
        self.note_lot(lot, who, chances, ways)
        return by_way(lot, who, ways)

    def _draw(self, deck: str, ranges: Array, who: Array) -> Draw:
        matches = ranges[self.parties.darkness[who]]
        return Draw(*turn_over(*self.parties.deck(deck), who, matches, self.random))

    def _stir(self, stir: n.Stir, who: Array) -> None:
        places, marks = self.parties.deck(stir.deck)
        if stir.discarded is None:
            places[who], marks[who] = reshuffled(places[who], self.random), 0
        else:
            marks[who] = marks_past(places[who], marks[who], stir.discarded)

    def _meet(self, meeting: n.Meeting, who: Array) -> Moves:
        matching, card = self._draw("encounter", meeting.matches, who)
        stays = np.append(self.course.encounters.stays_to_fight, False)[card]
        take_out(self.parties.encounters, who[stays], card[stays])
        ways = meeting.way_of[card]
        if len(meeting.onward) > 1:
            self.note_lot(
                meeting, who, shares_by_way(matching, meeting.way_of, len(meeting.onward)), ways
            )
        return by_way(meeting, who, ways)

    def _find(self, find: n.Find, who: Array) -> Moves:
        parties, sights = self.parties, self.course.sights
        put_back(parties.encounters, who)  # Their fight is over.
        _, card = draw = self._draw("treasure", self.course.ranges[find.ranges], who)
        self.note_draw(find, who, draw)
        has_come = card < parties.places.shape[1]
        take_out(parties.places, who[has_come], card[has_come])
        if self.others.count:
            self.others.take(parties, who, card, self.move)
        if len(rows := np.flatnonzero(sights.of_card[card] >= 0)):
            finders, glasses = who[rows], sights.of_card[card[rows]]
            parties.sight[finders] = sights.kept[parties.sight[finders], glasses]
            parties.hoped[finders] = sights.hoped[parties.hoped[finders], glasses]
        parties.is_beyond[who] |= find.is_withheld[card]
        return by_way(find, who, find.way_of[card])

    def pick_door(self, leave: n.Leave, who: Array) -> Array:
        """The Darkness beyond the exit that each takes."""
        raise NotImplementedError

    def end(self, ending: n.Ending, who: Array, weights: Array) -> None:
        raise NotImplementedError

    def note_draw(self, find: n.Find, who: Array, draw: Draw) -> None:
        """Before any party takes its card."""
        raise NotImplementedError

    def note_lot(self, lot: n.Lot, who: Array, chances: Array, ways: Array) -> None:
        """`chances` is by way and party."""


def by_way(node: Node, who: Array, ways: Array) -> Moves:
    return [(onward, who[ways == at]) for at, onward in enumerate(node.onward)]


def picked_by_lot(chances: Array, random: np.random.Generator) -> Array:
    """`chances` is by party and way."""
    reached = chances.cumsum(axis=1)
    ways: Array = (reached <= random.random((len(chances), 1)) * reached[:, -1:]).sum(axis=1)
    return ways
