"""Bounds the Darkness that the tiles which are left, and the cards, could still lead to."""

from functools import cached_property

from lu_lang.analysis.exploration.conditions import Condition
from lu_lang.analysis.exploration.masks import highest, lowest, mask_of, union
from lu_lang.analysis.exploration.stepping.turns import Turns
from lu_lang.model import aspects as a
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.footprints import Way, When


class ReachOfTiles:
    def __init__(self, turns: Turns) -> None:
        self._turns, self._scale = turns, turns.dungeon.scale
        writers = turns.small.bearing.writes(a.DARKNESS)
        ways = {write.way for it in writers for write in it.footprint.writes_to(a.DARKNESS)}
        # A card that only lightens can't excuse a dark room.
        self._can_darken, self._can_lighten = bool(ways - {Way.LOWER}), bool(ways - {Way.RAISE})

    def allows(self, stage: int, drawn: int, doors: int) -> bool:
        """`doors` is the Darkness after each unused exit on the table."""
        wanted = self._wanted[stage:]
        if not wanted:
            return True
        if not doors:
            return False
        low, high = self._turns.tiles.extremes(drawn, lowest(doors), highest(doors))
        return all(
            mask
            and (self._can_darken or lowest(mask) <= high)
            and (self._can_lighten or highest(mask) >= low)
            for mask in wanted
        )

    @cached_property
    def _wanted(self) -> list[int]:
        """For each stage, the Darkness after an exit from which some tile could meet it."""
        turns, bearing, quest = self._turns, self._turns.small.bearing, self._turns.goal.quest
        if (
            turns.small.holds_tiles
            or not turns.goal.rooms
            or (self._can_darken and self._can_lighten)
        ):
            return []
        rooms = [self._doors_to(turns.dungeon.condition(it)) for it in turns.goal.rooms]
        if quest is None:
            return rooms
        enders = bearing.writes(Thing(Aspect.QUEST_END, quest.name))
        if any(effect.when is not When.FIND for effect in enders):
            return []
        # A quest that the engine holds hides its stage: only its last room is sure to come.
        return [self._scale.everything, *(rooms[-1:] if turns.card_is_played else rooms)]

    def _doors_to(self, room: Condition) -> int:
        turns, scale = self._turns, self._scale
        bearing = turns.small.bearing
        clock_varies = bearing.writes(a.TURN) or bearing.writes(Thing(Aspect.SETTING, "last turn"))
        if room.terms or (room.uses_turn and clock_varies):
            return scale.everything
        last = turns.dungeon.mission.last_turn if room.uses_turn else 1
        doors = 0
        for traits, shift in {(kind.interior.traits, kind.shift) for kind in turns.tiles.kinds}:
            inside = union(room.might_hold_at(traits, turn) for turn in range(1, last + 1))
            doors |= scale.before(self._before_effects(inside), (shift,))
        return doors

    def _before_effects(self, mask: int) -> int:
        """The Darkness on arriving from which an effect could make one of a mask."""
        numbers = self._scale.range.numbers()
        if mask and self._can_lighten:
            return mask_of(it for it in numbers if it >= lowest(mask))
        if mask and self._can_darken:
            return mask_of(it for it in numbers if it <= highest(mask))
        return mask
