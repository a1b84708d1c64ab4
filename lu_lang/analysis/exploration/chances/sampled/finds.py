"""The most likely that a treasure can be to come next, for a party that doesn't count that deck.

A card is as likely to be the first of those that match as any other. So if m match in the pile,
each draw has one chance in m of being it, and the draws so far have used up their share of that.
A party is taken to have come to its room by the exits that use up the most, among those that its
tiles allow. A card among the discards waits for the pile to run out, which is no likelier than
that any one card of it is turned over. From then on it also gains by each rival that is taken.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import REAL, in_pile, not_gone
from lu_lang.analysis.exploration.chances.sampled.parties import Parties

Expected = Callable[[int, n.Find, Array, slice], Array]
"""For some Darkness: the chance that a forecast takes for a move's draw to be one of some cards."""


def steadily(course: Course, move: int, find: n.Find, cards: Array, depths: slice) -> Array:
    """What a party does well to expect: a wait as long as for half of the cards that match."""
    ranges = course.ranges[find.ranges][depths]
    chance: Array = 2 * ranges[:, cards].sum(axis=1) / (1 + ranges.sum(axis=1))
    return np.minimum(1, chance, dtype=REAL)


class Finds:
    """For parties that have just drawn their quests, and the cards that bear."""

    def __init__(self, course: Course, parties: Parties, kinds: Array) -> None:
        """`kinds` is by move and shuffle."""
        self._course, self._parties, self._kinds = course, parties, kinds[:, parties.shuffle]
        self.draws = _most_draws(course)[np.arange(len(kinds))[:, None], self._kinds]
        """By move and party."""
        draws = self.draws * (np.arange(len(kinds))[:, None] >= parties.move)
        draws[parties.move, np.arange(len(parties))] -= course.starts_at_a_draw
        self._draws = np.maximum(0, draws).astype(REAL)
        self._drawn = np.maximum(0, self._draws.cumsum(axis=0) - 1)
        """The most draws before the move's last, since the quest's."""
        cards: list[int] = np.flatnonzero(course.bearing_cards).tolist()
        self._place = course.bearing_cards.cumsum() - 1
        ranges = np.array(course.ranges)
        self._matches = ranges[..., cards].swapaxes(1, 2)[..., None]
        piles = in_pile(parties.places, parties.mark), not_gone(parties.places)
        self._is_up, self._is_left = (pile[:, cards].T[:, None] for pile in piles)
        # The other cards that bear may have come already, so they aren't rivals.
        others = (ranges & ~course.bearing_cards).astype(REAL)
        in_the_pile, self._in_the_deck = (1 + others @ pile.T.astype(REAL) for pile in piles)
        self._rivals = np.where(self._is_up, in_the_pile[:, None], self._in_the_deck[:, None])
        """By ranges, card, Darkness and party."""
        self._taken = np.array([[_rivals_taken(it, card) for card in cards] for it in ranges], REAL)
        of_cards = (self._matches / self._rivals).max(axis=0)
        any_match = np.max(ranges, axis=2, keepdims=True, initial=False)
        of_pile = (any_match / in_the_pile).max(axis=0, keepdims=True)
        self._rates = np.concatenate([of_cards, of_pile]) * course.draws_at[..., None]
        if course.lightens or course.darkens:
            self._rates[:] = self._rates.max(axis=1, keepdims=True)
        self._used = self._used_up()

    def _used_up(self) -> Array:
        """By move, card, Darkness and party, once all the move's draws are made.

        The last card stands for any in the pile. Where no exits lead, it is below 0.
        """
        course, parties, tiles, kinds = self._course, self._parties, self._course.tiles, self._kinds
        used = np.full((len(kinds), *self._rates.shape), -np.inf, REAL)
        cells = np.arange(used[0].size).reshape(used[0].shape)[:, :1]
        for move, now in enumerate(used):
            for doors in tiles.doors[kinds[move - 1]].T if move else ():
                onward = cells + tiles.shifted[kinds[move], doors] * len(parties)
                np.maximum.at(now.ravel(), onward.ravel(), used[move - 1].ravel())
            (new,) = np.nonzero(parties.move == move)
            now[:, parties.darkness[new], new] = 0
            if course.darkens:
                np.maximum.accumulate(now, axis=1, out=now)
            if course.lightens:
                np.maximum.accumulate(now[:, ::-1], axis=1, out=now[:, ::-1])
            now += self._rates * self._draws[move]
        return used

    def at_most(self, move: int, find: n.Find, cards: Array, depths: slice) -> Array:
        """That the draw is one of the cards, by Darkness and party."""
        chances, at, used = [], find.ranges, self._used[move, :, depths]
        has_run_out = used[-1].clip(self._course.stirs_treasure, 1)
        for card in self._place[cards].tolist():
            unused = np.minimum(1, 1 - used[card] + self._rates[card, depths])
            now = self._rivals[at, card, depths] * unused
            taken = self._drawn[move] * self._taken[at, card, depths, None]
            rivals = np.maximum(1, np.minimum(now, self._in_the_deck[at, depths] - taken))
            is_in_pile = np.maximum(self._is_up[card], self._is_left[card] * has_run_out)
            chances.append(is_in_pile * self._matches[at, card, depths] / rivals)
        total: Array = reduce(np.add, chances)
        return total

    def usual(self, move: int, find: n.Find, cards: Array, depths: slice) -> Array:
        """By Darkness, among the parties that can be there."""
        chances = np.minimum(1, self.at_most(move, find, cards, depths))
        weights = (self._used[move, -1, depths] >= 0) + REAL(1e-6)
        usual: Array = np.vecdot(chances, weights) / weights.sum(axis=1)
        return usual


def _most_draws(course: Course) -> Array:
    """By move and kind of tile."""
    most = np.zeros((course.moves + 1, len(course.tiles.rooms)), int)
    for move in range(course.moves + 1):
        for room, roots in course.roots(move).items():
            most[move, room] = max(root.draws for root in roots.values())
    found: Array = most[:, course.tiles.room_of]
    return found


def _rivals_taken(ranges: Array, card: int) -> Array:
    """By Darkness: how many a draw that the card doesn't match takes, at the most."""
    elsewhere = ranges[~ranges[:, card]].astype(REAL)
    shares = elsewhere @ ranges.T / np.maximum(1, elsewhere.sum(axis=1, keepdims=True))
    most: Array = shares.max(axis=0, initial=0)
    return most
