"""Plays just enough games to tell on which side of a line a rate lies."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from lu_lang.engine.rulebook import Rulebook
from lu_lang.model.pack import Pack
from lu_lang.playtest import runs
from lu_lang.playtest.batches import Effort, play_batches, workers_for
from lu_lang.playtest.looks import EXPERT_LOOKS, LOOKS, PARTY_LOOKS
from lu_lang.playtest.tally import Tally
from lu_lang.playtest.trials import Trial

T = TypeVar("T")


class Weighing(NamedTuple, Generic[T]):
    """A question about some trials, which enough of their games may settle."""

    trials: Sequence[Trial]
    looks: Sequence[int]
    after: Callable[[int], tuple[bool | None, T]]
    """Plays up to that many games, and says yes, no or None, with the grounds."""


def settle(weighings: Sequence[Weighing[T]]) -> list[tuple[bool | None, T]]:
    """They have the same looks, and play in step: once one says no, the others play no more."""
    looks = weighings[0].looks
    verdicts: dict[int, tuple[bool | None, T]] = {}
    trials = [trial for it in weighings for trial in it.trials]
    with workers_for(trials, Effort(looks[-1] // 4, jobs=None)):
        for games in looks:
            for at, weighing in enumerate(weighings):
                if at not in verdicts or verdicts[at][0] is None:
                    verdicts[at] = weighing.after(games)
            if any(holds is False for holds, _ in verdicts.values()):
                break
    return list(verdicts.values())


class Evidence:
    """Keeps each trial's outcomes, so that claims about the same games share them."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._outcomes: dict[Trial, str] = {}
        self._tallies: dict[tuple[Trial, int], dict[int, Tally]] = {}
        """By trial and first game, and then by the number of games."""

    def weigh(
        self, trials: Sequence[Trial], judge: Callable[..., tuple[bool | None, T]]
    ) -> Weighing[T]:
        """`judge` is given each trial's outcomes, more each time, until it says yes or no."""
        return Weighing(trials, _looks(trials), lambda games: judge(*self._first(games, trials)))

    def weigh_course(
        self, trials: Sequence[Trial], judge: Callable[[Tally], tuple[bool | None, T]]
    ) -> Weighing[T]:
        """The same with all that happened, in as many games of each trial, taken together."""
        book = Rulebook(self._pack)
        for trial in trials:
            trial.setup(book)  # What can't be played is refused here, and not by a worker.

        def together(games: int) -> tuple[bool | None, T]:
            each = ceil(games / len(trials))
            # On the same seeds they would meet the same tiles, and not be separate samples.
            parts = (self._tally(each, it, at * LOOKS[-1]) for at, it in enumerate(trials))
            return judge(sum(parts, Tally()))

        return Weighing(trials, _looks(trials), together)

    def count(
        self, trials: Sequence[Trial], enough: int, judge: Callable[[str], bool | None]
    ) -> tuple[bool | None, dict[Trial, bool | None]]:
        """Whether enough of the trials pass, and which. A settled one plays no more."""
        passes: dict[Trial, bool | None] = dict.fromkeys(trials)

        def so_far(games: int) -> tuple[bool | None, dict[Trial, bool | None]]:
            unsettled = [it for it in trials if passes[it] is None]
            passes.update(zip(unsettled, map(judge, self._first(games, unsettled)), strict=True))
            verdicts = list(passes.values())
            if len(trials) - verdicts.count(False) < enough:
                return False, passes
            return verdicts.count(True) >= enough or None, passes

        return settle([Weighing(trials, PARTY_LOOKS, so_far)])[0]

    def _first(self, games: int, trials: Sequence[Trial]) -> list[str]:
        known = {trial: len(self._outcomes.setdefault(trial, "")) for trial in trials}
        for done in sorted({done for done in known.values() if done < games}):
            behind = [trial for trial in known if known[trial] == done]
            effort = Effort(games - done, jobs=None, skip=done)
            scores = runs.score(self._pack, behind, effort, outcomes=True)
            for trial, score in zip(behind, scores, strict=True):
                self._outcomes[trial] += score.outcomes or ""
        return [self._outcomes[trial][:games] for trial in trials]

    def _tally(self, games: int, trial: Trial, start: int) -> Tally:
        known = self._tallies.setdefault((trial, start), {0: Tally()})
        if games not in known:
            done = max(done for done in known if done < games)
            effort = Effort(games - done, jobs=None, skip=start + done)
            ((_, more),) = play_batches(self._pack, [trial], effort, True, True)
            known[games] = known[done] + more
            if not start and games > len(self._outcomes.get(trial, "")):
                self._outcomes[trial] = known[games].outcomes
        return known[games]


def _looks(trials: Sequence[Trial]) -> Sequence[int]:
    return EXPERT_LOOKS if any(trial.bot == "expert" for trial in trials) else LOOKS
