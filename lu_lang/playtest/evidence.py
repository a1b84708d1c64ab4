"""Plays just enough games to tell on which side of a line a rate lies."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from lu_lang.diagnostics import UsageError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.model.pack import Pack
from lu_lang.playtest import runs
from lu_lang.playtest.batches import Effort, play_batches, workers_for
from lu_lang.playtest.looks import EXPERT_LOOKS, LOOKS, PARTY_LOOKS
from lu_lang.playtest.tally import Tally
from lu_lang.playtest.trials import Trial

K = TypeVar("K")
Ruling = tuple[bool | None, str]
"""Yes, no, or None if the games don't tell yet, and the grounds."""


class Weighing(NamedTuple):
    """A question about some trials, which enough of their games may settle."""

    trials: Sequence[Trial]
    looks: Sequence[int]
    after: Callable[[int], Ruling]
    """Plays up to that many games, and rules on them."""


def settle(weighings: Mapping[K, Weighing]) -> dict[K, Ruling]:
    """They have the same looks, and play in step: once one says no, the others play no more."""
    rulings: dict[K, Ruling] = {}
    unsettled = dict(weighings)
    looks = next((it.looks for it in weighings.values()), LOOKS)
    trials = [trial for it in weighings.values() for trial in it.trials]
    with workers_for(trials, Effort(looks[-1] // 4, jobs=None)):
        for games in looks:
            for key, weighing in list(unsettled.items()):
                try:
                    rulings[key] = weighing.after(games)
                    if rulings[key][0] is None:
                        continue
                except UsageError as refusal:
                    rulings[key] = None, refusal.message
                del unsettled[key]
            if any(holds is False for holds, _ in rulings.values()):
                break
    return rulings


class Evidence:
    """Keeps each trial's outcomes, so that claims about the same games share them."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._outcomes: dict[Trial, str] = {}
        self._tallies: dict[tuple[Trial, int], dict[int, Tally]] = {}
        """By trial and first game, and then by the number of games."""

    def weigh(self, trials: Sequence[Trial], judge: Callable[..., Ruling]) -> Weighing:
        """`judge` is given each trial's outcomes, more each time, until it says yes or no."""
        return Weighing(trials, _looks(trials), lambda games: judge(*self._first(games, trials)))

    def weigh_course(self, trials: Sequence[Trial], judge: Callable[[Tally], Ruling]) -> Weighing:
        """The same with all that happened, in as many games of each trial, taken together."""
        book = Rulebook(self._pack)
        for trial in trials:
            trial.setup(book)  # What can't be played is refused here, and not by a worker.

        def together(games: int) -> Ruling:
            each = ceil(games / len(trials))
            # On the same seeds they would meet the same tiles, and not be separate samples.
            parts = (self._tally(each, it, at * LOOKS[-1]) for at, it in enumerate(trials))
            return judge(sum(parts, Tally()))

        return Weighing(trials, _looks(trials), together)

    def count(
        self,
        trials: Sequence[Trial],
        enough: int,
        judge: Callable[[str], bool | None],
        grounds: Callable[[Mapping[Trial, bool | None]], str],
    ) -> Weighing:
        """Whether enough of the trials pass. A settled one plays no more."""
        passes: dict[Trial, bool | None] = dict.fromkeys(trials)

        def so_far(games: int) -> Ruling:
            unsettled = [it for it in trials if passes[it] is None]
            passes.update(zip(unsettled, map(judge, self._first(games, unsettled)), strict=True))
            verdicts = list(passes.values())
            if len(trials) - verdicts.count(False) < enough:
                return False, grounds(passes)
            return verdicts.count(True) >= enough or None, grounds(passes)

        return Weighing(trials, PARTY_LOOKS, so_far)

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
