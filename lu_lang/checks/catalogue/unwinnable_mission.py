from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import blamed_places
from lu_lang.checks.mapping import losable_missions
from lu_lang.checks.remembering import about_routes
from lu_lang.english import quoted


@about_routes
def find(context: Context) -> Iterator[Finding]:
    for verdicts in losable_missions(context):
        mission, answer = verdicts.mission, verdicts.win
        if answer.verdict == "impossible":
            field = "win" if mission.win else "objective" if mission.objective else None
            others = blamed_places(context, [answer], "This stands in the way.")
            message = f"No game can win {quoted(mission.name)}."
            yield Finding(message, context.places.of(mission, field), (answer.reason,), others)


_PACK = """\
treasure "Brass Key"
entrance "Gate" {{ exits: 0 to "Shed", 0 to "Vault" if the party has "Brass Key" }}
room "Shed" {{
  exits: 0 to "Gate"{}
}}
room "Vault" {{
  exits: 0 to "Gate"{}
}}
mission "Heist" {{ win: room is "Vault" }}
"""
_KEY = '\n  contains: "Brass Key"'

CHECK = Check(
    code="unwinnable-mission",
    severity="error",
    summary="No game wins the mission.",
    explanation=(
        "No party, shuffle, rolls and choices meet its `win` or its `objective`, or bring a boss, "
        "by the last turn. Fights are taken to be won."
    ),
    bad=_PACK.format("", _KEY),
    mended=_PACK.format(_KEY, ""),
    find=find,
)
