"""Each quest's route and chance in each mission, worked out a mission to a process."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from lu_lang import progress
from lu_lang.analysis.exploration.chances.estimates import Care
from lu_lang.analysis.exploration.chances.prospects import (
    Prospect,
    QuestProspect,
    quest_prospects,
)
from lu_lang.analysis.exploration.explorer import Explorer, Reason
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.playtest.trials import parcel_of
from lu_lang.playtest.workers import open_workers, under_way


class _Job(NamedTuple):
    mission: str
    quests: list[str]
    care: Care


@contextmanager
def quests_under_way(
    explorer: Explorer, pairs: Sequence[tuple[Mission, Quest]], care: Care, jobs: int | None
) -> Iterator[Callable[[], list[QuestProspect]]]:
    """Starts the work, and gives a function that waits for it. The pairs go by mission."""
    work: dict[str, _Job] = {}
    for mission, quest in pairs:
        work.setdefault(mission.name, _Job(mission.name, [], care)).quests.append(quest.name)
    with open_workers(jobs, None, len(work)) as workers:
        do = partial(_apart, parcel_of(explorer.pack)) if workers else partial(_here, explorer)
        results = under_way(workers, do, list(work.values()))

        def gathered() -> list[QuestProspect]:
            rows: list[QuestProspect] = []
            with progress.task("Working out each mission's quests", len(work)) as task:
                for job, found in results:
                    rows += map(partial(QuestProspect, job.mission), job.quests, found)
                    task.advance()
            return [_with_reason(explorer, row) for row in rows] if workers else rows

        yield gathered


def _here(explorer: Explorer, job: _Job) -> list[Prospect]:
    quests = [explorer.pack.named(Quest)[name] for name in job.quests]
    return quest_prospects(explorer, explorer.pack.mission(job.mission), quests, job.care)


def _apart(parcel: bytes, job: _Job) -> list[Prospect]:
    """An answer works out its reason when asked, from things that can't leave the process."""
    found = _here(_explorer_of(parcel), job)
    reasons = (it.answer.reason if it.answer.verdict == "possible" else "" for it in found)
    return [_explained(it, partial(Reason, text)) for it, text in zip(found, reasons, strict=True)]


@lru_cache(maxsize=1)
def _explorer_of(parcel: bytes) -> Explorer:
    return Explorer(pickle.loads(parcel))


def _with_reason(explorer: Explorer, row: QuestProspect) -> QuestProspect:
    """One that blames effects must name those of this process's pack."""
    if row.prospect.answer.verdict == "possible":
        return row
    mission, quest = explorer.pack.mission(row.mission), explorer.pack.named(Quest)[row.quest]
    prospect = _explained(row.prospect, lambda: explorer.quest(mission, quest).explain())
    return row._replace(prospect=prospect)


def _explained(prospect: Prospect, explain: Callable[[], Reason]) -> Prospect:
    return prospect._replace(answer=replace(prospect.answer, explain=explain))
