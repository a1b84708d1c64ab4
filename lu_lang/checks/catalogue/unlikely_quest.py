from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from lu_lang.analysis.chances.ceiling import ceiling, fitting_tiles
from lu_lang.analysis.chances.course import Course, Perils, through_quest
from lu_lang.analysis.chances.oddsmaker import GLANCE, chance_of
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.routes.explorer import Answer
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import explorer_of, quest_answers, sure_of_routes
from lu_lang.english import counted, listed, quoted
from lu_lang.model import formulas as f
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.fields import phrases
from lu_lang.model.items import Quest
from lu_lang.numerals import percent
from lu_lang.rules.formulas import actual_trait

UNLIKELY = 0.05


def find(context: Context) -> Iterator[Finding]:
    explorer = context.shared(explorer_of)
    answers = {
        (quest.name, mission.name): answer
        for quest, found, _ in context.shared(quest_answers)
        for mission, answer in found
    }
    asked = {q.name: _labels(q) for q in context.pack.quests if _is_worth_asking(context, q)}
    unlikely: dict[str, list[tuple[float, Course]]] = {}
    for mission in context.pack.missions if asked else ():
        is_sure = sure_of_routes(context, mission, Thing(Aspect.QUEST_END))
        dungeon = explorer.dungeon(mission) if is_sure else None
        if not dungeon or not dungeon.rooms or explorer.influences.forced_in(mission):
            continue
        perils = Perils(dungeon)
        for quest in (quest for quest in explorer.quests_of(mission) if quest.name in asked):
            answer = answers.get((quest.name, mission.name))
            if answer and answer.verdict != "possible":
                continue
            with suppress(TooManyOutcomes):
                if not context.thorough and _looks_fine(perils, asked[quest.name], answer):
                    continue
                course = through_quest(perils, quest)
                if course and (most := _at_most(course, context.thorough)) < UNLIKELY:
                    unlikely.setdefault(quest.name, []).append((most, course))
    for name, courses in unlikely.items():
        yield _finding(context, context.pack.named(Quest)[name], courses)


def _is_worth_asking(context: Context, quest: Quest) -> bool:
    return bool(quest.find) and context.sure(quest, "darkness", "find", "within")


def _labels(quest: Quest) -> set[str]:
    return {part.label for part in phrases(quest.find) if isinstance(part, f.HasLabel)}


def _looks_fine(perils: Perils, labels: set[str], answer: Answer | None) -> bool:
    """Where one try along the known route is already enough, the ceiling isn't worth its time."""
    if answer is None or not all(step.is_new for step in answer.witness):
        return False
    of_boss = perils.dungeon.boss_traits
    chance = min((perils.share_of(actual_trait(it, of_boss)) for it in labels), default=1.0)
    for turn, step in enumerate(answer.witness[:-1], 1):
        chance *= perils.passes(frozenset(), turn, step.darkness)
    return chance >= UNLIKELY


def _at_most(course: Course, thorough: bool) -> float:
    most = ceiling(course)
    return min(most, chance_of(course, GLANCE).high) if thorough else most


def _finding(context: Context, quest: Quest, courses: list[tuple[float, Course]]) -> Finding:
    missions = listed((quoted(c.perils.dungeon.mission.name) for _, c in courses), most=5)
    most = ceil(max(most for most, _ in courses) * 1000 - 1e-6) / 1000
    often = f"at most {percent(most)} of the time" if most else "only by going back"
    course = courses[0][1]
    tiles = min(fitting_tiles(course, stage).total() for stage in course.stages)
    hints = [f"Of {counted(course.perils.size, 'tile')}, {tiles} could meet it."]
    if peril := _peril(course):
        hints.append(peril)
    hints.append("Ask for less Darkness, add rooms that fit, or leave it out of the mission.")
    return Finding(
        f"The quest {quoted(quest.name)} is very unlikely in {missions}: once it is drawn, the "
        f"best play finishes it {often}.",
        context.places.of(quest, "find"),
        tuple(hints),
    )


def _peril(course: Course) -> str | None:
    """The boss's chance at the gentlest Darkness that meets the last stage."""
    dungeon, roll, turn = course.perils.dungeon, course.perils.roll, course.turns[-1]
    if roll is None or roll.uses_turn:
        return None
    places = (
        (roll.at(darkness, turn, traits), darkness)
        for traits in dungeon.trait_sets
        for darkness in dungeon.scale.range.numbers()
        if course.stages[-1].could_be_met_at(traits, turn, dungeon.scale.everything) >> darkness & 1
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
        "The chance is that of `lu quests`: the quest is drawn as early as it can be, and the "
        "party picks the best exits and never goes back. A plain check reports only what a quick "
        "upper limit proves. `--thorough` works the chance out, and can find more."
    ),
    bad=_EXAMPLE.format(16),
    mended=_EXAMPLE.format(8),
    find=find,
    on_request=True,
)
