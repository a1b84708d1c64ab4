"""The bracket of each goal: the forecast over all draws, and how far each end is from it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import hypot
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.bracket import CONFIDENCE, margin
from lu_lang.analysis.exploration.chances.chance import (
    ANY_CHANCE,
    Chance,
    DrawnOn,
    Odds,
    Samples,
    between,
)
from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.drawing import Drawing, Draws
from lu_lang.analysis.exploration.chances.sampled.finds import Expected, Finds, steadily
from lu_lang.analysis.exploration.chances.sampled.following import Following
from lu_lang.analysis.exploration.chances.sampled.forecast import Anchors, Forecast, Shuffles
from lu_lang.analysis.exploration.chances.sampled.hindsight import Hindsight
from lu_lang.analysis.exploration.chances.sampled.parties import Drawn
from lu_lang.analysis.exploration.chances.sampled.tasks import Aim, Tasks
from lu_lang.analysis.exploration.chances.sampled.walks import OtherQuests
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.analysis.exploration.stepping.forks import OutOfEffort

_STANDARD_ERRORS = 2.8
_WORTH_SHOWING = 0.01
_FEWEST, _TAUGHT = 8, 64
_MOST_CELLS_HELD, _MOST_CELLS_FORESEEN = 100_000_000, 1_000_000_000
_CELLS_A_FIND, _MOST_SIGHTS = 20, 12


class _End(NamedTuple):
    guessed: Array
    """By goal, move and shuffle: the chance of the draw, times the forecast."""
    weight: Array
    move: Array
    gap: Array
    """These three are by goal and the fewer shuffles: a draw, and its worth less the forecast."""


def sampled_odds(course: Course, goals: Sequence[Goal], samples: Samples) -> list[Odds]:
    """As many goals go together as memory allows. Raises `OutOfEffort` if one is too much."""
    aims = list(dict.fromkeys(_aim(course, goal) for goal in goals))
    tasks = Counter(task.aim for task in Tasks(course, aims, counting=True).all)
    depths = len(course.tiles.depths)
    room = _MOST_CELLS_HELD // (course.size * depths * len(course.tiles.kinds))
    if samples.is_close:
        course = course.with_sights(
            min(_MOST_SIGHTS, room // max(tasks.values()) // samples.anchors)
        )
    most_anchors = room // (course.sights.count * tasks.total())
    if goals[1:] and samples.anchors > most_anchors:
        halves = goals[: len(goals) // 2], goals[len(goals) // 2 :]
        return [odds for half in halves for odds in sampled_odds(course, half, samples)]
    if not most_anchors:
        raise OutOfEffort
    cells = course.size * course.sights.count * max(tasks.total(), len(goals))
    finds = _CELLS_A_FIND * (course.moves + 1) * int(course.bearing_cards.sum()) * len(goals)
    samples = samples._replace(
        foreseen=min(samples.foreseen, _MOST_CELLS_FORESEEN // (max(cells, finds) * depths)),
        anchors=min(samples.anchors, most_anchors),
    )
    return Sampler(course, goals, samples).odds()


def _aim(course: Course, goal: Goal) -> Aim:
    return Aim.of(course.small.dungeon, goal.rooms, goal.quest.within if goal.quest else None)


class Sampler:
    """The shuffles are seeded, so an answer repeats."""

    def __init__(self, course: Course, goals: Sequence[Goal], samples: Samples) -> None:
        self._course, self._goals, self._samples = course, goals, samples
        own = [_aim(course, goal) for goal in goals]
        aims = [Aim(())] if course.played else own
        self._different = list(dict.fromkeys(aims))
        fits = np.array([own[aims.index(aim)].fits(course) for aim in self._different])
        self.tasks, self._anchors = Tasks(course, aims), Anchors(course, fits, samples.anchors)

    def odds(self) -> list[Odds]:
        course, samples, tasks = self._course, self._samples, self.tasks
        random, others = np.random.default_rng(0), OtherQuests(course)
        walks = samples.walks if self._goals[0].card else samples.followed
        kinds = course.tiles.shuffled(course.moves, walks, random)
        self._shuffles = Shuffles(kinds, course, self._anchors)
        drawing = Drawing(course, self._goals, tasks, kinds, others, samples.followed, random)
        followed = drawing.drawn()
        is_foreseen = followed.parties.shuffle < samples.foreseen
        # The high end's luck is fair only if its forecast knows nothing of its shuffles.
        usual = followed.parties[np.flatnonzero(~is_foreseen)]
        usual = usual[np.lexsort((usual.shuffle, usual.weight == 0))[:_TAUGHT]]
        self.forecast = self._forecast(Finds(course, usual, kinds).usual)
        foreseen = followed[np.flatnonzero(is_foreseen)]
        most = Hindsight(self.forecast, tasks, self._shuffles, foreseen).worths()
        weights, guessed, hoped = self._over_all(drawing.draws, walks)
        high = self._end(hoped, foreseen, most)
        high.gap[foreseen.parties.is_beyond.reshape(high.gap.shape)] = 0
        if samples.is_close and course.bearing_cards.any():
            # A party that expects cards as soon as the high end does waits too long for them.
            self.forecast = self._forecast(partial(steadily, course))
            for move in reversed(range(course.moves + 1)):
                self.forecast.step_back(move, self._shuffles)
            _, guessed, _ = self._over_all(drawing.draws, walks)
        least = Following(self.forecast, tasks, self._shuffles, followed, others, random).worths()
        low = self._end(guessed, followed, least)
        found = [
            _odds(
                weights[at],
                drawing.lost[:, at],
                *(_End(*(it[at] for it in end)) for end in (low, high)),
            )
            for at in range(len(self._goals))
        ]
        return found if self._goals[0].card else [Odds(odds.chance) for odds in found]

    def _forecast(self, finds: Expected) -> Forecast:
        return Forecast(self._course, self._different, self._anchors, finds)

    def _guess(self, draws: Draws) -> Array:
        forecast, (move, room, node) = self.forecast, draws.spot
        tasks = forecast.tasks.counted(self.tasks)[draws.task, -1]
        weights = self._shuffles.weights(move, forecast.tasks.aim_of[tasks], draws.shuffle)
        kinds = self._shuffles.kinds[move, draws.shuffle]
        return forecast.worth(move, room, node, tasks, draws.hoped, draws.darkness, kinds, weights)

    def _over_all(self, every_draw: list[Draws], walks: int) -> Array:
        """By goal, move and shuffle: the chance of the draw, and that times each end's forecast."""
        sums = np.zeros((3, len(self._goals), self._course.moves + 1, walks))
        for draws in every_draw:
            guess = self._guess(draws)
            worths = np.array([np.ones_like(guess), guess, np.where(draws.is_beyond, 1, guess)])
            sums[:, draws.goal, draws.spot.move, draws.shuffle] += draws.weight * worths
        return sums

    def _end(self, guessed: Array, drawn: Drawn, worths: Array) -> _End:
        parties, gaps = drawn.parties, np.zeros(len(worths))
        for spot, who in drawn.by_spot():
            some = parties[who]
            where = some.shuffle, some.weight, some.task, some.darkness, some.hoped, some.is_beyond
            gaps[who] = worths[who] - self._guess(Draws(spot, who, *where))
        by_goal = (it.reshape(len(self._goals), -1) for it in (parties.weight, parties.move, gaps))
        return _End(guessed, *by_goal)


