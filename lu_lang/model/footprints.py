"""What a step, a term or an event reads, changes and brings into play.

Each says so beside its class, with no default. Which cards can come into play, which bear on a
question and what an answer leaves out are derived from that, in `rules/`.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from lu_lang.model.aspects import Thing, named
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.fields import phrases


class Way(Enum):
    RAISE = "raise"
    """For cards: more of them are in play, or in the deck. For positions: further apart."""
    LOWER = "lower"
    SET = "set"
    PREVENT = "prevent"
    """It stops a change that would have happened."""
    ALTER = "alter"
    """Neither more nor less, or either: a new order, a new holder, another die."""


class Write(NamedTuple):
    thing: Thing
    way: Way
    amount: Phrase | bool | None = None
    """The formula that it is raised or lowered by, or set to, where there is one."""
    on: Phrase | None = None
    """The figures that it hurts, heals or attacks. Without, it may be anyone."""


class Arrival(Enum):
    HELD = auto()
    """A fresh copy goes straight to a hero or the party."""
    IN_DECK = auto()
    ON_MAP = auto()
    LAID = auto()
    """The one copy of a named room is laid when the party first goes there."""
    NO_COPY = auto()
    """It takes no copy of the card, as with a status or a challenge."""


class Brought(NamedTuple):
    kinds: tuple[str, ...]
    name: str
    arrival: Arrival
    copies: Phrase | int = 1


@dataclass(frozen=True, slots=True)
class Footprint:
    reads: tuple[Thing, ...] = ()
    writes: tuple[Write, ...] = ()
    """Only what it changes itself. What follows by the rules is in `rules.bearing`."""
    brings: tuple[Brought, ...] = ()

    def reads_any(self, *things: Thing) -> bool:
        return any(read.overlaps(thing) for read in self.reads for thing in things)

    def writes_to(self, *things: Thing) -> list[Write]:
        return [it for it in self.writes if any(map(it.thing.overlaps, things))]


ONLY_ITS_PARTS = Footprint()
"""For a phrase that does nothing beyond what the phrases inside it declare."""


def reading(*things: Thing) -> Footprint:
    return Footprint(reads=things)


def writing(
    way: Way, *things: Thing, amount: Phrase | bool | None = None, on: Phrase | None = None
) -> Footprint:
    return Footprint(writes=tuple(Write(thing, way, amount, on) for thing in things))


def bringing(card: Brought) -> Footprint:
    """For a card that goes straight into play."""
    count = None if isinstance(card.copies, int) else card.copies
    writes = (Write(thing, Way.RAISE, count) for thing in named(card.name, *card.kinds))
    return Footprint(writes=tuple(writes), brings=(card,))


def together(footprints: Iterable[Footprint]) -> Footprint:
    reads: dict[Thing, None] = {}
    writes: list[Write] = []
    brings: list[Brought] = []
    for each in footprints:
        reads.update(dict.fromkeys(each.reads))
        writes += each.writes
        brings += each.brings
    return Footprint((*reads,), (*writes,), (*brings,))


class Played(Phrase):
    """A phrase that has a meaning in play: a step, a term, a selector, an event or an effect."""

    @abstractmethod
    def footprint(self, this: Declared | None) -> Footprint:
        """Its own, without that of the phrases inside it. `this` is the card that it is on."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # An inherited one would be a default, and a default says that a new step is harmless.
        if "type" in cls.__annotations__ and "footprint" not in vars(cls):
            raise TypeError(f"{cls.__name__} must say what it reads and writes, in `footprint`.")


def footprints(value: object, this: Declared | None = None) -> Iterator[tuple[Played, Footprint]]:
    """Each phrase of an effect or a formula with its own footprint, outermost first."""
    for part in phrases(value):
        if not isinstance(part, Played):
            raise TypeError(f"{type(part).__name__} is used in play, so it must be `Played`.")
        yield part, part.footprint(this)


def footprint_of(value: object, this: Declared | None = None) -> Footprint:
    """That of a whole effect or formula, or of a tuple of them."""
    return together(footprint for _, footprint in footprints(value, this))


class When(Enum):
    STANDING = auto()
    TRIGGER = auto()
    ACTION = auto()
    """The players choose it, unless a monster has it."""
    HAZARD = auto()
    EXIT = auto()
    """An exit that says more than its number: it is tested at each stop, and paid for once."""
    CONTENTS = auto()
    """The party takes a room's treasure."""
    ESCALATION = auto()
    SET_UP = auto()
    FIND = auto()
    """A stage of a quest, tested in each new room."""
    SUCCESS = auto()
    FAILURE = auto()
    SIDE_EFFECT = auto()
    SCENE = auto()
    CHECK = auto()
    """A challenge's check has been rolled."""
    CONSULTED = auto()
    """It is a formula, such as `appears` or `health`, that the rules work out when they need it."""


class Phase(Enum):
    """The part of a game in which an event can happen."""

    START = auto()
    LEAVING = auto()
    ENTERING = auto()
    TURN_END = auto()
    FIGHT = auto()
    ANY = auto()
    """A step can set it off, so it can come wherever that step does, as well as by the rules."""


@dataclass(frozen=True)
class Runs:
    """The mark of a field that holds steps or formulas: when, and what a formula decides."""

    when: When
    decides: Thing | None = None


def decides(thing: Thing) -> Runs:
    return Runs(When.CONSULTED, thing)


@dataclass(frozen=True)
class Brings:
    """The mark of a field that names cards: how they come into play, or None if they don't."""

    arrival: Arrival | None


ONLY_NAMES = Brings(None)
