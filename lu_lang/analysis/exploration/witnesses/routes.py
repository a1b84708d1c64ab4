"""A route that a search proposes, and the witness that playing it gives."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Literal, NamedTuple

from lu_lang.analysis.exploration.goals import Spot
from lu_lang.analysis.exploration.stepping.forks import Cues

if TYPE_CHECKING:
    from lu_lang.analysis.exploration.stepping.tiles import TileKind
    from lu_lang.analysis.exploration.stepping.turns import Turns


class Way(Enum):
    NEW = auto()
    BACK = auto()
    AGAIN = auto()
    EXIT = auto()
    """On a map: the exit that is at the move's `number` among its room's, used or not."""


class Move(NamedTuple):
    way: Way
    number: int = 0
    """The exit's number or, for `AGAIN`, its position among the room's exits in order of use."""
    tile: "TileKind | None" = None
    cues: Cues = ()
    """For all that happens until the next move."""


class Route(NamedTuple):
    opening: Cues
    moves: tuple[Move, ...]
    turns: "Turns"
    """The game in which it was found, whose words its cues are in."""


class Placing(NamedTuple):
    """An item goes to a hero, or onto a weapon or armour."""

    verb: str
    """`give`, `wear` or `attach`."""
    item: str
    to: str


class Step(NamedTuple):
    """One move, and what happens in the room that it leads to."""

    exit: int | Literal["back"]
    room: str
    darkness: int
    """Once the room has been entered, with its hazard."""
    again: bool = False
    """It goes through an exit that was used before."""
    meets: int | None = None
    """The stage that it meets. For a quest, 0 is drawing the card."""
    marker: int | None = None
    """The turn, where cards have made it differ from the number of moves."""
    draws: tuple[str, ...] = ()
    """The cards that come into play here, of those that bear on the question."""
    uses: tuple[str, ...] = ()
    """The cards that the party then uses, before it moves on."""
    gear: tuple[Placing, ...] = ()
    """Where the party puts its items, if that bears on the question."""

    @property
    def is_new(self) -> bool:
        return self.exit != "back" and not self.again


Witness = tuple[Step, ...]


class Played(NamedTuple):
    """A game of the whole pack that met the goal."""

    witness: Witness
    party: tuple[str, ...]
    """Empty if any party would do."""
    opening: tuple[str, ...]
    """The cards that are used before the first move."""
    opening_gear: tuple[Placing, ...]
    spot: Spot
    """Where it ended."""
    ending: str
    """Why the boss came, `game over` if the game ended without it, or nothing."""
