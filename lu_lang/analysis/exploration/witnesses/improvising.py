"""Picks tiles and exits that head for a goal, for a playthrough with no route to follow."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import cast

from lu_lang.analysis.exploration.conditions import Traits
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import DrawingNothing, Goal
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.engine.rules.turns import way_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.table import Table
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import drawn_at

_CERTAIN_BOSS = 1_000


class Improviser:
    """With no lot it takes the most promising move. With one it strays, and uses cards."""

    def __init__(self, dungeon: Dungeon, goal: Goal, lot: Random | None) -> None:
        self._dungeon, self._goal, self._lot = dungeon, goal, lot
        self._whims = lot.random() ** 2 if lot else 0.0
        self._eagerness = lot.choice((0.0, 0.3, 1.0)) if lot else 0.0

    def wants_card(self) -> bool:
        return not self._lot or self._lot.random() >= self._whims

    def keys_wanted(self, table: Table) -> list[str]:
        """Cards to draw on the way."""
        return []

    def next_move(
        self, table: Table, options: Sequence[Action], uses: Sequence[Action]
    ) -> tuple[Action, Room | None]:
        lot = self._lot
        if lot and uses and lot.random() < self._eagerness:
            return lot.choice(uses), None
        exits = [action for action in options if action.verb == "exit"]
        walks = [action for action in options if action.verb in ("back", "again")]
        deck = table.decks["room"]
        tiles = cast(list[Room], deck.pile if deck.unseen == len(deck.pile) else deck.pile[-1:])
        strays = lot and lot.random() < self._whims / 2
        if walks and (strays or not exits or not tiles):
            return lot.choice(walks) if lot else walks[-1], None
        named = [action for action in exits if not way_of(table, action).draws_a_tile]
        if not tiles or (named and (len(named) == len(exits) or (lot and lot.random() < 0.5))):
            return lot.choice(named or exits) if lot else (named or exits)[0], None
        exits = [action for action in exits if action not in named]
        return self._best(table, exits, list({id(tile): tile for tile in tiles}.values()))

    def _best(self, table: Table, exits: list[Action], tiles: list[Room]) -> tuple[Action, Room]:
        dungeon, scale, turn = self._dungeon, self._dungeon.scale, table.turn + 1
        met_at, next_at = self._aims(table)
        kinds = {(dungeon.traits_of(tile), tile.shift) for tile in tiles}
        doors_now, doors_next = (
            union(scale.before(mask_at(traits), (shift,)) for traits, shift in kinds)
            for mask_at in (met_at, next_at or met_at)
        )
        by_number = {way_of(table, action).number: action for action in exits}
        numbers = tuple(by_number)
        scored: list[tuple[float, int, int, Room, Traits, int]] = []
        for tile in tiles:
            traits, onward = dungeon.traits_of(tile), tile.exit_numbers
            mask = met_at(traits)
            for number, darkness in scale.arrivals(table.darkness, numbers, tile.shift):
                is_met = mask >> darkness & 1
                cost: float = scale.shortfall(darkness, onward, doors_next if is_met else doors_now)
                # A tile that could meet the goal is better kept for that.
                cost += 0.5 * bool(mask and not is_met) - _CERTAIN_BOSS / 2 * is_met
                cost -= 2 * _CERTAIN_BOSS * (is_met and not next_at and bool(self._goal.rooms))
                cost += self._lot.random() * self._whims * 12 if self._lot else 0
                scored.append((cost, len(scored), number, tile, traits, darkness))
        scored.sort()
        roll = dungeon.roll
        for cost, _, number, tile, traits, darkness in scored:
            is_final = cost < -_CERTAIN_BOSS or self._goal.about_the_end
            if is_final or not roll or roll.terms or roll.at(darkness, turn, traits) < 1:
                return by_number[number], tile
        return by_number[scored[0][2]], scored[0][3]

    def _aims(self, table: Table) -> tuple[Callable[[Traits], int], Callable[[Traits], int] | None]:
        """The Darkness that meets the next stage in a kind of room, and the stage after it."""
        dungeon, goal, card = self._dungeon, self._goal, self._goal.card
        turn = table.turn + 1
        held = next((quest for quest in table.quests if quest.card is goal.quest), None)
        aims: list[Callable[[Traits], int]] = []
        if card and not held:
            mission, of_boss = dungeon.mission, dungeon.boss_traits
            aims.append(lambda traits: mask_of(drawn_at(card, traits, of_boss, mission)))
        for formula in goal.rooms[held.stage if held else 0 :]:
            room = dungeon.condition(formula)
            if held and not aims and not room.terms:
                previous = held.previous_darkness
                aims.append(lambda traits, it=room, was=previous: it.holds_at(traits, turn, was))  # type: ignore[misc]
            else:
                aims.append(lambda traits, it=room: it.might_hold_at(traits, turn))  # type: ignore[misc]
        if isinstance(goal, DrawingNothing):
            aims.append(lambda traits: goal.darkness * (traits == goal.traits))
        aims = [*map(cache, aims)] or [lambda traits: 1 << dungeon.scale.range.high]
        return aims[0], aims[1] if len(aims) > 1 else None
