"""What can be reached, which quests can be finished, and how likely each is."""

from typing import NamedTuple

from lu_lang.analysis.chances.prospects import (
    Prospect,
    QuestProspect,
    quest_prospects,
    room_prospect,
)
from lu_lang.analysis.routes.explorer import Answer, Explorer
from lu_lang.compile.questions import compile_question
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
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
    return [
        QuestAnswer(each.name, card.name, explorer.quest(each, card))
        for each, card in _pairs(explorer, mission, quest)
    ]


def reach_odds(pack: Pack, condition: str, mission: str | None = None) -> Prospect:
    """`reach`, with the chance of getting there."""
    return room_prospect(Explorer(pack), pack.mission(mission), condition_of(pack, condition))


def quest_odds(
    pack: Pack,
    mission: str | None = None,
    quest: str | None = None,
) -> list[QuestProspect]:
    """`quests`, with the chance of finishing each once it is drawn."""
    explorer = Explorer(pack)
    return quest_prospects(explorer, _pairs(explorer, mission, quest))


def _pairs(
    explorer: Explorer, mission: str | None, quest: str | None
) -> list[tuple[Mission, Quest]]:
    pack = explorer.pack
    wants_all = mission is None and (pack.missions or quest is None)
    missions = pack.missions if wants_all else [pack.mission(mission)]
    wanted = None if quest is None else pack.find(Quest, quest)
    return [
        (each, card)
        for each in missions
        for card in explorer.quests_of(each)
        if wanted is None or card is wanted
    ]
