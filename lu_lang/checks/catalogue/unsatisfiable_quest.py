from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import blamed_places, quest_answers
from lu_lang.checks.remembering import about_routes
from lu_lang.english import listed, quoted


@about_routes
def find(context: Context) -> Iterator[Finding]:
    for quest, answers, all_sure in context.shared(quest_answers):
        failed = [
            (mission, answer) for mission, answer in answers if answer.verdict == "impossible"
        ]
        if not failed:
            continue
        everywhere = all_sure and len(failed) == len(answers)
        where = (
            "any mission"
            if everywhere and len(failed) > 1
            else listed((quoted(m.name) for m, _ in failed), "or", most=5)
        )
        reasons: dict[str, str] = {}
        for mission, answer in failed[:_MOST_REASONS]:
            reasons.setdefault(answer.reason, mission.name)
        hints = [f"In {quoted(name)}: {reason}" for reason, name in reasons.items()]
        yield Finding(
            f"The quest {quoted(quest.name)} can never be finished in {where}.",
            context.places.of(quest, "stages" if quest.stages else "find"),
            tuple(reasons if len(failed) == 1 else hints),
            blamed_places(
                context, (it for _, it in failed[:_MOST_REASONS]), "This stands in the way."
            ),
            severity="error" if everywhere else "warning",
        )


_MOST_REASONS = 3


CHECK = Check(
    code="unsatisfiable-quest",
    severity="error",
    summary="A quest can't be finished.",
    explanation=(
        "The quest has to be drawn, and then met in a later, new room before the boss comes. It "
        "is an error if that is impossible in every mission that includes the quest, and a "
        "warning if only in some. `lu quests` shows the whole table."
    ),
    bad="""\
trait flooded
entrance "Stairs" { exits: +4 }
room "Sump" {
  traits: flooded
  exits: +4
  copies: 1
}
quest "Journal" {
  darkness: 4..6
  find: room is flooded
}
mission "Descent"
""",
    mended="""\
trait flooded
entrance "Stairs" { exits: +4 }
room "Sump" {
  traits: flooded
  exits: +4
  copies: 2
}
quest "Journal" {
  darkness: 4..6
  find: room is flooded
}
mission "Descent"
""",
    find=find,
)
