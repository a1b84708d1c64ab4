"""The trees of each move as arrays, so that they can be worked out for many decks at once.

A *door* is the party's position once it has picked an exit, and before it sees the tile. A layer
gives the worth of each door and tile from the worth of the next layer's doors.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lu_lang.analysis.exploration.stepping.forks import Decider, Fork, Unfollowed
from lu_lang.analysis.exploration.stepping.parts import Situation
from lu_lang.analysis.exploration.stepping.tiles import Interior, TileKind
from lu_lang.analysis.exploration.stepping.trees import End, Point, Progress, Ready, Tree, leaves
from lu_lang.analysis.exploration.stepping.turns import Turns
from lu_lang.rules.exploration import clamp

Array = NDArray[Any]

MISSED, MET, UNFOLLOWED, FIRST_ROOM = range(4)
"""The first nodes. After them come the ways to leave the room, and then the forks."""
_BATCH_CELLS = 50_000


class Level(NamedTuple):
    """Forks that one decides, whose branches are all earlier nodes. Arrays are by branch first."""

    decider: Decider
    branches: Array
    chances: Array


class Block(NamedTuple):
    """The kinds of tile that have one interior, on one move."""

    kinds: slice
    doors: Array
    """By exit, way to leave and kind: the next layer's door. Too few exits repeat the last."""
    levels: list[Level]
    nodes: int
    roots: Array
    shares: Array
    """These two are by branch, door and kind: the nodes that chance leads to from a door."""
    wins: Array
    start: int
    """For the entrance: the node at which the game starts."""


class Layer(NamedTuple):
    doors: int
    blocks: list[Block]


class Layers(NamedTuple):
    moves: list[Layer]
    kinds: list[TileKind]
    copies: Array
    opening: Block
    has_unknowns: bool


def layers_of(turns: Turns) -> Layers:
    """Raises `OutOfEffort`."""
    tiles = turns.tiles
    groups: dict[Interior, list[TileKind]] = {}
    for kind in tiles.kinds:
        groups.setdefault(kind.interior, []).append(kind)
    kinds = [kind for group in groups.values() for kind in group]
    builder = _Builder(turns)
    opening = builder.block([tiles.entrance], 0, [], turns.start())
    (opening,), doors = builder.numbered([opening])
    moves: list[Layer] = []
    while len(moves) < tiles.size and doors:
        blocks, first = [], 0
        for group in groups.values():
            blocks.append(builder.block(group, first, doors))
            first += len(group)
        blocks, onward = builder.numbered(blocks)
        moves.append(Layer(len(doors), blocks))
        doors = onward
    copies = dict(zip(tiles.kinds, tiles.copies, strict=True))
    counts = np.array([copies[kind] for kind in kinds])
    return Layers(moves, kinds, counts, opening, builder.has_unknowns)


