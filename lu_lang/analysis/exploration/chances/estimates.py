"""Picks the way to a chance: exact where that is affordable, and otherwise a bracket."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache, partial
from math import comb, prod
from typing import TYPE_CHECKING, Any, NamedTuple

from lu_lang.analysis.exploration.chances.chance import ANY_CHANCE, Estimate, Odds, Samples, between
from lu_lang.analysis.exploration.chances.exact import exact_odds
from lu_lang.analysis.exploration.cutting.focus import Detail, reads_of
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.games import GENEROUS, Games, Level
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.analysis.exploration.stepping.directors import grouped
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.exploration.stepping.turns import Manner, Turns
from lu_lang.model.aspects import DARKNESS, Aspect, Thing
from lu_lang.model.footprints import footprint_of
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import treasure_cards

if TYPE_CHECKING:
    from lu_lang.analysis.exploration.chances.sampled.course import Course


class Care(NamedTuple):
    """In steps, cells of an array and shuffles, so that no answer depends on the machine."""

    steps: int
    exact_cells: float
    bracket_cells: tuple[float, ...]
    samples: tuple[Samples, ...]
    """In these two, each is tried if the one before was too wide."""
    hands: int
    """How many sets of found cards, held or used up, are followed."""


SKIM = Care(300_000, 1e7, (3e6,), (Samples(200, 40, 14, 1),), 1)
GLANCE = Care(600_000, 1e7, (3e6,), (Samples(600, 128, 32, 2),), 9)
"""About a second for a mission's quests."""
_CLOSER = (Samples(3_000, 600, 120, 3, True), *[Samples(12_000, 3_000, 800, 4, True)] * 2)
"""The last comes twice, as the goals that are still too wide then share it among fewer."""
LOOK = Care(1_500_000, 1e8, (2e7,), _CLOSER, 9)
STUDY = Care(4_000_000, 1.5e9, (5e7, 3e8), _CLOSER, 27)
"""Some seconds."""

_FEW_DECKS, _MOST_DECKS = 200, 20_000
_STEPS_A_DECK = 200
_MOST_CELLS_HELD = 2e7
_NARROW, _NARROW_FOR_A_QUEST, _MUCH_NOISE = 0.002, 0.05, 0.02
_ENCOUNTERS, _TREASURE = (Thing(Aspect.DECK, it) for it in ("encounter", "treasure"))


def estimates(games: Games, goals: Sequence[Goal], care: Care) -> list[Estimate]:
    """For the suggested party. Raises `TooManyOutcomes` for the boss's roll."""
    treasure = treasure_cards(games.dungeon.pack, games.dungeon.mission)
    is_large = 3 ** len({card.darkness for card in treasure}) > _MOST_DECKS
    found = {goal: _by_itself(games, goal, care, is_large) for goal in goals}
    left = [goal for goal in goals if not found[goal]]
    others = iter(sampled(games, left, care) if left else ())
    return [found[goal] or next(others) for goal in goals]


def sampled(games: Games, goals: Sequence[Goal], care: Care) -> list[Estimate]:
    """Where the found cards are too many to follow, it tries once more with none."""
    from lu_lang.analysis.exploration.chances.sampled.course import Course

    found: dict[Goal, Estimate] = {}
    for hands in dict.fromkeys((care.hands, 1)):
        left, effort = (goal for goal in goals if goal not in found), Effort(care.steps)
        packs = grouped(left, partial(pack_to_sample, games, hands))
        for small, some in sorted(packs.items(), key=lambda it: _cost_a_goal(it[1])):
            assert isinstance(small, SmallPack)
            # Fights multiply the work, and so would the hands.
            if hands == 1 or not small.bearing.hangs_on(_ENCOUNTERS):
                with suppress(OutOfEffort):
                    course = Course(games, small, some, effort)
                    found |= _together(course, some, care.samples, len(goals) - len(some))
    return [found.get(goal) or _anything(games, goal) for goal in goals]


def _cost_a_goal(goals: list[Goal]) -> float:
    """Roughly. The cheap go first, as all share one effort. A deadline multiplies the work."""
    first = goals[0].quest
    return 1 / len(goals) if goals[1:] or not first else 1 + (first.within or 0)


def _by_itself(games: Games, goal: Goal, care: Care, is_large: bool) -> Estimate | None:
    """None where the treasure deck has to be sampled."""
    manner = Manner(idle_until_drawn=goal.card is not None)
    if games.small_pack(goal, GENEROUS).needs_the_map:
        from lu_lang.analysis.maps.odds import estimate_on_map

        return estimate_on_map(games, goal, manner, care)
    if goal.card and is_large:
        return None
    for detail, solve in ((Detail.EXACT, _with_whole_decks), (Detail.SAMPLED, _with_tiles_alone)):
        small = games.small_pack(goal, Level(detail, games.dungeon.party))
        with suppress(OutOfEffort):
            turns = games.turns(
                small, goal, Effort(care.steps), manner, _darkness_tells(small, goal)
            )
            if odds := solve(turns, care):
                return _with_spanned(odds, small.unfollowed)
    return None


