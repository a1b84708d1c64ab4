"""Until its quest is drawn, a party takes exits at random and uses no cards.

One such walk serves every quest. Each draw counts for each quest that could have come, with the
chance that it would have, and the walk goes on with the card that did come.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.course import Course
from lu_lang.analysis.exploration.chances.sampled.decks import take_out
from lu_lang.analysis.exploration.chances.sampled.nodes import UNFOLLOWED, Node
from lu_lang.analysis.exploration.chances.sampled.parties import Drawn, Parties, Spot
from lu_lang.analysis.exploration.chances.sampled.tasks import Tasks
from lu_lang.analysis.exploration.chances.sampled.walks import Draw, Moves, OtherQuests, Walk
from lu_lang.analysis.exploration.goals import Goal


class Draws(NamedTuple):
    """All that can come at one spot, each of one goal in one shuffle."""

    spot: Spot
    goal: Array
    shuffle: Array
    weight: Array
    task: Array
    darkness: Array
    hoped: Array
    is_beyond: Array
    kept: Array
    """The places of those that are kept, until a later draw of that goal and shuffle is."""


class Drawing(Walk):
    def __init__(
        self,
        course: Course,
        goals: Sequence[Goal],
        tasks: Tasks,
        kinds: Array,
        others: OtherQuests,
        followed: int,
        random: np.random.Generator,
    ) -> None:
        """In the first `followed` shuffles, a party is kept from one draw of each quest."""
        walks = kinds.shape[1]
        parties = Parties.new(course, walks, others.count, random)
        super().__init__(course, kinds, parties, others, random)
        self._tasks, self._followed = tasks, followed
        names = [[goal.quest.name] if goal.quest and not course.played else [] for goal in goals]
        self._copies = np.array([course.treasure.named(it) for it in names])
        """By goal and card. Where the engine holds the quest, it tells of the draw itself."""
        self._is_another = ~np.pad(self._copies, [(0, 0), (0, 1)]).T
        self._is_undrawn = np.ones((walks, len(goals)), bool)
        self.draws: list[Draws] = []
        self.lost = np.zeros((walks, len(goals)))
        """The chance that the game can't be followed, with the quest still to come."""
        kept = parties[np.tile(np.arange(followed), len(goals))]
        kept.weight[:] = 0
        self._spots: dict[Spot, int] = {}
        self._kept = Drawn(kept, [], np.full(len(kept), -1))
        self._has_card = goals[0].card is not None

    def drawn(self) -> Drawn:
        ((self.room, roots),) = self.course.roots(0).items()
        opening, everyone = roots[None], np.arange(len(self.parties))
        if self._has_card:
            self.run({(0, self.room): {opening: everyone}})
        else:
            self._note(opening, everyone, self.parties.weight[:, None])
        return Drawn(self._kept.parties, list(self._spots), self._kept.spot_of)

    def step(self, node: Node, who: Array) -> Moves:
        if isinstance(node, n.Taken):
            self._note(node.onward[0], who, self.parties.weight[who, None])
            return ()
        if isinstance(node, n.Choice) and not node.is_the_partys:
            return [(UNFOLLOWED, who)]
        return super().step(node, who)

    def pick_door(self, leave: n.Leave, who: Array) -> Array:
        tiles, kinds = self.course.tiles, self.kinds_of(who)
        exits = self.random.integers(tiles.exit_counts[kinds])
        doors: Array = tiles.doors[kinds, self.parties.darkness[who], exits]
        return doors

    def end(self, ending: n.Ending, who: Array, weights: Array) -> None:
        if ending.high:
            self.lost[who] += weights[:, None] * self._is_undrawn[who]

    def note_draw(self, find: n.Find, who: Array, draw: Draw) -> None:
        (cards,) = np.nonzero(self._copies.any(axis=0))
        copies = draw.matching[:, cards].astype(float) @ self._copies[:, cards].T
        each = self.parties.weight[who] / np.maximum(1, draw.matching.sum(axis=1))
        kept, rows, goals = self._note(
            find.onward[0], who, copies * each[:, None] * self._is_undrawn[who]
        )
        # The quest and the card that came change places, and the quest is drawn.
        quests = (draw.matching[rows] & self._copies[goals]).argmax(axis=1)
        places = self._kept.parties.places
        places[kept, draw.card[rows]] = places[kept, quests]
        take_out(places, kept, quests)
        self._is_undrawn[who] &= self._is_another[draw.card]

    def _note(self, node: Node, who: Array, weights: Array) -> tuple[Array, Array, Array]:
        """`weights` is by party and goal. Gives the parties that are kept, their rows and goals."""
        parties, kept, spot = self.parties, self._kept, Spot(self.move, self.room, node)
        rows, goals = np.nonzero(weights)
        walks, weights = who[rows], weights[rows, goals]
        darkness = parties.darkness[walks]
        tasks = self._tasks.first[goals, darkness]
        # Of a shuffle's draws, each is the one that is kept in proportion to its chance.
        (among,) = np.nonzero(walks < self._followed)
        slots = goals[among] * self._followed + walks[among]
        totals = kept.parties.weight[slots] + weights[among]
        is_kept = self.random.random(len(among)) * totals <= weights[among]
        new, among = slots[is_kept], among[is_kept]
        cards = parties.hoped[walks], parties.is_beyond[walks]
        self.draws.append(Draws(spot, goals, walks, weights, tasks, darkness, *cards, among))
        twins = parties[walks[among]]
        twins.task, twins.deadline = tasks[among], twins.marker + self._tasks.within[goals[among]]
        twins.move[:] = self.move
        kept.parties[new], kept.parties.weight[slots] = twins, totals
        kept.spot_of[new] = self._spots.setdefault(spot, len(self._spots))
        return new, rows[among], goals[among]