class _Builder:
    def __init__(self, turns: Turns) -> None:
        self._turns, self._scale = turns, turns.dungeon.scale.range
        self._size = self._scale.high + 1
        self._moved: dict[int, Array] = {}
        self._rests: dict[tuple[Situation, int, Progress], int] = {}
        """A door is first known by its Darkness and the number of all the rest."""
        self.has_unknowns = False

    def _after(self, change: int) -> Array:
        if change not in self._moved:
            depths = range(self._size)
            self._moved[change] = np.array([clamp(it + change, self._scale) for it in depths])
        return self._moved[change]

    def numbered(self, blocks: list[Block]) -> tuple[list[Block], list[Point]]:
        codes = np.unique(np.concatenate([block.doors.ravel() for block in blocks]))
        rests, self._rests = list(self._rests), {}
        doors = []
        for code in codes.tolist():
            situation, marker, progress = rests[code // self._size]
            doors.append(Point(situation, code % self._size, marker, progress))
        return [it._replace(doors=np.searchsorted(codes, it.doors)) for it in blocks], doors

    def block(
        self, kinds: list[TileKind], first: int, doors: list[Point], start: Tree | None = None
    ) -> Block:
        turns, interior = self._turns, kinds[0].interior
        shifts = sorted({kind.shift for kind in kinds})
        trees: dict[Tree, int] = {}
        behind = []
        for shift in shifts:
            after = self._after(shift).tolist()
            points = (Point(it[0], after[it[1]], it[2], it[3]) for it in doors)
            entered = (turns.enter(interior, None, point) for point in points)
            behind.append([trees.setdefault(tree, len(trees)) for tree in entered])
        turns.phases.effort.spend(len(doors) * len(shifts))
        graph = _Graph([*trees, *filter(None, [start])], can_leave=bool(kinds[0].exits))
        rolls = [graph.rolled(tree) for tree in trees]
        start_node = MISSED if start is None else graph.add(start)
        number, levels = graph.levelled()
        self.has_unknowns |= graph.has_unknowns
        width = max([1, *(len(roll) for _, roll in rolls)])
        padded = [[*roll.items(), *[(MISSED, 0.0)] * (width - len(roll))] for _, roll in rolls]
        table = np.array(padded).reshape(len(rolls), width, 2)
        at = np.array(behind, dtype=int).T.reshape(len(doors), len(shifts))
        at = at[:, [shifts.index(kind.shift) for kind in kinds]]
        return Block(
            slice(first, first + len(kinds)),
            self._doors(graph.rooms, kinds),
            levels,
            len(number),
            number[table[..., 0].astype(int)][at].transpose(2, 0, 1),
            table[..., 1][at].transpose(2, 0, 1),
            np.array([wins for wins, _ in rolls])[at],
            int(number[start_node]),
        )

    def _doors(self, rooms: Iterable[Point], kinds: list[TileKind]) -> Array:
        rests, places = self._rests, []
        for situation, darkness, marker, progress in rooms:
            places.append(
                (rests.setdefault((situation, marker + 1, progress), len(rests)), darkness)
            )
        rest, darkness_of = np.array(places, dtype=int).reshape(-1, 2).T
        ways = [sorted(set(kind.exits)) or [0] for kind in kinds]
        slots = range(max(map(len, ways)))
        after = np.array(
            [[self._after(way[min(at, len(way) - 1)]) for way in ways] for at in slots]
        )
        codes: Array = after[:, :, darkness_of].transpose(0, 2, 1) + rest[:, None] * self._size
        return codes


class _Graph:
    """Numbers the nodes of some trees. Forks that are alike are one node."""

    def __init__(self, trees: Sequence[Tree], can_leave: bool) -> None:
        self.rooms: dict[Point, int] = {}
        for tree in trees if can_leave else ():
            for end in leaves(tree):
                if isinstance(end, Ready):
                    self.rooms.setdefault(end.point, FIRST_ROOM + len(self.rooms))
        self._heights = [0] * (FIRST_ROOM + len(self.rooms))
        self._forks: dict[tuple[Decider, tuple[tuple[int, float], ...]], int] = {}
        self._known: dict[Tree, int] = {}
        self.has_unknowns = False

    def rolled(self, tree: Tree) -> tuple[float, dict[int, float]]:
        """The chance that a tree meets the goal outright, and of each node that it may go on to."""
        nodes: dict[int, float] = {}
        self._spread(tree, 1.0, nodes)
        nodes.pop(MISSED, None)
        return nodes.pop(MET, 0.0), nodes

    def _spread(self, tree: Tree, chance: float, nodes: dict[int, float]) -> None:
        if isinstance(tree, Fork) and tree.decider is Decider.CHANCE:
            for share, _, branch in tree.branches:
                self._spread(branch, chance * float(share), nodes)
        else:
            node = self.add(tree)
            nodes[node] = nodes.get(node, 0.0) + chance

    def add(self, tree: Tree) -> int:
        if isinstance(tree, Ready):
            return self.rooms.get(tree.point, MISSED)
        if isinstance(tree, End):
            return MET if tree.is_met else MISSED
        if isinstance(tree, Unfollowed):
            self.has_unknowns = True
            return UNFOLLOWED
        if tree not in self._known:
            self._known[tree] = self._fork(tree)
        return self._known[tree]

    def _fork(self, tree: Fork[Any]) -> int:
        nodes: dict[int, float] = {}
        if tree.decider is Decider.CHANCE:
            self._spread(tree, 1.0, nodes)
        else:
            nodes = {self.add(branch): 0.0 for _, _, branch in tree.branches}
        if len(nodes) == 1:
            return next(iter(nodes))
        decider = Decider.UNKNOWN if tree.decider is Decider.DECK else tree.decider
        self.has_unknowns |= decider is Decider.UNKNOWN
        key = (decider, tuple(nodes.items()))
        if key not in self._forks:
            self._forks[key] = len(self._heights)
            self._heights.append(1 + max(self._heights[node] for node in nodes))
        return self._forks[key]

    def levelled(self) -> tuple[Array, list[Level]]:
        """Each node's place once the forks are sorted into levels, and those levels."""
        groups: dict[tuple[int, int], list[tuple[int, tuple[tuple[int, float], ...]]]] = {}
        for (decider, branches), node in self._forks.items():
            groups.setdefault((self._heights[node], decider.value), []).append((node, branches))
        number = np.arange(len(self._heights))
        levels, first = [], FIRST_ROOM + len(self.rooms)
        for (_, decider_value), forks in sorted(groups.items()):
            number[[node for node, _ in forks]] = range(first, first + len(forks))
            first += len(forks)
            width = max(len(branches) for _, branches in forks)
            table = np.array([[*it, *[(it[0][0], 0.0)] * (width - len(it))] for _, it in forks]).T
            levels.append(Level(Decider(decider_value), number[table[0].astype(int)], table[1]))
        return number, levels


def worth_of_nodes(block: Block, rooms: Array, hopeful: bool) -> Array:
    """From that of each way to leave. What isn't followed goes as well as it can, or as badly."""
    nodes = np.empty((block.nodes, *rooms.shape[1:]), rooms.dtype)
    nodes[MISSED], nodes[MET], nodes[UNFOLLOWED] = 0, 1, hopeful
    first = FIRST_ROOM + len(rooms)
    nodes[FIRST_ROOM:first] = rooms
    for decider, branches, chances in block.levels:
        worths = nodes[branches]
        if decider is Decider.CHANCE:
            found = np.einsum("bn,bn...->n...", chances.astype(rooms.dtype), worths)
        else:
            found = (
                worths.max(axis=0) if hopeful or decider is Decider.PARTY else worths.min(axis=0)
            )
        nodes[first : first + len(found)] = found
        first += len(found)
    return nodes


class Stepper:
    """Takes one layer back, for many decks at once."""

    def __init__(self, layer: Layer, kinds: int, real: type[np.floating[Any]]) -> None:
        self._real = real
        self.wins: Array = np.concatenate([it.wins for it in layer.blocks], axis=1).astype(real)
        """By door and kind."""
        self._parts = []
        for block in layer.blocks:
            own = np.arange(kinds)[block.kinds]
            roots = block.roots * len(own) + np.arange(len(own))
            self._parts.append((block, block.doors * kinds + own, roots, block.shares.astype(real)))
        cells = sum(block.nodes * block.wins.shape[1] for block in layer.blocks) + self.wins.size
        self._batch = max(16, _BATCH_CELLS * len(layer.blocks) // max(1, cells))

    def batches(self, decks: int) -> list[slice]:
        """Few enough decks at a time to stay in the processor's cache."""
        return [slice(at, min(decks, at + self._batch)) for at in range(0, decks, self._batch)]

    def onward(self, ahead: Array, hopeful: bool) -> Array:
        """From the worth by next door, kind and deck to that by door. It leaves out `wins`."""
        decks = ahead.shape[2]
        flat = ahead.reshape(-1, decks)
        found = np.empty((*self.wins.shape, decks), self._real)
        for block, doors, roots, shares in self._parts:
            rooms = flat.take(doors[0], axis=0)
            for others in doors[1:]:
                np.maximum(rooms, flat.take(others, axis=0), out=rooms)
            nodes = worth_of_nodes(block, rooms, hopeful).reshape(-1, decks)
            here = found[:, block.kinds]
            np.multiply(nodes.take(roots[0], axis=0), shares[0][..., None], out=here)
            for more, share in zip(roots[1:], shares[1:], strict=True):
                here += nodes.take(more, axis=0) * share[..., None]
        return found


def worth_of_opening(layers: Layers, doors: Array, hopeful: bool) -> float:
    """The start of the game, from the worth of the first doors."""
    block = layers.opening
    rooms = doors[block.doors[..., 0]].max(axis=0) if len(doors) else np.zeros(0)
    return float(worth_of_nodes(block, rooms, hopeful)[block.start])


def doors_beyond(layer: Layer) -> int:
    return max(
        (int(block.doors.max()) + 1 for block in layer.blocks if block.doors.size), default=0
    )
