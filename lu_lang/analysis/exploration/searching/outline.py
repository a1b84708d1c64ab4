"""Bounds where a party can be, in a game that forgets the map and, as a rule, the tiles used.

Every real route is a route here too, with each card's own amounts and uses. So what can't be done
here is impossible, and no real route is shorter than the shortest here. Darkness is held in masks.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from typing import NamedTuple

from lu_lang.analysis.exploration.masks import union, values_of
from lu_lang.analysis.exploration.stepping.forks import Unfollowed
from lu_lang.analysis.exploration.stepping.parts import RoomState, Situation
from lu_lang.analysis.exploration.stepping.tiles import Interior, TileKind, merged
from lu_lang.analysis.exploration.stepping.trees import End, Point, Progress, Ready, Tree, leaves
from lu_lang.analysis.exploration.stepping.turns import Turns
from lu_lang.model.aspects import DARKNESS


class _Stop(NamedTuple):
    """The party is ready to leave a room. `ready` has no Darkness."""

    drawn: int
    kind: TileKind
    is_new: bool
    ready: Ready


class _Passage(NamedTuple):
    """The party has left: by an unused exit, or for a room that is on the table."""

    drawn: int
    is_new: bool
    situation: Situation
    marker: int
    progress: Progress


class _Ends(NamedTuple):
    """Of one turn, from each Darkness of a mask."""

    may_meet: int
    readies: dict[Ready, int]
    by_darkness: list[tuple[int, Ready, int]]
    """The bit of the Darkness on arriving, and of that on leaving."""


_Turn = tuple[_Passage, int, TileKind, _Ends]
"""With the tiles that are drawn after it."""


class Outline:
    """It grows a move at a time. That raises `OutOfEffort`."""

    def __init__(self, turns: Turns, counts_tiles: bool = False) -> None:
        self._turns, self._counts_tiles = turns, counts_tiles
        self._scale, tiles = turns.dungeon.scale, turns.tiles
        alike = {kind: kind for kind in tiles.kinds} if counts_tiles else merged(tiles.kinds)
        self._endless_deck = [(1, kind, 0) for kind in dict.fromkeys(alike.values())]
        self._alike = {tiles.entrance: tiles.entrance} | alike
        self._rooms_keep_still = not turns.small.bearing.writes(DARKNESS)
        self._on_table: dict[int, dict[tuple[TileKind, RoomState], int]] = defaultdict(dict)
        """By the tiles drawn, the rooms that can have been laid, and at which Darkness."""
        self._ends, self._beside = cache(self._ends_from), cache(self._next_to)
        self._turns_taken: list[list[_Turn]] = []
        self._signatures: set[Hashable] = set()
        self._hopeful: list[dict[_Stop, int]] = []
        self.is_endless = False
        """The party can go round in circles for ever."""
        opening = _gathered([(0, turns.start())])
        stops = {_Stop(0, tiles.entrance, True, it): mask for it, mask in opening.readies.items()}
        self._layers = [stops]
        self.fewest_moves = 0 if opening.may_meet else None

    @property
    def moves(self) -> int:
        return len(self._layers) - 1

    @property
    def is_whole(self) -> bool:
        return self.is_endless or not self._layers[-1]

    def grow(self, moves: int | None = None) -> None:
        """To so many moves, or to the end."""
        while not self.is_whole and (moves is None or self.moves < moves):
            self._add_layer()

    def is_hopeful(
        self, moves: int, drawn: int, kind: TileKind, is_new: bool, ready: Ready
    ) -> bool:
        """Whether the goal could still be met from there, within the moves that it has grown to."""
        if self.is_endless:
            return True
        if not self._hopeful:
            self._work_back()
        stop = _Stop(drawn * self._counts_tiles, self._alike[kind], is_new, _anywhere(ready))
        return bool(
            moves < self.moves and self._hopeful[moves].get(stop, 0) >> ready.point.darkness & 1
        )

    # Forwards

    def _add_layer(self) -> None:
        moves, stops = self.moves, self._layers[-1]
        passages: dict[_Passage, int] = defaultdict(int)
        may_meet = 0
        for stop, mask in stops.items():
            rooms, room = self._on_table[stop.drawn], (stop.kind, stop.ready.state)
            rooms[room] = rooms.get(room, 0) | mask
            passages[_passage(stop, True)] |= self._scale.after(mask, stop.kind.exits)
            if _may_walk(stop):
                passages[_passage(stop, False)] |= self._beside(mask)
            may_meet |= self._met_with_no_tile(stop, mask, moves)
        taken = [turn for passage, mask in passages.items() for turn in self._take(passage, mask)]
        layer: dict[_Stop, int] = defaultdict(int)
        for passage, drawn, kind, ends in taken:
            may_meet |= ends.may_meet
            for ready, mask in ends.readies.items():
                layer[_Stop(drawn, kind, passage.is_new, ready)] |= mask
        self._turns.phases.effort.spend(len(stops) + len(taken))
        self._layers.append(layer)
        self._turns_taken.append(taken)
        self._hopeful = []
        if may_meet and self.fewest_moves is None:
            self.fewest_moves = moves + 1
        self._look_for_circles()

    def _take(self, passage: _Passage, mask: int) -> Iterator[_Turn]:
        drawn, is_new, *point = passage
        on_table = self._on_table[drawn]
        if not is_new:
            for (kind, state), laid_at in on_table.items():
                if there := laid_at & mask:
                    yield passage, drawn, kind, self._ends(kind.interior, state, there, *point)
            return
        tiles = self._turns.tiles.left(drawn) if self._counts_tiles else self._endless_deck
        for _, kind, after in tiles if mask else ():
            there = self._scale.after(mask, (kind.shift,))
            yield passage, after, kind, self._ends(kind.interior, None, there, *point)
            later = self._on_table[after]
            for room, laid_at in on_table.items() if after != drawn else ():
                later[room] = later.get(room, 0) | laid_at

    def _ends_from(
        self,
        interior: Interior,
        state: RoomState | None,
        mask: int,
        situation: Situation,
        marker: int,
        progress: Progress,
    ) -> _Ends:
        enter = self._turns.enter
        self._turns.phases.effort.spend(mask.bit_count() // 3)
        return _gathered(
            [
                (it, enter(interior, state, Point(situation, it, marker, progress)))
                for it in values_of(mask)
            ]
        )

    def _next_to(self, mask: int) -> int:
        """The Darkness of any room beside one at a Darkness of the mask."""
        scale, tiles = self._scale, self._turns.tiles
        if not self._rooms_keep_still:
            return scale.everything
        exits = tuple({number for kind in (tiles.entrance, *tiles.kinds) for number in kind.exits})
        shifts = tuple({kind.shift for kind in tiles.kinds})
        onward = scale.after(scale.after(mask, exits), shifts)
        return onward | scale.before(scale.before(mask, shifts), exits)

    def _met_with_no_tile(self, stop: _Stop, mask: int, moves: int) -> int:
        turns, tiles = self._turns, self._turns.tiles
        is_out = not tiles.left(stop.drawn) if self._counts_tiles else moves >= tiles.size
        if not (is_out or tiles.vary) or not stop.kind.exits or not turns.boss_can_meet_goal:
            return 0
        point = stop.ready.point
        readies = (
            (it, stop.ready._replace(point=point._replace(darkness=it))) for it in values_of(mask)
        )
        return _gathered(
            [(at, turns.out_of_tiles(stop.kind.interior, it)) for at, it in readies]
        ).may_meet

    def _look_for_circles(self) -> None:
        """Only an effect on the turn can keep the last turn from ending every game."""
        if self.moves > self._turns.dungeon.mission.last_turn:
            laid = sum(it.bit_count() for rooms in self._on_table.values() for it in rooms.values())
            signature = frozenset(self._layers[-1].items()), laid
            self.is_endless = signature in self._signatures
            self._signatures.add(signature)

    # Backwards

    def _work_back(self) -> None:
        ahead: dict[_Stop, int] = {}
        scale = self._scale
        for moves in reversed(range(self.moves)):
            passages: dict[_Passage, int] = defaultdict(int)
            for passage, drawn, kind, ends in self._turns_taken[moves]:
                good = {
                    ready: mask
                    for ready in ends.readies
                    if (mask := ahead.get(_Stop(drawn, kind, passage.is_new, ready)))
                }
                ways = ends.by_darkness if good else ()
                there = ends.may_meet | union(bit for bit, it, end in ways if good.get(it, 0) & end)
                passages[passage] |= scale.before(there, (kind.shift,)) if passage.is_new else there
            ahead = {}
            for stop, mask in self._layers[moves].items():
                good_mask = scale.before(passages[_passage(stop, True)], stop.kind.exits)
                if _may_walk(stop) and (rooms := passages[_passage(stop, False)]):
                    good_mask |= self._beside(rooms)
                ahead[stop] = mask & (good_mask | self._met_with_no_tile(stop, mask, moves))
            self._hopeful.append(ahead)
            self._turns.phases.effort.spend(len(ahead))
        self._hopeful.reverse()


def _passage(stop: _Stop, is_new: bool) -> _Passage:
    situation, _, marker, progress = stop.ready.point
    return _Passage(stop.drawn, is_new, situation, marker + 1, progress)


def _may_walk(stop: _Stop) -> bool:
    """A new room has no used exits."""
    return not stop.is_new or (stop.ready.going_back and not stop.kind.one_way)


def _anywhere(ready: Ready) -> Ready:
    (situation, _, marker, progress), state, going_back = ready
    return Ready(Point(situation, 0, marker, progress), state, going_back)


def _gathered(trees: list[tuple[int, Tree]]) -> _Ends:
    may_meet, readies, by_darkness = 0, defaultdict[Ready, int](int), []
    for darkness, tree in trees:
        for end in leaves(tree):
            if isinstance(end, Ready):
                ready, bit = _anywhere(end), 1 << end.point.darkness
                readies[ready] |= bit
                by_darkness.append((1 << darkness, ready, bit))
            elif isinstance(end, Unfollowed) or (isinstance(end, End) and end.is_met):
                may_meet |= 1 << darkness
    return _Ends(may_meet, readies, by_darkness)
