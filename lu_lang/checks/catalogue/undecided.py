from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import blamed_places, quest_answers
from lu_lang.checks.mapping import every_map, losable_missions
from lu_lang.checks.remembering import about_routes
from lu_lang.english import listed, quoted
from lu_lang.model.missions import Mission


@about_routes
def find(context: Context) -> Iterator[Finding]:
    yield from _of_quests(context)
    yield from _of_missions(context)
    yield from _of_rooms(context)


def _of_missions(context: Context) -> Iterator[Finding]:
    may_trap: dict[str, list[Mission]] = {}
    for verdicts in losable_missions(context):
        name, span = quoted(verdicts.mission.name), context.places.of(verdicts.mission)
        if verdicts.win.verdict == "unknown":
            yield Finding(f"It is unknown whether {name} can be won.", span, (verdicts.win.reason,))
        elif doubt := verdicts.trap.doubt:
            may_trap.setdefault(doubt, []).append(verdicts.mission)
    for doubt, missions in may_trap.items():
        # The designer can seldom do anything about it.
        names = listed((quoted(mission.name) for mission in missions), "or", most=5)
        message = f"It is unknown whether {names} has a soft lock."
        yield Finding(message, context.places.of(missions[0]), (doubt,), severity="note")


def _of_rooms(context: Context) -> Iterator[Finding]:
    maps = every_map(context)
    for verdicts in maps:
        for room, why in verdicts.out_of_reach.undecided.items():
            tile = verdicts.access.tile(room)
            reaches = (it.out_of_reach for it in maps if tile in it.dungeon.in_play)
            # It is enough that one mission enters it.
            if all(room in it.rooms or room in it.undecided for it in reaches):
                where = quoted(verdicts.mission.name)
                message = f"It is unknown whether {quoted(room)} can be entered in {where}."
                yield Finding(message, context.places.of(tile), (why,))


def _of_quests(context: Context) -> Iterator[Finding]:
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
    summary="A question about a quest, a mission or a room could be answered neither way.",
    explanation=(
        "Every effect on the dungeon is followed, but not the rounds of a fight. Where only they "
        "could allow a quest and no fight that was tried did, or where there are too many routes "
        "to try, the verdict is unknown rather than a guess."
    ),
    bad=_EXAMPLE.format("after self hits"),
    mended=_EXAMPLE.format("after a fight starts"),
    find=find,
)
