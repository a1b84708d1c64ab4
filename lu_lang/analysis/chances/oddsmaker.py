"""Picks the way to a chance: exact where that is affordable, and otherwise a bracket."""

from functools import cache
from math import ceil, floor
from typing import Any, NamedTuple

from lu_lang.analysis.chances.course import Course
from lu_lang.numerals import percent, percent_between


class Chance(NamedTuple):
    low: float
    high: float
    exact: bool
    confidence: float = 1.0
    """How often a bracket made this way holds the true chance, at the least."""

    @property
    def text(self) -> str:
        return percent(self.low) if self.exact else percent_between(self.low, self.high)

    @property
    def sureness(self) -> str:
        return "exact" if self.exact else f"estimated, with {self.confidence:.0%} confidence"


NO_CHANCE = Chance(0.0, 0.0, True)


class Effort(NamedTuple):
    """In cells of an array, so that the answer doesn't depend on the machine."""

    exact: float
    brackets: tuple[float, ...]
    """Each is tried if the one before was too wide."""


GLANCE = Effort(1e7, (3e6,))
"""Some hundredths of a second."""
LOOK = Effort(1e8, (2e7,))
STUDY = Effort(1.5e9, (5e7, 3e8))
"""A few seconds at most."""

_MOST_CELLS_HELD = 2e7
_NARROW = 0.002
_PLACES = 1e6


def chance_of(course: Course, effort: Effort = STUDY) -> Chance:
    """Raises `TooManyOutcomes` if the boss's roll can't be worked out."""
    # The matrices are small, and more threads would spend their time waiting for each other.
    with _thread_pools().limit(limits=1):
        return _chance_of(course, effort)


@cache
def _thread_pools() -> Any:
    import numpy  # noqa: F401  # The controller finds only what is loaded.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _chance_of(course: Course, effort: Effort) -> Chance:
    from lu_lang.analysis.chances.bracket import CONFIDENCE, bracket
    from lu_lang.analysis.chances.exact import exact_chance, exact_work
    from lu_lang.analysis.chances.layers import layers_of

    layers = layers_of(course)
    if not layers.turns:
        return NO_CHANCE
    work, held = exact_work(layers)
    if work <= effort.exact and held <= _MOST_CELLS_HELD:
        chance = round(exact_chance(layers), 15)
        return Chance(chance, chance, True)
    for work in effort.brackets:
        low, high = bracket(layers, work)
        if high - low <= _NARROW:
            break
    return Chance(floor(low * _PLACES) / _PLACES, ceil(high * _PLACES) / _PLACES, False, CONFIDENCE)
