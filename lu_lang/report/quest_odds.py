"""Each quest's route and chance in each mission, worked out a mission to a process."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lu_lang import progress
from lu_lang.analysis.exploration.chances.prospects import GLANCE, Care, Prospect, quest_prospect
from lu_lang.analysis.exploration.explorer import Answer, Explorer, Reason
from lu_lang.checks.check import Context
from lu_lang.checks.exploring import sure_of_routes
from lu_lang.compile.packs import Compilation
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.playtest.trials import parcel_of
from lu_lang.playtest.workers import open_workers, under_way

ByQuest = dict[str, dict[str, Prospect]]
"""By quest, and then by each mission that has it."""

NEAR_IMPOSSIBLE = 0.1
_ROUGH = GLANCE._replace(shuffles=(200,))
_FEW_PAIRS = 12
_IN_DOUBT = Prospect(Answer("unknown", partial(Reason, "A mistake in the pack bears on it.")), None)


class _Job(NamedTuple):
    parcel: bytes
    mission: str
    quests: list[str]
    in_doubt: set[str]
    care: Care


@contextmanager
def quest_odds(
    compilation: Compilation, missions: Sequence[Mission], quests: Sequence[Quest], jobs: int | None
) -> Iterator[Callable[[], ByQuest]]:
    """Starts the work, and gives a function that waits for it."""
    context, parcel = Context(compilation), parcel_of(compilation.pack)
    names = [quest.name for quest in quests]
    faulty = {quest.name for quest in quests if not context.sure(quest)}
    care = _ROUGH if len(missions) * len(quests) > _FEW_PAIRS else GLANCE
    work = []
    for mission in missions if quests else ():
        is_sure = sure_of_routes(context, mission, Thing(Aspect.QUEST_END))
        work.append(_Job(parcel, mission.name, names, faulty if is_sure else {*names}, care))
    with open_workers(jobs, None, len(work)) as workers:
        yield partial(_gathered, under_way(workers, _prospects, work), names, len(work))


def _gathered(
    results: Iterator[tuple[_Job, dict[str, Prospect]]], quests: list[str], missions: int
) -> ByQuest:
    found: ByQuest = {name: {} for name in quests}
    with progress.task("Working out each mission's quests", missions) as task:
        for job, prospects in results:
            for quest, prospect in prospects.items():
                found[quest][job.mission] = prospect
            task.advance()
    return {quest: row for quest, row in found.items() if row}


def _prospects(job: _Job) -> dict[str, Prospect]:
    explorer = Explorer(pickle.loads(job.parcel))
    mission = explorer.pack.named(Mission)[job.mission]
    return {
        it.name: _IN_DOUBT
        if it.name in job.in_doubt
        else _prospect(explorer, mission, it, job.care)
        for it in explorer.quests_of(mission)
        if it.name in job.quests
    }


def _prospect(explorer: Explorer, mission: Mission, quest: Quest, care: Care) -> Prospect:
    found = quest_prospect(explorer, mission, quest, care)
    if care == _ROUGH and found.chance and found.chance.low < NEAR_IMPOSSIBLE <= found.chance.high:
        found = quest_prospect(explorer, mission, quest, GLANCE)
    # An answer works out its reason when asked, from things that can't leave the process.
    answer = replace(found.answer, explain=partial(Reason, found.answer.reason))
    return found._replace(answer=answer)
