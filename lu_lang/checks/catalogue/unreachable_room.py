from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.mapping import every_map
from lu_lang.checks.remembering import about_routes
from lu_lang.english import quoted


@about_routes
def find(context: Context) -> Iterator[Finding]:
    maps = every_map(context)
    for room in context.pack.rooms if maps else ():
        homes = [it for it in maps if room in it.dungeon.in_play]
        if not all(room.name in it.out_of_reach.rooms for it in homes):
            continue
        if homes:
            why = homes[0].out_of_reach.rooms[room.name]
        elif room.name in context.pack.named_rooms:
            why = "Only rooms and cards that are in no mission lead to it."
        else:
            continue
        message = f"The party can never enter {quoted(room.name)}."
        yield Finding(message, context.places.of(room), (why,))


_PACK = """\
entrance "Gate" {{ exits: 0 to "Vault"{} }}
room "Vault" {{ exits: 0 to "Garden" }}
room "Garden" {{ exits: 0 to "Vault" }}
mission "Heist" {{ win: room is "Vault" }}
"""

CHECK = Check(
    code="unreachable-room",
    severity="warning",
    summary="No game of any mission enters the room.",
    explanation=(
        "Its doors never open, the keys run out first, or it lies beyond a room that ends the "
        "game. On a drawn map, the last turn isn't counted."
    ),
    bad=_PACK.format(""),
    mended=_PACK.format(', 0 to "Garden"'),
    find=find,
)
