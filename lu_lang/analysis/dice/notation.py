"""The exact odds of dice that explode, or of which only some are kept.

Weights are held in lists here, as the coefficients of polynomials. Such a die has long runs of
values with one weight, so adding it to a list takes one pass for each step between two runs.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import comb
from operator import add, sub

from lu_lang.analysis.dice.weights import RollCombiner, Weights
from lu_lang.model.formulas import NotatedDice
from lu_lang.rules.notated_dice import one_die

Steps = Sequence[tuple[int, int]]
"""Where a die's weight changes, counting from its lowest value, and by how much."""
_BITS_OF_A_STEP = 500
"""Adding to an entry of a list counts as half a step, and as more for longer numbers."""


def notated_weights(dice: NotatedDice, combiner: RollCombiner) -> Weights:
    die = one_die(dice)
    if dice.counted == dice.count and not dice.explodes:
        return combiner.total([(die, dice.count)])
    # The lowest of some dice are the highest of their negatives.
    sign = -1 if dice.keeps == "lowest" else 1
    worst, best = sorted((sign * min(die), sign * max(die)))
    faces = [die.get(sign * value, 0) for value in range(worst, best + 1)]
    if dice.counted == dice.count:
        totals = _sum_of(faces, dice.count, combiner)
    elif dice.counted == 1:
        no_better = [ways**dice.count for ways in accumulate(faces)]
        totals = list(map(sub, no_better, [0, *no_better]))
    else:
        totals = _highest(faces, dice.count, dice.counted, combiner)
    weights = {
        sign * total: ways for total, ways in enumerate(totals, dice.counted * worst) if ways
    }
    combiner.hold(weights)
    return weights


def _sum_of(faces: list[int], count: int, combiner: RollCombiner) -> list[int]:
    """A die is the running total of its steps: so multiply those, and then total for each die."""
    steps = combiner.repeated(dict(_steps_of(faces)), count)
    totals = [steps.get(at, 0) for at in range(count * (len(faces) - 1) + 1)]
    for _ in range(count):
        combiner.spend(len(totals))
        totals = list(accumulate(totals))
    return totals


def _highest(faces: list[int], count: int, kept: int, combiner: RollCombiner) -> list[int]:
    """Goes by the value of the worst die that is kept, and by how many dice beat it."""
    totals = [0] * (kept * (len(faces) - 1) + 1)
    worse = 0
    for value, same in enumerate(faces):
        if not same:
            continue
        combiner.spend(kept * kept)
        better = _steps_of([0, *faces[value + 1 :]])
        # Horner's rule: each round adds one more die that beats the value.
        sums: list[int] = []
        for beating in reversed(range(kept)):
            others = count - beating
            too_few_same = sum(
                comb(others, equal) * same**equal * worse ** (others - equal)
                for equal in range(kept - beating)
            )
            sums = _with_die(sums, better, combiner) if sums and better else [0]
            sums[0] += comb(count, beating) * ((same + worse) ** others - too_few_same)
        start, end = kept * value, kept * value + len(sums)
        totals[start:end] = map(add, totals[start:end], sums)
        worse += same
    return totals


def _steps_of(faces: list[int]) -> Steps:
    pairs = enumerate(zip([0, *faces], [*faces, 0], strict=True))
    return [(at, now - before) for at, (before, now) in pairs if now != before]


def _with_die(totals: list[int], steps: Steps, combiner: RollCombiner) -> list[int]:
    size = len(totals)
    combiner.spend(
        size * len(steps) * (_BITS_OF_A_STEP + totals[0].bit_length()) // (2 * _BITS_OF_A_STEP)
    )
    changes = [0] * (size + steps[-1][0])
    for at, rise in steps:
        scaled = totals if rise == 1 else map(rise.__mul__, totals)
        changes[at : at + size] = map(add, changes[at : at + size], scaled)
    return list(accumulate(changes[:-1]))
