"""What a question wants of a game. The analyses and the playthrough ask a goal the same things."""

from dataclasses import dataclass
from typing import NamedTuple

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.model.figures import Encounter
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Item, Quest

DrawnCard = Encounter | Item | Quest


class Spot(NamedTuple):
    """Where and when the party is."""

    traits: Traits
    darkness: int
    marker: int
    """The turn, wherever cards have put it."""


class Goal:
    """By itself it wants nothing. A card is drawn first, and then the rooms are met in order."""

    @property
    def card(self) -> DrawnCard | None:
        return None

    @property
    def rooms(self) -> tuple[Formula, ...]:
        return ()

    @property
    def quest(self) -> Quest | None:
        """One that is to be completed, by its rooms or by any effect."""
        return None

    @property
    def tells_all_traits(self) -> bool:
        return isinstance(self.card, Encounter)

    about_the_end = False
    """It is met at the boss's roll or when the game ends, so any way to pass the time counts."""

    def met_by_roll(self, spot: Spot, can_bring: bool) -> bool:
        """The boss's roll is next. `can_bring` is whether its formula can be true here."""
        return False

    def met_by_passing(self, spot: Spot) -> bool:
        """The boss hasn't come on this turn."""
        return False

    def met_by_boss(self, spot: Spot) -> bool:
        """The boss comes, for whatever reason."""
        return False

    def met_by_ending(self, is_won: bool) -> bool:
        """The game has ended with no boss."""
        return False

    def met_by_search(self, spot: Spot) -> bool:
        """A new room is about to give its cards."""
        return False


@dataclass(frozen=True, eq=False)
class Entering(Goal):
    condition: Formula

    @property
    def rooms(self) -> tuple[Formula, ...]:
        return (self.condition,)


@dataclass(frozen=True, eq=False)
class Drawing(Goal):
    wanted: DrawnCard

    @property
    def card(self) -> DrawnCard:
        return self.wanted


@dataclass(frozen=True, eq=False)
class Finishing(Goal):
    wanted: Quest

    @property
    def card(self) -> Quest:
        return self.wanted

    @property
    def quest(self) -> Quest:
        return self.wanted

    @property
    def rooms(self) -> tuple[Formula, ...]:
        return self.wanted.find


@dataclass(frozen=True, eq=False)
class DrawingNothing(Goal):
    """A room with just these traits, at any Darkness of a mask, gets no card from a deck."""

    deck: str
    traits: Traits
    darkness: int

    @property
    def tells_all_traits(self) -> bool:
        return True

    def met_by_search(self, spot: Spot) -> bool:
        return spot.traits == self.traits and bool(self.darkness >> spot.darkness & 1)


class Winning(Goal):
    """In any way. The party survives its fights, so a boss that comes is beaten."""

    about_the_end = True

    def met_by_boss(self, spot: Spot) -> bool:
        return True

    def met_by_ending(self, is_won: bool) -> bool:
        return is_won


class RollingBoss(Goal):
    """The boss's own formula is true."""

    about_the_end = True

    def met_by_roll(self, spot: Spot, can_bring: bool) -> bool:
        return can_bring


@dataclass(frozen=True, eq=False)
class MeetingBoss(Goal):
    before: int | None
    darkness: range

    about_the_end = True

    def met_by_boss(self, spot: Spot) -> bool:
        return (self.before is None or spot.marker < self.before) and spot.darkness in self.darkness


@dataclass(frozen=True, eq=False)
class EludingBoss(Goal):
    """The boss hasn't come by a turn: at some Darkness or, with none, in the whole game."""

    turn: int
    darkness: range | None

    about_the_end = True

    def met_by_roll(self, spot: Spot, can_bring: bool) -> bool:
        return self.darkness is None and spot.marker > self.turn

    def met_by_passing(self, spot: Spot) -> bool:
        is_there = self.darkness is not None and spot.darkness in self.darkness
        return is_there and spot.marker >= self.turn

    def met_by_boss(self, spot: Spot) -> bool:
        return self.met_by_roll(spot, True)

    def met_by_ending(self, is_won: bool) -> bool:
        return self.darkness is None
