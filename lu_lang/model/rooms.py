"""The tiles of the dungeon."""

from collections.abc import Iterator
from typing import Annotated

from annotated_types import MaxLen

from lu_lang.model.aspects import ITEM_KINDS
from lu_lang.model.base import ALONG_SCALE, NEEDED, Fault, Form, Ref, about
from lu_lang.model.effects import Consequences, TableEffects
from lu_lang.model.exits import MOST_EXITS, SIDES, WrittenExit
from lu_lang.model.footprints import (
    Arrival,
    Brings,
    Runs,
    When,
)
from lu_lang.model.values import CARD, Card, DarknessRange, DeckCard, Traits, YesNo

DarknessChange = Annotated[int, Form("whole", "a change of Darkness", "+2"), ALONG_SCALE]

Findable = Annotated[str, CARD, Ref((*ITEM_KINDS, "quest"), "item or quest")]


class Tile(Card):
    traits: Traits = about("Its traits. `boss primary` and `boss secondary` follow the boss.", ())
    exits: Annotated[tuple[WrittenExit, ...], MaxLen(MOST_EXITS), Runs(When.EXIT), NEEDED] = about(
        "How each exit changes Darkness, or `none` for a dead end. After its number, an exit "
        'can say `to "Room"`, `if` a condition, `spending "Item"` and `closed`.',
        (),
    )

    def faults(self) -> Iterator[tuple[str, Fault]]:
        yield from super().faults()
        if not all(way.to for way in self.exits[SIDES:]):
            message = f"A tile has {SIDES} sides, but this has {len(self.exits)} exits."
            hint = f'Take some out, or give each after the first {SIDES} a `to "Room"`.'
            yield "exits", Fault(message, hint, "out-of-range")

    @property
    def exit_numbers(self) -> tuple[int, ...]:
        return tuple(way.number for way in self.exits)


class Entrance(Tile):
    """The tile on which the party starts. It is in no deck and gives no cards."""

    keyword = "entrance"


class Room(Tile, DeckCard):
    """A tile of the room deck or, if an exit names it, of a drawn map."""

    keyword = "room"
    deck = "room"

    darkness: DarknessRange | None = about(
        "Where it can be drawn: the Darkness after the exit's number. Without it, anywhere."
    )
    shift: DarknessChange = about("Added to Darkness on entry, after the exit's number.", 0)
    one_way: YesNo = about("The party can't go back out of it.", False)
    hazard: Annotated[Consequences, Runs(When.HAZARD)] = about(
        "What happens on first entry, after its traits' hazards.", ()
    )
    contains: Annotated[tuple[Findable, ...], Brings(Arrival.HELD), Runs(When.CONTENTS)] = about(
        "What the party takes here once, with the room's treasure.", ()
    )
    effect: TableEffects = about("Effects that hold while the party is in it.", ())
    once_left: TableEffects = about("Effects that hold while the party has gone elsewhere.", ())
