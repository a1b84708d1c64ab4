"""Many parties at once, each in a game of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import new_piles
from lu_lang.analysis.exploration.chances.sampled.nodes import Node
from lu_lang.analysis.exploration.chances.sampled.tasks import DONE, NO_DEADLINE


@dataclass
class Parties:
    shuffle: Array
    """Which order of the tiles it meets."""
    weight: Array
    """The chance that its game has got this far."""
    darkness: Array
    marker: Array
    places: Array
    mark: Array
    """These two are its treasure deck, as `decks.new_piles` tells."""
    encounters: Array
    encounter_mark: Array
    """The same for its encounter deck."""
    sight: Array
    hoped: Array
    """A level of sight that is no less than all its cards give."""
    is_beyond: Array
    """It holds a card that isn't followed."""
    task: Array
    move: Array
    deadline: Array
    """These three are of its goal: what is left, when it was drawn, and its last turn."""
    other_tasks: Array
    other_moves: Array
    other_deadlines: Array
    """The same for each quest of the deck, where finishing any sets an effect off."""
    finished: Array
    """How many of those have yet to set it off."""

    @staticmethod
    def new(course: Course, count: int, others: int, random: np.random.Generator) -> "Parties":
        def every(value: float, *shape: int) -> Array:
            return np.full((count, *shape), value)

        sights = course.sights
        return Parties(
            shuffle=np.arange(count),
            weight=every(1.0),
            darkness=every(course.start_darkness),
            marker=every(0),
            places=new_piles(count, len(course.treasure.cards), random),
            mark=np.zeros(count, np.float32),
            encounters=new_piles(count, len(course.encounters.cards), random),
            encounter_mark=np.zeros(count, np.float32),
            sight=every(sights.start),
            hoped=every(sights.hoped_start),
            is_beyond=every(False),
            task=every(0),
            move=every(0),
            deadline=every(NO_DEADLINE),
            other_tasks=every(DONE, others),
            other_moves=every(0, others),
            other_deadlines=every(0, others),
            finished=every(0),
        )

    def deck(self, name: str) -> tuple[Array, Array]:
        is_treasure = name == "treasure"
        return (self.places, self.mark) if is_treasure else (self.encounters, self.encounter_mark)

    def __len__(self) -> int:
        return len(self.shuffle)

    def __getitem__(self, who: Array) -> "Parties":
        return Parties(**{name: values[who] for name, values in vars(self).items()})

    def __setitem__(self, who: Array, others: "Parties") -> None:
        for name, values in vars(self).items():
            values[who] = vars(others)[name]


class Spot(NamedTuple):
    move: int
    room: int
    node: Node


class Drawn:
    """Parties that have just drawn their quests: one for each goal and shuffle, in that order.

    One's weight is the chance that its shuffle draws that quest at all, and may be 0.
    """

    def __init__(self, parties: Parties, spots: Sequence[Spot], spot_of: Array) -> None:
        self.parties, self.spots, self.spot_of = parties, spots, spot_of

    def __getitem__(self, who: Array) -> "Drawn":
        return Drawn(self.parties[who], self.spots, self.spot_of[who])

    def by_room(self) -> dict[tuple[int, int], dict[Node, Array]]:
        """By move and room."""
        found: dict[tuple[int, int], dict[Node, Array]] = {}
        for at in np.unique(self.spot_of[self.spot_of >= 0]).tolist():
            move, room, node = self.spots[at]
            found.setdefault((move, room), {})[node] = np.flatnonzero(self.spot_of == at)
        return found
