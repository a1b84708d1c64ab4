"""What a mission's cards say of its dungeon, before any effect: the tiles, the scale, the boss."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from lu_lang.analysis.exploration.conditions import Condition, RollOdds, Traits, condition_of
from lu_lang.analysis.exploration.masks import Scale, scale_of
from lu_lang.model.formulas import Formula
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.rules import exploration as rules
from lu_lang.rules.in_play import InPlay, cards_in_play


@dataclass(eq=False)
class Dungeon:
    pack: Pack
    mission: Mission
    entrance: Entrance

    @staticmethod
    def of(pack: Pack, mission: Mission) -> "Dungeon | None":
        """None if the mission has no entrance."""
        entrance = rules.entrance_of(pack, mission)
        return Dungeon(pack, mission, entrance) if entrance else None

    @cached_property
    def rooms(self) -> list[Room]:
        """Those that the deck starts with."""
        return rules.deck_cards(self.pack, self.mission, Room)

    @cached_property
    def in_play(self) -> InPlay:
        """With any party."""
        return cards_in_play(self.pack, self.mission)

    @cached_property
    def every_room(self) -> list[Room]:
        """Those that effects can bring too."""
        return [card for card in self.in_play.cards if isinstance(card, Room)]

    @cached_property
    def party(self) -> tuple[str, ...]:
        """The suggested one, with other heroes if it is too small."""
        usual = rules.usual_party(self.pack, self.mission)
        names = dict.fromkeys([*usual, *(hero.name for hero in self.pack.heroes)])
        return tuple(names)[: max(len(usual), self.mission.party_size.low)]

    @property
    def smallest_party(self) -> tuple[str, ...]:
        return self.party[: self.mission.party_size.low]

    @cached_property
    def boss_traits(self) -> tuple[str, ...]:
        return rules.boss_traits(self.pack, self.mission)

    @cached_property
    def appears(self) -> Formula | None:
        boss = rules.boss_of(self.pack, self.mission)
        return boss.appears if boss else None

    @cached_property
    def roll(self) -> RollOdds | None:
        return RollOdds(self.appears, self.pack, self.boss_traits) if self.appears else None

    @cached_property
    def endings(self) -> list[Condition]:
        return [self.condition(end) for end in (self.mission.win, self.mission.lose) if end]

    @cached_property
    def scale(self) -> Scale:
        return scale_of(self.mission.darkness_scale)

    @cached_property
    def start(self) -> int:
        return rules.start_darkness(self.mission)

    @cached_property
    def tiles_by_traits(self) -> Counter[Traits]:
        """How many tiles of the deck have each set of traits."""
        tiles: Counter[Traits] = Counter()
        for room in self.rooms:
            tiles[self.traits_of(room)] += room.copies
        return tiles

    @cached_property
    def trait_sets(self) -> list[Traits]:
        """The different sets of traits that tiles have, the entrance's included."""
        return list(dict.fromkeys([*self.tiles_by_traits, self.traits_of(self.entrance)]))

    def traits_of(self, tile: Tile) -> Traits:
        if tile.traits not in self._traits:
            self._traits[tile.traits] = rules.actual_traits(tile.traits, self.boss_traits)
        return self._traits[tile.traits]

    @cached_property
    def _traits(self) -> dict[tuple[str, ...], Traits]:
        return {}

    def shape_of(self, room: Room) -> tuple[Traits, int, tuple[int, ...]]:
        """Its traits, its shift and the numbers of its exits."""
        if room.name not in self._shapes:
            self._shapes[room.name] = self.traits_of(room), room.shift, room.exit_numbers
        return self._shapes[room.name]

    @cached_property
    def _shapes(self) -> dict[str, tuple[Traits, int, tuple[int, ...]]]:
        return {}

    def condition(self, formula: Formula) -> Condition:
        return condition_of(formula, self.boss_traits, self.scale)
