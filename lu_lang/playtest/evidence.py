"""Plays just enough games to tell on which side of a line a rate lies."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lu_lang.model.pack import Pack
from lu_lang.playtest import runs
from lu_lang.playtest.batches import Effort
from lu_lang.playtest.statistics import z_for
from lu_lang.playtest.trials import Trial

T = TypeVar("T")

LOOKS = (100, 300, 700, 1500, 3000)
"""The numbers of games after which it looks at the results."""
_EXPERT_LOOKS = (30, 60, 100, 200, 400)
"""As many looks, since they share `Z`. Its games take far longer."""
Z = z_for(len(LOOKS))
"""Wide enough that an interval holds at all the looks together, 95 times in 100."""


class Evidence:
    """Keeps each trial's outcomes, so that claims about the same games share them."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._outcomes: dict[Trial, str] = {}

    def weigh(
        self, trials: Sequence[Trial], judge: Callable[..., tuple[bool | None, T]]
    ) -> tuple[bool | None, T]:
        """`judge` is given each trial's outcomes, more each time, until it says yes or no."""
        has_expert = any(trial.bot == "expert" for trial in trials)
        for games in _EXPERT_LOOKS if has_expert else LOOKS:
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
