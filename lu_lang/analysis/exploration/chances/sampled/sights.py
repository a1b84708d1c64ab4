"""Cards that show the next tile before the party picks its exit, as levels of sight.

The engine isn't given them: a game with each such card held, used up or still to find would be
too large. A party has one level, or else sees everything, which no set of these cards can beat.
"""

from typing import NamedTuple

import numpy as np

from lu_lang.analysis.dice.distributions import weights_of
from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.chances.sampled.decks import REAL, TreasureDeck
from lu_lang.analysis.exploration.conditions import table_terms
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared
from lu_lang.model.figures import Hero, Monster
from lu_lang.model.footprints import Way, When, footprint_of
from lu_lang.model.items import Consumable, Item
from lu_lang.model.missions import Mission, Rule
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.formulas import Place

BLIND = 0
_MOST_USES = 4


class Level(NamedTuple):
    keeps: float
    """The chance that the card is still there after a look."""
    uses: int | None = None


_NOTHING, _EVERYTHING = Level(0, 0), Level(1)


class Sights:
    def __init__(self, small: SmallPack, deck: TreasureDeck) -> None:
        self._small, effects = small, small.bearing.left_out
        own = [(effect, self._level(effect)) for effect in effects]
        worn = (level for _, first in own for level in _worn(first))
        self._levels = list(dict.fromkeys([_NOTHING, *worn, *[_EVERYTHING] * bool(effects)]))
        self.count = len(self._levels)
        self.everything = self._levels.index(_EVERYTHING) if effects else BLIND
        self.unfollowed = [effect for effect, level in own if level is None]
        """If there are any, the high end sees everything from the start."""
        self.of_card = np.zeros(len(deck.cards) + 1, int)
        """The last is for a draw that gives none."""
        at_start: list[int] = []
        for effect, level in own:
            if level:
                self.of_card[:-1][deck.named([effect.card.name])] = self._levels.index(level)
                at_start += [self._levels.index(level)] * self._copies_at_start(effect)
        self.start = self.everything if self.everything in at_start else next(iter(at_start), BLIND)
        self.hoped_start = self.everything if at_start[1:] or self.unfollowed else self.start
        found = sorted(set(self.of_card.tolist()) - {BLIND})
        self.cards_by_level = {level: np.flatnonzero(self.of_card == level) for level in found}
        self.looking = np.array([self._after_a_look(level) for level in self._levels], REAL)
        """By level: the chance of each once it has been used. A blind party can't look."""
        held, new = np.indices((self.count, self.count))
        self.kept: Array = np.where((held == BLIND) | (new == self.everything), new, held)
        is_alone = (np.bincount([*self.of_card, *at_start], minlength=self.count) == 1)[new]
        is_one = (held == BLIND) | (new == BLIND) | ((held == new) & is_alone)
        self.hoped: Array = np.where(is_one, self.kept, self.everything)
        """Both by the level held and the one found: the card in use, and no less than both give."""
        treasure = Thing(Aspect.FORESIGHT, "treasure")
        peeking = {it for effect, it in own if effect.footprint.writes_to(treasure)}
        peeking |= {_EVERYTHING} if peeking else set()
        self.sees_treasure = np.array([level in peeking for level in self._levels])

    def _copies_at_start(self, effect: CardEffect) -> int:
        if not isinstance(effect.card, Item):
            return 1
        heroes = (self._small.dungeon.pack.named(Hero)[it] for it in self._small.dungeon.party)
        stacks = (stack for hero in heroes for stack in hero.starts_with)
        return sum(stack.count for stack in stacks if stack.item == effect.card.name)

    def _after_a_look(self, level: Level) -> Array:
        chances = np.zeros(self.count)
        if level != _NOTHING:
            chances[BLIND] = 1 - level.keeps
            chances[self._levels.index((*_worn(level), _NOTHING)[bool(level.uses)])] += level.keeps
        return chances

    def _level(self, effect: CardEffect) -> Level | None:
        """None unless it is just `between rooms: reveal ...`, perhaps with a roll to discard it."""
        action, card, bearing = effect.phrase, effect.card, self._small.bearing
        if not isinstance(action, e.Action) or action.cost != "between rooms":
            return None
        is_alone = sum(it.card is card for it in bearing.left_out) == 1
        is_bare = action.limit in (None, "turn") and not (action.target or action.condition)
        if not (is_alone and is_bare and self._is_simply_had(card)):
            return None
        reveals = {step.deck for step in action.steps if isinstance(step, s.Reveal)}
        keeps = [self._keeps(card, step) for step in action.steps if not isinstance(step, s.Reveal)]
        uses = card.uses if isinstance(card, Item) else None
        if uses is None and isinstance(card, Consumable):
            uses = self._small.dungeon.mission.consumable_uses
        if "room" not in reveals or None in keeps or (uses or 0) > _MOST_USES:
            return None
        level = Level(float(np.prod([it or 0 for it in keeps])), uses)
        # What a look showed of the treasure must still count once the card is gone.
        return None if "treasure" in reveals and (uses or not level.keeps) else level

    def _is_simply_had(self, card: Declared) -> bool:
        """From the start or from the deck, by anyone, and with no other part in the question."""
        if not isinstance(card, Item):
            return isinstance(card, Hero | Mission | Rule)
        bearing = self._small.bearing
        return (
            all(it.attribute == "starts_with" for it in bearing.in_play.bringers(card))
            and not bearing.tells(card)
            and not any(_may_take(it, card) for it in bearing.in_play.writing(a.presence(card)))
            and self._small.book.script(self._small.own(card)).always_works
        )

    def _keeps(self, card: Declared, step: s.Operation) -> float | None:
        if isinstance(step, s.Discard):
            return 0
        if not footprint_of(step, card).writes:
            return 1
        if not isinstance(step, s.Branch) or step.otherwise or [*table_terms(step.condition)]:
            return None
        reads_place = footprint_of(step.condition).reads_any(a.DARKNESS, a.TURN, a.ROOM)
        if reads_place or not all(isinstance(it, s.Discard) for it in step.steps):
            return None
        weights = weights_of(step.condition, self._small.dungeon.pack, Place(1, 1))
        return weights.get(0, 0) / sum(weights.values())


def _may_take(effect: CardEffect, card: Item) -> bool:
    """Whether it is another card's, and can cost the party this one unasked."""
    is_chosen = effect.when is When.ACTION and not isinstance(effect.card, Monster)
    writes = effect.footprint.writes_to(a.presence(card))
    return effect.card is not card and not is_chosen and any(it.way is Way.LOWER for it in writes)


def _worn(level: Level | None) -> list[Level]:
    """It, and what it becomes with each use."""
    if level is None or level.uses is None:
        return [level] if level else []
    return [level._replace(uses=uses) for uses in range(level.uses, 0, -1)]
