"""Reads a question about routes: its condition, or its missions and quests."""

from typing import NamedTuple

from lu_lang.analysis.exploration.explorer import Answer, Explorer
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


def quest_pairs(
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