def _odds(weights: Array, lost: Array, low: _End, high: _End) -> Odds:
    if not weights.any():
        # It may still be drawn too seldom to show.
        return Odds(ANY_CHANCE._replace(confidence=CONFIDENCE), None if lost.any() else 0.0)
    shares, every_move = weights.sum(axis=1) / weights.sum(), np.arange(len(weights))
    whole = _chance(weights, low, high, every_move)
    if lost.any():
        unknown = min(1, sum(_ratio(lost, lost + weights.sum(axis=0))))
        known = 1 - unknown
        return Odds(between(whole.low * known, whole.high * known + unknown, CONFIDENCE))
    by_turn = [
        DrawnOn(move, float(share), _chance(weights, low, high, np.array([move])))
        for move, share in enumerate(shares)
        if share >= _WORTH_SHOWING and np.count_nonzero(high.weight[high.move == move]) >= _FEWEST
    ]
    return Odds(whole, float(weights.sum() / weights.shape[1]), tuple(by_turn))


def _chance(weights: Array, low: _End, high: _End, moves: Array) -> Chance:
    """For a quest that is drawn on one of some moves."""

    def bound(end: _End, sign: int) -> float:
        weight = end.weight * np.isin(end.move, moves)
        if np.count_nonzero(weight) < _FEWEST:
            return sign
        guess, doubt = _ratio(end.guessed[moves].sum(axis=0), weights[moves].sum(axis=0))
        gap, more_doubt = _ratio(weight * end.gap, weight)
        return guess + gap + sign * hypot(doubt, more_doubt)

    return between(bound(low, -1), bound(high, 1), CONFIDENCE)


def _ratio(parts: Array, wholes: Array) -> tuple[float, float]:
    """With its margin."""
    ratio = parts.sum() / wholes.sum()
    return float(ratio), float(margin((parts - ratio * wholes) / wholes.mean(), _STANDARD_ERRORS))
