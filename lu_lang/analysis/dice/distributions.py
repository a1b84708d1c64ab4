"""The exact distribution of a formula that rolls dice, and of an attack's pool."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from lu_lang import limits
from lu_lang.analysis.dice.notation import notated_weights
from lu_lang.analysis.dice.tallies import SymbolWeights, Tools, tallied
from lu_lang.analysis.dice.weights import Chances, RollCombiner, Weights, chances_of, mapped, mixed
from lu_lang.analysis.dice.weights import TooManyOutcomes as TooManyOutcomes
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.sorts import rolls_dice
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import face_value, reroll_order, rerolled
from lu_lang.rules.formulas import OPERATORS, Place, place_leaf
from lu_lang.rules.past_limits import dice_in_pool, within
from lu_lang.rules.symbol_counts import is_own_roll

Bonuses = Sequence[tuple[str, int]]


def distribution(
    formula: f.Formula, pack: Pack, place: Place, combiner: RollCombiner | None = None
) -> Chances:
    """Each value's chance, in order. Raises `NeedsGame` or `TooManyOutcomes`."""
    return chances_of(weights_of(formula, pack, place, combiner))


def weights_of(
    formula: f.Formula, pack: Pack, place: Place, combiner: RollCombiner | None = None
) -> Weights:
    """Whoever asks about many places gives the same `combiner` for all, to bound the whole work."""
    weights = _Roller(pack.named(Die), place, combiner or RollCombiner()).roll(formula)
    within(limits.NUMBER, max(weights, key=abs), "the roll")
    return weights


def weights_with_symbols(
    formula: f.Formula, symbols: Sequence[str], pack: Pack, place: Place, combiner: RollCombiner
) -> SymbolWeights:
    """By the value, and by how often the dice show each of the symbols."""
    if not symbols:
        return {(value, ()): n for value, n in weights_of(formula, pack, place, combiner).items()}
    dice = pack.named(Die)
    return tallied(formula, Tools(dice, combiner, _Roller(dice, place, combiner).weights), symbols)


def pool_weights(
    rolled: Sequence[str],
    numbers: Sequence[int],
    per: Bonuses,
    rerolls: Bonuses,
    dice: Mapping[str, Die],
    notated: Sequence[f.NotatedDice] = (),
) -> Weights:
    """What the dice of a `Roll` are worth, after its rerolls."""
    combiner = RollCombiner()
    parts = [(_numbered(sides), count) for sides, count in Counter(numbers).items()]
    parts += [(notated_weights(it, combiner), 1) for it in notated]
    if rerolls:
        return combiner.total([*parts, (_with_rerolls(combiner, rolled, per, rerolls, dice), 1)])
    return combiner.total(
        parts + [(_worth(dice[die], per), n) for die, n in Counter(rolled).items()]
    )


def _with_rerolls(
    combiner: RollCombiner,
    rolled: Sequence[str],
    per: Bonuses,
    rerolls: Bonuses,
    dice: Mapping[str, Die],
) -> Weights:
    """Takes the dice in the order in which they get rerolls, keeping count of those left."""
    totals: dict[Bonuses, Weights] = {tuple(rerolls): {0: 1}}
    for at in reroll_order(rolled, dice):
        die = dice[rolled[at]]
        afresh = _worth(die, per)
        sides = sum(afresh.values())
        after: dict[Bonuses, Weights] = {}
        for left, total in totals.items():
            for face in die.faces:
                spent = next((r for r in left if rerolled([r], [face.shown], [0])), None)
                worth = afresh if spent else {face_value(face.shown, per): sides}
                into = after.setdefault(tuple((s, n - ((s, n) == spent)) for s, n in left), {})
                for value, weight in combiner.added(total, worth).items():
                    into[value] = into.get(value, 0) + weight * face.count
        totals = after
    return mixed((sum(total.values()), total) for total in totals.values())


def _worth(die: Die, per: Bonuses, symbol: str | None = None, sign: int = 1) -> Weights:
    """With a `symbol`, a face is worth its count of that. The `sign` doesn't touch the bonuses."""
    worth: Weights = {}
    for face in die.faces:
        shown = face.shown
        value = sign * (shown.count(symbol) if symbol else face_value(shown))
        for counted, each in per:
            value += each * shown.count(counted)
        worth[value] = worth.get(value, 0) + face.count
    return worth


def _numbered(sides: int) -> Weights:
    return dict.fromkeys(range(1, sides + 1), 1)


def terms_of(formula: f.Formula) -> list[Any]:
    """The parts that a formula adds together."""
    if type(formula) is f.Arithmetic and formula.operator == "plus":
        return terms_of(formula.left) + terms_of(formula.right)
    return [formula]


def _signed_terms(formula: Any, sign: int = 1) -> list[tuple[int, Any]]:
    """The parts that a formula adds or takes away, each with 1 or -1."""
    if formula.type == "arithmetic" and formula.operator in ("plus", "minus"):
        right = sign if formula.operator == "plus" else -sign
        return _signed_terms(formula.left, sign) + _signed_terms(formula.right, right)
    return (
        _signed_terms(formula.operand, -sign) if formula.type == "negative" else [(sign, formula)]
    )


