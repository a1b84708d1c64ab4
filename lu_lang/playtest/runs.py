"""Plays trials, and gives their results."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lu_lang.engine.rulebook import Rulebook
from lu_lang.model.pack import Pack
from lu_lang.playtest.batches import Effort, Interrupted, play_batches, playing, workers_for
from lu_lang.playtest.goals import goals_of, is_settled, rival_policies
from lu_lang.playtest.looks import looks_up_to, z_at
from lu_lang.playtest.results import Rival, Score, Simulation, Study
from lu_lang.playtest.statistics import cautious_rate, difference, paired_difference
from lu_lang.playtest.summary import score_of, simulation_of
from lu_lang.playtest.tally import Tally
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


def study(pack: Pack, trial: Trial, effort: Effort, stops_early: bool = False) -> Study:
    """With `stops_early`, a rival policy plays no more once it is clear how it compares.

    After Ctrl-C, `done` is only the best policy's `Simulation`.
    """
    setup = trial.setup(Rulebook(pack))
    others = [replace(trial, policy=policy) for policy in rival_policies(setup.mission)]
    with playing(effort.games * (1 + len(others))), workers_for([trial, *others], effort):
        best = simulate(pack, trial, effort, outcomes=True)
        looks = looks_up_to(effort.games) if stops_early else [effort.games]
        try:
            rivals = _rivals(pack, best, others, effort, looks)
        except KeyboardInterrupt:
            raise Interrupted(replace(best, outcomes=None)) from None
    return Study(replace(best, outcomes=None), rivals, goals_of(best, rivals, setup.boss))


def _rivals(
    pack: Pack, best: Score, trials: Sequence[Trial], effort: Effort, looks: Sequence[int]
) -> list[Rival]:
    tallies = {trial: Tally() for trial in trials}
    rivals: dict[Trial, Rival] = {}
    unsettled = trials
    for done, games in pairwise([0, *looks]):
        more = replace(effort, games=games - done, skip=done)
        z = z_at(games, looks, len(trials))
        for trial, tally in play_batches(pack, unsettled, more, False, True):
            tallies[trial] += tally
            rivals[trial] = _rival(best, score_of(trial, effort.seed, tallies[trial]), z)
        unsettled = [it for it in unsettled if not is_settled(rivals[it])]
        if not unsettled:
            break
    with playing(0) as skipped:
        skipped.advance(sum(effort.games - tally.games for tally in tallies.values()))
    return list(rivals.values())


def _rival(best: Score, other: Score, z: float) -> Rival:
    if other.games == best.games:
        behind = paired_difference(best.outcomes or "", other.outcomes or "", z)
    else:
        # All of the best policy's games tell more than the few that have a partner.
        ours, theirs = (cautious_rate(it.wins, it.games, z) for it in (best, other))
        behind = difference(ours, theirs)
    return Rival(replace(other, outcomes=None), behind)
