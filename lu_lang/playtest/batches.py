"""Cuts batches into jobs, hands them to workers, and adds up what comes back, in order."""

import pickle
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Generic, NamedTuple, Protocol, TypeVar

from lu_lang import progress
from lu_lang.bots.bot import Bot
from lu_lang.bots.choice import games_for, make_bot
from lu_lang.bots.policies import Policy
from lu_lang.diagnostics import ContentError, LuError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import Setup
from lu_lang.model.pack import Pack
from lu_lang.model.playtests import BotName
from lu_lang.playtest.observer import Notetaker
from lu_lang.playtest.tally import Tally
from lu_lang.playtest.trials import parcel_of, play_games, seeds_of
from lu_lang.playtest.workers import Workers, in_order, open_workers

_GAMES_IN_A_JOB = 50
_BOTS_KEPT = 24


class Playable(Protocol):
    """What to play, a mission or a scene: a value that can be sent to another process."""

    @property
    def policy(self) -> Policy: ...

    @property
    def bot(self) -> BotName: ...

    def __hash__(self) -> int: ...

    def setup(self, book: Rulebook) -> Setup: ...

    def observer(self, setup: Setup, tally: Tally) -> Notetaker: ...


P = TypeVar("P", bound=Playable)


@dataclass(frozen=True)
class Effort:
    """How many games to play for each trial, and where."""

    games: int = 1000
    seed: int = 0
    jobs: int | None = 1
    """The number of processes. None is one for each core."""
    scheduler: str | None = None
    """A Dask scheduler's address, in place of this machine's cores."""
    skip: int = 0
    """Leaves out the first games, to go on from an earlier batch."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the results of the games that were done."""

    def __init__(self, done: object) -> None:
        super().__init__()
        self.done = done


def playing(games: int) -> AbstractContextManager[progress.Task]:
    """The batches that are played meanwhile count toward these games."""
    return progress.task("Playing games", games)


def workers_for(trials: Sequence[P], effort: Effort) -> AbstractContextManager[Workers | None]:
    """As many as these batches could keep busy. Batches that are played meanwhile share them."""
    most = len(trials) * ceil(effort.games / _games_in_a_job(trials))
    return open_workers(effort.jobs, effort.scheduler, most)


def _games_in_a_job(trials: Sequence[P]) -> int:
    return min((games_for(it.bot, _GAMES_IN_A_JOB) for it in trials), default=1)


def play_batches(
    pack: Pack, trials: Sequence[P], effort: Effort, details: bool, outcomes: bool
) -> Iterator[tuple[P, Tally]]:
    """Each trial's tally, in order. After Ctrl-C: the part that is done, and then the exception."""
    seeds = seeds_of(effort.seed, effort.skip + effort.games)[effort.skip :]
    parcel = parcel_of(pack)
    under_way: tuple[P, Tally] | None = None
    try:
        with (
            playing(len(trials) * len(seeds)) as games,
            workers_for(trials, effort) as workers,
        ):
            # A short batch is cut finer, or some workers would stand idle.
            parts = ceil((workers.size() if workers else 1) / max(1, len(trials)))
            parts *= ceil(len(seeds) / parts / _games_in_a_job(trials))
            size = ceil(len(seeds) / parts)
            jobs = (
                _Job(parcel, trial, seeds[start : start + size], details, outcomes)
                for trial in trials
                for start in range(0, len(seeds), size)
            )
            for job, answer in in_order(workers, _do, jobs):
                part = _tally(answer)
                under_way = job.trial, under_way[1] + part if under_way else part
                if job.seeds.stop == seeds.stop:
                    finished, under_way = under_way, None
                    yield finished
                games.advance(len(job.seeds))
    except KeyboardInterrupt:
        if under_way:
            yield under_way
        raise


class _Job(NamedTuple, Generic[P]):
    parcel: bytes
    """The pack. As bytes it is cheap to send again, and easy for a worker to recognise."""
    trial: P
    seeds: range
    details: bool
    outcomes: bool


def _tally(answer: Tally | list[str]) -> Tally:
    if isinstance(answer, list):
        raise ContentError(*answer)
    return answer


class _Kept(threading.local):
    """What a worker keeps, since a batch may go on later. A Dask worker may run several threads."""

    def __init__(self) -> None:
        self.book = lru_cache(2)(lambda parcel: Rulebook(pickle.loads(parcel)))
        self.bot = lru_cache(_BOTS_KEPT)(self._new_bot)

    def _new_bot(self, parcel: bytes, trial: Playable) -> Bot:
        return make_bot(trial.bot, trial.setup(self.book(parcel)), trial.policy)


_KEPT = _Kept()


def _do(job: _Job[P]) -> Tally | list[str]:
    """A refusal comes back as its message and hints, which any process can read."""
    try:
        bot = _KEPT.bot(job.parcel, job.trial)
        tally = Tally()
        observer = job.trial.observer(bot.setup, tally) if job.details else None
        return play_games(bot, job.seeds, tally, observer, job.outcomes)
    except LuError as error:
        return [error.message, *error.hints]
