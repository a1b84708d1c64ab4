"""Proofs that need no search: too few tiles fit a goal, or a clock is too tight."""

from math import inf

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import Condition
from lu_lang.analysis.exploration.cutting.bearing import Bearing
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import EludingBoss, Goal, MeetingBoss
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.searching.boss_bounds import cannot_come, must_come
from lu_lang.analysis.exploration.searching.budgets import budget_for
from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.footprints import Way, When
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room


def is_plainly_impossible(small: SmallPack, goal: Goal) -> bool:
    if isinstance(goal, MeetingBoss):
        return cannot_come(small, goal)
    if isinstance(goal, EludingBoss):
        return must_come(small, goal)
    if unmeetable_room(small, goal) is not None or tiles_too_few(small, goal):
        return True
    return goal.quest is not None and runs_out_of_time(small, goal.quest)


def unmeetable_room(small: SmallPack, goal: Goal) -> Condition | None:
    """One of the goal's rooms, if no effect can do without it and no tile is like it in time."""
    dungeon = small.dungeon
    present = {dungeon.traits_of(room) for room in dungeon.every_room}
    for room in _rooms_needed(small, goal):
        turns = possible_turns(small) if room.uses_turn else range(1, 2)
        if turns and not any(room.might_hold_at(it, turn) for turn in turns for it in present):
            return room
    return None


def _rooms_needed(small: SmallPack, goal: Goal) -> list[Condition]:
    """Those that ask only where and when the party is, unless an effect can do without them."""
    if goal.quest:
        end = Thing(Aspect.QUEST_END, goal.quest.name)
        enders = (it for it in small.bearing.writes(end) if it.when is not When.FIND)
        if any(write.way is Way.RAISE for it in enders for write in it.footprint.writes_to(end)):
            return []
    return [room for room in map(small.dungeon.condition, goal.rooms) if not room.terms]


def possible_turns(small: SmallPack) -> range | None:
    """What the marker can show in a new room. None if cards can put it past any bound."""
    bearing = small.bearing
    if budget_for(bearing, a.TURN, Way.RAISE).in_a_game:
        return None
    is_extended = bearing.writes(Thing(Aspect.SETTING, "last turn"))
    last = limits.TURNS if is_extended else small.dungeon.mission.last_turn
    return range(0 if bearing.writes(a.TURN) else 1, last + 1)


def tiles_too_few(small: SmallPack, goal: Goal) -> list[Room] | None:
    """The scarce tiles, if the deck hasn't one for each of a quest's rooms."""
    dungeon, rooms = small.dungeon, _rooms_needed(small, goal)
    if len(rooms) < 2 or any(map(dungeon.in_play.bringers, dungeon.every_room)):
        return None
    fitting = [
        [it for it in dungeon.tiles_by_traits if room.uses_turn or room.might_hold_at(it, 1)]
        for room in rooms
    ]
    scarce = [
        it for it in fitting if sum(map(dungeon.tiles_by_traits.__getitem__, it)) < len(rooms)
    ]
    if not scarce:
        return None
    import networkx as nx

    # Each room is met by a tile of its own.
    graph: nx.DiGraph[object] = nx.DiGraph()
    graph.add_edges_from((("quest", at) for at in range(len(rooms))), capacity=1)
    graph.add_edges_from((at, traits) for at, kinds in enumerate(fitting) for traits in kinds)
    for traits, copies in dungeon.tiles_by_traits.items():
        graph.add_edge(traits, "deck", capacity=copies)
    if not dungeon.rooms or nx.maximum_flow_value(graph, "quest", "deck") == len(rooms):
        return None
    return [room for room in dungeon.rooms if any(dungeon.traits_of(room) in it for it in scarce)]


def runs_out_of_time(small: SmallPack, quest: Quest) -> bool:
    """Whether one of its rooms is too far from its draw, even with all that cards can do."""
    dungeon, bearing = small.dungeon, small.bearing
    if quest.within is None or quest.darkness is None or bearing.tells(quest):
        return False
    regained = budget_for(bearing, a.TURN, Way.LOWER).in_a_game
    if small.needs_the_map or regained > limits.TURNS or bearing.writes(Thing(Aspect.RANGES)):
        return False
    moves, scale = quest.within + int(regained), dungeon.scale
    drawn = scale.everything & mask_of(quest.darkness.numbers())
    doors, changes = _doors_within(dungeon, drawn, moves), _changes_within(bearing, moves)
    kinds = {(dungeon.traits_of(room), room.shift) for room in dungeon.every_room}
    return any(
        not any(
            room.might_hold_at(traits, 1) & scale.after(scale.after(doors, (shift,)), changes)
            for traits, shift in kinds
        )
        for room in map(dungeon.condition, quest.find)
        if not (room.terms or room.uses_turn)
    )


def _changes_within(bearing: Bearing, moves: int) -> tuple[int, ...]:
    """How far cards can make a room differ from what `_doors_within` takes it to be."""
    up, down = (budget_for(bearing, a.DARKNESS, way) for way in (Way.RAISE, Way.LOWER))
    higher, lower = up.over(moves + 1), down.over(moves + 1)
    if moves > 1:
        # The party can go back, and a card that darkened this room makes the last one lighter.
        higher, lower = higher + down.over(moves), lower + up.over(moves)
    if moves > 2 and (up.per_move or down.per_move):
        # A room that lies further back may have been changed on any number of visits.
        higher = lower = inf
    return tuple(range(-int(min(lower, limits.DARKNESS)), int(min(higher, limits.DARKNESS)) + 1))


def _doors_within(dungeon: Dungeon, start: int, moves: int) -> int:
    """The Darkness after any exit taken in so many moves, from any room at one of a mask.

    The deck is endless, and any tile that fits may be the one to go back to.
    """
    scale, doors = dungeon.scale, 0
    tiles = {(room.exit_numbers, room.shift) for room in dungeon.every_room}
    places = dict.fromkeys({*tiles, (dungeon.entrance.exit_numbers, 0)}, start)
    for _ in range(moves):
        doors = union(scale.after(mask, exits) for (exits, _), mask in places.items())
        behind = union(scale.before(mask, (shift,)) for (_, shift), mask in places.items())
        wider = {
            (exits, shift): mask | scale.after(doors, (shift,)) | scale.before(behind, exits)
            for (exits, shift), mask in places.items()
        }
        if wider == places:
            break
        places = wider
    return doors
