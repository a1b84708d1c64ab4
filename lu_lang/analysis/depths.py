"""A mission along the Darkness scale: when the party can be where, and what waits there."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.bosses.arrival import BossRoll
from lu_lang.analysis.routes import goals
from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.effort import Found, find_route
from lu_lang.analysis.routes.goals import Goal, Stage, union
from lu_lang.analysis.routes.graph import DarknessGraph
from lu_lang.analysis.routes.masks import mask_of
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.rules.exploration import boss_is_due, drawn_at


class CardsAtDepth(NamedTuple):
    """What a deck can give at each Darkness."""

    cards: Counter[int]
    """With copies, and before any widening."""
    gaps: set[int]
    """Where a room that the party can reach gets no card."""


class Depths:
    """Under the plain rules, with no card's effect."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        appears = dungeon.appears
        self._roll = BossRoll(appears, dungeon.pack, dungeon.boss_traits) if appears else None

    @cached_property
    def standing(self) -> list[int]:
        """By turn, until the game must be over: the Darkness that an endless deck would allow."""
        dungeon, graph = self.dungeon, DarknessGraph(self.dungeon)
        masks = [1 << dungeon.start]
        for turn in range(1, dungeon.mission.last_turn + 1):
            mask = union(graph.entered(traits, turn) for traits in dungeon.trait_sets)
            if not mask:
                break
            masks.append(mask | (turn > 1 and dungeon.mission.going_back) << dungeon.start)
        return masks

    def quickest(self, darkness: int) -> Found:
        """The shortest way through the real deck to a new room at a Darkness."""
        stage = Stage(lambda room, turn, previous: 1 << darkness, frozenset(), lambda: "a room")
        return find_route(self.dungeon, Goal((stage,)), limits.SEARCH_MOVES_IN_CHECK, True)

    def boss_chances(self, turn: int, darkness: int) -> tuple[Fraction, Fraction]:
        """In the safest and in the most dangerous kind of room. Raises `TooManyOutcomes`."""
        due = boss_is_due(turn, self.dungeon.mission)
        if due or self._roll is None:
            return Fraction(due), Fraction(due)
        chances = [self._roll.at(darkness, turn, traits) for traits in self.boss_grounds]
        return min(chances), max(chances)

    @cached_property
    def boss_grounds(self) -> list[frozenset[str]]:
        """The kinds of room that the boss's roll can tell apart."""
        return self._roll.kinds_of_room(self.dungeon.trait_sets) if self._roll else []

    def stock(self, deck: Sequence[Encounter | Item | Quest]) -> CardsAtDepth:
        dungeon = self.dungeon
        cards: Counter[int] = Counter()
        for card in deck:
            for darkness in card.darkness.numbers() if card.darkness else ():
                cards[darkness] += card.copies
        bare = dungeon.scale.everything & ~mask_of(cards) if deck else 0
        gaps: set[int] = set()
        for traits in dungeon.trait_sets if bare else ():
            ranges = {drawn_at(card, traits, dungeon.boss_traits, dungeon.mission) for card in deck}
            missing = bare & ~union(map(mask_of, ranges))
            while missing := missing & ~mask_of(gaps):
                goal = goals.drawing_in(dungeon, traits, missing)
                witness = find_route(dungeon, goal, limits.SEARCH_MOVES_IN_CHECK, False).witness
                if witness is None:
                    break
                gaps.add(witness[-1].darkness)
        return CardsAtDepth(cards, gaps)