class _Roller:
    """For one roll: a whole formula, or an argument whose `per` counts only its own dice."""

    def __init__(self, dice: Mapping[str, Die], place: Place, combiner: RollCombiner) -> None:
        self._dice, self._place, self._combiner = dice, place, combiner
        self._counts_symbols = False
        self._sums_with_symbols: set[object] = set()

    def roll(self, formula: f.Formula) -> Weights:
        weights = self.weights(formula)
        return weights if self._is_right() else self._slowly(formula)

    def _is_right(self) -> bool:
        return not self._counts_symbols or len(self._sums_with_symbols) == 1

    def _slowly(self, formula: f.Formula) -> Weights:
        table = tallied(formula, Tools(self._dice, self._combiner, self.weights))
        return {value: weight for (value, _), weight in table.items()}

    def weights(self, formula: f.Formula) -> Weights:
        """Right as long as every `per` stands in one sum with all the symbol dice."""
        return self.total(_signed_terms(formula))

    def total(self, terms: Sequence[tuple[int, Any]]) -> Weights:
        per = [(term.symbol, sign * term.each) for sign, term in terms if term.type == "per"]
        self._counts_symbols |= bool(per)
        parts: list[tuple[Weights, int]] = []
        this_sum = object()
        for sign, term in terms:
            kind = term.type
            if kind in ("pool", "per"):
                self._sums_with_symbols.add(this_sum)
            if kind == "pool":
                parts.append(self._pool(sign, term, per))
            elif kind == "number_dice":
                parts.append((_signed(sign, _numbered(term.sides)), term.count))
            elif kind != "per":
                parts.append((_signed(sign, self._term(term)), 1))
        return parts[0][0] if len(parts) == 1 == parts[0][1] else self._combiner.total(parts)

    def applied(self, term: f.Arithmetic | f.Compare | f.Logic) -> Weights:
        left, right = self.weights(term.left), self.weights(term.right)
        return self._combiner.joined(left, right, OPERATORS[term.operator])

    def _pool(self, sign: int, pool: f.Pool, per: Bonuses) -> tuple[Weights, int]:
        die = _worth(self._dice[pool.die], per, pool.symbol, sign)
        if type(pool.count) is f.Number:
            return die, pool.count.value
        counts = mapped(self.weights(pool.count), lambda count: dice_in_pool(count, pool.die))
        return mixed((share, self._combiner.total([(die, n)])) for n, share in counts.items()), 1

    def _argument(self, argument: f.Formula) -> Weights:
        inner = _Roller(self._dice, self._place, self._combiner)
        weights = inner.weights(argument)
        if not inner._is_right() and is_own_roll(argument):
            weights = inner._slowly(argument)
        # A `per` that stands beside no dice counts those around the argument.
        if inner._counts_symbols and not rolls_dice(argument):
            self._counts_symbols = True
        self._sums_with_symbols |= inner._sums_with_symbols
        return weights

    def _compared(self, test: f.Compare) -> Weights:
        """A boss's roll is asked about at every turn and Darkness, so its dice add up once."""
        terms = _signed_terms(test.left) + _signed_terms(test.right, -1)
        dice = tuple([it for it in terms if _is_the_same_roll_anywhere(it[1])])
        others = [it for it in terms if not _is_the_same_roll_anywhere(it[1])]
        if "multiple" in test.operator or not dice:
            return self.applied(test)
        rest = self.total(others)
        self._combiner.spend(len(rest))
        values, below = _running_totals(dice)
        apply, held = OPERATORS[test.operator], 0
        for shift, share in rest.items():
            under, up_to = below[bisect_left(values, -shift)], below[bisect_right(values, -shift)]
            ways = (under, up_to - under, below[-1] - up_to)
            held += share * sum(n for side, n in enumerate(ways, -1) if apply(side, 0))
        truths = {0: below[-1] * sum(rest.values()) - held, 1: held}
        return {truth: weight for truth, weight in truths.items() if weight}

    def _term(self, term: Any) -> Weights:
        # Matching on the class would cost more than rolling a small pool does.
        match term.type:
            case "number":
                return {term.value: 1}
            case "arithmetic" if _is_the_same_roll_anywhere(term):
                if weights := _product(term):
                    return weights
                raise TooManyOutcomes
            case "notated_dice":
                return notated_weights(term, self._combiner)
            case "compare":
                return self._compared(term)
            case "arithmetic" | "logic":
                return self.applied(term)
            case "negated":
                return mapped(self.weights(term.operand), lambda value: 1 - value)
            case "extremum":
                best, *others = map(self._argument, term.operands)
                for other in others:
                    best = self._combiner.joined(best, other, OPERATORS[term.which])
                return best
            case "conditional":
                branches = (
                    (share, term.value if holds else term.otherwise)
                    for holds, share in self.weights(term.condition).items()
                )
                return mixed((share, self.weights(it) if it else {0: 1}) for share, it in branches)
        return {int(place_leaf(term)(self._place)): 1}


def _signed(sign: int, weights: Weights) -> Weights:
    return weights if sign > 0 else {-value: weight for value, weight in weights.items()}


def _is_the_same_roll_anywhere(term: Any) -> bool:
    if term.type != "arithmetic":
        return isinstance(term, f.NumberDice | f.NotatedDice)
    kinds = set(map(type, phrases(term)))
    return bool(dice := kinds - {f.Number, f.Arithmetic}) and dice <= {f.NumberDice, f.NotatedDice}


@lru_cache(maxsize=16)
def _running_totals(terms: tuple[tuple[int, Any], ...]) -> tuple[list[int], list[int]]:
    """The values of a sum of such rolls, and the weight below each."""
    weights = _Roller({}, Place(0, 0), RollCombiner()).total(terms)
    values = sorted(weights)
    return values, [0, *accumulate(map(weights.__getitem__, values))]


@lru_cache(maxsize=16)
def _product(term: f.Arithmetic) -> Weights | None:
    """Products are costly, and are asked for on every turn at every Darkness."""
    try:
        return _Roller({}, Place(0, 0), RollCombiner()).applied(term)
    except TooManyOutcomes:
        return None
