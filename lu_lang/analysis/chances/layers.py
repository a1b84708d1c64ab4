"""A course as arrays: for each turn, what each kind of tile does behind each door.

A *door* is the party's position once it has picked an exit and before it sees the tile: the
Darkness after the exit's number, and how far it is with the stages. Doors that can't be reached
or lead nowhere are dropped, and tiles that do the same behind all the others are merged.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lu_lang.analysis.chances.course import Course
from lu_lang.analysis.routes.supply import Shape
from lu_lang.rules.exploration import clamp

Array = NDArray[Any]


class Layer(NamedTuple):
    """One turn. Each array is indexed by door and kind of tile."""

    wins: Array
    goes_on: Array
    """The chance of another turn."""
    doors: Array
    """By exit first: the next layer's door. A tile with fewer exits repeats its last."""


class Layers(NamedTuple):
    turns: list[Layer]
    """Empty if there is no hope. The party may start at any door of the first."""
    copies: Array
    exits: Array
    """How many different exits each kind has. Those with the most come first."""


def layers_of(course: Course) -> Layers:
    tiles = course.perils.tiles
    shapes = sorted(tiles, key=lambda shape: len(set(shape.exits)), reverse=True)
    turns = _simplified(_reachable(course, shapes)) if shapes else []
    if not turns:
        return Layers([], np.zeros(0), np.zeros(0))
    rows = np.concatenate([a.reshape(-1, len(shapes)) for layer in turns for a in layer])
    alike = _alike(rows.T)
    kept = [members[0] for members in alike]
    return Layers(
        [Layer(*(array[..., kept] for array in layer)) for layer in turns],
        np.array([sum(tiles[shapes[at]] for at in members) for members in alike]),
        np.array([len(set(shapes[at].exits)) for at in kept]),
    )


def _reachable(course: Course, shapes: list[Shape]) -> list[Layer]:
    dungeon, stages = course.perils.dungeon, course.stages
    scale = dungeon.scale.range
    size = len(scale.numbers())
    ways = [sorted(set(shape.exits)) or [0] for shape in shapes]
    changes = {*dungeon.hall.exits, *(s.shift for s in shapes), *(n for way in ways for n in way)}
    moved = {c: [clamp(d + c, scale) - scale.low for d in scale.numbers()] for c in changes}
    landing = np.array([moved[shape.shift] for shape in shapes]).T
    leaving = np.array(
        [[moved[way[min(at, len(way) - 1)]] for way in ways] for at in range(len(ways[0]))]
    )
    has_exit = np.array([bool(shape.exits) for shape in shapes])
    telling = dungeon.telling_traits.union(*(stage.traits for stage in stages))
    sorts = list(dict.fromkeys(shape.traits & telling for shape in shapes))
    sort_of = np.array([sorts.index(shape.traits & telling) for shape in shapes])
    kinds = np.arange(len(shapes))
    # A door's number is (stage * size + previous Darkness) * size + Darkness.
    remembers = np.array([*(stage.uses_previous for stage in stages), False])
    bits: dict[int, list[int]] = {}

    def met_at(progress: int, turn: int) -> list[list[int]]:
        stage, previous = divmod(progress, size)
        masks = [stages[stage].met_at(sort, turn, previous + scale.low) for sort in sorts]
        for mask in masks:
            if mask not in bits:
                bits[mask] = [mask >> darkness & 1 for darkness in scale.numbers()]
        return [bits[mask] for mask in masks]

    layers = []
    turns = course.turns
    if course.drawn:
        room = np.array(course.drawn.darkness)[:, None] - scale.low
        goes_on = np.ones(room.shape) * has_exit
        live, doors = _numbered(room * remembers[0] * size + leaving[:, kinds, room], goes_on > 0)
        layers.append(Layer(goes_on * 0, goes_on, doors))
        turns = turns[1:]
    else:
        live = np.array(sorted({moved[n][dungeon.start - scale.low] for n in dungeon.hall.exits}))
    for turn in turns:
        if not len(live):
            break
        progress, room = live[:, None] // size, landing[live % size]
        known = sorted(set(progress.ravel().tolist()))
        meets = np.array([met_at(each, turn) for each in known], dtype=bool)
        met = meets[np.searchsorted(known, progress), sort_of, room]
        following = progress // size + 1
        wins = met & (following == len(stages))
        passes = np.array([course.perils.row(sort, turn) for sort in sorts], dtype=float)
        goes_on = passes[sort_of, room] * (has_exit & ~wins)
        progress = np.where(met, following * size + room * remembers[following], progress)
        live, doors = _numbered(progress * size + leaving[:, kinds, room], goes_on > 0)
        layers.append(Layer(wins * 1.0, goes_on, doors))
    return layers


def _numbered(doors: Array, used: Array) -> tuple[Array, Array]:
    """The doors that are used, and `doors` as positions among them."""
    is_live = np.zeros(doors.max() + 1, dtype=bool)
    is_live[doors[:, used]] = True
    return np.flatnonzero(is_live), (is_live.cumsum() - 1)[doors] * used


def _simplified(layers: list[Layer]) -> list[Layer]:
    """Works backwards, dropping the doors that lead nowhere and merging those that are alike."""
    kept: list[Layer] = []
    numbers = None
    for wins, goes_on, doors in reversed(layers):
        if numbers is None or not kept:
            goes_on, doors = goes_on * 0, doors * 0
        else:
            # A hopeless exit gives way to one that isn't.
            doors = numbers[doors]
            spare = doors.max(axis=0)
            goes_on = goes_on * (spare >= 0)
            doors = np.where(doors < 0, spare, doors) * (goes_on > 0)
        hopeful = np.flatnonzero((wins + goes_on).any(axis=1))
        alike = _alike(np.concatenate([wins, goes_on, *doors], axis=1)[hopeful])
        numbers = np.full(len(wins), -1)
        for number, members in enumerate(alike):
            numbers[hopeful[members]] = number
        if alike:
            first = hopeful[[members[0] for members in alike]]
            kept.append(Layer(wins[first], goes_on[first], doors[:, first]))
    return kept[::-1]


def _alike(rows: Array) -> list[list[int]]:
    """The positions of equal rows, in order of the first of each."""
    found: dict[bytes, list[int]] = {}
    for at, row in enumerate(rows):
        found.setdefault(row.tobytes(), []).append(at)
    return list(found.values())


class ExitChooser:
    """Takes the best exit of every kind of tile behind every door, for many decks at once."""

    def __init__(self, layer: Layer, exits: Array) -> None:
        kinds = len(exits)
        rows = layer.doors * kinds + np.arange(kinds)
        self._first = rows[0]
        self._others = [rows[at][:, : (exits > at).sum()] for at in range(1, len(rows))]

    def best(self, worth: Array) -> Array:
        """From the worth by next door, kind and deck to the worth by door, kind and deck."""
        flat = worth.reshape(-1, worth.shape[2])
        best: Array = flat.take(self._first, axis=0)
        for rows in self._others:
            some = best[:, : rows.shape[1]]
            np.maximum(some, flat.take(rows, axis=0), out=some)
        return best


def batches(decks: int, layer: Layer) -> list[slice]:
    """Few enough decks at a time to stay in the processor's cache."""
    size = max(16, _BATCH_CELLS // layer.wins.size)
    return [slice(start, min(decks, start + size)) for start in range(0, decks, size)]


_BATCH_CELLS = 50_000
