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

    def cards_wanted(self, table: Table) -> list[str]:
        """Those to draw if they match, the most wanted first."""
        card, lot = self._goal.card, self._lot
        return [card.name] if card and (not lot or lot.random() >= self._whims) else []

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
        shapes = list(map(dungeon.shape_of, tiles))
        kinds = {shape[:2] for shape in shapes}
        doors_now, doors_next = (
            union([scale.before(mask_at(traits), (shift,)) for traits, shift in kinds])
            for mask_at in (met_at, next_at or met_at)
        )
        by_number = {way_of(table, action).number: action for action in exits}
        numbers, here, lot = tuple(by_number), table.darkness, self._lot
        gain = _CERTAIN_BOSS * (0.5 if next_at or not self._goal.rooms else 2.5)
        scored: list[tuple[float, int, int, Room, Traits, int]] = []
        for tile, (traits, shift, onward) in zip(tiles, shapes, strict=True):
            mask = met_at(traits)
            for number, darkness in scale.arrivals(here, numbers, shift):
                if mask >> darkness & 1:
                    cost = scale.shortfall(darkness, onward, doors_next) - gain
                    cost -= self._extra_gain(traits, darkness)
                else:
                    # A tile that could meet the goal is better kept for that.
                    cost = scale.shortfall(darkness, onward, doors_now) + (0.5 if mask else 0)
                if lot:
                    cost += lot.random() * self._whims * 12
                scored.append((cost, len(scored), number, tile, traits, darkness))
        scored.sort()
        roll = dungeon.roll
        for cost, _, number, tile, traits, darkness in scored:
            is_final = cost < -_CERTAIN_BOSS or self._goal.about_the_end
            if is_final or not roll or roll.terms or roll.at(darkness, turn, traits) < 1:
                return by_number[number], tile
        return by_number[scored[0][2]], scored[0][3]

    def _extra_gain(self, traits: Traits, darkness: int) -> int:
        """Of one room that meets the aim over another, in steps of Darkness."""
        return 0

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