def _darkness_tells(small: SmallPack, goal: Goal) -> bool:
    """If not, every exit is as good as another."""
    bearing = small.bearing
    reads = footprint_of((goal.rooms, tuple(it.phrases for it in bearing.kept)))
    draws = any(map(bearing.hangs_on, (_ENCOUNTERS, _TREASURE)))
    return (
        draws or reads.reads_any(DARKNESS) or not all(it.exits for it in small.dungeon.every_room)
    )


def _with_whole_decks(turns: Turns, care: Care) -> Odds | None:
    small, tiles = turns.small, turns.tiles
    decks = tiles.sets_gone()
    others = prod(_orders(small, deck) for deck in ("encounter", "treasure"))
    if turns.goal.card:
        return exact_odds(turns) if decks * others * _STEPS_A_DECK <= care.steps else None
    if not small.holds_tiles and tiles.size and decks > _FEW_DECKS:
        return _in_layers(turns, care) if others <= _FEW_DECKS else None
    return exact_odds(turns) if decks <= _MOST_DECKS and others <= _MOST_DECKS else None


def _with_tiles_alone(turns: Turns, care: Care) -> Odds | None:
    bearing = turns.small.bearing
    if turns.goal.card or bearing.hangs_on(_TREASURE) or bearing.left_out or bearing.on_any_quest:
        return None
    return _in_layers(turns, care)


def _orders(small: SmallPack, deck: str) -> int:
    """In how many ways a deck's cards can be in its pile, in its discards or gone."""
    cards = grouped(small.deck_cards(deck) if small.remembers(deck) else (), small.likeness)
    copies = (sum(card.copies for card in alike) for alike in cards.values())
    return prod((count + 1) * (count + 2) // 2 for count in copies)


def _in_layers(turns: Turns, care: Care) -> Odds:
    from lu_lang.analysis.exploration.chances.bracket import CONFIDENCE, bracket
    from lu_lang.analysis.exploration.chances.layers import layers_of
    from lu_lang.analysis.exploration.chances.subsets import exact_chance, exact_work

    layers = layers_of(turns)
    if not layers.moves:
        return exact_odds(turns)
    work, held = exact_work(layers)
    with _one_thread():
        if work <= care.exact_cells and held <= _MOST_CELLS_HELD:
            high = exact_chance(layers, hopeful=True)
            return Odds(between(exact_chance(layers, False) if layers.has_unknowns else high, high))
        for cells in care.bracket_cells:
            low, high = bracket(layers, cells)
            if high - low <= _NARROW or layers.has_unknowns:
                break
    return Odds(between(low, high, CONFIDENCE))


def pack_to_sample(games: Games, hands: int, goal: Goal) -> SmallPack:
    """It follows as many found cards as give no more than so many hands."""

    def following(most_found: int | None) -> SmallPack:
        level = Level(Detail.SAMPLED, games.dungeon.party, most_found=most_found)
        if goal.card:
            return games.small_pack(goal, level)
        return games.drawing_from("treasure", level, reads_of(goal.rooms))

    whole = following(None)
    cards = sum(it.copies for it in whole.told_treasure if it is not goal.card)
    for found in range(cards + 1):
        hands -= comb(cards, found) * 2**found
        if hands < 0:
            return following(found - 1)
    return whole


def _together(
    course: "Course", goals: list[Goal], tries: Sequence[Samples], others: int
) -> dict[Goal, Estimate]:
    """`others` is how many more goals wait for courses of their own."""
    from lu_lang.analysis.exploration.chances.sampled.odds import sampled_odds

    found: dict[Goal, Odds] = {}
    last = None
    # With no draw, not even the start can be followed.
    for samples in tries if course.ranges else ():
        shared = samples.shared_by(len(goals) + others)
        if shared == last:
            break
        with _one_thread():
            found |= sampled_odds(course, goals, shared)
        last = shared
        goals = [it for it in goals if it in found and _is_worth_more_samples(found[it])]
        if not goals or course.spanned or others > len(goals):
            break
    return {goal: _with_spanned(odds, course.spanned) for goal, odds in found.items()}


def _is_worth_more_samples(odds: Odds) -> bool:
    """They only take away noise, which must be much, or all that keeps it from being narrow."""
    return 0 < min(odds.chance.width - _NARROW_FOR_A_QUEST, _MUCH_NOISE) < odds.noise


def _anything(games: Games, goal: Goal) -> Estimate:
    small = games.small_pack(goal, Level(Detail.SAMPLED, games.dungeon.party))
    return _with_spanned(Odds(ANY_CHANCE), (it.effect for it in small.bearing.kept))


def _with_spanned(odds: Odds, effects: Iterable[CardEffect]) -> Estimate:
    names = dict.fromkeys(effect.card.name for effect in effects)
    return Estimate(odds, tuple(names) if odds.chance.width else ())


def _one_thread() -> AbstractContextManager[object]:
    """The matrices are small, and more threads would spend their time waiting for each other."""
    limit: Callable[..., AbstractContextManager[object]] = _thread_pools().limit
    return limit(limits=1)


@cache
def _thread_pools() -> Any:
    import numpy  # noqa: F401  # The controller finds only what is loaded.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
