"""A mission along the Darkness scale: when the party can be where, and what waits there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.analysis.exploration.games import GENEROUS, Games, Level
from lu_lang.analysis.exploration.goals import DrawingNothing, DrawnCard, Goal, Spot
from lu_lang.analysis.exploration.masks import mask_of
from lu_lang.analysis.exploration.rolls import Rolls
from lu_lang.analysis.exploration.searching.outline import Outline
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.exploration.witnesses.routes import Witness
from lu_lang.model import formulas as f
from lu_lang.model.aspects import DARKNESS, TURN
from lu_lang.model.base import construct
from lu_lang.model.missions import Mission
from lu_lang.rules.exploration import drawn_at
from lu_lang.rules.made_formulas import number

_USING_NO_CARDS = GENEROUS._replace(idle=True)


class CardsAtDepth(NamedTuple):
    """What a deck can give at each Darkness."""

    cards: Counter[int]
    """With copies, and before any widening."""
    gaps: set[int]
    """Where a room that the party can reach gets no card."""


class Noting(Goal):
    """It is never met, and notes every spot on the way."""

    about_the_end = True

    def __init__(self, all_traits: bool = False) -> None:
        self._all_traits = all_traits
        self.rolls: set[Spot] = set()
        self.new_rooms: set[Spot] = set()
        """Those in which the boss doesn't come."""

    @property
    def tells_all_traits(self) -> bool:
        return self._all_traits

    def met_by_roll(self, spot: Spot, can_bring: bool) -> bool:
        self.rolls.add(spot)
        return False

    def met_by_search(self, spot: Spot) -> bool:
        self.new_rooms.add(spot)
        return False


def noted(
    games: Games, effort: int, all_traits: bool = False, level: Level = GENEROUS
) -> Noting | None:
    """Every spot that an endless deck would allow. None if there are too many to follow."""
    goal = Noting(all_traits)
    with suppress(OutOfEffort):
        outline = Outline(games.turns(games.small_pack(goal, level), goal, Effort(effort)))
        outline.grow()
        return goal if outline.fewest_moves is None else None
    return None


def gaps_in(
    explorer: Explorer, mission: Mission, deck: Sequence[DrawnCard], known: int = 0
) -> dict[int, Witness]:
    """A game for each Darkness, besides those of a mask, at which a room can get no card."""
    dungeon = explorer.dungeon(mission)
    gaps: dict[int, Witness] = {}
    if dungeon is None or not deck:
        return gaps

    def uncovered(among: int, traits: Traits) -> int:
        for card in deck:
            if not among:
                break
            among &= ~mask_of(drawn_at(card, traits, dungeon.boss_traits, mission))
        return among

    bare = uncovered(dungeon.scale.everything & ~known, frozenset())
    for traits in dungeon.tiles_by_traits if bare else ():
        missing = uncovered(bare, traits)
        while missing := missing & ~mask_of(gaps):
            answer = explorer.answer(mission, DrawingNothing(deck[0].deck, traits, missing))
            if answer.spot is None:
                break
            gaps[answer.spot.darkness] = answer.witness
    return gaps


class Survey:
    def __init__(self, explorer: Explorer, mission: Mission) -> None:
        self.explorer, self._games = explorer, explorer.games_anyhow(mission)
        self.dungeon = self._games.dungeon
        self.rolls = Rolls(self._games)

    @cached_property
    def spots(self) -> Noting | None:
        """Of a party that uses no cards."""
        return noted(self._games, limits.SEARCH_MOVES, level=_USING_NO_CARDS)

    @cached_property
    def standing(self) -> list[int]:
        """By turn, until the game must be over: the Darkness that an endless deck would allow."""
        dungeon = self.dungeon
        last = dungeon.mission.last_turn
        if (spots := self.spots) is None:
            return [1 << dungeon.start] + [dungeon.scale.everything] * last
        masks = defaultdict(int, {0: 1 << dungeon.start})
        for _, darkness, marker in spots.rolls:
            masks[min(marker, last)] |= 1 << darkness
        return [masks[turn] for turn in range(max(masks) + 1)]

    @cached_property
    def rooms_keep_still(self) -> bool:
        """Whether the party is at a Darkness on a turn only if a new room has been by then."""
        bearing = self._games.small_pack(Goal(), _USING_NO_CARDS).bearing
        return not bearing.writes(DARKNESS) and not bearing.writes(TURN)

    def quickest(self, darkness: int) -> Answer:
        """The shortest way to a new room at a Darkness."""
        left = construct(f.Variable, {"name": "darkness"})
        test = construct(f.Compare, {"left": left, "operator": "equal", "right": number(darkness)})
        explorer = Explorer(self.explorer.pack, True, limits.SEARCH_MOVES_IN_CHECK, self.explorer)
        return explorer.reach(self.dungeon.mission, test)

    def boss_chances(self, turn: int, darkness: int) -> tuple[Fraction, Fraction]:
        """In the safest and in the most dangerous kind of room. Raises `TooManyOutcomes`."""
        chances = [self.rolls.of_coming(darkness, turn, traits) for traits in self.boss_grounds]
        return min(chances), max(chances)

    @cached_property
    def boss_grounds(self) -> list[Traits]:
        """The kinds of room that the boss's roll can tell apart."""
        return self.rolls.kinds_of_room(self.dungeon.trait_sets)

    def stock(self, deck: Sequence[DrawnCard]) -> CardsAtDepth:
        cards: Counter[int] = Counter()
        for card in deck:
            for darkness in card.darkness.numbers() if card.darkness else ():
                cards[darkness] += card.copies
        return CardsAtDepth(cards, set(gaps_in(self.explorer, self.dungeon.mission, deck)))
