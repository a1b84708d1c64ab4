"""Plays trials, and gives their results."""

from collections.abc import Sequence
from dataclasses import replace

from lu_lang.engine.rulebook import Rulebook
from lu_lang.model.pack import Pack
from lu_lang.playtest.batches import Effort, Interrupted, play_batches, playing
from lu_lang.playtest.goals import goals_of, rival_policies
from lu_lang.playtest.results import Rival, Score, Simulation, Study
from lu_lang.playtest.statistics import paired_difference, z_for
from lu_lang.playtest.summary import score_of, simulation_of
from lu_lang.playtest.trials import Trial


def simulate(pack: Pack, trial: Trial, effort: Effort, outcomes: bool = False) -> Simulation:
    setup = trial.setup(Rulebook(pack))
    result = None
    try:
        for _, tally in play_batches(pack, [trial], effort, True, outcomes):
            result = simulation_of(trial, setup, effort.seed, tally)
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    assert result
    return result


def score(
    pack: Pack, trials: Sequence[Trial], effort: Effort, outcomes: bool = False
) -> list[Score]:
    # A mistake in the last trial shouldn't wait for all the others' games.
    book = Rulebook(pack)
    for trial in {(it.mission, len(it.party), it.variant): it for it in trials}.values():
        trial.setup(book)
    scores = []
    try:
        for trial, tally in play_batches(pack, trials, effort, False, outcomes):
            scores.append(score_of(trial, effort.seed, tally))
    except KeyboardInterrupt:
        raise Interrupted(scores) from None
    return scores


def study(pack: Pack, trial: Trial, effort: Effort) -> Study:
    """After Ctrl-C, `done` is only the best policy's `Simulation`."""
    setup = trial.setup(Rulebook(pack))
    others = [replace(trial, policy=policy) for policy in rival_policies(setup.mission)]
    with playing(effort.games * (1 + len(others))):
        best = simulate(pack, trial, effort, outcomes=True)
        try:
            scores = score(pack, others, effort, outcomes=True)
        except KeyboardInterrupt:
            raise Interrupted(replace(best, outcomes=None)) from None
    z = z_for(len(scores))
    rivals = [
        Rival(
            replace(it, outcomes=None), paired_difference(best.outcomes or "", it.outcomes or "", z)
        )
        for it in scores
    ]
    return Study(replace(best, outcomes=None), rivals, goals_of(best, rivals, setup.boss))
