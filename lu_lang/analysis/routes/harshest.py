"""Answers a question for many missions at once, by asking it of the harshest mix of them."""

from collections.abc import Sequence
from functools import cached_property

from lu_lang.analysis.routes.dungeon import Dungeon


class Harshest(Dungeon):
    """The game goes on only where it does in every member, so a route here serves them all."""

    def __init__(self, members: Sequence[Dungeon]) -> None:
        first = min(members, key=lambda dungeon: dungeon.mission.last_turn)
        super().__init__(
            first.pack, first.mission, first.entrance, first.rooms, None, first.boss_traits
        )
        self.share_tiles_of(first)
        self._members = members

    @cached_property
    def telling_traits(self) -> frozenset[str]:
        return frozenset().union(*(member.telling_traits for member in self._members))

    def goes_on(self, traits: frozenset[str], turn: int) -> int:
        key = (traits & self.telling_traits, turn)
        if key not in self._going_on:
            self._going_on[key] = self.scale.everything
            for member in self._members:
                self._going_on[key] &= member.goes_on(*key)
        return self._going_on[key]
