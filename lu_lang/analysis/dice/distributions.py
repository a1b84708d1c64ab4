"""The exact distribution of a formula that rolls dice, and of an attack's pool."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from lu_lang import limits
from lu_lang.analysis.dice.tallies import tallied
from lu_lang.analysis.dice.weights import Abacus, Chances, Weights, chances_of, mapped, mixed
from lu_lang.analysis.dice.weights import TooManyOutcomes as TooManyOutcomes
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.vocabulary import Die
from lu_lang.rules.attack import face_value, reroll_order, rerolled
from lu_lang.rules.formulas import OPERATORS, Place, place_leaf

Bonuses = Sequence[tuple[str, int]]


def distribution(formula: f.Formula, pack: Pack, place: Place) -> Chances:
    """Each value's chance, in order. Raises `NeedsGame` or `TooManyOutcomes`."""
    return chances_of(weights_of(formula, pack, place))


def weights_of(formula: f.Formula, pack: Pack, place: Place) -> Weights:
    roller = _Roller(pack.named(Die), place)
    weights = roller.weights(formula)
    entangled = roller.counts_symbols and len(roller.sums_with_symbols) > 1
    return tallied(formula, pack, place) if entangled else weights


def pool_weights(
    rolled: Sequence[str],
    numbers: Sequence[int],
    per: Bonuses,
    rerolls: Bonuses,
    dice: Mapping[str, Die],
) -> Weights:
    """What the dice of a `Roll` are worth, after its rerolls."""
    abacus = Abacus()
    parts = [(_numbered(sides), count) for sides, count in Counter(numbers).items()]
    if rerolls:
        return abacus.total([*parts, (_with_rerolls(abacus, rolled, per, rerolls, dice), 1)])
    return abacus.total(parts + [(_worth(dice[die], per), n) for die, n in Counter(rolled).items()])


def _with_rerolls(
    abacus: Abacus, rolled: Sequence[str], per: Bonuses, rerolls: Bonuses, dice: Mapping[str, Die]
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
                spent = next((r for r in left if rerolled([r], [face.symbols], [0])), None)
                worth = afresh if spent else {face_value(face.symbols, per): sides}
                into = after.setdefault(tuple((s, n - ((s, n) == spent)) for s, n in left), {})
                for value, weight in abacus.added(total, worth).items():
                    into[value] = into.get(value, 0) + weight * face.count
        totals = after
    return mixed((sum(total.values()), total) for total in totals.values())


def _worth(die: Die, per: Bonuses) -> Weights:
    worth: Weights = {}
    for face in die.faces:
        value = face_value(face.symbols, per)
        worth[value] = worth.get(value, 0) + face.count
    return worth


def _numbered(sides: int) -> Weights:
    return dict.fromkeys(range(1, sides + 1), 1)


def terms_of(formula: f.Formula) -> list[Any]:
    """The parts that a formula adds together."""
    if type(formula) is f.Arithmetic and formula.operator == "plus":
        return terms_of(formula.left) + terms_of(formula.right)
    return [formula]


class _Roller(Abacus):
    """Right as long as every `per` stands in one sum with all the symbol dice."""

    def __init__(self, dice: Mapping[str, Die], place: Place) -> None:
        self.dice, self.place = dice, place
        self.counts_symbols = False
        self.sums_with_symbols: set[int] = set()

    def weights(self, formula: f.Formula) -> Weights:
        terms = terms_of(formula)
        per = [(term.symbol, term.each) for term in terms if term.type == "per"]
        self.counts_symbols |= bool(per)
        parts: list[tuple[Weights, int]] = []
        for term in terms:
            kind = term.type
            if kind in ("pool", "per"):
                self.sums_with_symbols.add(id(formula))
            if kind == "pool":
                parts.append(self._pool(term, per))
            elif kind == "number_dice":
                parts.append((_numbered(term.sides), term.count))
            elif kind != "per":
                parts.append((self._term(term), 1))
        return parts[0][0] if len(parts) == 1 == parts[0][1] else self.total(parts)

    def applied(self, term: f.Arithmetic | f.Compare | f.Logic) -> Weights:
        left, right = self.weights(term.left), self.weights(term.right)
        return self.joined(left, right, OPERATORS[term.operator])

    def _pool(self, pool: f.Pool, per: Bonuses) -> tuple[Weights, int]:
        die = _worth(self.dice[pool.die], per)
        if type(pool.count) is f.Number:
            return die, pool.count.value
        counts = mapped(self.weights(pool.count), lambda count: max(0, min(count, limits.DICE)))
        return mixed((share, self.total([(die, count)])) for count, share in counts.items()), 1

    def _term(self, term: Any) -> Weights:
        # Matching on the class would cost more than rolling a small pool does.
        match term.type:
            case "number":
                return {term.value: 1}
            case "arithmetic" if term.operator == "times" and _is_same_anywhere(term):
                weights, steps = _product(term)
                self.spend(steps)
                return weights
            case "arithmetic" | "compare" | "logic":
                return self.applied(term)
            case "negative":
                return mapped(self.weights(term.operand), lambda value: -value)
            case "negated":
                return mapped(self.weights(term.operand), lambda value: 1 - value)
            case "extremum":
                best, *others = map(self.weights, term.operands)
                for other in others:
                    best = self.joined(best, other, OPERATORS[term.which])
                return best
            case "conditional":
                branches = (
                    (share, term.value if holds else term.otherwise)
                    for holds, share in self.weights(term.condition).items()
                )
                return mixed((share, self.weights(it) if it else {0: 1}) for share, it in branches)
        return {int(place_leaf(term)(self.place)): 1}


def _is_same_anywhere(formula: f.Formula) -> bool:
    return all(type(part) in (f.Number, f.NumberDice, f.Arithmetic) for part in phrases(formula))


@lru_cache(maxsize=16)
def _product(term: f.Arithmetic) -> tuple[Weights, int]:
    """With its steps. Products are costly, and are asked for on every turn at every Darkness."""
    roller = _Roller({}, Place(0, 0))
    try:
        return roller.applied(term), roller.steps
    except TooManyOutcomes:
        return {}, limits.DICE_STEPS + 1
