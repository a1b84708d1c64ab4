"""Each quest's route and chance in each mission, worked out a mission to a process."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lu_lang import progress
from lu_lang.analysis.exploration.chances.prospects import GLANCE, Prospect, quest_prospect
from lu_lang.analysis.exploration.explorer import Answer, Explorer, Reason
from lu_lang.checks.check import Context
from lu_lang.checks.exploring import sure_of_routes
from lu_lang.compile.packs import Compilation
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.playtest.trials import parcel_of
from lu_lang.playtest.workers import in_order, open_workers

_IN_DOUBT = Prospect(Answer("unknown", partial(Reason, "A mistake in the pack bears on it.")), None)


class _Job(NamedTuple):
    parcel: bytes
    mission: str
    quests: list[str]
    in_doubt: set[str]


def quest_odds(
    compilation: Compilation, missions: Sequence[Mission], quests: Sequence[Quest], jobs: int | None
) -> dict[str, dict[str, Prospect]]:
    """By quest, and then by each mission that has it."""
    context, parcel = Context(compilation), parcel_of(compilation.pack)
    names = [quest.name for quest in quests]
    faulty = {quest.name for quest in quests if not context.sure(quest)}
    ends = Thing(Aspect.QUEST_END)
    work = [
        _Job(parcel, it.name, names, faulty if sure_of_routes(context, it, ends) else {*names})
        for it in (missions if quests else ())
    ]
    found: dict[str, dict[str, Prospect]] = {name: {} for name in names}
    with (
        open_workers(jobs, None, len(work)) as workers,
        progress.task("Working out each mission's quests", len(work)) as task,
    ):
        for job, prospects in in_order(workers, _prospects, iter(work)):
            for quest, prospect in prospects.items():
                found[quest][job.mission] = prospect
            task.advance()
    return found


def _prospects(job: _Job) -> dict[str, Prospect]:
    explorer = Explorer(pickle.loads(job.parcel))
    mission = explorer.pack.named(Mission)[job.mission]
    return {
        quest.name: _IN_DOUBT
        if quest.name in job.in_doubt
        else _explained(quest_prospect(explorer, mission, quest, GLANCE))
        for quest in explorer.quests_of(mission)
        if quest.name in job.quests
    }


def _explained(prospect: Prospect) -> Prospect:
    """An answer works out its reason when asked, from things that can't leave the process."""
    answer = prospect.answer
    return prospect._replace(answer=replace(answer, explain=partial(Reason, answer.reason)))
