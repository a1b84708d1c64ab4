from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import quest_answers
from lu_lang.english import listed, quoted


def find(context: Context) -> Iterator[Finding]:
    for quest, answers, _ in context.shared(quest_answers):
        if open_ones := [(m, answer) for m, answer in answers if answer.verdict == "unknown"]:
            where = listed((quoted(mission.name) for mission, _ in open_ones), "or", most=5)
            message = f"It is unknown whether {quoted(quest.name)} can be finished in {where}."
            yield Finding(message, context.places.of(quest, "find"), (open_ones[0][1].reason,))


CHECK = Check(
    code="undecided",
    severity="note",
    summary="The checker can't tell whether a quest can be finished.",
    explanation=(
        "Routes are proved under the plain rules. If only a card's effect could allow a quest, "
        "if an effect that the party can't refuse may spoil the route, or if there are too many "
        "routes to try, the verdict is unknown rather than a guess."
    ),
    bad="""\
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
rule "Gloom" { effect: after a turn ends: raise darkness by 1 }
""",
    mended="""\
trait flooded
entrance "Stairs" { exits: +4 }
room "Sump" {
  traits: flooded
  exits: +4
  shift: +1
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
