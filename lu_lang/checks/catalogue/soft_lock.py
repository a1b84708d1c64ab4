from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.mapping import losable_missions
from lu_lang.checks.remembering import about_routes
from lu_lang.english import quoted

_LONGEST_WAY = 60


@about_routes
def find(context: Context) -> Iterator[Finding]:
    for verdicts in losable_missions(context):
        mission, trap = verdicts.mission, verdicts.trap.found
        if trap is None:
            continue
        way = _way([*trap.rooms, *filter(None, [trap.beyond])])
        hints = (
            trap.mistake,
            f"{'The shortest' if trap.is_shortest else 'One'} way into the trap: {way}.",
            f"`lu graph rooms --trap --mission {quoted(mission.name)}` draws it.",
        )
        room = verdicts.access.tile(trap.rooms[-1])
        is_printed = trap.exit is not None and trap.exit < len(room.exits)
        span = (
            context.places.of(room, "exits", trap.exit) if is_printed else context.places.of(room)
        )
        message = f"The party can shut itself out of winning {quoted(mission.name)}."
        if verdicts.access.draws_tiles and len(trap.rooms) > verdicts.last_turn:
            # Almost any deck can be used up, given the time.
            late = f"The game ends on turn {verdicts.last_turn}, before that."
            yield Finding(message, span, (*hints, late), severity="note")
        else:
            yield Finding(message, span, hints)


def _way(rooms: list[str]) -> str:
    if len(rooms) > _LONGEST_WAY:
        rooms = [*rooms[:4], f"{len(rooms) - 8} more rooms", *rooms[-4:]]
    return " → ".join(rooms)


_PACK = """\
treasure "Iron Key"
entrance "Gate" {{ exits: 0 to "Hall" }}
room "Hall" {{
  exits: 0 to "Pump Room" spending "Iron Key", 0 to "Vault" spending "Iron Key"
  contains: "Iron Key"{}
}}
room "Pump Room" {{ exits: 0 to "Hall" }}
room "Vault" {{ exits: 0 to "Hall" }}
mission "Heist" {{ win: room is "Vault" }}
"""

CHECK = Check(
    code="soft-lock",
    severity="warning",
    summary="The party can shut itself out of winning.",
    explanation=(
        "With no limit on turns, it can make a choice after which no shuffle or roll wins, where "
        "another choice kept a win certain. Walking into a room with no way out is such a choice. "
        "A bad shuffle isn't."
    ),
    bad=_PACK.format(""),
    mended=_PACK.format(', "Iron Key"'),
    find=find,
)
