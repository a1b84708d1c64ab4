"""What a question is about, and how closely its game is followed."""

from enum import Enum, auto
from typing import NamedTuple

from lu_lang.model import aspects as a
from lu_lang.model import formulas as f
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import footprints

ROOM_DECK = Thing(Aspect.DECK, "room")


class Detail(Enum):
    EXACT = auto()
    """The decks remember their cards."""
    GENEROUS = auto()
    """Any card may be drawn that matches, so what is impossible here is impossible."""
    ROUGH = auto()
    """For an idle party over large decks, which have no order."""
    SAMPLED = auto()
    """Whoever samples the decks also follows what only looks into them, and the other quests."""


class Focus(NamedTuple):
    detail: Detail
    party: tuple[str, ...] | None = None
    """For a chance. A verdict is about every party."""
    asked: frozenset[Thing] = frozenset()
    """What the question reads, besides Darkness, the turn and the room."""
    health: bool = False
    """Whether damage outside fights is followed although nothing reads it."""
    idle: bool = False
    """The party uses no card."""
    most_found: int | None = None
    """How many of the treasures that bear are followed in one game, if not all."""


def reads_of(formulas: tuple[f.Formula, ...]) -> frozenset[Thing]:
    """For `Focus.asked`."""
    always = (a.ROOM, a.DARKNESS, a.TURN)
    found = (thing for _, own in footprints(formulas) for thing in own.reads)
    return frozenset([*(it for it in found if it not in always), *rooms_named_in(formulas)])


def rooms_named_in(value: object) -> list[Thing]:
    tests = (part for part in phrases(value) if isinstance(part, f.RoomIs))
    return [Thing(Aspect.TABLE_CARD, test.room) for test in tests if test.room]
