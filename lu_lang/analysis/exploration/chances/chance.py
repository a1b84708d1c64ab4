"""A chance, exact or as a bracket."""

from math import ceil, floor
from typing import NamedTuple

from lu_lang.numerals import percent, percent_between

_SAME = 1e-12
_PLACES = 1e6


class Chance(NamedTuple):
    low: float
    high: float
    exact: bool
    confidence: float = 1.0
    """How often a bracket made this way holds the true chance, at the least."""

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def text(self) -> str:
        return percent(self.low) if self.low == self.high else percent_between(self.low, self.high)

    @property
    def sureness(self) -> str:
        if self.confidence < 1:
            return f"estimated, with {self.confidence:.0%} confidence"
        return "exact" if self.exact else "not every card is followed"


NO_CHANCE = Chance(0.0, 0.0, True)
ANY_CHANCE = Chance(0.0, 1.0, False)


def between(low: float, high: float, confidence: float = 1.0) -> Chance:
    low, high = sorted(max(0.0, min(1.0, float(end))) for end in (low, high))
    if high - low < _SAME and confidence == 1:
        return Chance(round(low, 15), round(low, 15), True)
    low, high = floor(low * _PLACES) / _PLACES, ceil(high * _PLACES) / _PLACES
    return Chance(low, high, False, confidence)


class Samples(NamedTuple):
    """How many shuffles a bracket over large decks takes."""

    walks: int
    """As far as the draw."""
    followed: int
    """Of those, for the low end."""
    foreseen: int
    """Of those, for the high end."""
    anchors: int
    """For the forecast."""
    is_close: bool = False
    """Each end then has its own forecast, and more is told of the cards that show the next tile."""

    def shared_by(self, goals: int) -> "Samples":
        """Few goals can have more each, at the same cost."""
        times = min(4, max(1, 8 // goals))
        counts = (self.walks * times, self.followed * times, self.foreseen * times)
        return Samples(*counts, self.anchors + (times > 2), self.is_close)


class DrawnOn(NamedTuple):
    """A quest that is drawn after so many moves."""

    turn: int
    share: float
    """Of the games in which it is drawn."""
    chance: Chance


class Odds(NamedTuple):
    chance: Chance
    drawn: float | None = None
    """For a quest: the chance that it is drawn at all."""
    by_turn: tuple[DrawnOn, ...] = ()
    noise: float = 0
    """How much of a bracket's width is for the luck of its samples."""


class Estimate(NamedTuple):
    odds: Odds
    spanned: tuple[str, ...] = ()
    """Cards that aren't followed exactly. The bracket holds whatever they do."""
