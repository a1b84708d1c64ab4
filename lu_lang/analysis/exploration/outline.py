"""Bounds where a party can be, on a graph that forgets the map and, as a rule, the tiles used.

Every real route is a path here too, with each card's own amounts and uses. So what has no path
is impossible, and the length of a path is the fewest moves that a route could take.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

import networkx as nx

from lu_lang.analysis.exploration.forks import Unfollowed
from lu_lang.analysis.exploration.phases import RoomState
from lu_lang.analysis.exploration.tiles import TileKind, merged
from lu_lang.analysis.exploration.turns import End, Point, Ready, Tree, Turns, leaves
from lu_lang.rules.exploration import clamp

_GOAL = "goal"


class Stop(NamedTuple):
    drawn: int
    kind: TileKind
    ready: Ready
    is_new: bool


class _Way(NamedTuple):
    """Out of a room: through an unused exit, or to a room on the table with this Darkness."""

    drawn: int
    point: Point
    is_new: bool


class Outline:
    """It grows a move at a time. That raises `OutOfEffort`."""

    def __init__(self, turns: Turns, counts_tiles: bool = False) -> None:
        self._turns, self._counts_tiles = turns, counts_tiles
        tiles = turns.tiles
        alike = {kind: kind for kind in tiles.kinds} if counts_tiles else merged(tiles.kinds)
        self._endless_deck = [(1, kind, 0) for kind in dict.fromkeys(alike.values())]
        self._alike = {tiles.entrance: tiles.entrance} | alike
        self._leads_from: nx.DiGraph[Hashable] = nx.DiGraph()
        """Each edge runs backwards, from a node to one that leads to it. Two make a move."""
        self._on_table: dict[int, dict[int, dict[tuple[TileKind, RoomState], None]]] = {}
        """By the tiles drawn and by Darkness, the rooms that can have been laid."""
        self._beside: dict[int, set[int]] = defaultdict(set)
        """For a room's Darkness, that of any room next to it."""
        self.layers: list[dict[Stop, None]] = [{}]
        """By the number of moves."""
        self.fewest_moves: int | None = None
        self.is_endless = False
        """The party can go round in circles for ever."""
        self._signatures: set[Hashable] = set()
        self._distances: dict[Hashable, int] | None = None
        self._arrive("start", turns.start(), 0, tiles.entrance, True)

    @property
    def is_whole(self) -> bool:
        return self.is_endless or not self.layers[-1]

    def grow(self, whole: bool) -> None:
        """As far as the first move that could meet the goal or, if `whole`, to the end."""
        while not self.is_whole and (whole or self.fewest_moves is None):
            self._add_layer()

    def moves_left(self, moves: int, stop: Stop) -> int | None:
        """The fewest more that could meet the goal. None if none could, as far as it has grown."""
        if self.is_endless:
            return None if self.fewest_moves is None else 1
        if self._distances is None:
            self._leads_from.add_node(_GOAL)
            self._distances = nx.single_source_shortest_path_length(self._leads_from, _GOAL)
        stop = Stop(stop.drawn * self._counts_tiles, self._alike[stop.kind], *stop[2:])
        distance = self._distances.get((moves, stop))
        return None if distance is None else distance // 2

    def _add_layer(self) -> None:
        moves, stops = len(self.layers) - 1, self.layers[-1]
        self._distances = None
        ways: dict[_Way, set[int]] = defaultdict(set)
        for stop in stops:
            rooms = self._on_table.setdefault(stop.drawn, {})
            rooms.setdefault(stop.ready.point.darkness, {})[stop.kind, stop.ready.state] = None
        edges: list[tuple[Hashable, Hashable]] = []
        self.layers.append({})
        for stop in stops:
            for way in self._ways_from(stop):
                ways[way].add(stop.ready.point.darkness)
                edges.append(((moves, way), (moves, stop)))
            if stop.kind.exits and self._may_run_out(stop.drawn, moves):
                edges.append(((moves, stop, "no tiles"), (moves, stop)))
                tree = self._turns.out_of_tiles(stop.kind.interior, stop.ready)
                self._arrive((moves, stop, "no tiles"), tree, stop.drawn, stop.kind, False)
        self._turns.phases.effort.spend(len(edges))
        self._leads_from.add_edges_from(edges)
        links = [link for way, left in ways.items() for link in self._take(moves, way, left)]
        for one, other in links:
            self._beside[one].add(other)
            self._beside[other].add(one)
        self._look_for_circles()

    def _ways_from(self, stop: Stop) -> list[_Way]:
        situation, darkness, marker, progress = stop.ready.point
        scale = self._turns.dungeon.scale.range
        ways = [
            _Way(
                stop.drawn,
                Point(situation, clamp(darkness + it, scale), marker + 1, progress),
                True,
            )
            for it in stop.kind.exits
        ]
        if not stop.is_new or (stop.ready.going_back and not stop.kind.one_way):
            ways += [
                _Way(stop.drawn, Point(situation, other, marker + 1, progress), False)
                for other in self._beside[darkness]
            ]
        return ways

    def _may_run_out(self, drawn: int, moves: int) -> bool:
        tiles = self._turns.tiles
        return tiles.vary or (not tiles.left(drawn) if self._counts_tiles else moves >= tiles.size)

    def _take(self, moves: int, way: _Way, left: set[int]) -> set[tuple[int, int]]:
        """Gives the pairs of Darkness that can now lie side by side."""
        turns, (situation, darkness, marker, progress) = self._turns, way.point
        arrived: set[int] = set()
        if not way.is_new:
            for kind, state in self._on_table[way.drawn].get(darkness, ()):
                tree = turns.enter(kind.interior, state, way.point)
                arrived |= self._arrive((moves, way), tree, way.drawn, kind, False)
            neighbours = self._beside[darkness]
            return {(now, other) for now in arrived - {darkness} for other in neighbours}
        scale = turns.dungeon.scale.range
        for _, kind, drawn in (
            turns.tiles.left(way.drawn) if self._counts_tiles else self._endless_deck
        ):
            point = Point(situation, clamp(darkness + kind.shift, scale), marker, progress)
            tree = turns.enter(kind.interior, None, point)
            arrived |= self._arrive((moves, way), tree, drawn, kind, True)
            if drawn != way.drawn:
                for depth, rooms in self._on_table[way.drawn].items():
                    self._on_table.setdefault(drawn, {}).setdefault(depth, {}).update(rooms)
        return {(now, other) for now in arrived for other in left}

    def _arrive(
        self, way: Hashable, tree: Tree, drawn: int, kind: TileKind, is_new: bool
    ) -> set[int]:
        """Adds to the newest layer. Gives the Darkness with which the room can be left."""
        moves, darkness = len(self.layers) - 1, set()
        ends = leaves(tree)
        self._turns.phases.effort.spend(len(ends))
        for end in ends:
            if isinstance(end, Ready):
                stop = Stop(drawn, kind, end, is_new)
                self.layers[-1][stop] = None
                self._leads_from.add_edge((moves, stop), way)
                darkness.add(end.point.darkness)
            elif isinstance(end, Unfollowed) or (isinstance(end, End) and end.is_met):
                self._leads_from.add_edge(_GOAL, way)
                self.fewest_moves = moves if self.fewest_moves is None else self.fewest_moves
        return darkness

    def _look_for_circles(self) -> None:
        """Only an effect on the turn can keep the last turn from ending every game."""
        if len(self.layers) > self._turns.dungeon.mission.last_turn:
            rooms = sum(len(it) for by in self._on_table.values() for it in by.values())
            signature = frozenset(self.layers[-1]), rooms, sum(map(len, self._beside.values()))
            self.is_endless = signature in self._signatures
            self._signatures.add(signature)
