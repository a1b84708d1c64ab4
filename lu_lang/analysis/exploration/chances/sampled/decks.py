"""A mission's tiles and treasure as arrays, and many shuffles of each."""

from collections.abc import Collection
from functools import cache

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.exits import ExitPatterns
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.stepping.directors import grouped
from lu_lang.analysis.exploration.stepping.tiles import Tiles
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.figures import Encounter
from lu_lang.rules.exploration import clamp, deck_cards, drawn_at, treasure_cards

REAL = np.float32
_GONE, _PAST_THE_PILE = -1, 2


class TileDeck:
    """The entrance is the last kind, with no copies."""

    def __init__(self, small: SmallPack, tiles: Tiles) -> None:
        scale = small.dungeon.scale.range
        self.depths, self._tiles = scale.numbers(), tiles
        self.kinds = [*tiles.kinds, tiles.entrance]
        self.entrance, self.copies = len(tiles.kinds), np.array([*tiles.copies, 0])

        @cache
        def after(change: int) -> list[int]:
            return [clamp(darkness + change, scale) - scale.low for darkness in self.depths]

        rooms = list(grouped([kind.interior.room for kind in self.kinds], id).values())
        self.rooms = [alike[0] for alike in rooms]
        """Those that stand for the tiles in the small pack."""
        known = [id(room) for room in self.rooms]
        self.room_of = np.array([known.index(id(kind.interior.room)) for kind in self.kinds])
        self.shifted = np.array([after(kind.shift) for kind in self.kinds])
        """By kind and Darkness at its door."""
        ways = [kind.exits or (0,) for kind in self.kinds]
        self.patterns = ExitPatterns(ways, len(self.depths))
        self.exit_counts = np.array([len(way) for way in ways])
        most = self.exit_counts.max()
        padded = [[*way, *way[-1:] * (most - len(way))] for way in ways]
        self.doors = np.array([[*map(after, way)] for way in padded]).swapaxes(1, 2)
        """By kind, Darkness and exit. Too few exits repeat the last."""
        self.in_deck = sorted(set(self.room_of[: self.entrance].tolist()))
        """The rooms that can be drawn."""
        self.leads_to = np.zeros((len(self.depths), len(self.depths)), bool)
        """By two Darknesses: whether any exit and any tile lead from one to the other."""
        beyond = np.unique(self.shifted, axis=0)[:, self.doors]
        self.leads_to[np.arange(len(self.depths))[:, None], beyond] = True

    def kind_of(self, room: str) -> int:
        return self.kinds.index(self._tiles.kind_of[room])

    def shuffled(self, moves: int, count: int, random: np.random.Generator) -> Array:
        """The kind that the party is in, by move and shuffle. Move 0 is the entrance."""
        deck = np.repeat(np.arange(len(self.copies)), self.copies)
        order = random.permuted(np.tile(deck, (count, 1)), axis=1)[:, :moves]
        return np.concatenate([np.full((1, count), self.entrance), order.T])


class TreasureDeck:
    """Each copy is a card of its own."""

    def __init__(self, small: SmallPack) -> None:
        dungeon = small.dungeon
        different = treasure_cards(dungeon.pack, dungeon.mission)
        self.cards = [card for card in different for _ in range(card.copies)]
        self._names = np.array([card.name for card in self.cards], dtype=object)
        spans = [drawn_at(it, frozenset(), (), dungeon.mission) for it in self.cards]
        depths = dungeon.scale.range.numbers()
        self.printed = np.array([[darkness in it for it in spans] for darkness in depths], bool)
        """By Darkness and card: whether it matches, unless effects widen the ranges."""
        self._named: dict[frozenset[str], Array] = {}

    def named(self, names: Collection[str]) -> Array:
        """A mask of the cards."""
        key = frozenset(names)
        if key not in self._named:
            self._named[key] = np.array([name in key for name in self._names], bool)
        return self._named[key]


class EncounterDeck:
    """Each copy is a card of its own. It has none if no encounter bears."""

    def __init__(self, small: SmallPack) -> None:
        dungeon, bears = small.dungeon, small.bearing.hangs_on(Thing(Aspect.DECK, "encounter"))
        different = deck_cards(dungeon.pack, dungeon.mission, Encounter) if bears else []
        self.cards = [card for card in different for _ in range(card.copies)]
        self.stays_to_fight = np.array([not card.trap for card in self.cards], bool)


def new_piles(parties: int, cards: int, random: np.random.Generator) -> Array:
    """By party and card, a place from 0 to 1. A party has turned over those up to its own mark."""
    return 1 - random.random((parties, cards), REAL)


def in_pile(places: Array, marks: Array) -> Array:
    found: Array = places > marks[..., None]
    return found


def not_gone(places: Array) -> Array:
    return places > _GONE


def turn_over(
    places: Array, marks: Array, who: Array, matches: Array, random: np.random.Generator
) -> tuple[Array, Array]:
    """Moves some parties' marks to their first match. Gives all that were left to match, and it.

    As in the engine, a pile with none is shuffled with its discards, and tried once more. One past
    the last card stands for none.
    """
    own, rows = places[who], np.arange(len(who))
    left = matches & in_pile(own, marks[who])
    if len(empty := np.flatnonzero(~left.any(axis=1))):
        places[who[empty]] = own[empty] = reshuffled(own[empty], random)
        left[empty] = matches[empty] & not_gone(own[empty])
    ahead = np.full((len(who), own.shape[1] + 1), _PAST_THE_PILE, REAL)
    np.maximum(own, ~left * REAL(2 * _PAST_THE_PILE), out=ahead[:, :-1])
    cards = ahead.argmin(axis=1)
    marks[who] = np.minimum(1, ahead[rows, cards])
    return left, cards


def shares_by_way(matching: Array, way_of: Array, ways: int) -> Array:
    """For each row of equally likely cards. `way_of` ends with the way for none."""
    cards = np.column_stack([matching, ~matching.any(axis=1)]).astype(REAL)
    shares: Array = (way_of == np.arange(ways)[:, None]) @ cards.T / cards.sum(axis=1)
    return shares


def reshuffled(places: Array, random: np.random.Generator) -> Array:
    """With the discards, for a mark of 0."""
    return np.where(not_gone(places), new_piles(len(places), places.shape[1], random), _GONE)


def marks_past(places: Array, marks: Array, count: int) -> Array:
    """Once so many more cards are discarded."""
    ahead = np.sort(np.where(in_pile(places, marks), places, 1), axis=1)
    past: Array = np.column_stack([marks, ahead[:, :count]]).max(axis=1)
    return past


def take_out(places: Array, parties: Array, cards: Array) -> None:
    places[parties, cards] = _GONE


def put_back(places: Array, parties: Array) -> None:
    """All that were taken out go to the discards."""
    places[parties] = np.maximum(places[parties], 0)
