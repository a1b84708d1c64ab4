"""The odds of a roll, among the rolls for which a condition holds."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from lu_lang.analysis.dice.distributions import weights_of, weights_with_symbols
from lu_lang.analysis.dice.weights import Chances, RollCombiner, Weights, chances_of
from lu_lang.diagnostics import UsageError
from lu_lang.model import formulas as f
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.model.sorts import rolls_dice
from lu_lang.model.spelling import spell
from lu_lang.rules.formulas import OPERATORS, NeedsGame, Place, compile_formula, place_leaf
from lu_lang.rules.made_formulas import number

RESULT = "result"
"""A condition reads it as it would a track."""
_STEPS_FOR_A_FORMULA = 100


class Given(NamedTuple):
    condition: str
    chance: Fraction
    """That the condition holds."""


class _Case(NamedTuple):
    result: int
    symbols: Mapping[str, int] = {}
    dice: Mapping[f.Formula, int] = {}
    """The value of each of the roll's dice that the condition names."""


def roll_given(
    question: f.Formula, condition: f.Formula, pack: Pack, place: Place
) -> tuple[Chances, Given]:
    """Where the question compares a roll with a number, `result` is that roll."""
    roll, answer = _roll_in(question, place)
    if roll.gives == "truth" and any(map(_is_result, phrases(condition))):
        hint = "Ask about one roll, as in `2d6 >= 10 given result >= 7`."
        raise UsageError(f"`{spell(question)}` has no one roll for `result` to stand for.", hint)
    return _among(_cases(roll, condition, pack, place), condition, place, answer)


def damage_given(damage: Weights, condition: f.Formula, place: Place) -> tuple[Chances, Given]:
    if rolls_dice(condition) or _symbols_in(condition):
        hint = "Use `result`, as in `given result > 0`. For symbols, ask about the bare dice."
        raise UsageError("Of an attack, a condition knows only the damage.", hint)
    cases = ((_Case(value), chance) for value, chance in chances_of(damage).items())
    return _among(cases, condition, place, int)


def never_holds(condition: f.Formula, where: str = "") -> UsageError:
    return UsageError(f"`{spell(condition)}` is never true{where}, so there are no odds given it.")


def _among(
    cases: Iterator[tuple[_Case, Fraction]],
    condition: f.Formula,
    place: Place,
    answer: Callable[[int], int],
) -> tuple[Chances, Given]:
    holds = compile_formula(condition, lambda part: _leaf(part, place))
    chances: dict[int, Fraction] = {}
    for case, chance in cases:
        if holds(case):
            value = answer(case.result)
            chances[value] = chances.get(value, 0) + chance
    if not chances:
        raise never_holds(condition)
    whole = sum(chances.values(), Fraction())
    return {it: chances[it] / whole for it in sorted(chances)}, Given(spell(condition), whole)


def _leaf(part: f.Formula, place: Place) -> Callable[[_Case], int]:
    match part:
        case f.Per():
            return lambda case: part.each * case.symbols[part.symbol]
        case f.Rolled():
            return lambda case: case.symbols[part.symbol]
        case f.NumberDice() | f.NotatedDice() | f.Pool():
            return lambda case: case.dice[part]
    if _is_result(part):
        return lambda case: case.result
    try:
        value = place_leaf(part)(place)
    except NeedsGame:
        hint = "A condition can use `result`, the question's own dice, and `rolled SYMBOL`."
        raise UsageError(f"Only a game in progress can tell `{spell(part)}`.", hint) from None
    return lambda _: value


def _roll_in(question: f.Formula, place: Place) -> tuple[f.Formula, Callable[[int], int]]:
    """The part that is rolled, and the question's answer for each of its values."""
    if isinstance(question, f.Compare):
        apply, left, right = OPERATORS[question.operator], question.left, question.right
        if _is_fixed(right):
            bar = compile_formula(right, place_leaf)(place)
            return left, lambda value: int(apply(value, bar))
        if _is_fixed(left):
            bar = compile_formula(left, place_leaf)(place)
            return right, lambda value: int(apply(bar, value))
    return question, int


def _cases(
    roll: f.Formula, condition: f.Formula, pack: Pack, place: Place
) -> Iterator[tuple[_Case, Fraction]]:
    combiner, symbols, named = RollCombiner(), _symbols_in(condition), _dice_named(condition, roll)
    rolls = [chances_of(weights_of(dice, pack, place, combiner)).items() for dice in named]
    combiner.spend(_STEPS_FOR_A_FORMULA * prod(map(len, rolls)))
    for fallen in product(*rolls):
        dice = {term: value for term, (value, _) in zip(named, fallen, strict=True)}
        table = weights_with_symbols(_with_values(roll, dice), symbols, pack, place, combiner)
        each = Fraction(prod(chance for _, chance in fallen), sum(table.values()))
        for (value, counts), weight in table.items():
            yield _Case(value, dict(zip(symbols, counts, strict=True)), dice), each * weight


def _dice_named(condition: f.Formula, roll: f.Formula) -> list[f.Formula]:
    """Dice in a condition are the roll's own: others would tell nothing about it."""
    kinds = (f.NumberDice, f.NotatedDice, f.Pool)
    named: list[f.Formula] = [
        it for it in dict.fromkeys(phrases(condition)) if isinstance(it, kinds)
    ]
    written = Counter(phrases(roll))
    counts_symbols = _symbols_in(condition) or _symbols_in(roll)
    for dice in named:
        is_tangled = isinstance(dice, f.Pool) and (counts_symbols or rolls_dice(dice.count))
        if written[dice] != 1 or is_tangled:
            hint = "Use `result` for the whole roll, or `rolled SYMBOL` for a symbol's total."
            raise UsageError(
                f"It isn't clear which of the question's dice `{spell(dice)}` is.", hint
            )
    return named


def _with_values(part: Any, values: Mapping[f.Formula, int]) -> Any:
    if isinstance(part, tuple):
        return tuple(_with_values(it, values) for it in part)
    if not (values and isinstance(part, f.Formula)):
        return part
    if part in values:
        return number(values[part])
    return construct(type(part), {key: _with_values(it, values) for key, it in vars(part).items()})


def _symbols_in(formula: f.Formula) -> list[str]:
    return sorted({it.symbol for it in phrases(formula) if isinstance(it, f.Per | f.Rolled)})


def _is_fixed(formula: f.Formula) -> bool:
    return not rolls_dice(formula) and not _symbols_in(formula)


def _is_result(part: object) -> bool:
    return isinstance(part, f.TrackValue) and part.track == RESULT
