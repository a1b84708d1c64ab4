from collections.abc import Iterator

from lu_lang.analysis.exploration.turns import NEEDS_THE_MAP
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import blamed_places, quest_answers
from lu_lang.english import listed, quoted


def find(context: Context) -> Iterator[Finding]:
    for quest, answers, _ in context.shared(quest_answers):
        if open_ones := [(m, answer) for m, answer in answers if answer.verdict == "unknown"]:
            where = listed((quoted(mission.name) for mission, _ in open_ones), "or", most=5)
            message = f"It is unknown whether {quoted(quest.name)} can be finished in {where}."
            answer = open_ones[0][1]
            span = context.places.of(quest, "stages" if quest.stages else "find")
            others = blamed_places(context, [answer], "It hangs on this.")
            yield Finding(
                message,
                span,
                (answer.reason,),
                others,
                "note" if NEEDS_THE_MAP in answer.reason else None,
            )


_EXAMPLE = """\
entrance "Stairs" {{ exits: +1 }}
room "Tunnel" {{
  exits: +1
  copies: 3
}}
encounter "Shade" {{
  darkness: 1..20
  health: 1
  attack: 0
  effect: {}: raise darkness by 5
}}
quest "Journal" {{
  darkness: 1..20
  find: darkness >= 9
}}
mission "Descent"
"""

CHECK = Check(
    code="undecided",
    severity="warning",
    summary="No game was found that finishes a quest, and none was proved impossible.",
    explanation=(
        "Every effect on the dungeon is followed, but not the rounds of a fight. Where only they "
        "could allow a quest and no fight that was tried did, or where there are too many routes "
        "to try, the verdict is unknown rather than a guess."
    ),
    bad=_EXAMPLE.format("after self hits"),
    mended=_EXAMPLE.format("after a fight starts"),
    find=find,
)
