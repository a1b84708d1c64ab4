"""What one mission lets the party do: its tiles, and where and when the game can go on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lu_lang.analysis.routes.conditions import Condition
from lu_lang.analysis.routes.masks import Scale, scale_of
from lu_lang.analysis.routes.supply import Shape, Supply
from lu_lang.model.aspects import EXITS
from lu_lang.model.context import PLACE
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import When
from lu_lang.model.formulas import Formula
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.rules import exploration as rules
from lu_lang.rules.in_play import cards_in_play


@dataclass(eq=False)
class Dungeon:
    pack: Pack
    mission: Mission
    entrance: Entrance
    rooms: Sequence[Room]
    appears: Formula | None
    boss_traits: tuple[str, ...]
    _going_on: dict[tuple[frozenset[str], int], int] = field(default_factory=dict, init=False)
    _supplies: dict[object, Supply] = field(default_factory=dict, init=False)

    @staticmethod
    def of(pack: Pack, mission: Mission, like: "Dungeon | None" = None) -> "Dungeon | None":
        """None with no entrance, or with a plot. `like` is a dungeon with the same `setting_of`."""
        entrance, boss = rules.entrance_of(pack, mission), rules.boss_of(pack, mission)
        if entrance is None or has_a_plot(pack, mission):
            return None
        rooms = like.rooms if like else rules.deck_cards(pack, mission, Room)
        traits = rules.boss_traits(pack, mission)
        dungeon = Dungeon(pack, mission, entrance, rooms, boss.appears if boss else None, traits)
        if like:
            dungeon.share_tiles_of(like)
        return dungeon

    def share_tiles_of(self, other: "Dungeon") -> None:
        self.deck, self.layout, self.trait_sets = other.deck, other.layout, other.trait_sets
        self._supplies = other._supplies

    def with_settings(self, **settings: object) -> "Dungeon":
        return replace(self, mission=self.mission.model_copy(update=settings))

    @cached_property
    def scale(self) -> Scale:
        return scale_of(self.mission.darkness_scale)

    @cached_property
    def start(self) -> int:
        return rules.start_darkness(self.mission)

    @cached_property
    def hall(self) -> Shape:
        """The entrance's shape."""
        return self.shape(self.entrance)

    @cached_property
    def deck(self) -> dict[Shape, list[Room]]:
        """The rooms that have each shape."""
        deck: dict[Shape, list[Room]] = {}
        for room in self.rooms:
            deck.setdefault(self.shape(room), []).append(room)
        return deck

    @cached_property
    def trait_sets(self) -> list[frozenset[str]]:
        """The different sets of traits that tiles have, the entrance's included."""
        return list(dict.fromkeys(shape.traits for shape in (*self.deck, self.hall)))

    @cached_property
    def layout(self) -> object:
        """Equal for two dungeons in which the same exits lead to the same rooms and Darkness."""
        mission = self.mission
        rooms = frozenset(room.name for room in self.rooms)
        return self.entrance.name, self.start, self.scale, rooms, mission.going_back

    def supply(self, telling: frozenset[str], few: bool) -> Supply:
        """The deck for a question that tells only some traits apart."""
        if (telling, few) not in self._supplies:
            alike: dict[Shape, list[Room]] = {}
            for (exits, shift, lets_back, traits), rooms in self.deck.items():
                alike.setdefault(Shape(exits, shift, lets_back, traits & telling), []).extend(rooms)
            self._supplies[telling, few] = Supply(alike, self.scale.range, few)
        return self._supplies[telling, few]

    def shape(self, tile: Tile) -> Shape:
        return Shape(
            tuple(sorted(tile.exit_numbers)),
            tile.shift if isinstance(tile, Room) else 0,
            rules.can_go_back_from(tile, self.mission),
            rules.actual_traits(tile.traits, self.boss_traits),
        )

    def condition(self, formula: Formula) -> Condition:
        return Condition(formula, self.pack, self.boss_traits, self.scale)

    @cached_property
    def boss(self) -> Condition | None:
        return self.condition(self.appears) if self.appears else None

    @cached_property
    def endings(self) -> list[Condition]:
        return [self.condition(end) for end in (self.mission.win, self.mission.lose) if end]

    @cached_property
    def telling_traits(self) -> frozenset[str]:
        """The traits that have a say in whether the game goes on."""
        conditions = [*self.endings, *filter(None, [self.boss])]
        return frozenset().union(*(condition.traits for condition in conditions))

    def rolls_at(self, traits: frozenset[str], turn: int) -> int:
        """The Darkness at which the mission is neither won nor lost before the boss's roll."""
        mask = self.scale.everything
        for ending in self.endings:
            mask &= ending.can_be(False, traits, turn)
        return mask

    def goes_on(self, traits: frozenset[str], turn: int) -> int:
        """The Darkness at which a turn in a room with these traits can pass without the boss."""
        mask = self._going_on.get((traits, turn))
        if mask is None:
            mask = 0 if rules.boss_is_due(turn, self.mission) else self.rolls_at(traits, turn)
            if mask and self.boss:
                mask &= self.boss.can_be(False, traits, turn)
            self._going_on[traits, turn] = mask
        return mask


def setting_of(pack: Pack, mission: Mission) -> object:
    """Equal for missions that differ, as far as routes go, only in when the game ends."""
    return (
        *(mission.entrance, mission.adds, mission.leaves_out, rules.boss_traits(pack, mission)),
        *(mission.darkness_scale, mission.start_darkness),
        *(mission.going_back, mission.encounter_widening),
    )


def has_a_plot(pack: Pack, mission: Mission) -> bool:
    """Whether it has doors, or conditions that Darkness, the turn and traits don't decide."""
    for effect in cards_in_play(pack, mission).effects:
        is_test = effect.when is When.FIND or effect.attribute in ("win", "lose", "appears")
        asks = is_test and any(
            it.needs() - PLACE - {"dice", "stage"} for it in phrases(effect.phrase)
        )
        if asks or effect.when is When.CONTENTS or effect.footprint.writes_to(EXITS):
            return True
    return False
