"""The exact odds of a check, for one pool or for a whole table of sizes at once.

Cancelling concerns one face at a time. So the faces are taken in turn, and for each value of
the check's readings so far a grid counts the rolls that use so many dice of the two pools.
One pass therefore answers every size up to the largest.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import comb, prod
from operator import call

from lu_lang import limits, progress
from lu_lang.analysis.dice.given import RESULT, Given, never_holds
from lu_lang.analysis.dice.weights import chances_of, mean_of
from lu_lang.diagnostics import UsageError
from lu_lang.model.formulas import Formula
from lu_lang.model.spelling import spell
from lu_lang.rules.dice_checks import (
    DiceCheckRules,
    Seen,
    Side,
    Verdict,
    joiner,
    pool_text,
    share,
    uncancelled,
)

Values = tuple[int, ...]
"""A value for each of the check's readings."""
Grid = list[int]
"""The number of rolls for each count of dice and of cancellers, row after row."""
Move = tuple[int, int, int]
"""From a cell of one grid to a cell of the next, in so many ways."""


@dataclass(frozen=True)
class CountOdds:
    rolls: dict[int, int]
    """How many of the equally likely rolls give each amount."""

    @property
    def distribution(self) -> dict[int, Fraction]:
        return chances_of(self.rolls)

    @property
    def mean(self) -> Fraction:
        return mean_of(self.rolls)

    @property
    def at_least_one(self) -> Fraction:
        return 1 - Fraction(self.rolls.get(0, 0), sum(self.rolls.values()))


@dataclass(frozen=True)
class CheckOdds:
    dice: dict[str, int]
    outcomes: dict[str, Fraction]
    """The best first."""
    counts: dict[str, CountOdds]
    tracks: dict[str, int]
    """The value taken for each track that the check reads."""
    given: Given | None = None


def odds_table(
    rules: DiceCheckRules,
    sizes: Mapping[str, Sequence[int]],
    tracks: Mapping[str, int] | None = None,
    condition: Formula | None = None,
) -> list[CheckOdds]:
    """The odds for every combination of sizes. What isn't named is as it starts.

    The rules must have been made with the `condition`.
    """
    tracks = {
        name: (tracks or {}).get(name, start) for name, start in rules.starting_tracks.items()
    }
    sizes = {pool: sizes.get(pool, [start]) for pool, start in rules.start.items()}
    effort = _Effort()
    effort.spend(prod(map(len, sizes.values())) * 100)
    canceller_of = {rule.cancelled: rule.canceller for rule in rules.check.cancelling}
    pairs = [
        _Pair(rules, pool, canceller_of.get(pool), sizes, effort)
        for pool in sizes
        if pool not in canceller_of.values()
    ]
    verdict = cache(partial(rules.verdict, tracks=tracks))
    holds = condition and cache(_test_of(condition, rules, tracks))
    table = []
    for counts in product(*sizes.values()):
        dice = dict(zip(sizes, counts, strict=True))
        parts = [pair.rolls_of(dice) for pair in pairs]
        effort.spend(prod(map(len, parts)) * 5)
        found, given = list(_combined(parts)), None
        if condition and holds:
            every = sum(ways for _, ways in found)
            if not (found := [it for it in found if holds(it[0])]):
                raise never_holds(condition, f" of {pool_text(rules.check, dice)}")
            given = Given(spell(condition), Fraction(sum(ways for _, ways in found), every))
        rolls = [(verdict(values), ways) for values, ways in found]
        table.append(CheckOdds(dice, *_summary(rules, rolls), tracks, given))
    return table


def odds_of(
    rules: DiceCheckRules,
    dice: Mapping[str, int],
    tracks: Mapping[str, int] | None = None,
    condition: Formula | None = None,
) -> CheckOdds:
    return odds_table(rules, {pool: [count] for pool, count in dice.items()}, tracks, condition)[0]


def _test_of(
    condition: Formula, rules: DiceCheckRules, tracks: Mapping[str, int]
) -> Callable[[Values], int]:
    """It reads the outcomes as numbers, the best the highest, and the counts, as tracks."""
    holds, check = rules.compiled(condition), rules.check
    ranks = {band.outcome: -at for at, band in enumerate(check.outcomes)}

    def test(values: Values) -> int:
        outcome, amounts = rules.verdict(values, tracks)
        counts = {it.quantity: amount for it, amount in zip(check.counts, amounts, strict=True)}
        return holds(Seen(values, {**ranks, **counts, **tracks, RESULT: ranks[outcome]}))

    return test


class _Effort:
    steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        progress.pulse()
        if self.steps > limits.DICE_STEPS:
            message = f"Exact odds for these dice take more than {limits.DICE_STEPS:,} steps."
            raise UsageError(message, "Ask about fewer dice, or simulate a scene that rolls them.")


