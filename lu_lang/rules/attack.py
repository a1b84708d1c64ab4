"""Which dice an attack rolls, which it rolls again, and what the faces are worth."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeGuard

from lu_lang import limits
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.sorts import rolls_dice
from lu_lang.model.vocabulary import Die
from lu_lang.rules.made_formulas import number
from lu_lang.rules.notated_dice import without
from lu_lang.rules.past_limits import dice_in_pool

Face = tuple[str, ...]
"""The symbols on one side of a die, or the digits of its number."""
Evaluate = Callable[[f.Expression], int]
Keep = Callable[[int, int], int]


class Roll(NamedTuple):
    """An attack, ready to roll. It is worth its faces, its number dice and the `rest`."""

    dice: tuple[str, ...] = ()
    """The symbol dice, in the order rolled: those of the formula, then the others by name."""
    numbers: tuple[int, ...] = ()
    """The sides of each number die."""
    per: tuple[tuple[str, int], ...] = ()
    """The bonus for each symbol."""
    rest: tuple[f.Expression, ...] = ()
    """The other terms. Dice inside one count for `per`, but no modifier touches them."""
    rerolls: tuple[tuple[str, int], ...] = ()
    """How many dice that show each symbol are rolled again."""
    extras: tuple[s.AddDamage, ...] = ()
    """Packets of their own, dealt only on a hit."""
    notated: tuple[f.NotatedDice, ...] = ()
    keep: Keep | None = None
    """Picks between two rolls of the dice, if they are rolled twice."""


def build_roll(
    attack: f.Expression,
    modifiers: Iterable[s.RollModifier],
    dice: Mapping[str, Die],
    evaluate: Evaluate,
) -> Roll:
    """Adds, then replaces as many as exist, then drops, whatever order the modifiers come in.

    `evaluate` gives the value of counts and of the conditions in `(2 white if ...)`.
    """
    modifiers = list(modifiers)
    own = list(_terms(attack, evaluate))
    added = (m.amount for m in modifiers if isinstance(m, s.AddToRoll))
    pool: Counter[str] = Counter()
    per: Counter[str] = Counter()
    numbers: list[int] = []
    notated: list[f.NotatedDice] = []
    rest: list[f.Expression] = []
    for term in [*own, *(term for amount in added for term in _terms(amount, evaluate))]:
        if _joins_the_pool(term):
            pool[term.die] += dice_in_pool(evaluate(term.count), term.die)
        elif isinstance(term, f.NumberDice):
            numbers += [term.sides] * term.count
        elif isinstance(term, f.NotatedDice):
            notated.append(term)
        elif isinstance(term, f.Per):
            per[term.symbol] += term.each
        else:
            rest.append(term)
    pool = _replaced(pool, [m for m in modifiers if isinstance(m, s.ReplaceDice)])
    written = [term.die for term in own if _joins_the_pool(term)]
    rolled = [die for die in dict.fromkeys([*written, *sorted(pool)]) for _ in range(pool[die])]
    dropped = sum(max(0, evaluate(m.count)) for m in modifiers if isinstance(m, s.DropDice))
    if dropped:
        beyond = dropped - len(rolled) - len(numbers)
        _drop(dropped, rolled, numbers, dice)
        notated = list(_left_of(notated, beyond))
    rerolls: Counter[str] = Counter()
    for modifier in modifiers:
        if isinstance(modifier, s.Reroll):
            # `reroll all` is held as the most that can be typed, and pools add up to more.
            is_all = modifier.count == limits.DICE
            rerolls[modifier.symbol] += limits.NUMBER if is_all else modifier.count
    extras = [m for m in modifiers if isinstance(m, s.AddDamage)]
    return Roll(
        tuple(rolled),
        tuple(numbers),
        tuple(sorted(per.items())),
        tuple(rest),
        tuple(sorted(rerolls.items())),
        tuple(sorted(extras, key=lambda extra: extra.damage_type)),
        tuple(notated),
        keeping({m.keep for m in modifiers if isinstance(m, s.RollTwice)}),
    )


def keeping(ends: Collection[str]) -> Keep | None:
    """For `higher` or `lower`. Both together cancel."""
    if len(ends) != 1:
        return None
    return max if "higher" in ends else min


def dice_of(roll: Roll) -> f.Expression | None:
    """Its dice and its bonuses for symbols, as a formula."""
    terms: list[f.Expression] = [
        construct(f.Pool, {"count": number(count), "die": die})
        for die, count in Counter(roll.dice).items()
    ]
    terms += [
        construct(f.NumberDice, {"count": count, "sides": sides})
        for sides, count in Counter(roll.numbers).items()
    ]
    terms += roll.notated
    if not terms:
        return None
    terms += [construct(f.Per, {"each": each, "symbol": symbol}) for symbol, each in roll.per]
    return reduce(plus, terms)


def total_of(roll: Roll) -> f.Expression:
    """All that it is worth, as a formula, with its plain numbers added up."""
    flat = sum(term.value for term in roll.rest if isinstance(term, f.Number))
    terms = [dice_of(roll), *(term for term in roll.rest if not isinstance(term, f.Number))]
    if not any(terms):
        return number(flat)
    total = reduce(plus, filter(None, terms))
    bonus = {
        "operator": "plus" if flat > 0 else "minus",
        "right": number(abs(flat)),
    }
    return construct(f.Arithmetic, {"left": total, **bonus}) if flat else total


def plus(left: f.Expression, right: f.Expression) -> f.Expression:
    return construct(f.Arithmetic, {"left": left, "operator": "plus", "right": right})


def _joins_the_pool(term: f.Formula) -> TypeGuard[f.Pool]:
    """Dice whose number a `per` gives must wait, and a symbol's total has a value of its own."""
    if type(term) is not f.Pool or term.symbol:
        return False
    return type(term.count) is f.Number or f.Per not in map(type, phrases(term.count))


