"""The chance in a small game, from every position that the party can come to."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from lu_lang.analysis.exploration.chances.chance import NO_CHANCE, DrawnOn, Odds, between
from lu_lang.analysis.exploration.stepping.forks import Decider, Fork, Unfollowed
from lu_lang.analysis.exploration.stepping.tiles import TileKind
from lu_lang.analysis.exploration.stepping.trees import End, Point, Ready, Tree
from lu_lang.analysis.exploration.stepping.turns import Turns
from lu_lang.rules.exploration import next_darkness

_MOST_MOVES = 60
"""Only a game whose clock is turned back and whose deck is filled again can be longer."""


class Worth(NamedTuple):
    """The least and the most that the chances can be, however what isn't followed goes."""

    met_low: float
    met_high: float
    drawn_low: float = 1.0
    drawn_high: float = 1.0
    later: tuple[tuple[float, float, float], ...] = ()
    """For a card that is still to be drawn, by the moves until then: drawn, met low, met high."""


_MET, _MISSED = Worth(1.0, 1.0), Worth(0.0, 0.0)
_NEVER_DRAWN, _UNKNOWN = Worth(0.0, 0.0, 0.0, 0.0), Worth(0.0, 1.0, 0.0, 1.0)


def exact_odds(turns: Turns, solver: "Solver | None" = None) -> Odds:
    """Raises `OutOfEffort`."""
    worth = (solver or Solver(turns)).of_tree(turns.start(), turns.tiles.entrance, 0)
    if turns.goal.card is None:
        return Odds(between(worth.met_low, worth.met_high))
    if not worth.drawn_high:
        return Odds(NO_CHANCE, 0.0)
    most = worth.met_high / worth.drawn_low if worth.drawn_low else float(worth.met_high > 0)
    chance = between(worth.met_low / worth.drawn_high, most)
    if worth.drawn_high - worth.drawn_low > 1e-12:
        return Odds(chance)
    by_turn = [
        DrawnOn(turn, drawn / worth.drawn_high, between(low / drawn, high / drawn))
        for turn, (drawn, low, high) in enumerate(_by_moves(worth))
        if drawn > 1e-12
    ]
    return Odds(chance, worth.drawn_high, tuple(by_turn))


def _by_moves(worth: Worth) -> list[tuple[float, float, float]]:
    """With what is drawn on this very move first."""
    later = [sum(column) for column in zip((0.0, 0.0, 0.0), *worth.later, strict=True)]
    now = (worth.drawn_high - later[0], worth.met_low - later[1], worth.met_high - later[2])
    return [now, *worth.later]


class Solver:
    def __init__(self, turns: Turns) -> None:
        self._turns, self._scale = turns, turns.dungeon.scale.range
        self._has_card = turns.goal.card is not None
        self._doors: dict[tuple[Point, int], Worth] = {}
        self._rooms: dict[tuple[Ready, tuple[int, ...], int], Worth] = {}
        self._moves = 0

    def of_tree(self, tree: Tree, kind: TileKind, drawn: int) -> Worth:
        if isinstance(tree, Ready):
            key = (tree, kind.exits, drawn)
            if key not in self._rooms:
                self._rooms[key] = self._of_room(tree, kind, drawn)
            return self._rooms[key]
        if isinstance(tree, End):
            if tree.is_met:
                return _MET
            return _NEVER_DRAWN if self._has_card and not tree.progress.stage else _MISSED
        if isinstance(tree, Unfollowed):
            return _UNKNOWN
        assert isinstance(tree, Fork)
        worths = [self.of_tree(branch, kind, drawn) for _, _, branch in tree.branches]
        if tree.decider is Decider.CHANCE:
            return _mean([float(chance) for chance, _, _ in tree.branches], worths)
        return _pick(max if tree.decider is Decider.PARTY else min, worths)

    def _of_room(self, ready: Ready, kind: TileKind, drawn: int) -> Worth:
        is_looking = self._has_card and not ready.point.progress.stage
        if self._moves > _MOST_MOVES:
            return _UNKNOWN
        self._moves += 1
        worths = self._of_ways(ready, kind, drawn, is_looking)
        self._moves -= 1
        if not worths:
            return _NEVER_DRAWN if is_looking else _MISSED
        if not is_looking:
            return _pick(max, worths)
        mean = _mean([1.0] * len(worths), worths)
        return mean._replace(later=tuple(_by_moves(mean)))

    def _of_ways(self, ready: Ready, kind: TileKind, drawn: int, is_looking: bool) -> list[Worth]:
        numbers = kind.exits if is_looking else dict.fromkeys(kind.exits)
        return [self._of_exit(ready, kind, number, drawn) for number in numbers]

    def _of_exit(self, ready: Ready, kind: TileKind, number: int, drawn: int) -> Worth:
        turns = self._turns
        situation, darkness, marker, progress = ready.point
        darkness = next_darkness(darkness, number, 0, self._scale)
        key = (Point(situation, darkness, marker, progress), drawn)
        if key not in self._doors:
            tiles = turns.next_tiles(situation, drawn)
            if not tiles:
                return self.of_tree(turns.out_of_tiles(kind.interior, ready), kind, drawn)
            turns.phases.effort.spend(3 * len(tiles))
            worths = []
            for _, tile, after, gone in tiles:
                point = Point(
                    after, next_darkness(darkness, 0, tile.shift, self._scale), marker + 1, progress
                )
                worths.append(self.of_tree(turns.enter(tile.interior, None, point), tile, gone))
            self._doors[key] = _mean([float(tile[0]) for tile in tiles], worths)
        return self._doors[key]


def _mean(weights: Sequence[float], worths: Sequence[Worth]) -> Worth:
    whole = sum(weights)
    met_low = met_high = drawn_low = drawn_high = 0.0
    later: list[tuple[float, float, float]] = []
    for weight, worth in zip(weights, worths, strict=True):
        share = weight / whole
        met_low += share * worth.met_low
        met_high += share * worth.met_high
        drawn_low += share * worth.drawn_low
        drawn_high += share * worth.drawn_high
        if worth.later:
            later = [
                (old[0] + share * new[0], old[1] + share * new[1], old[2] + share * new[2])
                for old, new in zip_longest(later, worth.later, fillvalue=(0.0, 0.0, 0.0))
            ]
    return Worth(met_low, met_high, drawn_low, drawn_high, tuple(later))


def _pick(for_low: Callable[[Iterable[float]], float], worths: Sequence[Worth]) -> Worth:
    if len(worths) == 1:
        return worths[0]
    met_low, met_high, drawn_low, drawn_high, later = zip(*worths, strict=True)
    spanned = [
        (max(drawn), min(low), max(high))
        for turn in zip_longest(*later, fillvalue=(0.0, 0.0, 0.0))
        for drawn, low, high in [zip(*turn, strict=True)]
    ]
    return Worth(for_low(met_low), max(met_high), min(drawn_low), max(drawn_high), tuple(spanned))
