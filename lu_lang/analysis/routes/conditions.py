"""At which Darkness a condition can be true, or can be false."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import prod

from lu_lang.analysis.dice.distributions import weights_of
from lu_lang.analysis.dice.weights import RollCombiner
from lu_lang.analysis.routes.masks import Scale
from lu_lang.model import formulas as f
from lu_lang.model.fields import phrases
from lu_lang.model.pack import Pack
from lu_lang.rules.formulas import Place, actual_trait, compile_formula, place_leaf

_FEW_ROLLS = 200

Roll = tuple[Place, tuple[int, ...]]


class Condition:
    """A formula about a place, for the missions whose boss has certain traits."""

    def __init__(
        self, formula: f.Formula, pack: Pack, boss_traits: tuple[str, ...], scale: Scale
    ) -> None:
        self._formula = _prepared(formula)
        self._pack, self._boss_traits, self._scale = pack, boss_traits, scale
        self.traits = frozenset(actual_trait(t, boss_traits) or "" for t in self._formula.labels)
        self._combiner = RollCombiner()
        self.uses_turn = "turn" in self._formula.variables
        self.uses_previous = "previous darkness" in self._formula.variables
        relative = not self._formula.labels.isdisjoint((f.BOSS_PRIMARY, f.BOSS_SECONDARY))
        shared = self._formula.masks.setdefault((scale, boss_traits if relative else ()), {})
        self._masks = {} if self._formula.needs_pack else shared

    def can_be(self, truth: bool, traits: frozenset[str], turn: int, previous: int = 0) -> int:
        """The Darkness at which some roll gives `truth`. Raises `TooManyOutcomes`."""
        traits &= self.traits
        key = (truth, traits, turn * self.uses_turn, previous * self.uses_previous)
        if key not in self._masks:

            def holds(darkness: int) -> bool:
                place = Place(darkness, turn, traits, self._boss_traits, previous)
                return self._formula.can_be(truth, place, self._pack, self._combiner)

            scale, varies = self._scale, "darkness" in self._formula.variables
            self._masks[key] = scale.where(holds) if varies else scale.everything * holds(0)
        return self._masks[key]


class _Prepared:
    def __init__(self, formula: f.Formula) -> None:
        self._formula = formula
        parts = list(phrases(formula))
        self.labels = {part.label for part in parts if isinstance(part, f.HasLabel)}
        self.variables = {part.name for part in parts if isinstance(part, f.Variable)}
        self.needs_pack = any(isinstance(part, f.Pool | f.Per | f.NotatedDice) for part in parts)
        self.masks: dict[object, dict[object, int]] = {}
        self._totals: list[range] = []
        self._rolls: list[tuple[int, ...]] = []
        # A few plain dice are tried roll by roll, which is far quicker than a distribution.
        if not self.needs_pack:
            self._evaluate = compile_formula(formula, self._leaf)
            if prod(map(len, self._totals)) <= _FEW_ROLLS:
                self._rolls = list(product(*self._totals))

    def _leaf(self, leaf: f.Formula) -> Callable[[Roll], int]:
        if isinstance(leaf, f.NumberDice):
            at = len(self._totals)
            self._totals.append(range(leaf.count, leaf.count * leaf.sides + 1))
            return lambda roll: roll[1][at]
        value = place_leaf(leaf)
        return lambda roll: value(roll[0])

    def can_be(self, truth: bool, place: Place, pack: Pack, combiner: RollCombiner) -> bool:
        if not self._rolls:
            return int(truth) in weights_of(self._formula, pack, place, combiner)
        evaluate = self._evaluate
        for roll in self._rolls:  # noqa: SIM110  # A generator doubles the cost.
            if evaluate((place, roll)) == truth:
                return True
        return False


_prepared = lru_cache(maxsize=1024)(_Prepared)
