"""Joins the engine's parts of a turn into nodes, in the order that `turns` joins them into trees.

A tree is for one goal at one Darkness. These serve every Darkness and every quest at once.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from functools import cache, partial

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled import nodes as n
from lu_lang.analysis.exploration.chances.sampled.decks import (
    REAL,
    EncounterDeck,
    TileDeck,
    TreasureDeck,
)
from lu_lang.analysis.exploration.chances.sampled.merging import GoOn, Merger, Plan, Split, lot
from lu_lang.analysis.exploration.chances.sampled.nodes import MISSED, UNFOLLOWED, Node
from lu_lang.analysis.exploration.chances.sampled.sights import Sights
from lu_lang.analysis.exploration.conditions import Readings, Traits
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.games import Games
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.analysis.exploration.stepping import parts as p
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.exploration.stepping.parts import Part, Situation
from lu_lang.analysis.exploration.stepping.phases import Phases
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import When
from lu_lang.model.items import Quest
from lu_lang.model.steps import Draw, Operation

_STEPS_A_NODE = 100
_MOST_USES_AT_A_STOP = 20


class Course:
    """Raises `OutOfEffort`, and `TooManyOutcomes` for the boss's roll."""

    def __init__(
        self, games: Games, small: SmallPack, goals: Sequence[Goal], effort: Effort
    ) -> None:
        quests = [goal.quest for goal in goals if goal.quest]
        self.small, self.played = small, next(filter(small.bearing.tells, quests), None)
        """The second is the goal's quest if the engine holds it, and then there is no other."""
        self.starts_at_a_draw = bool(quests) and not self.played
        rooms = [room for goal in goals for room in goal.rooms]
        rooms += [room for quest in other_quests(small) for room in quest.find]
        phases, tiles = games.parts(small, rooms)
        phases.effort = effort
        self.tiles, self.treasure = TileDeck(small, tiles), TreasureDeck(small)
        self.encounters, self.sights = EncounterDeck(small), Sights(small, self.treasure)
        merger = Merger(small, self.tiles, self.treasure, self.encounters, self.played)
        is_timed = any(quest.within for quest in quests) and not self.played
        self._joiner = _Joiner(phases, self.tiles, merger, is_timed)
        self.ranges, self.start_darkness = merger.ranges, self._joiner.start_darkness
        self.leaves: list[list[n.Leave]] = []
        """By move, where it can end."""
        self.size = 0
        """How many nodes all the moves hold."""
        nodes = self._lay_out(tiles.size, effort)
        self.moves = len(self.leaves) - 1
        ends = small.bearing.writes(Thing(Aspect.QUEST_END))
        may_end = self.played and any(it.when is not When.FIND for it in ends)
        self.out_of_tiles = UNFOLLOWED if may_end else MISSED
        shifts = [it.darkness - range(len(it.darkness)) for it in nodes if isinstance(it, n.Shift)]
        self.lightens, self.darkens = (
            any((it * way > 0).any() for it in shifts) for way in (-1, 1)
        )
        self.stirs_treasure = any(isinstance(it, n.Stir) and it.deck == "treasure" for it in nodes)
        drawing = [depths for node, depths in nodes.items() if isinstance(node, n.Find)]
        self.draws_at = np.any(drawing, axis=0)
        finds = (it.way_of + it.is_withheld for it in nodes if isinstance(it, n.Find))
        self.bearing_cards = sum(finds, self.sights.of_card + 1)[:-1] > 0
        withheld = (it for it, _ in small.bearing.kept if it.card.name in merger.withheld)
        self.spanned = [*small.unfollowed, *self.sights.unfollowed, *withheld]

    def with_sights(self, most: int) -> "Course":
        """The same, with up to so many levels of sight."""
        twin = copy(self)
        twin.sights = Sights(self.small, self.treasure, most)
        return twin

    def roots(self, move: int) -> Mapping[int, Mapping[n.Leave | None, Node]]:
        """Where a move starts, by its room and by how the last one ended."""
        tiles, joiner = self.tiles, self._joiner
        if not move:
            return {int(tiles.room_of[tiles.entrance]): {None: joiner.opening}}
        leaves = self.leaves[move - 1]
        return {room: {it: joiner.entered(it, room) for it in leaves} for room in tiles.in_deck}

    def _lay_out(self, tiles: int, effort: Effort) -> dict[Node, Array]:
        """Follows the Darkness that an endless deck would allow, and gives it for each node."""
        every_node: dict[Node, Array] = {}
        arriving: dict[n.Leave | None, Array] = {}
        arriving[None] = np.arange(len(self.tiles.depths)) == self.start_darkness
        while arriving and len(self.leaves) <= tiles:
            rooms = self.roots(len(self.leaves)).values()
            reached = self._reached([(it[last], arriving[last]) for it in rooms for last in it])
            effort.spend(_STEPS_A_NODE * len(reached))
            self.leaves.append([node for node in reached if isinstance(node, n.Leave)])
            arriving = {it: reached[it] @ self.tiles.leads_to for it in self.leaves[-1]}
            self.size += len(reached)
            every_node |= {it: every_node.get(it, False) | reached[it] for it in reached}
        return every_node

    def _reached(self, roots: Sequence[tuple[Node, Array]]) -> dict[Node, Array]:
        reached: dict[Node, Array] = {}
        for root, depths in roots:
            reached[root] = reached.get(root, False) | depths
        nodes = {node: None for root in reached for node in root.rest_of_turn}
        for node in sorted(nodes, key=lambda it: -it.height):
            if node in reached:
                onward = node.darkness_onward(reached[node], self.ranges)
                for way, depths in zip(node.onward, onward, strict=True):
                    if depths.any():
                        reached[way] = reached.get(way, False) | depths
        return reached


