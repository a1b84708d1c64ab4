"""Whether cards could allow what the plain rules don't. It errs toward yes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from lu_lang import limits
from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.effort import Found, find_route
from lu_lang.analysis.routes.goals import Goal, Stage, union
from lu_lang.analysis.routes.graph import DarknessGraph
from lu_lang.analysis.routes.influence import FINISHING, NO_BEND, Bend, Influence

_IN_THE_GOAL = Bend.HOLDS_BOSS | Bend.BRINGS_BOSS | Bend.RANGES | FINISHING
"""An easier goal, or a dungeon with no boss roll, allows for all that these can do."""


def could_cards_allow(
    dungeon: Dungeon, goal_in: Callable[[Dungeon], Goal], helpful: Sequence[Influence], effort: int
) -> bool:
    bend = NO_BEND
    for influence in helpful:
        bend |= influence.bend
    if Bend.MORE_ROOMS in bend:
        dungeon = replace(dungeon, rooms=dungeon.pack.rooms)
    if Bend.WIDENING in bend:
        dungeon = dungeon.with_settings(encounter_widening=limits.DARKNESS)
    if bend & (Bend.LAST_TURN | Bend.LATER):
        dungeon = dungeon.with_settings(last_turn=limits.TURNS)
    if Bend.HOLDS_BOSS in bend:
        dungeon = replace(dungeon, appears=None)
    goal = _eased(goal_in(dungeon), dungeon, bend, helpful)
    if not all(map(_graph(dungeon, tuple(helpful)).can_meet, goal.stages)):
        return False
    if helpful and not bend & ~_IN_THE_GOAL:
        return find_route(dungeon, goal, effort, shortest=False) != Found(None, True)
    if bend & ~_IN_THE_GOAL != Bend.EARLIER:
        return True
    # Turning the clock back makes no tile, so the deck's own limits still prove something.
    return _route_with_all_the_time(dungeon, goal, effort) != Found(None, True)


def _eased(goal: Goal, dungeon: Dungeon, bend: Bend, helpful: Sequence[Influence]) -> Goal:
    """Without the stages that a card can skip, and with any Darkness for those it can move."""
    stages = list(goal.stages)
    itself = any(it.card is goal.card and Bend.FINISHES_ITSELF in it.bend for it in helpful)
    if goal.card and (itself or Bend.FINISHES_QUESTS in bend):
        del stages[1:]
    first = stages[0]
    if (goal.card and Bend.RANGES in bend) or (first.anywhere and Bend.BRINGS_BOSS in bend):
        stages[0] = replace(first, met_at=lambda *_: dungeon.scale.everything)
    return replace(goal, stages=tuple(stages))


@lru_cache(maxsize=16)
def _graph(dungeon: Dungeon, helpful: tuple[Influence, ...]) -> DarknessGraph:
    return DarknessGraph(dungeon, helpful)


def _route_with_all_the_time(dungeon: Dungeon, goal: Goal, effort: int) -> Found:
    turns = range(dungeon.mission.last_turn + 1)
    # A direct route lays each tile once, and between two stages walks past each at most twice.
    enough = 2 * len(goal.stages) * (sum(room.copies for room in dungeon.rooms) + 1)
    if enough > limits.TURNS or any(stage.uses_previous for stage in goal.stages):
        return Found(None, False)

    class Timeless(Dungeon):
        def goes_on(self, traits: frozenset[str], turn: int) -> int:
            return at_some_turn(traits)

    @cache
    def at_some_turn(traits: frozenset[str]) -> int:
        return union(dungeon.goes_on(traits, turn) for turn in turns)

    def timeless(stage: Stage) -> Stage:
        met_at = cache(lambda traits: union(stage.met_at(traits, turn, 0) for turn in turns))
        return replace(stage, met_at=lambda traits, *_: met_at(traits), uses_turn=False)

    mission = dungeon.mission.model_copy(update={"last_turn": enough})
    loose = Timeless(
        dungeon.pack, mission, dungeon.entrance, dungeon.rooms, dungeon.appears, dungeon.boss_traits
    )
    return find_route(loose, Goal(tuple(map(timeless, goal.stages))), effort, shortest=False)
