"""The slow way to a distribution, for a `per` that isn't simply added to the dice it counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from math import lcm
from operator import add

from lu_lang import limits
from lu_lang.analysis.dice.weights import Abacus, Weights, weights_from
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import face_value
from lu_lang.rules.formulas import OPERATORS, Place, place_leaf

Counts = tuple[int, ...]
Table = dict[tuple[int, Counts], int]
"""Weights by a value, and by how often the dice show each symbol that a `per` counts."""


def tallied(formula: f.Formula, pack: Pack, place: Place) -> Weights:
    symbols = sorted({part.symbol for part in phrases(formula) if isinstance(part, f.Per)})
    roller = _Roller(pack, place, symbols)
    # A `per` sees every die of the formula, so suppose each total, and keep the rolls that give it.
    totals = {counts for _, counts in roller.table(formula)}
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for roller.supposed in totals:
        table = roller.table(formula)
        whole = sum(table.values())
        for (value, counts), weight in table.items():
            if counts == roller.supposed:
                chances[int(value)] += Fraction(weight, whole)
    return weights_from(chances)


class _Roller(Abacus):
    def __init__(self, pack: Pack, place: Place, symbols: list[str]) -> None:
        self.pack, self.place, self.symbols = pack, place, symbols
        self.none = self.supposed = (0,) * len(symbols)

    def table(self, formula: f.Formula) -> Table:
        match formula:
            case f.Number():
                return self.constant(formula.value)
            case f.NumberDice():
                die = {(side, self.none): 1 for side in range(1, formula.sides + 1)}
                return self.summed([die] * formula.count)
            case f.Pool():
                return self.mix(self.table(formula.count), lambda n: self.pool(n, formula.die))
            case f.Per():
                return self.constant(
                    formula.each * self.supposed[self.symbols.index(formula.symbol)]
                )
            case f.Arithmetic() | f.Compare() | f.Logic():
                left, right = self.table(formula.left), self.table(formula.right)
                return self.join(left, right, OPERATORS[formula.operator])
            case f.Negative():
                return self.join(self.constant(0), self.table(formula.operand), OPERATORS["minus"])
            case f.Negated():
                return self.join(self.constant(0), self.table(formula.operand), OPERATORS["equal"])
            case f.Extremum():
                pick = OPERATORS[formula.which]
                return reduce(lambda a, b: self.join(a, b, pick), map(self.table, formula.operands))
            case f.Conditional():
                return self.mix(self.table(formula.condition), lambda c: self.branch(formula, c))
        return self.constant(place_leaf(formula)(self.place))

    def constant(self, value: int) -> Table:
        return {(value, self.none): 1}

    def branch(self, formula: f.Conditional, holds: int) -> Table:
        chosen = formula.value if holds else formula.otherwise
        return self.table(chosen) if chosen else self.constant(0)

    def pool(self, count: int, name: str) -> Table:
        die: Table = defaultdict(int)
        for face in self.pack.named(Die)[name].faces:
            counts = tuple(face.symbols.count(symbol) for symbol in self.symbols)
            die[face_value(face.symbols), counts] += face.count
        return self.summed([die] * min(count, limits.DICE))

    def summed(self, tables: Iterable[Table]) -> Table:
        return reduce(lambda a, b: self.join(a, b, add), tables, self.constant(0))

    def join(self, left: Table, right: Table, apply: Callable[[int, int], int]) -> Table:
        self.spend(len(left) * len(right))
        joined: Table = defaultdict(int)
        for (one, one_counts), one_weight in left.items():
            for (two, two_counts), two_weight in right.items():
                counts = tuple(map(add, one_counts, two_counts))
                joined[apply(one, two), counts] += one_weight * two_weight
        return joined

    def mix(self, first: Table, then: Callable[[int], Table]) -> Table:
        """Rolls `first`, and then the table that its value picks."""
        tables = {value: then(value) for value, _ in first}
        common = lcm(*(sum(table.values()) for table in tables.values()))
        mixed: Table = defaultdict(int)
        for key, weight in first.items():
            scale = weight * common // sum(tables[key[0]].values())
            for outcome, share in self.join({key: scale}, tables[key[0]], lambda _, b: b).items():
                mixed[outcome] += share
        return mixed
