"""Picks tiles and exits that head for a goal, for a playthrough with no route to follow."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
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

Aim = Callable[[Traits], int]
"""The Darkness that is wanted in a kind of room."""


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
        """The most promising way on that the boss isn't sure to end, if there is one."""
        dungeon, goal, roll = self._dungeon, self._goal, self._dungeon.roll
        by_number = {way_of(table, action).number: action for action in exits}
        met_at, next_at = self._aims(table)
        first = None
        for gain, number, tile, darkness in self._ranked(
            table.darkness, tuple(by_number), tiles, met_at, next_at or met_at
        ):
            first = first or (by_number[number], tile)
            is_final = goal.about_the_end or (gain and goal.rooms and not next_at)
            traits, turn = dungeon.traits_of(tile), table.turn + 1
            if is_final or not roll or roll.terms or roll.at(darkness, turn, traits) < 1:
                return by_number[number], tile
        assert first
        return first

    def _ranked(
        self, here: int, exits: tuple[int, ...], tiles: list[Room], met_at: Aim, next_at: Aim
    ) -> Iterator[tuple[int, int, Room, int]]:
        """Each gain, exit, tile and Darkness: by the gain, and then by where the tile leads."""
        scale, shape_of, lot = self._dungeon.scale, self._dungeon.shape_of, self._lot
        shapes = list(map(shape_of, tiles))
        kinds: dict[tuple[Traits, int], list[int]] = defaultdict(list)
        for at, shape in enumerate(shapes):
            kinds[shape[:2]].append(at)
        by_gain: dict[int, list[tuple[int, list[int], int]]] = defaultdict(list)
        for (traits, shift), alike in kinds.items():
            for number, darkness in scale.arrivals(here, exits, shift):
                gain = met_at(traits) >> darkness & 1 and self._gain(traits, darkness)
                by_gain[gain].append((number, alike, darkness))
        for gain in sorted(by_gain, reverse=True):
            aim = next_at if gain else met_at
            doors = union([scale.before(aim(traits), (shift,)) for traits, shift in kinds])
            costs: list[tuple[float, int, int, int]] = []
            for number, alike, darkness in by_gain[gain]:
                for at in alike:
                    traits, _, onward = shapes[at]
                    # A tile that could meet the goal is better kept for that.
                    cost = scale.shortfall(darkness, onward, doors) + 0.5 * bool(met_at(traits))
                    cost += lot.random() * self._whims * 12 if lot else 0
                    costs.append((cost, at, number, darkness))
            for _, at, number, darkness in sorted(costs):
                yield gain, number, tiles[at], darkness

    def _gain(self, traits: Traits, darkness: int) -> int:
        """Of a room that meets the aim."""
        return 1

    def _aims(self, table: Table) -> tuple[Aim, Aim | None]:
        """The Darkness that meets the next stage in a kind of room, and the stage after it."""
        dungeon, goal, card = self._dungeon, self._goal, self._goal.card
        turn = table.turn + 1
        held = next((quest for quest in table.quests if quest.card is goal.quest), None)
        aims: list[Aim] = []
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
