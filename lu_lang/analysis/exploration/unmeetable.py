"""The plainest proof that a goal is impossible: no tile fits it, wherever the party is."""

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import Condition
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.analysis.exploration.small_pack import SmallPack
from lu_lang.model.aspects import TURN, Aspect, Thing
from lu_lang.model.footprints import Way, When


def unmeetable_room(small: SmallPack, goal: Goal) -> Condition | None:
    """One of the goal's rooms, if no effect can do without it and no tile is like it."""
    dungeon = small.dungeon
    if goal.quest:
        end = Thing(Aspect.QUEST_END, goal.quest.name)
        steps = (it for it in dungeon.in_play.effects if it.when is not When.FIND)
        if any(write.way is Way.RAISE for it in steps for write in it.footprint.writes_to(end)):
            return None
    present = {dungeon.traits_of(room) for room in dungeon.every_room}
    for room in map(dungeon.condition, goal.rooms):
        if room.terms or (room.uses_turn and small.bearing.writes(TURN)):
            continue
        turns = range(1, limits.TURNS + 1 if room.uses_turn else 2)
        if not any(room.might_hold_at(traits, turn) for turn in turns for traits in present):
            return room
    return None
