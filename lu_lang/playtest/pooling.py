"""The studies of several missions, taken as one game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from statistics import fmean, harmonic_mean
from typing import TypeVar

from lu_lang.playtest.goals import goals_of
from lu_lang.playtest.growth import pooled_growth
from lu_lang.playtest.looks import looks_up_to, z_at
from lu_lang.playtest.results import Power, Rival, Rooms, Score, Study
from lu_lang.playtest.statistics import Rate, Spread, difference, rate, ratio, spread, z_for

K = TypeVar("K", int, str)
V = TypeVar("V")
S = TypeVar("S", bound=Score)


def pooled(studies: Sequence[Study]) -> Study:
    """Only the scores, the powers, the rooms, the quests and the goals speak for all of them.

    Each needs a seed of its own. A lead's interval makes no use of the pairing of the policies'
    games, so it is a little wide. Each mission weighs the same, however many games it had.
    """
    if len(studies) == 1:
        return studies[0]
    batches = [study.best for study in studies]
    bosses = [it.boss.fight for it in batches if it.boss.fight]
    powers = _gathered(it.power_by_darkness for it in batches)
    harms = _gathered(it.rooms.damage_by_trait for it in batches)
    best = replace(
        _score(batches),
        boss=replace(batches[0].boss, fight=_power(bosses) if bosses else None),
        power_by_darkness={at: _power(each) for at, each in powers.items()},
        growth=pooled_growth(it.growth for it in batches),
        rooms=Rooms(
            {trait: _spread(each) for trait, each in harms.items()},
            _rate([it.rooms.matching for it in batches]),
            _rate([it.rooms.widened for it in batches]),
        ),
        quests=[quest for it in batches for quest in it.quests],
        quests_finished=_spread(it.quests_finished for it in batches),
    )
    alike = zip(*(study.rivals for study in studies), strict=True)
    scores = [_score([rival.score for rival in rivals]) for rivals in alike]
    rivals = [_rival(best, score, len(scores), batches[0].games) for score in scores]
    return Study(best, rivals, goals_of(best, rivals, None))


def _rival(best: Score, other: Score, among: int, most: int) -> Rival:
    looks = looks_up_to(most)
    z = z_at(looks[0], looks, among) if other.games < best.games else z_for(among)
    ours, theirs = (rate(it.win_rate.count, it.win_rate.total, z) for it in (best, other))
    return Rival(other, difference(ours, theirs))


def _gathered(tables: Iterable[Mapping[K, V]]) -> dict[K, list[V]]:
    found = defaultdict(list)
    for table in tables:
        for key, value in table.items():
            found[key].append(value)
    return dict(sorted(found.items()))


def _score(scores: Sequence[S]) -> S:
    same = len({it.policy for it in scores}) == 1
    return replace(
        scores[0],
        policy=scores[0].policy if same else "hold, then dive",
        games=sum(it.games for it in scores),
        wins=sum(it.wins for it in scores),
        losses=sum(it.losses for it in scores),
        stalemates=sum(it.stalemates for it in scores),
        win_rate=_mean_rate([it.win_rate for it in scores]),
        turns=_spread(it.turns for it in scores),
    )


def _rate(rates: Sequence[Rate]) -> Rate:
    return rate(sum(it.count for it in rates), sum(it.total for it in rates))


def _mean_rate(rates: Sequence[Rate]) -> Rate:
    """Its total is that of an even batch that would be as sure."""
    total = round(len(rates) * harmonic_mean([it.total for it in rates]))
    return rate(round(total * fmean(it.share for it in rates)), total)


def _spread(spreads: Iterable[Spread]) -> Spread:
    return spread(sum((Counter(it.counts) for it in spreads), Counter()))


def _power(powers: Sequence[Power]) -> Power:
    fights = sum(it.fights for it in powers)
    means = {
        field.name: ratio(sum(getattr(it, field.name) * it.fights for it in powers), fights)
        for field in fields(Power)
        if field.name != "fights"
    }
    return Power(fights, **means)
