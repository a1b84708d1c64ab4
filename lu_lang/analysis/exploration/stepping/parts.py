"""The parts of a turn: what each starts from, what it can end with, and what it must be told."""

from collections.abc import Collection, Hashable, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.exploration.conditions import Readings, RollOdds, Traits
from lu_lang.analysis.exploration.cutting.bearing import Kept
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.stepping.forks import Fork, Unfollowed
from lu_lang.engine.state.pieces import SpentKey
from lu_lang.engine.state.table import Table
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.footprints import Phase, When, footprint_of
from lu_lang.rules.boss_roll import BossRollChanges


class Part(Enum):
    START = auto()
    TILE = auto()
    ENTERING = auto()
    ROLL = auto()
    BOSS = auto()
    CARDS = auto()
    TURN_END = auto()
    STOP = auto()


class Situation:
    """All of a game but its Darkness, its turn, its map and, as a rule, its tiles."""

    __slots__ = ("readings", "table")

    def __init__(self, table: Table, readings: Readings) -> None:
        self.table, self.readings = table, readings


NOT_YET = Situation.__new__(Situation)
"""Before the game starts."""


class RoomState(NamedTuple):
    """What a room keeps for when it is entered again."""

    counters: frozenset[tuple[str, int]] = frozenset()
    spent_for_good: frozenset[SpentKey] = frozenset()
    gone: bool = False


# News: what a goal may want to hear of. None stands for a Darkness or a turn that is unchanged.


class Tested(NamedTuple):
    """Quests are about to be tested in a new room."""

    darkness: int | None
    marker: int | None
    readings: Readings


class Offered(NamedTuple):
    """The last news before a fork that a deck decides: any of these cards could come."""

    deck: str
    names: frozenset[str]
    withheld: frozenset[str]
    """Those that bear and have no branch, as the game holds its `most_found` already."""


class Stirred(NamedTuple):
    """The last news before a fork with one branch: a forgetful deck is changed."""

    deck: str
    discarded: int | None
    """None for a shuffle."""


class Happened(NamedTuple):
    what: str
    """`drawn` or, for a quest, `taken` or `completed`."""
    kind: str
    name: str


# What a part ends with.


class RollAhead(NamedTuple):
    changes: BossRollChanges
    last_turn: int

    def chance(
        self, roll: RollOdds, readings: Readings, traits: Traits, darkness: int, turn: int
    ) -> Fraction:
        """That the roll brings the boss."""
        bonus, rerolls, keeps = self.changes
        once = roll.changed(bonus, keeps, readings).at(darkness, turn, traits)
        return once ** (1 + rerolls) if rerolls else once


class Leaving(NamedTuple):
    state: RoomState
    going_back: bool


class Over(NamedTuple):
    reason: str
    is_won: bool


NO_WAY_ON = "no way on"


class Result(NamedTuple):
    situation: Situation | None
    """None once the game is `Over`."""
    darkness: int | None
    marker: int | None
    news: tuple[Hashable, ...]
    end: Hashable


Results = Result | Unfollowed | Fork[Result | Unfollowed]


def needs_by_part(
    small: SmallPack, remembers_darkness: bool, usable: Collection[str] | None = None
) -> dict[Part, tuple[bool, bool]]:
    """Whether each part can read or change Darkness, and the turn. If not, one play serves all.

    `usable` names the cards that can be used at a stop, where that is known.
    """
    bearing = small.bearing
    quests = [it for it in small.dungeon.pack.quests if bearing.tells(it)]
    needs = {part: [remembers_darkness, any(it.within for it in quests)] for part in Part}
    needs[Part.START], needs[Part.TILE] = [True, True], [False, False]
    needs[Part.CARDS][0] |= any(bearing.hangs_on(Thing(Aspect.DECK, it)) for it in DRAWN_DECKS)
    needs[Part.ENTERING][0] |= bearing.focus.detail is Detail.GENEROUS and bool(bearing.left_out)
    for kept in bearing.kept:
        if (
            usable is not None
            and _parts_of(kept) == (Part.STOP,)
            and kept.effect.card.name not in usable
        ):
            continue
        footprint = footprint_of(kept.phrases, kept.effect.card)
        for at, thing in enumerate((a.DARKNESS, a.TURN)):
            if footprint.reads_any(thing) or footprint.writes_to(thing):
                is_loose = kept.effect in bearing.on_any_quest
                for part in (Part.ENTERING,) if is_loose else _parts_of(kept):
                    needs[part][at] = True
    return {part: (darkness, turn) for part, (darkness, turn) in needs.items()}


DRAWN_DECKS = ("encounter", "treasure")
_PART_OF_PHASE = {
    Phase.START: Part.START,
    Phase.ENTERING: Part.ENTERING,
    Phase.TURN_END: Part.TURN_END,
}
_EVERY_PART = tuple(part for part in Part if part is not Part.TILE)


def _parts_of(kept: Kept) -> Sequence[Part]:
    """Those in which an effect can act. Where that isn't plain, it is all of them."""
    effect, phrase = kept.effect, kept.effect.phrase
    if effect.when in (When.HAZARD, When.FIND):
        return (Part.ENTERING,)
    if effect.when is When.CONSULTED and effect.footprint.writes_to(a.BOSS_ROLL, a.ENDING):
        return ()
    if isinstance(phrase, e.Trigger) and phrase.event.phase in _PART_OF_PHASE:
        return (_PART_OF_PHASE[phrase.event.phase],)
    if isinstance(phrase, e.Action) and phrase.cost == "between rooms":
        return (Part.STOP,)
    writes = footprint_of(kept.phrases).writes
    if isinstance(phrase, e.Standing) and writes and all(it.thing == a.BOSS_ROLL for it in writes):
        return (Part.ROLL,)
    return _EVERY_PART
