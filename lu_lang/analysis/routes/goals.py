"""What a route has to achieve, as stages that are met in order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.masks import Scale, mask_of, values_of
from lu_lang.model.figures import Encounter
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Item, Quest
from lu_lang.model.spelling import spell
from lu_lang.rules.exploration import actual_traits, drawn_at


@dataclass(frozen=True)
class Stage:
    met_at: Callable[[frozenset[str], int, int], int]
    """The Darkness that meets it, given a room's traits, the turn and the previous Darkness."""
    traits: frozenset[str]
    """The traits that `met_at` can tell apart."""
    describe: Callable[[], str]
    uses_turn: bool = False
    uses_previous: bool = False
    is_draw: bool = False
    """It comes after the boss's roll, and another shuffle would let the party pass it by."""
    anywhere: bool = False
    """A room that is entered again can meet it too."""

    def could_be_met_at(self, traits: frozenset[str], turn: int, everything: int) -> int:
        """`met_at`, whatever the previous Darkness was."""
        if not self.uses_previous:
            return self.met_at(traits, turn, 0)
        return union(self.met_at(traits, turn, previous) for previous in values_of(everything))

    def doors(self, scale: Scale, tiles: Iterable[tuple[frozenset[str], int]], turn: int) -> int:
        """The Darkness after an exit from which a tile (its traits and shift) could meet it."""
        return union(
            scale.before(self.could_be_met_at(traits, turn, scale.everything), (shift,))
            for traits, shift in tiles
        )


@dataclass(frozen=True)
class Goal:
    stages: tuple[Stage, ...]
    card: Encounter | Item | Quest | None = None
    """The card that its first stage draws."""


def union(masks: Iterable[int]) -> int:
    joined = 0
    for mask in masks:
        joined |= mask
    return joined


def entering(dungeon: Dungeon, formula: Formula) -> Goal:
    return Goal((_room_stage(dungeon, formula),))


def drawing(dungeon: Dungeon, card: Encounter | Item | Quest) -> Goal:
    return Goal((_draw_stage(dungeon, card),), card)


def finishing(dungeon: Dungeon, quest: Quest) -> Goal:
    rooms = (_room_stage(dungeon, formula) for formula in quest.find)
    return Goal((_draw_stage(dungeon, quest), *rooms), quest)


def drawing_in(dungeon: Dungeon, traits: frozenset[str], darkness: int) -> Goal:
    """Getting as far as the cards in a room with just these traits, at any Darkness of a mask."""
    every_trait = frozenset().union(*dungeon.trait_sets)

    def met_at(room: frozenset[str], turn: int, previous: int) -> int:
        return darkness if room == traits else 0

    return Goal((Stage(met_at, every_trait, lambda: "a room with no card", is_draw=True),))


def meeting_boss(dungeon: Dungeon, appears: Formula) -> Goal:
    """A roll on which the boss's own formula is true."""
    boss = dungeon.condition(appears)

    def met_at(room: frozenset[str], turn: int, previous: int) -> int:
        return boss.can_be(True, room, turn) & dungeon.rolls_at(room, turn)

    uses_turn = any(condition.uses_turn for condition in (boss, *dungeon.endings))
    described = "a room where the boss can appear"
    return Goal((Stage(met_at, boss.traits, lambda: described, uses_turn, anywhere=True),))


def _room_stage(dungeon: Dungeon, formula: Formula) -> Stage:
    condition = dungeon.condition(formula)
    return Stage(
        lambda room, turn, previous: condition.can_be(True, room, turn, previous),
        condition.traits,
        lambda: f"a room where `{spell(formula)}`",
        condition.uses_turn,
        condition.uses_previous,
    )


def _draw_stage(dungeon: Dungeon, card: Encounter | Item | Quest) -> Stage:
    @cache
    def matches_at(room: frozenset[str]) -> int:
        matching = drawn_at(card, room, dungeon.boss_traits, dungeon.mission)
        return mask_of(d for d in dungeon.scale.range.numbers() if d in matching)

    traits: frozenset[str] = frozenset()
    if isinstance(card, Encounter):
        traits = actual_traits(card.traits, dungeon.boss_traits, traits.union(*dungeon.trait_sets))
    return Stage(
        lambda room, turn, previous: matches_at(room),
        traits,
        lambda: f"a room at Darkness {spell(card.darkness)} in which to draw it",
        is_draw=True,
    )