def other_quests(small: SmallPack) -> list[Quest]:
    """Those that the engine doesn't hold, where finishing any quest sets an effect off."""
    cards = small.deck_cards("treasure") if small.bearing.on_any_quest else []
    return [it for it in cards if isinstance(it, Quest) and it.find and not small.bearing.tells(it)]


class _Joiner:
    """The parts of a turn, in order. `can_leave` is whether the room has an exit."""

    def __init__(self, phases: Phases, tiles: TileDeck, merger: Merger, is_timed: bool) -> None:
        self._phases, self._tiles, self._merger, self._is_timed = phases, tiles, merger, is_timed
        self._dungeon, self._bearing = phases.small.dungeon, phases.small.bearing
        self._plans: dict[Hashable, Plan] = {}
        self._stops: dict[Hashable, Node] = {}
        self._uses, set_off = 0, tuple(it.phrase for it in self._bearing.on_any_quest)
        steps = [it for it in phrases(set_off) if isinstance(it, Operation)]
        self._others = bool(steps) + any(not isinstance(step, Draw) for step in steps)
        """How many other quests set their effects off in one room. Any more wait for the next."""
        self.entered, self._comes = cache(self._enter), cache(self._chance_of_boss)
        self._ended, self._left = cache(self._end_turn), cache(partial(n.Leave, ()))
        self.start_darkness = self._dungeon.start - tiles.depths[0]
        start = phases.start(self._dungeon.party, tiles.kinds[tiles.entrance].interior.room)
        self.opening = merger.plan([([self.start_darkness], start)])(0, partial(self._stop, True))

    def _enter(self, leave: n.Leave, room: int) -> Node:
        tile = self._tiles.rooms[room]
        enter = partial(self._phases.enter, room=tile, state=None)
        go_on = partial(self._after_entering, bool(tile.exits), self._others)
        return self._part(Part.ENTERING, enter, leave.situation, leave.marker + 1, go_on, room)

    def _after_entering(
        self, can_leave: bool, others: int, situation: Situation, marker: int, _: Hashable
    ) -> Node:
        roll = partial(self._roll, can_leave)
        onward = self._part(Part.ROLL, self._phases.boss_roll, situation, marker, roll)
        if self._dungeon.endings:
            ends = self._by_kind(partial(self._has_ended, marker, situation.readings))
            onward = lot(np.array([1 - ends, ends]), [onward, MISSED])
        if not others:
            return onward
        again = partial(self._after_entering, can_leave, others - 1)
        finish = self._phases.finish_another
        return n.Another([onward, self._part(Part.ENTERING, finish, situation, marker, again)])

    def _has_ended(self, marker: int, readings: Readings, traits: Traits) -> list[float]:
        masks = [ending.holds_at(traits, marker, 0, readings) for ending in self._dungeon.endings]
        return [any(mask >> darkness & 1 for mask in masks) for darkness in self._tiles.depths]

    def _roll(self, can_leave: bool, situation: Situation, marker: int, ahead: Hashable) -> Node:
        assert isinstance(ahead, p.RollAhead)
        if marker >= ahead.last_turn:
            return self._boss(can_leave, situation, marker, "last turn")
        roll = self._dungeon.roll
        chances = self._comes(ahead, situation.readings, marker * bool(roll and roll.uses_turn))
        go_on, passes = partial(self._ended, can_leave), chances[0].any()
        search = self._phases.find_cards
        onward = self._part(Part.CARDS, search, situation, marker, go_on) if passes else MISSED
        return lot(chances, [onward, self._boss(can_leave, situation, marker, "roll")])

    def _chance_of_boss(self, ahead: p.RollAhead, readings: Readings, marker: int) -> Array:
        """That it stays away, and that it comes."""
        roll, depths = self._dungeon.roll, self._tiles.depths

        @cache
        def row(traits: Traits) -> list[float]:
            chances = (roll and ahead.chance(roll, readings, traits, it, marker) for it in depths)
            return [float(chance or 0) for chance in chances]

        comes = self._by_kind(lambda traits: row(traits & roll.traits if roll else traits))
        return np.array([1 - comes, comes])

    def _by_kind(self, row: Callable[[Traits], list[float]]) -> Array:
        return np.array([row(kind.interior.traits) for kind in self._tiles.kinds], REAL)

    def _boss(self, can_leave: bool, situation: Situation, marker: int, why: str) -> Node:
        if self._dungeon.mission.boss is None or not self._bearing.boss_fight_counts:
            return MISSED
        meet, kept_away = partial(self._phases.meet_boss, why=why), partial(self._ended, can_leave)
        return self._part(Part.BOSS, meet, situation, marker, kept_away, why)

    def _end_turn(self, can_leave: bool, situation: Situation, marker: int, _: Hashable) -> Node:
        go_on = partial(self._stop, can_leave)
        node = self._part(Part.TURN_END, self._phases.end_turn, situation, marker, go_on)
        return n.Due([node], marker) if self._is_timed else node

    def _stop(self, can_leave: bool, situation: Situation, marker: int, end: Hashable) -> Node:
        if isinstance(end, p.Leaving):
            return self._left(situation, marker) if can_leave else MISSED
        if end == p.NO_WAY_ON:
            return self._boss(can_leave, situation, marker, p.NO_WAY_ON)
        key = (can_leave, situation, marker)
        if key in self._stops or self._uses > _MOST_USES_AT_A_STOP:
            return self._stops.get(key, UNFOLLOWED)
        # A card that can be used without end comes back to this.
        self._stops[key] = UNFOLLOWED
        self._uses += 1
        go_on = partial(self._stop, can_leave)
        self._stops[key] = self._part(Part.STOP, self._phases.stop, situation, marker, go_on)
        self._uses -= 1
        return self._stops[key]

    def _part(
        self,
        part: Part,
        play: Callable[[Situation, int, int], p.Results],
        situation: Situation,
        marker: int,
        go_on: GoOn,
        detail: Hashable = None,
    ) -> Node:
        needs_darkness, needs_marker = self._phases.needs(part, situation)
        key, depths = (part, detail, situation, needs_marker and marker), self._tiles.depths
        if key not in self._plans:
            split: Split = [(range(len(depths)), play(situation, depths[0], marker))]
            if needs_darkness:
                split = [([at], play(situation, it, marker)) for at, it in enumerate(depths)]
            self._plans[key] = self._merger.plan(split)
        self._phases.effort.spend(3)
        return self._plans[key](marker, go_on)