def _terms(formula: f.Expression, evaluate: Evaluate) -> Iterator[f.Expression]:
    match formula:
        case f.Arithmetic(operator="plus"):
            yield from _terms(formula.left, evaluate)
            yield from _terms(formula.right, evaluate)
        case f.Arithmetic(operator="minus"):
            yield from _terms(formula.left, evaluate)
            yield construct(f.Negative, {"operand": formula.right})
        case f.Conditional() if not waits_for_faces(formula.condition):
            chosen = formula.value if evaluate(formula.condition) else formula.otherwise
            if chosen:
                yield from _terms(chosen, evaluate)
        case _:
            yield formula


def counting_every_die(modifier: s.RollModifier) -> s.RollModifier:
    """Dice that decide a count or an `if` are rolled before the pool, unseen by a `per`.

    So beside a `per`, such a term becomes a product, which is rolled with the `rest`.
    """

    def changed(term: f.Expression) -> f.Expression:
        if isinstance(term, f.Arithmetic) and term.operator in ("plus", "minus"):
            return term.model_copy(
                update={"left": changed(term.left), "right": changed(term.right)}
            )
        deciding = tuple(questions(construct(s.AddToRoll, {"amount": term})))
        if not any(isinstance(part, f.Pool) for part in phrases(deciding)):
            return term
        return construct(f.Arithmetic, {"left": term, "operator": "times", "right": number(1)})

    if isinstance(modifier, s.AddToRoll) and any(type(it) is f.Per for it in phrases(modifier)):
        return modifier.model_copy(update={"amount": changed(modifier.amount)})
    return modifier


def questions(modifier: s.RollModifier) -> list[f.Expression]:
    """Its counts, conditions and bonuses that are known before the roll, but aren't numbers."""

    def asked(formula: f.Expression | None) -> Iterator[f.Expression]:
        match formula:
            case f.Arithmetic(operator="plus"):
                yield from (*asked(formula.left), *asked(formula.right))
            case f.Arithmetic(operator="minus"):
                yield from (*asked(formula.left), *filter(_is_known, [formula.right]))
            case f.Conditional() if not waits_for_faces(formula.condition):
                yield formula.condition
                yield from (*asked(formula.value), *asked(formula.otherwise))
            case f.Pool() if _joins_the_pool(formula):
                yield formula.count
            case f.Negative():
                yield from filter(_is_known, [formula.operand])
            case f.Formula() if _is_known(formula):
                yield formula

    found = list(asked(modifier.amount)) if isinstance(modifier, s.AddToRoll) else []
    found += [modifier.count] if isinstance(modifier, s.DropDice) else []
    found += filter(_is_known, [modifier.amount]) if isinstance(modifier, s.AddDamage) else []
    return [question for question in found if not isinstance(question, f.Number)]


