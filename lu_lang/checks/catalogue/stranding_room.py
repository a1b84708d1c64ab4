from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.walking import effect_phrases
from lu_lang.english import quoted
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.steps import AddExit, SendBack, SendOn, SendTo
from lu_lang.rules.exploration import can_go_back_from, starts_in_deck


def find(context: Context) -> Iterator[Finding]:
    for tile in context.pack.every(Tile):
        if (
            tile.exits
            or "exits" not in tile.model_fields_set
            or not context.sure(tile, "exits", "one_way")
            or _may_get_a_way_on(context, tile)
        ):
            continue
        message = f"{quoted(tile.name)} has no exits and no way back, so the boss comes at once."
        span = context.places.of(tile, "exits")
        if not isinstance(tile, Room) or tile.one_way:
            yield Finding(message, span, ("Give it an exit, or let the party go back.",))
            continue
        for mission in context.pack.missions:
            if starts_in_deck(context.pack, mission, tile) and not can_go_back_from(tile, mission):
                hint = (
                    f"{quoted(mission.name)} doesn't allow going back. Name the room in "
                    "its `leaves out`."
                )
                yield Finding(message, span, (hint,))
                break


def _may_get_a_way_on(context: Context, tile: Tile) -> bool:
    """By a step of its own, or of a card that names it."""
    return any(
        (card is tile and isinstance(step, AddExit | SendTo | SendBack | SendOn))
        or (isinstance(step, AddExit) and step.room == tile.name)
        for card, step in context.shared(effect_phrases)
    )


CHECK = Check(
    code="stranding-room",
    severity="warning",
    summary="A room can leave the party with no legal move.",
    explanation=(
        "A room with no exits that the party can't go back out of ends the exploring at once: "
        "the boss appears there, however early it is."
    ),
    bad="""\
room "Oubliette" {
  exits: none
  one way: yes
}
""",
    mended="""\
room "Oubliette" {
  exits: +3
  one way: yes
}
""",
    find=find,
)
