"""The most likely that a treasure can be to come next, for a party that doesn't count that deck.

A card is as likely to be the first of those that match as any other. So if m match in the pile,
each draw has one chance in m of being it, and the draws so far have used up their share of that. A
party uses up the most by drawing where the fewest match, of the Darkness that its tiles allow.
A card among the discards waits for the pile to run out, which is no likelier than that any one card
of it is turned over. From then on it also gains by each rival that the party has taken.
"""

from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL, in_pile, not_gone
from lu_lang.analysis.exploration.chances.sampled.parties import Parties


class _Outlook(NamedTuple):
    """Of one card. The lists are by `Course.ranges`, and then by party and Darkness."""

    rivals: list[Array]
    rivals_taken: list[Array]
    """By a draw that the card doesn't match, at the most."""
    unused: Array
    is_in_pile: Array
    """These two are by move and party: the share that is left, and a chance."""


class Finds:
    """For parties that have just drawn their quests. Arrays are by party."""

    def __init__(self, course: Course, parties: Parties, kinds: Array) -> None:
        """`kinds` is by move and shuffle."""
        kinds = kinds[:, parties.shuffle]
        self._course, self._parties = course, parties
        self.draws, self._in_reach = self._ways_ahead(kinds)
        self._draws = self.draws * (np.arange(len(kinds))[:, None] >= parties.move)
        self._draws[parties.move, np.arange(len(parties))] -= course.starts_at_a_draw
        self._draws = np.maximum(0, self._draws)
        self._drawn = np.maximum(0, self._draws.cumsum(axis=0) - 1).astype(REAL)
        """By move: the most draws before its last, since the quest's."""
        self._piles = in_pile(parties.places, parties.mark), not_gone(parties.places)
        self._rivals = [
            [self._rivals_in(pile, ranges) for pile in self._piles] for ranges in course.ranges
        ]
        pairs = zip(course.ranges, self._rivals, strict=True)
        rates = [ranges.any(axis=1) / among for ranges, (among, _) in pairs]
        self._has_run_out = np.minimum(1, self._used_up(rates)[1] + course.stirs_treasure)
        self._outlook = cache(self._outlook_of)

    def _ways_ahead(self, kinds: Array) -> tuple[Array, Array]:
        """By move and party: the most draws, and a mask of the Darkness where they can be."""
        course, parties, tiles = self._course, self._parties, self._course.tiles
        draws, ends = np.zeros(kinds.shape, int), np.zeros((len(kinds), 2, len(parties)), int)
        for move, kind in enumerate(kinds):
            most = np.zeros(len(tiles.rooms), int)
            for room, roots in course.roots(move).items():
                most[room] = max(root.draws for root in roots.values())
            draws[move] = most[tiles.room_of[kind]]
            doors = tiles.doors[kinds[move - 1], ends[move - 1], [[0], [-1]]]
            ends[move] = np.where(move > parties.move, tiles.shifted[kind, doors], parties.darkness)
        depths = np.arange(len(tiles.depths))
        lightest, darkest = ends[:, 0, :, None], ends[:, 1, :, None]
        in_reach = ((lightest <= depths) | course.lightens) & ((depths <= darkest) | course.darkens)
        return draws, in_reach & course.draws_at

    def _rivals_in(self, pile: Array, ranges: Array) -> Array:
        """By Darkness. The other cards that bear may have come already, so they don't count."""
        others = ranges & ~self._course.bearing_cards
        found: Array = 1 + pile.astype(REAL) @ others.T.astype(REAL)
        return found

    def at_most(self, move: int, find: n.Find, cards: Array, who: Array) -> Array:
        """That the draw is one of the cards, by party and Darkness."""
        chances, at = [], find.ranges
        for card in cards.tolist():
            rivals, taken, unused, is_in_pile = self._outlook(card)
            now = rivals[at][who] * unused[move, who, None]
            later = self._rivals[at][1][who] - self._drawn[move, who, None] * taken[at]
            matches = is_in_pile[move, who, None] * self._course.ranges[at][:, card]
            chances.append(matches / np.maximum(1, np.minimum(now, later)))
        total: Array = reduce(np.add, chances)
        return total

    def usual(self, move: int, find: n.Find, cards: Array) -> Array:
        """By Darkness."""
        chances = self.at_most(move, find, cards, np.arange(len(self._parties)))
        usual: Array = np.minimum(1, chances).mean(axis=0)
        return usual

    def _outlook_of(self, card: int) -> _Outlook:
        is_up, is_left = (pile[:, card] for pile in self._piles)
        rivals = [np.where(is_up[:, None], *both) for both in self._rivals]
        pairs = list(zip(self._course.ranges, rivals, strict=True))
        unused = 1 - self._used_up([ranges[:, card] / among for ranges, among in pairs])[0]
        taken = []
        for ranges in self._course.ranges:
            elsewhere = ranges[~ranges[:, card]].astype(REAL)
            shares = elsewhere @ ranges.T / np.maximum(1, elsewhere.sum(axis=1, keepdims=True))
            taken.append(shares.max(axis=0, initial=0))
        return _Outlook(rivals, taken, unused, np.where(is_up, 1, is_left * self._has_run_out))

    def _used_up(self, rates: list[Array]) -> tuple[Array, Array]:
        """By move and party: the most that its draws add up to, without its last and with it."""
        rate = (np.max(rates, axis=0) * self._in_reach).max(axis=2).astype(REAL)
        total = (rate * self._draws).cumsum(axis=0, dtype=REAL)
        return np.maximum(0, total - rate), total