class _Pair:
    """A pool, and the one that cancels it, if any. Readings of other pools stay 0."""

    def __init__(
        self,
        rules: DiceCheckRules,
        pool: str,
        canceller: str | None,
        sizes: Mapping[str, Sequence[int]],
        effort: _Effort,
    ) -> None:
        self._rules, self._pool, self._canceller = rules, pool, canceller or ""
        self._rows = max(sizes[pool]) + 1
        self._columns = max(sizes[canceller]) + 1 if canceller else 1
        own, other = Counter(rules.sides[pool]), Counter(rules.sides.get(self._canceller, ()))
        self._joins = [joiner(reading) for reading in rules.readings]
        cells = self._rows * self._columns
        self._grids: dict[Values, Grid] = {(0,) * len(self._joins): [1] + [0] * (cells - 1)}
        self._moves: dict[tuple[int, int], dict[tuple[int, int], list[Move]]] = {}
        effort.spend(5 * comb(self._rows + 1, 2) * comb(self._columns + 1, 2))
        for side in own | other:
            grids: dict[Values, Grid] = defaultdict(lambda: [0] * cells)
            for added, moves in self._by_effect(side, own[side], other[side]).items():
                effort.spend(len(self._grids) * (10 + cells // 4))
                for values, grid in self._joined(added):
                    effort.spend(len(moves))
                    following = grids[values]
                    for start, end, ways in moves:
                        following[end] += grid[start] * ways
            self._grids = {values: grid for values, grid in grids.items() if any(grid)}

    def rolls_of(self, dice: Mapping[str, int]) -> list[tuple[Values, int]]:
        cell = dice[self._pool] * self._columns + dice.get(self._canceller, 0)
        return [(values, grid[cell]) for values, grid in self._grids.items() if grid[cell]]

    def _joined(self, added: Values) -> Iterator[tuple[Values, Grid]]:
        """The grids by their readings once something is added. Those that become alike merge."""
        alike: dict[Values, list[Grid]] = defaultdict(list)
        for values, grid in self._grids.items():
            alike[tuple(map(call, self._joins, values, added))].append(grid)
        for values, grids in alike.items():
            yield values, list(map(sum, zip(*grids, strict=True))) if grids[1:] else grids[0]

    def _by_effect(self, side: Side, own: int, other: int) -> dict[Values, list[Move]]:
        """The ways for more dice to show a side, by what they add to the readings."""
        if (own, other) not in self._moves:
            self._moves[own, other] = self._by_dice_left(own, other)
        found: dict[Values, list[Move]] = defaultdict(list)
        for (dice, cancellers), moves in self._moves[own, other].items():
            left = {self._pool: dice, self._canceller: cancellers}
            added = (share(it, side, left.get(it.pool, 0)) for it in self._rules.readings)
            found[tuple(added)] += moves
        return found

    def _by_dice_left(self, own: int, other: int) -> dict[tuple[int, int], list[Move]]:
        """For a side that the two dice have `own` and `other` times."""
        width = self._columns
        found: dict[tuple[int, int], list[Move]] = defaultdict(list)
        downs, acrosses = _placings(self._rows, own), _placings(width, other)
        for (dice, down), (cancellers, across) in product(enumerate(downs), enumerate(acrosses)):
            shift = dice * width + cancellers
            found[uncancelled(dice, cancellers)] += [
                (row * width + column, row * width + column + shift, ways * more_ways)
                for row, ways in enumerate(down)
                for column, more_ways in enumerate(across)
            ]
        return found


def _placings(size: int, copies: int) -> list[list[int]]:
    """For each number of new dice, the ways to place them among each number of earlier ones."""
    return [
        [comb(earlier + new, new) * copies**new for earlier in range(size - new)]
        for new in range(size if copies else 1)
    ]


def _combined(parts: list[list[tuple[Values, int]]]) -> Iterator[tuple[Values, int]]:
    if len(parts) == 1:
        yield from parts[0]
        return
    for rolls in product(*parts):
        values, ways = zip(*rolls, strict=True)
        yield tuple(map(sum, zip(*values, strict=True))), prod(ways)


def _summary(
    rules: DiceCheckRules, rolls: Iterable[tuple[Verdict, int]]
) -> tuple[dict[str, Fraction], dict[str, CountOdds]]:
    outcomes = dict.fromkeys((band.outcome for band in rules.check.outcomes), 0)
    counts = {tally.quantity: CountOdds({}) for tally in rules.check.counts}
    tallies = list(enumerate(count.rolls for count in counts.values()))
    for (outcome, amounts), ways in rolls:
        outcomes[outcome] += ways
        for at, seen in tallies:
            seen[amounts[at]] = seen.get(amounts[at], 0) + ways
    total = sum(outcomes.values())
    return {name: Fraction(ways, total) for name, ways in outcomes.items()}, counts
