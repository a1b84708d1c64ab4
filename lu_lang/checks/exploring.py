"""What the checks about routes share."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from lu_lang import limits, progress
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.checks.check import Context
from lu_lang.checks.doubts import sure_of_answer
from lu_lang.checks.remembering import of_routes
from lu_lang.compile.places import Places
from lu_lang.diagnostics import Label
from lu_lang.engine.rulebook import Rulebook
from lu_lang.model.aspects import DARKNESS, ROOM, TURN, Aspect, Thing
from lu_lang.model.base import Declared
from lu_lang.model.footprints import Arrival, When
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules.card_effects import CardEffect, card_effects
from lu_lang.source import Span


def rulebook_of(context: Context) -> Rulebook:
    """One for all the checks, so that a card is compiled once."""
    return Rulebook(context.pack)


def explorer_of(context: Context) -> Explorer:
    effort = limits.SEARCH_MOVES if context.thorough else limits.SEARCH_MOVES_IN_CHECK
    return Explorer(context.pack, shortest=False, effort=effort, book=context.shared(rulebook_of))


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
        if context.sure(quest, "darkness", "find", "stages", "within")
    }
    for mission in progress.each("Trying quests", missions if found else []):
        for quest in explorer.quests_of(mission):
            if quest.name in found and not explorer.lacks(mission, quest):
                found[quest.name].answers.append((mission, explorer.quest(mission, quest)))
    return list(found.values())


def blamed_places(context: Context, answers: Iterable[Answer], words: str) -> tuple[Label, ...]:
    """Where the effects are written that the answers' reasons name."""
    effects = (effect for answer in answers for effect in answer.blamed)
    spans = dict.fromkeys(place_of(context.places, effect) for effect in effects)
    return tuple(Label(span, words) for span in spans)


def place_of(places: Places, effect: CardEffect) -> Span:
    is_listed = isinstance(effect.card.__dict__[effect.attribute], tuple)
    return places.of(effect.card, effect.attribute, effect.at if is_listed else None)


def brought_by_steps(context: Context) -> set[str]:
    """The names of the cards that some step puts into a deck or a hand."""
    return of_routes(context, brought_by_steps, partial(_brought_by_steps, context.pack))


def _brought_by_steps(pack: Pack) -> set[str]:
    effects = (it for card in pack.every(Declared) for it in card_effects(pack, card))
    by_steps = (it for it in effects if it.phrase and it.when is not When.SET_UP)
    brought = (card for effect in by_steps for card in effect.footprint.brings)
    return {card.name for card in brought if card.arrival in (Arrival.HELD, Arrival.IN_DECK)}
