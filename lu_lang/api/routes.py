"""What can be reached, which quests can be finished, and how likely each is."""

from lu_lang.analysis.exploration.chances.prospects import (
    Prospect,
    QuestProspect,
    care_for,
    room_prospect,
)
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.questions.quest_odds import quests_under_way
from lu_lang.questions.routes import QuestAnswer, condition_of, quest_pairs
from lu_lang.workspace.loading import PackLike, loaded

__all__ = [
    "Answer",
    "Prospect",
    "QuestAnswer",
    "QuestProspect",
    "quest_odds",
    "quests",
    "reach",
    "reach_odds",
]


def reach(pack: PackLike, condition: str, mission: str | None = None) -> Answer:
    """Whether the party can enter a new room that meets a condition, and how soon."""
    pack = loaded(pack)
    return Explorer(pack).reach(pack.mission(mission), condition_of(pack, condition))


def quests(
    pack: PackLike, mission: str | None = None, quest: str | None = None
) -> list[QuestAnswer]:
    """Whether each quest can be drawn and finished, in each mission that includes it."""
    explorer = Explorer(loaded(pack))
    return [
        QuestAnswer(each.name, card.name, explorer.quest(each, card))
        for each, card in quest_pairs(explorer, mission, quest)
    ]


def reach_odds(pack: PackLike, condition: str, mission: str | None = None) -> Prospect:
    """`reach`, with the chance of getting there."""
    pack = loaded(pack)
    return room_prospect(Explorer(pack), pack.mission(mission), condition_of(pack, condition))


def quest_odds(
    pack: PackLike,
    mission: str | None = None,
    quest: str | None = None,
    *,
    thorough: bool = False,
    jobs: int | None = 1,
) -> list[QuestProspect]:
    """`quests`, with the chance of finishing each once it is drawn.

    `thorough` spends as much on each of many chances as on one of few. `jobs` is as for `simulate`.
    """
    explorer = Explorer(loaded(pack))
    pairs = quest_pairs(explorer, mission, quest)
    with quests_under_way(explorer, pairs, care_for(1 if thorough else len(pairs)), jobs) as rows:
        return rows()
