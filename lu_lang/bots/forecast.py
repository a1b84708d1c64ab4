"""What a party can expect at each Darkness and turn, judged from the cards alone."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from math import log1p
from typing import cast

from lu_lang.analysis.dice.distributions import TooManyOutcomes, distribution
from lu_lang.bots.likelihood import Likelihood
from lu_lang.bots.worth import USUAL_AMOUNT, Worth, only_heals
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.hooks import Hook
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room
from lu_lang.model.vocabulary import Trait
from lu_lang.rules.decks import cards_for
from lu_lang.rules.exploration import actual_traits, drawn_at
from lu_lang.rules.formulas import NeedsGame, Place, compile_formula, place_leaf

_BLOW = 2.3
"""What a hero's attack scores at the start."""
_GROWTH = 0.05
"""How much stronger a party gets each turn."""
_TRICK = 0.2
"""What each effect adds to a monster's threat."""
_BLOWS_LANDED = 0.55
"""The share of their attacks that monsters land, given armour and the heroes' first strike."""


class Forecast:
    def __init__(self, setup: Setup, worth: Worth) -> None:
        self._setup, self._worth, self._mission = setup, worth, setup.mission
        self.heroes = len(setup.party)
        self._treasures = cards_for(self.heroes, setup.mission.heroes_per_treasure)
        self.tiles = cast(list[Room], setup.decks["room"])
        self._traits = Counter(actual_traits(it.traits, setup.boss_traits) for it in self.tiles)
        self.last_turn = min(setup.mission.last_turn, len(self.tiles) + 1)
        """For a party that never goes back, the deck may run out first."""
        self.has_boss = setup.boss is not None
        self._hazard = self._usual_hazard()
        self._means: dict[tuple[int, int], float] = {}
        self._fight = cache(self._fight_at)
        appears = setup.boss.appears if setup.boss else None
        self._boss = Likelihood(appears, self._chance_by_dice, setup, self._traits)
        self._conditions: dict[int, Likelihood] = {}

    def likelihood(self, condition: f.Formula | None) -> Likelihood:
        """For a condition with no dice. None never holds."""
        if id(condition) not in self._conditions:
            holds = compile_formula(condition, _foreseen) if condition else lambda _: 0
            self._conditions[id(condition)] = Likelihood(
                condition, holds, self._setup, self._traits
            )
        return self._conditions[id(condition)]

    def boss_comes(self, darkness: int, turn: int) -> float:
        return 1 if turn >= self.last_turn else self._boss.at(darkness, turn)

    def cost(self, darkness: int, turn: int, actions: int) -> float:
        """The health that a new room takes from a party with so many actions a round."""
        fight, traps = self._fight(darkness)
        return fight / (actions * _BLOW * (1 + _GROWTH * turn)) + traps + self._hazard

    def rest(self, darkness: int) -> float:
        """The health that comes back after the room's fight, and from what is found there."""
        cures = [
            (card.uses or self._mission.consumable_uses) * self._worth.healing(hook)
            if isinstance(card, Item) and (hook := self._cure_of(card))
            else 0
            for card in self._drawn("treasure", darkness)
        ]
        found = self._treasures * _mean(cures)
        return self._mission.healing_after_win * self.heroes + found

    def gain(self, darkness: int, actions: int) -> float:
        """What the treasure of a room adds, as a share of the party's strength."""
        worths = [
            self._worth.card(self._setup.book.script(card)) if isinstance(card, Item) else 0.3
            for card in self._drawn("treasure", darkness)
        ]
        # Weak cards are soon replaced or left over, so strong ones count for more.
        useful = _mean(max(0, min(worth, 2)) ** 2 for worth in worths)
        return useful * self._treasures / (_BLOW * actions)

    def boss_growth(self, turn: int) -> float:
        """The logarithm of how much stronger its time modifier makes the boss."""
        boss = self._setup.boss
        if not boss or not boss.attack or not boss.health:
            return 0
        mean = self._worth.mean
        blow, health = max(1, self._mean(boss.attack, 10)), max(1, self._mean(boss.health, 10))
        growth = 0.0
        for step in phrases(boss.time_modifier or ()):
            formula = getattr(step, "amount", None) or getattr(step, "count", None)
            if not isinstance(step, s.Operation) or not isinstance(formula, f.Formula):
                continue
            amount = max(0, mean(formula, turn=turn))
            if isinstance(step, s.Resist):
                growth += amount / (2 * _BLOW)
            elif isinstance(step, s.AddToRoll | s.AddDamage):
                growth += log1p(amount / blow)
            elif isinstance(step, s.Summon):
                growth += log1p(amount / self.heroes)
            elif isinstance(step, s.Heal):
                growth += log1p(4 * amount / health)
            elif getattr(getattr(step, "quantity", None), "stat", None) == "full health":
                growth += log1p(amount / health)
            else:
                growth += 0.04 * amount
        return growth

    def _chance_by_dice(self, place: Place) -> float:
        boss = self._setup.boss
        if not boss or not boss.appears:
            return 0
        try:
            return float(distribution(boss.appears, self._setup.book.pack, place).get(1, 0))
        except (NeedsGame, TooManyOutcomes):
            return 0

    def _fight_at(self, darkness: int) -> tuple[float, float]:
        """The damage from a room's creatures, to a party that deals 1 a round, and its traps."""
        cards = cast(list[Encounter], self._drawn("encounter", darkness))
        count = cards_for(self.heroes, self._mission.heroes_per_creature)
        # They fall one after another, so the last of them strikes for longest.
        queue = count * (count + 1) / 2
        threats = [0 if card.trap else self._threat(card, darkness) for card in cards]
        traps = [self._mean(it.attack, darkness) if it.trap else 0 for it in cards]
        return _BLOWS_LANDED * queue * _mean(threats), count * self.heroes * _mean(traps)

    def _drawn(self, deck: str, darkness: int) -> list[Encounter | Item | Quest]:
        """In a room with no traits, since the next room's aren't known."""
        cards = cast(list[Encounter | Item | Quest], self._setup.decks[deck])
        of_boss, settings = self._setup.boss_traits, self._mission
        return [it for it in cards if darkness in drawn_at(it, frozenset(), of_boss, settings)]

    def _threat(self, card: Encounter, darkness: int) -> float:
        body = self._mean(card.attack, darkness) * self._mean(card.health, darkness)
        return body * (1 + _TRICK * len(card.effect))

    def _mean(self, formula: f.Formula | None, darkness: int) -> float:
        if formula is None:
            return USUAL_AMOUNT
        varies = any(isinstance(part, f.Variable) for part in phrases(formula))
        key = (id(formula), darkness * varies)
        if key not in self._means:
            self._means[key] = self._worth.mean(formula, darkness)
        return self._means[key]

    def _cure_of(self, card: Item) -> Hook | None:
        hooks = self._setup.book.script(card).of_table
        return next((hook for hook in hooks if hook.number and only_heals(hook)), None)

    def _usual_hazard(self) -> float:
        traits = self._setup.book.pack.named(Trait)
        total = 0.0
        for labels, copies in self._traits.items():
            for step in phrases(tuple(traits[label].hazard or () for label in sorted(labels))):
                if isinstance(step, s.Deal | s.Heal):
                    sign = 1 if isinstance(step, s.Deal) else -1
                    total += sign * copies * self._worth.mean(step.amount)
        return self.heroes * total / max(1, len(self.tiles))


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / max(1, len(listed))


def _foreseen(leaf: f.Formula) -> Callable[[Place], int]:
    """Items, tracks and named rooms are for `objectives` to go after. Here they count as 0."""
    try:
        return place_leaf(leaf)
    except NeedsGame:
        return lambda _: 0
