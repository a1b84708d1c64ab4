from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.mapping import every_map
from lu_lang.checks.remembering import about_routes
from lu_lang.english import capitalised


@about_routes
def find(context: Context) -> Iterator[Finding]:
    maps, told = every_map(context), set()
    for verdicts in maps:
        for (room, at), (words, why) in verdicts.out_of_reach.doors.items():
            homes = [
                it for it in maps if room in it.access.rooms and room not in it.out_of_reach.rooms
            ]
            if (room, at) not in told and all((room, at) in it.out_of_reach.doors for it in homes):
                told.add((room, at))
                span = context.places.of(verdicts.access.tile(room), "exits", at)
                yield Finding(f"{capitalised(words)} can never open.", span, (why,))


_PACK = """\
entrance "Gate" {{ exits: 0 to "Hall", 0 to "Vault" closed }}
room "Hall" {{
  exits: 0 to "Gate", 0 to "Vault"{}
}}
room "Vault" {{ exits: 0 to "Gate" }}
mission "Heist" {{ win: room is "Vault" }}
"""

CHECK = Check(
    code="stuck-door",
    severity="warning",
    summary="The party can stand before a door, and never go through it.",
    explanation=(
        "Its key can't be had by then, its `if` never holds, or it is `closed` and nothing within "
        "reach opens it. Only what is proved is reported."
    ),
    bad=_PACK.format(""),
    mended=_PACK.format('\n  hazard: open the exit from "Gate" to "Vault"'),
    find=find,
)
