"""The most likely that a treasure can be to come next, for a party that doesn't count that deck.

A card is as likely to be the first of those that match as any other. So if m match in the pile,
each draw has one chance in m of being it, and the draws so far have used up their share of that. A
party uses up the most by drawing where the fewest match, of the Darkness that its tiles allow.
A card among the discards is taken to be shuffled back in at once.
"""

from functools import reduce

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL, in_pile, not_gone
from lu_lang.analysis.exploration.chances.sampled.parties import Parties


class Finds:
    """For parties that have just drawn their quests. Arrays are by party."""

    def __init__(self, course: Course, parties: Parties, kinds: Array) -> None:
        """`kinds` is by move and party."""
        self._course, self._parties = course, parties
        self.draws, self._lightest = self._ways_ahead(kinds)
        self._draws = self.draws * (np.arange(len(kinds))[:, None] >= parties.move)
        self._drawn = np.maximum(0, self._draws.cumsum(axis=0) - 2).astype(REAL)
        """By move: the most draws before its last, since the quest's."""
        self._piles = in_pile(parties.places, parties.mark), not_gone(parties.places)
        self._rivals = [
            [self._rivals_in(pile, ranges) for pile in self._piles] for ranges in course.ranges
        ]
        self._wear: dict[int, tuple[list[Array], Array]] = {}

    def _ways_ahead(self, kinds: Array) -> tuple[Array, Array]:
        """By move: the most draws, and the least Darkness."""
        course, parties, tiles = self._course, self._parties, self._course.tiles
        draws, lightest = np.zeros((2, *kinds.shape), int)
        for move, kind in enumerate(kinds):
            most = np.zeros(len(tiles.rooms), int)
            for room, roots in course.roots(move).items():
                most[room] = max(root.draws for root in roots.values())
            draws[move] = most[tiles.room_of[kind]]
            onward = tiles.shifted[kind, tiles.doors[kinds[move - 1], lightest[move - 1], 0]]
            lightest[move] = np.where(move > parties.move, onward, parties.darkness)
        return draws, lightest * (not course.lightens)

    def _rivals_in(self, pile: Array, ranges: Array) -> Array:
        """By Darkness. The other cards that bear may have come already, so they don't count."""
        others = ranges & ~self._course.bearing_cards
        found: Array = 1 + pile.astype(REAL) @ others.T.astype(REAL)
        return found

    def at_most(self, move: int, find: n.Find, cards: Array, who: Array) -> Array:
        """That the draw is one of the cards, by party and Darkness."""
        chances = []
        for card in cards.tolist():
            rivals, wear = self._worn(card)
            among = rivals[find.ranges][who]
            left = np.minimum(
                among * (1 - wear[move, who, None]),
                self._rivals[find.ranges][1][who] - self._drawn[move, who, None],
            )
            matches = self._piles[1][who, card, None] & self._course.ranges[find.ranges][:, card]
            chances.append(matches / np.maximum(1, left))
        total: Array = reduce(np.add, chances)
        return total

    def _worn(self, card: int) -> tuple[list[Array], Array]:
        """The rivals of a card in each of the ranges, and by move the share that is used up."""
        if card not in self._wear:
            is_in_pile = self._piles[0][:, card, None]
            rivals = [np.where(is_in_pile, *both) for both in self._rivals]
            pairs = zip(self._course.ranges, rivals, strict=True)
            rates = np.max([ranges[:, card] / among for ranges, among in pairs], axis=0)
            from_there_on = np.maximum.accumulate(rates[:, ::-1], axis=1)[:, ::-1]
            rate = from_there_on[np.arange(len(rates)), self._lightest]
            own = rate[self._parties.move, np.arange(len(rates))]
            wear = np.maximum(0, (rate * self._draws).cumsum(axis=0) - own - rate)
            self._wear[card] = rivals, wear.astype(REAL)
        return self._wear[card]
