"""A verdict together with its chance."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from lu_lang import progress
from lu_lang.analysis.dice.bounds import doubtful_divisors
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.chances.chance import NO_CHANCE, Chance, DrawnOn, Estimate
from lu_lang.analysis.exploration.chances.estimates import (
    GLANCE,
    LOOK,
    SKIM,
    STUDY,
    Care,
    estimates,
)
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.analysis.exploration.goals import Entering, Goal
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission

_MOST_PAIRS = ((2, STUDY), (12, LOOK), (300, GLANCE))


class Prospect(NamedTuple):
    answer: Answer
    chance: Chance | None
    """None where the quest or the entrance is lacking, or the boss's roll can't be worked out."""
    spanned: tuple[str, ...] = ()
    """Cards that aren't followed exactly. The bracket holds whatever they do."""
    drawn: float | None = None
    """The chance that a quest is drawn at all, where that is known."""
    by_turn: tuple[DrawnOn, ...] = ()
    boss_rolls: bool = True
    """False if the mission has no boss yet, or its boss no `appears`."""
    doubtful_divisors: tuple[str, ...] = ()
    """Those of a condition that may be 0."""


class QuestProspect(NamedTuple):
    mission: str
    quest: str
    prospect: Prospect


def room_prospect(explorer: Explorer, mission: Mission, condition: Formula) -> Prospect:
    answer = explorer.reach(mission, condition)
    scale = mission.darkness_scale
    variables = {"darkness": (scale.low, scale.high), "turn": (1, mission.last_turn)}
    (found,) = prospects(explorer, mission, {Entering(condition): answer}, STUDY)
    return found._replace(doubtful_divisors=doubtful_divisors(condition, variables))


def care_for(pairs: int) -> Care:
    """The more pairs of a quest and a mission there are, the less is spent on each."""
    return next((care for most, care in _MOST_PAIRS if pairs <= most), SKIM)


def quest_prospects(
    explorer: Explorer, mission: Mission, quests: Sequence[Quest], care: Care
) -> list[Prospect]:
    """They share most of the work."""
    answers = {
        quest.name: explorer.quest(mission, quest)
        for quest in progress.each("Finding routes", quests)
    }
    whole = [quest for quest in quests if not explorer.lacks(mission, quest)]
    goals: dict[Goal, Answer] = {explorer.finishing(it): answers[it.name] for it in whole}
    found = dict(
        zip((it.name for it in whole), prospects(explorer, mission, goals, care), strict=True)
    )
    return [found.get(name) or Prospect(answer, None) for name, answer in answers.items()]


def prospects(
    explorer: Explorer, mission: Mission, answers: dict[Goal, Answer], care: Care
) -> list[Prospect]:
    goals = [goal for goal, answer in answers.items() if answer.verdict != "impossible"]
    found: dict[Goal, Estimate] = {}
    if games := explorer.games(mission):
        with suppress(TooManyOutcomes), progress.task("Working out chances"):
            found = dict(zip(goals, estimates(games, goals, care), strict=True))
    rolls = any(it.name == mission.boss and it.appears for it in explorer.pack.bosses)
    return [_prospect(answer, found.get(goal), rolls) for goal, answer in answers.items()]


def _prospect(answer: Answer, estimate: Estimate | None, boss_rolls: bool) -> Prospect:
    if estimate is None:
        return Prospect(answer, NO_CHANCE if answer.verdict == "impossible" else None)
    (chance, drawn, by_turn, _), spanned = estimate
    if answer.verdict == "unknown" and chance.high:
        # What turns out to be impossible has a chance of 0.
        chance = Chance(0.0, chance.high, False, chance.confidence)
    return Prospect(answer, chance, spanned, drawn, by_turn, boss_rolls)