def settled(modifier: s.RollModifier, answer: Evaluate) -> s.RollModifier:
    """The same modifier with its `questions` answered, whatever happens before the roll."""

    def evaluate(formula: f.Expression) -> int:
        return formula.value if isinstance(formula, f.Number) else answer(formula)

    def plain(term: f.Expression) -> f.Expression:
        if _joins_the_pool(term):
            count = number(dice_in_pool(evaluate(term.count), term.die))
            return construct(f.Pool, {"count": count, "die": term.die})
        if not _is_known(term):
            return term
        return number(-evaluate(term.operand) if isinstance(term, f.Negative) else evaluate(term))

    match modifier:
        case s.DropDice():
            return construct(s.DropDice, {"count": number(evaluate(modifier.count))})
        case s.AddDamage() if _is_known(modifier.amount):
            return modifier.model_copy(update={"amount": number(evaluate(modifier.amount))})
        case s.AddToRoll():
            terms = [plain(term) for term in _terms(modifier.amount, evaluate)]
            return construct(s.AddToRoll, {"amount": reduce(plus, terms or [number(0)])})
    return modifier


def _is_known(formula: f.Expression) -> bool:
    return not rolls_dice(formula) and not waits_for_faces(formula)


def waits_for_faces(formula: f.Formula) -> bool:
    """Whether its value is known only once the attack's dice are rolled."""
    return any(isinstance(part, f.Per | f.Rolled) for part in phrases(formula))


def _replaced(pool: Counter[str], swaps: list[s.ReplaceDice]) -> Counter[str]:
    """No die is replaced twice. Part of a swap gives its share of the new dice, rounded up."""
    gained: Counter[str] = Counter()
    for swap in sorted(swaps, key=lambda swap: (swap.old, swap.new, swap.count, swap.new_count)):
        taken = min(swap.count, pool[swap.old])
        pool[swap.old] -= taken
        gained[swap.new] += -(-taken * swap.new_count // swap.count)
    return pool + gained


def _drop(count: int, rolled: list[str], numbers: list[int], dice: Mapping[str, Die]) -> None:
    """The weakest symbol dice go first, and number dice last."""
    weakest = sorted(rolled, key=lambda die: (mean_value(dice[die]), die))[:count]
    for die in weakest:
        rolled.remove(die)
    for sides in sorted(numbers)[: count - len(weakest)]:
        numbers.remove(sides)


def _left_of(notated: Iterable[f.NotatedDice], dropped: int) -> Iterator[f.NotatedDice]:
    for dice in notated:
        if dropped < dice.count:
            yield without(dice, dropped) if dropped > 0 else dice
        dropped -= dice.count


def first_die(formula: f.Expression) -> f.Formula | None:
    """The one that effects on the boss's roll change."""
    kinds = f.NumberDice | f.NotatedDice | f.Pool
    return next((it for it in phrases(formula) if isinstance(it, kinds)), None)


def sides_of(die: Die) -> tuple[Face, ...]:
    return tuple(face.shown for face in die.faces for _ in range(face.count))


def mean_value(die: Die) -> Fraction:
    total = sum(face.count * face_value(face.shown) for face in die.faces)
    return Fraction(total, sum(face.count for face in die.faces))


def reroll_order(rolled: Sequence[str], dice: Mapping[str, Die]) -> list[int]:
    """The positions of the dice, those likeliest to hit first."""
    return sorted(range(len(rolled)), key=lambda at: (-mean_value(dice[rolled[at]]), rolled[at]))


def rerolled(
    rerolls: Iterable[tuple[str, int]], faces: Sequence[Face], order: Sequence[int]
) -> list[int]:
    """The positions to roll again, each at most once. `order` is the `reroll_order`."""
    picked: list[int] = []
    for symbol, count in rerolls:
        picked += [at for at in order if symbol in faces[at] and at not in picked][:count]
    return sorted(picked)


def turned(
    dice: Sequence[Sequence[Face]], faces: Sequence[Face], count: int, old: str, new: str
) -> list[tuple[int, Face]]:
    """The positions of the first dice that can be turned, each with its first side that fits."""
    found = []
    for at, sides in enumerate(dice):
        if old in faces[at] and new not in faces[at]:
            found += [(at, side) for side in sides if new in side][:1]
    return found[:count]


def is_numbered(face: Sequence[str]) -> bool:
    return face[0][0] in "-0123456789"


def value_in(pool: f.Pool, face: Face) -> int:
    return face.count(pool.symbol) if pool.symbol else face_value(face)


def face_value(face: Face, per: Iterable[tuple[str, int]] = ()) -> int:
    """Its number, or else one unless it is blank, and the bonuses for its symbols."""
    if is_numbered(face):
        return int(face[0])
    value = int(f.BLANK not in face)
    for symbol, each in per:
        value += each * face.count(symbol)
    return value


def is_hit(score: int) -> bool:
    """An attack hits if it is worth anything, before resistance."""
    return score > 0


def matching_dice(faces: Sequence[Face]) -> int:
    """The most dice that show the same face. Blanks match each other."""
    return max(map(faces.count, faces), default=0)
