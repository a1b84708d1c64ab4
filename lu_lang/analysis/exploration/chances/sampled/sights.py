"""Which `glasses` a party holds and has used up, as a *level of sight*.

The engine isn't given those cards: a game with each one held, used up or still to find would be
too large. The last level sees everything, which no set of glasses can beat.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.decks import REAL, TreasureDeck
from lu_lang.analysis.exploration.chances.sampled.glasses import Glass, copies_at_start, glass_of
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.model.aspects import Aspect, Thing


class Held(NamedTuple):
    glass: int
    uses: int
    """Those that are left. It stays 1 where they aren't counted."""


class Sight(NamedTuple):
    hand: tuple[Held, ...] = ()
    gone: tuple[int, ...] = ()
    """The glasses that are used up, and so can't be found again."""


_EVERYTHING = Sight(gone=(-1,))
_MOST_HELD_AND_TELLS_GONE = ((2, True), (2, False), (1, False))


class _Memory(NamedTuple):
    """How much a level tells."""

    glasses: Sequence[Glass]
    copies: Sequence[int]
    """In the deck and with the party."""
    first: Sequence[int]
    """The glasses that the party starts with."""
    most_held: int
    tells_gone: bool

    def with_found(self, level: Sight, glass: int, if_full: Sight) -> Sight:
        found = self.glasses[glass]
        if found.lasts or level is _EVERYTHING:
            return _EVERYTHING
        if [*level.gone, *(it.glass for it in level.hand)].count(glass) >= self.copies[glass]:
            return level
        hand = tuple(sorted([*level.hand, Held(glass, found.uses or 1)]))
        return level._replace(hand=hand) if len(hand) <= self.most_held else if_full

    def at_start(self, is_hoped: bool) -> Sight:
        level = Sight()
        for glass in self.first:
            level = self.with_found(level, glass, _EVERYTHING if is_hoped else level)
        return level

    def after_a_look(self, level: Sight, at: int) -> Iterator[tuple[Sight, float]]:
        """Through one glass of its hand."""
        held, others = level.hand[at], level.hand[:at] + level.hand[at + 1 :]
        glass = self.glasses[held.glass]
        worn = held._replace(uses=held.uses - (glass.uses is not None))
        keeps = glass.keeps if worn.uses else 0
        if keeps:
            yield level._replace(hand=tuple(sorted([*others, worn]))), keeps
        if keeps < 1:
            gone = sorted([*level.gone, held.glass]) if self.tells_gone else ()
            yield Sight(others, tuple(gone)), 1 - keeps

    def levels(self) -> Iterator[Sight]:
        """All that a party can come to, but for the one that sees everything."""
        found = [self.at_start(is_hoped=False)]
        for level in found:
            if level is not _EVERYTHING:
                yield level
            onward = [self.with_found(level, at, level) for at in range(len(self.glasses))]
            onward += [
                it for at in range(len(level.hand)) for it, _ in self.after_a_look(level, at)
            ]
            found += [it for it in dict.fromkeys(onward) if it not in found]


class Sights:
    """With more than `most` levels, it forgets the glasses that are gone, and then all but one.

    What it forgets counts against the low end, and for the high end.
    """

    def __init__(self, small: SmallPack, deck: TreasureDeck, most: int = 1) -> None:
        own = [(effect, glass_of(small, effect)) for effect in small.bearing.left_out]
        self.glasses = list(dict.fromkeys(glass for _, glass in own if glass))
        self.unfollowed = [effect for effect, glass in own if glass is None]
        """If there are any, the high end sees everything from the start."""
        self.of_card = np.full(len(deck.cards) + 1, -1)
        """Its glass, or -1. The last is for a draw that gives no card."""
        first: list[int] = []
        for effect, glass in own:
            if glass:
                self.of_card[:-1][deck.named([effect.card.name])] = self.glasses.index(glass)
                first += [self.glasses.index(glass)] * copies_at_start(small, effect.card)
        cards = [np.flatnonzero(self.of_card == at) for at in range(len(self.glasses))]
        self.cards_by_glass = {at: it for at, it in enumerate(cards) if len(it)}
        copies = [len(it) + first.count(at) for at, it in enumerate(cards)]
        tries = [_Memory(self.glasses, copies, first, *it) for it in _MOST_HELD_AND_TELLS_GONE]
        memory = next((it for it in tries if len([*islice(it.levels(), most)]) < most), tries[-1])
        self.levels = [*memory.levels(), *[_EVERYTHING] * bool(own)]
        self.count, number = len(self.levels), self.levels.index
        self.can_look = np.array([bool(it.hand) or it is _EVERYTHING for it in self.levels])
        self.looks_freely = np.array([it is _EVERYTHING for it in self.levels])
        self.start = number(memory.at_start(is_hoped=False))
        self.hoped_start = number(_EVERYTHING if self.unfollowed else memory.at_start(True))

        def with_found(level: Sight, if_full: Sight) -> list[int]:
            return [number(memory.with_found(level, at, if_full)) for at in range(len(cards))]

        self.kept = np.array([with_found(it, it) for it in self.levels], int)
        self.hoped = np.array([with_found(it, _EVERYTHING) for it in self.levels], int)
        """Both by level and the glass found: no more than they give together, and no less."""
        self.looking = self._looking(memory)
        """By the glass's place in the hand, and level: the chance of each level after a look."""
        treasure = Thing(Aspect.FORESIGHT, "treasure")
        peeks = any(effect.footprint.writes_to(treasure) for effect, _ in own)
        self.sees_treasure = np.array([self._sees_treasure(it, peeks) for it in self.levels])

    def _looking(self, memory: _Memory) -> Array:
        """A smaller hand repeats its last glass. With none, the level stays."""
        most_held = max(1, *(len(level.hand) for level in self.levels))
        chances = np.zeros((most_held, self.count, self.count), REAL)
        for at, number in np.ndindex(most_held, self.count):
            level = self.levels[number]
            last = min(at, len(level.hand) - 1)
            for left, chance in memory.after_a_look(level, last) if level.hand else [(level, 1)]:
                chances[at, number, self.levels.index(left)] += chance
        return chances

    def _sees_treasure(self, level: Sight, anything_does: bool) -> bool:
        held = (self.glasses[it.glass].shows_treasure for it in level.hand)
        return anything_does if level is _EVERYTHING else any(held)
