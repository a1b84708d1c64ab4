"""Judges claims about getting to a room, and about finishing a quest."""

from collections.abc import Sequence
from functools import partial

from lu_lang.analysis.chances.ceiling import ceiling
from lu_lang.analysis.chances.course import Course, Perils, through_quest, to_room
from lu_lang.analysis.chances.oddsmaker import GLANCE, STUDY, chance_of
from lu_lang.claims.court import Court, Ruling, narrowed
from lu_lang.english import quoted
from lu_lang.model import formulas as f
from lu_lang.model.base import construct
from lu_lang.model.claims import CanBeReached, Claim, IsFinished, IsReached
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.thresholds import Share
from lu_lang.numerals import percent

Sentence = IsReached | CanBeReached | IsFinished
_ROOM = construct(f.Pronoun, {"word": "room"})


def judge_route(court: Court, claim: Claim, sentence: Sentence) -> Ruling:
    missions: Sequence[Mission] = court.missions(claim)
    if isinstance(sentence, IsFinished):
        quest = court.pack.named(Quest)[sentence.quest]
        missions = [it for it in missions if quest in court.explorer.quests_of(it)]
    return court.in_each(missions, partial(_judge, court, sentence))


def _judge(court: Court, sentence: Sentence, mission: Mission) -> Ruling:
    dungeon = court.explorer.dungeon(mission)
    if dungeon is None:
        return Ruling(None, "The mission has no entrance yet.")
    if isinstance(sentence, IsFinished):
        return _is_finished(court, sentence, Perils(dungeon))
    room = sentence.room
    tests = [construct(f.HasLabel, {"subject": _ROOM, "label": trait}) for trait in room.traits]
    condition = narrowed([*tests, *filter(None, [room.condition])], room.depth, sentence.turn)
    if isinstance(sentence, IsReached):
        course = to_room(Perils(dungeon), condition)
        ruling = _chance(court, course, sentence.share, "It is reached")
        return ruling.but_for(court.explorer.influences.forced_in(mission))
    answer = court.explorer.reach(mission, condition)
    holds = None if answer.verdict == "unknown" else (answer.verdict == "possible") == sentence.can
    return Ruling(
        holds, "No route gets there." if answer.verdict == "impossible" else answer.reason
    )


def _is_finished(court: Court, sentence: IsFinished, perils: Perils) -> Ruling:
    quest = court.pack.named(Quest)[sentence.quest]
    if not quest.find:
        return Ruling(None, f"{quoted(quest.name)} has no `find` yet.")
    course = through_quest(perils, quest)
    never = Ruling(sentence.share.judge(0), "It is never finished.")
    mission = perils.dungeon.mission
    if court.explorer.quest(mission, quest).verdict == "impossible":
        return never
    ruling = never
    if course:
        ruling = _chance(court, course, sentence.share, "Once drawn, it is finished")
    return ruling.but_for(court.explorer.influences.forced_in(mission))


def _chance(court: Court, course: Course, share: Share, lead: str) -> Ruling:
    """Does no more work than it takes to decide, unless the true value has to be shown."""
    most = ceiling(course)
    if not court.thorough and share.judge(0, most):
        return Ruling(True, f"{lead} at most {percent(most)} of the time.")
    for effort in (GLANCE, STUDY):
        chance = chance_of(course, effort)
        holds = share.judge(chance.low, chance.high)
        if holds is not None:
            break
    return Ruling(holds, f"{lead} {chance.text} of the time ({chance.sureness}).")
