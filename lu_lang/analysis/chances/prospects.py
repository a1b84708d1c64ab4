"""A verdict together with its chance."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from lu_lang import progress
from lu_lang.analysis.chances.course import Course, Drawn, Perils, through_quest, to_room
from lu_lang.analysis.chances.oddsmaker import (
    GLANCE,
    LOOK,
    NO_CHANCE,
    STUDY,
    Chance,
    Effort,
    chance_of,
)
from lu_lang.analysis.dice.bounds import doubtful_divisors
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.routes.explorer import Answer, Explorer
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission

_FEW, _SOME = 2, 12


class Prospect(NamedTuple):
    answer: Answer
    chance: Chance | None
    """None where the quest or the entrance is lacking, or the boss's roll can't be worked out."""
    left_out: tuple[str, ...] = ()
    """Cards whose effects can change the chance unasked."""
    drawn: Drawn | None = None
    """Where a quest is taken to be drawn."""
    boss_rolls: bool = True
    """False if the mission has no boss yet, or its boss no `appears`."""
    doubtful_divisors: tuple[str, ...] = ()
    """Those of a condition that may be 0."""


class QuestProspect(NamedTuple):
    mission: str
    quest: str
    prospect: Prospect


def room_prospect(explorer: Explorer, mission: Mission, condition: Formula) -> Prospect:
    answer, dungeon = explorer.reach(mission, condition), explorer.dungeon(mission)
    if dungeon is None:
        return Prospect(answer, None)
    found = _prospect(explorer, mission, answer, lambda: to_room(Perils(dungeon), condition), STUDY)
    scale = mission.darkness_scale
    variables = {"darkness": (scale.low, scale.high), "turn": (1, mission.last_turn)}
    return found._replace(doubtful_divisors=doubtful_divisors(condition, variables))


def quest_prospects(
    explorer: Explorer, pairs: Sequence[tuple[Mission, Quest]]
) -> list[QuestProspect]:
    """The more pairs there are, the less is spent on each."""
    effort = STUDY if len(pairs) <= _FEW else LOOK if len(pairs) <= _SOME else GLANCE
    perils: dict[str, Perils] = {}

    def prospect(mission: Mission, quest: Quest) -> Prospect:
        answer, dungeon = explorer.quest(mission, quest), explorer.dungeon(mission)
        if dungeon is None or not quest.find or quest.darkness is None:
            return Prospect(answer, None)
        if mission.name not in perils:
            perils[mission.name] = Perils(dungeon)
        here = perils[mission.name]
        return _prospect(explorer, mission, answer, lambda: through_quest(here, quest), effort)

    return [
        QuestProspect(mission.name, quest.name, prospect(mission, quest))
        for mission, quest in progress.each("Working out quests", pairs)
    ]


def _prospect(
    explorer: Explorer,
    mission: Mission,
    answer: Answer,
    course_of: Callable[[], Course | None],
    effort: Effort,
) -> Prospect:
    if answer.verdict == "impossible":
        return Prospect(answer, NO_CHANCE)
    left_out = explorer.influences.forced_in(mission)
    with suppress(TooManyOutcomes):
        if course := course_of():
            chance, rolls = chance_of(course, effort), course.perils.roll is not None
            return Prospect(answer, chance, left_out, course.drawn, rolls)
        return Prospect(answer, NO_CHANCE, left_out)
    return Prospect(answer, None)
