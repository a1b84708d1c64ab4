"""The slow way to a distribution, for a `per` that isn't simply added to the dice it counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import lcm
from operator import add
from typing import NamedTuple

from lu_lang.analysis.dice.weights import RollCombiner, Weights
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import value_in
from lu_lang.rules.formulas import OPERATORS
from lu_lang.rules.past_limits import dice_in_pool
from lu_lang.rules.symbol_counts import is_decided_by_symbols, is_own_roll, symbols_counted

Counts = tuple[int, ...]
SymbolWeights = dict[tuple[int, Counts], int]
"""Weights by a value, and by how often the dice show each of some symbols."""


class Tools(NamedTuple):
    dice: Mapping[str, Die]
    combiner: RollCombiner
    plain: Callable[[f.Formula], Weights]
    """For a part that has no dice with symbols, and no `per`."""


def tallied(formula: f.Formula, tools: Tools, symbols: Sequence[str] = ()) -> SymbolWeights:
    """One roll, with its count of each of `symbols`."""
    roller = _Roller(formula, tools, symbols)
    # A `per` sees dice on both sides of it: suppose each count, and keep the rolls that give it.
    suppositions = dict.fromkeys([roller.supposed])
    waiting = list(suppositions)
    chances: dict[tuple[int, Counts], Fraction] = defaultdict(Fraction)
    while waiting:
        roller.supposed = waiting.pop()
        table = roller.table(formula, _Standpoint())
        whole = sum(table.values())
        for (value, counts), weight in table.items():
            own = counts[len(symbols) :]
            if own == roller.supposed:
                chances[value, counts[: len(symbols)]] += Fraction(weight, whole)
            elif own not in suppositions:
                suppositions[own] = None
                waiting.append(own)
    common = lcm(*(chance.denominator for chance in chances.values()))
    return {key: int(chance * common) for key, chance in chances.items()}


class _Standpoint(NamedTuple):
    deciding: bool = False
    """A `per` here decides which dice are rolled."""
    late: bool = False
    """A `per` decided that the dice here are rolled."""


class _Column(NamedTuple):
    symbol: str
    first_dice_only: bool = False


class _Roller:
    def __init__(self, formula: f.Formula, tools: Tools, symbols: Sequence[str]) -> None:
        self._tools = tools
        waits = any(isinstance(p, f.Formula) and is_decided_by_symbols(p) for p in phrases(formula))
        counted = sorted(symbols_counted(formula))
        self._own = [_Column(it, first) for it in counted for first in (False, True)[: 1 + waits]]
        self._columns = [*map(_Column, symbols), *self._own]
        self._none: Counts = (0,) * len(self._columns)
        self._same_anyhow: dict[tuple[int, _Standpoint], SymbolWeights] = {}
        self.supposed: Counts = (0,) * len(self._own)

    def table(self, formula: f.Formula, at: _Standpoint) -> SymbolWeights:
        if known := self._same_anyhow.get((id(formula), at)):
            return known
        table = self._worked_out(formula, at)
        if not symbols_counted(formula):
            self._same_anyhow[id(formula), at] = table
        return table

    def _worked_out(self, formula: f.Formula, at: _Standpoint) -> SymbolWeights:
        if not any(isinstance(part, f.Pool | f.Per) for part in phrases(formula)):
            return {(value, self._none): n for value, n in self._tools.plain(formula).items()}
        decides = is_decided_by_symbols(formula)
        asking, after = (
            at._replace(deciding=at.deciding or decides),
            at._replace(late=at.late or decides),
        )
        match formula:
            case f.Pool():
                counts = self.table(formula.count, asking)
                return self._mix(counts, lambda count: self._pool(formula, count, after))
            case f.Conditional():
                branches = (formula.otherwise, formula.value)
                return self._mix(
                    self.table(formula.condition, asking),
                    lambda holds: (
                        self.table(it, after) if (it := branches[holds]) else self._fixed(0)
                    ),
                )
            case f.Per():
                column = self._own.index(_Column(formula.symbol, at.deciding))
                return self._fixed(formula.each * self.supposed[column])
            case f.Arithmetic() | f.Compare() | f.Logic():
                left, right = self.table(formula.left, at), self.table(formula.right, at)
                return self._join(left, right, OPERATORS[formula.operator])
            case f.Negative() | f.Negated():
                flip = OPERATORS["minus" if isinstance(formula, f.Negative) else "equal"]
                return self._join(self._fixed(0), self.table(formula.operand, at), flip)
        assert isinstance(formula, f.Extremum)
        arguments = (
            self._apart(it, at) if is_own_roll(it) else self.table(it, at)
            for it in formula.operands
        )
        return reduce(lambda a, b: self._join(a, b, OPERATORS[formula.which]), arguments)

    def _apart(self, argument: f.Formula, at: _Standpoint) -> SymbolWeights:
        if (id(argument), at) not in self._same_anyhow:
            table = tallied(argument, self._tools, [it.symbol for it in self._columns])
            self._same_anyhow[id(argument), at] = self._as_counted(table.items(), at)
        return self._same_anyhow[id(argument), at]

    def _pool(self, pool: f.Pool, count: int, at: _Standpoint) -> SymbolWeights:
        faces = (
            (
                (
                    value_in(pool, it.shown),
                    tuple(it.symbols.count(c.symbol) for c in self._columns),
                ),
                it.count,
            )
            for it in self._tools.dice[pool.die].faces
        )
        dice = [self._as_counted(faces, at)] * dice_in_pool(count, pool.die)
        return reduce(lambda a, b: self._join(a, b, add), dice, self._fixed(0))

    def _as_counted(
        self, rows: Iterable[tuple[tuple[int, Counts], int]], at: _Standpoint
    ) -> SymbolWeights:
        counts = [not (at.late and column.first_dice_only) for column in self._columns]
        table: SymbolWeights = defaultdict(int)
        for (value, shown), weight in rows:
            table[value, tuple(n * it for n, it in zip(shown, counts, strict=True))] += weight
        return table

    def _fixed(self, value: int) -> SymbolWeights:
        return {(value, self._none): 1}

    def _join(
        self, left: SymbolWeights, right: SymbolWeights, apply: Callable[[int, int], int]
    ) -> SymbolWeights:
        self._tools.combiner.spend(len(left) * len(right))
        joined: SymbolWeights = defaultdict(int)
        for (one, one_counts), one_weight in left.items():
            for (two, two_counts), two_weight in right.items():
                counts = tuple(map(add, one_counts, two_counts))
                joined[+apply(one, two), counts] += one_weight * two_weight
        return joined

    def _mix(self, first: SymbolWeights, then: Callable[[int], SymbolWeights]) -> SymbolWeights:
        """Rolls `first`, and then the table that its value picks."""
        tables = {value: then(value) for value in dict.fromkeys(value for value, _ in first)}
        wholes = {value: sum(table.values()) for value, table in tables.items()}
        common = lcm(*wholes.values())
        mixed: SymbolWeights = defaultdict(int)
        for key, weight in first.items():
            scaled = {key: weight * common // wholes[key[0]]}
            for outcome, share in self._join(scaled, tables[key[0]], lambda _, b: b).items():
                mixed[outcome] += share
        return mixed
