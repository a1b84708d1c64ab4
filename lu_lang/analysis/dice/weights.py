"""Exact distributions, held as whole-number weights, and the sums that combine them."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from fractions import Fraction
from functools import reduce
from math import lcm

from lu_lang import limits, progress
from lu_lang.rules.past_limits import TooManyOutcomes as TooManyOutcomes

Weights = dict[int, int]
"""How many of some equally likely rolls give each value. No weight is 0."""
Chances = dict[int, Fraction]
"""Each value's chance, in order."""
_PACKED_BITS = 20_000
_STEPS_WORTH_A_PULSE = 1_000


def chances_of(weights: Weights) -> Chances:
    whole = sum(weights.values())
    return {value: Fraction(weights[value], whole) for value in sorted(weights)}


def mean_of(weights: Mapping[int, int] | Chances) -> Fraction:
    return Fraction(sum(value * share for value, share in weights.items()), sum(weights.values()))


def weights_from(chances: Mapping[int, Fraction]) -> Weights:
    whole = lcm(*(chance.denominator for chance in chances.values()))
    return {value: int(chance * whole) for value, chance in chances.items() if chance}


def mapped(weights: Weights, change: Callable[[int], int]) -> Weights:
    changed: Weights = {}
    for value, weight in weights.items():
        new = change(value)
        changed[new] = changed.get(new, 0) + weight
    return changed


def mixed(parts: Iterable[tuple[int, Weights]]) -> Weights:
    """One of several distributions, each picked with a weight of its own."""
    parts = list(parts)
    if len(parts) == 1:
        return parts[0][1]
    common = lcm(*(sum(weights.values()) for _, weights in parts))
    mixture: Weights = {}
    for share, weights in parts:
        scale = share * common // sum(weights.values())
        for value, weight in weights.items():
            mixture[value] = mixture.get(value, 0) + weight * scale
    return mixture


class RollCombiner:
    """Combines independent rolls, and gives up once that has taken too many steps."""

    steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.DICE_STEPS:
            raise TooManyOutcomes
        if steps > _STEPS_WORTH_A_PULSE:
            progress.pulse()

    def hold(self, values: Sized) -> None:
        """Each value will cost a fraction and a row, which is far more than a step."""
        if len(values) > limits.DICE_VALUES:
            raise TooManyOutcomes

    def joined(self, left: Weights, right: Weights, apply: Callable[[int, int], int]) -> Weights:
        self.spend(len(left) * len(right))
        joined: Weights = {}
        for one, one_weight in left.items():
            for two, two_weight in right.items():
                value = +apply(one, two)  # True becomes 1.
                joined[value] = joined.get(value, 0) + one_weight * two_weight
            self.hold(joined)
        return joined

    def added(self, left: Weights, right: Weights) -> Weights:
        if len(left) < len(right):
            left, right = right, left
        self.spend(len(left) * len(right))
        total: Weights = {}
        for two, two_weight in right.items():
            if not total:
                total = {one + two: weight * two_weight for one, weight in left.items()}
                continue
            for one, weight in left.items():
                total[one + two] = total.get(one + two, 0) + weight * two_weight
            self.hold(total)
        return total

    def total(self, dice: Sequence[tuple[Weights, int]]) -> Weights:
        """The sum of several kinds of die, each rolled some number of times."""
        rolls, lowest, span = 1, 0, 0
        for die, count in dice:
            low = min(die)
            rolls *= sum(die.values()) ** count
            lowest += low * count
            span += (max(die) - low) * count
        width = rolls.bit_length()
        if span * width > _PACKED_BITS:
            return reduce(self.added, (self.repeated(die, count) for die, count in dice))
        # With the weights side by side in one number, a product of numbers adds the dice.
        self.spend(span)
        packed = 1
        for die, count in dice:
            low, one = min(die), 0
            for value, weight in die.items():
                one += weight << (value - low) * width
            packed *= one**count
        mask = (1 << width) - 1
        return {
            value: weight
            for value, shift in enumerate(range(0, span * width + 1, width), lowest)
            if (weight := packed >> shift & mask)
        }

    def repeated(self, die: Weights, count: int) -> Weights:
        if count < 2:
            return die if count == 1 else {0: 1}
        low = min(die)
        span = max(die) - low
        if span > 4 * len(die):
            total = die
            for _ in range(count - 1):
                total = self.added(total, die)
            return total
        # Each weight of a polynomial's power follows from the few before it (Miller's recurrence).
        self.spend(span * count * len(die))
        first = die[low]
        rises = [(v - low, (v - low) * (count + 1), w) for v, w in die.items() if v != low]
        power = [0] * span + [first**count]
        for at in range(1, span * count + 1):
            so_far = 0
            for rise, reach, weight in rises:
                so_far += (reach - at) * weight * power[-rise]
            power.append(so_far // (at * first))
        return {value: weight for value, weight in enumerate(power, low * count - span) if weight}
