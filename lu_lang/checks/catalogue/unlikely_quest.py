from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.chances.ceiling import Ceilings
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import explorer_of, quest_answers, sure_of_routes
from lu_lang.checks.remembering import about_routes
from lu_lang.english import counted, listed, quoted
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.numerals import percent
from lu_lang.rules.card_effects import CardEffect

UNLIKELY = 0.05


class _Case(NamedTuple):
    most: float
    dungeon: Dungeon
    without: tuple[str, ...] = ()
    """Cards that the party may find, and that could add to it."""


@about_routes
def find(context: Context) -> Iterator[Finding]:
    explorer = context.shared(explorer_of)
    answers = {
        (quest.name, mission.name): answer
        for quest, found, _ in context.shared(quest_answers)
        for mission, answer in found
    }
    asked = {
        it.name
        for it in context.pack.quests
        if it.find and context.sure(it, "darkness", "find", "within")
    }
    unlikely: dict[str, list[_Case]] = {}
    for mission in context.pack.missions if asked else ():
        dungeon = explorer.dungeon(mission) if sure_of_routes(context, mission) else None
        if not dungeon or not dungeon.rooms:
            continue
        ceilings = None if explorer.acts_unasked(mission) else Ceilings(dungeon)
        quests = {
            quest.name: answers.get((quest.name, mission.name))
            for quest in explorer.quests_of(mission)
            if quest.name in asked
        }
        highs = _worked_out(context, mission, quests) if context.thorough else {}
        for name, answer in quests.items():
            if not answer or answer.verdict == "possible":
                with suppress(TooManyOutcomes):
                    cases = [_Case(highs.get(name, 1), dungeon)]
                    cases += _by_ceiling(explorer, dungeon, name, ceilings) if ceilings else []
                    if case := next((it for it in cases if it.most < UNLIKELY), None):
                        unlikely.setdefault(name, []).append(case)
    for name, found in unlikely.items():
        yield _finding(context, context.pack.named(Quest)[name], found)


def _by_ceiling(explorer: Explorer, dungeon: Dungeon, name: str, ceilings: Ceilings) -> list[_Case]:
    """None where the party can count on more than exits and tiles."""
    mission, quest = dungeon.mission, explorer.pack.named(Quest)[name]
    if ceilings.looks_fine(quest, UNLIKELY) or any(
        dungeon.condition(it).terms for it in quest.find
    ):
        return []
    helpers = explorer.helpers(mission, quest)
    if not all(_may_be_found(dungeon, effect) for effect in helpers):
        return []
    most = ceilings.of(quest, is_unplaced=explorer.lacks(mission, quest) == "darkness")
    return [_Case(most, dungeon, tuple(effect.card.name for effect in helpers))]


def _may_be_found(dungeon: Dungeon, effect: CardEffect) -> bool:
    is_in_deck = isinstance(effect.card, Item) and not dungeon.in_play.bringers(effect.card)
    return is_in_deck and not effect.footprint.writes_to(Thing(Aspect.QUEST_END))


def _worked_out(
    context: Context, mission: Mission, answers: dict[str, Answer | None]
) -> dict[str, float]:
    """The high end of each quest that is possible, and that a party draws."""
    from lu_lang.analysis.exploration.chances.estimates import GLANCE
    from lu_lang.analysis.exploration.chances.prospects import prospects

    explorer, quests = context.shared(explorer_of), context.pack.named(Quest)
    possible = {name: it for name, it in answers.items() if it and it.verdict == "possible"}
    goals: dict[Goal, Answer] = {explorer.finishing(quests[it]): possible[it] for it in possible}
    found = zip(possible, prospects(explorer, mission, goals, GLANCE), strict=True)
    return {name: it.chance.high for name, it in found if it.chance and it.drawn}


def _finding(context: Context, quest: Quest, found: list[_Case]) -> Finding:
    missions = listed((quoted(it.dungeon.mission.name) for it in found), most=5)
    most = ceil(max(it.most for it in found) * 1000 - 1e-6) / 1000
    often = f"at most {percent(most)} of the time" if most else "only by going back"
    dungeon = found[0].dungeon
    ceilings = Ceilings(dungeon)
    tiles = min(ceilings.fitting_tiles(dungeon.condition(it)).total() for it in quest.find)
    hints = [f"Of {counted(ceilings.size, 'tile')}, {tiles} could meet it."]
    if peril := _peril(dungeon, quest):
        hints.append(peril)
    if cards := dict.fromkeys(card for it in found for card in it.without):
        often += ". That is if it finds no card that helps"
        names = listed(map(quoted, cards), most=3)
        hints.append(f"`lu quests` also counts {names}, which the party may find.")
    hints.append("Ask for less Darkness, add rooms that fit, or leave it out of the mission.")
    return Finding(
        f"The quest {quoted(quest.name)} is very unlikely in {missions}: once it is drawn, the "
        f"best play finishes it {often}.",
        context.places.of(quest, "find"),
        tuple(hints),
    )


def _peril(dungeon: Dungeon, quest: Quest) -> str | None:
    """The boss's chance at the gentlest Darkness that meets the last stage."""
    roll, turn, room = dungeon.roll, dungeon.mission.last_turn, dungeon.condition(quest.find[-1])
    if roll is None or roll.uses_turn or roll.terms:
        return None
    places = (
        (roll.at(darkness, turn, traits), darkness)
        for traits in dungeon.trait_sets
        for darkness in dungeon.scale.range.numbers()
        if room.might_hold_at(traits, turn) >> darkness & 1
    )
    chance, darkness = min(places, default=(0, 0))
    boss = quoted(dungeon.mission.boss or "")
    return f"At Darkness {darkness}, {boss} comes on {chance} of its rolls." if chance else None


_EXAMPLE = """\
trait damp
entrance "Stairs" {{ exits: +2 }}
room "Tunnel" {{
  exits: -1, +2
  copies: 20
}}
room "Cistern" {{
  traits: damp
  exits: +1
}}
quest "Lost Ring" {{
  darkness: 1..5
  find: room is damp and darkness >= {}
}}
boss "Rat King" {{ appears: d6 + darkness > 16 }}
mission "Descent" {{ boss: "Rat King" }}
"""

CHECK = Check(
    code="unlikely-quest",
    severity="warning",
    summary="A quest is possible, but finished in fewer than one game in twenty.",
    explanation=(
        "The chance is that of `lu quests`: once the quest is drawn, the "
        "party picks the best exits and never goes back. A plain check reports only what a quick "
        "upper limit proves. `--thorough` works the chance out, and can find more."
    ),
    bad=_EXAMPLE.format(16),
    mended=_EXAMPLE.format(8),
    find=find,
    on_request=True,
)
