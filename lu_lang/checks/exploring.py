"""What the checks about routes share."""

from itertools import repeat
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.routes.explorer import Answer, Explorer
from lu_lang.checks.check import Context
from lu_lang.checks.doubts import sure_of_answer
from lu_lang.model.aspects import DARKNESS, ROOM, TURN, Aspect, Thing
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission


def explorer_of(context: Context) -> Explorer:
    effort = limits.SEARCH_MOVES if context.thorough else limits.SEARCH_MOVES_IN_CHECK
    return Explorer(context.pack, shortest=False, effort=effort)


def sure_of_routes(context: Context, mission: Mission, *also: Thing) -> bool:
    """Whether no mistake can have changed where the party can go in a mission."""
    return sure_of_answer(context, mission, (DARKNESS, TURN, ROOM, Thing(Aspect.RANGES), *also))


class QuestAnswers(NamedTuple):
    quest: Quest
    answers: list[tuple[Mission, Answer]]
    all_sure: bool
    """No mission had to be left out because of a mistake."""


def quest_answers(context: Context) -> list[QuestAnswers]:
    explorer = context.shared(explorer_of)
    ends = Thing(Aspect.QUEST_END)
    missions = [it for it in context.pack.missions if sure_of_routes(context, it, ends)]
    all_sure = len(missions) == len(context.pack.missions) and context.sure_of(Mission, "name")
    found = {
        quest.name: QuestAnswers(quest, [], all_sure)
        for quest in context.pack.quests
        if quest.find and quest.darkness and context.sure(quest, "darkness", "find", "within")
    }
    for quest, group, answer in explorer.every_quest(missions) if found else ():
        if quest.name in found:
            found[quest.name].answers.extend(zip(group, repeat(answer)))
    return list(found.values())
