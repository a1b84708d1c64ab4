"""The bracket of each goal: the forecast over all draws, and how far each end is from it."""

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
from lu_lang.analysis.exploration.chances.sampled.anchors import Anchors, Shuffles
from lu_lang.analysis.exploration.chances.sampled.batches import Batch, batches
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.drawing import Drawing, Draws
from lu_lang.analysis.exploration.chances.sampled.finds import Expected, Finds, steadily
from lu_lang.analysis.exploration.chances.sampled.following import Following
from lu_lang.analysis.exploration.chances.sampled.forecast import Forecast
from lu_lang.analysis.exploration.chances.sampled.hindsight import Hindsight
from lu_lang.analysis.exploration.chances.sampled.parties import Drawn, Parties
from lu_lang.analysis.exploration.chances.sampled.tasks import Aim, Tasks
from lu_lang.analysis.exploration.chances.sampled.walks import OtherQuests
from lu_lang.analysis.exploration.goals import Goal

_STANDARD_ERRORS = 2.8
_WORTH_SHOWING = 0.01
_FEWEST, _TAUGHT = 8, 64


class _Guesses(NamedTuple):
    weight: Array
    least: Array
    most: Array
    """By goal, move and shuffle: the chance of the draw, and that times each end's forecast."""
    of_kept: Array
    """By goal and followed shuffle: the forecast for the draw that is kept."""


class _End(NamedTuple):
    guessed: Array
    """By goal, move and shuffle: the chance of the draw, times the forecast."""
    weight: Array
    move: Array
    gap: Array
    """These three are by goal and the fewer shuffles: a draw, and its worth less the forecast."""


def sampled_odds(course: Course, goals: Sequence[Goal], samples: Samples) -> dict[Goal, Odds]:
    """Without any goal that would take too much memory."""
    found: dict[Goal, Odds] = {}
    for batch in batches(course, goals, samples):
        found |= zip(batch.goals, Sampler(batch).odds(), strict=True)
    return found


class Sampler:
    """The shuffles are seeded, so an answer repeats."""

    def __init__(self, batch: Batch) -> None:
        course, goals, samples, self._keeps_turns = batch
        self._course, self._goals, self._samples = course, goals, samples
        own = [Aim.of_goal(course.small.dungeon, goal) for goal in goals]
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
        high, guesses = self._high_end(followed, drawing.draws)
        if samples.is_close and course.bearing_cards.any():
            # A party that expects cards as soon as the high end does waits too long for them.
            self._start_forecast(partial(steadily, course))
            for move in reversed(range(course.moves + 1)):
                self.forecast.step_back(move, self._shuffles)
            guesses = self._guesses(drawing.draws)
        least = Following(self.forecast, tasks, self._shuffles, followed, others, random).worths()
        low = self._end(guesses.least, followed.parties, least - guesses.of_kept.ravel())
        found = [
            _odds(
                guesses.weight[at],
                drawing.lost[:, at],
                *(_End(*(it[at] for it in end)) for end in (low, high)),
            )
            for at in range(len(self._goals))
        ]
        return found if self._goals[0].card else [Odds(it.chance, noise=it.noise) for it in found]

    def _high_end(self, followed: Drawn, every_draw: list[Draws]) -> tuple[_End, _Guesses]:
        is_foreseen = followed.parties.shuffle < self._samples.foreseen
        # Its luck is fair only if the forecast knows nothing of its shuffles.
        usual = followed.parties[np.flatnonzero(~is_foreseen)]
        usual = usual[np.lexsort((usual.shuffle, usual.weight == 0))[:_TAUGHT]]
        self._start_forecast(Finds(self._course, usual, self._shuffles.kinds).usual)
        foreseen = followed[np.flatnonzero(is_foreseen)]
        most = Hindsight(self.forecast, self.tasks, self._shuffles, foreseen).worths()
        guesses = self._guesses(every_draw)
        gaps = (most - guesses.of_kept.ravel()[is_foreseen]) * ~foreseen.parties.is_beyond
        return self._end(guesses.most, foreseen.parties, gaps), guesses

    def _start_forecast(self, finds: Expected) -> None:
        course, keeps = self._course, self._keeps_turns
        self.forecast = Forecast(course, self._different, self._anchors, finds, keeps)

    def _guesses(self, every_draw: list[Draws]) -> _Guesses:
        sums = np.zeros((3, len(self._goals), *self._shuffles.kinds.shape))
        of_kept = np.zeros((len(self._goals), self._samples.followed))
        for draws in every_draw:
            guess = self._guess(draws)
            worths = np.array([np.ones_like(guess), guess, np.where(draws.is_beyond, 1, guess)])
            sums[:, draws.goal, draws.spot.move, draws.shuffle] += draws.weight * worths
            of_kept[draws.goal[draws.kept], draws.shuffle[draws.kept]] = guess[draws.kept]
        return _Guesses(sums[0], sums[1], sums[2], of_kept)

    def _guess(self, draws: Draws) -> Array:
        forecast, (move, room, node) = self.forecast, draws.spot
        tasks = forecast.tasks.counted(self.tasks)[draws.task, -1]
        weights = self._shuffles.weights(move, forecast.tasks.aim_of[tasks], draws.shuffle)
        kinds = self._shuffles.kinds[move, draws.shuffle]
        return forecast.worth(move, room, node, tasks, draws.hoped, draws.darkness, kinds, weights)

    def _end(self, guessed: Array, parties: Parties, gaps: Array) -> _End:
        by_goal = (it.reshape(len(self._goals), -1) for it in (parties.weight, parties.move, gaps))
        return _End(guessed, *by_goal)


