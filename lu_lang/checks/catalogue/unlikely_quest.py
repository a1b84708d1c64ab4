from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.chances.ceiling import Ceilings
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import explorer_of, quest_answers, sure_of_routes
from lu_lang.checks.remembering import about_routes
from lu_lang.english import counted, listed, quoted
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.numerals import percent

UNLIKELY = 0.05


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
    unlikely: dict[str, list[tuple[float, Dungeon]]] = {}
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
                    most = min(highs.get(name, 1), _ceiling(context, mission, name, ceilings))
                    if most < UNLIKELY:
                        unlikely.setdefault(name, []).append((most, dungeon))
    for name, found in unlikely.items():
        yield _finding(context, context.pack.named(Quest)[name], found)


def _ceiling(context: Context, mission: Mission, name: str, ceilings: Ceilings | None) -> float:
    explorer, quest = context.shared(explorer_of), context.pack.named(Quest)[name]
    if not ceilings or ceilings.looks_fine(quest, UNLIKELY) or explorer.has_help(mission, quest):
        return 1
    return ceilings.of(quest, is_unplaced=explorer.lacks(mission, quest) == "darkness")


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


def _finding(context: Context, quest: Quest, found: list[tuple[float, Dungeon]]) -> Finding:
    missions = listed((quoted(dungeon.mission.name) for _, dungeon in found), most=5)
    most = ceil(max(most for most, _ in found) * 1000 - 1e-6) / 1000
    often = f"at most {percent(most)} of the time" if most else "only by going back"
    dungeon = found[0][1]
    ceilings = Ceilings(dungeon)
    tiles = min(ceilings.fitting_tiles(dungeon.condition(it)).total() for it in quest.find)
    hints = [f"Of {counted(ceilings.size, 'tile')}, {tiles} could meet it."]
    if peril := _peril(dungeon, quest):
        hints.append(peril)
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
