"""What the checks about routes share."""

import re
from itertools import repeat
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.routes.explorer import Answer, Explorer
from lu_lang.checks.check import Context
from lu_lang.compile.places import SETTINGS
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Entrance, Room
from lu_lang.rules.exploration import boss_of

_TILE_FIELDS = ("traits", "exits", "shift", "one_way", "copies", "set_aside")
_MISSION_FIELDS = (
    *("boss", "entrance", "adds", "leaves_out", "win", "lose"),
    *("darkness_scale", "start_darkness", "last_turn", "going_back", "encounter_widening"),
)
_MIGHT_BEND_ROUTES = re.compile(r"\b(?:raise|lower|set)\s+(?:darkness|turn|rule)\b|\bdeck\b", re.I)


def explorer_of(context: Context) -> Explorer:
    effort = limits.SEARCH_MOVES if context.thorough else limits.SEARCH_MOVES_IN_CHECK
    return Explorer(context.pack, shortest=False, effort=effort)


def sure_of_routes(context: Context, mission: Mission) -> bool:
    """Whether no mistake can have changed where the party can go in a mission."""
    if context.whole:
        return True
    boss = boss_of(context.pack, mission)
    return (
        context.shared(_sure_of_tiles)
        and context.sure(mission, *_MISSION_FIELDS)
        and (boss is None or context.sure(boss, "traits", "appears"))
    )


def _sure_of_tiles(context: Context) -> bool:
    return (
        all(context.sure_of(kind, *_TILE_FIELDS) for kind in (Room, Entrance))
        and SETTINGS.kind not in context.compilation.lost_kinds
        and not _MIGHT_BEND_ROUTES.search(context.faulty_text)
    )


class QuestAnswers(NamedTuple):
    quest: Quest
    answers: list[tuple[Mission, Answer]]
    all_sure: bool
    """No mission had to be left out because of a mistake."""


def quest_answers(context: Context) -> list[QuestAnswers]:
    explorer = context.shared(explorer_of)
    missions = [mission for mission in context.pack.missions if sure_of_routes(context, mission)]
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