def _odds(weights: Array, lost: Array, low: _End, high: _End) -> Odds:
    if not weights.any():
        # It may still be drawn too seldom to show.
        return Odds(
            ANY_CHANCE._replace(confidence=CONFIDENCE), None if lost.any() else 0.0, noise=1
        )
    shares, every_move = weights.sum(axis=1) / weights.sum(), np.arange(len(weights))
    whole, noise = _chance(weights, low, high, every_move)
    if lost.any():
        unknown = min(1, sum(_ratio(lost, lost + weights.sum(axis=0))))
        known = 1 - unknown
        chance = between(whole.low * known, whole.high * known + unknown, CONFIDENCE)
        return Odds(chance, noise=noise * known)
    by_turn = [
        DrawnOn(move, float(share), _chance(weights, low, high, np.array([move]))[0])
        for move, share in enumerate(shares)
        if share >= _WORTH_SHOWING and np.count_nonzero(high.weight[high.move == move]) >= _FEWEST
    ]
    return Odds(whole, float(weights.sum() / weights.shape[1]), tuple(by_turn), noise)


def _chance(weights: Array, low: _End, high: _End, moves: Array) -> tuple[Chance, float]:
    """For a quest that is drawn on one of some moves. With the two ends' margins together."""

    def estimate(end: _End) -> tuple[float, float]:
        weight = end.weight * np.isin(end.move, moves)
        if np.count_nonzero(weight) < _FEWEST:
            return 0, 1
        guess, doubt = _ratio(end.guessed[moves].sum(axis=0), weights[moves].sum(axis=0))
        gap, more_doubt = _ratio(weight * end.gap, weight)
        return guess + gap, hypot(doubt, more_doubt)

    (least, below), (most, above) = estimate(low), estimate(high)
    return between(least - below, most + above, CONFIDENCE), below + above


def _ratio(parts: Array, wholes: Array) -> tuple[float, float]:
    """With its margin."""
    ratio = parts.sum() / wholes.sum()
    return float(ratio), float(margin((parts - ratio * wholes) / wholes.mean(), _STANDARD_ERRORS))
