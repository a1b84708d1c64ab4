"""What can be reached, and which quests can be finished."""

from typing import NamedTuple

from lu_lang.analysis.routes.explorer import Answer, Explorer
from lu_lang.compile.questions import compile_question
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.pack import Pack
from lu_lang.model.values import PlaceCondition


class QuestAnswer(NamedTuple):
    mission: str
    quest: str
    answer: Answer


def condition_of(pack: Pack, text: str) -> Formula:
    """A condition as a quest's `find` would read it. Raises `UsageError` for a mistake."""
    condition: Formula = compile_question(pack, text, PlaceCondition, "condition")
    return condition


def reach(pack: Pack, condition: str, mission: str | None = None) -> Answer:
    """Whether the party can enter a new room that meets a condition, and how soon."""
    return Explorer(pack).reach(pack.mission(mission), condition_of(pack, condition))


def quests(pack: Pack, mission: str | None = None, quest: str | None = None) -> list[QuestAnswer]:
    """Whether each quest can be drawn and finished, in each mission that includes it."""
    explorer = Explorer(pack)
    missions = pack.missions if mission is None and pack.missions else [pack.mission(mission)]
    wanted = None if quest is None else pack.find(Quest, quest)
    return [
        QuestAnswer(each.name, card.name, explorer.quest(each, card))
        for each in missions
        for card in explorer.quests_of(each)
        if wanted is None or card is wanted
    ]
