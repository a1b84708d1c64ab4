"""The Darkness graph: where exits and tiles lead, turn by turn, if no tile ever ran out.

It also grants the most that any card could do, so what it can't reach is out of reach for good.
"""

from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Stage, union
from lu_lang.analysis.routes.influence import NO_BEND, Bend, Influence
from lu_lang.analysis.routes.masks import highest, lowest, values_of


class Door(NamedTuple):
    """An exit that the party could take after `turn`, and the Darkness behind it."""

    turn: int
    darkness: int


class DarknessGraph:
    def __init__(self, dungeon: Dungeon, influences: Sequence[Influence] = ()) -> None:
        self.dungeon = dungeon
        self._any = self._forced = NO_BEND
        for influence in influences:
            self._any |= influence.bend
            self._forced |= influence.bend if influence.forced else NO_BEND
        self._exits: dict[tuple[frozenset[str], int], tuple[int, ...]] = {}
        for shape in dungeon.deck:
            known = self._exits.get((shape.traits, shape.shift), ())
            self._exits[shape.traits, shape.shift] = tuple(sorted({*known, *shape.exits}))
        self.graph: nx.DiGraph[Door | str] = nx.DiGraph()
        self._add_edges()
        self.doors = [0] * dungeon.mission.last_turn
        for door in nx.descendants(self.graph, "entrance"):
            assert isinstance(door, Door)
            self.doors[door.turn] |= 1 << door.darkness

    def _add_edges(self) -> None:
        dungeon, scale = self.dungeon, self.dungeon.scale
        last_turn = dungeon.mission.last_turn
        self.graph.add_node("entrance")
        first = scale.after(self._drift(1 << dungeon.start, self._any), dungeon.hall.exits)
        self.graph.add_edges_from(("entrance", Door(0, darkness)) for darkness in values_of(first))
        known: dict[tuple[int, ...], dict[int, int]] = {}
        for turn in range(last_turn):
            goes_on = tuple(self._goes_on(traits, turn + 1) for traits in dungeon.trait_sets)
            if goes_on not in known:
                known[goes_on] = self._onward(dict(zip(dungeon.trait_sets, goes_on, strict=True)))
            for darkness, onward in known[goes_on].items():
                door = Door(turn, darkness)
                if turn + 1 < last_turn:
                    self.graph.add_edges_from((door, Door(turn + 1, d)) for d in values_of(onward))
                    if Bend.LATER in self._any:
                        self.graph.add_edge(door, Door(turn + 1, darkness))
                if turn and Bend.EARLIER in self._any:
                    self.graph.add_edge(door, Door(turn - 1, darkness))

    def _onward(self, goes_on: dict[frozenset[str], int]) -> dict[int, int]:
        """For each Darkness behind an exit, those behind the exits that are open a turn later."""
        scale = self.dungeon.scale
        # An exit stays open for as long as the party can walk about somewhere.
        onward = {darkness: any(goes_on.values()) << darkness for darkness in scale.range.numbers()}
        for (traits, shift), exits in self._exits.items():
            for darkness in onward:
                inside = self._inside(1 << darkness, shift) & goes_on[traits]
                onward[darkness] |= scale.after(self._drift(inside, self._any), exits)
        return onward

    def _drift(self, mask: int, bend: Bend) -> int:
        if not mask or not bend:
            return mask
        darker = -1 << lowest(mask) if Bend.DARKER in bend else 0
        lighter = (1 << highest(mask)) - 1 if Bend.LIGHTER in bend else 0
        return (mask | darker | lighter) & self.dungeon.scale.everything

    def _inside(self, doors: int, shift: int) -> int:
        """The Darkness that a room's tests and the boss's roll can see."""
        return self._drift(self.dungeon.scale.after(doors, (shift,)), self._forced)

    def _turns_seen(self, turn: int) -> range:
        """The turns that a room's tests can see, where a card can change it on entry."""
        first = 0 if Bend.EARLIER in self._forced else turn
        last = self.dungeon.mission.last_turn if Bend.LATER in self._forced else turn
        return range(first, last + 1)

    def _goes_on(self, traits: frozenset[str], turn: int) -> int:
        return union(self.dungeon.goes_on(traits, seen) for seen in self._turns_seen(turn))

    def entered(self, traits: frozenset[str], turn: int) -> int:
        """The Darkness at which a new room with these traits can be entered on a turn."""
        shifts = (shift for other, shift in self._exits if other == traits)
        return union(self._inside(self.doors[turn - 1], shift) for shift in shifts)

    def can_meet(self, stage: Stage) -> bool:
        dungeon = self.dungeon
        for traits in dungeon.trait_sets:
            visited = (traits == dungeon.hall.traits) << dungeon.start
            for turn in range(1, dungeon.mission.last_turn + 1):
                darkness = self.entered(traits, turn)
                visited |= darkness
                drawn_by_card = stage.is_draw and Bend.EXTRA_DRAW in self._any
                if drawn_by_card or (stage.anywhere and self.doors[turn - 1]):
                    darkness = self._drift(visited, self._any)
                elif stage.is_draw:
                    darkness = self._drift(darkness & self._goes_on(traits, turn), self._any)
                seen = self._turns_seen(turn) if stage.uses_turn else (turn,)
                everything = dungeon.scale.everything
                if any(darkness & stage.could_be_met_at(traits, t, everything) for t in seen):
                    return True
        return False
