"""Judges claims about getting to a room, and about finishing a quest."""

from collections.abc import Sequence
from functools import partial

from lu_lang.analysis.exploration.chances import estimates
from lu_lang.analysis.exploration.chances.prospects import prospects
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.analysis.exploration.goals import Entering, Goal
from lu_lang.claims.judging import Analyses, Ask, Judgement, narrowed
from lu_lang.english import quoted
from lu_lang.model import formulas as f
from lu_lang.model.base import construct
from lu_lang.model.claims import CanBeReached, Claim, IsFinished, IsReached
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.thresholds import Share

Sentence = IsReached | CanBeReached | IsFinished
_ROOM = construct(f.Pronoun, {"word": "room"})
_A_HAIR = 1e-9


def judge_route(analyses: Analyses, claim: Claim, sentence: Sentence) -> Judgement:
    missions: Sequence[Mission] = analyses.missions(claim)
    if isinstance(sentence, IsFinished):
        quest = analyses.pack.named(Quest)[sentence.quest]
        missions = [it for it in missions if quest in analyses.explorer.quests_of(it)]
    return analyses.in_each(missions, partial(_judge, analyses, analyses.one_budget(), sentence))


def _judge(analyses: Analyses, ask: Ask, sentence: Sentence, mission: Mission) -> Judgement:
    explorer = analyses.explorer
    if explorer.dungeon(mission) is None:
        return Judgement(None, "The mission has no entrance yet.")
    if isinstance(sentence, IsFinished):
        quest = analyses.pack.named(Quest)[sentence.quest]
        if lacking := explorer.lacks(mission, quest):
            return Judgement(None, f"{quoted(quest.name)} has no `{lacking}` yet.")
        return _how_often(analyses, ask, mission, explorer.finishing(quest), sentence.share)
    room = sentence.room
    tests = [construct(f.HasLabel, {"subject": _ROOM, "label": trait}) for trait in room.traits]
    goal = Entering(narrowed([*tests, *filter(None, [room.condition])], room.depth, sentence.turn))
    if isinstance(sentence, IsReached):
        return _how_often(analyses, ask, mission, goal, sentence.share)
    answer = ask(mission, goal)
    holds = None if answer.verdict == "unknown" else (answer.verdict == "possible") == sentence.can
    return Judgement(
        holds, "No route gets there." if answer.verdict == "impossible" else answer.reason
    )


def _how_often(
    analyses: Analyses, ask: Ask, mission: Mission, goal: Goal, share: Share
) -> Judgement:
    """Does no more work than it takes to decide."""
    answer = ask(mission, goal)
    done = "finished" if goal.quest else "reached"
    if answer.verdict == "impossible":
        return Judgement(share.judge(0), f"It is never {done}.")
    if share.judge(0) and not share.judge(_A_HAIR):
        return _never(answer, done)
    lead = "Once drawn, it is finished" if goal.quest else "It is reached"
    for care in (estimates.GLANCE, estimates.STUDY):
        (prospect,) = prospects(analyses.explorer, mission, {goal: answer}, care)
        if prospect.chance is None:
            return Judgement(None, "It has too many outcomes to work out.")
        chance = prospect.chance
        holds = share.judge(chance.low, chance.high)
        if holds is not None or chance.confidence == 1:
            break
    return Judgement(holds, f"{lead} {chance.text} of the time ({chance.sureness}).")


def _never(answer: Answer, done: str) -> Judgement:
    """A share of 0% speaks of every game, and not only of those that never go back."""
    if answer.verdict == "unknown":
        return Judgement(None, answer.reason)
    return Judgement(False, f"It can be {done} by turn {len(answer.witness)}.")
