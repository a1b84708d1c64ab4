"""What the games so far say of every value, tried or not."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import dist, inf

from lu_lang import progress
from lu_lang.playtest.statistics import Z_95
from lu_lang.playtest.tally import Tally
from lu_lang.playtest.trials import Trial
from lu_lang.tuning.curves import Curve, placed
from lu_lang.tuning.shapes import Numbers, Shape
from lu_lang.tuning.targets import Target

Choice = tuple[Numbers, ...]
"""The numbers of each field."""

_STRIDES = [sign * it for it in (1, 2, 3, 4, 6, 8, 12, 18, 27, 40, 80, 200) for sign in (1, -1)]
_TRUSTED = 0.7
"""A curve is believed up to about twice or half the values that were tried."""
_NEAR = 0.08


class Case:
    """One mission with one party. The target must be met in each."""

    def __init__(self, trial: Trial, shapes: Sequence[Shape], targets: Sequence[Target]) -> None:
        self.trial, self._shapes, self._targets = trial, shapes, targets
        self.tried: dict[Numbers, tuple[Choice, Tally]] = {}
        self._curves: dict[Target, Curve] = {}
        self._own: dict[Target, dict[Numbers, tuple[float, float, float]]] = {}
        self._trusted: list[tuple[float, float]] = []

    def features(self, choice: Choice) -> Numbers:
        pairs = zip(self._shapes, choice, strict=True)
        return tuple(
            it for shape, own in pairs for it in shape.features(own, len(self.trial.party))
        )

    def add(self, choice: Choice, tally: Tally) -> None:
        features = self.features(choice)
        self.tried[features] = choice, self.tried.get(features, (choice, Tally()))[1] + tally
        tallies = [(at, it) for at, (_, it) in self.tried.items()]
        for target in self._targets:
            self._curves[target] = Curve({at: target.straightened(it) for at, it in tallies})
            self._own[target] = {at: target.measured(it) for at, it in tallies}
        axes = zip(*map(placed, self.tried), strict=True)
        self._trusted = [(min(axis) - _TRUSTED, max(axis) + _TRUSTED) for axis in axes]

    def games_at(self, choice: Choice) -> int:
        found = self.tried.get(self.features(choice))
        return found[1].games if found else 0

    def likely(self, choice: Choice, target: Target, doubts: float = 0) -> tuple[float, float]:
        """The fitted measure, less and plus so many standard deviations."""
        features = self.features(choice)
        middle, doubt = self._curves[target].at(features)
        if own := self._own[target].get(features):
            # At a cliff no smooth curve fits, and a value's own games know better.
            measure, low, high = own
            if not low <= target.natural(middle) <= high:
                share = doubts / Z_95
                return measure - share * (measure - low), measure + share * (high - measure)
        return target.natural(middle - doubts * doubt), target.natural(middle + doubts * doubt)

    def trusts(self, choice: Choice) -> bool:
        ranges = zip(placed(self.features(choice)), self._trusted, strict=True)
        return all(low <= it <= high for it, (low, high) in ranges)

    def is_far(self, one: Choice, other: Choice) -> bool:
        """The games of one say little about the other."""
        return dist(placed(self.features(one)), placed(self.features(other))) > _NEAR

    def met_so_far(self, choice: Choice) -> bool:
        features = self.features(choice)
        return features not in self.tried or all(
            target.aim[0] <= own[features][0] <= target.aim[1] for target, own in self._own.items()
        )

    def surrounds(self, target: Target) -> bool:
        """Some values gave enough, and some little enough."""
        found = [measure for measure, _, _ in self._own[target].values()]
        return max(found) >= target.low and min(found) <= target.high


class Estimates:
    def __init__(
        self, trials: Sequence[Trial], shapes: Sequence[Shape], targets: Sequence[Target]
    ) -> None:
        self.shapes, self.targets = shapes, targets
        self.cases = [Case(trial, shapes, targets) for trial in trials]
        self.start: Choice = tuple(shape.start for shape in shapes)
        self.refused: set[tuple[int, Numbers] | Choice] = set()
        """What the compiler or the setup wouldn't take: one field's numbers, or a whole choice."""
        self._dials = [(at, it) for at, own in enumerate(self.start) for it in range(len(own))]

    def allows(self, choice: Choice) -> bool:
        if choice in self.refused or not self.refused.isdisjoint(enumerate(choice)):
            return False
        return all(shape.allows(own) for shape, own in zip(self.shapes, choice, strict=True))

    def cost(self, choice: Choice) -> float:
        return sum(shape.cost(own) for shape, own in zip(self.shapes, choice, strict=True))

    def miss(self, choice: Choice, hope: float = 0, inner: bool = False) -> float:
        """How far off it is, in margins. `hope` gives it the benefit of so much doubt."""
        misses = []
        for case, target in product(self.cases, self.targets):
            low, high = target.aim if inner else (target.low, target.high)
            least, most = case.likely(choice, target, hope)
            misses.append(max(0, low - most, least - high) / (target.margin or 1))
        return (max(misses) + sum(misses)) / 2

    def best(self, hope: float = 0) -> Choice:
        """The smallest change that meets the target or, failing that, what comes nearest."""
        scores: dict[Choice, float] = {}

        def score(choice: Choice) -> float:
            if choice not in scores:
                scores[choice] = inf
                if self.allows(choice) and all(case.trusts(choice) for case in self.cases):
                    scores[choice] = self.miss(choice, hope, inner=True) + self.cost(choice)
            return scores[choice]

        def downhill(choice: Choice) -> Choice:
            while score(step := min(self._around(choice), key=score)) < score(choice):
                choice = step
                progress.pulse()
            return choice

        tried = [choice for case in self.cases for choice, _ in case.tried.values()]
        return min(map(downhill, (self.start, min(tried, key=score))), key=score)

    def _around(self, choice: Choice) -> Iterator[Choice]:
        """One number moves, or two do, as when one makes up for the other."""
        for dial, stride in product(self._dials, _STRIDES):
            yield moved(choice, *dial, stride)
        for pair in combinations(self._dials, 2):
            for one, other in (pair, pair[::-1]):
                for step, stride in product((1, -1), _STRIDES[:10]):
                    yield moved(moved(choice, *one, step), *other, stride)


def moved(choice: Choice, field: int, dial: int, by: int) -> Choice:
    own = choice[field]
    return (*choice[:field], (*own[:dial], own[dial] + by, *own[dial + 1 :]), *choice[field + 1 :])
