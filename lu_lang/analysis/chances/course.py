"""A question of chance: the stages to meet, where the party starts, and what can stop it."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from lu_lang.analysis.bosses.arrival import BossRoll, Traits
from lu_lang.analysis.routes import goals
from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Stage, union
from lu_lang.analysis.routes.masks import values_of
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.values import Range
from lu_lang.rules.exploration import boss_is_due, quest_has_time


class Perils:
    """The chance that a turn passes with no boss, and with the mission neither won nor lost."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        appears = dungeon.appears
        self.roll = BossRoll(appears, dungeon.pack, dungeon.boss_traits) if appears else None
        self._uses_turn = any(c and c.uses_turn for c in (dungeon.boss, *dungeon.endings))
        self._rows: dict[tuple[Traits, int], list[float]] = {}
        self.tiles = {
            shape: sum(room.copies for room in rooms) for shape, rooms in dungeon.deck.items()
        }
        self.size = sum(self.tiles.values())
        self._with_trait: Counter[str | None] = Counter()
        for shape, copies in self.tiles.items():
            for trait in shape.traits:
                self._with_trait[trait] += copies
        self.passes = cache(self._passes)
        self.first_draw = cache(self._first_draw)
        self.tries: dict[object, float] = {}
        """Kept for `ceiling`: many quests ask for the same Darkness."""

    def share_of(self, trait: str | None) -> float:
        """How much of the deck has a trait."""
        return self._with_trait[trait] / self.size

    def _passes(self, traits: Traits, turn: int, darkness: int) -> float:
        dungeon = self.dungeon
        if boss_is_due(turn, dungeon.mission) or not dungeon.rolls_at(traits, turn) >> darkness & 1:
            return 0
        return 1 - float(self.roll.at(darkness, turn, traits)) if self.roll else 1

    def row(self, traits: Traits, turn: int) -> list[float]:
        """`passes` at each Darkness, from the lightest."""
        timeless = not self._uses_turn and not boss_is_due(turn, self.dungeon.mission)
        key = (traits & self.dungeon.telling_traits, 0 if timeless else turn)
        if key not in self._rows:
            scale = self.dungeon.scale.range.numbers()
            self._rows[key] = [self.passes(traits, turn, darkness) for darkness in scale]
        return self._rows[key]

    def _first_draw(self, darkness: Range | None) -> "Drawn | None":
        """A quest with no `darkness` yet is taken to be drawn anywhere."""
        dungeon = self.dungeon
        scale = dungeon.scale
        wanted = scale.where(darkness.holds) if darkness else scale.everything
        doors = scale.after(1 << dungeon.start, dungeon.hall.exits)
        for turn in range(1, min(dungeon.mission.last_turn, self.size + 1)):
            rooms = [
                (shape, scale.after(doors, (shape.shift,)) & dungeon.goes_on(shape.traits, turn))
                for shape in dungeon.deck
            ]
            if found := union(mask for _, mask in rooms) & wanted:
                return Drawn(turn, tuple(values_of(found)))
            doors = union(scale.after(mask, shape.exits) for shape, mask in rooms)
        return None


class Drawn(NamedTuple):
    """The earliest turn on which a quest can be drawn, and every Darkness at which it then can."""

    turn: int
    darkness: tuple[int, ...]


class Course(NamedTuple):
    perils: Perils
    stages: tuple[Stage, ...]
    turns: range
    """The turns on which a new room can still count."""
    drawn: Drawn | None = None
    """For a quest: the first turn's room is any tile, at whichever of these Darknesses is best."""


def to_room(perils: Perils, condition: Formula) -> Course:
    turns = range(1, min(perils.dungeon.mission.last_turn, perils.size) + 1)
    return Course(perils, goals.entering(perils.dungeon, condition).stages, turns)


def through_quest(perils: Perils, quest: Quest) -> Course | None:
    """From the first room in which the quest can be drawn. None if there is no such room."""
    drawn = perils.first_draw(quest.darkness)
    if drawn is None:
        return None
    dungeon = perils.dungeon
    turns = range(drawn.turn, min(dungeon.mission.last_turn, perils.size) + 1)
    in_time = sum(quest_has_time(quest, drawn.turn, turn) for turn in turns)
    stages = tuple(goals.entering(dungeon, find).stages[0] for find in quest.find)
    return Course(perils, stages, turns[:in_time], drawn)
