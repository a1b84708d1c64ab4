"""How much harder the heroes attack the boss than their first foes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from math import exp, sqrt

from lu_lang.playtest.statistics import Estimate, ratio
from lu_lang.playtest.tally import Tally

FEWEST_FIGHTS = 30
"""With fewer, a mean's interval can't be trusted."""


@dataclass(frozen=True)
class Attacks:
    """Sums over some fights, of the number of the party's attacks and of what they rolled."""

    fights: int = 0
    attacks: int = 0
    score: int = 0
    attacks_squared: int = 0
    score_squared: int = 0
    score_by_attacks: int = 0

    @property
    def mean(self) -> float:
        return ratio(self.score, self.attacks)

    @property
    def relative_variance(self) -> float:
        """Of the mean. One fight's attacks share their gear, so the fights are the samples."""
        mean = self.mean
        misses = self.score_squared - 2 * mean * self.score_by_attacks
        misses += mean * mean * self.attacks_squared
        return max(0, misses) / self.score**2 * self.fights / (self.fights - 1)


@dataclass(frozen=True)
class Growth:
    """The party's attacks in each game's first fight, and in its fight with the boss."""

    first: Attacks
    boss: Attacks

    def factor(self, z: float) -> Estimate | None:
        """None if there were too few fights to tell."""
        both = (self.first, self.boss)
        if any(it.fights < FEWEST_FIGHTS or it.score <= 0 for it in both):
            return None
        factor = self.boss.mean / self.first.mean
        margin = exp(z * sqrt(sum(it.relative_variance for it in both)))
        return Estimate(factor, factor / margin, factor * margin)


def count_fight(sums: Counter[str], attacks: int, score: int) -> None:
    sums.update(vars(Attacks(1, attacks, score, attacks**2, score**2, score * attacks)))


def growth_of(tally: Tally) -> Growth:
    return Growth(Attacks(**tally.counts["first fight"]), Attacks(**tally.counts["boss fight"]))


def pooled_growth(growths: Iterable[Growth]) -> Growth:
    def added(parts: Iterable[Attacks]) -> Attacks:
        return Attacks(*map(sum, zip(*map(astuple, parts), strict=True)))

    firsts, bosses = zip(*((it.first, it.boss) for it in growths), strict=True)
    return Growth(added(firsts), added(bosses))
