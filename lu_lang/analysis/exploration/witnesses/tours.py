"""One game that finishes quest after quest and then calls the boss, as a witness for them all."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from lu_lang import progress
from lu_lang.analysis.exploration.conditions import NO_TRAITS, Traits
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import Goal, RollingBoss
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.witnesses.improvising import Aim, Improviser
from lu_lang.analysis.exploration.witnesses.playthrough import Astray, Playthrough, Playthroughs
from lu_lang.analysis.exploration.witnesses.routes import Played
from lu_lang.engine.state.pieces import Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.items import Quest
from lu_lang.rules.exploration import drawn_at

_PATIENCE = 4
"""Turns in which no quest moves on."""
_MOST_AT_ONCE = 16


class Toured(NamedTuple):
    quests: dict[str, Played]
    boss: Played | None
    """A game in which its formula is true."""


def tour(plays: Playthroughs, small: SmallPack, quests: Sequence[Quest]) -> Toured:
    """For quests that are drawn, and then met by rooms alone. What it lacks may be possible too."""
    finished: dict[str, Played] = {}
    boss = None
    setup = plays.setup(small, small.dungeon.smallest_party)
    for start in range(0, len(quests), _MOST_AT_ONCE):
        left = quests[start : start + _MOST_AT_ONCE]
        while left:
            progress.pulse()
            game = _Tour(small, left, calls_boss=not finished and bool(small.dungeon.appears))
            boss = game.play(setup) or boss
            finished |= game.finished
            left = [it for it in left if it.name not in finished] if game.finished else []
    return Toured(finished, boss)


class _Tour(Playthrough):
    def __init__(self, small: SmallPack, quests: Sequence[Quest], calls_boss: bool) -> None:
        super().__init__(small, Goal(), None, 0)
        self.finished: dict[str, Played] = {}
        self._open = {quest.name: quest for quest in quests}
        self._improviser = _Collector(small.dungeon, self._open)
        self._of_fights = small.bearing.cards_of_fights(quests)
        self._calls_boss = calls_boss
        self._met: dict[str, dict[int, int]] = {quest.name: {} for quest in quests}
        """For each quest, the stage that each move has met."""
        self._last_news = 0

    def _play_turn(self) -> None:
        is_done = not self._open or len(self._steps) - self._last_news > _PATIENCE
        if is_done and not isinstance(self._goal, RollingBoss):
            if not self._calls_boss:
                raise Astray
            self._goal = RollingBoss()
            self._improviser = Improviser(self.small.dungeon, self._goal, None)
        super()._play_turn()

    def quest_changed(self, quest: Piece, how: str, stage: int) -> None:
        if quest.name not in self._open:
            return
        met, self._last_news = self._met[quest.name], len(self._steps)
        met[len(self._steps)] = stage
        if how == "completed":
            steps = (it._replace(meets=met.get(move)) for move, it in enumerate(self._steps, 1))
            self.finished[quest.name] = self.played()._replace(witness=tuple(steps))
        if how in ("completed", "failed"):
            del self._open[quest.name]


class _Collector(Improviser):
    """It heads for any room that gives or meets a quest, and best for one that does both."""

    def __init__(self, dungeon: Dungeon, quests: dict[str, Quest]) -> None:
        """The tour takes each quest out as it ends."""
        super().__init__(dungeon, Goal(), None)
        self._quests = quests
        self._drawn_at = {
            name: mask_of(drawn_at(quest, NO_TRAITS, (), dungeon.mission))
            for name, quest in quests.items()
        }
        # The shallowest first, as the way leads down.
        self._order = sorted(quests, key=self._drawn_at.__getitem__)
        self._masks: Callable[[Traits], list[int]] = lambda _: []

    def cards_wanted(self, table: Table) -> list[str]:
        held = {quest.name for quest in table.quests}
        return [name for name in self._order if name in self._quests and name not in held]

    def _aims(self, table: Table) -> tuple[Aim, Aim | None]:
        draws, turn = union(self._drawn_at[it] for it in self.cards_wanted(table)), table.turn + 1
        rooms = [
            (self._dungeon.condition(quest.find[held.stage]), held.previous_darkness)
            for held in table.quests
            if (quest := self._quests.get(held.name))
        ]
        masks = self._masks = cache(
            lambda traits: [draws, *[room.holds_at(traits, turn, was) for room, was in rooms]]
        )
        any_of_them = cache(lambda traits: union(masks(traits)))
        return any_of_them, any_of_them

    def _gain(self, traits: Traits, darkness: int) -> int:
        return sum([mask >> darkness & 1 for mask in self._masks(traits)])
