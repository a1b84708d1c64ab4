"""Plays just enough games to tell on which side of a line a rate lies."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lu_lang.model.pack import Pack
from lu_lang.playtest import runs
from lu_lang.playtest.batches import Effort, workers_for
from lu_lang.playtest.looks import EXPERT_LOOKS, LOOKS
from lu_lang.playtest.trials import Trial

T = TypeVar("T")


class Evidence:
    """Keeps each trial's outcomes, so that claims about the same games share them."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._outcomes: dict[Trial, str] = {}

    def weigh(
        self, trials: Sequence[Trial], judge: Callable[..., tuple[bool | None, T]]
    ) -> tuple[bool | None, T]:
        """`judge` is given each trial's outcomes, more each time, until it says yes or no."""
        looks = EXPERT_LOOKS if any(trial.bot == "expert" for trial in trials) else LOOKS
        with workers_for(trials, Effort(looks[-1] // 4, jobs=None)):
            for games in looks:
                verdict = judge(*(self._first(games, trial) for trial in trials))
                if verdict[0] is not None:
                    break
        return verdict

    def _first(self, games: int, trial: Trial) -> str:
        known = self._outcomes.get(trial, "")
        if len(known) < games:
            effort = Effort(games - len(known), jobs=None, skip=len(known))
            (score,) = runs.score(self._pack, [trial], effort, outcomes=True)
            known = self._outcomes[trial] = known + (score.outcomes or "")
        return known[:games]
